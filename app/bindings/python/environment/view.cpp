#include "app/bindings/python/environment/view.hpp"

#include "app/bindings/python/environment/secrets.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::environment {

View::View(Battle& whole, const Actions& actions)
    : whole_(&whole.match()),
      actions_(&actions),
      can_options_tell_secrets_(can_options_tell_secrets(whole_->program())),
      share_(whole.encounter()),
      known_(whole_) {
  const rules::Program& program = whole_->program();
  for (const rules::Value zone : program.playable_zones) {
    zones_at_hand_ |= rules::bit(zone);
  }
  if (program.abilities_zone != 0) {
    zones_at_hand_ |= rules::bit(program.abilities_zone) | rules::bit(program.built_ins.relics);
  }
}

void View::look_from(rules::Unit seat) {
  const rules::Program& program = whole_->program();
  const rules::State& state = whole_->state();
  seat_ = seat;
  if (program.visibility.hides) {
    sight_.emplace(program, state, Viewer{rules::seat_number(state, seat)});
  }
  unit_actions_.fill(kAbsent);
  line_up(0, state.allies_of(seat));
  line_up(1, state.enemies_of(seat));
  known_ = whole_;
  if (can_options_tell_secrets_ || (sight_ && misses_own_cards())) {
    make_share();
  }
}

void View::line_up(std::size_t side, const rules::Row& row) {
  const rules::State& state = whole_->state();
  rules::Row& units = sides_[side];
  const Index first = actions_->first_unit[side];
  const int last_slot = actions_->unit_slots[side] - 1;
  int count = 0;
  const auto add = [&](rules::Unit unit) {
    unit_actions_[unit] = static_cast<std::int16_t>(first + std::min(count, last_slot));
    units.units[static_cast<std::size_t>(count++)] = unit;
  };
  if (side == 0) {
    add(seat_);
  }
  const rules::Mask standing = row.members & ~state.fallen & ~rules::bit(seat_);
  for (const rules::Unit unit : rules::UnitsIn{standing & state.seats}) {
    add(unit);
  }
  for (const rules::Unit unit : row.all()) {
    if (rules::has_bit(standing & ~state.seats, unit)) {
      add(unit);
    }
  }
  units.size = static_cast<std::uint8_t>(count);
}

bool View::misses_own_cards() const {
  const rules::State& state = whole_->state();
  return std::ranges::any_of(units(0), [&](rules::Unit unit) {
    return (sight_->of(unit).hidden_zones & zones_at_hand_) != 0 &&
           rules::commander_of(whole_->program(), state, unit) == seat_;
  });
}

void View::make_share() {
  const rules::Program& program = whole_->program();
  const rules::State& state = whole_->state();
  known_ = &share_;
  if (program.visibility.secrets.empty()) {
    share_.interpreter.state = state;
    rules::resample_secrets(program, share_.interpreter.state, 0, {});
    return;
  }
  const Viewer viewer{rules::seat_number(state, seat_)};
  const std::vector<rules::Card> options =
      whole_->waiting ? rules::options_seen_by(whole_->waiting->pause.choice, viewer)
                      : std::vector<rules::Card>{};
  share_.interpreter.state = rules::conceal(program, state, {viewer, options});
}

}  // namespace cardtree::environment
