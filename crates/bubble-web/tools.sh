# Functions for `build` and `check`. Each makes sure of one tool, and fetches it only if it is missing.

target="$(cd ../.. && pwd)/target"

# from_conda DIRECTORY PACKAGE... installs under target/, and puts the programs first on PATH.
from_conda() {
  local prefix="$target/$1"
  shift
  if [ ! -e "$prefix/complete" ]; then
    command -v micromamba >/dev/null || return 1
    echo "Fetching $* from conda-forge" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" || return 1
    touch "$prefix/complete"
  fi
  PATH="$prefix/bin:$PATH"
}

from_apt() {
  command -v apt-get >/dev/null && [ "$(id -u)" = 0 ] && apt-get update && apt-get install -y --no-install-recommends "$@"
}

fail() {
  echo "error: $1" >&2
  exit 1
}

need_node() {
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
    from_conda node 'nodejs>=20' ||
    fail 'the page needs Node.js 20 or later: install it, or micromamba, which can fetch it'
  if ! cmp -s package-lock.json node_modules/installed-lock.json; then
    npm ci --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/installed-lock.json
  fi
}

need_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && return
  # Where rustup has failed once, do not wait for it again.
  [ ! -e "$target/wasm-rust/complete" ] && rustup target add wasm32-unknown-unknown && return
  from_conda wasm-rust rust=1.96 rust-std-wasm32-unknown-unknown=1.96 ||
    fail "the page needs Rust's wasm32-unknown-unknown target: install rustup or micromamba"
}

need_chromium() {
  CHROMIUM="${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}"
  if [ -z "$CHROMIUM" ]; then
    from_apt chromium || fail 'the tests need Chromium: install it, or set CHROMIUM to its path'
    CHROMIUM="$(command -v chromium)"
  fi
  export CHROMIUM
}

need_firefox() {
  FIREFOX="${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}"
  if [ -z "$FIREFOX" ]; then
    from_apt firefox-esr || fail 'the tests need Firefox: install it, or set FIREFOX to its path'
    FIREFOX="$(command -v firefox-esr)"
  fi
  export FIREFOX
  command -v geckodriver >/dev/null || from_conda geckodriver geckodriver ||
    fail 'the tests need geckodriver: install it, or micromamba, which can fetch it'
}

need_webkit() {
  hash WebKitWebDriver xvfb-run xauth 2>/dev/null || from_apt webkit2gtk-driver xvfb xauth ||
    fail "the tests need WebKitGTK's WebKitWebDriver, and xvfb-run"
  /usr/bin/python3 -c 'import gi; gi.require_version("WebKit2", "4.1")' 2>/dev/null ||
    from_apt python3-gi gir1.2-webkit2-4.1 || fail "the tests need WebKitGTK's Python bindings"
  MINIBROWSER="${MINIBROWSER:-$(find /usr/lib* -path '*webkit*' -name MiniBrowser -print -quit)}"
  export MINIBROWSER
}
