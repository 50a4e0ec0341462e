#!/bin/sh
# Where no registry can be reached: makes a Python and a Redis image from Debian's packages, as root, with
# mmdebstrap and Buildah. Then set BASE_IMAGE=localhost/python-bookworm REDIS_IMAGE=localhost/redis-bookworm.
set -eu

scratch=$(mktemp -d)
container=$(buildah from scratch)
trap 'rm -r "$scratch"; buildah rm "$container"' EXIT

mmdebstrap --variant=minbase --include=python3,python3-venv,ca-certificates,passwd bookworm "$scratch/base.tar"
buildah add "$container" "$scratch/base.tar" /
buildah run --isolation chroot "$container" python3 -m venv /usr/local
buildah config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/bin "$container"
buildah commit "$container" localhost/python-bookworm

buildah run --isolation chroot "$container" sh -c \
    'apt-get update && apt-get install -y --no-install-recommends redis-server && install -d -o redis /data'
buildah config --workingdir /data "$container"
buildah commit "$container" localhost/redis-bookworm
