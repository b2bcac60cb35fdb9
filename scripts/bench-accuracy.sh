#!/usr/bin/env bash
# Counts the exit statuses of the gate in an outside module made of examples/gosolver:
# on identical code, and with the solver made slower. It takes hours on two cores.
#
#   scripts/bench-accuracy.sh [COMPARISONS [CASE...]]
#
# A case is PERCENT/MARGIN: so many games in 100 are solved twice, under that
# --fail-if-slower. With /busy after it, another process keeps a core busy.
set -euo pipefail
comparisons=${1:-20}
cases=("${@:2}")
# 12 and 18 were measured to slow a game by about 10% and 15%.
[ ${#cases[@]} -gt 0 ] || cases=(0/5% 0/5%/busy 12/5% 18/5% 0/1%)
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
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
lines = [json.loads(line) for line in sys.stdin]
statuses = collections.Counter(line for line in lines if isinstance(line, int))
rows = [line for line in lines if isinstance(line, dict) and line["name"].endswith("@tree")]
ratio = statistics.median(row["seconds"]["ratio"] for row in rows)
rounds = statistics.mean(row["rounds"] for row in rows)
print(f"median ratio {ratio:.3f}, {rounds:.0f} rounds on average, exit statuses {dict(statuses)}")'

for case in "${cases[@]}"; do
  IFS=/ read -r percent margin busy <<<"$case"
  sed -i "s/^var percent, debt = [0-9]*/var percent, debt = $percent/" slower.go
  [ -z "$busy" ] || { while :; do :; done & }
  printf '%s: ' "$case"
  for _ in $(seq "$comparisons"); do
    status=0
    ../compare bench --against HEAD --json --fail-if-slower "$margin" 2>/dev/null || status=$?
    echo "$status"
  done | python3 -c "$summary"
  [ -z "$busy" ] || { kill $! && wait $! || true; }
done
