#include "app/net/server/served_battle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/net/protocol/setup.hpp"
#include "cardtree/output.hpp"
#include "core/session/saves.hpp"

namespace cardtree::net {
namespace {

/// A command that names no hero is the seat's own.
Result<Command> command_of(int seat, std::string_view text) {
  Result<Command> command = parse_command(text);
  const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  if (command && !text.substr(start).starts_with("hero")) {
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

void add_members(Json& message, const Json& more) {
  message.members().insert(message.members().end(), more.members().begin(), more.members().end());
}

}  // namespace

ServedBattle::ServedBattle(Recording recording, std::filesystem::path file, std::size_t history)
    : recording_(std::move(recording)),
      file_(std::move(file)),
      fresh_from_(static_cast<std::size_t>(battle().encounter().seats())),
      history_limit_(history) {
  const Opening& opening = recording_.opening();
  opening_ =
      Json::object({{"setup", to_json(setup_tree(opening))}, {"tree", to_json(opening.tree)}});
  // A resumed battle is gone through again, so that clients can be sent the trees that they missed.
  Battle again = opening.battle;
  set_position(again);
  for (const Replay::Step& past : recording_.steps()) {
    if (past.command) {
      announce(*past.command, *again.apply(*past.command), again);
    }
  }
}

std::variant<Line, Refusal> ServedBattle::apply(int seat, const Ask& ask) {
  const Result<Command> command = command_of(seat, ask.command);
  if (!command) {
    return Refusal{.code = "illegal", .reason = command.errors().front().message};
  }
  if (std::optional<Refusal> refusal = check_command(seat, ask.step, *command)) {
    return *refusal;
  }
  const Result<ActionTree> tree = apply_durably(recording_, *command, file_);
  if (!tree) {
    return fault_without_secrets(tree.errors());
  }
  return announce(*command, *tree, battle());
}

std::optional<Refusal> ServedBattle::check_command(int seat, Step seen,
                                                   const Command& command) const {
  if (command.kind == Command::Kind::sandbox) {
    return Refusal{.code = "sandbox", .reason = "a server takes no sandbox commands"};
  }
  if (command.hero != seat) {
    return Refusal{.code = "seat", .reason = fmt::format("your seat is hero {}", seat)};
  }
  const bool answers = command.kind == Command::Kind::choose ||
                       command.kind == Command::Kind::cancel || command.kind == Command::Kind::go;
  if (seen > step() || seen < (answers ? step() : fresh_from_[static_cast<std::size_t>(seat)])) {
    return Refusal{
        .code = "stale",
        .reason = fmt::format("it rests on step {}, but the battle is at step {}", seen, step())};
  }
  if (const Result<void> allowed = battle().allows(command); !allowed) {
    const Diagnostic& why = allowed.errors().front();
    return why.where.file ? fault_without_secrets(allowed.errors())
                          : Refusal{.code = "illegal", .reason = why.message};
  }
  return std::nullopt;
}

Line ServedBattle::announce(const Command& command, const ActionTree& tree, const Battle& after) {
  const int turn_before = turn_;
  set_position(after);
  if (turn_ != turn_before) {
    std::ranges::fill(fresh_from_, step());
  }
  fresh_from_[static_cast<std::size_t>(command.hero)] = step();

  Json message =
      Json::object({{"type", "played"}, {"hero", command.hero}, {"command", to_string(command)}});
  add_members(message, position_);
  message.set("tree", to_json(tree));
  Line line = to_line(message);
  history_.push_back(line);
  history_bytes_ += line->size();
  while (history_bytes_ > history_limit_) {
    history_bytes_ -= history_.front()->size();
    history_.pop_front();
  }
  return line;
}

void ServedBattle::set_position(const Battle& battle) {
  hashes_.push_back(battle.seen_hash());
  turn_ = battle.turn();
  Json legal = Json::array();
  for (int hero = 0; hero < battle.encounter().seats(); ++hero) {
    Json& commands = legal.push(Json::array());
    for (const Command& command : battle.legal_commands(hero)) {
      commands.push(to_string(command));
    }
  }
  position_ = Json::object({{"step", step()},
                            {"view", to_json(battle, hashes_.back())},
                            {"legal", std::move(legal)},
                            {"state", battle.seen_state()}});
}

std::vector<Line> ServedBattle::fill_welcome(const Hello& hello, Json& welcome) const {
  add_members(welcome, position_);
  const Step from = hello.from.value_or(0);
  const Step first_played = std::max<Step>(from, 1);
  const bool kept = first_played <= step() + 1 && first_played + history_.size() > step();
  const bool follows = kept && (from == 0 || hashes_[from - 1] == hello.hash);
  if (!follows || (!hello.from && step() > 0)) {
    return {};
  }
  welcome.set("from", from);
  if (from == 0) {
    welcome.set("opening", opening_);
  }
  return {history_.end() - static_cast<std::ptrdiff_t>(step() + 1 - first_played), history_.end()};
}

}  // namespace cardtree::net
