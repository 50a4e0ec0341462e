# Start it through compose.worker.yml.
services:
  worker:
    build: { context: ., dockerfile: deploy/Dockerfile, target: worker }
    command: [rolecast, worker]
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 20m, max-file: "5" }
    healthcheck:
      test: [CMD, rolecast, worker, --check]
      interval: 30s
      timeout: 30s
      start_period: 1m
    environment:
      ROLECAST_SERVICE_SECRET: ${ROLECAST_SERVICE_SECRET:?set it as on the main host}
      ROLECAST_INTERNAL_URL: http://${ROLECAST_MAIN_HOST:?set it to the address of the main host}:8001
      ROLECAST_REDIS_URL: redis://:${ROLECAST_REDIS_PASSWORD:?set it as on the main host}@${ROLECAST_MAIN_HOST}:6379
      ROLECAST_PARSER_URL: ${ROLECAST_PARSER_URL:-http://${ROLECAST_MAIN_HOST}:8101}
      ROLECAST_TRANSLATOR_URL: ${ROLECAST_TRANSLATOR_URL:-http://${ROLECAST_MAIN_HOST}:8102}
      ROLECAST_ENGLISH_SRL_URL: ${ROLECAST_ENGLISH_SRL_URL:-http://${ROLECAST_MAIN_HOST}:8103}
      ROLECAST_FRENCH_SRL_URL: ${ROLECAST_FRENCH_SRL_URL:-http://${ROLECAST_MAIN_HOST}:8104}
      ROLECAST_ALIGNER_URL: ${ROLECAST_ALIGNER_URL:-http://${ROLECAST_MAIN_HOST}:8105}
      ROLECAST_PROJECTOR_URL: ${ROLECAST_PROJECTOR_URL:-http://${ROLECAST_MAIN_HOST}:8106}
      ROLECAST_HINDI_ENGLISH_URL: ${ROLECAST_HINDI_ENGLISH_URL:-http://${ROLECAST_MAIN_HOST}:8107}
      ROLECAST_FAST_URL: ${ROLECAST_FAST_URL:-http://${ROLECAST_MAIN_HOST}:8108}
      ROLECAST_MAX_DOCUMENT_CHARS: ${ROLECAST_MAX_DOCUMENT_CHARS:-}
      ROLECAST_STAGE_WAIT_SECONDS: ${ROLECAST_STAGE_WAIT_SECONDS:-}
      ROLECAST_STAGE_TIMEOUT_SECONDS: ${ROLECAST_STAGE_TIMEOUT_SECONDS:-}
      ROLECAST_LEASE_SECONDS: ${ROLECAST_LEASE_SECONDS:-}
