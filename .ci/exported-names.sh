#!/usr/bin/env bash
# Fails if a Go name that a release exported has been removed or changed.
# cmd/compare/release_test.go holds the commands and the stored files to the same releases.
set -euo pipefail
cd "$(dirname "$0")/.."
module=github.com/yutdiff/yutdiff
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

while read -r release; do
  mkdir "$work/$release"
  git archive "$release" | tar -x -C "$work/$release"
  (cd "$work/$release" && "$work/apidiff" -m -w ../api "$module" 2>/dev/null)
  # apidiff exits 0 whatever it finds.
  broken=$("$work/apidiff" -m -incompatible "$work/api" "$module" 2>/dev/null)
  [ -z "$broken" ] || { printf 'changed since %s:\n%s\n' "$release" "$broken"; exit 1; }
  echo "every name that $release exported still works"
done <.ci/releases
