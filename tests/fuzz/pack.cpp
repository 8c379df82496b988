#include "tests/fuzz/exercise.hpp"
#include "tests/fuzz/json_mutator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = cardtree::fuzz::as_text(data, size);
  cardtree::fuzz::exercise_pack(text, cardtree::fuzz::depth_for(text));
  return 0;
}
