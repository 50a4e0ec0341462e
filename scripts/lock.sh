#!/bin/sh
# Writes locks/. Versions stay as they are unless arguments say otherwise, as in `--upgrade-package fastapi`.
set -eu

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

compile() {
    name=$1
    shift
    .venv/bin/uv pip compile --universal --python-version 3.11 --no-header --no-annotate \
        --output-file "$scratch/$name.txt" "$@" >/dev/null
}

# Only locks/cuda.txt holds torch's CUDA libraries, so that the other locks fit its CPU build too.
keep_without_cuda() {
    grep -vE '^(cuda-|nvidia-|triton=)' "$scratch/$1.txt" >"locks/$1.txt"
}

cat locks/dev.txt locks/cuda.txt >"$scratch/dev.txt"
compile dev pyproject.toml --all-extras --group build --group dev --group cuda "$@"
keep_without_cuda dev

compile rolecast pyproject.toml --all-extras --group build --constraints "$scratch/dev.txt"
keep_without_cuda rolecast

for group in gateway worker projector models conversion stance; do
    compile "$group" --group "$group" --constraints "$scratch/dev.txt"
    keep_without_cuda "$group"
done

compile cuda --group cuda --constraints "$scratch/dev.txt"
cp "$scratch/cuda.txt" locks/
