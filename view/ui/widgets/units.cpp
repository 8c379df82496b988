#include <fmt/core.h>

#include <algorithm>

#include "core/base/capitals.hpp"
#include "core/base/utf8.hpp"
#include "core/model/instances.hpp"
#include "view/looks/art.hpp"
#include "view/stage/intent_icons.hpp"
#include "view/stage/popup_words.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/unit_layout.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// May be null.
const view::SpriteFrame* intent_icon(const Looks& looks, Intent::Kind kind) {
  return view::icon_named(looks, view::icon_name(kind));
}

/// Where the pale trail on the health bar ends. After a hit it drains from the old HP to the new.
float lingering_hp(const PaintContext& context, UnitId id, int hp) {
  constexpr Millis kDrainMs = 600;
  const Animator& animator = context.scene.animator;
  auto most = static_cast<float>(hp);
  for (const HudCache::HpLoss& loss : context.cache.hp_losses()) {
    const Millis age = animator.now() - loss.at;
    if (loss.unit == id && age >= 0 && age < std::min(kDrainMs, animator.end() - loss.at)) {
      const float drained = static_cast<float>(age) /
                            static_cast<float>(std::min(kDrainMs, animator.end() - loss.at));
      most = std::max(
          most, mix(static_cast<float>(loss.from), static_cast<float>(hp), drained * drained));
    }
  }
  return most;
}

void paint_health(const PaintContext& context, const UnitLayout& layout, UnitId id) {
  const Snapshot::Unit& unit = *context.shown().unit(id);
  const Canvas::Layer layer{context.canvas(), {layout.health.centre(), 0, layout.scale}};
  const Rect bar = Rect::around({}, layout.health.size() * (1 / layout.scale));
  Painter& painter = context.painter;
  const bool blocking = unit.block > 0;
  const Rgba color = blocking ? context.theme.colors.block : context.theme.colors.health;
  const view::Theme& theme = context.theme;
  painter.plate(theme.plates.health, bar, blocking ? theme.colors.block_edge : theme.colors.edge);
  const auto filled = [&](float hp) {
    const float share = hp / static_cast<float>(std::max(1, unit.max_hp));
    return Rect{bar.x, bar.y, std::clamp(bar.w * share, 5.F, bar.w), bar.h};
  };
  const auto hp = static_cast<float>(unit.hp);
  if (const float earlier = lingering_hp(context, id, unit.hp); earlier > hp) {
    painter.plate(theme.plates.health_lost, filled(earlier));
  }
  if (unit.hp > 0) {
    painter.plate(theme.plates.health_left, filled(hp), color);
  }
  const TextStyle number =
      text_style(theme.labels.health, Align::centre, bar.w - (blocking ? 22.F : 4.F));
  painter.label(fmt::format("{}/{}", unit.hp, unit.max_hp),
                bar.centre() + Vec2{blocking && bar.w < 90 ? 7.F : 0.F, 0}, number);
  if (blocking) {
    const Rect shield = Rect::around({bar.x - 2, bar.centre().y - 1}, {34, 34});
    paint_emblem(painter, view::icon_named(context.looks(), "shield"), "", shield);
    painter.label(std::to_string(unit.block), shield.centre(),
                  text_style(theme.labels.block, Align::centre, 26));
  }
}

/// The status or the instance that the widget stands for; with no stacks if it has gone.
Snapshot::Status status_of(const Widget& widget, const Snapshot& shown) {
  for (const auto& [status, instance] : shown_statuses(shown, *shown.unit(widget.unit))) {
    if (status.definition == widget.subject && instance.value_or(widget.card) == widget.card) {
      return status;
    }
  }
  return {widget.subject};
}

void paint_status(const PaintContext& context, const Region& region) {
  const Definition& status = *region.widget.subject;
  const int stacks = status_of(region.widget, context.shown()).stacks;
  const Rect rect = region.rect.grown(4 * paint_highlight(context, region));
  context.painter.plate(context.theme.plates.status, rect);
  paint_emblem(context.painter, view::icon_of(context.looks(), status), context.cache.name(status),
               rect);
  if (status.section == Section::keywords || view::never_stacks(status)) {
    return;
  }
  TextStyle style = text_style(context.theme.labels.count, Align::right, rect.w);
  style.size = std::min(style.size, rect.h * 0.6F);
  style.color = stacks < 0 ? context.theme.colors.bad : style.color;
  context.painter.label(std::to_string(stacks), {rect.right() + 1, rect.bottom() - rect.h / 6},
                        style);
}

/// Whether the unit's next move takes it one tile forwards, and so is shown as an arrow.
bool will_walk(const Snapshot::Unit& unit) {
  return unit.definition != nullptr &&
         std::ranges::any_of(
             unit.definition->body["moves"][unit.intent]["effects"].items(),
             [](const Json& effect) { return effect["move_to"].text() == "forward"; });
}

