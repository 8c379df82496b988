#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/replay/checksum.hpp"

namespace cardtree {

/// The text of a replay's file. Adding or dropping a command changes only its end, at a cost that
/// does not depend on how many came before.
class ReplayText {
 public:
  /// Takes all but the commands, the fault and the contents of `progress`.
  explicit ReplayText(const Replay& start);

  /// Keeps only the first `commands` commands, and returns how many bytes that leaves.
  std::size_t rewind(std::size_t commands);
  void add(const Replay::Step& step);
  /// The whole text, which is good until the next call. Fails, naming `file`, if it is past a
  /// limit.
  Result<std::string_view> finish(const std::optional<Replay::Fault>& fault, const Json& progress,
                                  const std::filesystem::path& file);

 private:
  /// How far the text and its checksum have come.
  struct Mark {
    std::size_t bytes = 0;
    Checksum checksum{};
  };

  std::string text_;
  /// One before the first command, then one after each.
  std::vector<Mark> marks_;
  /// The spellings of the keys that sort after "commands", by key.
  std::map<std::string, std::string> later_keys_;
};

}  // namespace cardtree
