#include "app/bindings/c/battle_object.hpp"

#include <fmt/core.h>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/errors.hpp"

namespace cardtree::c_api {
namespace {

/// A fault's own message may tell a secret, such as the next card to be drawn.
constexpr const char* kFaultForSeat =
    "the rules faulted, and nothing changed; only CARDTREE_WHOLE_BATTLE is told why";

/// A check of a command that names a place in a file did not refuse it, but faulted.
bool is_fault(const Diagnostics& errors) { return errors.front().where.file != nullptr; }

}  // namespace

BattleObject::BattleObject(std::shared_ptr<ContentObject> content, std::shared_ptr<Writers> writers,
                           Recording recording)
    : content_(std::move(content)),
      writers_(std::move(writers)),
      recording_(std::move(recording)) {}

BattleObject::BattleObject(const BattleObject& other)
    : content_(other.content_),
      writers_(other.writers_),
      recording_(other.recording_),
      followers_(other.followers_) {}

void BattleObject::check_viewer(std::int32_t viewer) const {
  const int seats = recording_.battle().encounter().seats();
  if (viewer < CARDTREE_WHOLE_BATTLE || viewer >= seats) {
    misuse(
        fmt::format("there is no viewer {}; this battle's seats are 0 to {}", viewer, seats - 1));
  }
}

Follower& BattleObject::follower(std::int32_t viewer) {
  check_viewer(viewer);
  Follower& follower = followers_.try_emplace(viewer, recording_.opening(), viewer).first->second;
  while (follower.commands() < recording_.commands()) {
    follower.repeat(recording_.steps()[follower.commands() + 1].command.value());
  }
  return follower;
}

const Battle& BattleObject::seen_by(std::int32_t viewer) {
  return viewer == CARDTREE_WHOLE_BATTLE ? recording_.battle() : follower(viewer).share()->battle();
}

ActionTree BattleObject::apply(std::int32_t viewer, const Command& command) {
  check_viewer(viewer);
  if (viewer == CARDTREE_SPECTATOR) {
    throw Failure{CARDTREE_REFUSED, "a spectator gives no commands"};
  }
  if (viewer != CARDTREE_WHOLE_BATTLE) {
    return apply_for_seat(viewer, command);
  }
  if (const Result<void> allowed = recording_.battle().allows(command); !allowed) {
    fail_with(is_fault(allowed.errors()) ? CARDTREE_FAULT : CARDTREE_REFUSED, allowed.errors());
  }
  return value_or_fail(recording_.apply(command), CARDTREE_FAULT);
}

ActionTree BattleObject::apply_for_seat(std::int32_t seat, const Command& command) {
  if (command.kind == Command::Kind::sandbox) {
    throw Failure{CARDTREE_REFUSED, "a seat may not give sandbox commands"};
  }
  if (command.hero != seat) {
    throw Failure{CARDTREE_REFUSED,
                  fmt::format("seat {} may not speak for seat {}", seat, command.hero)};
  }
  Follower& own = follower(seat);
  const Result<Command> resolved = own.share()->resolve(command);
  if (!resolved && !is_fault(resolved.errors())) {
    fail_with(CARDTREE_REFUSED, resolved.errors());
  }
  Result<ActionTree> tree = resolved ? recording_.apply(*resolved) : resolved.errors();
  if (!tree) {
    throw Failure{CARDTREE_FAULT, kFaultForSeat};
  }
  return own.follow(*resolved, *std::move(tree), recording_.battle());
}

Command command_argument(const char* text, std::string_view name, std::int32_t viewer) {
  Command command = value_or_fail(parse_command(text_argument(text, name)));
  if (viewer <= 0) {
    return command;
  }
  // This cannot be parsed if the text names a seat itself.
  const Result<Command> own = parse_command(fmt::format("seat {} {}", viewer, text));
  return own ? *own : command;
}

std::optional<std::string> refusal_of(const Battle& seen, const Command& command) {
  const Result<void> allowed = seen.allows(command);
  if (allowed) {
    return std::nullopt;
  }
  return is_fault(allowed.errors()) ? "the rules would fault" : allowed.errors().front().message;
}

}  // namespace cardtree::c_api
