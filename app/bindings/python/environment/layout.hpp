#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/rules/program.hpp"

/// An encounter as an environment for agents. docs/python.md gives the meaning of every action and
/// of every entry of an observation. Trained agents depend on both, so neither may change within
/// one `kLayoutVersion`.
namespace cardtree::environment {

inline constexpr int kLayoutVersion = 1;

/// A place in a list of names, or `kAbsent`.
using Index = int;
inline constexpr Index kAbsent = -1;

/// The units that an observation shows: those of the agent's side, and those of the other.
using UnitSlots = std::array<int, 2>;

/// Enough for the units that each side starts with, and for some more if any can join.
UnitSlots usual_unit_slots(const rules::Program& program, Side agent);

/// The actions. Each names something that can be picked.
struct Actions {
  /// Ends the turn, or takes no more in a choice.
  static constexpr Index kStop = 0;
  /// These name what has no name of its own, by its place. The last stands for all the rest.
  static constexpr Index kFirstPlace = 1;
  static constexpr int kPlaces = 8;

  Actions(const rules::Program& program, UnitSlots slots);

  std::vector<std::string> names{};
  UnitSlots unit_slots{};
  std::array<Index, 2> first_unit{};
  /// By the tile's number.
  rules::Array<Index> tiles{};
  /// By definition.
  rules::Array<Index> cards{};
  /// By the object of a branch of a `choose_one`.
  std::unordered_map<const Json*, Index> branches{};
  /// The definitions in which a `choose` or `choose_one` is written.
  std::vector<const Definition*> askers{};
};

/// What the agent is asked to pick.
enum class Question : std::uint8_t { command, target, choice, way };

/// Whose cards they are, as the acting seat sees it.
enum class Holder : std::uint8_t { own, ally, foe };

/// Where each fact lies in an observation.
struct Entries {
  // The entries that come first. There is one for each Question.
  enum Fixed : std::uint8_t {
    kTurn,
    kAllies,
    kFoes,
    kAsksCommand,
    kAsksTarget,
    kAsksChoice,
    kAsksWay,
    kChoiceMin,
    kChoiceMax,
  };
  // Those that begin each unit's block. Its statuses and variables follow.
  enum OfUnit : std::uint8_t { kPresent, kHp, kMaxHp, kBlock, kIsSeat, kAim, kFirstNumber };
  // Those that begin each zone's block.
  enum OfZone : std::uint8_t { kCount, kLevels };

  /// A status or a variable.
  struct Number {
    rules::Slot slot = 0;
    /// 0 for a status.
    rules::Value variable = 0;
  };

  /// Blocks that are all laid out alike. The indexes of their parts count from a block's start.
  struct Blocks {
    Index first = 0;
    int size = 0;

    [[nodiscard]] Index operator[](int block) const { return first + block * size; }
  };

  Entries(const rules::Program& program, const Actions& actions, Side agent);

  std::vector<std::string> names{};

  Index first_battle_number = 0;
  std::vector<Number> battle_numbers{};

  /// The allies' and then the foes'.
  Blocks units{};
  std::vector<Number> unit_numbers{};
  /// The row, and then the column.
  Index unit_tile = kAbsent;
  rules::Array<Index> unit_defs{};
  rules::Array<Index> intents{};
  /// By the tile's number: its allies, and then its foes.
  rules::Array<Index> tiles{};

  /// By Holder.
  std::array<Index, 3> holders{kAbsent, kAbsent, kAbsent};
  rules::Array<Index> zones{};
  /// By zone and then by definition.
  rules::Array<Index> cards{};
  Index first_card_number = 0;
  std::vector<Number> card_numbers{};

  /// In a run: the floor, and then one for each stage.
  Index run = kAbsent;
  rules::Array<Index> rooms{};

  /// One for each action.
  Index first_picked = 0;
  /// One for each of the actions that name a place. Each begins with the option's value.
  Blocks places{};
  /// By room: whether the way leads to it, and then how many such rooms come next.
  rules::Array<Index> way_rooms{};
  std::unordered_map<const Definition*, Index> askers{};
  std::map<std::string, Index, std::less<>> purposes{};
};

}  // namespace cardtree::environment
