#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/rules/state.hpp"

namespace cardtree {

/// Part of the replay format: see `step_hash`.
inline constexpr std::size_t kLongestWholeHistory = 4096;

/// The hash that a replay keeps for each command. It is `Battle::hash`, whose cost grows with the
/// history, until that has more than `kLongestWholeHistory` entries. From then on, under rules
/// version 2 or later, a chained digest stands in for the history.
std::string step_hash(const Battle& battle);

namespace rules {

/// Hashes states by their meaning, as 16 hex digits that are the same on every platform. It
/// remembers the history that it last saw, and works only on the entries that are new.
class StateHasher {
 public:
  enum class Form : std::uint8_t { whole, chained };

  /// `rest` is the state as JSON, less its history.
  std::string hash(Json rest, const Program& program, const State& state, Form form);

 private:
  struct Spelt {
    Stamp stamp = 0;
    /// Where this entry ends in `bytes_`.
    std::size_t end = 0;
  };

  struct Link {
    Stamp stamp = 0;
    /// Of the history up to and with this entry.
    std::uint64_t digest = 0;
  };

  void spell_history(const Program& program, const State& state);
  std::uint64_t digest_of_history(const Program& program, const State& state);

  std::string bytes_;
  std::vector<Spelt> spelt_;
  std::vector<Link> chain_;
};

}  // namespace rules
}  // namespace cardtree
