# guessd and Caddy on one Linux host. docs/site/go-public.md has the steps.

name: guessd-site

services:
  guessd:
    build: ..
    restart: unless-stopped
    # With a network of Docker's own, all visitors who come by IPv6 could look like one.
    network_mode: host
    environment:
      GUESSD_LISTEN: 127.0.0.1:8080
      GUESSD_TRUSTED_PROXIES: 127.0.0.1
    volumes:
      - games:/data
    # By default Docker keeps each line of a log until the disk is full.
    logging: &logging
      driver: local

  caddy:
    image: caddy:2
    restart: unless-stopped
    network_mode: host
    environment:
      DOMAIN: ${DOMAIN:?put DOMAIN=your.domain in deploy/.env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging: *logging

volumes:
  games:
  certificates:
