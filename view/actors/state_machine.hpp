#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "view/effects/part_effect.hpp"

namespace cardtree::view {

/// A state's `when`. It makes a rest state: one that an actor is in while no part asks for another.
enum class Rest : std::uint8_t { always, blocking, wounded, dead };
inline constexpr std::array<std::string_view, 4> kRestWords{"always", "blocking", "wounded",
                                                            "dead"};

/// What decides which rest state a unit is in.
struct Vitals {
  bool blocking = false;
  bool wounded = false;
  bool dead = false;

  [[nodiscard]] bool meets(Rest rest) const;
  bool operator==(const Vitals&) const = default;
};

struct ActorState {
  std::string name{};
  /// They play together, one over another.
  std::vector<std::string> clips{};
  bool loop = false;
  std::optional<Rest> when{};
  int priority = 0;
  bool restart = false;
  Millis min_ms = 0;
  Millis fade_ms = 0;
  std::vector<PartEffect> enter{};
  std::vector<PartEffect> update{};
  std::vector<PartEffect> exit{};
  Millis update_every = 0;
  /// The states that may follow it.
  std::vector<std::string> next{};
};

/// An actor's states and the table of transitions. It has a state whose `when` is `always`.
struct StateMachine {
  std::vector<ActorState> states{};

  /// The state of that name, in any letter case. Null if there is none.
  [[nodiscard]] const ActorState* find(std::string_view name) const;
  /// The rest state for these vitals: `dead` first, and then the highest priority.
  [[nodiscard]] const ActorState& rest(const Vitals& vitals) const;

  /// Only `idle` and `dead`. It stands in for a state machine that is missing or broken.
  static const StateMachine& minimal();
};

}  // namespace cardtree::view
