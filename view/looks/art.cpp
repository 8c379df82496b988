#include "view/looks/art.hpp"

#include "view/looks/battle_appearance.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::view {

const Definition& own_version(const Looks& looks, const Definition& definition) {
  return looks.catalog().own_version(definition);
}

const SpriteFrame* picture_of(const Looks& looks, const Definition& card) {
  return looks.catalog().appearance(card).picture;
}

const SpriteFrame* icon_of(const Looks& looks, const Definition& definition) {
  if (const SpriteFrame* own = looks.catalog().appearance(definition).icon) {
    return own;
  }
  switch (definition.section) {
    case Section::statuses:
      return icon_named(looks, "status");
    case Section::relics:
      return icon_named(looks, "relic");
    case Section::potions:
    case Section::abilities:
      return icon_named(looks, "potion");
    default:
      return nullptr;
  }
}

const SpriteFrame* icon_named(const Looks& looks, std::string_view name) {
  const auto found = looks.catalog().assets().picture("icons/" + std::string(name), nullptr, {});
  return found ? found->frame : nullptr;
}

std::optional<Color> tint_of(const Looks& looks, const Definition& definition) {
  return looks.catalog().appearance(definition).tint;
}

Sprite portrait_of(const Looks& looks, const Definition& unit) {
  const UnitAppearance appearance = unit_appearance(looks.catalog(), Side::hero, &unit, Json{});
  return appearance.sprite(appearance.actor->resting_frame());
}

const SpriteFrame& background_of(const Looks& looks, const Definition& battle) {
  return battle_background(looks.catalog(), &battle, Json{});
}

std::optional<std::filesystem::path> sound_named(const Looks& looks, std::string_view name) {
  const Sound* sound = looks.catalog().assets().sound(name, nullptr);
  if (sound == nullptr || sound->file.empty()) {
    return std::nullopt;
  }
  return sound->file;
}

Soundtrack soundtrack_for(const Looks& looks, SoundtrackUse use) {
  return looks.catalog().assets().soundtrack_for(use);
}

std::vector<const Sheet*> sheets_of(const Looks& looks) {
  return looks.catalog().assets().sheets();
}

}  // namespace cardtree::view
