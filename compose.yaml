# Two replicas behind nginx, on one Valkey. First put the two keys in .env, as docs/operate/proxies.md shows.

services:
  guessd-1: &replica
    build: .
    restart: unless-stopped
    read_only: true
    # Each request is a line, and by default Docker keeps them all until the disk is full.
    logging: &logging
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"
    healthcheck:
      # More often than the image's own, so that nginx need not wait a minute to start.
      test: ["CMD", "/guessd", "health"]
      interval: 5s
    environment:
      GUESSD_STORE: redis://valkey:6379
      GUESSD_SECRET_KEY: ${GUESSD_SECRET_KEY:?set it in .env}
      GUESSD_OPERATOR_KEY: ${GUESSD_OPERATOR_KEY:-}
      # nginx. Behind a further proxy or a CDN, add its addresses after a comma, or all players share one limit.
      GUESSD_TRUSTED_PROXIES: 172.30.80.10
    networks:
      default:
        ipv4_address: 172.30.80.11
    depends_on:
      valkey:
        condition: service_healthy

  guessd-2:
    <<: *replica
    networks:
      default:
        ipv4_address: 172.30.80.12

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    logging: *logging
    ports:
      - "8080:8080"
    networks:
      default:
        ipv4_address: 172.30.80.10
    configs:
      - source: nginx
        target: /etc/nginx/conf.d/default.conf
      - source: nginx-main
        target: /etc/nginx/nginx.conf
    depends_on:
      guessd-1:
        condition: service_healthy
      guessd-2:
        condition: service_healthy

  valkey:
    image: valkey/valkey:8-alpine
    restart: unless-stopped
    logging: *logging
    command: valkey-server --appendonly yes --appendfsync always --maxmemory 512mb --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      # Without -e, an error such as LOADING exits with 0.
      test: ["CMD", "valkey-cli", "-e", "ping"]
      interval: 2s

configs:
  nginx:
    content: |
      upstream guessd {
        # Fixed addresses: nginx looks a name up only at its start, and would lose a replica that is made anew.
        server 172.30.80.11:8080 fail_timeout=3s;
        server 172.30.80.12:8080 fail_timeout=3s;
        keepalive 32;
        # Under the 75 s after which guessd closes an idle connection, so that none is reused as it closes.
        keepalive_timeout 60s;
      }
      map $$upstream_status $$replica_failed {
        ~50[24] 1;
        default 0;
      }
      log_format pathless '$$time_iso8601 $$request_method $$status replicas: $$upstream_addr gave: $$upstream_status';
      server {
        listen 8080;
        # A path may hold a game's id, and the error log quotes it at any level. Errors at the start are still shown.
        error_log /dev/null;
        access_log /dev/stdout pathless if=$$replica_failed;
        # Each replica has its own, so Prometheus asks them directly.
        location = /metrics { return 404; }
        location / {
          proxy_pass http://guessd;
          proxy_http_version 1.1;
          # A stopped container does not refuse a connection; it is silent.
          proxy_connect_timeout 2s;
          proxy_set_header Connection "";
          # guessd reads this from the end, as far as it trusts each hop.
          proxy_set_header X-Forwarded-For $$proxy_add_x_forwarded_for;
          # A pack, a site or a draft's file. It is not buffered, so that only the operator can send this much.
          location ~ ^/v1/(packs/[^/]+|site|drafts/.+)$$ {
            proxy_pass http://guessd;
            client_max_body_size 64m;
            proxy_request_buffering off;
            proxy_read_timeout 5m;
          }
        }
      }
  nginx-main:
    content: |
      user nginx;
      worker_processes auto;
      worker_rlimit_nofile 20000;
      error_log stderr notice;
      # Each watcher of a room takes two, and the image's own 1,024 would shut players out.
      events { worker_connections 16384; }
      http { include /etc/nginx/conf.d/*.conf; }

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.80.0/24
          gateway: 172.30.80.1
          # Other containers get theirs from here, clear of the fixed addresses.
          ip_range: 172.30.80.128/25

volumes:
  games:
