#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "app/net/server/keys.hpp"
#include "app/net/server/limits.hpp"
#include "app/net/server/served_battle.hpp"

namespace cardtree::net {

/// Which player gives commands for each hero.
class Seats {
 public:
  enum class Status : std::uint8_t {
    /// Anyone may take it. Its last holder's token works until someone does.
    empty,
    taken,
    /// Kept for a player who was dropped.
    away,
  };

  /// Seats that have a token begin as `away`. Each new token is written to `file`.
  Seats(int seats, Keys keys, std::filesystem::path file, Instant away_until);

  /// Takes the seat that the greeting asks for; none for a spectator.
  std::variant<std::optional<int>, Refusal> claim(const Hello& hello);
  void hold(int seat, Instant until);
  /// Empties the seat and voids its token.
  void release(int seat);
  /// Empties the seats that have been held long enough.
  void expire(Instant now);

  [[nodiscard]] const std::vector<Status>& statuses() const { return statuses_; }
  [[nodiscard]] int count(Status status) const;
  [[nodiscard]] const Keys& keys() const { return keys_; }

 private:
  std::variant<std::optional<int>, Refusal> reclaim(std::string_view token);
  std::variant<std::optional<int>, Refusal> give(std::size_t seat);

  Keys keys_;
  std::filesystem::path file_;
  std::vector<Status> statuses_;
  std::vector<Instant> away_until_;
};

}  // namespace cardtree::net
