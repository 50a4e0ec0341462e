# docker compose -f docker-compose.yml -f deploy/compose.gpu.yml up --build
x-on-gpu: &on-gpu
  build: { dockerfile: deploy/Dockerfile, target: models-cuda }
  environment:
    # Unlike `auto`, it stops the service when the GPU cannot be used.
    ROLECAST_DEVICE: cuda
  deploy:
    resources:
      reservations:
        devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

services:
  parser: *on-gpu
  english-srl: *on-gpu
  french-srl: *on-gpu
  aligner: *on-gpu
  hindi-english: *on-gpu
