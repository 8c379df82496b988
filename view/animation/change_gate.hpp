#pragma once

#include <cstdint>
#include <vector>

#include "cardtree/tree.hpp"

namespace cardtree::view {

/// Holds each change back until its node has shown it and the previous change to the same value has
/// appeared, so that overlapping animations cannot reorder what the rules did.
class ChangeGate {
 public:
  explicit ChangeGate(const ActionTree& tree);

  /// Call this at the node's `show`. Returns the indices of all the changes that may now appear, in
  /// order. The list is valid until the next call.
  const std::vector<std::uint32_t>& open(NodeIndex node);

 private:
  static constexpr std::uint32_t kNoLink = 0xFFFFFFFF;

  /// An entry in a list of the changes that wait for a node or for another change.
  struct Link {
    std::uint32_t change = 0;
    std::uint32_t next = kNoLink;
  };

  void make_wait(std::uint32_t change, std::uint32_t& list);
  void release(std::uint32_t list);

  std::vector<Link> links_;
  std::vector<std::uint32_t> waiting_for_node_;
  std::vector<std::uint32_t> waiting_for_change_;
  /// For each change, how many things it still waits for.
  std::vector<std::uint8_t> holds_;
  /// A heap, with the earliest change on top.
  std::vector<std::uint32_t> ready_;
  std::vector<std::uint32_t> opened_;
};

}  // namespace cardtree::view
