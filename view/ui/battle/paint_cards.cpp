#include <algorithm>

#include "view/ui/battle/paint.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

/// Smaller than this, a card shows its back.
constexpr float kSmallestFace = 0.4F;

CardLight light_in_hand(const Easel& easel, CardId card) {
  const HudState& hud = easel.hud;
  const Battle& battle = easel.moment.after;
  if (hud.holds(card) || hud.is_queued(card) || (hud.hint && hud.hint->copy == card)) {
    return {.glow = theme::kGold};
  }
  if (easel.captions.playable(easel.moment, card)) {
    return {.glow = theme::kReady.faded(hud.in_control && !hud.hint ? 0.6F : 0)};
  }
  const bool at_turn = battle.choice() == nullptr && battle.outcome() == Outcome::ongoing;
  const Animator& animator = easel.moment.animator;
  const Snapshot::Card* later =
      animator.busy() ? animator.after(animator.current_tree()).card(card) : nullptr;
  const bool stays = later == nullptr || later->zone == "hand";
  return {.dull = at_turn && stays};
}

/// The key that picks the card up.
void paint_number_key(const Easel& easel, CardId card, Vec2 at) {
  const std::vector<CardId>& hand = easel.shown().unit(easel.moment.hero_id())->zone("hand");
  if (const auto number = std::ranges::find(hand, card) - hand.begin() + 1; number <= 10) {
    easel.painter.box(Rect::around(at, {22, 22}),
                      {.fill = theme::kPanel, .radius = 5, .border = 1, .line = theme::kMuted});
    easel.painter.label(std::to_string(number % 10), at,
                        {.size = 14, .color = theme::kCream, .align = Align::centre});
  }
}

void paint_hand_marks(const Easel& easel, CardId card) {
  const HudState& hud = easel.hud;
  const Vec2 top{0, -kCardSize.y / 2 - 12};
  const auto queued = std::ranges::find(hud.queued, std::optional{card}, &Command::copy);
  if (queued != hud.queued.end()) {
    paint_badge(easel.painter, top, std::to_string(queued - hud.queued.begin() + 1), theme::kGold);
  } else if (hud.hint && hud.hint->copy == card) {
    paint_badge(easel.painter, top, easel.captions.ui("button", "hint"), theme::kReady);
  } else if (!hud.pointer && hud.focus.kind != Spot::Kind::none) {
    paint_number_key(easel, card, top);
  }
}

void paint_placed_card(const Easel& easel, const PlacedCard& placed) {
  const Canvas::Layer layer{easel.canvas(), placed.pose, placed.opacity};
  if (placed.pose.scale < kSmallestFace) {
    paint_card_back(easel.painter);
    return;
  }
  const auto target = easel.hud.holds(placed.card) ? easel.hud.aim() : std::nullopt;
  paint_card(easel.painter, easel.captions.face(easel.moment, placed.card, target),
             placed.in_hand ? light_in_hand(easel, placed.card) : CardLight{});
  if (placed.in_hand) {
    paint_hand_marks(easel, placed.card);
  }
}

/// A curve of chevrons that grow towards the head.
void paint_arrow(Canvas& canvas, Vec2 from, Vec2 to, Rgba color) {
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
                    outline ? theme::kInk : color);
      }
    }
  }
}

/// The top of the held card, or the held relic or potion.
std::optional<Vec2> held_spot(const Easel& easel) {
  const CardId card = easel.hud.held->card;
  const auto placed = std::ranges::find(easel.layout.cards, card, &PlacedCard::card);
  if (placed != easel.layout.cards.end()) {
    return placed->pose.position - Vec2{0, kCardSize.y / 2 * placed->pose.scale};
  }
  const Region* item = easel.layout.region_of({.kind = Spot::Kind::item, .card = card});
  return item != nullptr ? std::optional{item->rect.centre() + Vec2{0, 24}} : std::nullopt;
}

void paint_aiming(const Easel& easel) {
  const HudState& hud = easel.hud;
  const Vec2 from = held_spot(easel).value_or(Vec2{kStage.centre().x, kHandTop});
  const auto aim = hud.aim();
  const view::Placement* target = aim ? easel.moment.stage.placement(*aim) : nullptr;
  if (hud.pointer && hud.focus != Spot::of(hud.held->card)) {
    paint_arrow(easel.canvas(), from, *hud.pointer, aim ? theme::kGold : theme::kCream);
  } else if (target != nullptr) {
    paint_arrow(easel.canvas(), from, target->bounds.centre(), theme::kGold);
  }
}

}  // namespace

void paint_cards(const Easel& easel) {
  for (const PlacedCard& placed : easel.layout.cards) {
    paint_placed_card(easel, placed);
  }
  if (easel.hud.held && !easel.hud.held->targets.empty()) {
    paint_aiming(easel);
  }
}

}  // namespace cardtree::gui
