#include "view/looks/art.hpp"

#include "view/looks/battle_appearance.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::view {

const Theme& theme_of(const Looks& looks) { return looks.catalog().theme(); }

std::string game_title(const Looks& looks, const Writer& writer) {
  const Pack& last = *looks.catalog().content().packs().back();
  const Json& own = theme_of(looks).title;
  const std::string title = writer.phrase(own.is_null() ? last.header["name"] : own);
  return title.empty() ? last.id : title;
}

std::optional<Pixels> icon_pixels(const Looks& looks) {
  const SpriteFrame* icon = theme_of(looks).icon;
  if (icon == nullptr) {
    return std::nullopt;
  }
  Diagnostics reported_by_check;
  return unpack(*icon, load_pixels(*icon->image, reported_by_check));
}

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
