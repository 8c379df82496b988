#!/usr/bin/env bash
# Shared by the tests of installing and embedding. Gives them $root, and $scratch as their folder.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Usage: build_copy FOLDER [CMAKE_OPTION...]
# Copies that folder of the project to ./example, and builds it there.
build_copy() {
  rm -rf example
  cp -r "$root/$1" example
  cmake -S example -B example/build "${@:2}" >/dev/null
  cmake --build example/build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" >/dev/null
}

# Usage: check_example FOLDER [CMAKE_OPTION...]
# Builds a copy of the embedding example in that folder of the project, and checks what it prints.
check_example() {
  build_copy "$@"
  example/build/dice_duel | diff -u example/output.txt - || fail "the output of $1 changed"
}
