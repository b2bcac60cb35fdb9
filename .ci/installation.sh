#!/usr/bin/env bash
# Uses the committed tree as an outsider would: by go install from a git URL,
# as a library, and from a release archive.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
module=github.com/yutdiff/yutdiff

main_job() {
  "$1" --version
  "$1" --html game.html 1 2 3 4 1 2 3 4 1 2 | grep '^AGREE: .* answered 190'
  # With no Go, and no other tool, on PATH.
  PATH=/nonexistent "$1" bench --rounds 6 --turn 5ms
  cp "$root/examples/wrong.py" .
  { "$1" check --no-history wrong.py || [ $? = 1 ]; } | grep finished-piece-passes
}

cd "$work"
"$root/scripts/release.sh" v0.0.0-ci "$work/dist"
(cd dist && sha256sum -c SHA256SUMS)
tar -xzf "dist/yutdiff-v0.0.0-ci-linux-$(go env GOARCH).tar.gz"
main_job "./yutdiff-v0.0.0-ci-linux-$(go env GOARCH)/compare"

# The module's URL leads to this repository, and dependencies come from the
# usual cache, without either being changed.
GOPROXY="file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)"
export GOPROXY GOMODCACHE=$work/modules GOBIN=$work/bin GOPRIVATE=$module GIT_ALLOW_PROTOCOL=file
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$root.insteadOf" GIT_CONFIG_VALUE_0=https://$module
go install "$module/cmd/compare@latest"
main_job bin/compare

mkdir outside
cd outside
cp "$root"/examples/gosolver/*.go .
go mod init example.com/outside
go get "$module@latest"
go mod tidy
go test .
go test -run '^$' -fuzz '^FuzzSolve$' -fuzztime 200x -fuzzminimizetime 1x . | grep 'execs:'
go test -run '^$' -bench . -benchtime 10x . | grep 'BenchmarkSolve/impl=mine'
