# Each image is its own lock's packages, then Rolecast, so a change of code rebuilds only the last layers.
# Any Debian with Python 3.11 to 3.14 and pip in /usr/local will do.
ARG BASE_IMAGE=docker.io/library/python:3.11.13-slim-bookworm

FROM $BASE_IMAGE AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1
# A new volume takes the owner of the folder that it covers.
RUN useradd --create-home --uid 10001 rolecast && install -d -o rolecast /data /models
WORKDIR /app

FROM base AS installed
COPY LICENSE README.md pyproject.toml ./
COPY rolecast rolecast
COPY services services
COPY shared shared
RUN pip install --no-deps --root /code . && mkdir /weights && cd /code \
    && find . -type d -name weights -prune -exec cp -a --parents {} /weights \; -exec rm -r {} \;

FROM base AS server-packages
COPY locks/projector.txt locks/
RUN pip install --no-deps -r locks/projector.txt

FROM server-packages AS projector
COPY --from=installed /code /
USER rolecast

FROM server-packages AS worker
COPY locks/worker.txt locks/
RUN pip install --no-deps -r locks/worker.txt
COPY --from=installed /code /
USER rolecast

FROM server-packages AS gateway
COPY locks/gateway.txt locks/
RUN pip install --no-deps -r locks/gateway.txt
COPY --from=installed /code /
USER rolecast

FROM server-packages AS model-packages
COPY locks/models.txt locks/
RUN pip install --no-deps -r locks/models.txt

# It runs what `models-torch` has converted.
FROM model-packages AS models
COPY --from=installed /weights /
COPY --from=installed /code /
USER rolecast

FROM model-packages AS models-torch
COPY scripts/install-torch.sh scripts/
COPY locks/conversion.txt locks/
RUN sh scripts/install-torch.sh python cpu && pip install --no-deps -r locks/conversion.txt \
    && cd /usr/local/lib/python3.*/site-packages/torch && rm -rf include test
COPY --from=installed /weights /
COPY --from=installed /code /
USER rolecast

# The CUDA libraries come as wheels, and NVIDIA's container toolkit brings the driver.
FROM model-packages AS models-cuda
COPY scripts/install-torch.sh scripts/
COPY locks/conversion.txt locks/cuda.txt locks/
RUN sh scripts/install-torch.sh python cuda && pip install --no-deps -r locks/conversion.txt
COPY --from=installed /weights /
COPY --from=installed /code /
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER rolecast

FROM base AS stance
COPY locks/stance.txt locks/
RUN pip install --no-deps -r locks/stance.txt
COPY examples/stance/stance_example stance_example
USER rolecast
