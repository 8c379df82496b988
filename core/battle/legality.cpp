#include "core/battle/legality.hpp"

#include <fmt/core.h>

#include <set>

#include "core/battle/named_targets.hpp"
#include "core/rules/boards.hpp"
#include "core/rules/costs.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

constexpr std::size_t kMostAnswersListed = 256;
constexpr std::size_t kMostPlaysListed = 4096;

/// Unwinds the checks.
struct Refusal {
  std::string reason;
};

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> reason, Arguments&&... arguments) {
  throw Refusal{fmt::format(reason, std::forward<Arguments>(arguments)...)};
}

std::vector<Card> cards_at_hand(const Match& match, Unit hero) {
  std::vector<Card> cards;
  for_each_card_at_hand(match.program(), match.state(), hero,
                        [&](Card card) { cards.push_back(card); });
  return cards;
}

const CardDef& linked_card(const Match& match, Card card) {
  return match.program().cards[match.state().cards[card].def];
}

/// The first copy that the command names; of an ability, the first that can be used, if any can.
Card find_card(Match& match, Unit hero, const Command& command) {
  const State& state = match.state();
  const std::vector<Card> cards = cards_at_hand(match, hero);
  Card found = kNoCard;
  for (const Card card : cards) {
    const CardDef& def = linked_card(match, card);
    if ((command.copy && *command.copy != public_id(card)) ||
        (command.from && *command.from != state.public_id(user_of(match.program(), state, card))) ||
        (def.definition->id != command.card && def.definition->full_id != command.card)) {
      continue;
    }
    if (!def.is_ability || obstacle_to(match.reader(), card) == Obstacle::none) {
      return card;
    }
    found = found == kNoCard ? card : found;
  }
  if (found != kNoCard) {
    return found;
  }
  if (command.from) {
    refuse("{} has no '{}' that you can use", to_string(*command.from), command.card);
  }
  std::string held;
  for (const Card card : cards) {
    held += (held.empty() ? "" : ", ") + linked_card(match, card).definition->id;
  }
  refuse("{} '{}' is not in hand; {}", command.copy ? "that copy of" : "the card", command.card,
         held.empty() ? "the hand is empty" : "it holds " + held);
}

void check_obstacles(Match& match, Card card) {
  const State& state = match.state();
  const CardDef& def = linked_card(match, card);
  const std::string& id = def.definition->id;
  switch (obstacle_to(match.reader(), card)) {
    case Obstacle::none:
      return;
    case Obstacle::forbidden:
      refuse("'{}' is not playable now", id);
    case Obstacle::cooling_down:
      refuse("'{}' is cooling down until turn {}", id,
             state.cell(match.program().variables[def.ready_turn], card));
    case Obstacle::too_costly:
      refuse("'{}' costs {} {}, and the hero has {}", id, cost_of(match.interpreter, state, card),
             match.program().variables[def.resource].shown_as,
             state.unit(payer_of(match.program(), state, card), def.resource_slot));
    case Obstacle::used_up:
      refuse("'{}' has been used as often as its limit of {} allows", id, def.limit);
    case Obstacle::no_user:
      refuse("'{}' belongs to {}, who has fallen", id,
             to_string(state.public_id(user_of(match.program(), state, card))));
    case Obstacle::unpaid_cost: {
      const Bill bill = bill_for(match.interpreter, card, *unpaid_cost(match.interpreter, card));
      refuse("'{}' costs {} {}, and only {} can be spent", id, bill.amount, bill.variable->shown_as,
             bill.funds);
    }
    case Obstacle::no_target:
      refuse("'{}' has no target that it can be aimed at", id);
  }
}

Unit find_target(Match& match, Card card, std::optional<UnitId> wanted) {
  const State& state = match.state();
  const std::string& id = linked_card(match, card).definition->id;
  const Mask allowed = targets_of(match.reader(), card);
  const Unit target = wanted ? state.find(*wanted) : nth_unit(state, allowed, 0);
  if (wanted && target == kNoUnit) {
    refuse("there is no {}", to_string(*wanted));
  }
  if (allowed == 0) {
    return kNoUnit;
  }
  if (!wanted && !std::has_single_bit(allowed)) {
    refuse("'{}' needs a target, such as {}", id, to_string(state.public_id(target)));
  }
  if (!has_bit(allowed, target)) {
    refuse("'{}' cannot be aimed at {}{}; it can at {}", id, to_string(*wanted),
           state.standing(target) ? "" : ", who is out of the battle",
           to_string(state.public_id(nth_unit(state, allowed, 0))));
  }
  return target;
}

