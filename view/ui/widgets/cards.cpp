#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "view/platform/input.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// Smaller than this, a card shows its back.
constexpr float kSmallestFace = 0.4F;

CardLight light_in_hand(const PaintContext& context, CardId card) {
  const HudState& hud = context.hud;
  const Battle& battle = context.scene.after;
  if (hud.holds(card) || hud.is_queued(card) || (hud.hint && hud.hint->copy == card) ||
      hud.aim() == Target{card}) {
    return {.glow = context.theme.colors.accent};
  }
  if (hud.held && !hud.held->targets.empty() &&
      std::holds_alternative<CardId>(hud.held->targets.front())) {
    return {.glow = context.theme.colors.ready.faded(hud.held->can_aim_at(card) ? 1 : 0)};
  }
  if (context.cache.playable(context.scene, card)) {
    return {.glow = context.theme.colors.ready.faded(hud.in_control && !hud.hint ? 0.6F : 0)};
  }
  // Through the opponent's turn, the hand stays as readable as ever.
  const bool waits = opponent_of(context.scene) &&
                     (context.shown().unit(context.scene.hero_id())->ended ||
                      context.cache.terms(context.scene, card).obstacle == rules::Obstacle::none);
  const bool at_turn = !waits && battle.choice() == nullptr && battle.outcome() == Outcome::ongoing;
  const Animator& animator = context.scene.animator;
  const Snapshot::Card* later =
      animator.busy() ? animator.after(animator.current_tree()).card(card) : nullptr;
  const bool stays = later == nullptr || later->zone == context.theme.roles.hand;
  return {.dull = at_turn && stays};
}

/// The key that picks the card up.
void paint_number_key(const PaintContext& context, CardId card, Vec2 at) {
  const std::vector<CardId>& hand =
      context.shown().unit(context.scene.hero_id())->zone(context.theme.roles.hand);
  if (const auto number = std::ranges::find(hand, card) - hand.begin() + 1; number <= 10) {
    context.painter.plate(context.theme.plates.key, Rect::around(at, {22, 22}));
    context.painter.label(std::to_string(number % 10), at,
                          text_style(context.theme.labels.key, Align::centre));
  }
}

void paint_hand_marks(const PaintContext& context, CardId card) {
  const HudState& hud = context.hud;
  const Vec2 top{0, -kCardSize.y / 2 - 12};
  paint_pick_number(context, card, top);
  const auto queued = std::ranges::find(hud.queued, std::optional{card}, &Command::copy);
  if (queued != hud.queued.end()) {
    paint_badge(context.painter, top, std::to_string(queued - hud.queued.begin() + 1),
                context.theme.colors.accent);
  } else if (hud.hint && hud.hint->copy == card) {
    paint_badge(context.painter, top, context.cache.ui("button", "hint"),
                context.theme.colors.ready);
  } else if (!hud.pointer && hud.focus.kind != Widget::Kind::none) {
    paint_number_key(context, card, top);
  }
}

void paint_face_or_back(const PaintContext& context, const PlacedCard& placed) {
  const Snapshot::Card* card = context.shown().card(placed.card);
  if (placed.transform.scale < kSmallestFace || (card != nullptr && card->is_hidden())) {
    paint_card_back(context.painter);
    return;
  }
  const HudState& hud = context.hud;
  const std::vector<Target> targets =
      hud.holds(placed.card) ? hud.held->with(hud.aim()) : std::vector<Target>{};
  paint_card(context.painter, context.cache.face(context.scene, placed.card, targets),
             placed.in_hand ? light_in_hand(context, placed.card) : CardLight{});
  if (placed.in_hand) {
    paint_hand_marks(context, placed.card);
  }
}

