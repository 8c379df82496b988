#!/usr/bin/env bash
# Usage: add_libraries.sh BUILT_PLAYER FOLDER
# Gives the player that is installed in FOLDER the shared libraries that a bare Debian lacks, in lib/,
# and the licences of all that it is made from, in licences/.
set -euo pipefail
built=$1
folder=$2
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# These come with the system, its GL or its sound, whose drivers need the system's own versions.
of_the_system='^lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s|z|bsd|md|GL|GLX|GLdispatch|X11|Xau|Xdmcp|xcb|asound)\.so'
compiled_in=(libboost-dev libboost1.81-dev libglm-dev libimgui-dev libwhereami-dev libxxhash-dev python3-glad rapidjson-dev)

# Usage: credit PACKAGE
credit() {
  cp "/usr/share/doc/$1/copyright" "$folder/licences/$1.txt"
  dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$1" >>"$work/sources"
}

# Usage: cut_icu_data LIBRARY COPY
# Of ICU's 31 MB of data, the engine reads only where text may break, and which way it runs.
cut_icu_data() {
  local version=${2##*.} data
  data=icudt${version}l
  objcopy -O binary --only-section=.rodata "$1" "$work/$data.dat"
  mkdir -p "$work/items/brkitr" "$work/cut"
  icupkg --list "$work/$data.dat" | grep -E '^(brkitr/.*|(likelySubtags|pool)\.res)$' >"$work/kept.txt"
  icupkg --ignore-deps --extract "$work/kept.txt" --destdir "$work/items" "$work/$data.dat"
  icupkg --ignore-deps --type l --add "$work/kept.txt" --sourcedir "$work/items" new "$work/cut/$data.dat"
  genccode --quiet --assembly gcc --entrypoint "icudt$version" --destdir "$work/cut" "$work/cut/$data.dat" >/dev/null
  cc -shared -nostdlib -Wl,-soname,"${2##*/}" -o "$2" "$work/cut/${data}_dat.S"
}

mkdir -p "$folder/lib" "$folder/licences"
strip "$folder/player"
ldd "$built" | awk '$2 == "=>" { print $1, $3 }' | grep -vE "$of_the_system" >"$work/libraries"
while read -r name library; do
  library=$(realpath -e "$library")
  if [[ $name == libicudata.* ]]; then
    cut_icu_data "$library" "$folder/lib/$name"
  else
    cp "$library" "$folder/lib/$name"
  fi
  # dpkg may know the file by its path from /lib or from /usr/lib.
  owner=$(dpkg-query --search "*${library#/usr}")
  credit "${owner%%:*}"
done <"$work/libraries"
for package in "${compiled_in[@]}"; do
  # Only one of the two names of Boost need be installed.
  [[ $package == libboost* && ! -d /usr/share/doc/$package ]] || credit "$package"
done

# Debian's copyright files name these licences without their text.
cp /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2,LGPL-2.1} "$folder/licences"
{
  echo "The program and the files in lib/ were built from these source packages of Debian."
  echo "Each file in lib/ may be replaced with another build of the same library."
  echo
  sort -u "$work/sources"
} >"$folder/licences/sources.txt"
