#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include "cardtree/replay.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {

inline const std::filesystem::path kFrozen = CARDTREE_SOURCE_DIR "/tests/replay/frozen/format1";

inline std::string text_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{file, std::ios::binary}.rdbuf();
  return text.str();
}

/// Replaces the first `from`, which must be there.
inline std::string swapped(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

inline void give(Recording& recording, std::string_view script) {
  for (const Command& command : must(parse_commands(script))) {
    must(recording.apply(command));
  }
}

/// A copy of the frozen pack that a test may edit.
class Yard {
 public:
  Yard() { folder_.write("yard/pack.json", text_of(kFrozen / "pack/pack.json")); }

  [[nodiscard]] std::filesystem::path pack() const { return folder_.path() / "yard"; }
  [[nodiscard]] std::filesystem::path path(std::string_view name) const {
    return folder_.path() / name;
  }
  std::filesystem::path write(std::string_view name, std::string_view text) const {
    return folder_.write(name, text);
  }
  void edit(std::string_view from, std::string_view to) const {
    write("yard/pack.json", swapped(text_of(pack() / "pack.json"), from, to));
  }
  /// Makes `duck` divide by zero once the hero has two cards in the discard pile.
  void plant_fault() const {
    edit(R"({ "block": 5 })", R"x({ "block": "6 / (2 - discard_pile.count)" })x");
  }

  [[nodiscard]] Content content(std::vector<NativeAction> natives = {}) const {
    return must(Content::load(std::vector{pack()}, {CARDTREE_DATA_DIR, std::move(natives)}));
  }
  [[nodiscard]] Recording record(std::string_view battle, std::string_view script = "",
                                 std::uint64_t seed = 1) const {
    Recording recording = must(Recording::start(must(Encounter::link(content(), battle)), seed));
    give(recording, script);
    return recording;
  }
  /// Records `drill` and writes it to a file.
  [[nodiscard]] std::filesystem::path replay_file(std::string_view script,
                                                  std::string_view name = "replay.json") const {
    must(write_replay(path(name), record("drill", script).replay()));
    return path(name);
  }

 private:
  ScratchFolder folder_;
};

}  // namespace cardtree::test
