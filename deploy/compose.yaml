# Every part in a container of its own. It needs .env and smtp.pem beside it: see docs/deploying.md.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-part: &part
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment: &settings
    GLACIERPOST_PRODUCTION: "yes"
    DATABASE_URL: postgresql://glacierpost:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/glacierpost
    REDIS_URL: redis://redis:6379/0
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  volumes:
    - data:/var/lib/glacierpost
  # Long enough for a mail server that has stopped answering to time out.
  stop_grace_period: 60s
  init: true
  read_only: true
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true

services:
  web:
    <<: *part
    # Never publish this port: whoever reaches it is believed about a visitor's address.
    command: ["web", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
    networks:
      - default
      - front

  worker:
    <<: *part
    command: ["worker"]
    # This and the beat have no port to ask. /metrics shows whether the work gets done.
    healthcheck:
      disable: true

  beat:
    <<: *part
    command: ["beat"]
    healthcheck:
      disable: true

  listen:
    <<: *part
    command: ["listen", "--host", "0.0.0.0", "--smtp-port", "8025"]
    environment:
      <<: *settings
      GLACIERPOST_SMTP_CERT: /run/secrets/smtp.pem
    secrets:
      - smtp.pem
    ports:
      - "25:8025"
    healthcheck:
      test: ["CMD", "python", "-c", "import smtplib; smtplib.SMTP('127.0.0.1', 8025, 'health').quit()"]
      start_period: 60s

  proxy:
    <<: *service
    image: caddy:2
    environment:
      GLACIERPOST_URL: ${GLACIERPOST_URL:?set it in .env}
      GLACIERPOST_WEB: web:8000
    depends_on:
      web:
        condition: service_healthy
    networks:
      - front
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: glacierpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, since the server that first fills the volume answers on the socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "glacierpost"]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    # It only wakes work that waits in the database, so it keeps nothing.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s

networks:
  front: {}

secrets:
  smtp.pem:
    file: ./smtp.pem

volumes:
  certificates: {}
  data: {}
  database: {}
