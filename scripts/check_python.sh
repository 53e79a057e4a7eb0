#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment outside the checkout, and tests it there. Then
# installs from the source distribution and from a git URL.
# Usage: check_python.sh [FLAGS OF maturin]
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export MATURIN_PEP517_ARGS="$*" CARGO_TARGET_DIR=$project/target
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_QUIET=1 PIP_COMPILE=0 SEQGEN_CACHE=none

python3 -m venv "$work/venv"
PATH=$work/venv/bin:$PATH
cd "$work"

main_job() {
  seqgen --version
  test "$(seqgen bfile A102849 --terms 10000 2>report.txt | tail -n 1)" = "10000 9317"
  grep -q "80 checked against A102849.seq" report.txt
  test "$(python -c 'import seqgen; print(seqgen.load("A102849")[10000])')" = 9317
  echo "Installed from $1, it writes and checks the b-file"
}

pip wheel --wheel-dir dist "$project"
pip install --no-index dist/seqgen-*-abi3-*.whl
main_job "the wheel"

pip install maturin==1.17.3 mypy==2.5.0 pytest==9.2.0 numpy==2.4.6 sympy==1.14.0 \
  nbclient==0.11.0 ipykernel==7.4.0
python -m mypy.stubtest seqgen._native
pytest --quiet -p no:cacheprovider "$project/bindings/python/tests"

# Cargo goes by the times of files. Those of an archive are old, and this hook makes a clone's old
# too; so both reuse the build above, and still fail if they lack a file.
mkdir hooks
printf '#!/bin/sh\ngit ls-files -z | xargs -0 touch -d 2000-01-01\n' >hooks/post-checkout
chmod +x hooks/post-checkout
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=$work/hooks
(cd "$project" && CARGO_TERM_QUIET=true maturin sdist --out "$work/dist" >/dev/null)
for source in dist/seqgen-*.tar.gz "git+file://$project"; do
  pip uninstall --yes seqgen
  pip install --no-cache-dir "$source"
  main_job "$source"
done
