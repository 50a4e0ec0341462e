#!/bin/sh
# Installs the programs that tests need, unless they are there: redis-server, chromium, docker-compose.
# `make bench` also needs spaCy's fr_core_news_md.
set -eu

has() {
    command -v "$1" >/dev/null
}

from_debian() {
    has apt-get || return 1
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root=sudo; fi
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

from_conda_forge() {
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    prefix=$PWD/.tools${2:-}
    if [ -d "$prefix/conda-meta" ]; then action=install; else action=create; fi
    "$conda" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge ${3:-} "$1"
}

for tool in "$@"; do
    case $tool in
    redis-server) has "$tool" || from_conda_forge "$tool" || from_debian "$tool" ;;
    chromium) has "$tool" || from_debian "$tool" ;;
    docker-compose) has "$tool" || docker compose version >/dev/null 2>&1 || from_conda_forge "$tool" ;;
    fr_core_news_md) [ -d .tools/spacy/conda-meta ] || from_conda_forge "spacy-model-$tool" /spacy --no-deps ;;
    esac || {
        echo "Cannot install $tool. Install it yourself, put it on PATH, and run this again." >&2
        exit 1
    }
done
