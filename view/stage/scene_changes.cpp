#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "view/animation/tree_facts.hpp"
#include "view/looks/art.hpp"
#include "view/stage/layout.hpp"
#include "view/stage/scene_sources.hpp"

namespace cardtree::view {
namespace {

UnitTimeline::Presence presence_of(const Snapshot::Unit* unit) {
  if (unit == nullptr || unit->gone) {
    return UnitTimeline::Presence::gone;
  }
  return unit->dead ? UnitTimeline::Presence::dead : UnitTimeline::Presence::standing;
}

/// Goes through a tree's changes in the order in which they are shown.
class ChangeBuilder {
 public:
  ChangeBuilder(Scene& scene, const Looks& looks, const BattleAppearance& appearances)
      : scene_(scene),
        queued_(*scene.queued),
        looks_(looks),
        theme_(theme_of(looks)),
        appearances_(appearances),
        shown_(*queued_.before) {}

  std::map<UnitId, std::vector<VitalsChange>> build() && {
    const auto layout = lay_out(shown_, appearances_);
    scene_.layouts.push_back({StateSpan::kAlways, layout, layout});
    for (const auto* row : {&queued_.after.hero_row, &queued_.after.enemy_row}) {
      for (const UnitId unit : *row) {
        scene_.units[unit].presence = {{StateSpan::kAlways, presence_of(shown_.unit(unit))}};
      }
    }
    const std::vector<Millis>& times = queued_.timeline.shown_at;
    std::vector<std::size_t> order(times.size() - queued_.setup_changes);
    std::iota(order.begin(), order.end(), queued_.setup_changes);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair{times[index], index}; });
    for (const std::size_t index : order) {
      show(queued_.tree.changes[index], times[index]);
    }
    // The gaps that the dead leave close only when the tree ends, so no target moves in mid-attack.
    if (has_dead_) {
      add_layout(queued_.timeline.length());
    }
    return std::move(vitals_);
  }

 private:
  void show(const Change& change, Millis time) {
    if (!change.unit || !scene_.units.contains(*change.unit)) {
      return;
    }
    const UnitId unit = *change.unit;
    if (change.kind == Change::Kind::card_move && change.card && is_seen_to_fly(change)) {
      scene_.flights.push_back({time, {*change.card, unit, change.from_name, change.to_name}});
    } else if (change.kind == Change::Kind::arrival) {
      arriving_ = change.node;
    } else if (change.kind == Change::Kind::unit_move) {
      shown_.apply(change);
      add_layout(time);
    }
    if (change.kind == Change::Kind::arrival || change.kind == Change::Kind::unit_value) {
      follow_unit(change, unit, time);
    }
    const Animation* animation = queued_.animations.nodes[change.node].animation;
    if (change.node != arriving_ && change.to != change.from &&
        (animation == nullptr || animation->numbers)) {
      if (auto text = popup_for(change)) {
        scene_.popups.push_back({.start = time, .unit = unit, .text = *std::move(text)});
      }
    }
  }

  /// A run's offers appear on a page, and its deck becomes a draw pile at once.
  [[nodiscard]] bool is_seen_to_fly(const Change& move) const {
    if (move.subject != nullptr && move.subject->section == Section::statuses) {
      return false;
    }
    const Roles& roles = theme_.roles;
    return !queued_.in_run || (move.from_name != roles.offers && move.to_name != roles.offers &&
                               (move.from_name != roles.deck || move.to_name != roles.draw));
  }

  void follow_unit(const Change& change, UnitId unit, Millis time) {
    const Vitals before = vitals_of(shown_.unit(unit));
    shown_.apply(change);
    if (const Vitals now = vitals_of(shown_.unit(unit)); now != before) {
      vitals_[unit].push_back({time, now});
    }
    auto& presence = scene_.units[unit].presence;
    if (const auto now = presence_of(shown_.unit(unit)); now != presence.back().presence) {
      presence.push_back({time, now});
      if (now == UnitTimeline::Presence::dead) {
        has_dead_ = true;
      } else {
        add_layout(time);
      }
    }
  }

  void add_layout(Millis time) {
    LayoutChange next{time, scene_.placements(time), lay_out(shown_, appearances_)};
    for (const Placement& old : next.from) {
      if (std::ranges::count(next.to, old.unit, &Placement::unit) == 0) {
        next.to.push_back(old);
      }
    }
    scene_.layouts.push_back(std::move(next));
  }

  [[nodiscard]] std::optional<FloatingText> popup_for(const Change& change) const {
    const std::int64_t gain = std::int64_t{change.to} - change.from;
    const auto number = [&](const SpriteFrame* icon, float size, Rgba color) {
      return FloatingText{
          .text = fmt::format("{:+}", gain), .icon = icon, .size = size, .color = color.color()};
    };
    const Node& node = queued_.tree.nodes[change.node];
    if (change.kind == Change::Kind::status && change.subject != nullptr) {
      FloatingText text = number(icon_of(looks_, *change.subject), 24, theme_.colors.status_number);
      text.named = change.subject;
      return text;
    }
    if (change.kind != Change::Kind::unit_value) {
      return std::nullopt;
    }
    if (change.field == "hp") {
      return gain < 0 ? number(nullptr, 42, theme_.colors.harm_number)
                      : number(icon_named(looks_, "heart"), 34, theme_.colors.heal_number);
    }
    if (change.field == "block" && (gain > 0 || is_hit(node))) {
      return number(icon_named(looks_, "block"), 30, theme_.colors.block_number);
    }
    if (change.field == theme_.roles.money && queued_.in_run) {
      FloatingText text = number(nullptr, 30, theme_.colors.money_number);
      text.named = looks_.catalog().content().find(Section::variables, theme_.roles.money);
      return text;
    }
    if (change.field == theme_.roles.energy && is_gained_energy(change)) {
      return number(icon_named(looks_, theme_.roles.energy), 30, theme_.colors.status_number);
    }
    return std::nullopt;
  }

  /// Whether a `gain_energy` caused it, rather than a turn's refill or a card's cost.
  [[nodiscard]] bool is_gained_energy(const Change& change) const {
    const Node& node = queued_.tree.nodes[change.node];
    return node.parent != kNoNode && is_action(queued_.tree.nodes[node.parent], "gain_energy");
  }

  Scene& scene_;
  const QueuedTree& queued_;
  const Looks& looks_;
  const Theme& theme_;
  const BattleAppearance& appearances_;
  /// The shown state so far. Only the changes to units are applied to it.
  Snapshot shown_;
  /// The node of the latest arrival. A new unit's starting values get no popups.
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

std::map<UnitId, std::vector<VitalsChange>> add_changes(Scene& scene, const Looks& looks,
                                                        const BattleAppearance& appearances) {
  return ChangeBuilder{scene, looks, appearances}.build();
}

}  // namespace cardtree::view
