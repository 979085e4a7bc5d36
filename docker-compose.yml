# Copy .env.example to .env and fill it in, then:
#   docker compose run --rm app user add YOUR_NAME
#   docker compose up -d
name: geoglean

x-geoglean: &geoglean
  build:
    context: .
    args:
      CHROMIUM: ${CHROMIUM:-no}
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://geoglean@database/geoglean
    # Apart from the URL, so that any character may be in it.
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, in .env}
  depends_on:
    database:
      condition: service_healthy
  init: true
  restart: unless-stopped
  # Time for a run that is being published to finish.
  stop_grace_period: 2m
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local

services:
  database:
    build:
      context: .
      target: database
    environment:
      POSTGRES_USER: geoglean
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the image sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=geoglean]
      interval: 5s
      retries: 5
      start_period: 2m
    shm_size: 256mb
    restart: unless-stopped
    logging: *logging

  # The app and the workers take their health check from the image.
  app:
    <<: *geoglean
    ports:
      - ${LISTEN_ON:-127.0.0.1:4326}:4326
    volumes:
      - data:/data

  worker:
    <<: *geoglean
    command: [worker, --port, "4326"]
    deploy:
      replicas: ${WORKERS:-1}

volumes:
  database:
  data:
