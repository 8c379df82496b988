// Usage: expected_replays DATA_FOLDER REPLAY...
// Prints a line of JSON for each replay, which a binding's tests compare their own playing with.
// The looks are those of std and the sample.
#include <iostream>
#include <span>

#include "tests/c_api/expected/expected_replay.hpp"

int main(int argc, char** argv) {
  using namespace cardtree;
  if (argc < 3) {
    std::cerr << "usage: expected_replays DATA_FOLDER REPLAY...\n";
    return 2;
  }
  const Result<Content> content = Content::load({}, {.data_folder = argv[1]});
  const Result<Looks> looks = content ? Looks::load(*content) : content.errors();
  for (const char* file : std::span{argv + 2, argv + argc}) {
    const Result<Json> expected = looks ? test::expected_replay(file, *looks) : looks.errors();
    if (!expected) {
      std::cerr << to_string(expected.errors());
      return 1;
    }
    std::cout << to_string(*expected) << '\n';
  }
  return std::cout.flush() ? 0 : 1;
}
