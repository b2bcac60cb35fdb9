#!/usr/bin/env bash
# Counts the verdicts of compare bench --against in an outside module made of
# examples/gosolver: on identical code, and with the solver made slower.
#
#   scripts/bench-accuracy.sh [COMPARISONS [FLAGS OF compare bench...]]
set -euo pipefail
comparisons=${1:-20}
flags=("${@:2}")
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$root" -o "$work/compare" ./cmd/compare
mkdir "$work/mine"
cd "$work/mine"
cp "$root"/examples/gosolver/*.go .
go mod init example.com/mine 2>/dev/null
go work init . "$root"

# Both sides have this code, so that they differ by a number and not by their layout.
sed -i 's/^func Solve(/func once(/' solve.go
cat >slower.go <<'GO'
package gosolver

var percent, debt = 0, 0

// Solve solves so many games in a hundred twice.
func Solve(dice []int) (int, error) {
	debt += percent
	if debt >= 100 {
		debt -= 100
		_, _ = once(dice)
	}
	return once(dice)
}
GO
git init -q
git add .
git -c user.name=test -c user.email=test@example.com commit -qm first

summary='
import collections, json, statistics, sys
times = [row["seconds"] for row in map(json.loads, sys.stdin) if row["name"].endswith("@tree")]
def verdict(t):
    if t["significant"]:
        return "slower" if t["ratio"] > 1 else "faster"
    return "unclear" if t.get("unclear") else "no difference"
ratio = statistics.median(t["ratio"] for t in times)
width = statistics.median(t["ratio_high"] - t["ratio_low"] for t in times)
print(f"median ratio {ratio:.3f}, interval {width:.3f} wide,", dict(collections.Counter(map(verdict, times))))'

# The last two were measured to slow a game by about 5% and 10%.
for percent in ${PERCENTS:-0 6 12}; do
  sed -i "s/^var percent, debt = [0-9]*/var percent, debt = $percent/" slower.go
  printf '%s games in 100 solved twice: ' "$percent"
  for _ in $(seq "$comparisons"); do
    ../compare bench --against HEAD --json "${flags[@]}" 2>/dev/null
  done | python3 -c "$summary"
done
