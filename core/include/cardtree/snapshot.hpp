#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"
#include "cardtree/tree.hpp"

namespace cardtree {

/// Whole-number variables by name. One that is 0 is absent.
using Variables = std::map<std::string, int, std::less<>>;

/// The definition that a Share gives each card that its viewer cannot see. Its id is "?".
const Definition& hidden_card();

/// What the players can see of a battle: no generators, and secret zones sorted by CardId.
/// A snapshot, with the changes of the trees that follow it, equals the next snapshot.
struct Snapshot {
  struct Status {
    const Definition* definition = nullptr;
    int stacks = 0;
    bool operator==(const Status&) const = default;
  };

  struct Unit {
    /// Null for a hero written out in the battle.
    const Definition* definition = nullptr;
    int hp = 0;
    int max_hp = 0;
    int block = 0;
    bool dead = false;
    /// Left the battle without dying.
    bool gone = false;
    /// A hero who has ended this turn.
    bool ended = false;
    /// Its next move, or "".
    std::string intent{};
    /// The index of the opponent that its next move aims at, or -1.
    int aim = -1;
    /// By full id.
    std::vector<Status> statuses{};
    Variables variables{};
    /// By zone id, from the bottom or the left. An empty zone is absent.
    std::map<std::string, std::vector<CardId>, std::less<>> zones{};
    /// The `name` that its entry in the battle gives it: null, a string, or strings by language.
    Json name{};

    [[nodiscard]] int variable(std::string_view name) const;
    [[nodiscard]] int stacks(std::string_view status_id) const;
    [[nodiscard]] const std::vector<CardId>& zone(std::string_view id) const;
    bool operator==(const Unit&) const = default;
  };

  /// A card, relic or potion.
  struct Card {
    const Definition* definition = nullptr;
    UnitId owner{};
    std::string zone{};
    int level = 0;
    /// Those it has now, by full id.
    std::vector<const Definition*> keywords{};
    /// Cards whose effects follow its own.
    std::vector<const Definition*> parts{};
    Variables variables{};

    [[nodiscard]] bool is_hidden() const { return definition == &hidden_card(); }
    bool operator==(const Card&) const = default;
  };

  int turn = 0;
  /// In a run, that of the battle on show; between battles, that of the run.
  Outcome outcome = Outcome::ongoing;
  /// By `UnitId::index`; the dead too.
  std::vector<Unit> heroes{};
  std::vector<Unit> enemies{};
  /// Each side's row from the front, the dead and gone too.
  std::vector<UnitId> hero_row{};
  std::vector<UnitId> enemy_row{};
  /// By CardId.
  std::vector<Card> cards{};
  Variables variables{};
  /// In a run: the room that the party is in, and the battle on show if it has an id. Else null.
  const Definition* room = nullptr;
  const Definition* battle = nullptr;

  /// Null if it has not arrived.
  [[nodiscard]] const Unit* unit(UnitId id) const;
  [[nodiscard]] const Card* card(CardId id) const;

  /// Makes one change. Changes to different values may come in any order, but a unit must arrive
  /// and a card be made before it changes, and changes to rows and card moves keep their order.
  /// A change that fits nothing here is ignored.
  void apply(const Change& change);

  bool operator==(const Snapshot&) const = default;
};

}  // namespace cardtree
