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

# A stack for each allocation is slow to take. Run a finding again without this to see them.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=4

for target in "${targets[@]}"; do
  corpus=build/fuzz/corpus/$target
  mkdir -p "$corpus"
  flags=()
  case $target in
    pack)
      # Small packs, picked evenly, run about a third more often.
      flags=(-max_len=1024 -entropic=0)
      find tests/fuzz/seeds -name '*.json' -size -1025c -exec cp {} "$corpus" \;
      ;;
    replay) cp tests/replay/frozen/format1/replays/*.json "$corpus" ;;
    expression) split --lines=1 tests/fuzz/seeds/expressions.txt "$corpus/seed" ;;
    message) cp tests/fuzz/seeds/message/* "$corpus" ;;
  esac
  # Leaks are looked for once, at the end, and not after each input that leaves memory in a cache.
  "build/fuzz/tests/fuzz_$target" "$corpus" -dict=tests/fuzz/words.dict -max_total_time="$seconds" \
    -detect_leaks=0 -timeout=60 -artifact_prefix="build/fuzz/$target-" -print_final_stats=1 "${flags[@]}"
done