Picks find_picks(Match& match, Card card, const std::vector<Target>& given) {
  const CardDef& def = linked_card(match, card);
  const std::string& id = def.definition->id;
  if (given.size() > def.targets.size()) {
    refuse("'{}' takes {} target{}, not {}", id, def.targets.size(),
           def.targets.size() == 1 ? "" : "s", given.size());
  }
  Picks picks{};
  for (std::size_t place = 0; place < def.targets.size(); ++place) {
    const std::vector<Target> options = target_options(match, card, picks, place);
    assert(!options.empty() && "each earlier pick leaves the later ones possible");
    const std::string& name = def.definition->body["targets"].items()[place]["as"].text();
    if (place >= given.size() && options.size() > 1) {
      refuse("'{}' needs its {}, such as {}", id, name, to_string(options.front()));
    }
    const Target& target = place < given.size() ? given[place] : options.front();
    if (std::ranges::count(options, target) == 0) {
      refuse("'{}' cannot take {} as its {}; it can take {}", id, to_string(target), name,
             to_string(options.front()));
    }
    picks[place] = pick_of(match.state(), target);
  }
  return picks;
}

void check_answer(const Waiting& waiting, const Command& command) {
  const Choice& choice = waiting.pause.choice;
  if (command.kind != Command::Kind::choose && command.kind != Command::Kind::cancel) {
    refuse("a choice is waiting; answer it with `choose`");
  }
  if (command.hero != choice.hero) {
    refuse("the choice is hero {}'s", choice.hero);
  }
  if (command.kind == Command::Kind::cancel) {
    if (!choice.can_cancel) {
      refuse("too much has been revealed or made to take this back");
    }
    return;
  }
  const auto count = std::ssize(command.picks);
  if (count < choice.min || count > choice.max) {
    refuse("pick {}{}, not {}",
           choice.min == choice.max ? "" : fmt::format("from {} to ", choice.min), choice.max,
           count);
  }
  std::set<int> seen;
  for (const int pick : command.picks) {
    if (pick < 0 || pick >= std::ssize(choice.options)) {
      refuse("there is no option {}; they go from 0 to {}", pick, choice.options.size() - 1);
    }
    if (!seen.insert(pick).second) {
      refuse("option {} is picked twice", pick);
    }
  }
}

Order order_between_battles(const RunState& run, Unit hero, const Command& command) {
  if (command.kind != Command::Kind::go) {
    refuse("no battle is being fought; move on with `go`");
  }
  const std::size_t ways = run.stage == RunStage::map ? run.ways().size() : 1;
  if (command.picks.size() > 1 || (command.picks.empty() && ways > 1)) {
    refuse("take one of the ways, from `go 0` to `go {}`", ways - 1);
  }
  const int way = command.picks.empty() ? 0 : command.picks.front();
  if (way < 0 || std::cmp_greater_equal(way, ways)) {
    refuse("there is no way {}; they go from 0 to {}", way, ways - 1);
  }
  return {.kind = Order::Kind::go, .hero = hero, .way = static_cast<std::uint16_t>(way)};
}

Order checked_order(Match& match, const Command& command) {
  const State& state = match.state();

  if (state.outcome != Outcome::ongoing) {
    refuse("the battle is over");
  }
  const Unit hero = seat_unit(state, command.hero);
  if (hero == kNoUnit) {
    refuse("there is no hero {} to command", command.hero);
  }

  if (match.waiting) {
    check_answer(*match.waiting, command);
    return match.waiting->order;
  }
  if (command.kind == Command::Kind::choose || command.kind == Command::Kind::cancel) {
    refuse("no choice is waiting");
  }
  if (command.kind == Command::Kind::sandbox) {
    return {Order::Kind::sandbox, hero};
  }
  if (state.standing(hero) && state.unit(hero, kEnded) != 0 &&
      settings_of(match.program(), state).turns != nullptr) {
    refuse("it is seat {}'s turn, not seat {}'s", seat_number(state, first_to_act(state)),
           command.hero);
  }
  if (!state.standing(hero) || state.unit(hero, kEnded) != 0) {
    refuse("hero {} has {}", command.hero, state.standing(hero) ? "ended this turn" : "fallen");
  }
  if (!state.in_battle()) {
    return order_between_battles(*state.run, hero, command);
  }
  if (command.kind == Command::Kind::go) {
    refuse("{}", state.run ? "the battle must be won first" : "only a run has rooms to go to");
  }
  if (command.kind == Command::Kind::end) {
    return {Order::Kind::end, hero};
  }
  const Card card = find_card(match, hero, command);
  check_obstacles(match, card);
  if (!linked_card(match, card).targets.empty()) {
    return {Order::Kind::play, hero, card,
            kNoUnit,           0,    find_picks(match, card, command.all_targets())};
  }
  if (!command.targets.empty()) {
    refuse("'{}' cannot be aimed at {}", command.card,
           command.targets.size() > 1 ? "several targets" : to_string(command.targets.front()));
  }
  return {Order::Kind::play, hero, card, find_target(match, card, command.target)};
}

