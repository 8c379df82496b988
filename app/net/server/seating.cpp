#include "app/net/server/seating.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cardtree::net {

Seating::Seating(int seats, Keys keys, std::filesystem::path file, Instant away_until)
    : keys_(std::move(keys)),
      file_(std::move(file)),
      away_until_(static_cast<std::size_t>(seats), away_until) {
  keys_.tokens.resize(away_until_.size());
  for (const std::string& token : keys_.tokens) {
    states_.push_back(token.empty() ? State::empty : State::away);
  }
}

std::variant<std::optional<int>, Refusal> Seating::claim(const Hello& hello) {
  if (!hello.token.empty()) {
    return reclaim(hello.token);
  }
  if (hello.seat) {
    const auto seat = static_cast<std::size_t>(*hello.seat);
    if (seat >= states_.size()) {
      return Refusal{.code = "seat",
                     .reason = fmt::format("the seats are 0 to {}", states_.size() - 1)};
    }
    if (states_[seat] != State::empty) {
      return Refusal{.code = "seat", .reason = fmt::format("seat {} is taken", seat)};
    }
    return give(seat);
  }
  const auto free = std::ranges::find(states_, State::empty);
  if (hello.watch || free == states_.end()) {
    return std::nullopt;
  }
  return give(static_cast<std::size_t>(free - states_.begin()));
}

std::variant<std::optional<int>, Refusal> Seating::reclaim(std::string_view token) {
  for (std::size_t seat = 0; seat < states_.size(); ++seat) {
    if (same_key(keys_.tokens[seat], token)) {
      states_[seat] = State::taken;
      return static_cast<int>(seat);
    }
  }
  return Refusal{.code = "token", .reason = "no seat has that token"};
}

std::variant<std::optional<int>, Refusal> Seating::give(std::size_t seat) {
  constexpr std::size_t kTokenLength = 26;
  Keys keys = keys_;
  keys.tokens[seat] = random_key(kTokenLength);
  if (const Result<void> written = write_keys(file_, keys); !written) {
    return Refusal{.code = "fault",
                   .reason = "the server could not write your seat down",
                   .detail = to_string(written.errors())};
  }
  keys_ = std::move(keys);
  states_[seat] = State::taken;
  return static_cast<int>(seat);
}

void Seating::hold(int seat, Instant until) {
  states_[static_cast<std::size_t>(seat)] = State::away;
  away_until_[static_cast<std::size_t>(seat)] = until;
}

void Seating::release(int seat) {
  states_[static_cast<std::size_t>(seat)] = State::empty;
  keys_.tokens[static_cast<std::size_t>(seat)].clear();
  // If this fails, a restarted server merely holds the seat for a while.
  static_cast<void>(write_keys(file_, keys_));
}

void Seating::expire(Instant now) {
  for (std::size_t seat = 0; seat < states_.size(); ++seat) {
    if (states_[seat] == State::away && away_until_[seat] <= now) {
      states_[seat] = State::empty;
    }
  }
}

int Seating::count(State state) const {
  return static_cast<int>(std::ranges::count(states_, state));
}

}  // namespace cardtree::net
