# One machine: two replicas of each service, one of each store. See docs/operating/control-plane.md.
name: tidemark

x-urls:
  database: &database-url postgres://tidemark:${POSTGRES_PASSWORD:?}@postgres/tidemark
  redis: &redis-url redis://:${REDIS_PASSWORD:?}@redis
  nats: &nats-url nats://tidemark:${NATS_PASSWORD:?}@nats

x-environment: &environment
  TIDEMARK_NATS_URL: *nats-url
  # Private addresses: only the ingress publishes an HTTP port, and it overwrites X-Forwarded-For.
  TIDEMARK_TRUSTED_PROXIES: uniquelocal

# For config alone, from .env: see docs/reference/settings.md.
# An empty value counts as not set.
x-config: &config
  TIDEMARK_SECRET_KEY: ${TIDEMARK_SECRET_KEY:-}
  TIDEMARK_ACME_DIRECTORY: ${TIDEMARK_ACME_DIRECTORY:-}
  TIDEMARK_ACME_EMAIL: ${TIDEMARK_ACME_EMAIL:-}
  TIDEMARK_ACME_EAB: ${TIDEMARK_ACME_EAB:-}
  TIDEMARK_NAMESERVERS: ${TIDEMARK_NAMESERVERS:-}
  TIDEMARK_HOSTMASTER: ${TIDEMARK_HOSTMASTER:-}

x-healthcheck: &healthcheck
  interval: 10s
  timeout: 5s
  start_period: 60s

x-container: &container
  restart: unless-stopped
  logging:
    driver: local

# No depends_on: the services wait for their stores and for each other.
x-service: &service
  <<: *container
  build:
    context: ..
    dockerfile: infra/Dockerfile
  deploy:
    replicas: 2
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  healthcheck:
    <<: *healthcheck
    test:
      - CMD
      - node
      - -e
      - >-
        fetch('http://127.0.0.1:' + process.env.TIDEMARK_PORT + '/readyz')
        .then((answer) => process.exit(answer.ok ? 0 : 1))

services:
  config:
    <<: *service
    command: [serve, config]
    environment: &config-environment # The first of these wins.
      <<: [*environment, *config]
      TIDEMARK_PORT: 7481
      TIDEMARK_DATABASE_URL: *database-url

  # One more replica of config, since only one container can have the port.
  dns-updates:
    <<: *service
    profiles: [dns-updates]
    command: [serve, config]
    deploy:
      replicas: 1
    ports: ["${DNS_UPDATES_PORT:-5353}:5353/tcp", "${DNS_UPDATES_PORT:-5353}:5353/udp"]
    environment:
      <<: *config-environment
      TIDEMARK_DNS_LISTEN: 0.0.0.0:5353

  poll-gateway:
    <<: *service
    command: [serve, poll-gateway]
    environment:
      <<: *environment
      TIDEMARK_PORT: 7482
      TIDEMARK_REDIS_URL: *redis-url

  propagation:
    <<: *service
    command: [serve, propagation]
    environment:
      <<: *environment
      TIDEMARK_PORT: 7483
      TIDEMARK_REDIS_URL: *redis-url

  ingress:
    <<: *container
    image: nginx:1.28-alpine
    command: [nginx, -p, /tmp, -c, /etc/ingress/nginx.conf, -g, "daemon off;"]
    ports: ["${HTTPS_PORT:-443}:8443"]
    volumes: ["./ingress:/etc/ingress:ro"]
    secrets: [tls_certificate, tls_key]
    ulimits:
      nofile: 65536
    healthcheck:
      <<: *healthcheck
      test: [CMD, curl, --fail, --silent, --insecure, "https://127.0.0.1:8443/healthz"]

  postgres:
    <<: *container
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: tidemark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    healthcheck:
      <<: *healthcheck
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tidemark]

  redis:
    <<: *container
    image: redis:7-alpine
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  nats:
    <<: *container
    image: nats:2.10-alpine
    command:
      - nats-server
      - --jetstream
      - --store_dir=/data
      - --http_port=8222
      - --user=tidemark
      - --pass=${NATS_PASSWORD:?}
    volumes: ["nats:/data"]
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

secrets:
  tls_certificate:
    file: ${TLS_CERTIFICATE_FILE:?}
  tls_key:
    file: ${TLS_KEY_FILE:?}

volumes:
  postgres:
  redis:
  nats:
