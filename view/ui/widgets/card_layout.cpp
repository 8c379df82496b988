
#include <algorithm>

#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kHandScale = 0.88F;
constexpr float kFocusScale = 1.32F;
constexpr float kHeldScale = 1.1F;
constexpr float kReadingScale = 1.2F;
constexpr float kPileScale = 0.2F;
constexpr float kSmallestHandScale = 0.62F;
/// A small hand is centred here, and a large one grows from End Turn towards the piles.
constexpr Vec2 kFanFoot{650, 703};
constexpr float kFanRight = 1082;
/// Cards shrink rather than hide more than this share of each other.
constexpr float kMostHidden = 0.03F;
/// Where a card waits while it resolves: left of centre, so that it does not cover the attacker.
constexpr Transform kInPlay{{480, 136}, 0, 0.68F};

/// Lays the hand out as an arc. A card that is arriving or leaving takes only part of a place, so
/// that the others slide aside as it flies.
class Fan {
 public:
  Fan(const Scene& scene, float left) : room_(kFanRight - left) {
    for (const CardId card : scene.shown().unit(scene.hero_id())->zone("hand")) {
      places_.push_back({card, 1});
    }
    for (const view::CardFlight& flight : scene.stage.flights) {
      if (flight.owner == scene.hero_id() && (flight.from == "hand" || flight.to == "hand")) {
        Place& place = place_for(flight.card, scene);
        place.share *= flight.to == "hand" ? flight.progress : 1 - flight.progress;
      }
    }
    for (const Place& place : places_) {
      total_ += place.share;
    }
  }

  [[nodiscard]] Transform transform_of(CardId card) const {
    float before = 0;
    for (const Place& place : places_) {
      before += place.card == card ? place.share / 2 : place.share;
      if (place.card == card) {
        break;
      }
    }
    const float gaps = std::max(1.F, total_ - 1);
    const float scale = std::clamp(room_ / (kCardSize.x * (1 + gaps * (1 - kMostHidden))),
                                   kSmallestHandScale, kHandScale);
    const Vec2 size = kCardSize * scale;
    const float step = std::min(size.x + 4, (room_ - size.x) / gaps);
    const float middle = std::min(kFanFoot.x, kFanRight - (step * gaps + size.x) / 2);
    const float across = (before - total_ / 2) * step;
    const float out = across / (room_ / 2);
    // Smaller cards leave room above, and rise so that the outer ones stay clear of the edge.
    const Vec2 foot{middle + across, kFanFoot.y - 60 * (kHandScale - scale) + 8 * out * out};
    return {foot - Vec2{0, size.y / 2}, 0.1F * out, scale};
  }

 private:
  struct Place {
    CardId card{};
    float share = 1;
  };

  auto find(CardId card) { return std::ranges::find(places_, card, &Place::card); }

  /// A card that has left gets back the place that it had when the tree began.
  Place& place_for(CardId card, const Scene& scene) {
    if (const auto known = find(card); known != places_.end()) {
      return *known;
    }
    auto place = places_.end();
    if (const std::size_t tree = scene.animator.current_tree(); tree > 0) {
      const auto& earlier = scene.animator.after(tree - 1).unit(scene.hero_id())->zone("hand");
      auto neighbour = std::ranges::find(earlier, card);
      if (neighbour != earlier.end()) {
        while (neighbour != earlier.begin() && find(*(neighbour - 1)) == places_.end()) {
          --neighbour;
        }
        place = neighbour == earlier.begin() ? places_.begin() : find(*(neighbour - 1)) + 1;
      }
    }
    return *places_.insert(place, {card, 1});
  }

  float room_;
  std::vector<Place> places_;
  float total_ = 0;
};

/// Just right of the resources and piles in the bottom left corner.
float left_of_hand(const BattleLayout& layout) {
  float left = 0;
  for (const Region& region : layout.regions) {
    if (region.row == kHandRow && region.widget.kind != Widget::Kind::card &&
        region.rect.x < kFanFoot.x) {
      left = std::max(left, region.rect.right());
    }
  }
  return left + 18;
}

/// Works out where each card is, from its zone and its flights.
class CardPlacer {
 public:
  CardPlacer(const BattleLayout& layout, const Scene& scene)
      : layout_(layout), scene_(scene), fan_(scene, left_of_hand(layout)) {}

  [[nodiscard]] PlacedCard place(CardId card) const {
    const Snapshot::Card& copy = *scene_.shown().card(card);
    std::optional<PlacedCard> flown;
    for (const view::CardFlight& flight : scene_.stage.flights) {
      if (flight.card == card) {
        const PlacedCard from = flown ? *flown : at_rest(card, flight.owner, flight.from);
        const PlacedCard to = at_rest(card, flight.owner, flight.to);
        flown = {card, mix(from.transform, to.transform, flight.progress),
                 mix(from.opacity, to.opacity, flight.progress), to.in_hand};
        flown->transform.position.y -= 36 * std::sin(flight.progress * kPi);
      }
    }
    return flown ? *flown : at_rest(card, copy.owner, copy.zone);
  }

