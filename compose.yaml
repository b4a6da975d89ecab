# Two replicas behind nginx, on one Valkey. First: echo "GUESSD_SECRET_KEY=$(openssl rand -hex 32)" > .env

services:
  guessd-1: &replica
    build: .
    restart: unless-stopped
    read_only: true
    environment:
      GUESSD_STORE: redis://valkey:6379
      GUESSD_SECRET_KEY: ${GUESSD_SECRET_KEY:?set it in .env}
      GUESSD_OPERATOR_KEY: ${GUESSD_OPERATOR_KEY:-}
      GUESSD_TRUSTED_PROXIES: 172.30.80.0/24
    depends_on:
      valkey:
        condition: service_healthy

  guessd-2: *replica

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - "8080:8080"
    configs:
      - source: nginx
        target: /etc/nginx/conf.d/default.conf
    depends_on:
      guessd-1:
        condition: service_healthy
      guessd-2:
        condition: service_healthy

  valkey:
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    command: valkey-server --appendonly yes --appendfsync always --maxmemory 512mb --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: ["CMD", "valkey-cli", "ping"]
      interval: 2s

configs:
  nginx:
    content: |
      upstream guessd {
        server guessd-1:8080;
        server guessd-2:8080;
        keepalive 32;
      }
      server {
        listen 8080;
        # A path may hold a game's id.
        access_log off;
        location = /metrics { return 404; }
        location / {
          proxy_pass http://guessd;
          proxy_http_version 1.1;
          proxy_set_header Connection "";
          proxy_set_header X-Forwarded-For $$remote_addr;
        }
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.80.0/24

volumes:
  games:
