# How the checks build, and the tools that they need beyond Rust. Sourced from the checkout's root.
# shellcheck shell=bash

TOOLS=${FP_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/fp-tools}
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# Cargo unifies features over the packages that it is given, so commands share their builds only if
# they give it the same ones.
# shellcheck disable=SC2034
NATIVE=(--workspace --exclude playground) PORTABLE=(-p fp-physics-core -p fp-verify)

# For builds that are not run, or hardly. It spares optimising the C and C++ of the peers.
unoptimised() {
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
}

# Runs a command once no other check is installing anything.
exclusively() {
  mkdir -p "$TOOLS" && { flock 9 && "$@"; } 9>"$TOOLS/.lock"
}

# Installs those of the given Debian packages that are missing.
need_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "error: these checks need Debian or Ubuntu, to install: ${missing[*]}" >&2
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  exclusively "${as_root[@]}" apt-get update -qq &&
    exclusively "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the environment $TOOLS/NAME from conda-forge packages, unless it is there.
conda_environment() {
  [[ -e $TOOLS/$1/.complete ]] || exclusively create_environment "$@"
}

create_environment() {
  local prefix=$TOOLS/$1
  shift
  [[ -e $prefix/.complete ]] ||
    { micromamba create -qy -p "$prefix" -c conda-forge "$@" && touch "$prefix/.complete"; }
}

# Puts the oldest supported Rust first on PATH, with its sources and the ARM64 and wasm targets.
use_oldest_rust() {
  local version=$OLDEST_RUST arm64=aarch64-unknown-linux-gnu wasm=wasm32-unknown-unknown
  if command -v micromamba >/dev/null; then
    conda_environment "rust-$version" {rust,rust-src,"rust-std-$arm64","rust-std-$wasm"}="$version" ||
      return
    PATH=$TOOLS/rust-$version/bin:$PATH
  else
    exclusively rustup toolchain install "$version" --profile minimal -c clippy,rust-src \
      -t "$arm64,$wasm" || return
    export RUSTUP_TOOLCHAIN=$version
  fi
  export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/rust-$version
}

# Lets the oldest Rust compile the standard library for a target that it does not ship.
allow_build_std() {
  # Build scripts notice this variable, so sharing a directory would rebuild them each time.
  export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$CARGO_TARGET_DIR-build-std
}

# Puts the wasm test runner on PATH. Its version must be that of the locked wasm-bindgen.
use_wasm_runner() {
  local version root
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  root=$TOOLS/wasm-bindgen-$version
  command -v node >/dev/null || need_packages nodejs || return
  [[ -x $root/bin/wasm-bindgen-test-runner ]] ||
    cargo install wasm-bindgen-cli --version "$version" --debug --no-default-features \
      --bin wasm-bindgen-test-runner --root "$root" || return
  PATH=$root/bin:$PATH
}

# Puts Node.js on PATH, and finds a browser for the playground's tests.
use_browser() {
  command -v npm >/dev/null || need_packages nodejs npm || return
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome || true)}
  [[ $CHROMIUM ]] || { need_packages chromium && CHROMIUM=$(command -v chromium); } || return
  export CHROMIUM
}

# Puts the .NET 8 SDK on PATH. It leaves no build server running, and needs no locale data.
use_dotnet() {
  if command -v micromamba >/dev/null; then
    conda_environment dotnet-8 dotnet-sdk=8 || return
    export DOTNET_ROOT=$TOOLS/dotnet-8/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
  elif ! command -v dotnet >/dev/null; then
    need_packages dotnet-sdk-8.0 || return
  fi
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
}

# Puts actionlint and shellcheck on PATH.
use_script_linters() {
  command -v actionlint >/dev/null && command -v shellcheck >/dev/null && return
  if command -v micromamba >/dev/null; then
    conda_environment linters actionlint shellcheck
  else
    need_packages shellcheck &&
      GOBIN=$TOOLS/linters/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
  fi || return
  PATH=$TOOLS/linters/bin:$PATH
}
