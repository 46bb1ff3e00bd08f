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
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default
      - run: .ci/run

  declared-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" build --locked --all-features

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - run: cargo test --locked
      - run: cargo build --locked --release
      # An artifact loses the executable bit, so the program goes in an archive that keeps it.
      - run: |
          name=understudy-$RUNNER_OS-$RUNNER_ARCH
          mkdir "$name" archives
          cp -r README.md LICENSE clients docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/understudy.exe "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp target/release/understudy "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: understudy-${{ runner.os }}-${{ runner.arch }}
          if-no-files-found: error
          path: archives

  release:
    if: github.ref_type == 'tag'
    needs: [check, declared-rust, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: archives
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" archives/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
