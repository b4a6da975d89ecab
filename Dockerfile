# Any Debian or Ubuntu image with Rust and a C compiler will do.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock build.rs ./
# Cargo wants every target of the workspace to be there.
COPY benches benches
COPY .fuzz .fuzz
COPY data data
COPY src src
COPY web/dist web/dist
COPY web/locales web/locales
# Naming the target keeps +crt-static away from procedural macros, which cannot be static.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --profile dist --locked --target "$target" \
    && cp "target/$target/dist/guessd" /guessd \
    && mkdir /data

FROM scratch
COPY --from=build /guessd /guessd
# A volume mounted here takes this owner, so that guessd can write to it.
COPY --from=build --chown=65532:65532 /data /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY LICENSE data/README.md data/words/NOTICE /licenses/
COPY data/countries/NOTICE /licenses/countries/
USER 65532:65532
ENV GUESSD_LISTEN=0.0.0.0:8080 GUESSD_STORE=/data
VOLUME /data
EXPOSE 8080
# Seldom, since each check is a command that a hosted Redis may bill.
HEALTHCHECK --interval=60s --timeout=5s --start-period=60s CMD ["/guessd", "health"]
ENTRYPOINT ["/guessd"]
