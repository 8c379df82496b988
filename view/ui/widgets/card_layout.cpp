
#include <algorithm>

#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kFocusScale = 1.32F;
constexpr float kHeldScale = 1.1F;
constexpr float kReadingScale = 1.2F;
constexpr float kPileScale = 0.2F;
constexpr float kSmallestHandScale = 0.62F;

/// Cards shrink rather than hide more than this share of each other.
constexpr float kMostHidden = 0.03F;

/// Lays the hand out as an arc. A card that is arriving or leaving takes only part of a place, so
/// that the others slide aside as it flies.
class Fan {
 public:
  Fan(const Scene& scene, float left)
      : theme_(scene.theme()), room_(std::max(kCardSize.x, theme_.places.hand.right() - left)) {
    const std::string& hand = theme_.roles.hand;
    for (const CardId card : scene.shown().unit(scene.hero_id())->zone(hand)) {
      places_.push_back({card, 1});
    }
    for (const view::CardFlight& flight : scene.stage.flights) {
      if (flight.owner == scene.hero_id() && (flight.from == hand || flight.to == hand)) {
        Place& place = place_for(flight.card, scene);
        place.share *= flight.to == hand ? flight.progress : 1 - flight.progress;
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
    const view::HandStyle& hand = theme_.hand;
    const Rect& area = theme_.places.hand;
    const float gaps = std::max(1.F, total_ - 1);
    const float scale = std::clamp(room_ / (kCardSize.x * (1 + gaps * (1 - kMostHidden))),
                                   std::min(kSmallestHandScale, hand.scale), hand.scale);
    const Vec2 size = kCardSize * scale;
    const float step = std::min(std::max(8.F, size.x + hand.gap), (room_ - size.x) / gaps);
    // A small hand lies at the theme's centre, and a large one grows from its nearer end.
    const float half = (step * gaps + size.x) / 2;
    const float middle =
        std::min(std::max(hand.centre, area.right() - room_ + half), area.right() - half);
    const float across = (before - total_ / 2) * step;
    const float out = across / (room_ / 2);
    // Smaller cards leave room above, and rise so that the outer ones stay clear of the edge.
    const Vec2 foot{middle + across,
                    area.bottom() - 60 * (hand.scale - scale) + 8 * hand.curve * out * out};
    return {foot - Vec2{0, size.y / 2}, 0.1F * hand.curve * out, scale};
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
      const auto& earlier =
          scene.animator.after(tree - 1).unit(scene.hero_id())->zone(theme_.roles.hand);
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

  const view::Theme& theme_;
  float room_;
  std::vector<Place> places_;
  float total_ = 0;
};

/// Just right of the resources and piles that lie in the left of the hand's place.
float left_of_hand(const BattleLayout& layout, const view::Theme& theme) {
  float left = theme.places.hand.x;
  for (const Region& region : layout.regions) {
    if (region.row == kHandRow && region.widget.kind != Widget::Kind::card &&
        region.rect.x < theme.hand.centre && region.rect.overlaps(theme.places.hand)) {
      left = std::max(left, region.rect.right() + 18);
    }
  }
  return left;
}

/// Where a new relic or potion flies to: towards its end of the items' place.
Vec2 among_items(const Rect& items, bool is_relic) {
  const float share = is_relic ? 0.03F : 0.62F;
  return items.w >= items.h ? Vec2{items.x + items.w * share, items.centre().y}
                            : Vec2{items.centre().x, items.y + items.h * share};
}

/// Works out where each card is, from its zone and its flights.
class CardPlacer {
 public:
  CardPlacer(const BattleLayout& layout, const Scene& scene)
      : layout_(layout), scene_(scene), fan_(scene, left_of_hand(layout, scene.theme())) {}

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
    const view::Theme& theme = scene_.theme();
    const view::Roles& roles = theme.roles;
    if (owner.side != scene_.hero_id().side && opponent_of(scene_)) {
      return at_opponent(card, zone);
    }
    if (zone == roles.in_play && !scene_.stage.tiles.empty()) {
      const Rect& area = theme.places.board_card;
      return {card, {area.centre(), 0, area.h / kCardSize.y}};
    }
    if (zone == roles.in_play) {
      return {card, {theme.hand.played_at, 0, theme.hand.played_scale}};
    }
    if (zone.empty()) {
      return {card, {view::kCardCentre, 0, kReadingScale}};
    }
    if (owner == scene_.hero_id()) {
      if (zone == roles.hand) {
        return {card, fan_.transform_of(card), 1, true};
      }
      if (zone == roles.relics || zone == roles.potions) {
        return {card, {among_items(theme.places.items, zone == roles.relics), 0, kPileScale}, 0};
      }
      for (const Region& region : layout_.regions) {
        if (region.widget.kind == Widget::Kind::pile && region.widget.subject->id == zone) {
          return {card, {region.rect.centre(), 0, kPileScale}, 0.6F};
        }
      }
    }
    const view::Placement* unit = scene_.stage.placement(owner);
    return {
        card, {unit != nullptr ? unit->bounds.centre() : theme.hand.played_at, 0, kPileScale}, 0};
  }

  /// The opponent's cards are seen only while they fly; its widgets paint those at rest.
  [[nodiscard]] PlacedCard at_opponent(CardId card, std::string_view zone) const {
    for (const Region& region : layout_.regions_of(Widget::Kind::opponent)) {
      if (region.widget.subject->section == Section::zones && region.widget.subject->id == zone) {
        return {card, {region.rect.centre(), 0, kPileScale}, 0.8F};
      }
    }
    return {card, {scene_.theme().places.opponent_card.centre(), 0, kPileScale}, 0};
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

/// Upright, and whole on the stage.
Transform raised(const Transform& resting, float scale, const Rect& hand) {
  const Vec2 half = kCardSize * (scale / 2);
  return {{std::clamp(resting.position.x, half.x, kStage.w - half.x),
           std::clamp(hand.bottom() + 9 - half.y, half.y, kStage.h - 8 - half.y)},
          0,
          scale};
}

/// Lifts the card that is held or pointed at, to the front, and pushes its neighbours aside.
void lift_card(BattleLayout& layout, const HudState& hud, const view::Theme& theme) {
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
                   std::min(other.transform.position.x, left_of_hand(layout, theme) + 60),
                   std::max(other.transform.position.x, theme.places.hand.right() - 60));
  }
  const float resting_top = lifted.transform.position.y - kCardSize.y / 2 * lifted.transform.scale;
  lifted.transform =
      raised(lifted.transform, hud.held && !hud.reads_held() ? kHeldScale : kFocusScale,
             theme.places.hand);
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
  const view::Roles& roles = context.theme.roles;
  const CardPlacer placer{layout, scene};
  const auto add = [&](CardId card) {
    if (scene.shown().card(card) != nullptr &&
        std::ranges::count(layout.cards, card, &PlacedCard::card) == 0) {
      layout.cards.push_back(placer.place(card));
    }
  };

  for (const CardId card : hero->zone(roles.hand)) {
    add(card);
    Transform& transform = layout.cards.back().transform;
    layout.regions.push_back({Widget::of(card),
                              Rect::around(transform.position, kCardSize * transform.scale),
                              kHandRow, transform.angle});
    transform.position.y -= hud.is_queued(card) ? 30 : 0;
  }
  const Snapshot& shown = scene.shown();
  for (const Snapshot::Unit& each :
       scene.hero_id().side == Side::hero ? shown.heroes : shown.enemies) {
    std::ranges::for_each(each.zone(roles.in_play), add);
  }
  for (const view::CardFlight& flight : scene.stage.flights) {
    if (flight.owner == scene.hero_id() || flight.owner == opponent_of(scene) ||
        flight.from == roles.in_play || flight.from.empty()) {
      add(flight.card);
    }
  }
  for (const view::CardPose& pose : scene.stage.cards) {
    add(pose.card);
    apply_pose(layout, pose);
  }
  lift_card(layout, hud, context.theme);
}

}  // namespace cardtree::gui
