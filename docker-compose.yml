# `docker compose up` serves http://127.0.0.1:8000. docs/deployment.md has the overrides.
name: rolecast

x-service: &service
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-build: &build
  context: .
  dockerfile: deploy/Dockerfile
  # With no value here, the Dockerfile's own holds unless the variable is set.
  args: [BASE_IMAGE]

x-readiness: &readiness
  test: [CMD, python, -c, "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8000/readyz', timeout=20)"]
  interval: 10s
  timeout: 30s
  retries: 3
  # The gateway is ready only after the first download of the models.
  start_period: 30m

x-internal-environment: &internal-environment
  ROLECAST_SERVICE_SECRET: ${ROLECAST_SERVICE_SECRET:-}
  ROLECAST_MAX_PENDING_REQUESTS: ${ROLECAST_MAX_PENDING_REQUESTS:-}
  ROLECAST_STAGE_TIMEOUT_SECONDS: ${ROLECAST_STAGE_TIMEOUT_SECONDS:-}
  ROLECAST_STAGE_HANG_SECONDS: ${ROLECAST_STAGE_HANG_SECONDS:-}
  ROLECAST_ALLOWED_HOSTS: parser translator english-srl french-srl aligner projector fast hindi-english

x-pipeline-environment: &pipeline-environment
  <<: *internal-environment
  ROLECAST_PARSER_URL: http://parser:8000
  ROLECAST_TRANSLATOR_URL: http://translator:8000
  ROLECAST_ENGLISH_SRL_URL: http://english-srl:8000
  ROLECAST_FRENCH_SRL_URL: http://french-srl:8000
  ROLECAST_ALIGNER_URL: http://aligner:8000
  ROLECAST_PROJECTOR_URL: http://projector:8000
  ROLECAST_FAST_URL: http://fast:8000
  # http://hindi-english:8000, with `--profile hindi-english`.
  ROLECAST_HINDI_ENGLISH_URL: ${ROLECAST_HINDI_ENGLISH_URL:-}
  ROLECAST_REDIS_URL: redis://redis:6379
  ROLECAST_MAX_DOCUMENT_CHARS: ${ROLECAST_MAX_DOCUMENT_CHARS:-}
  ROLECAST_STAGE_WAIT_SECONDS: ${ROLECAST_STAGE_WAIT_SECONDS:-}
  ROLECAST_LEASE_SECONDS: ${ROLECAST_LEASE_SECONDS:-}

x-model-service: &model-service
  <<: *service
  # A precision other than the default runs on torch.
  build: { <<: *build, target: "models${ROLECAST_PRECISION:+-torch}" }
  depends_on: { models: { condition: service_completed_successfully } }
  healthcheck: *readiness
  environment:
    <<: *internal-environment
    HF_HOME: /models/hub
    ROLECAST_CACHE_DIR: /models/converted
    HF_TOKEN: ${HF_TOKEN:-}
    ROLECAST_ENCODER: ${ROLECAST_ENCODER:-}
    ROLECAST_MODEL_DIR: ${ROLECAST_MODEL_DIR:-}
    ROLECAST_FAST_MODEL_DIR: ${ROLECAST_FAST_MODEL_DIR:-}
    ROLECAST_HINDI_MODEL_DIR: ${ROLECAST_HINDI_MODEL_DIR:-}
    ROLECAST_TRANSLATOR: ${ROLECAST_TRANSLATOR:-}
    ROLECAST_PRECISION: ${ROLECAST_PRECISION:-}
    ROLECAST_THREADS: ${ROLECAST_THREADS:-}
  volumes: ["models:/models"]

