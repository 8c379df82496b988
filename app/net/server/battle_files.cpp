#include "app/net/server/battle_files.hpp"

#include <fmt/core.h>

#include <boost/interprocess/sync/file_lock.hpp>
#include <fstream>

#include "app/cli/playthrough.hpp"

namespace cardtree::net {
namespace {

/// The system frees the lock if the process is killed.
Result<std::shared_ptr<void>> lock_beside(const std::filesystem::path& replay) {
  const std::filesystem::path file = std::filesystem::path{replay} += ".lock";
  if (!std::ofstream{file, std::ios::app}) {
    return Diagnostic{.message = fmt::format("cannot write in the folder of {}", replay.string())};
  }
  using boost::interprocess::file_lock;
  auto lock = std::make_unique<file_lock>(file.c_str());
  if (!lock->try_lock()) {
    return Diagnostic{.message = fmt::format("another server is using {}", replay.string())};
  }
  return std::shared_ptr<void>{lock.release(), [file](file_lock* held) {
                                 std::error_code ignored;
                                 std::filesystem::remove(file, ignored);
                                 delete held;
                               }};
}

Result<BattleFiles> resume_battle_files(const Encounter& encounter,
                                        std::optional<std::uint64_t> seed,
                                        const std::filesystem::path& file) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) {
    return replay.errors();
  }
  const bool same_battle = replay->battle == encounter.battle()->full_id;
  if (!same_battle || (seed && *seed != replay->seed)) {
    return Diagnostic{.message = fmt::format("{} holds another {}", file.string(),
                                             same_battle ? "seed" : "battle, " + replay->battle),
                      .hint = "to start anew, record to another file"};
  }
  Result<Recording> recording = Recording::resume(*replay, encounter.content());
  if (!recording) {
    return recording.errors();
  }
  Result<Keys> keys = read_keys(keys_file(file));
  if (!keys) {
    return keys.errors();
  }
  return BattleFiles{.recording = *std::move(recording), .keys = *std::move(keys), .resumed = true};
}

Result<void> give_commands(Recording& recording, std::string_view script) {
  const auto commands = parse_commands(script);
  if (!commands) {
    return commands.errors();
  }
  for (const Command& command : *commands) {
    if (command.kind == Command::Kind::sandbox) {
      return Diagnostic{.message = "a server takes no sandbox commands"};
    }
    if (const Result<ActionTree> tree = recording.apply(command); !tree) {
      return app::blame_command(recording.commands() + 1, command, tree.errors());
    }
  }
  return {};
}

Result<BattleFiles> create_battle_files(const BattleStart& start,
                                        const std::filesystem::path& file) {
  Result<Recording> recording =
      Recording::start(start.encounter, start.seed.value_or(app::fresh_seed()));
  if (!recording) {
    return recording.errors();
  }
  if (const Result<void> given = give_commands(*recording, start.script); !given) {
    return given.errors();
  }
  std::error_code ignored;
  std::filesystem::remove(keys_file(file), ignored);
  if (const Result<void> written = write_replay(file, recording->replay()); !written) {
    return written.errors();
  }
  return BattleFiles{.recording = *std::move(recording)};
}

}  // namespace

Result<BattleFiles> open_battle_files(const BattleStart& start,
                                      const std::filesystem::path& replay) {
  const auto lock = lock_beside(replay);
  if (!lock) {
    return lock.errors();
  }
  std::error_code absent;
  const bool resumes = std::filesystem::file_size(replay, absent) > 0 && !absent;
  Result<BattleFiles> files = resumes ? resume_battle_files(start.encounter, start.seed, replay)
                                      : create_battle_files(start, replay);
  if (files) {
    files->lock = *lock;
  }
  return files;
}

std::string join_code(const std::string& asked, const std::string& earlier, bool loopback) {
  constexpr std::size_t kCodeLength = 12;
  const std::string& known = asked.empty() ? earlier : asked;
  return known.empty() && !loopback ? random_key(kCodeLength) : known;
}

}  // namespace cardtree::net
