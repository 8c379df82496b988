#include "app/net/server/seats.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cardtree::net {

Seats::Seats(int seats, Keys keys, std::filesystem::path file, Instant away_until)
    : keys_(std::move(keys)),
      file_(std::move(file)),
      away_until_(static_cast<std::size_t>(seats), away_until) {
  keys_.tokens.resize(away_until_.size());
  for (const std::string& token : keys_.tokens) {
    statuses_.push_back(token.empty() ? Status::empty : Status::away);
  }
}

std::variant<std::optional<int>, Refusal> Seats::claim(const Hello& hello) {
  if (!hello.token.empty()) {
    return reclaim(hello.token);
  }
  if (hello.seat) {
    const auto seat = static_cast<std::size_t>(*hello.seat);
    if (seat >= statuses_.size()) {
      return Refusal{.code = "seat",
                     .reason = fmt::format("the seats are 0 to {}", statuses_.size() - 1)};
    }
    if (statuses_[seat] != Status::empty) {
      return Refusal{.code = "seat", .reason = fmt::format("seat {} is taken", seat)};
    }
    return give(seat);
  }
  const auto free = std::ranges::find(statuses_, Status::empty);
  if (hello.watch || free == statuses_.end()) {
    return std::nullopt;
  }
  return give(static_cast<std::size_t>(free - statuses_.begin()));
}

std::variant<std::optional<int>, Refusal> Seats::reclaim(std::string_view token) {
  for (std::size_t seat = 0; seat < statuses_.size(); ++seat) {
    if (same_key(keys_.tokens[seat], token)) {
      statuses_[seat] = Status::taken;
      return static_cast<int>(seat);
    }
  }
  return Refusal{.code = "token", .reason = "no seat has that token"};
}

std::variant<std::optional<int>, Refusal> Seats::give(std::size_t seat) {
  constexpr std::size_t kTokenLength = 26;
  Keys keys = keys_;
  keys.tokens[seat] = random_key(kTokenLength);
  if (const Result<void> written = write_keys(file_, keys); !written) {
    return Refusal{.code = "fault",
                   .reason = "the server could not write your seat down",
                   .detail = to_string(written.errors())};
  }
  keys_ = std::move(keys);
  statuses_[seat] = Status::taken;
  return static_cast<int>(seat);
}

void Seats::hold(int seat, Instant until) {
  statuses_[static_cast<std::size_t>(seat)] = Status::away;
  away_until_[static_cast<std::size_t>(seat)] = until;
}

void Seats::release(int seat) {
  statuses_[static_cast<std::size_t>(seat)] = Status::empty;
  keys_.tokens[static_cast<std::size_t>(seat)].clear();
  // If this fails, a restarted server merely holds the seat for a while.
  static_cast<void>(write_keys(file_, keys_));
}

void Seats::expire(Instant now) {
  for (std::size_t seat = 0; seat < statuses_.size(); ++seat) {
    if (statuses_[seat] == Status::away && away_until_[seat] <= now) {
      statuses_[seat] = Status::empty;
    }
  }
}

int Seats::count(Status status) const {
  return static_cast<int>(std::ranges::count(statuses_, status));
}

}  // namespace cardtree::net