services:
  gateway:
    <<: *service
    build: { <<: *build, target: gateway }
    ports:
      # The gateway is told this same address, and demands ROLECAST_API_KEY for any but the loopback.
      - host_ip: &published-on ${ROLECAST_PUBLISH_HOST:-127.0.0.1}
        published: ${ROLECAST_PUBLISH_PORT:-8000}
        target: 8000
    command: [rolecast, serve, --host, 0.0.0.0, --port, "8000", --internal-port, "8001", --published-on, *published-on]
    environment:
      <<: *pipeline-environment
      ROLECAST_API_KEY: ${ROLECAST_API_KEY:-}
      ROLECAST_ALLOWED_HOSTS: gateway ${ROLECAST_ALLOWED_HOSTS:-}
      ROLECAST_DATA_DIR: /data
      ROLECAST_DESTINATIONS: ${ROLECAST_DESTINATIONS:-}
      ROLECAST_DESTINATIONS__STANCE__URL: ${STANCE_SECRET:+http://stance:8100/deliveries}
      ROLECAST_DESTINATIONS__STANCE__SECRET: ${STANCE_SECRET:-}
      ROLECAST_DELIVERY_BACKOFF_SECONDS: ${ROLECAST_DELIVERY_BACKOFF_SECONDS:-}
      ROLECAST_DELIVERY_MAX_BACKOFF_SECONDS: ${ROLECAST_DELIVERY_MAX_BACKOFF_SECONDS:-}
      ROLECAST_MAX_REQUEST_BYTES: ${ROLECAST_MAX_REQUEST_BYTES:-}
      ROLECAST_MAX_UPLOAD_BYTES: ${ROLECAST_MAX_UPLOAD_BYTES:-}
      ROLECAST_MAX_ACTIVE_JOBS: ${ROLECAST_MAX_ACTIVE_JOBS:-}
      ROLECAST_CHUNK_DOCUMENTS: ${ROLECAST_CHUNK_DOCUMENTS:-}
    volumes: ["data:/data"]
    healthcheck: *readiness
    depends_on: { redis: { condition: service_healthy } }

  # It downloads and converts what the volume lacks, and ends. So the stages need no torch and no network.
  models: &models
    <<: *model-service
    build: { <<: *build, target: models-torch }
    command: [rolecast, models, pull]
    depends_on: {}
    restart: "no"
    healthcheck: { disable: true }

  parser:
    <<: *model-service
    image: rolecast-parser${ROLECAST_PRECISION:+-torch}
    command: [rolecast, serve, parser, --host, 0.0.0.0, --port, "8000", --published-on, none]

  translator:
    <<: *model-service
    image: rolecast-translator${ROLECAST_PRECISION:+-torch}
    command: [rolecast, serve, translator, --host, 0.0.0.0, --port, "8000", --published-on, none]

  english-srl:
    <<: *model-service
    image: rolecast-english-srl${ROLECAST_PRECISION:+-torch}
    command: [rolecast, serve, english-srl, --host, 0.0.0.0, --port, "8000", --published-on, none]

  french-srl:
    <<: *model-service
    image: rolecast-french-srl${ROLECAST_PRECISION:+-torch}
    command: [rolecast, serve, french-srl, --host, 0.0.0.0, --port, "8000", --published-on, none]

  aligner:
    <<: *model-service
    image: rolecast-aligner${ROLECAST_PRECISION:+-torch}
    command: [rolecast, serve, aligner, --host, 0.0.0.0, --port, "8000", --published-on, none]

  fast:
    <<: *model-service
    build: { <<: *build, target: models }
    depends_on: {}
    command: [rolecast, serve, fast, --host, 0.0.0.0, --port, "8000", --published-on, none]

  # A process keeps the gigabytes that converting takes, so the stage leaves that to one that ends.
  hindi-english-models:
    <<: *models
    profiles: [hindi-english]
    command: [rolecast, models, pull, --lang, hi-en]
    depends_on: { models: { condition: service_completed_successfully } }

  hindi-english:
    <<: *model-service
    # A model folder of release 0.2 runs on torch.
    build: { <<: *build, target: models-torch }
    profiles: [hindi-english]
    depends_on: { hindi-english-models: { condition: service_completed_successfully } }
    command: [rolecast, serve, hindi-english, --host, 0.0.0.0, --port, "8000", --published-on, none]

  projector:
    <<: *service
    build: { <<: *build, target: projector }
    command: [rolecast, serve, projector, --host, 0.0.0.0, --port, "8000", --published-on, none]
    environment: *internal-environment
    healthcheck: { <<: *readiness, start_period: 1m }

  worker:
    <<: *service
    build: { <<: *build, target: worker }
    command: [rolecast, worker]
    # With two, one's chunk is translated while the other's is labelled or on the wire.
    deploy: { replicas: 2 }
    environment:
      <<: *pipeline-environment
      ROLECAST_INTERNAL_URL: http://gateway:8001
    healthcheck:
      test: [CMD, rolecast, worker, --check]
      interval: 30s
      timeout: 30s
      start_period: 1m
    depends_on: { redis: { condition: service_healthy } }

  redis:
    <<: *service
    image: ${REDIS_IMAGE:-docker.io/library/redis:7.4-alpine}
    user: redis
    command: [redis-server, /etc/redis.conf, --bind, 0.0.0.0, --port, "6379", --protected-mode, "no"]
    volumes: ["redis:/data", "./deploy/redis.conf:/etc/redis.conf:ro"]
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s
      timeout: 5s
      start_period: 1m

  stance:
    <<: *service
    profiles: [stance]
    build: { <<: *build, target: stance }
    command: [python, -m, uvicorn, --factory, "stance_example.service:app_from_environment", --host, 0.0.0.0, --port, "8100"]
    environment:
      STANCE_SECRET: ${STANCE_SECRET:-}
      STANCE_DATA_DIR: /data
    volumes: ["stance:/data"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:8100/healthz', timeout=20)"]
      interval: 10s
      timeout: 30s
      start_period: 1m

volumes:
  stance:
  data:
  models:
  redis:
