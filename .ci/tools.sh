# Sourced by run: installs whatever is missing, and defines golangci-lint.

missing=()
for need in gcc:gcc g++:g++ python3:python3 pypy3:pypy3 javac:default-jdk-headless node:nodejs rustc:rustc \
  chromium:chromium parallel:parallel git:git zip:zip ps:procps taskset:util-linux \
  "clang++-16:clang-16 libc++-16-dev libc++abi-16-dev" "wine:wine wine64" qemu-aarch64:qemu-user \
  x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix; do
  command -v "${need%:*}" >/dev/null || read -ra missing <<<"${missing[*]} ${need#*:}"
done
if [ ${#missing[@]} -gt 0 ]; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

tools_home=${XDG_CACHE_HOME:-$HOME/.cache}/yutdiff-ci

# Debian's Kotlin is too old for today's solutions.
if ! command -v kotlinc >/dev/null; then
  kotlin_version=2.3.20
  kotlin_home=$tools_home/kotlin-$kotlin_version
  [ -x "$kotlin_home/bin/kotlinc" ] || micromamba create -y -q -p "$kotlin_home" -c conda-forge "kotlin=$kotlin_version"
  export PATH=$PATH:$kotlin_home/libexec/kotlin/bin
fi

lint_version=2.12.2
lint_home=$tools_home/golangci-lint-$lint_version
if [ ! -x "$lint_home/bin/golangci-lint" ]; then
  # conda-forge's build takes seconds; compiling it takes minutes.
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$lint_home" -c conda-forge "golangci-lint=$lint_version"
  else
    GOBIN=$lint_home/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version"
  fi
fi
golangci-lint() { "$lint_home/bin/golangci-lint" "$@"; }
