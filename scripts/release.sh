#!/usr/bin/env bash
# Builds release archives for Linux, macOS and Windows, with checksums.
set -euo pipefail
version=${1:?usage: release.sh VERSION [FOLDER]}
[[ $version =~ ^[A-Za-z0-9.+-]+$ ]] || { echo "release.sh: a version is letters, digits and . + -" >&2; exit 2; }
root=$(cd "$(dirname "$0")/.." && pwd)
out=${2:-$root/dist}
mkdir -p "$out"
# Beside the destination, so that each finished file is renamed into place.
stage=$(cd "$out" && mktemp -d "$PWD/.stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT

for target in linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64; do
  name=yutdiff-$version-${target/\//-}
  mkdir "$stage/$name"
  CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} \
    go build -C "$root" -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/compare
  cp -R "$root"/{README.md,CHANGELOG.md,docs,examples} "$stage/$name"
  if [ "${target%/*}" = windows ]; then
    (cd "$stage" && zip -qr "$name.zip" "$name")
  else
    tar -C "$stage" -czf "$stage/$name.tar.gz" "$name"
  fi
done

cd "$stage"
if command -v sha256sum >/dev/null; then checksum=(sha256sum); else checksum=(shasum -a 256); fi
"${checksum[@]}" -- *.tar.gz *.zip | tee SHA256SUMS
mv -- *.tar.gz *.zip SHA256SUMS ..
