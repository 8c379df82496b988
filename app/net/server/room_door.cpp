#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "app/net/server/room.hpp"

// Who stays connected: arrivals, departures, queues and deadlines.
namespace cardtree::net {

std::shared_ptr<Guest> Room::arrive(std::string address, std::function<void()> wake, Instant now) {
  now_ = now;
  if (guests_.size() >= options_.limits.connections()) {
    // There is always one, since more connections are spare than a battle has seats.
    const std::shared_ptr<Guest> oldest = *std::ranges::find_if(
        guests_, [](const auto& guest) { return guest->stage != Guest::Stage::admitted; });
    if (oldest->is_heard()) {
      drop(*oldest, {.code = "full", .reason = "too many connections"});
    }
    depart(*oldest, now);
  }
  return guests_.emplace_back(
      std::make_shared<Guest>(Guest{.address = std::move(address),
                                    .wake = std::move(wake),
                                    .outbox = Outbox{options_.limits.queue},
                                    .deadline = now + options_.limits.greeting()}));
}

void Room::hang_up(Guest& guest, Instant now) {
  now_ = now;
  if (guest.is_heard()) {
    dismiss(guest, {.code = "left", .reason = "you closed the connection"});
    settle();
  }
}

void Room::depart(Guest& guest, Instant now) {
  now_ = now;
  if (guest.seat) {
    log_client(fmt::format("{} lost its connection to seat {}", guest.address, *guest.seat));
  }
  unseat(guest);
  guest.stage = Guest::Stage::gone;
  guest.wake();
  std::erase_if(guests_, [&](const auto& each) { return each.get() == &guest; });
  settle();
}

void Room::tick(Instant now) {
  now_ = now;
  for (const std::shared_ptr<Guest>& guest : guests_) {
    enforce_deadlines(*guest);
  }
  std::erase_if(guests_, [](const auto& guest) { return guest->stage == Guest::Stage::gone; });
  seating_.expire(now);
  settle();
}

void Room::close(Instant now) {
  now_ = now;
  for (const std::shared_ptr<Guest>& guest : guests_) {
    if (guest->is_heard()) {
      dismiss(*guest, {.code = "stopping", .reason = "the server is stopping"});
    }
  }
}

void Room::enforce_deadlines(Guest& guest) {
  const Limits& limits = options_.limits;
  const auto unmoved = now_ - guest.outbox.last_moved();
  if (guest.stage == Guest::Stage::leaving) {
    if (now_ >= guest.deadline || (guest.outbox.empty() && unmoved >= Limits::kFarewell)) {
      guest.stage = Guest::Stage::gone;
      guest.wake();
    }
  } else if (now_ >= guest.deadline) {
    const bool greeted = guest.stage == Guest::Stage::admitted;
    drop(guest, {.code = "idle",
                 .reason = fmt::format("no {} within {} s", greeted ? "message" : "greeting",
                                       (greeted ? limits.idle : limits.greeting()).count())});
  } else if (!guest.outbox.empty() && unmoved >= limits.idle) {
    drop(guest,
         {.code = "slow", .reason = fmt::format("nothing was read for {} s", limits.idle.count())});
  }
}

void Room::send(Guest& guest, Line line) {
  guest.outbox.push(std::move(line), now_);
  guest.wake();
}

void Room::broadcast(const Line& line) {
  for (const std::shared_ptr<Guest>& guest : guests_) {
    if (guest->stage == Guest::Stage::admitted) {
      send(*guest, line);
    }
  }
}

void Room::dismiss(Guest& guest, const Refusal& why) {
  unseat(guest);
  guest.stage = Guest::Stage::leaving;
  guest.deadline = now_ + std::max(options_.limits.idle, Limits::kFarewell);
  send(guest, to_line(Json::object({{"type", "bye"}, {"code", why.code}, {"reason", why.reason}})));
}

void Room::drop(Guest& guest, const Refusal& why) {
  log_client(
      fmt::format("dropped {} ({}): {} {}", guest.address, why.code, why.reason, why.detail));
  if (why.code == "slow") {
    guest.outbox.abandon();
  }
  dismiss(guest, why);
  guest.deadline = now_ + Limits::kFarewell;
}

void Room::unseat(Guest& guest) {
  if (const std::optional<int> seat = std::exchange(guest.seat, std::nullopt)) {
    seating_.hold(*seat, now_ + options_.limits.grace);
  }
}

void Room::settle() {
  for (const std::shared_ptr<Guest>& guest : guests_) {
    if (guest->is_heard() && guest->outbox.overfull()) {
      drop(*guest, {.code = "slow",
                    .reason = fmt::format("over {} bytes wait to be read", options_.limits.queue)});
    }
  }
  if (Json current = seats(); current != announced_seats_) {
    announced_seats_ = std::move(current);
    broadcast(to_line(Json::object({{"type", "seats"}, {"seats", announced_seats_}})));
  }
}

// Clients cause these lines, so they thin out: a flood must fill neither a disk nor a pipe.
void Room::log_client(const std::string& line) {
  constexpr std::size_t kInFull = 128;
  const std::string trimmed = line.substr(0, line.find_last_not_of(" \n") + 1);
  if (++client_log_lines_ <= kInFull) {
    options_.log(trimmed);
  } else if (std::has_single_bit(client_log_lines_)) {
    options_.log(
        fmt::format("{} (event {}; most are no longer shown)", trimmed, client_log_lines_));
  }
}

}  // namespace cardtree::net