void paint_placed_card(const PaintContext& context, const PlacedCard& placed) {
  const auto& poses = context.scene.stage.cards;
  const auto found = std::ranges::find(poses, placed.card, &view::CardPose::card);
  const view::CardPose none;
  const view::CardPose& pose = found != poses.end() ? *found : none;
  // The sprites do not fade with the card, so that sparks can outlast it.
  const auto paint_sprites = [&](bool behind) {
    for (const view::Sprite& sprite : pose.sprites) {
      if ((sprite.layer == view::Layer::back) == behind) {
        context.painter.sprite(sprite);
      }
    }
  };
  const Canvas::Layer moved{context.canvas(), placed.transform};
  paint_sprites(true);
  {
    const Canvas::Layer faded{context.canvas(), {}, placed.opacity};
    paint_face_or_back(context, placed);
    paint_card_wash(context.painter, Rgba::of(pose.tint));
    paint_card_wash(context.painter, Rgba::of(pose.flash));
  }
  paint_sprites(false);
}

/// A curve of chevrons that grow towards the head.
void paint_arrow(const PaintContext& context, Vec2 from, Vec2 to, Rgba color) {
  Canvas& canvas = context.canvas();
  const Vec2 bend{mix(from.x, to.x, 0.15F),
                  std::min(from.y, to.y) - std::abs(to.x - from.x) * 0.22F};
  const int links = std::clamp(static_cast<int>(length(to - from) / 26), 2, 24);
  for (int i = 1; i <= links; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(links);
    const Vec2 near = mix(from, bend, share);
    const Vec2 far = mix(bend, to, share);
    const float size = i == links ? 19 : mix(5, 10, share);
    const Canvas::Layer link{canvas,
                             {mix(near, far, share), std::atan2(far.y - near.y, far.x - near.x)}};
    for (const bool outline : {true, false}) {
      for (const float side : {-0.9F, 0.9F}) {
        canvas.line({}, {-size, side * size}, size * 0.5F + (outline ? 4.F : 0.F),
                    outline ? context.theme.colors.outline : color);
      }
    }
  }
}

/// The top of the held card, the held relic or potion, or the unit whose ability is held.
std::optional<Vec2> held_point(const PaintContext& context) {
  const CardId card = context.hud.held->card;
  if (const std::optional<UnitId> from = context.hud.held->from) {
    const view::Placement* unit = context.scene.stage.placement(*from);
    return unit != nullptr ? std::optional{unit->bounds.centre()} : std::nullopt;
  }
  const auto placed = std::ranges::find(context.layout.cards, card, &PlacedCard::card);
  if (placed != context.layout.cards.end()) {
    return placed->transform.position - Vec2{0, kCardSize.y / 2 * placed->transform.scale};
  }
  const Region* item = context.layout.region_of({.kind = Widget::Kind::item, .card = card});
  return item != nullptr ? std::optional{item->rect.centre() + Vec2{0, 24}} : std::nullopt;
}

void paint_aiming(const PaintContext& context) {
  const HudState& hud = context.hud;
  const Vec2 from =
      held_point(context).value_or(Vec2{kStage.centre().x, context.theme.places.hand.y});
  const auto aim = hud.aim();
  const Region* target = aim ? context.layout.region_of(Widget::of(*aim)) : nullptr;
  const bool is_at_start = hud.focus == Widget::of(hud.held->card) || hud.pointer == kOffStage ||
                           (hud.pointer && length(*hud.pointer - from) < 40);
  if (hud.pointer && !is_at_start) {
    paint_arrow(context, from, *hud.pointer,
                aim ? context.theme.colors.accent : context.theme.colors.text);
  } else if (target != nullptr && !hud.pointer) {
    paint_arrow(context, from, target->rect.centre(), context.theme.colors.accent);
  }
}

}  // namespace

void paint_cards(const PaintContext& context) {
  paint_opponents_card(context);
  for (const PlacedCard& placed : context.layout.cards) {
    paint_placed_card(context, placed);
  }
  if (context.hud.held && !context.hud.held->targets.empty()) {
    paint_aiming(context);
  }
}

void card_tooltip(TooltipBuilder& tips, const Widget& widget) {
  tips.add_card(tips.cache.face(tips.scene, widget.card));
}

HudEvent pick_up_card(const Widget& widget, HudState& /*hud*/, std::optional<Vec2> pressed_at) {
  return hud_event::PickUp{widget.card, pressed_at};
}

std::string card_name(const Widget& widget, const Snapshot& shown) {
  return fmt::format("card {}#{}", shown.card(widget.card)->definition->id,
                     static_cast<int>(widget.card));
}

}  // namespace cardtree::gui
