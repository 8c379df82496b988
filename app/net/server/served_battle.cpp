#include "app/net/server/served_battle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/net/protocol/turns.hpp"
#include "core/session/saves.hpp"

namespace cardtree::net {
namespace {

/// A command that names no seat is the seat's own.
Result<Command> command_of(int seat, std::string_view text) {
  Result<Command> command = parse_command(text);
  const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  if (command && !text.substr(start).starts_with("hero") &&
      !text.substr(start).starts_with("seat")) {
    command->hero = seat;
  }
  return command;
}

/// A fault's message may reveal a secret, such as the next card to be drawn, so only the log gets
/// it.
Refusal fault_without_secrets(const Diagnostics& errors) {
  return {.code = "fault",
          .reason = "the server could not carry it out, and nothing changed",
          .detail = to_string(errors)};
}

Refusal refusal_of(const Diagnostics& errors) {
  return errors.front().where.file ? fault_without_secrets(errors)
                                   : Refusal{.code = "illegal", .reason = errors.front().message};
}

}  // namespace

ServedBattle::ServedBattle(Recording recording, std::filesystem::path file, std::size_t history)
    : recording_(std::move(recording)),
      file_(std::move(file)),
      turn_(recording_.opening().battle.turn()),
      fresh_from_(static_cast<std::size_t>(battle().encounter().seats())) {
  const Opening& opening = recording_.opening();
  const Encounter& encounter = opening.battle.encounter();
  feeds_.emplace_back(opening, Viewer{}, history);
  for (int seat = 0; seat < encounter.seats() && encounter.has_secrets(); ++seat) {
    feeds_.emplace_back(opening, Viewer{seat}, history);
  }
  // A resumed battle is gone through again, so that clients can be sent the trees that they missed.
  Battle again = opening.battle;
  for (const Replay::Step& past : recording_.steps()) {
    if (past.command) {
      announce(*past.command, *again.apply(*past.command), again);
    }
  }
}

const Feed& ServedBattle::feed(std::optional<int> seat) const {
  return feeds_.at(seat && feeds_.size() > 1 ? static_cast<std::size_t>(*seat) + 1 : 0);
}

std::variant<Announcement, Refusal> ServedBattle::apply(int seat, const Ask& ask) {
  const Result<Command> command = command_of(seat, ask.command);
  if (!command) {
    return Refusal{.code = "illegal", .reason = command.errors().front().message};
  }
  if (std::optional<Refusal> refusal = check_seat_and_step(seat, ask.step, *command)) {
    return *refusal;
  }
  const std::optional<Share>& share = feed(seat).share();
  const Result<Command> resolved = share ? share->resolve(*command) : command;
  if (!resolved) {
    return refusal_of(resolved.errors());
  }
  return apply(*resolved);
}

std::variant<Announcement, Refusal> ServedBattle::apply(const Command& command) {
  if (const Result<void> allowed = battle().allows(command); !allowed) {
    return refusal_of(allowed.errors());
  }
  const Result<ActionTree> tree = apply_durably(recording_, command, file_);
  if (!tree) {
    return fault_without_secrets(tree.errors());
  }
  return announce(command, *tree, battle());
}

std::optional<Refusal> ServedBattle::check_seat_and_step(int seat, Step seen,
                                                         const Command& command) const {
  if (command.kind == Command::Kind::sandbox) {
    return Refusal{.code = "sandbox", .reason = "a server takes no sandbox commands"};
  }
  if (command.hero != seat) {
    return Refusal{.code = "seat",
                   .reason = "your seat is " + seat_name(battle().encounter(), seat)};
  }
  const bool answers = command.kind == Command::Kind::choose ||
                       command.kind == Command::Kind::cancel || command.kind == Command::Kind::go;
  if (seen > step() || seen < (answers ? step() : fresh_from_[static_cast<std::size_t>(seat)])) {
    return Refusal{
        .code = "stale",
        .reason = fmt::format("it rests on step {}, but the battle is at step {}", seen, step())};
  }
  return std::nullopt;
}

Announcement ServedBattle::announce(const Command& command, const ActionTree& tree,
                                    const Battle& after) {
  Announcement announcement;
  for (Feed& each : feeds_) {
    announcement.lines.push_back(each.announce(command, tree, after));
  }
  const Encounter& encounter = after.encounter();
  const bool is_new_turn = std::exchange(turn_, after.turn()) != after.turn();
  for (int seat = 0; seat < encounter.seats(); ++seat) {
    if (is_new_turn || seat == command.hero ||
        encounter.seat(seat).side != encounter.seat(command.hero).side) {
      fresh_from_[static_cast<std::size_t>(seat)] = step();
    }
  }
  return announcement;
}

}  // namespace cardtree::net
