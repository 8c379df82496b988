#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "cardtree/json.hpp"

namespace cardtree {

inline constexpr std::size_t kMaxReplayCommands = 100'000;
/// A replay wraps whole packs, so it may be larger and deeper than one of their files.
inline constexpr JsonOptions kReplayJson{.max_bytes = std::size_t{64} << 20U, .max_depth = 104};

/// Whether the document says that it is a replay or a save.
bool is_replay(const Json& json);

/// 16 hex digits over all but the `checksum` key. Layout, the order of keys and the spelling of
/// numbers do not count.
std::string replay_checksum(const Json& json);

/// Takes "7" and 7.
std::optional<std::uint64_t> seed_from_json(const Json& json);

}  // namespace cardtree
