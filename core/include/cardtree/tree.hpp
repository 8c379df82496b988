#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"

namespace cardtree {

/// A place in `ActionTree::nodes`.
using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = 0xFFFFFFFF;

/// One action that took place.
struct Node {
  /// The root is `std:command`, a reaction `std:trigger` and a batch `std:batch`.
  const Definition* action = nullptr;
  /// For `cast` and `trigger`, whose effects these are: a card, enemy, relic, status and so on.
  /// For other actions, the card or definition that is their first parameter, if any.
  const Definition* subject = nullptr;
  /// For an enemy's `cast`, the move.
  std::string_view move{};
  /// The effect or rule that made it. Null for the engine's own steps, and over the network.
  const Json* site = nullptr;
  NodeIndex parent = kNoNode;
  /// One past its last descendant. Its children are `self + 1`, that child's `end`, and so on.
  NodeIndex end = 0;
  /// For a `trigger`, the action that set it off, or `kNoNode` if that was cancelled.
  NodeIndex cause = kNoNode;
  std::optional<UnitId> source{};
  /// The card, relic or potion behind `subject`.
  std::optional<CardId> card{};
  /// Its run of `ActionTree::data`.
  std::uint32_t first_datum = 0;
  std::uint32_t datum_count = 0;
};

/// A target, argument or result of a node. A node with several targets or cards lists each target,
/// then that target's arguments and results.
struct Datum {
  enum class Role : std::uint8_t { target, argument, result };
  using Value =
      std::variant<std::monostate, int, bool, UnitId, CardId, const Definition*, std::string_view>;

  Role role = Role::argument;
  std::string_view name{};
  Value value{};
};

/// One change to what a Snapshot holds.
struct Change {
  enum class Kind : std::uint8_t {
    /// `field` of `unit`: hp, max_hp, block, dead, gone, ended, or a variable.
    unit_value,
    /// Stacks of the status `subject`, whose id is `field`, on `unit`.
    status,
    /// `unit`'s next move goes from `from_name` to `to_name`; "" is none. `to` is the index of the
    /// opponent that it aims at, or -1.
    intent,
    /// `unit`, a `subject`, joins its side at place `to` of the row, with every value 0. A party's
    /// seat joins no row, and has -1.
    arrival,
    /// `unit` goes from place `from` of its row to place `to`. Both count the dead and gone too.
    /// With -1 it departs: it keeps only its name, is `gone`, and takes no more changes.
    unit_move,
    /// `card`, a `subject`, goes from zone `from_name` ("" if it is new) to `unit`'s zone
    /// `to_name`, at place `to`, or -1 if that zone's order is secret. To "", it is forgotten.
    card_move,
    /// `field` of `card`: level, or a variable.
    card_value,
    /// `card` gains (`to` is 1) or loses the keyword `subject`.
    card_keyword,
    /// `card` gains the effects of the card `subject`.
    card_part,
    /// `field` of the battle: turn, result (an Outcome), or a variable.
    battle_value,
    /// Only in a run. With the `field` "room" or "battle", that becomes `subject`. With "clear",
    /// everything but the room goes, and the changes that follow build the party again; units and
    /// cards are then counted from 0 anew. A "clear" is always the first change of its tree.
    scene,
    /// Only in a Share. `card` comes into sight as a `subject`, or becomes `hidden_card()`. It then
    /// has no level, keywords, parts or variables, until the changes that follow give them.
    card_face,
  };

  Kind kind = Kind::unit_value;
  /// For a change to a card, its owner.
  std::optional<UnitId> unit{};
  std::optional<CardId> card{};
  NodeIndex node = 0;
  int from = 0;
  int to = 0;
  std::string_view field{};
  const Definition* subject = nullptr;
  std::string_view from_name{};
  std::string_view to_name{};
};

/// How a number came about.
struct Derivation {
  struct Step {
    enum class Op : std::uint8_t { base, add, multiply, set, at_least, at_most };
    Op op = Op::base;
    /// The operand, as an exact fraction.
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;
    /// Whose modifier it is; null for the base and for a parameter's own lower bound.
    const Definition* holder = nullptr;
    Location where{};
  };

  NodeIndex node = kNoNode;
  /// The action or derived value, and its parameter.
  const Definition* of = nullptr;
  std::string name{};
  std::optional<UnitId> target{};
  std::vector<Step> steps{};
  int result = 0;
};

/// Why a rule that listens to an action did nothing about it.
struct Silence {
  /// The action, or the node that was resolving if the action has no node.
  NodeIndex node = kNoNode;
  const Definition* holder = nullptr;
  std::optional<UnitId> owner{};
  Location where{};
  std::string reason{};
};

/// All that one command set off. It never tells the order of a secret zone; a Share leaves out what
/// is hidden from one viewer too. Its pointers and views stay valid while it and the Content live.
struct ActionTree {
  /// In preorder, which is the order in which they began. The root is the first.
  std::vector<Node> nodes{};
  std::vector<Datum> data{};
  /// In the order in which they were made.
  std::vector<Change> changes{};
  /// Only with `Detail::explained`.
  std::vector<Derivation> derivations{};
  std::vector<Silence> silences{};
  /// Keeps alive the names that are not the Content's.
  std::shared_ptr<const void> names{};

  [[nodiscard]] std::vector<NodeIndex> children(NodeIndex node) const;
  [[nodiscard]] std::span<const Datum> data_of(NodeIndex node) const;
  [[nodiscard]] std::vector<UnitId> targets(NodeIndex node) const;
  /// The first whole-number argument or result of this name.
  [[nodiscard]] std::optional<int> number(NodeIndex node, std::string_view name) const;
};

}  // namespace cardtree
