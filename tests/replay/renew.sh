#!/usr/bin/env bash
# Records each sample battle anew, with its transcript. Usage: renew.sh [PROGRAM]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
program=${1:-$root/build/cardtree}
[[ $# -gt 0 ]] || "$root/dev" build

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
# `test` names one random test after each battle, and one after the run, whose replay would be large.
"$program" test "$root/data/sample" --only "random: " --battles 1 |
  sed -n '/ last_light$/d; s/^ok  *random: \([^ ]*\)$/\1/p' |
  while read -r battle; do
    "$program" run "$battle" --seed 1 --bot greedy --record "$fresh/$battle.json" >"$fresh/$battle.txt"
  done
rm -f "$root"/tests/replay/sample/*.{json,txt}
cp "$fresh"/* "$root/tests/replay/sample/"
