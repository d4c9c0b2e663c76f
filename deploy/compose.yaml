# Two web processes and two workers behind nginx. docs/operating.md says how to start it.
name: lsgdm

x-lsgdm: &lsgdm
  build: {context: .., dockerfile: deploy/Containerfile}
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  environment:
    DATABASE_URL: postgres://lsgdm:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/lsgdm
    REDIS_URL: redis://redis:6379/0
    LSGDM_URL: ${LSGDM_URL:?set it in deploy/.env}
    LSGDM_SECRET_KEY: ${LSGDM_SECRET_KEY:?set it in deploy/.env}
    LSGDM_METRICS_TOKEN: ${LSGDM_METRICS_TOKEN:-}
    LSGDM_PROXIES: 172.30.0.10
    LSGDM_LOG_FORMAT: json
    EMAIL_URL: ${EMAIL_URL:-}
    LSGDM_MAIL_FROM: ${LSGDM_MAIL_FROM:-}

x-web: &web
  <<: *lsgdm
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  # nginx looks a name up only once, so the web processes keep their addresses.
  web1:
    <<: *web
    networks: {default: {ipv4_address: 172.30.0.11}}
  web2:
    <<: *web
    networks: {default: {ipv4_address: 172.30.0.12}}

  worker:
    <<: *lsgdm
    command: [worker]
    deploy: {replicas: 2}

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks: {default: {ipv4_address: 172.30.0.10}}
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: lsgdm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["meetings:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lsgdm]
      interval: 2s
      retries: 30

  # It holds nothing that the database cannot rebuild, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.0.0/24, ip_range: 172.30.0.128/25}]

volumes:
  meetings:
