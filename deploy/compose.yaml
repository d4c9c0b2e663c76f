# Two web processes and two workers behind nginx. docs/operating.md says how to start it.
name: lsgdm

x-required:
  - ${LSGDM_URL:?run deploy/configure}
  - ${LSGDM_SECRET_KEY:?run deploy/configure}
  - ${POSTGRES_PASSWORD:?run deploy/configure}

# Raw, or Compose would take a $ in a password for the start of a variable.
x-settings: &settings [{path: .env, format: raw}]

x-service: &service
  restart: unless-stopped
  logging: {driver: local, options: {max-size: 20m, max-file: "5"}}

x-lsgdm: &lsgdm
  <<: *service
  build: {context: .., dockerfile: deploy/Containerfile}
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
  env_file: *settings
  environment:
    DATABASE_URL: postgres://lsgdm@postgres/lsgdm
    REDIS_URL: redis://redis:6379/0
    LSGDM_PROXIES: 172.30.0.10
    LSGDM_LOG_FORMAT: ${LSGDM_LOG_FORMAT:-json}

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
    <<: *service
    image: nginx:stable
    ports: ["80:80", "443:443"]
    networks: {default: {ipv4_address: 172.30.0.10}}
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro

  postgres:
    <<: *service
    image: postgres:15
    # Its log would otherwise quote each statement and row that fails, with names and reasons.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    env_file: *settings
    environment:
      POSTGRES_USER: lsgdm
    volumes: ["meetings:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lsgdm]
      interval: 2s
      retries: 30

  # It holds nothing that the database cannot rebuild, so it saves nothing.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.0.0/24, ip_range: 172.30.0.128/25}]

volumes:
  meetings:
