# shellcheck shell=bash
# Sourced by the scripts that make packages: what all of those hold.

version=$(cargo pkgid --manifest-path "${root:?}/app/Cargo.toml" | sed 's/.*[#@]//')
dist=${target:?}/dist
mkdir --parents "$dist"
echo "Packing Haymaker $version" >&2

# The manual and the licences, under the paths that their links expect.
copy_documents() {
  mkdir --parents "$1"
  (cd "$root" && cp --recursive --parents README.md ARCHITECTURE.md CHANGELOG.md LICENSE-* docs \
    assets/fonts/*.txt assets/playtest/api.lua "$1")
}
