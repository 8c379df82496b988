#include "view/ui/battle/card_layout.hpp"

#include <algorithm>

namespace cardtree::gui {
namespace {

constexpr float kHandScale = 0.88F;
constexpr float kFocusScale = 1.32F;
constexpr float kHeldScale = 1.1F;
constexpr float kPileScale = 0.2F;
constexpr float kSmallestHandScale = 0.62F;
/// A small hand is centred here, and a large one grows from End Turn towards the piles.
constexpr Vec2 kFanFoot{650, 703};
constexpr float kFanRight = 1082;
/// Cards shrink rather than hide more than this share of each other.
constexpr float kMostHidden = 0.03F;
/// Aside from the middle, where the attacker stops and its relics rise.
constexpr Pose kInPlay{{480, 136}, 0, 0.68F};

/// The hand as an arc. A card that is arriving or leaving takes only part of a place, so that the
/// others slide aside as it flies.
class Fan {
 public:
  Fan(const Moment& moment, float left) : room_(kFanRight - left) {
    for (const CardId card : moment.shown().unit(moment.hero_id())->zone("hand")) {
      places_.push_back({card, 1});
    }
    for (const view::CardFlight& flight : moment.stage.flights) {
      if (flight.owner == moment.hero_id() && (flight.from == "hand" || flight.to == "hand")) {
        Place& place = place_for(flight.card, moment);
        place.share *= flight.to == "hand" ? flight.progress : 1 - flight.progress;
      }
    }
    for (const Place& place : places_) {
      total_ += place.share;
    }
  }

  [[nodiscard]] Pose pose_of(CardId card) const {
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
  Place& place_for(CardId card, const Moment& moment) {
    if (const auto known = find(card); known != places_.end()) {
      return *known;
    }
    auto place = places_.end();
    if (const std::size_t tree = moment.animator.current_tree(); tree > 0) {
      const auto& earlier = moment.animator.after(tree - 1).unit(moment.hero_id())->zone("hand");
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
    if (region.row == kHandRow && region.spot.kind != Spot::Kind::card &&
        region.rect.x < kFanFoot.x) {
      left = std::max(left, region.rect.right());
    }
  }
  return left + 18;
}

/// Works out where each card is, from its zone and its flights.
class CardPlacer {
 public:
  CardPlacer(const BattleLayout& layout, const Moment& moment)
      : layout_(layout), moment_(moment), fan_(moment, left_of_hand(layout)) {}

  [[nodiscard]] PlacedCard place(CardId card) const {
    const Snapshot::Card& copy = *moment_.shown().card(card);
    std::optional<PlacedCard> flown;
    for (const view::CardFlight& flight : moment_.stage.flights) {
      if (flight.card == card) {
        const PlacedCard from = flown ? *flown : at_rest(card, flight.owner, flight.from);
        const PlacedCard to = at_rest(card, flight.owner, flight.to);
        flown = {card, mix(from.pose, to.pose, flight.progress),
                 mix(from.opacity, to.opacity, flight.progress), to.in_hand};
        flown->pose.position.y -= 36 * std::sin(flight.progress * kPi);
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
      return {card, {{640, 280}, 0, 1.2F}};
    }
    if (owner == moment_.hero_id()) {
      if (zone == "hand") {
        return {card, fan_.pose_of(card), 1, true};
      }
      if (zone == "relics" || zone == "potions") {
        return {card, {{zone == "relics" ? 140.F : 830.F, kTopBarHeight / 2}, 0, kPileScale}, 0};
      }
      for (const Region& region : layout_.regions) {
        if (region.spot.kind == Spot::Kind::pile && region.spot.subject->id == zone) {
          return {card, {region.rect.centre(), 0, kPileScale}, 0.6F};
        }
      }
    }
    const view::Placement* unit = moment_.stage.placement(owner);
    return {card, {unit != nullptr ? unit->bounds.centre() : kInPlay.position, 0, kPileScale}, 0};
  }

  const BattleLayout& layout_;
  const Moment& moment_;
  Fan fan_;
};

/// Upright, with its foot at the bottom of the stage.
Pose raised(const Pose& resting, float scale) {
  return {{resting.position.x, kStage.h - 8 - kCardSize.y * scale / 2}, 0, scale};
}

/// Lifts the card that is held or pointed at, to the front, and parts its neighbours.
void lift_card(BattleLayout& layout, const HudState& hud) {
  const bool pointed = hud.focus.kind == Spot::Kind::card && !hud.is_queued(hud.focus.card);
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
    const float apart = other.pose.position.x - lifted.pose.position.x;
    const float push = other.in_hand ? std::max(0.F, 48 - std::abs(apart) / 20) : 0;
    other.pose.position.x = std::clamp(other.pose.position.x + std::copysign(push, apart),
                                       std::min(other.pose.position.x, left_of_hand(layout) + 60),
                                       std::max(other.pose.position.x, kFanRight - 60));
  }
  const float resting_top = lifted.pose.position.y - kCardSize.y / 2 * lifted.pose.scale;
  lifted.pose = raised(lifted.pose, hud.held ? kHeldScale : kFocusScale);
  if (hud.held && hud.held->dragged && hud.held->targets.empty() && hud.pointer) {
    lifted.pose.position = *hud.pointer;
  } else {
    // The part that stands above the hand keeps the pointer; below, the neighbours stay in reach.
    Rect above = Rect::around(lifted.pose.position, kCardSize * lifted.pose.scale);
    above.h = resting_top + 8 - above.y;
    layout.regions.push_back({Spot::of(card), above});
  }
  layout.cards.push_back(lifted);
}

}  // namespace

void place_cards(BattleLayout& layout, const Moment& moment, const HudState& hud) {
  const Snapshot::Unit* hero = moment.shown().unit(moment.hero_id());
  if (hero == nullptr) {
    return;
  }
  const CardPlacer placer{layout, moment};
  const auto add = [&](CardId card) {
    if (moment.shown().card(card) != nullptr &&
        std::ranges::count(layout.cards, card, &PlacedCard::card) == 0) {
      layout.cards.push_back(placer.place(card));
    }
  };

  for (const CardId card : hero->zone("hand")) {
    add(card);
    Pose& pose = layout.cards.back().pose;
    layout.regions.push_back({Spot::of(card), Rect::around(pose.position, kCardSize * pose.scale),
                              kHandRow, pose.angle});
    pose.position.y -= hud.is_queued(card) ? 30 : 0;
  }
  for (const Snapshot::Unit& each : moment.shown().heroes) {
    std::ranges::for_each(each.zone("in_play"), add);
  }
  for (const view::CardFlight& flight : moment.stage.flights) {
    if (flight.owner == moment.hero_id() || flight.from == "in_play" || flight.from.empty()) {
      add(flight.card);
    }
  }
  lift_card(layout, hud);
}

}  // namespace cardtree::gui
