#!/usr/bin/env bash
# Builds the page into bindings/web/dist, and serves that on loopback.
# Usage: page.sh [--build-only]
set -euo pipefail
cd "$(dirname "$0")/.."
platform=wasm32-unknown-unknown

scripts/cross_cargo.sh $platform build --locked --profile web --package seqgen-web --target $platform
cargo run --locked --profile test --package seqgen-web-glue -- \
  target/cross/$platform/web/seqgen_web.wasm bindings/web/generated
cd bindings/web
xz --force --check=crc32 generated/seqgen_web_bg.wasm
npm ci --no-audit --no-fund
npm run build
[ "${1-}" = --build-only ] || npm run serve
