#include "core/share/tree_sight.hpp"

#include "core/battle/match.hpp"

namespace cardtree::share {

TreeSight::TreeSight(Viewer viewer, std::initializer_list<const Battle*> battles)
    : program_(&std::rbegin(battles)[0]->encounter().program()), viewer_(viewer) {
  for (const Battle* battle : battles) {
    const rules::State& state = battle->match().state();
    // A sandbox command links the battle anew, which numbers its variables differently.
    if (&battle->encounter().program() != program_) {
      continue;
    }
    const rules::Sight sight{*program_, state, viewer};
    hides_anything_ = hides_anything_ || sight.hides_anything();
    for (rules::Value unit = 0; unit < state.unit_count; ++unit) {
      const rules::UnitSight& own = sight.of(rules::as_unit(unit));
      units_.try_emplace(state.ids.at(static_cast<std::size_t>(unit)), own)
          .first->second.narrow_to(own);
    }
  }
}

const rules::UnitSight& TreeSight::of(std::optional<UnitId> unit) const {
  const auto found = units_.find(unit);
  return found != units_.end() ? found->second : units_.at(std::nullopt);
}

rules::Value TreeSight::zone_named(std::string_view name) const {
  const auto found = std::ranges::find(program_->zones, name, &rules::Zone::shown_as);
  return found != program_->zones.end() ? found - program_->zones.begin() : 0;
}

bool TreeSight::sees(const Snapshot::Card& card) const {
  const auto revealed =
      card.variables.find(program_->variables[program_->visibility.revealed].shown_as);
  return rules::is_seen(*program_, viewer_, of(card.owner),
                        {card.definition, zone_named(card.zone),
                         revealed != card.variables.end() ? revealed->second : 0});
}

bool TreeSight::knows_order(UnitId unit, std::string_view zone) const {
  return rules::has_bit(of(unit).ordered_zones, zone_named(zone));
}

bool TreeSight::hides_variable(rules::On on, std::optional<UnitId> unit,
                               std::string_view name) const {
  return std::ranges::any_of(of(unit).hidden_variables, [&](rules::Value index) {
    const rules::Variable& variable = program_->variables[index];
    return variable.on == on && (variable.shown_as == name || variable.key == name);
  });
}

bool TreeSight::holds_a_card(rules::On on, std::string_view name) const {
  return std::ranges::any_of(program_->variables, [&](const rules::Variable& variable) {
    return variable.type == rules::Kind::card && variable.on == on &&
           (variable.shown_as == name || variable.key == name);
  });
}

}  // namespace cardtree::share
