#include "view/ui/hud/faces.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <variant>

#include "core/battle/preview.hpp"
#include "core/content/upgrades.hpp"
#include "core/text/description.hpp"
#include "view/looks/art.hpp"
#include "view/looks/battle_appearance.hpp"
#include "view/ui/hud/plays.hpp"

namespace cardtree::gui {
namespace {

bool has_no_cost(const Definition& card, int level) {
  const auto unplayable = [](const Json& keyword) {
    return keyword.text().ends_with("unplayable");
  };
  return (card.section != Section::cards && card.body["cost"].is_null()) ||
         !card.body["playable"].boolean().value_or(true) ||
         std::ranges::any_of(key_at_level(card, "keywords", level).items(), unplayable);
}

bool costs_all(const Definition& card) {
  return card.body["cost"].text() == "X" || card.body["cost"].text() == "x";
}

/// "*" for a cost that only a battle can tell. The card's text then says what it is.
std::string cost_on_face(const Content& content, const text::Subject& card) {
  if (has_no_cost(*card.definition, card.level)) {
    return "";
  }
  if (costs_all(*card.definition)) {
    return "X";
  }
  const std::optional<int> cost = text::printed_cost(content, card);
  return cost ? std::to_string(*cost) : "*";
}

bool is_upgradable(const Definition& card, int level) {
  const Json& most = card.body["max_level"];
  return card.section == Section::cards &&
         (most.text() == "unlimited" || level < most.integer().value_or(default_max_level(card)));
}

Snapshot::Card one_level_up(const Content& content, Snapshot::Card card) {
  const auto before = keywords_at_level(content, *card.definition, card.level);
  const auto after = keywords_at_level(content, *card.definition, ++card.level);
  const auto changes = [&](const Definition* keyword) {
    return std::ranges::count(before, keyword) != std::ranges::count(after, keyword);
  };
  std::erase_if(card.keywords, changes);
  std::ranges::copy_if(after, std::back_inserter(card.keywords), changes);
  std::ranges::sort(card.keywords, {}, &Definition::full_id);
  return card;
}

/// The amount, after the variable's icon or else before its name.
Badge cost_badge(const FaceMaker& faces, const rules::PlayTerms::Cost& cost,
                 const std::string& amount) {
  const view::Theme& theme = view::theme_of(faces.looks);
  Badge badge{.color = theme.colors.special};
  if (cost.definition != nullptr) {
    const view::ResourceStyle style = theme.resource(*cost.definition);
    badge.icon = style.icon != nullptr ? style.icon : view::icon_of(faces.looks, *cost.definition);
    badge.color = style.color;
  } else if (cost.variable == "hp" || cost.variable == "block") {
    badge.icon = view::icon_named(faces.looks, cost.variable == "hp" ? "heart" : "shield");
  }
  badge.color = cost.can_pay ? badge.color : theme.colors.bad;
  badge.text = "−" + amount + (badge.icon != nullptr ? "" : " " + cost_name(faces.writer, cost));
  return badge;
}

void add_printed_costs(const FaceMaker& faces, const Definition& card, CardFace& face) {
  for (const Json::Member& cost : card.body["costs"].members()) {
    const std::string variable = cost.key.substr(cost.key.rfind('.') + 1);
    const auto amount = cost.value.integer();
    face.further_costs.push_back(
        cost_badge(faces, {variable, faces.content.find(Section::variables, variable, cost.where)},
                   amount ? std::to_string(*amount) : "*"));
  }
}

void add_summoned_unit(const Looks& looks, const Definition& card, CardFace& face) {
  std::optional<SummonedUnit> unit = summoned_by(looks, card);
  if (!unit) {
    return;
  }
  if (face.picture == nullptr) {
    const view::UnitAppearance appearance =
        view::unit_appearance(looks.catalog(), Side::hero, unit->definition, Json{});
    face.portrait = appearance.sprite(appearance.actor->resting_frame());
    face.portrait->scale =
        face.portrait->scale * (1 / std::max(appearance.body().y, appearance.body().x * 0.8F));
  }
  face.badges = std::move(unit->badges);
  face.hp = Badge{unit->hp ? std::to_string(*unit->hp) : "*", view::icon_named(looks, "heart"),
                  view::theme_of(looks).colors.health};
}

void add_own_badges(const Looks& looks, const Snapshot::Card& card, CardFace& face) {
  std::ranges::copy(badges_of(looks, badge_variables(looks), card.definition, card.variables),
                    std::back_inserter(face.badges));
}

CardFace paired(CardFace face, CardFace upgraded) {
  if (upgraded.text != face.text || upgraded.cost != face.cost) {
    face.upgraded = std::make_shared<const CardFace>(std::move(upgraded));
  }
  return face;
}

}  // namespace

std::vector<Target> only_target(const Battle& battle, CardId card) {
  const std::vector<Target> targets =
      battle.next_targets({.kind = Command::Kind::play, .copy = card});
  return targets.size() == 1 && std::holds_alternative<UnitId>(targets.front())
             ? targets
             : std::vector<Target>{};
}

const Definition* FaceMaker::named_by(const Definition& definition, std::string_view key,
                                      Section section) const {
  const Json& id = definition.body[key];
  return id.is_string() ? content.find(section, id.text(), id.where()) : nullptr;
}

CardFace FaceMaker::blank(const Definition& definition) const {
  const view::Theme& theme = view::theme_of(looks);
  const Definition* type = view::card_type_of(content, definition);
  const Definition* named = named_by(definition, "resource", Section::variables);
  const Definition* pays =
      named != nullptr ? named : content.find(Section::variables, theme.roles.energy);
  const view::ResourceStyle resource =
      pays != nullptr ? theme.resource(*pays) : view::ResourceStyle{.color = theme.colors.special};

  CardFace face{
      .name = writer.name(definition),
      .cost = cost_on_face(content, {.definition = &definition}),
      .resource = named != nullptr && named->id != theme.roles.energy ? named : nullptr,
      .cost_color = resource.color,
      .type = type != nullptr ? writer.name(*type) : "",
      .frame = &theme.frame(definition, type),
      .picture = view::picture_of(looks, definition),
      .flavor = writer.phrase(view::own_version(looks, definition).body["look"]["flavor"])};
  if (face.resource != nullptr && !resource.main) {
    face.other_cost = true;
    face.type += " · " + writer.name(*face.resource);
  }
  add_printed_costs(*this, definition, face);
  add_summoned_unit(looks, definition, face);
  if (face.picture == nullptr) {
    const bool is_unit =
        definition.section == Section::heroes || definition.section == Section::enemies;
    face.emblem = true;
    face.picture =
        is_unit ? view::portrait_of(looks, definition).frame : view::icon_of(looks, definition);
  }
  return face;
}

CardFace FaceMaker::of(const Definition& definition) const {
  CardFace face = blank(definition);
  face.text = writer.describe(definition);
  return face;
}

CardFace FaceMaker::of(const Snapshot::Card& card) const {
  if (card.is_hidden()) {
    return {.name = writer.ui("ui.card.hidden"),
            .frame = &view::theme_of(looks).frames.front(),
            .face_down = true};
  }
  CardFace face = blank(*card.definition);
  add_own_badges(looks, card, face);
  face.name = writer.name(card);
  face.text = writer.describe(card);
  face.cost =
      cost_on_face(content, {.definition = card.definition, .level = card.level, .copy = &card});
  return face;
}

CardFace FaceMaker::with_upgrade(const Snapshot::Card& card) const {
  if (!is_upgradable(*card.definition, card.level)) {
    return of(card);
  }
  return paired(of(card), of(one_level_up(content, card)));
}

CardFace FaceMaker::with_upgrade(const Definition& definition) const {
  if (!is_upgradable(definition, 0)) {
    return of(definition);
  }
  CardFace better = of(Snapshot::Card{.definition = &definition, .level = 1});
  better.text = writer.describe(definition, 1);
  return paired(of(definition), std::move(better));
}

CardFace FaceMaker::live(const Snapshot::Card& card, CardId id, const Battle& battle,
                         std::span<const Target> targets) const {
  if (card.is_hidden()) {
    return of(card);
  }
  CardFace face = blank(*card.definition);
  add_own_badges(looks, card, face);
  face.name = writer.name(card);
  Command play{.kind = Command::Kind::play, .copy = id};
  for (const Target& target : targets) {
    play.add_target(target);
  }
  face.text = writer.describe(battle, play);
  const rules::PlayTerms terms = rules::terms_of(battle, id);
  face.further_costs.clear();
  for (const rules::PlayTerms::Cost& cost : terms.costs) {
    face.further_costs.push_back(cost_badge(*this, cost, std::to_string(cost.amount)));
  }
  if (terms.user) {
    face.user = writer.name(battle.snapshot(), *terms.user);
  }
  face.cost = cost_on_face(content, {.definition = card.definition, .level = card.level});
  if (face.cost.empty()) {
    return face;
  }
  // An X cost has no step but its base, unless it has been set.
  if (const Derivation cost = battle.cost(id);
      !costs_all(*card.definition) || cost.steps.size() > 1) {
    face.cost = std::to_string(cost.result);
    if (!cost.steps.empty()) {
      const Derivation::Step& base = cost.steps.front();
      face.cost_change = cost.result - static_cast<int>(base.numerator / base.denominator);
    }
  }
  return face;
}

CardFace FaceMaker::offered(const Battle& battle, const Choice& choice,
                            const Choice::Option& option) const {
  const auto face_in = [&](const Battle& holder, CardId id) {
    return live(*holder.snapshot().card(id), id, holder, only_target(holder, id));
  };
  if (option.card) {
    return face_in(battle, *option.card);
  }
  const auto tried = rules::with_offered_card(battle, choice.hero, *option.definition);
  return tried ? face_in(tried->first, tried->second) : of(*option.definition);
}

CardFace FaceMaker::of(const Choice& choice, const Choice::Option& option,
                       const Snapshot& shown) const {
  if (option.definition != nullptr && !option.unit) {
    return of(*option.definition);
  }
  const Snapshot::Unit* unit = option.unit ? shown.unit(*option.unit) : nullptr;
  const Definition* pictured = unit != nullptr ? unit->definition : choice.asker;
  CardFace face = pictured != nullptr ? blank(*pictured)
                                      : CardFace{.frame = &view::theme_of(looks).frames.front()};
  face.cost.clear();
  face.type.clear();
  face.flavor.clear();
  face.further_costs.clear();
  face.badges.clear();
  face.hp.reset();
  if (unit != nullptr) {
    face.name = writer.name(shown, *option.unit);
  } else {
    face.text = writer.describe(option);
  }
  return face;
}

}  // namespace cardtree::gui
