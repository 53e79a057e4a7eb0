#!/usr/bin/env bash
# Installs seqgen as a user would, and runs the main job from an empty folder.
# Usage: install.sh crate|git ROOT [FLAGS OF cargo install]
set -euo pipefail
source=$1 root=$(realpath -m "$2")
shift 2
cd "$(dirname "$0")/.."
project=$PWD work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ "$source" = crate ]; then
  cargo package --locked --no-verify --allow-dirty --quiet --target-dir "$work"
  for package in "$work"/package/*.crate; do tar -xzf "$package" -C "$work"; done
  # No registry has the inner crates of this version, so their packages stand in for it.
  mkdir "$work/.cargo"
  for inner in "$work"/seqgen-[a-z]*; do
    name=$(basename "${inner%-*}")
    echo "patch.crates-io.$name.path = '$inner'" >>"$work/.cargo/config.toml"
  done
  (cd "$work"/seqgen-[0-9]* && cargo update --workspace --quiet)
  from=(--path "$work"/seqgen-[0-9]*)
else
  from=(--git "file://$project" seqgen)
fi
cargo install "${from[@]}" --locked --force --quiet --root "$root" "$@"

mkdir "$work/empty"
cd "$work/empty"
SEQGEN_CACHE=none "$root/bin/seqgen" bfile A102849 --terms 10000 >../b.txt 2>../report.txt
test "$(wc -l <../b.txt) $(tail -n 1 ../b.txt)" = "10000 10000 9317"
grep -q "80 checked against A102849.seq" ../report.txt
echo "Installed from the $source source, it writes and checks the b-file"
