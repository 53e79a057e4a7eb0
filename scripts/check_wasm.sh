#!/usr/bin/env bash
# Builds the core for WebAssembly, which has 32-bit addresses and no operating system.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=wasm32-unknown-unknown

# conda-forge has a compiler and a library for it that match, and needs no rustup.
if command -v micromamba >/dev/null; then
  toolchain=$PWD/target/wasm-toolchain
  [ -x "$toolchain/bin/cargo" ] ||
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.96 "rust-std-$platform"
  export CARGO_TARGET_DIR=target/wasm CC=cc RUSTC=$toolchain/bin/rustc
else
  rustup target add "$platform"
fi
CARGO_PROFILE_DEV_DEBUG=false cargo build --locked --quiet --target "$platform" \
  --package seqgen-arith --package seqgen-terms --package seqgen-engine
echo "The core builds for $platform"