 private:
  [[nodiscard]] PlacedCard at_rest(CardId card, UnitId owner, std::string_view zone) const {
    if (zone == "in_play") {
      return {card, kInPlay};
    }
    if (zone.empty()) {
      return {card, {view::kCardCentre, 0, kReadingScale}};
    }
    if (owner == scene_.hero_id()) {
      if (zone == "hand") {
        return {card, fan_.transform_of(card), 1, true};
      }
      if (zone == "relics" || zone == "potions") {
        return {card, {{zone == "relics" ? 140.F : 830.F, kTopBarHeight / 2}, 0, kPileScale}, 0};
      }
      for (const Region& region : layout_.regions) {
        if (region.widget.kind == Widget::Kind::pile && region.widget.subject->id == zone) {
          return {card, {region.rect.centre(), 0, kPileScale}, 0.6F};
        }
      }
    }
    const view::Placement* unit = scene_.stage.placement(owner);
    return {card, {unit != nullptr ? unit->bounds.centre() : kInPlay.position, 0, kPileScale}, 0};
  }

  const BattleLayout& layout_;
  const Scene& scene_;
  Fan fan_;
};

/// Lays what part effects do to a card over its own place. One that has left it is in front.
void apply_pose(BattleLayout& layout, const view::CardPose& pose) {
  const auto found = std::ranges::find(layout.cards, pose.card, &PlacedCard::card);
  if (found == layout.cards.end()) {
    return;
  }
  Transform& transform = found->transform;
  transform = mix(transform, Transform{.scale = kReadingScale}, pose.away);
  transform.position = transform.position + pose.position;
  transform.angle += pose.turn * kPi / 180;
  transform.scale *= std::max(pose.scale, 0.01F);
  found->opacity = mix(found->opacity, 1, pose.away) * pose.opacity;
  if (pose.away > 0) {
    std::rotate(found, found + 1, layout.cards.end());
  }
}

/// Upright, with its foot at the bottom of the stage.
Transform raised(const Transform& resting, float scale) {
  return {{resting.position.x, kStage.h - 8 - kCardSize.y * scale / 2}, 0, scale};
}

/// Lifts the card that is held or pointed at, to the front, and pushes its neighbours aside.
void lift_card(BattleLayout& layout, const HudState& hud) {
  const bool pointed = hud.focus.kind == Widget::Kind::card && !hud.is_queued(hud.focus.card);
  if (!hud.held && !pointed) {
    return;
  }
  const CardId card = hud.held ? hud.held->card : hud.focus.card;
  const auto found = std::ranges::find(layout.cards, card, &PlacedCard::card);
  if (found == layout.cards.end() || !found->in_hand) {
    return;
  }
  PlacedCard lifted = *found;
  layout.cards.erase(found);
  for (PlacedCard& other : layout.cards) {
    const float apart = other.transform.position.x - lifted.transform.position.x;
    const float push = other.in_hand ? std::max(0.F, 48 - std::abs(apart) / 20) : 0;
    other.transform.position.x =
        std::clamp(other.transform.position.x + std::copysign(push, apart),
                   std::min(other.transform.position.x, left_of_hand(layout) + 60),
                   std::max(other.transform.position.x, kFanRight - 60));
  }
  const float resting_top = lifted.transform.position.y - kCardSize.y / 2 * lifted.transform.scale;
  lifted.transform = raised(lifted.transform, hud.held ? kHeldScale : kFocusScale);
  if (hud.held && hud.held->dragged && hud.held->targets.empty() && hud.pointer) {
    lifted.transform.position = *hud.pointer;
  } else {
    // Only the part above the hand takes the pointer, so that the neighbours can still be reached.
    Rect above = Rect::around(lifted.transform.position, kCardSize * lifted.transform.scale);
    above.h = resting_top + 8 - above.y;
    layout.regions.push_back({Widget::of(card), above});
  }
  layout.cards.push_back(lifted);
}

}  // namespace

/// Also fills `layout.cards`. Cards fly to the piles, so those are laid out first.
void place_cards(BattleLayout& layout, const LayoutContext& context) {
  const Scene& scene = context.scene;
  const HudState& hud = context.hud;
  const Snapshot::Unit* hero = context.hero();
  if (hero == nullptr || shows_result(scene) || hud.map || hud.page) {
    return;
  }
  const CardPlacer placer{layout, scene};
  const auto add = [&](CardId card) {
    if (scene.shown().card(card) != nullptr &&
        std::ranges::count(layout.cards, card, &PlacedCard::card) == 0) {
      layout.cards.push_back(placer.place(card));
    }
  };

  for (const CardId card : hero->zone("hand")) {
    add(card);
    Transform& transform = layout.cards.back().transform;
    layout.regions.push_back({Widget::of(card),
                              Rect::around(transform.position, kCardSize * transform.scale),
                              kHandRow, transform.angle});
    transform.position.y -= hud.is_queued(card) ? 30 : 0;
  }
  for (const Snapshot::Unit& each : scene.shown().heroes) {
    std::ranges::for_each(each.zone("in_play"), add);
  }
  for (const view::CardFlight& flight : scene.stage.flights) {
    if (flight.owner == scene.hero_id() || flight.from == "in_play" || flight.from.empty()) {
      add(flight.card);
    }
  }
  for (const view::CardPose& pose : scene.stage.cards) {
    add(pose.card);
    apply_pose(layout, pose);
  }
  lift_card(layout, hud);
}

}  // namespace cardtree::gui
