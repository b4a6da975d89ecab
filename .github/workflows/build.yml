# Tests every change on three systems. A tag such as v1.0.0 also publishes a release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that Cargo.toml allows.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y redis-server nginx caddy
      - run: cargo test --locked

  version:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version of the crate, the client and the changelog
        run: |
          version=${GITHUB_REF_NAME#v}
          grep -qxF "version = \"$version\"" Cargo.toml
          test "$(jq -r .version web/client/package.json)" = "$version"
          grep -qF "## $version " CHANGELOG.md

  binary:
    needs: version
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # A static binary needs no C library of the right version. macOS has no static one.
      RUSTFLAGS: ${{ !contains(matrix.target, 'apple') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root installed
      - name: Pack it with its licences
        run: |
          name=guessd-$GITHUB_REF_NAME-$TARGET
          mkdir -p "$name/licenses" out
          cp installed/bin/guessd* "$name"
          cp LICENSE data/README.md data/words/NOTICE "$name/licenses"
          cp data/countries/NOTICE "$name/licenses/NOTICE-countries"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "out/$name.zip" "$name"; else tar -czf "out/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out

  client:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci && mkdir out && npm pack --workspace web/client --pack-destination out
      - uses: actions/upload-artifact@v4
        with:
          name: client
          path: out

  image:
    needs: version
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - name: Build it, see that a game outlives its container, and push it
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker build --tag "$image:${GITHUB_REF_NAME#v}" --tag "$image:latest" .
          start() { docker run --detach --name guessd --publish 8080:8080 --volume games:/data "$image"; }
          call() { curl -fsS --retry 20 --retry-all-errors --retry-delay 1 "localhost:8080/v1/games$1" "${@:2}"; }
          start
          game=$(call "" --data '{"pack": "pin"}' | jq -r .id)
          docker rm --force guessd
          start
          call "/$game"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push --all-tags "$image"

  release:
    needs: [binary, client, image]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: out
          merge-multiple: true
      - name: Publish the files, with this version's part of the changelog
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md >notes.md
          (cd out && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --notes-file notes.md out/* SHA256SUMS
