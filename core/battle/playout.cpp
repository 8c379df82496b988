#include "core/battle/playout.hpp"

#include "core/battle/legality.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/random_policy.hpp"
#include "core/rules/seats.hpp"

namespace cardtree {

Standing standing(const Battle& battle) {
  const rules::State& state = battle.match().state();
  Standing now{state.outcome, state.turn, state.cards_played};
  const rules::Mask heroes = rules::vital_heroes(battle.match().program(), state);
  for (rules::Unit unit = rules::kFirstUnit; unit < rules::as_unit(state.unit_count); ++unit) {
    if (rules::has_bit(heroes, unit)) {
      now.hero_hp += state.unit(unit, rules::kHp);
      now.hero_max_hp += state.unit(unit, rules::kMaxHp);
      now.hero_block += state.unit(unit, rules::kBlock);
    } else if (state.is_enemy(unit) && state.unit(unit, rules::kGone) == 0) {
      now.enemy_hp += state.unit(unit, rules::kHp);
      now.enemy_max_hp += state.unit(unit, rules::kMaxHp);
    }
  }
  if (state.run) {
    now.stage = state.run->stage;
    now.battles = state.run->battles_begun;
    now.earlier_turns = state.run->log.turns;
    now.earlier_plays = state.run->log.plays;
    now.last_battle = state.run->result;
  }
  return now;
}

Command random_command(const Battle& battle, int hero, Generator& policy) {
  rules::Match& match = battle.match();
  if (const Choice* choice = battle.choice()) {
    Command answer{Command::Kind::choose, hero};
    answer.picks.resize(choice->options.size());
    answer.picks.resize(rules::pick_at_random(answer.picks, choice->min, choice->max, policy));
    return answer;
  }
  try {
    const rules::Order order =
        rules::random_order(match.reader(), rules::seat_unit(match.state(), hero), policy);
    if (order.kind == rules::Order::Kind::go) {
      return rules::go_command(match, hero, order.way);
    }
    return order.kind == rules::Order::Kind::play
               ? rules::play_command(match, order.card, order.target, order.picks)
               : Command{Command::Kind::end, hero};
  } catch (const rules::Fault&) {
    // A card's cost or condition is at fault; playing that card reports it.
    const std::vector<Command> commands = rules::legal_commands(match, hero);
    const auto faulty = std::ranges::find_if(
        commands, [&](const Command& command) { return !rules::check_command(match, command); });
    return faulty != commands.end() ? *faulty : Command{Command::Kind::end, hero};
  }
}

Result<void> play_out(Battle& battle, Generator& policy, int last_turn, TreeReader* reader,
                      EarlyStop early) {
  rules::Match& match = battle.match();
  if (match.waiting && !match.waiting->resumable) {
    return Diagnostic{"a battle read from a seen state cannot answer a choice"};
  }
  try {
    if (match.waiting) {
      match.finish_waiting(policy);
    }
    rules::play_at_random(match.interpreter, policy,
                          {last_turn, early.plays, kEndCap, early.battles, early.flag}, reader);
  } catch (const rules::Fault& fault) {
    return fault.diagnostic;
  }
  return {};
}

Result<void> restart(Battle& battle, std::uint64_t seed, TreeReader* reader) {
  return battle.match().restart(seed, reader, nullptr);
}

Result<void> play_anew(Battle& battle, std::uint64_t seed, Generator& policy, EarlyStop early) {
  Result<void> started = battle.match().restart(seed, nullptr, &policy);
  return started ? play_out(battle, policy, kTurnCap, nullptr, early) : started;
}

std::size_t state_bytes(const Battle& battle) {
  const rules::Match& match = battle.match();
  return match.state().bytes() + (match.waiting ? match.before.bytes() : 0);
}

}  // namespace cardtree
