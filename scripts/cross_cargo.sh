#!/usr/bin/env bash
# Runs cargo with a compiler that has the standard library of another platform, in target/cross.
# Usage: cross_cargo.sh PLATFORM ARGUMENTS...
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1
shift

# conda-forge has a compiler and libraries that match, and needs no rustup.
if command -v micromamba >/dev/null; then
  toolchain=$PWD/target/cross-toolchain
  if [ ! -d "$toolchain/lib/rustlib/$platform" ]; then
    if [ -d "$toolchain" ]; then verb=install; else verb=create; fi
    micromamba $verb --yes --quiet --prefix "$toolchain" --channel conda-forge \
      rust=1.96 "rust-std-$platform"
  fi
  export CC=cc RUSTC=$toolchain/bin/rustc
else
  rustup target add "$platform"
fi
CARGO_TARGET_DIR=target/cross cargo "$@"
