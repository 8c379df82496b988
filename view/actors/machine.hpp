#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "view/parts/effect.hpp"

namespace cardtree::view {

/// When a state is one of rest.
enum class Rest : std::uint8_t { always, blocking, wounded, dead };
inline constexpr std::array<std::string_view, 4> kRestWords{"always", "blocking", "wounded",
                                                            "dead"};

/// What decides a unit's state of rest.
struct Vitals {
  bool blocking = false;
  bool wounded = false;
  bool dead = false;

  [[nodiscard]] bool meets(Rest rest) const;
  bool operator==(const Vitals&) const = default;
};

struct State {
  std::string name{};
  /// One for each track.
  std::vector<std::string> clips{};
  bool loop = false;
  std::optional<Rest> when{};
  int priority = 0;
  bool restart = false;
  Millis min_ms = 0;
  Millis fade_ms = 0;
  std::vector<Effect> enter{};
  std::vector<Effect> update{};
  std::vector<Effect> exit{};
  Millis update_every = 0;
  /// The states that may follow it.
  std::vector<std::string> next{};
};

/// An actor's states and the table of transitions. It has a state whose `when` is `always`.
struct Machine {
  std::vector<State> states{};

  /// In any letter case. Null if there is none.
  [[nodiscard]] const State* find(std::string_view name) const;
  [[nodiscard]] const State& rest(const Vitals& vitals) const;

  /// For content whose std has no machine.
  static const Machine& minimal();
};

}  // namespace cardtree::view