void paint_step_forwards(const PaintContext& context, UnitId unit, Vec2 centre) {
  const float forwards = (unit.side == Side::hero) != context.scene.stage.mirrored ? 1 : -1;
  for (const float along : {0.F, 10.F}) {
    const Vec2 tip = centre + Vec2{along * forwards, 0};
    for (const float side : {-9.F, 9.F}) {
      context.canvas().line(tip, tip + Vec2{-9 * forwards, side}, 4.5F,
                            context.theme.colors.accent);
    }
  }
}

/// An icon for each kind of thing that it will do, with an attack's numbers after the first.
void paint_intent(const PaintContext& context, const view::Placement& placement,
                  const UnitLayout& layout, const Intent& intent) {
  constexpr float kIcon = 36;
  Painter& painter = context.painter;
  std::string amount = to_string(intent.amount);
  for (auto times = amount.find('x'); times != std::string::npos; times = amount.find('x')) {
    amount.replace(times, 1, "×");
  }
  const TextStyle style = text_style(context.theme.labels.intent);
  const float number = amount.empty() ? 0 : label_width(painter.fonts(), amount, style) + 5;
  const float width = kIcon * static_cast<float>(intent.kinds.size()) + number;
  const float scale =
      std::min(layout.scale * (placement.tight ? 0.84F : 1), (placement.slot.w - 6) / (width + 14));
  const Canvas::Layer layer{context.canvas(), {layout.intent, 0, scale}};

  painter.plate(context.theme.plates.intent, Rect::around({}, {width + 14, 40}));
  float x = -width / 2;
  for (const Intent::Kind kind : intent.kinds) {
    if (kind == Intent::Kind::other && will_walk(*context.shown().unit(placement.unit))) {
      paint_step_forwards(context, placement.unit, {x + kIcon / 2, 0});
    } else {
      paint_emblem(painter, intent_icon(context.looks(), kind), to_string(kind),
                   {x, -kIcon / 2, kIcon, kIcon});
    }
    x += kIcon;
    if (kind == intent.kinds.front()) {
      painter.label(amount, {x + 1, 0}, style);
      x += number;
    }
  }
}

/// Centred on the origin.
void paint_name_tag(const PaintContext& context, float room, const std::string& text, bool active) {
  const view::Theme& theme = context.theme;
  const TextStyle style = text_style(active ? theme.labels.active_tag : theme.labels.name_tag,
                                     Align::centre, room - 22);
  const float width = std::min(style.width, label_width(context.painter.fonts(), text, style));
  context.painter.plate(active ? theme.plates.active_tag : theme.plates.name_tag,
                        Rect::around({}, {width + 18, 22}));
  context.painter.label(text, {}, style);
}

std::string names_of(const Writer& writer, const Snapshot& shown,
                     const std::vector<UnitId>& units) {
  std::string names;
  for (const UnitId unit : units) {
    names += (names.empty() ? "" : ", ") + writer.name(shown, unit);
  }
  return names;
}

/// In a party: whose hand is shown, who has ended the turn, and at whom each enemy aims.
void paint_party_tag(const PaintContext& context, const view::Placement& placement,
                     const Snapshot::Unit& unit) {
  const Writer& writer = context.cache.writer();
  const UnitId id = placement.unit;
  const UnitLayout layout = layout_of(context.scene.stage, placement);
  const Encounter& encounter = context.scene.after.encounter();
  // A lone commander among its minions needs no tag.
  const bool commands_minions = opponent_of(context.scene) || !context.scene.stage.tiles.empty();
  if (placement.tight) {
    return;
  }
  if (seat_of(encounter, id) && (!commands_minions || seats_on(encounter, id.side) > 1)) {
    const bool active = id == context.scene.hero_id();
    const std::string state = unit.ended
                                  ? context.cache.ui("party", "ended")
                                  : context.cache.ui("party", "energy") + " " +
                                        std::to_string(unit.variable(context.theme.roles.energy));
    const Canvas::Layer layer{context.canvas(), {layout.intent, 0, layout.scale}};
    paint_name_tag(
        context, placement.slot.w / layout.scale,
        fmt::format("{}{} · {}", active ? "▼ " : "", writer.name(context.shown(), id), state),
        active);
  } else if (id.side == Side::enemy && !unit.intent.empty() && layout.scale == 1) {
    if (const Intent& intent = context.cache.intent(context.scene, id); !intent.targets.empty()) {
      const Canvas::Layer layer{context.canvas(), {layout.intent - Vec2{0, 33}}};
      paint_name_tag(context, placement.slot.w,
                     "→ " + names_of(writer, context.shown(), intent.targets), false);
    }
  }
}

