#!/usr/bin/env bash
# Installs the given build, moves the result, and uses it as a player and as another project would.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv first 'moved prefix'
prefix="$scratch/moved prefix"

"$prefix/bin/cardtree" run sample --bot greedy --json >run.json
grep -qE '"result": "(win|loss)"' run.json || fail "the installed program did not finish a battle"
if grep -rlF "$root" "$prefix"/lib*/ --include='*.cmake' --include='*.pc'; then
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

# The static libraries go into a plug-in.
data=$prefix/share/cardtree
build_copy tests/install/plugin -DCMAKE_PREFIX_PATH="$prefix"
[[ $(example/build/host "$data" | xargs) == 'hero 0 enemy 0 enemy 1' ]] || fail "the plug-in did not draw the sample"

# The C example, as strict C99, through CMake with none of the C++ libraries' packages, and through pkg-config.
strict=(-std=c99 -pedantic -Wall -Wextra -Werror)
build_copy docs/c-api -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="${strict[*]}" \
  -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,ICU,utf8proc}=ON --no-warn-unused-cli
example/build/bot_battle "$data" | diff -u example/output.txt - || fail "the output of docs/c-api changed"
# pkg-config's answer is split into words, so this prefix has no space.
mv "$prefix" plain
package=$(find "$scratch/plain" -name cardtree.pc)
read -ra flags < <(pkg-config --cflags --libs "$package")
"${CC:-cc}" "${strict[@]}" example/main.c "${flags[@]}" -o bot_battle
LD_LIBRARY_PATH=$(pkg-config --variable=libdir "$package") ./bot_battle "$(pkg-config --variable=data_folder "$package")" |
  diff -u example/output.txt - || fail "docs/c-api prints something else through pkg-config"