/// Adds each way to finish `answer` with `more` further picks, in rising order.
void list_answers(Command& answer, int more, int options, std::vector<Command>& answers) {
  if (more == 0) {
    answers.push_back(answer);
    return;
  }
  for (int pick = answer.picks.empty() ? 0 : answer.picks.back() + 1;
       pick + more <= options && answers.size() < kMostAnswersListed; ++pick) {
    answer.picks.push_back(pick);
    list_answers(answer, more - 1, options, answers);
    answer.picks.pop_back();
  }
}

/// Adds each way to make the picks from `place` on, until there are `most` commands.
void list_picks(Match& match, Card card, Picks picks, std::size_t place, std::size_t most,
                std::vector<Command>& commands) {
  if (place == linked_card(match, card).targets.size()) {
    commands.push_back(play_command(match, card, kNoUnit, picks));
    return;
  }
  for (const Target& target : target_options(match, card, picks, place)) {
    picks[place] = pick_of(match.state(), target);
    if (commands.size() < most) {
      list_picks(match, card, picks, place + 1, most, commands);
    }
  }
}

void list_plays(Match& match, Card card, std::vector<Command>& commands) {
  try {
    if (obstacle_to(match.reader(), card) != Obstacle::none) {
      return;
    }
    if (!linked_card(match, card).targets.empty()) {
      list_picks(match, card, {}, 0, commands.size() + kMostPlaysListed, commands);
      return;
    }
    const Mask targets = targets_of(match.interpreter, card);
    for (int place = 0; place < std::max(1, std::popcount(targets)); ++place) {
      commands.push_back(play_command(match, card, nth_unit(match.state(), targets, place)));
    }
  } catch (const Fault&) {
    // Listed, so that whoever tries it is told of the fault.
    commands.push_back(play_command(match, card, kNoUnit));
  }
}

}  // namespace

Result<Order> check_command(Match& match, const Command& command) {
  try {
    return checked_order(match, command);
  } catch (const Refusal& refusal) {
    return Diagnostic{refusal.reason};
  } catch (const Fault& fault) {
    return fault.diagnostic;
  }
}

std::vector<Command> legal_commands(Match& match, int hero) {
  std::vector<Command> commands;
  if (match.waiting) {
    const Choice& choice = match.waiting->pause.choice;
    Command answer{Command::Kind::choose, hero};
    for (int size = choice.min; size <= choice.max && hero == choice.hero; ++size) {
      list_answers(answer, size, static_cast<int>(choice.options.size()), commands);
    }
  } else if (!match.state().in_battle()) {
    const RunState& run = *match.state().run;
    const auto ways = static_cast<int>(run.stage == RunStage::map ? run.ways().size() : 1);
    for (int way = 0; way < ways; ++way) {
      if (Command go = go_command(match, hero, way); check_command(match, go)) {
        commands.push_back(std::move(go));
      }
    }
  } else if (const Command end{Command::Kind::end, hero}; check_command(match, end)) {
    for (const Card card : cards_at_hand(match, seat_unit(match.state(), hero))) {
      list_plays(match, card, commands);
    }
    commands.push_back(end);
  }
  return commands;
}

Command go_command(const Match& match, int hero, int way) {
  const RunState& run = *match.state().run;
  const bool has_choice = run.stage == RunStage::map && run.ways().size() > 1;
  return {.kind = Command::Kind::go,
          .hero = hero,
          .picks = has_choice ? std::vector{way} : std::vector<int>{}};
}

Command play_command(const Match& match, Card card, Unit target, const Picks& picks) {
  const State& state = match.state();
  const CardDef& def = linked_card(match, card);
  Command command{Command::Kind::play, seat_number(state, payer_of(match.program(), state, card)),
                  def.definition->id, public_id(card),
                  target != kNoUnit ? std::optional{state.public_id(target)} : std::nullopt};
  for (std::size_t place = 0; place < def.targets.size() && picks[place] != 0; ++place) {
    command.add_target(target_of(state, def.targets[place].kind, picks[place]));
  }
  return command;
}

}  // namespace cardtree::rules
