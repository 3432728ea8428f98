# One container, with SQLite. From the project's root, after labmates init:
#   docker compose --file deploy/compose.yaml up --detach
name: labmates

services:
  labmates:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      # These win over .env, whose values may be meant for the host.
      LABMATES_HOME: /data/labmates
      LABMATES_MONITORING_PORT: "9464"
    volumes: [data:/data]
    restart: unless-stopped
    stop_grace_period: 75s
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    logging:
      driver: local # It rotates, which the default does not.

volumes:
  data:
