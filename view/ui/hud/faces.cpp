#include "view/ui/hud/faces.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/battle/preview.hpp"
#include "core/content/upgrades.hpp"
#include "core/text/description.hpp"
#include "view/looks/art.hpp"

namespace cardtree::gui {
namespace {

Rgba default_tint(std::string_view type) {
  static constexpr auto kTints = std::to_array<std::pair<std::string_view, Rgba>>({
      {"attack", Rgba::hex(0xB5443F)},
      {"skill", Rgba::hex(0x2F7F9E)},
      {"power", Rgba::hex(0x7B52B8)},
      {"junk", Rgba::hex(0x6B6A70)},
      {"curse", Rgba::hex(0x4A2F55)},
      {"relic", Rgba::hex(0xA9772F)},
      {"potion", Rgba::hex(0x3C8F62)},
  });
  const auto* found = std::ranges::find(kTints, type, &decltype(kTints)::value_type::first);
  return found == kTints.end() ? Rgba::hex(0x5F5A96) : found->second;
}

std::string_view default_type(Section section) {
  switch (section) {
    case Section::cards:
      return "skill";
    case Section::relics:
      return "relic";
    case Section::potions:
    case Section::abilities:
      return "potion";
    default:
      return "";
  }
}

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

CardFace paired(CardFace face, CardFace upgraded) {
  if (upgraded.text != face.text || upgraded.cost != face.cost) {
    face.upgraded = std::make_shared<const CardFace>(std::move(upgraded));
  }
  return face;
}

}  // namespace

std::optional<UnitId> only_target(const Battle& battle, CardId card) {
  const std::vector<UnitId> targets = battle.targets(card);
  return targets.size() == 1 ? std::optional{targets.front()} : std::nullopt;
}

const Definition* FaceMaker::named_by(const Definition& definition, std::string_view key,
                                      Section section) const {
  const Json& id = definition.body[key];
  return id.is_string() ? content.find(section, id.text(), id.where()) : nullptr;
}

CardFace FaceMaker::blank(const Definition& definition) const {
  const Definition* type = named_by(definition, "type", Section::card_types);
  if (type == nullptr) {
    type = content.find(Section::card_types, default_type(definition.section));
  }
  const Definition* resource = named_by(definition, "resource", Section::variables);
  const auto tint = type != nullptr ? view::tint_of(looks, *type) : std::nullopt;

  CardFace face{.name = writer.name(definition),
                .cost = cost_on_face(content, {.definition = &definition}),
                .resource = resource != nullptr && resource->id != "energy" ? resource : nullptr,
                .type = type != nullptr ? writer.name(*type) : "",
                .tint = tint ? Rgba::of(*tint) : default_tint(type != nullptr ? type->id : ""),
                .picture = view::picture_of(looks, definition)};
  if (face.resource != nullptr) {
    face.type += " · " + writer.name(*face.resource);
  }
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
  CardFace face = blank(*card.definition);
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
                         std::optional<UnitId> target) const {
  CardFace face = blank(*card.definition);
  face.name = writer.name(card);
  face.text = writer.describe(battle, id, target);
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
  CardFace face = pictured != nullptr ? blank(*pictured) : CardFace{.tint = default_tint("")};
  face.cost.clear();
  face.type.clear();
  if (unit != nullptr) {
    face.name = writer.name(shown, *option.unit);
  } else {
    face.text = writer.describe(option);
  }
  return face;
}

}  // namespace cardtree::gui
