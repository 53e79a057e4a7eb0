#!/usr/bin/env bash
# Format, lints and tests: what to run before a commit. `.ci/run` adds the slow checks.
# Usage: check.sh [FLAGS OF cargo test]
set -euo pipefail
cd "$(dirname "$0")/.."

cargo fmt --all --check
rustfmt --check --edition 2024 fuzz/targets/*.rs
if grep -rnE --include='*.rs' '\bas [iu]size\b' src crates bindings/*/rust; then
  echo "These casts can truncate on 32 bits. Use usize::from, try_from or ToIndex::index." >&2
  exit 1
fi
# In the profile of the tests, so that build scripts and macros are built once. The last flag shows
# clippy the entry points of the fuzz targets too.
cargo clippy --locked --profile test --workspace --all-targets -- -D warnings --cfg fuzzing
cargo test "$@"
