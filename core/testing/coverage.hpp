#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cardtree/tree.hpp"

namespace cardtree {

/// Which cards, triggers and moves have run.
class Coverage {
 public:
  struct Item {
    enum class Kind : std::uint8_t { card, trigger, move, room };

    Kind kind = Kind::card;
    const Definition* holder = nullptr;
    /// "slash", "ember after attack" or "rat bite".
    std::string name{};
    Location where{};
    bool ran = false;
  };

  void add(const ActionTree& tree);
  /// Every card or potion with effects, every trigger and every move that the pack defines.
  [[nodiscard]] std::vector<Item> items(const Content& content, const Pack& pack) const;

 private:
  /// Who was cast, and the move.
  std::set<std::pair<const Definition*, std::string>> casts_;
  std::set<std::pair<const SourceFile*, std::uint32_t>> rules_;
};

std::string_view to_string(Coverage::Item::Kind kind);

}  // namespace cardtree
