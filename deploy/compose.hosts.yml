# Publishes Redis, the stages and the internal routes for other hosts. It does not start without their secrets.
# docker compose -f docker-compose.yml -f deploy/compose.hosts.yml up
x-secret: &secret
  ROLECAST_SERVICE_SECRET: ${ROLECAST_SERVICE_SECRET:?set it to the output of openssl rand -hex 32}

x-stage: &stage
  environment: *secret

# Set a stage's URL to use one that runs on another host.
x-pipeline-environment: &pipeline-environment
  <<: *secret
  ROLECAST_REDIS_URL: redis://:${ROLECAST_REDIS_PASSWORD:?set it to the output of openssl rand -hex 32}@redis:6379
  ROLECAST_PARSER_URL: ${ROLECAST_PARSER_URL:-http://parser:8000}
  ROLECAST_TRANSLATOR_URL: ${ROLECAST_TRANSLATOR_URL:-http://translator:8000}
  ROLECAST_ENGLISH_SRL_URL: ${ROLECAST_ENGLISH_SRL_URL:-http://english-srl:8000}
  ROLECAST_FRENCH_SRL_URL: ${ROLECAST_FRENCH_SRL_URL:-http://french-srl:8000}
  ROLECAST_ALIGNER_URL: ${ROLECAST_ALIGNER_URL:-http://aligner:8000}
  ROLECAST_PROJECTOR_URL: ${ROLECAST_PROJECTOR_URL:-http://projector:8000}
  ROLECAST_FAST_URL: ${ROLECAST_FAST_URL:-http://fast:8000}

services:
  gateway:
    environment: *pipeline-environment
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8001:8001"]
  worker:
    environment: *pipeline-environment
  parser:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8101:8000"]
  translator:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8102:8000"]
  english-srl:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8103:8000"]
  french-srl:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8104:8000"]
  aligner:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8105:8000"]
  projector:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8106:8000"]
  hindi-english:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8107:8000"]
  fast:
    <<: *stage
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:8108:8000"]
  redis:
    command: [redis-server, /etc/redis.conf, --bind, 0.0.0.0, --port, "6379", --requirepass, "${ROLECAST_REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${ROLECAST_REDIS_PASSWORD}
    ports: ["${ROLECAST_INTERNAL_HOST:-0.0.0.0}:6379:6379"]
