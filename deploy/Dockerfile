# Each image is the one wheel, without its dependencies, over that image's own lock.
FROM python:3.11-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1
# A new volume takes the owner of the folder that it covers.
RUN useradd --create-home --uid 10001 rolecast && install -d -o rolecast /data /models
WORKDIR /app
COPY locks locks

FROM base AS wheel
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheel .

FROM base AS gateway
RUN pip install --no-deps -r locks/gateway.txt
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
USER rolecast

FROM base AS worker
RUN pip install --no-deps -r locks/worker.txt
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
USER rolecast

FROM base AS projector
RUN pip install --no-deps -r locks/projector.txt
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
USER rolecast

FROM base AS models
COPY scripts/install-torch.sh scripts/
RUN sh scripts/install-torch.sh python cpu && pip install --no-deps -r locks/models.txt
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
USER rolecast

# The CUDA libraries come as wheels, and NVIDIA's container toolkit brings the driver.
FROM base AS models-cuda
RUN pip install --no-deps -r locks/cuda.txt -r locks/models.txt
RUN --mount=from=wheel,source=/wheel,target=/wheel pip install --no-deps /wheel/*.whl
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER rolecast

FROM base AS stance
RUN pip install --no-deps -r locks/stance.txt
COPY examples/stance/stance_example stance_example
USER rolecast
