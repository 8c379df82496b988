#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "app/net/server/room.hpp"

// Who stays connected: arrivals, departures, queues and deadlines.
namespace cardtree::net {

std::shared_ptr<Client> Room::arrive(std::string address, std::function<void()> wake, Instant now) {
  now_ = now;
  if (clients_.size() >= options_.limits.connections()) {
    // There is always one, since more connections are spare than a battle has seats.
    const std::shared_ptr<Client> oldest = *std::ranges::find_if(
        clients_, [](const auto& client) { return client->stage != Client::Stage::admitted; });
    if (oldest->is_active()) {
      drop(*oldest, {.code = "full", .reason = "too many connections"});
    }
    depart(*oldest, now);
  }
  return clients_.emplace_back(
      std::make_shared<Client>(Client{.address = std::move(address),
                                      .wake = std::move(wake),
                                      .outbox = Outbox{options_.limits.queue},
                                      .deadline = now + options_.limits.greeting()}));
}

void Room::hang_up(Client& client, Instant now) {
  now_ = now;
  if (client.is_active()) {
    dismiss(client, {.code = "left", .reason = "you closed the connection"});
    settle();
  }
}

void Room::turn_away(Client& client, const std::string& why, Instant now) {
  if (client.is_active()) {
    log_client(fmt::format("turned {} away: {}", client.address, why));
  }
  depart(client, now);
}

void Room::depart(Client& client, Instant now) {
  now_ = now;
  if (client.seat) {
    log_client(fmt::format("{} lost its connection to seat {}", client.address, *client.seat));
  }
  unseat(client);
  client.stage = Client::Stage::gone;
  client.wake();
  std::erase_if(clients_, [&](const auto& each) { return each.get() == &client; });
  settle();
}

void Room::tick(Instant now) {
  now_ = now;
  for (const std::shared_ptr<Client>& client : clients_) {
    enforce_deadlines(*client);
  }
  std::erase_if(clients_, [](const auto& client) { return client->stage == Client::Stage::gone; });
  seats_.expire(now);
  enforce_thinking_time();
  settle();
}

void Room::close(Instant now) {
  now_ = now;
  for (const std::shared_ptr<Client>& client : clients_) {
    if (client->is_active()) {
      dismiss(*client, {.code = "stopping", .reason = "the server is stopping"});
    }
  }
}

void Room::enforce_deadlines(Client& client) {
  const Limits& limits = options_.limits;
  const auto unmoved = now_ - client.outbox.last_moved();
  if (client.stage == Client::Stage::leaving) {
    if (now_ >= client.deadline || (client.outbox.empty() && unmoved >= Limits::kFarewell)) {
      client.stage = Client::Stage::gone;
      client.wake();
    }
  } else if (now_ >= client.deadline) {
    const bool greeted = client.stage == Client::Stage::admitted;
    drop(client, {.code = "idle",
                  .reason = fmt::format("no {} within {} s", greeted ? "message" : "greeting",
                                        (greeted ? limits.idle : limits.greeting()).count())});
  } else if (!client.outbox.empty() && unmoved >= limits.idle) {
    drop(client,
         {.code = "slow", .reason = fmt::format("nothing was read for {} s", limits.idle.count())});
  }
}

void Room::send(Client& client, Line line) {
  client.outbox.push(std::move(line), now_);
  client.wake();
}

void Room::broadcast(const Line& line) {
  for (const std::shared_ptr<Client>& client : clients_) {
    if (client->stage == Client::Stage::admitted) {
      send(*client, line);
    }
  }
}

void Room::dismiss(Client& client, const Refusal& why) {
  unseat(client);
  client.stage = Client::Stage::leaving;
  client.deadline = now_ + std::max(options_.limits.idle, Limits::kFarewell);
  send(client,
       to_line(Json::object({{"type", "bye"}, {"code", why.code}, {"reason", why.reason}})));
}

void Room::drop(Client& client, const Refusal& why) {
  log_client(
      fmt::format("dropped {} ({}): {} {}", client.address, why.code, why.reason, why.detail));
  if (why.code == "slow") {
    client.outbox.abandon();
  }
  dismiss(client, why);
  client.deadline = now_ + Limits::kFarewell;
}

void Room::unseat(Client& client) {
  if (const std::optional<int> seat = std::exchange(client.seat, std::nullopt)) {
    seats_.hold(*seat, now_ + options_.limits.grace);
  }
}

void Room::settle() {
  for (const std::shared_ptr<Client>& client : clients_) {
    if (client->is_active() && client->outbox.overfull()) {
      drop(*client,
           {.code = "slow",
            .reason = fmt::format("over {} bytes wait to be read", options_.limits.queue)});
    }
  }
  if (Json current = seats(); current != announced_seats_) {
    announced_seats_ = std::move(current);
    broadcast(to_line(Json::object({{"type", "seats"}, {"seats", announced_seats_}})));
  }
}

// Clients cause these lines, so after the first ones only a few are written. A flood must not fill
// a disk or block a pipe.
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
