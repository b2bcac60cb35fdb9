#!/usr/bin/env bash
# Prints how many distinct games a second FuzzAgree gives each solver, at a git
# revision and in the working tree. Both are copied, and the copies log each call.
set -euo pipefail
revision=${1:?usage: fuzz-rate.sh REVISION [SECONDS]}
seconds=${2:-30}
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/before" "$work/after"
git archive "$revision" | tar -x -C "$work/before"
git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$work/after"

for side in before after; do
  cd "$work/$side"
  sed -i 's/Name: name, Solve: solve,/Name: name, Solve: logged(name, solve),/' impls/impls.go
  cat >impls/logged.go <<'SOURCE'
package impls

import "os"

func logged(name string, solve func([]int) (int, error)) func([]int) (int, error) {
	log, _ := os.OpenFile(name+".log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	return func(dice []int) (int, error) {
		line := make([]byte, 0, 16)
		for _, die := range dice {
			line = append(line, byte('0'+die))
		}
		log.Write(append(line, '\n'))
		return solve(dice)
	}
}
SOURCE
  go test -c -fuzz '^FuzzAgree$' -o fuzz.test ./fuzz
  ./fuzz.test -test.run '^$' -test.fuzz '^FuzzAgree$' -test.fuzztime "${seconds}s" -test.fuzzcachedir cache &>/dev/null
done

printf '%-11s %8s %8s %8s\n' solver before after ratio
for log in "$work"/before/*.log; do
  name=$(basename "$log" .log)
  awk -v name="$name" -v s="$seconds" -v a="$(sort -u "$log" | wc -l)" -v b="$(sort -u "$work/after/$name.log" | wc -l)" \
    'BEGIN { printf "%-11s %8d %8d %7.1fx\n", name, a / s, b / s, b / a }'
done
