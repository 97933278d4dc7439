# shellcheck shell=bash
# Sourced by the scripts that make packages: what all of those hold.

version=$(cargo pkgid --manifest-path "${root:?}/app/Cargo.toml" | sed 's/.*[#@]//')
dist=${target:?}/dist
mkdir --parents "$dist"
echo "Packing Haymaker $version" >&2

# shellcheck disable=SC2034 # For the scripts that source this.
host=$(rustc --print host-tuple)
install_packages jq

# Each crate that goes into the program for a platform, with the licence files that it comes with.
# Build dependencies count, as some of them carry C code that is linked in.
dependency_licences() {
  local manifest=(--manifest-path "$root/app/Cargo.toml" --locked) used name licence folder file
  used=$(cargo tree "${manifest[@]}" --target "$1" --edges normal,build --prefix none --format '{p}' |
    cut --delimiter=' ' --fields=1,2)
  echo "Haymaker is built from these Rust crates and from Rust's standard library (MIT OR Apache-2.0)."
  cargo metadata "${manifest[@]}" --format-version 1 |
    jq --raw-output --arg used "$used" '($used | split("\n")) as $used | .packages[]
      | "\(.name) v\(.version)" as $name | select(.source and ($name | IN($used[])))
      | [$name, .license // "see below", (.manifest_path | rtrimstr("/Cargo.toml"))] | @tsv' |
    while IFS=$'\t' read -r name licence folder; do
      printf '\n======== %s: %s\nSource: https://crates.io/crates/%s\n' "$name" "$licence" "${name% *}"
      find "$folder" -maxdepth 3 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\|ofl\|ufl\)[^/]*' | sort |
        while read -r file; do
          printf '\n-------- %s\n' "${file#"$folder/"}"
          cat "$file"
        done
    done
}

# Puts the manual and the licences into a folder, under the paths that their links expect. The second
# argument is the platform.
copy_documents() {
  mkdir --parents "$1"
  (cd "$root" && cp --recursive --parents README.md ARCHITECTURE.md CHANGELOG.md LICENSE-* docs \
    assets/fonts/*.txt assets/playtest/api.lua "$1")
  dependency_licences "$2" >"$1/LICENSES-OF-DEPENDENCIES.txt"
}
