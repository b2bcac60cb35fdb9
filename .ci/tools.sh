# Sourced by run. Each stage calls these for what it needs.

tools_home=${XDG_CACHE_HOME:-$HOME/.cache}/yutdiff-ci

# need_debian COMMAND:PACKAGES... installs the packages of each command that is missing.
need_debian() {
  local need missing=()
  for need in "$@"; do
    command -v "${need%:*}" >/dev/null || read -ra missing <<<"${missing[*]} ${need#*:}"
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  local as_root
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_languages() {
  need_debian gcc:gcc g++:g++ python3:python3 pypy3:pypy3 javac:default-jdk-headless node:nodejs rustc:rustc \
    git:git ps:procps taskset:util-linux
}

need_other_systems() {
  need_debian "clang++-16:clang-16 libc++-16-dev libc++abi-16-dev" "wine:wine wine64" qemu-aarch64:qemu-user \
    x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix
}

# Debian's Kotlin is too old for today's solutions.
need_kotlin() {
  ! command -v kotlinc >/dev/null || return 0
  local version=2.3.20
  local home=$tools_home/kotlin-$version
  [ -x "$home/bin/kotlinc" ] || micromamba create -y -q -p "$home" -c conda-forge "kotlin=$version"
  export PATH=$PATH:$home/libexec/kotlin/bin
}

# Ubuntu 22.04 ships Node 12, which the tests know as node12.
need_old_node() {
  ! command -v node12 >/dev/null || return 0
  local home=$tools_home/node-12
  [ -x "$home/bin/node" ] || micromamba create -y -q -p "$home" -c conda-forge nodejs=12
  mkdir -p "$home/alone"
  ln -sf ../bin/node "$home/alone/node12"
  export PATH=$PATH:$home/alone
}

# This changes the compilers for the rest of the shell, so call it in a subshell.
need_newest_tools() {
  local gcc_version=16.2.0
  local home=$tools_home/gxx-$gcc_version
  [ -x "$home/bin/g++" ] || micromamba create -y -q -p "$home" -c conda-forge "gxx=$gcc_version"
  export GOTOOLCHAIN=go1.27.3 PATH=$home/bin:$PATH
}

golangci-lint() {
  local version=2.12.2
  local home=$tools_home/golangci-lint-$version
  if [ ! -x "$home/bin/golangci-lint" ]; then
    # conda-forge's build takes seconds; compiling it takes minutes.
    if command -v micromamba >/dev/null; then
      micromamba create -y -q -p "$home" -c conda-forge "golangci-lint=$version"
    else
      GOBIN=$home/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
    fi
  fi
  "$home/bin/golangci-lint" "$@"
}