/// The total damage that is coming, above the right end of the health bar.
void paint_threat(const PaintContext& context, const UnitLayout& layout,
                  const HudCache::Threat& threat) {
  constexpr float kIcon = 24;
  const TextStyle style = text_style(context.theme.labels.threat);
  const float width = kIcon + label_width(context.painter.fonts(), threat.amount, style) + 12;
  const Canvas::Layer layer{context.canvas(),
                            {{layout.health.right(), layout.health.y}, 0, layout.scale}};
  const Rect plate{6 - width, -31, width, 26};
  const view::Plates& plates = context.theme.plates;
  context.painter.plate(threat.is_lethal ? plates.lethal_threat : plates.threat, plate,
                        threat.is_blocked ? context.theme.colors.block : context.theme.colors.bad);
  paint_emblem(context.painter, intent_icon(context.looks(), Intent::Kind::attack), "!",
               {plate.x + 3, plate.y + 1, kIcon, kIcon});
  context.painter.label(threat.amount, {plate.x + kIcon + 4, plate.centre().y}, style);
}

/// The name of the move that the unit is making, where its intent was. False if there is none.
bool paint_move_name(const PaintContext& context, const view::Placement& placement,
                     const UnitLayout& layout) {
  const Animator& animator = context.scene.animator;
  for (const HudCache::MoveLabel& label : context.cache.move_labels()) {
    if (label.unit == placement.unit && animator.busy() && label.start <= animator.now() &&
        animator.now() < label.end) {
      const Canvas::Layer layer{context.canvas(), {layout.intent, 0, 1.3F * layout.scale}};
      paint_name_tag(context, std::max(placement.slot.w, 160.F), label.name, true);
      return true;
    }
  }
  return false;
}

void paint_aim_marks(const PaintContext& context, const view::Placement& placement) {
  const HudState& hud = context.hud;
  const UnitId unit = placement.unit;
  const Rect marked = placement.bounds.grown(4);
  const Target target{unit};
  if (hud.aim() == target) {
    paint_reticle(context.painter, marked.grown(4), context.theme.colors.accent, 5);
  } else if (hud.held ? hud.held->can_aim_at(unit)
                      : (hud.focus == Widget::of(unit) && !hud.pointer) ||
                            (hud.focus.kind == Widget::Kind::turn && hud.focus.unit == unit)) {
    paint_reticle(context.painter, marked, context.theme.colors.text.faded(0.8F), 2);
  } else if (hud.hints_at(target)) {
    paint_reticle(context.painter, marked, context.theme.colors.ready, 3);
  }
  const Snapshot::Card* hinted =
      hud.hint && hud.hint->copy ? context.shown().card(*hud.hint->copy) : nullptr;
  if (hinted != nullptr && hinted->owner == unit && is_ability(*hinted)) {
    paint_badge(context.painter, {marked.centre().x, marked.y}, context.cache.ui("button", "hint"),
                context.theme.colors.ready);
  }
  paint_pick_number(context, target, {marked.right(), marked.y});
}

/// Upwards from the left end of the health bar.
void paint_unit_badges(const PaintContext& context, const UnitLayout& layout,
                       const Snapshot::Unit& unit) {
  const Canvas::Layer layer{context.canvas(), {layout.badges, 0, layout.scale}};
  // The shield of its block takes the lowest place.
  float y = unit.block > 0 ? -8 : 0;
  for (const Badge& badge : context.cache.badges(context.scene, unit)) {
    paint_stat(context.painter, badge, {0, y}, Align::left);
    y -= kBadgeHeight + 1;
  }
}

void paint_unit(const PaintContext& context, const view::Placement& placement) {
  const Snapshot::Unit& unit = *context.shown().unit(placement.unit);
  const Canvas::Layer layer{context.canvas(), {}, placement.opacity};
  paint_aim_marks(context, placement);
  const UnitLayout layout = layout_of(context.scene.stage, placement);
  paint_health(context, layout, placement.unit);
  paint_unit_badges(context, layout, unit);
  if (unit.hp <= 0 || context.shown().outcome != Outcome::ongoing) {
    return;
  }
  if (const HudCache::Threat* threat = context.cache.threat(context.scene, placement.unit)) {
    paint_threat(context, layout, *threat);
  }
  if (paint_move_name(context, placement, layout)) {
    return;
  }
  if (!unit.intent.empty()) {
    const Intent& intent = context.cache.intent(context.scene, placement.unit);
    if (!intent.kinds.empty()) {
      paint_intent(context, placement, layout, intent);
    }
  }
  if (context.shown().hero_row.size() > 1) {
    paint_party_tag(context, placement, unit);
  }
}

