#!/usr/bin/env bash
# Runs each libFuzzer target under ASan and UBSan. Usage: run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-600}
targets=("${@:2}")
[[ ${#targets[@]} -gt 0 ]] || targets=(pack expression replay message)

if [[ -z ${CARDTREE_FUZZ_BUILT:-} ]]; then
  cmake --preset fuzz >/dev/null
  cmake --build --preset fuzz
fi

for target in "${targets[@]}"; do
  corpus=build/fuzz/corpus/$target
  mkdir -p "$corpus"
  case $target in
    pack) cp tests/replay/frozen/*/pack/pack.json tests/fuzz/seeds/*.json "$corpus" ;;
    replay) cp tests/replay/frozen/*/replays/*.json "$corpus" ;;
    expression) split --lines=1 tests/fuzz/seeds/expressions.txt "$corpus/seed" ;;
    message) cp tests/fuzz/seeds/message/* "$corpus" ;;
  esac
  "build/fuzz/tests/fuzz_$target" "$corpus" -dict=tests/fuzz/words.dict -max_total_time="$seconds" \
    -timeout=60 -artifact_prefix="build/fuzz/$target-" -print_final_stats=1
done
