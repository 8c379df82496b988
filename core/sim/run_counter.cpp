#include "core/sim/run_counter.hpp"

#include "core/battle/match.hpp"
#include "core/rules/runs.hpp"

namespace cardtree::sim {
namespace {

/// A variable's bare id, or "" if it is no figure.
std::string_view figure_name(const rules::Program& program, const rules::Variable& variable) {
  const bool is_the_floor = &variable == &program.variables[program.run_built_ins.floor];
  if (variable.type != rules::Kind::integer || variable.on == rules::On::card || is_the_floor) {
    return {};
  }
  return variable.definition != nullptr ? variable.definition->id : variable.shown_as;
}

/// A unit's variable is summed over the party.
rules::Value figure_of(const rules::State& state, const rules::Variable& variable) {
  if (variable.on == rules::On::battle) {
    return state.cell(variable, 0);
  }
  rules::Value sum = 0;
  for (const rules::Unit hero : rules::UnitsIn{state.seats}) {
    sum += state.cell(variable, hero);
  }
  return sum;
}

std::string end_id(const rules::Program& program, rules::Value battle, rules::Value room) {
  const Definition* definition =
      battle != 0 ? program.battles[battle].definition : program.rooms[room].definition;
  return definition != nullptr ? definition->full_id : program.battles[battle].key;
}

/// A battle that a pool writes as a list is called by its enemies.
std::string battle_name(const rules::Program& program, const rules::BattleDef& battle,
                        const Writer& writer) {
  if (battle.definition != nullptr) {
    return writer.name(*battle.definition);
  }
  std::string name;
  for (const rules::LineUpEntry& entry : battle.enemies) {
    const Definition* enemy = program.units[entry.unit_def].definition;
    name += (name.empty() ? "" : ", ") + (enemy != nullptr ? writer.name(*enemy) : "?");
  }
  return name;
}

}  // namespace

RunCounter::RunCounter(const Encounter& encounter)
    : program_(&encounter.program()), offers_(program_->cards.size()) {
  for (const rules::Value index : program_->run_variables) {
    if (!figure_name(*program_, program_->variables[index]).empty()) {
      variables_.push_back({.variable = &program_->variables[index]});
    }
  }
}

void RunCounter::add(const Battle& run, const BattleResult& ending) {
  const rules::State& state = run.match().state();
  const rules::Value floor = state.cell(program_->variables[program_->run_built_ins.floor], 0);
  floors_.add(floor);
  hp_.add(ending.hp);
  std::int64_t deck_size = 0;
  for (rules::Card card = rules::kFirstCard; card < rules::as_card(state.cards.count()); ++card) {
    deck_size += rules::has_bit(state.seats, rules::deck_owner(*program_, state, card)) ? 1 : 0;
  }
  deck_size_.add(deck_size);
  for (Figure& figure : variables_) {
    figure.values.add(figure_of(state, *figure.variable));
  }
  const std::uint64_t wins = ending.won() ? 1 : 0;
  if (wins == 0) {
    ++ends_[{floor, state.run->battle, state.run->room}];
  }
  for (const rules::RunLog::Offers& own : state.run->log.offers) {
    Offers& all = offers_[static_cast<std::size_t>(own.def)];
    all.offered += static_cast<std::uint64_t>(own.offered);
    all.taken += static_cast<std::uint64_t>(own.taken);
    if (own.offered > 0) {
      ++(own.taken_at_first ? all.takers : all.passers);
      (own.taken_at_first ? all.takers_won : all.passers_won) += wins;
    }
  }
}

RunTally RunCounter::tally() const {
  RunTally runs{.figures = {{"floors", floors_}, {"hp", hp_}, {"deck_size", deck_size_}}};
  for (const Figure& figure : variables_) {
    // Of two variables with one bare id, the later goes by its key.
    const std::string name{figure_name(*program_, *figure.variable)};
    runs.figures[runs.figures.contains(name) ? figure.variable->key : name] = figure.values;
  }
  for (const auto& [end, count] : ends_) {
    const auto [floor, battle, room] = end;
    runs.ends[{floor, end_id(*program_, battle, room)}].runs += count;
  }
  for (rules::Value def = 0; def < std::ssize(offers_); ++def) {
    if (const Offers& offers = offers_[static_cast<std::size_t>(def)];
        offers.offered + offers.taken > 0) {
      const Definition& definition = *program_->cards[def].definition;
      runs.offers[{std::string{to_string(definition.section)}, definition.full_id}] = offers;
    }
  }
  return runs;
}

void name_run_tally(RunTally& runs, const Encounter& encounter, const Writer& writer) {
  const rules::Program& program = encounter.program();
  std::map<std::string, std::string> names{{"", "The start"}};
  for (rules::Value room = 1; room < program.rooms.count(); ++room) {
    names[end_id(program, 0, room)] = writer.name(*program.rooms[room].definition);
  }
  for (rules::Value battle = 1; battle < program.battles.count(); ++battle) {
    names[end_id(program, battle, 0)] = battle_name(program, program.battles[battle], writer);
  }
  for (auto& [key, end] : runs.ends) {
    end.name = names[key.second];
  }
  for (auto& [key, offers] : runs.offers) {
    offers.name = writer.name(*encounter.content().find(*parse_section(key.first), key.second));
  }
}

}  // namespace cardtree::sim
