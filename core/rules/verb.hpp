#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "core/rules/code.hpp"

/// The form of a row in verb_table.hpp.
namespace cardtree::rules {

/// A parameter or a result of a verb.
struct VerbSlot {
  std::string_view name{};
  Type type{Kind::integer};
  /// Its default, as JSON. A parameter with none must be given.
  std::string_view fallback{};
  std::optional<Value> min{};
  /// It would give away a place in a secret zone, so trees and the history leave it out.
  bool secret = false;
};

class VerbSlots {
 public:
  constexpr VerbSlots(std::initializer_list<VerbSlot> slots = {}) : count_(slots.size()) {
    std::ranges::copy(slots, slots_.begin());
  }
  [[nodiscard]] constexpr std::span<const VerbSlot> all() const { return {slots_.data(), count_}; }

 private:
  std::array<VerbSlot, kMaxSlots> slots_{};
  std::size_t count_;
};

/// The units at which an effect does a verb. For any other target, the effect is skipped.
enum class Reach : std::uint8_t { standing, standing_or_none, standing_or_fallen, anyone };

/// In a party, what a verb needs of its target: the piles that the seat holds, or a hero's body.
enum class Needs : std::uint8_t { nothing, piles, body };

/// Whether an event can happen at all. If not, it is called off before any rule hears of it.
using VerbTest = bool(const Interpreter&, const Event&);

/// Whether a verb takes HP, and whether block stops it.
enum class Hit : std::uint8_t { none, meets_block, ignores_block };

/// What a verb in an enemy's move makes of the enemy's intent.
enum class IntentHint : std::uint8_t {
  none,
  /// Aimed at an opponent, an attack; else nothing.
  attack,
  defend,
  /// Aimed at its own side, a buff; else a debuff.
  buff_or_debuff,
  debuff,
  /// Aimed at an opponent, a debuff; else nothing.
  harm,
  summon,
  escape,
};

/// An action that the engine carries out in C++.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows name the fields in this order
struct Verb {
  std::string_view id;
  VerbFunction& run;
  /// Its target when an effect has no `to`.
  Aim aim = Aim::either;
  VerbSlots params{};
  VerbSlots results{};
  IntentHint intent = IntentHint::none;
  Hit hit = Hit::none;
  Reach reach = Reach::standing;
  Needs needs = Needs::nothing;
  /// It is asked only where there is a board, unless `is_always_tested`.
  VerbTest* is_possible = nullptr;
  bool is_always_tested = false;
  /// An effect names a variable for it, as in `{"set": "target.hp", "value": 1}`.
  bool assigns = false;
  /// In an enemy's move, it goes to the move's target whatever `aim` says.
  bool follows_move_target = false;
  /// With several targets or cards, each resolves in full before the next begins.
  bool one_at_a_time = false;
  /// Rules can hear it, but only the engine does it.
  bool only_heard = false;
  /// An effect that names it needs the zones and variables of a run.
  bool uses_run = false;
};

}  // namespace cardtree::rules
