#include "app/net/server/room.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/net/protocol/turns.hpp"

// What clients say, and the answers. Who stays connected is decided in room_connections.cpp.
namespace cardtree::net {
namespace {

/// What the server does for a player who has thought too long: the least that it may.
Command least_command(const Battle& battle, int seat) {
  const std::vector<Command> legal = battle.legal_commands(seat);
  const bool ends = battle.choice() == nullptr && can_act(battle, seat);
  return ends || legal.empty() ? Command{.kind = Command::Kind::end, .hero = seat} : legal.front();
}

bool is_spectator(const std::shared_ptr<Client>& client) {
  return client->stage == Client::Stage::admitted && !client->seat;
}

}  // namespace

Room::Room(Recording recording, RoomOptions options, Instant now)
    : options_(std::move(options)),
      served_(std::move(recording), options_.replay, options_.limits.history()),
      seats_(battle().encounter().seats(), options_.keys, keys_file(options_.replay),
             now + options_.limits.grace),
      packs_(digest_packs(battle().encounter().content())),
      announced_seats_(seats()),
      bot_may_start_(seats_.count(Seats::Status::away) >= std::max(1, options_.players)),
      thinking_since_(now),
      now_(now) {}

void Room::receive(Client& client, std::string_view bytes, Instant now) {
  now_ = now;
  if (client.is_active()) {
    client.input.append(bytes);
  }
  while (client.is_active()) {
    if (const std::optional<std::string> line = client.input.take()) {
      handle(client, *line);
    } else if (client.input.overflowed()) {
      drop(client, {.code = "oversized",
                    .reason = fmt::format("a message is over {} bytes", kMaxRequestBytes)});
    } else {
      break;
    }
  }
  settle();
}

void Room::handle(Client& client, std::string_view line) {
  if (!client.rate_limiter.spend(now_)) {
    drop(client, {.code = "rate",
                  .reason = fmt::format("over {} messages a second", Limits::kRequestsPerSecond)});
    return;
  }
  const Result<Request> request = parse_request(line);
  if (!request) {
    drop(client, {.code = "malformed", .reason = safe_to_print(request.errors().front().message)});
    return;
  }
  const auto* hello = std::get_if<Hello>(&*request);
  if ((hello != nullptr) != (client.stage == Client::Stage::arriving)) {
    drop(client, {.code = "malformed", .reason = "the first message, and no other, must be hello"});
    return;
  }
  client.deadline = now_ + options_.limits.idle;
  if (hello != nullptr) {
    greet(client, *hello);
  } else if (const auto* ask = std::get_if<Ask>(&*request)) {
    answer(client, *ask);
  } else if (std::holds_alternative<Ping>(*request)) {
    static const Line pong = to_line(Json::object({{"type", "pong"}}));
    send(client, pong);
  } else {
    if (const std::optional<int> seat = std::exchange(client.seat, std::nullopt)) {
      seats_.release(*seat);
    }
    dismiss(client, {.code = "left", .reason = "you left"});
  }
}

std::optional<Refusal> Room::check_hello(const Hello& hello) const {
  if (hello.protocol != kProtocol) {
    return Refusal{
        .code = "protocol",
        .reason = fmt::format("this server speaks protocol {}, not {}", kProtocol, hello.protocol)};
  }
  if (const std::string& code = seats_.keys().code; !code.empty() && !same_key(code, hello.code)) {
    return Refusal{.code = "code",
                   .reason = hello.code.empty() ? "this server needs a join code"
                                                : "that is not the join code"};
  }
  const std::string differences = hello.packs ? pack_differences(packs_, *hello.packs) : "";
  if (!differences.empty()) {
    return Refusal{.code = "content", .reason = safe_to_print(differences)};
  }
  return std::nullopt;
}

void Room::greet(Client& client, const Hello& hello) {
  if (const std::optional<Refusal> refusal = check_hello(hello)) {
    drop(client, *refusal);
    return;
  }
  const auto claim = seats_.claim(hello);
  if (const auto* refusal = std::get_if<Refusal>(&claim)) {
    drop(client, *refusal);
    return;
  }
  const std::optional<int> seat = std::get<std::optional<int>>(claim);
  const auto spectators = static_cast<std::size_t>(std::ranges::count_if(clients_, is_spectator));
  if (!seat && spectators >= options_.limits.spectators) {
    drop(client, {.code = "full",
                  .reason = fmt::format("at most {} may watch", options_.limits.spectators)});
    return;
  }
  // A player often comes back before its old connection is known to be dead.
  for (const std::shared_ptr<Client>& other : clients_) {
    if (seat && other->seat == seat) {
      other->seat.reset();
      drop(*other, {.code = "replaced", .reason = "your token was used by another connection"});
    }
  }
  client.seat = seat;
  settle();
  welcome(client, hello);
}

void Room::welcome(Client& client, const Hello& hello) {
  const Definition* definition = battle().encounter().battle();
  Json message = Json::object({{"type", "welcome"},
                               {"protocol", kProtocol},
                               {"battle", definition != nullptr ? definition->full_id : ""},
                               {"packs", to_json(packs_)},
                               {"rules_version", battle().encounter().content().rules_version()},
                               {"idle_seconds", options_.limits.idle.count()},
                               {"seats", seats()},
                               {"seat", client.seat ? Json{*client.seat} : Json{}}});
  if (is_duel(battle().encounter())) {
    Json& units = message.set("seat_units", Json::array());
    for (int seat = 0; seat < battle().encounter().seats(); ++seat) {
      units.push(to_string(battle().encounter().seat(seat)));
    }
  }
  if (options_.limits.think.count() > 0) {
    message.set("think_seconds", options_.limits.think.count());
  }
  if (client.seat) {
    message.set("token", seats_.keys().tokens[static_cast<std::size_t>(*client.seat)]);
    log_client(fmt::format("{} took seat {}", client.address, *client.seat));
  }
  const std::vector<Line> missed = served_.feed(client.seat).fill_welcome(hello, message);
  client.stage = Client::Stage::admitted;
  send(client, to_line(message));
  for (const Line& line : missed) {
    send(client, line);
  }
  if (is_over()) {
    dismiss(client, farewell(client));
  }
  bot_may_start_ = bot_may_start_ || seats_.count(Seats::Status::taken) >= options_.players;
}

void Room::answer(Client& client, const Ask& ask) {
  const std::optional<Refusal> refusal =
      client.seat ? tell(served_.apply(*client.seat, ask), ask.command)
                  : Refusal{.code = "seat", .reason = "a spectator gives no commands"};
  if (!refusal) {
    client.rate_limiter.refund();
    bot_streak_ = {};
    return;
  }
  send(client, to_line(Json::object({{"type", "refused"},
                                     {"step", ask.step},
                                     {"command", safe_to_print(ask.command)},
                                     {"code", refusal->code},
                                     {"reason", safe_to_print(refusal->reason)}})));
}

std::optional<Refusal> Room::tell(const std::variant<Announcement, Refusal>& result,
                                  std::string_view command) {
  if (const auto* refusal = std::get_if<Refusal>(&result)) {
    if (!refusal->detail.empty()) {
      log_client(fmt::format("\"{}\" failed: {}", safe_to_print(command), refusal->detail));
    }
    return *refusal;
  }
  thinking_since_ = now_;
  for (const std::shared_ptr<Client>& client : clients_) {
    if (client->stage != Client::Stage::admitted) {
      continue;
    }
    send(*client, std::get<Announcement>(result).for_seat(client->seat));
    if (is_over()) {
      dismiss(*client, farewell(*client));
    }
  }
  return std::nullopt;
}

bool Room::give(const Command& command) {
  return !tell(served_.apply(command), to_string(command));
}

Refusal Room::farewell(const Client& client) const {
  std::string reason = "the battle is over";
  if (client.seat && is_duel(battle().encounter())) {
    reason += fmt::format("; your result: {}", to_string(outcome_for(battle(), *client.seat)));
  }
  return {.code = "over", .reason = std::move(reason)};
}

void Room::enforce_thinking_time() {
  const std::chrono::seconds allowed = options_.limits.think;
  // Nobody's time runs while the battle waits for a player to come, or while none is there.
  const bool lacks_a_player =
      seats_.count(Seats::Status::taken) == 0 ||
      (served_.step() == 0 && !options_.bot && seats_.count(Seats::Status::empty) > 0);
  if (allowed.count() == 0 || lacks_a_player || is_over()) {
    thinking_since_ = now_;
  }
  if (allowed.count() == 0 || now_ < thinking_since_ + allowed) {
    return;
  }
  thinking_since_ = now_;
  const int seat = battle().next_hero().value_or(0);
  const Command command = least_command(battle(), seat);
  if (give(command)) {
    log_client(
        fmt::format("seat {} took over {} s: {}", seat, allowed.count(), to_string(command)));
  }
}

bool Room::play_empty_seat(Instant now) {
  now_ = now;
  const bool attended = options_.players == 0 || seats_.count(Seats::Status::taken) > 0;
  if (!options_.bot || !bot_may_start_ || !attended || bot_stuck_at_ == served_.step()) {
    return false;
  }
  for (int seat = 0; seat < battle().encounter().seats(); ++seat) {
    if (seats_.statuses()[static_cast<std::size_t>(seat)] != Seats::Status::empty ||
        !can_act(battle(), seat)) {
      continue;
    }
    const Command command = options_.bot->decide(battle(), seat);
    const Command end{.kind = Command::Kind::end, .hero = seat};
    const auto try_out = [&](const Command& each) {
      return bot_streak_.admits(battle(), each) && give(each);
    };
    if ((options_.players == 0 && bots::is_past_the_caps(battle())) ||
        (!try_out(command) && !try_out(end))) {
      options_.log(fmt::format("the bot gave up on turn {}, and waits for a player to act",
                               battle().turn()));
      bot_stuck_at_ = served_.step();
    }
    settle();
    return true;
  }
  return false;
}

Json Room::seats() const {
  Json list = Json::array();
  for (const Seats::Status status : seats_.statuses()) {
    if (status == Seats::Status::empty) {
      list.push(options_.bot ? "bot" : "empty");
    } else {
      list.push(status == Seats::Status::taken ? "player" : "away");
    }
  }
  return list;
}

}  // namespace cardtree::net
