#include "core/bots/worth.hpp"

#include <algorithm>

#include "core/rules/seats.hpp"

namespace cardtree::bots {
namespace {

float health_of(const rules::Program& program, const rules::State& state, bool of_enemies) {
  const rules::Mask enemies = state.rows[1].members;
  const rules::Mask vital_enemies = (enemies & state.seats) != 0 ? enemies & state.seats : enemies;
  const rules::Mask units = of_enemies ? vital_enemies : rules::vital_heroes(program, state);
  rules::Value hp = 0;
  rules::Value most = 0;
  for (const rules::Unit unit : rules::UnitsIn{units}) {
    if (state.unit(unit, rules::kGone) == 0) {
      hp += state.unit(unit, rules::kHp);
      most += state.unit(unit, rules::kMaxHp);
    }
  }
  return most > 0 ? std::min(static_cast<float>(hp) / static_cast<float>(most), 1.0F) : 0;
}

/// For the heroes. In a run, that of the battle on show.
Outcome result_of(const rules::State& state) {
  const bool is_on_show = state.run && state.run->stage == RunStage::victory;
  return is_on_show && state.outcome == Outcome::ongoing ? state.run->result : state.outcome;
}

}  // namespace

float battle_worth(const rules::Program& program, const rules::State& state, bool to_enemies) {
  const Outcome result = result_of(state);
  if (result == Outcome::draw || result == Outcome::fled) {
    return 0.5F + (0.4F * health_of(program, state, to_enemies));
  }
  if (result == (to_enemies ? Outcome::loss : Outcome::win)) {
    return worth_of_winning(program, state, to_enemies);
  }
  return 0.3F * (1 - health_of(program, state, !to_enemies));
}

float worth_of_winning(const rules::Program& program, const rules::State& state, bool to_enemies) {
  return 1 + health_of(program, state, to_enemies);
}

float step_of_run_worth(const rules::Program& program, const rules::State& state) {
  return state.run->stage != RunStage::room ? 0.1F * battle_worth(program, state, false) : 0;
}

float end_of_run_worth(const rules::State& state) {
  return state.outcome == Outcome::win ? 0.5F : 0;
}

}  // namespace cardtree::bots
