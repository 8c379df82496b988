#pragma once

#include <string>
#include <string_view>

#include "cardtree/battle.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::test {

/// Loads a pack `t` from its sections: the inside of a JSON object, less the `pack` key.
Result<Content> load_sections(std::string_view sections, std::vector<NativeAction> natives = {});

/// One hero against one enemy, unless told otherwise. Every command is checked against the
/// invariants, the snapshot that its tree leads to, and a twin that records nothing.
class Duel {
 public:
  struct Setup {
    /// The effects of the card `try`, which costs 0, is aimed at an enemy and starts in hand.
    std::string effects = "[]";
    /// Further sections of the pack, and further cards.
    std::string sections{};
    std::string cards{};
    /// Keys that replace the hero's (40 HP, `try` twice in hand), and the row of enemies. The pack
    /// has the enemy `post`: 30 HP, and it does nothing.
    std::string hero{};
    std::string enemies = R"("post")";
    std::uint64_t seed = 0;
    std::vector<NativeAction> natives{};
  };

  explicit Duel(const Setup& setup);

  /// Throws if one is refused. Returns the last one's tree.
  const ActionTree& run(std::string_view commands);
  /// Why the command is refused, as printed; throws if it is not, or if that changed anything.
  std::string refusal(std::string_view command);

  [[nodiscard]] Snapshot::Unit hero(int index = 0) const { return shown_.heroes.at(index); }
  [[nodiscard]] Snapshot::Unit enemy(int index = 0) const { return shown_.enemies.at(index); }
  /// The ids of the first hero's cards in a zone, joined by spaces.
  [[nodiscard]] std::string zone(std::string_view id) const;
  /// The last tree beneath its first node of this action, as in "cast(attack(trigger(damage)))".
  [[nodiscard]] std::string shape(std::string_view action) const;

  Battle battle;

 private:
  explicit Duel(Opening opening);

  Snapshot shown_;
  ActionTree tree_;
};

}  // namespace cardtree::test
