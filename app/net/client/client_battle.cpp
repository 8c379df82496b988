#include "app/net/client/client_battle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/net/protocol/lines.hpp"
#include "app/net/protocol/setup.hpp"
#include "app/net/protocol/turns.hpp"
#include "cardtree/output.hpp"
#include "core/session/updates.hpp"

namespace cardtree::net {
namespace {

std::optional<Step> step_from_json(const Json& json) {
  const std::int64_t step = json.integer().value_or(-1);
  return step >= 0 ? std::optional{static_cast<Step>(step)} : std::nullopt;
}

std::string_view seat_notice(std::string_view state) {
  if (state == "player") {
    return "A player has taken {}.";
  }
  if (state == "away") {
    return "The player of {} was dropped, and may come back.";
  }
  return state == "bot" ? "The bot plays {}." : "Waiting for a player for {}.";
}

}  // namespace

Result<void> ClientBattle::read(const Json& message) {
  const std::string& type = message["type"].text();
  if (type == "welcome") {
    return read_welcome(message);
  }
  if (!welcome_step_) {
    return Diagnostic{.message = "the first message is no welcome"};
  }
  if (type == "played") {
    return read_played(message);
  }
  if (type == "refused") {
    refuse(safe_to_print(message["reason"].text()));
  } else if (type == "seats") {
    read_seats(message["seats"]);
  }
  return {};
}

Result<void> ClientBattle::read_welcome(const Json& message) {
  if (!encounter_) {
    // The server decides what happens, so the nearest version that this release has will do.
    const std::int64_t version =
        std::clamp<std::int64_t>(message["rules_version"].integer().value_or(1), 1, kRulesVersion);
    auto linked = Encounter::link(content_.with_rules_version(static_cast<int>(version)),
                                  message["battle"].text());
    if (!linked) {
      return linked.errors();
    }
    encounter_ = *std::move(linked);
  }
  const std::optional<Step> step = step_from_json(message["step"]);
  const std::optional<Step> from = step_from_json(message["from"]);
  const std::optional<Step> seat = step_from_json(message["seat"]);
  if (!step || seat >= static_cast<Step>(encounter_->seats())) {
    return Diagnostic{.message = "a welcome has a bad step or seat"};
  }
  const bool goes_on = was_welcomed() && from == step_ + 1;
  if (!goes_on) {
    if (Result<void> read = read_position(message); !read) {
      return read;
    }
    choice_history_.reset();
    refuse("the connection was lost");
    step_ = from == 0U ? 0 : *step;
    if (from != 0U) {
      updates_.emplace_back(Session::Reset{seen().snapshot()});
    } else if (Result<void> read = read_opening(message["opening"]); !read) {
      return read;
    }
  }
  welcome_step_ = step;
  seat_ = seat ? std::optional{static_cast<int>(*seat)} : std::nullopt;
  token_ = safe_to_print(message["token"].text());
  if (awaited_) {
    awaited_->sent = false;
  }
  read_seats(message["seats"]);
  return {};
}

Result<void> ClientBattle::read_opening(const Json& opening) {
  const Result<ActionTree> setup = tree_from_json(opening["setup"], content_);
  Result<ActionTree> tree = tree_from_json(opening["tree"], content_);
  if (!setup || !tree) {
    return setup ? tree.errors() : setup.errors();
  }
  Snapshot before;
  apply_changes(before, *setup);
  updates_.emplace_back(Session::Reset{std::move(before)});
  updates_.emplace_back(Session::Played{.tree = *std::move(tree)});
  return {};
}

Result<void> ClientBattle::read_position(const Json& message) {
  Result<Battle> battle = Battle::from_seen_state(*encounter_, message["state"]);
  if (!battle) {
    return battle.errors();
  }
  seen_ = *std::move(battle);
  hash_ = safe_to_print(message["view"]["hash"].text());
  return {};
}

Result<void> ClientBattle::read_played(const Json& message) {
  if (step_from_json(message["step"]) != step_ + 1) {
    return Diagnostic{.message = fmt::format("step {} was left out", step_ + 1)};
  }
  Result<Command> command = parse_command(message["command"].text());
  Result<ActionTree> tree = tree_from_json(message["tree"], content_);
  if (!command || !tree) {
    return command ? tree.errors() : command.errors();
  }
  Battle before = seen();
  if (Result<void> read = read_position(message); !read) {
    return read;
  }
  ++step_;
  follow_choice(std::move(before), *command, *tree);
  // Only this client gives commands for its seat, so the seat's next command answers the request.
  const bool requested = awaited_ && command->hero == seat_;
  if (requested) {
    awaited_.reset();
  }
  updates_.emplace_back(Session::Played{
      .command = *std::move(command), .tree = *std::move(tree), .requested = requested});
  return {};
}

void ClientBattle::follow_choice(Battle before, const Command& command, const ActionTree& tree) {
  if (seen().choice() == nullptr) {
    choice_history_.reset();
    return;
  }
  if (before.choice() == nullptr) {
    choice_history_.emplace(std::move(before));
  }
  if (!choice_history_) {
    return;
  }
  choice_history_->add(command, tree);
  if (is_current() && seen().choice()->hero == seat_ && !encounter_->has_secrets()) {
    if (std::optional<Battle> retraced = choice_history_->reconstruct(seen())) {
      seen_ = std::move(retraced);
    }
  }
}

Battle ClientBattle::for_bot() const {
  const bool can_retrace = choice_history_ && encounter_->has_secrets();
  return (can_retrace ? choice_history_->reconstruct(seen()) : std::nullopt).value_or(seen());
}

void ClientBattle::read_seats(const Json& seats) {
  seats_.resize(static_cast<std::size_t>(encounter_->seats()), "player");
  for (std::size_t seat = 0; seat < seats_.size() && seat < seats.items().size(); ++seat) {
    const std::string& state = seats.items()[seat].text();
    if (std::exchange(seats_[seat], state) != state && seat_ != static_cast<int>(seat) &&
        seen().outcome() == Outcome::ongoing) {
      notify(fmt::format(fmt::runtime(seat_notice(state)),
                         seat_name(*encounter_, static_cast<int>(seat))));
    }
  }
}

std::optional<Session::Update> ClientBattle::take_update() { return take_oldest(updates_); }

void ClientBattle::notify(std::string text) {
  updates_.emplace_back(Session::Notice{std::move(text)});
}

void ClientBattle::request(const Command& command) {
  if (awaited_) {
    updates_.emplace_back(
        Session::Refused{command, "the server has not answered the last command"});
  } else {
    awaited_ = {.command = command, .step = step_};
  }
}

// A request that is sent again keeps its step, so the server cannot carry it out twice.
std::optional<Ask> ClientBattle::take_unsent() {
  if (!awaited_ || !is_current() || std::exchange(awaited_->sent, true)) {
    return std::nullopt;
  }
  return Ask{.step = awaited_->step, .command = to_string(awaited_->command)};
}

void ClientBattle::refuse(std::string reason) {
  if (awaited_) {
    updates_.emplace_back(Session::Refused{std::move(awaited_->command), std::move(reason)});
    awaited_.reset();
  }
}

void ClientBattle::resume_in(Hello& hello) const {
  if (was_welcomed()) {
    hello.token = token_;
    hello.watch = !seat_;
    hello.seat.reset();
    hello.from = step_ + 1;
    hello.hash = hash_;
  }
}

}  // namespace cardtree::net
