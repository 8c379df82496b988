#include "view/ui/hud/badges.hpp"

#include <algorithm>
#include <utility>

#include "view/looks/art.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::gui {
namespace {

bool is_marked_badge(const Json& variable) { return variable["badge"].boolean().value_or(false); }

/// What a `vars` entry starts a variable at; none if only a battle can tell.
std::optional<int> starting_value(const Json& entry) {
  const auto number = entry.is_object() ? entry["default"].integer() : entry.integer();
  return number ? std::optional{static_cast<int>(*number)} : std::nullopt;
}

/// Null unless there is exactly one.
const Json* only_summon(const Definition& card) {
  const Json* found = nullptr;
  for (const Json& effect : card.body["effects"].items()) {
    if (effect.find("summon") != nullptr && std::exchange(found, &effect) != nullptr) {
      return nullptr;
    }
  }
  return found;
}

const Definition* unit_named(const Content& content, const Json& id) {
  const Definition* enemy = content.find(Section::enemies, id.text(), id.where());
  return enemy != nullptr ? enemy : content.find(Section::heroes, id.text(), id.where());
}

}  // namespace

std::string Badge::label(const Writer& writer) const {
  return name != nullptr ? writer.phrase(*name) : std::string{variable};
}

std::vector<const Definition*> badge_variables(const Looks& looks) {
  std::vector<const Definition*> marked = looks.catalog().content().all(Section::variables);
  std::erase_if(marked, [](const Definition* each) { return !is_marked_badge(each->body); });
  return marked;
}

std::vector<Badge> badges_of(const Looks& looks, std::span<const Definition* const> marked,
                             const Definition* holder, const Variables& values) {
  static const Json none;
  const Json& own = holder != nullptr ? view::own_version(looks, *holder).body["vars"] : none;
  const Rgba plain = view::theme_of(looks).colors.accent;
  std::vector<Badge> badges;
  const auto add = [&](std::string_view id, const Json& body) {
    const auto value = values.find(id);
    // A variable that the viewer cannot see is absent too, and must not pass for 0.
    const bool is_zero = own.find(id) != nullptr && body.find("visible_to") == nullptr;
    if (value == values.end() && !is_zero) {
      return false;
    }
    badges.push_back({.text = std::to_string(value != values.end() ? value->second : 0),
                      .color = plain,
                      .variable = id,
                      .name = body.find("name")});
    return true;
  };
  for (const Definition* variable : marked) {
    if (add(variable->id, variable->body)) {
      const std::optional<view::Color> tint = looks.catalog().appearance(*variable).tint;
      badges.back().icon = view::icon_of(looks, *variable);
      badges.back().color = tint ? Rgba::of(*tint) : plain;
    }
  }
  for (const Json::Member& variable : own.members()) {
    if (is_marked_badge(variable.value)) {
      add(variable.key, variable.value);
    }
  }
  return badges;
}

std::optional<SummonedUnit> summoned_by(const Looks& looks, const Definition& definition) {
  static const Json none;
  const Definition* unit = &view::own_version(looks, definition);
  const Json* summon = only_summon(*unit);
  if (summon != nullptr && (*summon)["summon"].is_string()) {
    unit = unit_named(looks.catalog().content(), (*summon)["summon"]);
  }
  if (unit == nullptr || (unit->section != Section::enemies && unit->section != Section::heroes)) {
    return std::nullopt;
  }
  const Json& call = summon != nullptr ? *summon : none;
  Variables values;
  std::vector<std::string_view> unknown;
  for (const Json* vars : {&unit->body["vars"], &call["vars"]}) {
    for (const Json::Member& entry : vars->members()) {
      std::erase(unknown, entry.key);
      values[entry.key] = starting_value(entry.value).value_or(0);
      if (!starting_value(entry.value) && !entry.value.is_object()) {
        unknown.emplace_back(entry.key);
      }
    }
  }
  SummonedUnit summoned{unit, badges_of(looks, badge_variables(looks), unit, values),
                        starting_value(call.find("hp") != nullptr ? call["hp"] : unit->body["hp"])};
  for (Badge& badge : summoned.badges) {
    badge.text = std::ranges::count(unknown, badge.variable) > 0 ? "*" : badge.text;
  }
  return summoned.badges.empty() && call.find("tile") == nullptr
             ? std::nullopt
             : std::optional{std::move(summoned)};
}

float paint_stat(Painter& painter, const Badge& badge, Vec2 at, Align align) {
  constexpr float kIcon = 22;
  const view::Theme& theme = painter.theme();
  const TextStyle style = text_style(theme.labels.stat, Align::centre, 96, badge.color);
  const float icon = badge.icon != nullptr ? kIcon - 2 : 0;
  const float words = std::min(style.width, label_width(painter.fonts(), badge.text, style));
  const float width = std::max(kBadgeHeight, icon + words + 14);
  const Rect rect{align == Align::right ? at.x - width : at.x, at.y - kBadgeHeight / 2, width,
                  kBadgeHeight};
  painter.plate(theme.plates.stat, rect, badge.color);
  if (badge.icon != nullptr) {
    painter.icon(*badge.icon, {rect.x + 3, at.y - kIcon / 2, kIcon, kIcon});
  }
  painter.label(badge.text, {rect.centre().x + icon / 2, at.y}, style);
  return width;
}

}  // namespace cardtree::gui
