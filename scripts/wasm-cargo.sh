#!/usr/bin/env bash
# Runs a cargo command for WebAssembly: scripts/wasm-cargo.sh build --release.
# Where Rust lacks that target, rustup adds it, or else conda-forge's Rust is installed under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

triple=wasm32-unknown-unknown
toolchain=$PWD/target/wasm-rust
has_target() { [ -d "$(rustc --print target-libdir --target $triple)" ]; }

if [ ! -x "$toolchain/bin/cargo" ] && ! has_target && ! rustup target add $triple 2>/dev/null; then
  command -v micromamba >/dev/null || {
    echo "Rust lacks the target $triple: add it with 'rustup target add $triple'." >&2
    exit 1
  }
  micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-$triple=1.96 >&2
fi
if [ -x "$toolchain/bin/cargo" ]; then
  # Cargo would look for clippy among rustup's commands first.
  PATH=$toolchain/bin:${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
fi
CARGO_TARGET_DIR=target/wasm exec cargo "$1" --target $triple "${@:2}"
