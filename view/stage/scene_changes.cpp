#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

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
    const auto layout = present_layout();
    scene_.layouts.push_back({StateSpan::kAlways, layout, layout});
    add_units();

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
  /// All who are in a row at any time of the tree. A party's seat never is.
  void add_units() {
    const auto add = [&](UnitId unit) {
      scene_.units[unit].presence = {presence_now(unit, StateSpan::kAlways)};
    };
    std::ranges::for_each(shown_.hero_row, add);
    std::ranges::for_each(shown_.enemy_row, add);
    for (const Change& change : queued_.tree.changes) {
      if (change.kind == Change::Kind::arrival && change.unit && change.to >= 0) {
        add(*change.unit);
      }
    }
  }

  void show(const Change& change, Millis time) {
    if (!change.unit) {
      return;
    }
    const UnitId unit = *change.unit;
    if (change.kind == Change::Kind::card_move && change.card && is_seen_to_fly(change)) {
      scene_.flights.push_back({time, {*change.card, unit, change.from_name, change.to_name}});
    } else if (change.kind == Change::Kind::arrival) {
      arriving_ = change.node;
    }
    if (!scene_.units.contains(unit)) {
      // A party's seat must arrive too, since later units are counted after it.
      if (change.kind == Change::Kind::arrival) {
        shown_.apply(change);
      }
      return;
    }
    if (change.kind == Change::Kind::arrival || change.kind == Change::Kind::unit_value ||
        change.kind == Change::Kind::unit_move) {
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

  /// A run's offers appear on a page, and its deck becomes a draw pile at once. Abilities come and
  /// go with their unit.
  [[nodiscard]] bool is_seen_to_fly(const Change& move) const {
    const bool is_no_card =
        move.subject != nullptr &&
        (move.subject->section == Section::statuses || move.subject->section == Section::abilities);
    if (is_no_card || move.to_name.empty() ||
        is_action(queued_.tree.nodes[move.node], "change_side")) {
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
    const bool moves = change.kind == Change::Kind::unit_move ||
                       (change.field == "tile" && !scene_.board.tiles.empty());
    auto& presence = scene_.units[unit].presence;
    const UnitTimeline::PresenceChange now = presence_now(unit, time);
    const bool is_dead = now.presence == UnitTimeline::Presence::dead;
    const bool changes = now.presence != presence.back().presence;
    if (!changes && now.lies && presence.size() > 1) {
      // A rule that hears of the death has made it lie.
      presence.back().lies = true;
    } else if (changes || now.lies != presence.back().lies) {
      presence.push_back(now);
      has_dead_ = has_dead_ || is_dead;
    }
    if (moves || (changes && !is_dead)) {
      add_layout(time);
    }
    if (change.kind == Change::Kind::arrival) {
      start_from_old_side(unit, change.node);
    }
  }

  [[nodiscard]] UnitTimeline::PresenceChange presence_now(UnitId id, Millis time) const {
    const Snapshot::Unit* unit = shown_.unit(id);
    const UnitTimeline::Presence presence = presence_of(unit);
    return {time, presence,
            presence == UnitTimeline::Presence::dead && appearances_.lies_when_dead(id, *unit)};
  }

  /// A unit that has changed sides is a new one, which walks over from where the old one stood.
  void start_from_old_side(UnitId unit, NodeIndex node) {
    if (!is_action(queued_.tree.nodes[node], "change_side")) {
      return;
    }
    std::vector<Placement>& from = scene_.layouts.back().from;
    for (const UnitId old : queued_.tree.targets(node)) {
      const auto found = std::ranges::find(from, old, &Placement::unit);
      if (found != from.end() && shown_.unit(old)->gone && crossed_.insert(old).second) {
        Placement arrived = *found;
        arrived.unit = unit;
        from.push_back(arrived);
        return;
      }
    }
  }

  [[nodiscard]] std::vector<Placement> present_layout() const {
    return scene_.board.tiles.empty() ? lay_out(shown_, appearances_)
                                      : place_on_board(scene_.board, shown_, appearances_);
  }

  void add_layout(Millis time) {
    // Changes that appear together make one slide, so a newcomer does not start beside the board.
    if (scene_.layouts.back().at != time) {
      scene_.layouts.push_back({.at = time, .from = scene_.placements(time)});
    }
    LayoutChange& next = scene_.layouts.back();
    next.to = present_layout();
    for (const Placement& old : next.from) {
      if (std::ranges::count(next.to, old.unit, &Placement::unit) == 0) {
        next.to.push_back(old);
      }
    }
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
  /// Those who have changed sides, by their old ids.
  std::set<UnitId> crossed_;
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
