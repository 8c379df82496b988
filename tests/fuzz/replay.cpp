#include "tests/fuzz/exercise.hpp"
#include "tests/fuzz/json_mutator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cardtree::fuzz::exercise_replay(cardtree::fuzz::as_text(data, size));
  return 0;
}
