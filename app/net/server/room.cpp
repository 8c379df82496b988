#include "app/net/server/room.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/net/protocol/turns.hpp"
#include "core/bots/policies.hpp"

// What clients say, and the answers. Who stays connected is decided in room_door.cpp.
namespace cardtree::net {
namespace {

Refusal battle_is_over() { return {.code = "over", .reason = "the battle is over"}; }

bool is_spectator(const std::shared_ptr<Guest>& guest) {
  return guest->stage == Guest::Stage::admitted && !guest->seat;
}

}  // namespace

Room::Room(Recording recording, RoomOptions options, Instant now)
    : options_(std::move(options)),
      referee_(std::move(recording), options_.replay, options_.limits.history()),
      seating_(battle().encounter().seats(), options_.keys, keys_file(options_.replay),
               now + options_.limits.grace),
      packs_(mark_packs(battle().encounter().content())),
      announced_seats_(seats()),
      bot_may_start_(seating_.count(Seating::State::away) >= std::max(1, options_.players)),
      now_(now) {}

void Room::receive(Guest& guest, std::string_view bytes, Instant now) {
  now_ = now;
  if (guest.is_heard()) {
    guest.input.append(bytes);
  }
  while (guest.is_heard()) {
    if (const std::optional<std::string> line = guest.input.take()) {
      handle(guest, *line);
    } else if (guest.input.overflowed()) {
      drop(guest, {.code = "oversized",
                   .reason = fmt::format("a message is over {} bytes", kMaxRequestBytes)});
    } else {
      break;
    }
  }
  settle();
}

void Room::handle(Guest& guest, std::string_view line) {
  if (!guest.allowance.spend(now_)) {
    drop(guest, {.code = "rate",
                 .reason = fmt::format("over {} messages a second", Limits::kRequestsPerSecond)});
    return;
  }
  const Result<Request> request = parse_request(line);
  if (!request) {
    drop(guest, {.code = "malformed", .reason = defused(request.errors().front().message)});
    return;
  }
  const auto* hello = std::get_if<Hello>(&*request);
  if ((hello != nullptr) != (guest.stage == Guest::Stage::arriving)) {
    drop(guest, {.code = "malformed", .reason = "the first message, and no other, must be hello"});
    return;
  }
  guest.deadline = now_ + options_.limits.idle;
  if (hello != nullptr) {
    greet(guest, *hello);
  } else if (const auto* ask = std::get_if<Ask>(&*request)) {
    answer(guest, *ask);
  } else if (std::holds_alternative<Ping>(*request)) {
    static const Line pong = to_line(Json::object({{"type", "pong"}}));
    send(guest, pong);
  } else {
    if (const std::optional<int> seat = std::exchange(guest.seat, std::nullopt)) {
      seating_.release(*seat);
    }
    dismiss(guest, {.code = "left", .reason = "you left"});
  }
}

std::optional<Refusal> Room::vet(const Hello& hello) const {
  if (hello.protocol != kProtocol) {
    return Refusal{
        .code = "protocol",
        .reason = fmt::format("this server speaks protocol {}, not {}", kProtocol, hello.protocol)};
  }
  if (const std::string& code = seating_.keys().code;
      !code.empty() && !same_key(code, hello.code)) {
    return Refusal{.code = "code",
                   .reason = hello.code.empty() ? "this server needs a join code"
                                                : "that is not the join code"};
  }
  const std::string differences = hello.packs ? pack_differences(packs_, *hello.packs) : "";
  if (!differences.empty()) {
    return Refusal{.code = "content", .reason = defused(differences)};
  }
  return std::nullopt;
}

void Room::greet(Guest& guest, const Hello& hello) {
  if (const std::optional<Refusal> refusal = vet(hello)) {
    drop(guest, *refusal);
    return;
  }
  const auto claim = seating_.claim(hello);
  if (const auto* refusal = std::get_if<Refusal>(&claim)) {
    drop(guest, *refusal);
    return;
  }
  const std::optional<int> seat = std::get<std::optional<int>>(claim);
  const auto spectators = static_cast<std::size_t>(std::ranges::count_if(guests_, is_spectator));
  if (!seat && spectators >= options_.limits.spectators) {
    drop(guest, {.code = "full",
                 .reason = fmt::format("at most {} may watch", options_.limits.spectators)});
    return;
  }
  // A player often comes back before its old connection is known to be dead.
  for (const std::shared_ptr<Guest>& other : guests_) {
    if (seat && other->seat == seat) {
      other->seat.reset();
      drop(*other, {.code = "replaced", .reason = "your token was used by another connection"});
    }
  }
  guest.seat = seat;
  settle();
  welcome(guest, hello);
}

void Room::welcome(Guest& guest, const Hello& hello) {
  const Definition* definition = battle().encounter().battle();
  Json message = Json::object({{"type", "welcome"},
                               {"protocol", kProtocol},
                               {"battle", definition != nullptr ? definition->full_id : ""},
                               {"packs", to_json(packs_)},
                               {"idle_seconds", options_.limits.idle.count()},
                               {"seats", seats()},
                               {"seat", guest.seat ? Json{*guest.seat} : Json{}}});
  if (guest.seat) {
    message.set("token", seating_.keys().tokens[static_cast<std::size_t>(*guest.seat)]);
    log_client(fmt::format("{} took seat {}", guest.address, *guest.seat));
  }
  const std::vector<Line> missed = referee_.brief(hello, message);
  guest.stage = Guest::Stage::admitted;
  send(guest, to_line(message));
  for (const Line& line : missed) {
    send(guest, line);
  }
  if (is_over()) {
    dismiss(guest, battle_is_over());
  }
  bot_may_start_ = bot_may_start_ || seating_.count(Seating::State::taken) >= options_.players;
}

void Room::answer(Guest& guest, const Ask& ask) {
  const std::optional<Refusal> refusal =
      guest.seat ? play(*guest.seat, ask)
                 : Refusal{.code = "seat", .reason = "a spectator gives no commands"};
  if (!refusal) {
    guest.allowance.refund();
    return;
  }
  send(guest, to_line(Json::object({{"type", "refused"},
                                    {"step", ask.step},
                                    {"command", defused(ask.command)},
                                    {"code", refusal->code},
                                    {"reason", defused(refusal->reason)}})));
}

std::optional<Refusal> Room::play(int seat, const Ask& ask) {
  const auto verdict = referee_.judge(seat, ask);
  if (const auto* refusal = std::get_if<Refusal>(&verdict)) {
    if (!refusal->detail.empty()) {
      log_client(fmt::format("\"{}\" failed: {}", defused(ask.command), refusal->detail));
    }
    return *refusal;
  }
  broadcast(std::get<Line>(verdict));
  if (is_over()) {
    for (const std::shared_ptr<Guest>& guest : guests_) {
      if (guest->stage == Guest::Stage::admitted) {
        dismiss(*guest, battle_is_over());
      }
    }
  }
  return std::nullopt;
}

bool Room::play_empty_seat(Instant now) {
  now_ = now;
  const bool attended = options_.players == 0 || seating_.count(Seating::State::taken) > 0;
  if (!options_.bot || !bot_may_start_ || !attended || bot_stuck_at_ == referee_.step() ||
      (options_.players == 0 && bots::is_past_the_caps(battle()))) {
    return false;
  }
  for (int seat = 0; seat < battle().encounter().seats(); ++seat) {
    if (seating_.states()[static_cast<std::size_t>(seat)] != Seating::State::empty ||
        !can_act(battle(), seat)) {
      continue;
    }
    const std::string command = to_string(options_.bot->decide(battle(), seat));
    if (play(seat, {.step = referee_.step(), .command = command}) &&
        play(seat, {.step = referee_.step(), .command = "end"})) {
      bot_stuck_at_ = referee_.step();
    }
    settle();
    return true;
  }
  return false;
}

Json Room::seats() const {
  Json list = Json::array();
  for (const Seating::State state : seating_.states()) {
    if (state == Seating::State::empty) {
      list.push(options_.bot ? "bot" : "empty");
    } else {
      list.push(state == Seating::State::taken ? "player" : "away");
    }
  }
  return list;
}

}  // namespace cardtree::net
