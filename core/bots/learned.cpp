#include "core/bots/learned.hpp"

#include <algorithm>

#include "core/battle/legality.hpp"
#include "core/rules/keys.hpp"
#include "core/rules/random_policy.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"

namespace cardtree::bots {
namespace {

/// The reverse of how the rules describe an option.
rules::OpenChoice::Option in_numbers(const rules::Match& match, const Choice::Option& option) {
  using rules::Kind;
  const rules::Program& program = match.program();
  if (option.card) {
    return {option.branch, Kind::card, match.state().find(*option.card)};
  }
  if (option.unit) {
    return {option.branch, Kind::unit, match.state().find(*option.unit)};
  }
  if (option.tile) {
    return {option.branch, Kind::tile, tile_number(*option.tile)};
  }
  if (option.definition == nullptr) {
    const bool is_item = option.branch == nullptr || option.branch->find("for") != nullptr;
    const std::optional<std::int64_t> number = Json{option.label}.integer();
    return {option.branch, is_item && number ? Kind::integer : Kind::none, number.value_or(0)};
  }
  const std::pair<Kind, rules::Value> counts[] = {
      {Kind::card_def, program.cards.count()},  {Kind::unit_def, program.units.count()},
      {Kind::status, program.statuses.count()}, {Kind::keyword, program.keywords.count()},
      {Kind::zone, program.zones.count()},      {Kind::card_type, program.card_types.count()},
      {Kind::action, program.actions.count()},  {Kind::variable, program.variables.count()},
      {Kind::battle, program.battles.count()},  {Kind::room, program.rooms.count()}};
  for (const auto& [kind, count] : counts) {
    for (rules::Value item = 1; item < count; ++item) {
      if (rules::definition_of(program, kind, item) == option.definition) {
        return {option.branch, kind, item};
      }
    }
  }
  return {option.branch};
}

}  // namespace

void LearnedPlayer::begin_decision(rules::Unit /*seat*/) { has_hidden_ = false; }

std::size_t LearnedPlayer::pick(const Options& options) {
  const Network& network = policy_->parts[Policy::part_for(interpreter().state)].picks;
  if (!std::exchange(has_hidden_, true)) {
    features().describe_briefly(terms_);
    hidden_ = network.hidden_layer(terms_.all());
  }
  if (scores_.size() < options.size()) {
    scores_.resize(options.size());
  }
  std::size_t best = 0;
  for (std::size_t place = 0; place < options.size(); ++place) {
    scores_[place] = network.score(hidden_, options.terms_of(place));
    best = scores_[place] > scores_[best] ? place : best;
  }
  return best;
}

float LearnedPlayer::foreseen_worth() {
  const Network& network = policy_->parts[Policy::part_for(interpreter().state)].worth;
  features().describe_fully(terms_);
  return network.score(network.hidden_layer(terms_.all()), Policy::kWorth);
}

Command LearnedPlayer::command(const Battle& battle, int seat) {
  rules::Match& match = battle.match();
  const rules::Unit unit = rules::seat_unit(match.state(), seat);
  attend(match.reader());
  if (const Choice* choice = battle.choice()) {
    asked = {unit, choice->min, choice->max, choice->asker, choice->purpose};
    for (const Choice::Option& option : choice->options) {
      asked.options.push_back(in_numbers(match, option));
    }
    Command command{.kind = Command::Kind::choose, .hero = seat};
    command.picks.resize(choice->options.size());
    command.picks.resize(static_cast<std::size_t>(answer(command.picks)));
    return command;
  }
  try {
    const rules::Order order = next_order(unit);
    if (order.kind == rules::Order::Kind::go) {
      return rules::go_command(match, seat, order.way);
    }
    return order.kind == rules::Order::Kind::play
               ? rules::play_command(match, order.card, order.target, order.picks)
               : Command{.kind = Command::Kind::end, .hero = seat};
  } catch (const rules::Fault&) {
    // A card's cost or condition is at fault. The random bot's command then reports it.
    Generator dice;
    return random_command(battle, seat, dice);
  }
}

void LearnedPlayer::play_orders(TreeReader* reader, EarlyStop stop) {
  const rules::State& state = interpreter().state;
  for (Caps caps; state.outcome == Outcome::ongoing && !stop.is_flagged();) {
    const rules::Order order = next_order(rules::first_to_act(state));
    if (caps.forbid(state, order)) {
      return;
    }
    carry_out_at_once(interpreter(), order, reader);
  }
}

bool LearnedPlayer::play(Battle& battle, std::uint64_t seed, TreeReader* reader, EarlyStop stop) {
  battle.match().waiting.reset();
  const Attendance attendance{*this, battle.match().interpreter};
  counts = {};
  try {
    rules::populate(interpreter(), seed);
    carry_out_at_once(interpreter(), {}, reader);
    play_orders(reader, stop);
  } catch (const rules::Fault&) {
    return false;
  }
  return true;
}

bool LearnedPlayer::play_on(Battle& battle, EarlyStop stop) {
  const Attendance attendance{*this, battle.match().interpreter};
  counts = {};
  try {
    finish_waiting(battle);
    play_orders(nullptr, stop);
  } catch (const rules::Fault&) {
    return false;
  }
  return true;
}

void finish_waiting(Battle& battle) {
  if (battle.choice() != nullptr) {
    Generator unused;
    battle.match().finish_waiting(unused);
    battle.match().interpreter.policy = nullptr;
  }
}

void carry_out_at_once(rules::Interpreter& interpreter, const rules::Order& order,
                       TreeReader* reader) {
  interpreter.answers_used = 0;
  reader == nullptr ? rules::carry_out(interpreter, order)
                    : rules::carry_out_recorded(interpreter, order, *reader);
}

}  // namespace cardtree::bots
