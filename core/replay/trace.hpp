#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// One change in words: "play_card slash > cast slash > attack: enemy 0 hp 30 -> 22".
struct TraceLine {
  std::string action{};
  std::string field{};
  std::string from{};
  std::string to{};
};

std::string to_string(const TraceLine& line);
/// Text that is no such line gives an empty `field`.
TraceLine parse_trace_line(std::string_view text);

/// "attack", "cast slash", "trigger ember".
std::string short_label(const Node& node);
/// The labels from below the root down to the node. The second "attack" among siblings is
/// "attack (2)".
std::string node_path(const ActionTree& tree, NodeIndex node);

/// A replay keeps this many lines for one command.
inline constexpr std::size_t kStoredTraceLines = 100;
inline constexpr std::size_t kAllTraceLines = std::numeric_limits<std::size_t>::max();

/// A line for each of the tree's first changes.
std::vector<std::string> trace(const ActionTree& tree, std::size_t limit);
/// The same, after a line for each unit's first HP.
std::vector<std::string> trace(const Opening& opening, std::size_t limit);

}  // namespace cardtree
