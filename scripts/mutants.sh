#!/usr/bin/env bash
# Mutates packages and runs their tests on each mutant. At least 90% should be killed.
# The conditions of a switch, and code that runs only in a fresh process, count as not covered.
set -euo pipefail
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- harness internal/engine fuzz cmd/compare/internal/measure bench
for package in "$@"; do
  printf '\n== %s\n' "$package"
  GOFLAGS=-count=1 go run github.com/go-gremlins/gremlins/cmd/gremlins@v0.6.0 unleash "./$package" --timeout-coefficient 6
done