void add_intent_tip(TooltipBuilder& tips, UnitId id) {
  const Snapshot::Unit& unit = *tips.shown().unit(id);
  const Intent* intent = unit.intent.empty() ? nullptr : &tips.cache.intent(tips.scene, id);
  if (intent == nullptr || intent->kinds.empty()) {
    return;
  }
  Tip tip{tips.writer().ui("ui.tip.intent", {{"move", intent->name}}), intent->text,
          intent_icon(tips.looks(), intent->kinds.front())};
  if (id.side == Side::enemy && !intent->targets.empty() && tips.shown().heroes.size() > 1) {
    const std::string names = names_of(tips.writer(), tips.shown(), intent->targets);
    tip.text.push_back({.text = "\n" + tips.writer().ui("ui.tip.aim", {{"name", names}})});
  }
  tips.add(std::move(tip));
}

void add_status_tip(TooltipBuilder& tips, const Snapshot::Status& status) {
  const Definition& definition = *status.definition;
  const std::string count =
      view::never_stacks(definition) ? "" : " " + std::to_string(status.stacks);
  tips.add({tips.writer().name(definition) + count, tips.cache.describe(status),
            view::icon_of(tips.looks(), definition)},
           &definition);
}

}  // namespace

void paint_units(const PaintContext& context) {
  for (const Region& region : context.layout.regions) {
    if (region.widget.kind == Widget::Kind::unit) {
      paint_unit(context, *context.scene.stage.placement(region.widget.unit));
    } else if (region.widget.kind == Widget::Kind::status) {
      paint_status(context, region);
    }
  }
}

void unit_tooltip(TooltipBuilder& tips, const Widget& widget) {
  const UnitId id = widget.unit;
  const Snapshot::Unit& unit = *tips.shown().unit(id);
  Text text =
      plain_text(tips.writer().ui(unit.block > 0 ? "ui.tip.health_and_block" : "ui.tip.health",
                                  {{"hp", std::to_string(unit.hp)},
                                   {"max", std::to_string(unit.max_hp)},
                                   {"block", std::to_string(unit.block)}}));
  if (const HudCache::Threat* threat = tips.cache.threat(tips.scene, id)) {
    text.push_back({.text = "\n" + threat->text});
  }
  for (const Badge& badge : tips.cache.badges(tips.scene, unit)) {
    text.push_back({.text = "\n" +
                            with_capital(badge.label(tips.writer()), tips.writer().language()) +
                            " " + badge.text});
  }
  if (const Text own = unit.definition != nullptr ? tips.cache.describe(*unit.definition) : Text{};
      !own.empty()) {
    text.push_back({.text = "\n"});
    text.insert(text.end(), own.begin(), own.end());
  }
  tips.add({tips.writer().name(tips.shown(), id), std::move(text)}, unit.definition);
  add_intent_tip(tips, id);
  for (const CardId ability : abilities_of(tips.scene, id)) {
    ability_tooltip(tips, {.kind = Widget::Kind::ability, .unit = id, .card = ability});
  }
  for (const auto& [status, instance] : shown_statuses(tips.shown(), unit)) {
    add_status_tip(tips, status);
  }
  if (id != tips.scene.hero_id()) {
    for (const HudCache::Resource& each : tips.cache.resources()) {
      const Definition* resource = each.variable;
      const bool untouched =
          unit.variable(resource->id) == resource->body["default"].integer().value_or(0);
      if (!untouched && resource->body["on"].text() != "battle") {
        add_resource_tip(tips, id, *resource);
      }
    }
    for (const CardId relic : unit.zone(tips.scene.theme().roles.relics)) {
      item_tooltip(tips, {.kind = Widget::Kind::item, .card = relic});
    }
  }
}

void status_tooltip(TooltipBuilder& tips, const Widget& widget) {
  if (widget.subject->section == Section::keywords) {
    tips.add({tips.cache.name(*widget.subject), tips.cache.describe(*widget.subject),
              view::icon_of(tips.looks(), *widget.subject)},
             widget.subject);
  } else if (const Snapshot::Status status = status_of(widget, tips.shown()); status.stacks != 0) {
    add_status_tip(tips, status);
  }
}

HudEvent press_unit(const Widget& widget, HudState& /*hud*/, std::optional<Vec2> pressed_at) {
  return hud_event::PressUnit{widget.unit, pressed_at};
}

std::string unit_name(const Widget& widget, const Snapshot& /*shown*/) {
  return to_string(widget.unit);
}

std::string status_name(const Widget& widget, const Snapshot& /*shown*/) {
  return fmt::format("status {} {}", widget.subject->id, to_string(widget.unit));
}

}  // namespace cardtree::gui
