#!/bin/sh
# Installs the locked torch for a Python: `install-torch.sh PYTHON [cpu|cuda]`. By default, cuda where there is a GPU.
set -eu

python=$1
build=${2:-$(nvidia-smi -L 2>/dev/null | grep -q GPU && echo cuda || echo cpu)}
torch=$(grep -o '^torch==[^ ]*' locks/conversion.txt)

install() {
    "$python" -m pip install --quiet --no-deps "$@"
}

if [ "$(uname)" != Linux ]; then
    install "$torch"
elif [ "$build" = cuda ]; then
    # With two signs, a mirror's CPU build of the same version would match, and win.
    install "torch===${torch#torch==}"
    install -r locks/cuda.txt
else
    # PyPI has only the CUDA build for Linux. A mirror that pip is set up with may have the CPU build.
    install "$torch+cpu" 2>/dev/null || install "$torch+cpu" --index-url https://download.pytorch.org/whl/cpu
fi
