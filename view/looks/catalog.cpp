#include "view/looks/catalog.hpp"

#include <fmt/core.h>

#include "core/content/schema.hpp"
#include "core/content/suggestions.hpp"
#include "core/replay/definitions.hpp"
#include "view/actors/read_actors.hpp"
#include "view/assets/placeholders.hpp"
#include "view/looks/bodies.hpp"
#include "view/theme/read_theme.hpp"

namespace cardtree::view {
namespace {

/// Null, with an error, if the id is unknown.
const Definition* required(const Content& content, Section section, const Json& id,
                           ValueReader& reader) {
  if (!id.is_string()) {
    return nullptr;
  }
  const auto found = content.require(section, id);
  if (!found) {
    reader.faults().push_back(found.errors().front());
    return nullptr;
  }
  return *found;
}

template <typename T>
void keep_if_set(T& value, const T& other) {
  if (other) {
    value = other;
  }
}

}  // namespace

Catalog::Catalog(Content content, std::vector<NativeEffect> natives, ValueReader& reader)
    : content_(std::move(content)),
      assets_(content_, reader),
      expressions_(content_),
      pace_(read_pace(content_, reader)) {
  assets_.native_effects = std::move(natives);
  read_animations(reader);
  read_action_animations(reader);
  read_actors(reader);
  read_appearances(reader);
}

void Catalog::read_animations(ValueReader& reader) {
  const auto add = [&](const Definition& definition) -> const Animation& {
    return animations_[definition.full_id] =
               read_animation(definition, animation_sources(), expressions_, reader);
  };
  const Definition* named = content_.find(Section::animations, "std:named_parts");
  if (named != nullptr) {
    const auto& variants = add(*named).variants;
    named_parts_ = variants.empty() ? named_parts_ : std::span(variants.back().parts);
  }
  for (const Definition* definition : content_.all(Section::animations)) {
    if (definition != named) {
      add(*definition);
    }
  }
}

void Catalog::read_action_animations(ValueReader& reader) {
  for (const Definition* entry : content_.all(Section::action_animations)) {
    Json key{entry->id};
    key.locate(entry->where);
    const Definition* action = required(content_, Section::actions, key, reader);
    if (!entry->body.is_string() && !entry->body.is_null()) {
      reader.error(entry->body.where(), "this must be an animation's id, or null for none");
    }
    const Animation* animation = require_animation(entry->body, reader);
    if (action != nullptr) {
      action_animations_[action->full_id] = animation;
      if (entry->pack->id == "std") {
        std_action_animations_[action->full_id] = animation;
      }
    }
  }
}

Actor& Catalog::add_actor(std::string name, const Sheet& sheet) {
  const auto standard = machines_.find("std:actor");
  Actor& actor = actors_.emplace_back();
  actor.name = std::move(name);
  actor.sheet = &sheet;
  sheet_actors_.emplace(&sheet, &actor);
  actor.machine = standard == machines_.end() ? &StateMachine::minimal() : &standard->second;
  return actor;
}

void Catalog::read_actors(ValueReader& reader) {
  for (const Definition* definition : content_.all(Section::state_machines)) {
    machines_[definition->full_id] = read_machine(*definition, assets_, reader);
  }
  add_actor("placeholder", painted_hero()).size = Vec2{120, 172};
  add_actor("placeholder", painted_creature()).size = Vec2{140, 156};
  for (const Sheet* sheet : assets_.sheets()) {
    add_actor(sheet->id, *sheet).sockets = read_sockets(*sheet, Json{}, reader);
  }
  for (const Definition* definition : content_.all(Section::actors)) {
    const Json& body = definition->body;
    const Json& id = body["sheet"];
    const Sheet* sheet = id.is_string() ? assets_.sheet(id.text(), &content_.pack_of(id.where()))
                                        : assets_.sheet(definition->id, definition->pack);
    if (sheet == nullptr && id.is_string()) {
      reader.warn(id.where(), fmt::format("there is no sheet '{}'", id.text()),
                  can_suggest() ? suggest(id.text(), assets_.sheet_ids()) : "");
    }
    Actor& actor = add_actor(definition->id, sheet != nullptr ? *sheet : painted_hero());
    if (const auto* machine =
            required(content_, Section::state_machines, body["machine"], reader)) {
      actor.machine = &machines_.at(machine->full_id);
    }
    read_actor(body, actor, reader);
    check_clips(actor, definition->where, reader);
    declared_actors_[definition->full_id] = &actor;
  }
}

void Catalog::read_appearances(ValueReader& reader) {
  // Declared actors are checked already. A sheet with no entry in `actors` is checked here, and
  // only if some unit uses it as its actor.
  const auto check_bare_sheet = [&](const Actor* actor, const Location& where) {
    if (actor != nullptr && actor == actor_of_sheet(actor->sheet)) {
      check_clips(*actor, where, reader);
    }
  };
  for (const Definition* definition : rules_definitions(content_)) {
    Appearance& own = appearances_[definition->section][definition->full_id];
    own = appearance_by_id(*definition);
    amend(own, definition->body, reader);
    check_bare_sheet(own.actor, definition->where);
    for (const Json* unit : written_units(definition->body)) {
      Appearance checked_only;
      amend(checked_only, *unit, reader);
      check_bare_sheet(checked_only.actor, unit->where());
    }
    for (const Json& act : definition->body["acts"].items()) {
      Appearance checked_only;
      amend(checked_only, act, reader);
    }
  }
}

Appearance Catalog::appearance_by_id(const Definition& definition) const {
  const Pack& pack = *definition.pack;
  switch (definition.section) {
    case Section::heroes:
    case Section::enemies: {
      const auto declared = declared_actors_.find(definition.full_id);
      return {.actor = declared != declared_actors_.end()
                           ? declared->second
                           : actor_of_sheet(assets_.sheet(definition.full_id, &pack))};
    }
    case Section::cards:
      return {.picture = assets_.own_frame(pack, "cards", definition.id)};
    case Section::battles:
    case Section::runs:
      return {.background = assets_.own_frame(pack, "backgrounds", definition.id)};
    default: {
      // A game may draw its own icons for std's statuses.
      const auto skinned =
          pack.id == "std" ? assets_.picture("icons/" + definition.id, &pack, {}) : std::nullopt;
      return {.icon = skinned ? skinned->frame : assets_.own_frame(pack, "icons", definition.id)};
    }
  }
}

void Catalog::amend(Appearance& appearance, const Json& body, ValueReader& reader) const {
  const Json& look = body["look"];
  keep_if_set(appearance.actor, require_actor(look["actor"], reader));
  appearance.scale = reader.real(look["scale"], 0.01F, 100).value_or(appearance.scale);
  keep_if_set(appearance.tint, reader.color(look["tint"]));
  keep_if_set(appearance.aura, reader.color(look["aura"]));
  keep_if_set(appearance.picture, require_frame(look["picture"], "cards", reader));
  keep_if_set(appearance.icon, require_frame(look["icon"], "icons", reader));
  keep_if_set(appearance.background, require_frame(look["background"], "backgrounds", reader));
  keep_if_set(appearance.board, word_in<BoardStyle>(look["board"], kBoardStyleWords));
  keep_if_set(appearance.animation, require_animation(body["animation"], reader));
  keep_if_set(appearance.soundtrack.music, assets_.require_loop(look["music"], reader));
  keep_if_set(appearance.soundtrack.ambience, assets_.require_loop(look["ambience"], reader));
  keep_if_set(appearance.hit, require_animation(look["hit"], reader));
  keep_if_set(appearance.die, require_animation(look["die"], reader));
  for (const Json::Member& move : body["moves"].members()) {
    appearance.moves[move.key] = require_animation(move.value["animation"], reader);
  }
}

const Animation* Catalog::require_animation(const Json& id, ValueReader& reader) const {
  const Definition* found = required(content_, Section::animations, id, reader);
  return found == nullptr ? nullptr : &animations_.at(found->full_id);
}

const Actor* Catalog::require_actor(const Json& id, ValueReader& reader) const {
  if (!id.is_string()) {
    return nullptr;
  }
  if (const Definition* declared = content_.find(Section::actors, id.text(), id.where())) {
    return declared_actors_.at(declared->full_id);
  }
  const Actor* actor = actor_of_sheet(assets_.sheet(id.text(), &content_.pack_of(id.where())));
  if (actor == nullptr) {
    std::vector<std::string_view> names;
    if (can_suggest()) {
      names = assets_.sheet_ids();
      for (const Definition* declared : content_.all(Section::actors)) {
        names.emplace_back(declared->id);
      }
    }
    reader.warn(id.where(), fmt::format("there is no actor or sheet '{}'", id.text()),
                suggest(id.text(), names));
  }
  return actor;
}

const SpriteFrame* Catalog::require_frame(const Json& name, std::string_view sheet,
                                          ValueReader& reader) const {
  const auto found = assets_.require_picture(name, sheet, reader);
  return found ? found->frame : nullptr;
}

const Actor* Catalog::actor_of_sheet(const Sheet* sheet) const {
  const auto found = sheet_actors_.find(sheet);
  return found == sheet_actors_.end() ? nullptr : found->second;
}

const Theme& Catalog::theme() const {
  std::call_once(theme_read_, [this] { theme_ = read_theme(content_, assets_); });
  return *theme_;
}

const Definition& Catalog::own_version(const Definition& definition) const {
  const Definition* own = content_.find(definition.section, definition.full_id);
  return own != nullptr ? *own : definition;
}

const Appearance& Catalog::appearance(const Definition& definition) const {
  static const Appearance none;
  const auto section = appearances_.find(definition.section);
  if (section == appearances_.end()) {
    return none;
  }
  const auto found = section->second.find(definition.full_id);
  return found == section->second.end() ? none : found->second;
}

const Actor& Catalog::placeholder(Side side) const { return actors_[side == Side::hero ? 0 : 1]; }

void Catalog::share_bodies_with(const Catalog& earlier) {
  if (std::ranges::equal(actors_, earlier.actors_, {}, &Actor::name, &Actor::name)) {
    for (std::size_t index = 0; index < actors_.size(); ++index) {
      actors_[index].share_body_with(earlier.actors_[index]);
    }
  }
}

std::vector<const Animation*> Catalog::animations() const {
  std::vector<const Animation*> all;
  all.reserve(animations_.size());
  for (const auto& entry : animations_) {
    all.push_back(&entry.second);
  }
  return all;
}

const Animation* Catalog::animation_of(const Definition& action) const {
  const auto found = action_animations_.find(action.full_id);
  return found != action_animations_.end() ? found->second : appearance(action).animation;
}

const Animation* Catalog::std_animation_of(const Definition& action) const {
  const auto found = std_action_animations_.find(action.full_id);
  return found == std_action_animations_.end() ? nullptr : found->second;
}

}  // namespace cardtree::view
