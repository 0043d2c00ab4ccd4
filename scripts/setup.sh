# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, saying so, and picks the one target folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that every clone shares one build of the engine.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/wildreel/target}
export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
export ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1

build_packages=(build-essential pkg-config libasound2-dev libudev-dev)
drawing_packages=(libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)
run_packages=("${drawing_packages[@]}" xvfb xauth ffmpeg espeak-ng python3 python3-venv)

fail() {
  echo "error: $*" >&2
  exit 1
}

# Runs a command until it succeeds, for up to PATIENCE seconds or else 60. Usage: await WHAT COMMAND...
await() {
  local deadline=$((SECONDS + ${PATIENCE:-60}))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.2
  done
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "that needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

has_rust() {
  local needed found
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  found=$(rustc --version 2>/dev/null | cut -d' ' -f2)
  [[ -n $found ]] && printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet
}

install_with_rustup() {
  echo "Installing stable Rust with rustup, into ${RUSTUP_HOME:-$HOME/.rustup}" >&2
  if ! command -v rustup >/dev/null; then
    curl --proto '=https' --tlsv1.2 --connect-timeout 20 -fsS https://sh.rustup.rs |
      sh -s -- -y --no-modify-path --default-toolchain none >&2 || return
  fi
  rustup toolchain install stable --profile default >&2 && export RUSTUP_TOOLCHAIN=stable
}

install_rust() {
  has_rust && return
  # A distribution's own Rust may be too old, so rustup's must come first.
  local plain_path=$PATH
  export PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  has_rust && return
  install_packages curl ca-certificates
  # Some networks reach only package mirrors. Debian keeps a recent Rust for its browsers, which would replace its old one.
  if ! install_with_rustup && [[ ! -e /usr/bin/rustc ]]; then
    PATH=$plain_path
    install_packages rustc-web cargo-web rust-web-clippy rustfmt-web
    hash -r
  fi
  has_rust || fail "Rust could not be installed; see https://rustup.rs"
}

# Cargo judges sources by their times alone, and would take another clone's build for this one's. Usage: build_for SOURCE
build_for() {
  local mark=$CARGO_TARGET_DIR/built-for
  [[ -e $mark && $(<"$mark") == "$1" ]] && return
  # Every other crate of ours depends on this one, and the engine does not.
  [[ ! -d $CARGO_TARGET_DIR/release ]] ||
    cargo clean --quiet --manifest-path "$root/Cargo.toml" --locked --release --package wildreel-base
  mkdir -p "$CARGO_TARGET_DIR"
  echo "$1" >"$mark"
}

# Readies the machine to build and run Wildreel, with any further packages named.
set_up() {
  install_packages "${build_packages[@]}" "${run_packages[@]}" "$@"
  install_rust
  [[ -d $CARGO_TARGET_DIR ]] || echo "The first build compiles the engine into $CARGO_TARGET_DIR, which takes about ten minutes on two cores." >&2
  build_for "$root"
}

# Has the built program set up the narrator's voice, which it says as it goes. Without one, films use espeak-ng.
set_up_voice() {
  local log=$CARGO_TARGET_DIR/doctor.txt
  rm -f "$CARGO_TARGET_DIR"/voice-{ready,failed}
  if "$CARGO_TARGET_DIR/release/wildreel" doctor --fix >"$log" || grep -q '^ok  *voice' "$log"; then
    touch "$CARGO_TARGET_DIR/voice-ready"
  else
    touch "$CARGO_TARGET_DIR/voice-failed"
    echo "Going on without Piper. To try again: scripts/run doctor --fix" >&2
  fi
}

# Checking the voice takes seconds, so it is done once; after a failure, once a day.
is_voice_settled() {
  [[ -e $CARGO_TARGET_DIR/voice-ready || -n $(find "$CARGO_TARGET_DIR" -maxdepth 1 -name voice-failed -mtime -1) ]]
}

# Always the whole workspace in release: any other choice changes the engine's features and compiles it again.
workspace() {
  cargo "$1" --manifest-path "$root/Cargo.toml" --locked --release --workspace "${@:2}"
}
