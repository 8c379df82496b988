#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/net/server/keys.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::net {

struct Beginning {
  Encounter encounter;
  /// A fresh one if there is none.
  std::optional<std::uint64_t> seed{};
  /// Commands that the host gives before anyone joins.
  std::string script{};
};

/// A served battle's files, which no other server can open while this lives.
struct Hosting {
  Recording recording;
  Keys keys{};
  bool resumed = false;
  std::shared_ptr<void> lock{};
};

/// Resumes the battle in `replay` if that file exists, else starts it and writes the file. Never
/// overwrites a file that holds anything but this battle.
Result<Hosting> open_hosting(const Beginning& beginning, const std::filesystem::path& replay);

/// The join code in force: the one asked for, else the one from before a restart. Beyond loopback
/// there is always one.
std::string join_code(const std::string& asked, const std::string& earlier, bool loopback);

}  // namespace cardtree::net
