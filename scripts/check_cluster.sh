#!/usr/bin/env bash
# Runs the Slurm and GNU parallel commands of docs/long-runs.md, and holds what they give against
# PARI/GP. Usage, as root: check_cluster.sh SEQGEN
set -euo pipefail
project=$(realpath "$(dirname "$0")/..")
PATH=$(dirname "$(realpath "$1")"):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export SEQGEN_CACHE=$work/cache PARALLEL_HOME=$work/parallel
ln -s "$project/cluster" cluster

echo 'n = 0; forprime(p = 2, 2500, if(ispseudoprime(2^p - 1), print(n++, " ", p)))' | gp -q >expected.txt

# The line of the manual that starts with this command, and the merge after it.
documented() { grep -A 1 "^$1 " "$project/docs/long-runs.md"; }

"$project/scripts/with_slurm.sh" bash -ec "$(documented sbatch)" || { cat slurm-*.out; exit 1; }
cmp b000043.txt expected.txt
rm -r b000043.txt shards

bash -ec "$(documented parallel)"
cmp b000043.txt expected.txt
echo "Slurm and GNU parallel both give the $(wc -l <expected.txt) terms that gp does"
