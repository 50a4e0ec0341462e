# docker compose -f docker-compose.yml -f deploy/compose.gpu.yml up
x-on-gpu: &on-gpu
  build: { target: models-cuda }
  environment:
    # With `cuda`, a service that cannot use its GPU stops instead of falling back to the CPU.
    ROLECAST_DEVICE: ${ROLECAST_DEVICE:-auto}
  deploy:
    resources:
      reservations:
        devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

services:
  parser: { <<: *on-gpu, image: rolecast-parser-cuda }
  english-srl: { <<: *on-gpu, image: rolecast-english-srl-cuda }
  french-srl: { <<: *on-gpu, image: rolecast-french-srl-cuda }
  aligner: { <<: *on-gpu, image: rolecast-aligner-cuda }
  hindi-english: { <<: *on-gpu, image: rolecast-hindi-english-cuda }
