#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "view/animation/tree_facts.hpp"
#include "view/looks/art.hpp"
#include "view/stage/layout.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

constexpr Color kHarmColor{1, 0.42F, 0.36F};
constexpr Color kHealColor{0.5F, 0.95F, 0.5F};
constexpr Color kBlockColor{0.62F, 0.82F, 1};
constexpr Color kStatusColor{1, 0.93F, 0.72F};

Script::Presence presence_of(const Snapshot::Unit* unit) {
  if (unit == nullptr || unit->gone) {
    return Script::Presence::gone;
  }
  return unit->dead ? Script::Presence::dead : Script::Presence::standing;
}

/// Goes through a tree's changes in the order in which they are shown.
class ChangeStager {
 public:
  ChangeStager(Scene& scene, const Looks& looks, const Troupe& troupe)
      : scene_(scene), act_(*scene.act), looks_(looks), troupe_(troupe), shown_(*act_.before) {}

  std::map<UnitId, std::vector<VitalsChange>> stage() && {
    const auto layout = lay_out(shown_, troupe_);
    scene_.reflows.push_back({Stint::kAlways, layout, layout});
    for (const auto* row : {&act_.after.hero_row, &act_.after.enemy_row}) {
      for (const UnitId unit : *row) {
        scene_.scripts[unit].presence = {{Stint::kAlways, presence_of(shown_.unit(unit))}};
      }
    }
    const std::vector<Millis>& times = act_.timeline.shown_at;
    std::vector<std::size_t> order(times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t place) { return std::pair{times[place], place}; });
    for (const std::size_t place : order) {
      show(act_.tree.changes[place], times[place]);
    }
    // A row closes over its dead only at the end, so that no target moves under a blow.
    if (has_dead_) {
      reflow(act_.timeline.length());
    }
    return std::move(vitals_);
  }

 private:
  void show(const Change& change, Millis time) {
    if (!change.unit || !scene_.scripts.contains(*change.unit)) {
      return;
    }
    const UnitId unit = *change.unit;
    if (change.kind == Change::Kind::card_move && change.card) {
      scene_.flights.push_back({time, {*change.card, unit, change.from_name, change.to_name}});
    } else if (change.kind == Change::Kind::arrival) {
      arriving_ = change.node;
    } else if (change.kind == Change::Kind::unit_move) {
      shown_.apply(change);
      reflow(time);
    }
    if (change.kind == Change::Kind::arrival || change.kind == Change::Kind::unit_value) {
      follow_unit(change, unit, time);
    }
    const Animation* animation = act_.animations.nodes[change.node].animation;
    if (change.node != arriving_ && change.to != change.from &&
        (animation == nullptr || animation->numbers)) {
      if (auto text = popup_for(change)) {
        scene_.popups.push_back({.start = time, .unit = unit, .text = *std::move(text)});
      }
    }
  }

  void follow_unit(const Change& change, UnitId unit, Millis time) {
    const Vitals before = vitals_of(shown_.unit(unit));
    shown_.apply(change);
    if (const Vitals now = vitals_of(shown_.unit(unit)); now != before) {
      vitals_[unit].push_back({time, now});
    }
    auto& presence = scene_.scripts[unit].presence;
    if (const auto now = presence_of(shown_.unit(unit)); now != presence.back().presence) {
      presence.push_back({time, now});
      if (now == Script::Presence::dead) {
        has_dead_ = true;
      } else {
        reflow(time);
      }
    }
  }

  void reflow(Millis time) {
    Reflow next{time, scene_.placements(time), lay_out(shown_, troupe_)};
    for (const Placement& old : next.from) {
      if (std::ranges::count(next.to, old.unit, &Placement::unit) == 0) {
        next.to.push_back(old);
      }
    }
    scene_.reflows.push_back(std::move(next));
  }

  [[nodiscard]] std::optional<FloatingText> popup_for(const Change& change) const {
    const std::int64_t gain = std::int64_t{change.to} - change.from;
    const auto number = [&](const SpriteFrame* icon, float size, Color color) {
      return FloatingText{
          .text = fmt::format("{:+}", gain), .icon = icon, .size = size, .color = color};
    };
    const Node& node = act_.tree.nodes[change.node];
    if (change.kind == Change::Kind::status && change.subject != nullptr) {
      FloatingText text = number(icon_of(looks_, *change.subject), 24, kStatusColor);
      text.named = change.subject;
      return text;
    }
    if (change.kind != Change::Kind::unit_value) {
      return std::nullopt;
    }
    if (change.field == "hp") {
      return gain < 0 ? number(nullptr, 42, kHarmColor)
                      : number(icon_named(looks_, "heart"), 34, kHealColor);
    }
    if (change.field == "block" && (gain > 0 || is_blow(node))) {
      return number(icon_named(looks_, "block"), 30, kBlockColor);
    }
    if (change.field == "energy" && is_gained_energy(change)) {
      return number(icon_named(looks_, "energy"), 30, kStatusColor);
    }
    return std::nullopt;
  }

  /// Not the refill at the start of a turn, nor a card's cost.
  [[nodiscard]] bool is_gained_energy(const Change& change) const {
    const Node& node = act_.tree.nodes[change.node];
    return node.parent != kNoNode && is_action(act_.tree.nodes[node.parent], "gain_energy");
  }

  Scene& scene_;
  const Act& act_;
  const Looks& looks_;
  const Troupe& troupe_;
  /// Follows the units alone.
  Snapshot shown_;
  /// The node of the latest arrival, whose first values float no numbers.
  NodeIndex arriving_ = kNoNode;
  bool has_dead_ = false;
  std::map<UnitId, std::vector<VitalsChange>> vitals_;
};

}  // namespace

Vitals vitals_of(const Snapshot::Unit* unit) {
  if (unit == nullptr) {
    return {};
  }
  return {.blocking = unit->block > 0, .wounded = unit->hp <= unit->max_hp / 2, .dead = unit->dead};
}

std::map<UnitId, std::vector<VitalsChange>> stage_changes(Scene& scene, const Looks& looks,
                                                          const Troupe& troupe) {
  return ChangeStager{scene, looks, troupe}.stage();
}

}  // namespace cardtree::view
