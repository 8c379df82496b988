#!/usr/bin/env bash
# Installs the given build, moves the result, and uses it as a player and as another project would.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv first 'moved prefix'
prefix="$scratch/moved prefix"

"$prefix/bin/cardtree" run sample --bot greedy --json >run.json
grep -qE '"result": "(win|loss)"' run.json || fail "the installed program did not finish a battle"
if grep -rlF "$root" "$prefix"/lib*/ --include='*.cmake'; then
  fail "the CMake package names the checkout"
fi

# Without its own data it must fail, or it would be reading the checkout's.
mv "$prefix/share" share
if "$prefix/bin/cardtree" run sample >/dev/null 2>&1; then
  fail "the installed program found data outside its prefix"
fi
mv share "$prefix/share"

for header in "$prefix"/include/cardtree/*; do
  "$CXX" -std=c++20 -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" -MD -MF uses.d \
    -include "$header" -x c++ /dev/null || fail "$header does not compile alone"
  if grep -E '/(boost|rapidjson|imgui|fmt|glm)/' uses.d; then
    fail "$header exposes a private dependency"
  fi
done

check_example docs/embedding -DCMAKE_PREFIX_PATH="$prefix"
# A program written against an earlier release still builds, and prints the same.
check_example tests/install/frozen/1.0.0/embedding -DCMAKE_PREFIX_PATH="$prefix"
