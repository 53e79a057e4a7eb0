#!/usr/bin/env bash
# Type-checks the command and the Python module for Windows. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=x86_64-pc-windows-msvc

# A few dependencies compile C, which needs Microsoft's headers, and of which a type check uses
# nothing. These stand in for the compiler and the archiver.
tools=$PWD/target/cross/no-c
mkdir -p "$tools"
printf '#!/bin/sh\n' >"$tools/gcc"
printf '#!/bin/sh\nfor word; do case $word in *.a | *.lib) touch "${word#-out:}" ;; esac; done\n' >"$tools/ar"
chmod +x "$tools"/*
export CC_x86_64_pc_windows_msvc=$tools/gcc AR_x86_64_pc_windows_msvc=$tools/ar

# In the profile of the page, whose build has made the macros and build scripts.
scripts/cross_cargo.sh $platform check --locked --quiet --profile web --target $platform \
  --workspace --exclude seqgen-web-glue --exclude test-support
echo "The workspace type-checks for $platform"
