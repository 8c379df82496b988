#include "view/ui/hud/sides.hpp"

#include <algorithm>

namespace cardtree::gui {

std::optional<int> seat_of(const Encounter& encounter, UnitId unit) {
  for (int seat = 0; seat < encounter.seats(); ++seat) {
    if (encounter.seat(seat) == unit) {
      return seat;
    }
  }
  return std::nullopt;
}

int seats_on(const Encounter& encounter, Side side) {
  int count = 0;
  for (int seat = 0; seat < encounter.seats(); ++seat) {
    count += encounter.seat(seat).side == side ? 1 : 0;
  }
  return count;
}

std::optional<UnitId> opponent_of(const Scene& scene) {
  const Encounter& encounter = scene.after.encounter();
  std::optional<UnitId> first;
  for (int seat = 0; seat < encounter.seats(); ++seat) {
    const UnitId id = encounter.seat(seat);
    const Snapshot::Unit* unit = scene.shown().unit(id);
    if (id.side == scene.hero_id().side || unit == nullptr) {
      continue;
    }
    if (!unit->ended && !unit->dead && !unit->gone) {
      return id;
    }
    first = first.value_or(id);
  }
  return first;
}

std::vector<UnitId> bodies_of(const Snapshot& shown, UnitId seat) {
  const bool is_party = seat.side == Side::hero && std::ranges::count(shown.hero_row, seat) == 0;
  return is_party ? shown.hero_row : std::vector{seat};
}

const std::vector<CardId>& abilities_of(const Scene& scene, UnitId unit) {
  static const std::vector<CardId> none;
  // A pack may have a zone of its own with that name.
  const std::vector<CardId>& cards = scene.shown().unit(unit)->zone(scene.theme().roles.abilities);
  return !cards.empty() && is_ability(*scene.shown().card(cards.front())) ? cards : none;
}

Outcome own_outcome(const Scene& scene) {
  const Outcome outcome = scene.shown().outcome;
  if (scene.hero_id().side == Side::hero || outcome == Outcome::ongoing ||
      outcome == Outcome::draw) {
    return outcome;
  }
  return outcome == Outcome::win ? Outcome::loss : Outcome::win;
}

}  // namespace cardtree::gui
