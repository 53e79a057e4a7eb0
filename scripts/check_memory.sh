#!/usr/bin/env bash
# Runs long jobs under caps on address space. Usage: check_memory.sh SEQGEN
set -euo pipefail
seqgen=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
capped() { (ulimit -v "$1" && "$seqgen" "${@:2}"); }

# The program's own code would fill this cap, so it is on data alone.
test "$(ulimit -d 19000 && "$seqgen" terms number-game --at 10^8)" = 25044905874565165
test "$(capped 97000 bfile A102849 --terms 10^7 | tail -n 1)" = "10000000 6751081"
# Under a wider cap, glibc could reserve 64 MB for each thread that only watches.
capped 200000 terms five-boom --at 3e7 >/dev/null
for statement in "a(n) = prime(n)" "a(n) = sigma(n)" "a(1) = 0; a(n) = (a(n-1)^2 + 45) mod 1000000007"; do
  capped 97000 bfile --formula "$statement" --offset 1 --terms 3e7 >/dev/null
done
# The terms of a submission, and those of its check, would not fit.
printf '%s\n' "offset = 1" "formula = 'a(n) = n^2'" "checks = ['a(n) = n*n']" >"$work/squares.toml"
capped 97000 submit "$work/squares.toml" --terms 5e6 -o "$work" | grep "n = 1..5000000<"
test "$(tail -n 1 "$work/squares.txt")" = "5000000 25000000000000"

# A gigabyte of long lines, and a file of short lines that are too many to hold.
awk 'BEGIN { for (term = 1; size < 1e9; n++) { print n + 0, term; size += length(term); term = term 0 } }' >"$work/long.txt"
seq 10000000 | awk '{ print $1, $1 }' >"$work/short.txt"
for pair in "long.txt:a(n) = 10^n" "short.txt:a(n) = n"; do
  file=$work/${pair%%:*}
  count=$(wc -l <"$file")
  capped 97000 lint "$file" | grep "$count terms, no errors"
  capped 97000 diff "$file" --formula "${pair#*:}" | grep "$count terms compared.*no difference"
done
# A pipe cannot be read twice.
cat "$work/short.txt" | capped 97000 diff - "$work/short.txt" | grep "10000000 terms compared.*no difference"
# An endless one that is no b-file is refused.
status=0
yes 1 | capped 97000 terms - --max-memory 30MB 2>"$work/error.txt" || status=$?
test $status = 2
grep -e --max-memory "$work/error.txt"
