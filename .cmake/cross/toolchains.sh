# shellcheck shell=bash
# Gets what cross builds and the checks need into a cache that all checkouts share. Source it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/cardtree
sources=$cache/sources

# Usage: need_sources PACKAGE/SUITE...
# Unpacks Debian's source packages, with their patches, as $sources/PACKAGE. apt gets lists of its
# own for this, and the system's stay as they are.
need_sources() (
  local package missing=()
  mkdir -p "$sources"
  exec 9>"$sources/.lock"
  flock 9
  for package in "$@"; do
    [[ -d $sources/${package%/*} ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  mkdir -p "$sources"/.apt/{lists,archives}/partial
  cd "$sources/.apt" || return
  # shellcheck disable=SC2016 # apt fills this in
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  if [[ -z $mirror ]]; then
    echo "cross builds take their libraries from Debian, and apt lists no mirror; run apt-get update" >&2
    return 1
  fi
  printf 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
    "$mirror" bookworm "$mirror" trixie >sources.list
  apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update || return
  for package in "${missing[@]}"; do
    rm -rf unpacked "${package%/*}"_*
    "${apt[@]}" source --download-only --only-source "$package" >/dev/null &&
      dpkg-source -q --no-check --no-copy --extract "${package%/*}"_*.dsc unpacked &&
      mv unpacked "$sources/${package%/*}" || return
  done
)

# Usage: need_conda NAME PACKAGE...
# Installs packages of conda-forge as $cache/NAME.
need_conda() {
  local stamp=$cache/$1/.packages
  [[ -f $stamp && $(<"$stamp") == "${*:2}" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "put micromamba on PATH: it installs ${*:2} from conda-forge" >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$cache/$1" --override-channels --channel conda-forge "${@:2}" >&2 &&
    echo "${*:2}" >"$stamp"
}

# Puts Emscripten, with its node, first on PATH. Its own binaryen is too old to link at -O2.
use_emscripten() {
  need_conda emscripten emscripten=4.0.9 && need_conda binaryen binaryen=121 || return
  export PATH=$cache/emscripten/bin:$PATH EM_BINARYEN_ROOT=$cache/binaryen
  EMSCRIPTEN=$(em-config EMSCRIPTEN_ROOT) && export EMSCRIPTEN
}
