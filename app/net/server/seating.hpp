#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "app/net/server/keys.hpp"
#include "app/net/server/limits.hpp"
#include "app/net/server/referee.hpp"

namespace cardtree::net {

/// Who may speak for each hero.
class Seating {
 public:
  enum class State : std::uint8_t {
    /// Anyone may take it. Its last holder's token works until someone does.
    empty,
    taken,
    /// Kept for a player who was dropped.
    away,
  };

  /// Seats that have a token begin as `away`. Each new token is written to `file`.
  Seating(int seats, Keys keys, std::filesystem::path file, Instant away_until);

  /// Takes the seat that the greeting asks for; none for a spectator.
  std::variant<std::optional<int>, Refusal> claim(const Hello& hello);
  void hold(int seat, Instant until);
  /// Empties the seat and voids its token.
  void release(int seat);
  /// Empties the seats that have been held long enough.
  void expire(Instant now);

  [[nodiscard]] const std::vector<State>& states() const { return states_; }
  [[nodiscard]] int count(State state) const;
  [[nodiscard]] const Keys& keys() const { return keys_; }

 private:
  std::variant<std::optional<int>, Refusal> reclaim(std::string_view token);
  std::variant<std::optional<int>, Refusal> give(std::size_t seat);

  Keys keys_;
  std::filesystem::path file_;
  std::vector<State> states_;
  std::vector<Instant> away_until_;
};

}  // namespace cardtree::net
