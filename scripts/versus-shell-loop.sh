#!/usr/bin/env bash
# Prints how many inputs a second `compare check` runs a fast C++ program on,
# beside the usual stress loop of generator, reference, program and diff.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
seconds=3

go build -o "$work/compare" ./cmd/compare
cp examples/right.cpp "$work"
cd "$work"
g++ -O2 -w -o program right.cpp
cp program reference
gcc -O2 -x c -o generator - <<'SOURCE'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  srand(atoi(argv[1]));
  for (int i = 0; i < 10; i++) printf("%d%c", rand() % 5 + 1, i < 9 ? ' ' : '\n');
}
SOURCE

for round in 1 2 3; do
  end=$((${EPOCHREALTIME/[.,]/} + seconds * 1000000))
  for ((loop = 0; ${EPOCHREALTIME/[.,]/} < end; loop++)); do
    ./generator $loop >input
    ./reference <input >want
    ./program <input >got
    diff want got
  done
  runs=$(./compare check --json --no-history --time $seconds right.cpp | sed 's/.*"runs":\([0-9]*\).*/\1/')
  awk "BEGIN { printf \"round $round: loop %d/s, check %d/s, %.1fx\n\", $loop / $seconds, $runs / $seconds, $runs / $loop }"
done
