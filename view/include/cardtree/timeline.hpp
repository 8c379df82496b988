#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/tree.hpp"

namespace cardtree {

/// Milliseconds on the virtual clock.
using Millis = std::int64_t;

/// The animation tree of one action tree, with the times that its walk takes. They count from the
/// start of that tree. Its pointers and views stay valid as long as the Looks do.
struct Timeline {
  struct Part {
    std::string_view name{};
    Millis start = 0;
    /// Its start plus its own length, and any time for which its cues held. Its children may hold
    /// the next part back for longer.
    Millis end = 0;
    /// When it releases children.
    std::vector<Millis> cues{};
    /// In a part that repeats for each hit or child, the child that this round is for.
    NodeIndex child = kNoNode;
    /// The object in the author's file, never null. Its key `data` is the game's own.
    const Json* source = nullptr;
  };

  struct Node {
    /// Null if it has none.
    const Definition* animation = nullptr;
    Millis start = 0;
    /// When its parts and all of its children have ended.
    Millis end = 0;
    /// Its run of `parts`.
    std::uint32_t first_part = 0;
    std::uint32_t part_count = 0;
  };

  /// One for each of `ActionTree::nodes`, at the same place.
  std::vector<Node> nodes{};
  /// One for each playing of a part, so a repeat gives several. Read them with `parts_of`.
  std::vector<Part> parts{};
  /// When each of `ActionTree::changes` is shown.
  std::vector<Millis> shown_at{};

  [[nodiscard]] Millis length() const { return nodes.empty() ? 0 : nodes.front().end; }
  [[nodiscard]] std::span<const Part> parts_of(NodeIndex node) const {
    return std::span(parts).subspan(nodes[node].first_part, nodes[node].part_count);
  }
};

/// A moment that the walk has passed: the hook for a game that draws with its own engine.
struct Marker {
  enum class Kind : std::uint8_t { node_start, part_start, change, cue, node_end };

  Kind kind = Kind::node_start;
  /// On the animator's clock.
  Millis at = 0;
  /// The place of its tree among those that were pushed.
  std::uint32_t tree = 0;
  /// A place in that tree's nodes, and in its timeline's.
  NodeIndex node = 0;
  /// For `part_start` and `cue`, a place in `Timeline::parts`. For `change`, one in
  /// `ActionTree::changes`. Else 0.
  std::uint32_t index = 0;

  bool operator==(const Marker&) const = default;
};

}  // namespace cardtree
