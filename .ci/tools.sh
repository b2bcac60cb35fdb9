# Sourced by run: installs whatever is missing, and defines golangci-lint.

missing=()
for need in gcc:gcc g++:g++ python3:python3 pypy3:pypy3 javac:default-jdk-headless node:nodejs rustc:rustc \
  chromium:chromium parallel:parallel git:git zip:zip; do
  command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
if [ ${#missing[@]} -gt 0 ]; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
fi

lint_version=2.12.2
lint_home=${XDG_CACHE_HOME:-$HOME/.cache}/yutdiff-ci/golangci-lint-$lint_version
if [ ! -x "$lint_home/bin/golangci-lint" ]; then
  # conda-forge's build takes seconds; compiling it takes minutes.
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$lint_home" -c conda-forge "golangci-lint=$lint_version"
  else
    GOBIN=$lint_home/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version"
  fi
fi
golangci-lint() { "$lint_home/bin/golangci-lint" "$@"; }
