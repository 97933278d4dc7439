# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that they need, and installing those that lack.

# shellcheck disable=SC2034 # For the scripts that source this, which set root first.
target=${CARGO_TARGET_DIR:-${root:?}/target}

build_packages=(build-essential pkg-config libasound2-dev)
# Mesa's software driver draws where there is no GPU.
drawing_packages=(libvulkan1 mesa-vulkan-drivers)
window_packages=(libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1)
# Some tests kill the real editor on a virtual screen.
screen_packages=(xvfb xdotool)

install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. The README lists what is needed." >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep --quiet --line-regexp installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing these system packages with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --quiet --no-install-recommends "${missing[@]}" >&2
}

install_for_tests() {
  install_packages "${build_packages[@]}" "${drawing_packages[@]}" "${window_packages[@]}" \
    "${screen_packages[@]}" ffmpeg
}

install_for_the_window() {
  install_packages "${build_packages[@]}" "${drawing_packages[@]}" "${window_packages[@]}"
}
