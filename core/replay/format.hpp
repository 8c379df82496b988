#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "cardtree/replay.hpp"

namespace cardtree {

inline constexpr std::size_t kMaxReplayCommands = 100'000;
/// A replay wraps whole packs, so it may be larger and deeper than one of their files.
inline constexpr JsonOptions kReplayJson{.max_bytes = std::size_t{64} << 20U, .max_depth = 104};

/// Reads a file that may be a replay, under a replay's limits.
Result<Json> read_replay_json(const std::filesystem::path& file);

/// The parts of a replay's JSON, in the order of the file. Only `checksum` follows the last.
Json keys_before_commands(const Replay& replay);
Json step_to_json(const Replay::Step& step);
Json keys_after_commands(const std::optional<Replay::Fault>& fault, const Json& progress);

/// Whether the document says that it is a replay or a save.
bool is_replay(const Json& json);

/// 16 hex digits over all but the `checksum` key. Layout, the order of keys and the spelling of
/// numbers do not count.
std::string replay_checksum(const Json& json);

/// Takes "7" and 7.
std::optional<std::uint64_t> seed_from_json(const Json& json);

}  // namespace cardtree
