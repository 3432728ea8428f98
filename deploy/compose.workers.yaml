# Two workers, PostgreSQL and Qdrant. Add POSTGRES_PASSWORD (letters and digits) to .env, then:
#   docker compose --env-file .env --file deploy/compose.workers.yaml up --detach
name: labmates

x-worker: &worker
  extends:
    file: compose.yaml
    service: labmates
  environment:
    LABMATES_DATABASE_URL: postgresql://labmates:${POSTGRES_PASSWORD:?}@postgres/labmates
    LABMATES_QDRANT_URL: http://qdrant:6333
  depends_on:
    postgres:
      condition: service_healthy
    qdrant:
      condition: service_started

services:
  worker-1:
    <<: *worker
    hostname: worker-1
    volumes: [worker-1:/data]

  worker-2:
    <<: *worker
    hostname: worker-2
    volumes: [worker-2:/data]

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: labmates
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=labmates]
      interval: 5s
    restart: unless-stopped

  qdrant:
    image: qdrant/qdrant:v1.21.0
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: [qdrant:/qdrant/storage]
    restart: unless-stopped

volumes:
  worker-1:
  worker-2:
  postgres:
  qdrant:
