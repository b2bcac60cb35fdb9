#!/usr/bin/env bash
# Measures the manual's figures, which CI does not. Name the groups that you want,
# or none for all. Keep the machine idle; pruning alone takes over an hour on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."

# A test whose table differs from the manual's fails, and prints the new row.
figure_tests() { go test -p 1 -tags long,figures -timeout 0 -run '^TestFigure' -v "$@"; }

figures_speed() {
  go run ./cmd/compare bench --rounds 20
  go test ./cmd/compare -run '^$' -bench Command -count 6
  go test ./bench -run '^$' -bench 'Harness|Length|Budget' -count 6
  go test ./bench -run '^$' -bench Budget -count 6 -tags purego
  scripts/versus-shell-loop.sh
}

figures_proof() {
  go test ./bench -run '^$' -bench '^BenchmarkTest$' -count 6
  go test ./bench -run '^$' -bench Proof -benchtime 1x -count 3
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  go build -o "$work/compare" ./cmd/compare
  g++ -O2 -o "$work/batch" examples/batch.cpp
  python3 -c '
import itertools, sys
with open(sys.argv[1], "w") as inputs:
    for dice in itertools.product("12345", repeat=10):
        inputs.write(" ".join(dice) + "\n")' "$work/inputs"
  TIMEFORMAT='from a file: %R s'
  time "$work/batch" <"$work/inputs" >"$work/answers"
  TIMEFORMAT='sweep --batch: %R s'
  time "$work/compare" sweep --batch -j 1 "$work/batch"
}

figures_against() { scripts/bench-accuracy.sh; }
figures_fuzzing() { figure_tests ./fuzz; }
figures_diagnosis() { figure_tests ./cmd/compare/internal/check ./internal/diagnose; }
figures_faults() { figure_tests ./cmd/compare/internal/testset; }
figures_pruning() { figure_tests ./internal/suite; }

[ $# -gt 0 ] || set -- speed proof against fuzzing diagnosis faults pruning
for group in "$@"; do
  printf '\n== %s\n' "$group"
  "figures_$group"
done
