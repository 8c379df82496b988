#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/net/server/keys.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::net {

struct BattleStart {
  Encounter encounter;
  /// If there is none, a random seed is used.
  std::optional<std::uint64_t> seed{};
  /// Commands that the host gives before anyone joins.
  std::string script{};
};

/// A served battle's files, which no other server can open while this lives.
struct BattleFiles {
  Recording recording;
  Keys keys{};
  bool resumed = false;
  std::shared_ptr<void> lock{};
};

/// Resumes the battle in `replay` if that file exists, else starts it and writes the file. Never
/// overwrites a file that holds anything but this battle.
Result<BattleFiles> open_battle_files(const BattleStart& start,
                                      const std::filesystem::path& replay);

/// The join code to use: the one asked for, or else the one from before a restart. If there is
/// neither and other machines can connect, it makes one up.
std::string join_code(const std::string& asked, const std::string& earlier, bool loopback);

}  // namespace cardtree::net
