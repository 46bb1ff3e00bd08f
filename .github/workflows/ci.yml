name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile default
      - run: .ci/run

  declared-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" build --locked --all-features

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal
      - run: cargo test --locked
      - if: runner.os != 'Linux'
        run: |
          cargo build --locked --release
          mkdir -p "programs/understudy-$RUNNER_OS-$RUNNER_ARCH"
          [ "$RUNNER_OS" = Windows ] && program=understudy.exe || program=understudy
          cp "target/release/$program" "programs/understudy-$RUNNER_OS-$RUNNER_ARCH"
      # The runner's own glibc is newer than most. Zig compiles the C sources and links against an
      # old one, which keeps its fast allocator. The static build is for systems without glibc.
      - if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.1 ziglang==0.17.1
          PATH=$RUNNER_TEMP/zig/bin:$PATH
          linux=$(uname -m)-unknown-linux
          name=programs/understudy-Linux-$RUNNER_ARCH
          rustup target add "$linux-musl"
          cargo zigbuild --locked --release --target "$linux-gnu.2.17"
          cargo zigbuild --locked --release --target "$linux-musl"
          install -D -t "$name" "target/$linux-gnu/release/understudy"
          install -D -t "$name-static" "target/$linux-musl/release/understudy"
          docker run --rm -v "$PWD/$name:/program" almalinux:8 /program/understudy --version
          docker run --rm -v "$PWD/$name-static:/program" alpine /program/understudy --version
      # An artifact loses the executable bit, so the program goes in an archive that keeps it.
      - run: |
          mkdir archives
          cd programs
          for name in *; do
            cp -r ../{README.md,CHANGELOG.md,LICENSE,clients,docs} "$name"
            if [ "$RUNNER_OS" = Windows ]; then
              7z a "../archives/$name.zip" "$name"
            else
              tar -czf "../archives/$name.tar.gz" "$name"
            fi
          done
      - uses: actions/upload-artifact@v7
        with:
          name: understudy-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: archives

  # It needs Pages turned on in the repository's settings, with GitHub Actions as the source.
  site:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: scripts/build-site.sh target/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [check, declared-rust, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: archives
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
