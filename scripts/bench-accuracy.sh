#!/usr/bin/env bash
# Counts the verdicts of compare bench --against in an outside module made of
# examples/gosolver: on identical code, and with the solver made 30% slower.
set -euo pipefail
comparisons=${1:-20}
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$root" -o "$work/compare" ./cmd/compare
mkdir -p "$work/mine/solver"
cd "$work/mine"
cp "$root"/examples/gosolver/*.go solver
go mod init example.com/mine 2>/dev/null
go work init . "$root"
git init -q
git add .
git -c user.name=test -c user.email=test@example.com commit -qm first

count() {
  echo "$1:"
  for _ in $(seq "$comparisons"); do
    ../compare bench --against HEAD --pkg ./solver | grep '@tree' | grep -oE 'slower|faster|no difference'
  done | sort | uniq -c
}

count "identical code"
# Three calls in ten are solved twice.
sed -i 's/^func solve(dice \[\]int) int {$/var calls int\n\n&\n\tif calls++; calls%10 < 3 {\n\t\tonce(dice)\n\t}\n\treturn once(dice)\n}\n\nfunc once(dice []int) int {/' solver/solve.go
count "30% slower"
