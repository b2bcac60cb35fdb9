#!/usr/bin/env bash
# Counts the verdicts of compare bench --against in a copy of the last commit: on
# identical code, and with bitmask made 30% slower.
set -euo pipefail
comparisons=${1:-20}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone -q "$(dirname "$0")/.." "$work/clone"
cd "$work/clone"
go build -o ../compare ./cmd/compare

count() {
  echo "$1:"
  for seed in $(seq "$comparisons"); do
    ../compare bench --against HEAD --impl bitmask --seed "${seed}000" | grep '^bitmask@tree' | grep -oE 'slower|faster|no difference'
  done | sort | uniq -c
}

count "identical code"
# Three calls in ten are solved twice.
sed -i 's/^func Solve(dice \[\]int) (int, error) {$/var calls int\n\n&\n\tif calls++; calls%10 < 3 {\n\t\tsolve(dice)\n\t}\n\treturn solve(dice)\n}\n\nfunc solve(dice []int) (int, error) {/' impls/bitmask/bitmask.go
count "30% slower"
