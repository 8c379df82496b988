#pragma once

#include "core/compiler/linker.hpp"

namespace cardtree::compiler {

/// What some effects or rules are written on. It decides what `self`, `owner` and `stacks` mean.
struct Host {
  enum class Is : std::uint8_t { nothing, battle, unit, status, card };

  Is is = Is::nothing;
  /// For a status, its index.
  Value status = 0;
  const Definition* definition = nullptr;
  /// Starts the keys of its own variables and counters.
  std::string key{};
  /// Its own variables' indexes, by name.
  std::map<std::string, Value, std::less<>> variables{};
  /// For a unit, the names of its moves.
  std::vector<std::string_view> moves{};
  /// For a card, where its rules are active unless they say otherwise.
  Mask zones = 0;
  bool has_default_zones = true;
  /// For a card, the variables that keep its `targets`, by name.
  std::map<std::string, Value, std::less<>> targets{};
  /// For a status with `instances`: its rules and variables are those of one instance's card.
  bool is_instance = false;
};

/// The names in reach of one card's, move's, rule's or action's expressions.
struct Scope {
  struct Local {
    std::string name{};
    Slot slot = 0;
    Type type{};
    Traits traits{};
    /// For an `as`: the action whose parameters and results start at `slot`.
    const Action* bound = nullptr;
    /// Made by `let`, so another `let` may set it again.
    bool is_variable = false;
    mutable bool is_read = false;
  };

  [[nodiscard]] const Local* find(std::string_view name) const {
    const Local* latest = nullptr;
    for (const Local& local : locals) {
      latest = local.name == name ? &local : latest;
    }
    return latest;
  }

  Linker& linker;
  const Host& host;
  /// In a rule, the action that it listens to; its results are known only after it.
  const Action* event = nullptr;
  bool sees_results = false;
  bool has_target = false;
  /// Set where the card's X is in reach.
  bool has_x = false;
  /// For warnings: how often `target` has been read or aimed at, the first effect that fell back on
  /// the source, and the first mention of `x`.
  int target_uses = 0;
  const Json::Member* aimed_at_source = nullptr;
  Location x_read{};
  bool in_move = false;
  /// Set where working a value out must change nothing and reveal nothing.
  bool is_pure = false;
  std::vector<Local> locals{};
  Slot next_slot = kFirstLocal;
  /// How many lists of effects are open.
  int nesting = 0;
  /// Past the slots of the names that must start as 0.
  Slot zeroed_end = kFirstLocal;
  /// Past the slots that selectors have used for their items.
  Slot scratch_end = kFirstLocal;
};

}  // namespace cardtree::compiler
