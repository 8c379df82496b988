#include <ctime>

#include "tests/fuzz/exercise.hpp"
#include "tests/fuzz/json_mutator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using cardtree::fuzz::Depth;
  // A pack that loops to a limit is checked, but kept out of the corpus. Its mutants would mostly
  // loop too, and take the time of hundreds of other inputs.
  constexpr std::clock_t kSlow = CLOCKS_PER_SEC / 200;
  constexpr int kDoNotKeep = -1;
  const std::string_view text = cardtree::fuzz::as_text(data, size);
  const Depth depth = cardtree::fuzz::depth_for(text);
  const std::clock_t started = std::clock();
  cardtree::fuzz::exercise_pack(text, depth);
  return std::clock() - started > kSlow * (depth == Depth::quick ? 1 : 10) ? kDoNotKeep : 0;
}
