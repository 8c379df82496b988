#include "cardtree/looks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/content/suggestions.hpp"
#include "view/assets/check_assets.hpp"
#include "view/assets/names.hpp"
#include "view/effects/effect_type.hpp"
#include "view/looks/bodies.hpp"
#include "view/looks/catalog.hpp"
#include "view/looks/schemas.hpp"

namespace cardtree {
namespace view {
namespace {

void check_view_schemas(const Content& content, Diagnostics& faults) {
  for (const Section section : {Section::animations, Section::actors, Section::state_machines,
                                Section::sheets, Section::sounds}) {
    const bool may_be_file = section == Section::sheets || section == Section::sounds;
    for (const Definition* definition : content.all(section)) {
      if (!may_be_file || !definition->body.is_string()) {
        check_schema(definition->body, *view_schema_of(section), faults);
      }
    }
  }
  for (const Json* body : bodies_with_looks(content)) {
    if (const Json* look = body->find("look")) {
      check_schema(*look, look_schema(), faults);
    }
  }
}

/// What one actor or another has.
struct ActorNames {
  using Names = std::set<std::string, std::less<>>;

  explicit ActorNames(const Catalog& catalog) {
    for (const Actor& actor : catalog.actors()) {
      for (const ActorState& state : actor.machine->states) {
        states.insert(lower_case(state.name));
        if (!actor.tracks(state).clips.empty()) {
          clips.insert(lower_case(state.name));
        }
      }
      for (const Clip& clip : actor.sheet->clips) {
        clips.insert(lower_case(clip.name));
      }
      for (const auto& socket : actor.sockets) {
        sockets.insert(socket.first);
      }
    }
  }

  static std::string closest(const Json& name, const Names& names) {
    return can_suggest()
               ? suggest(name.text(), std::vector<std::string_view>(names.begin(), names.end()))
               : "";
  }

  /// States and clips are in lower case.
  Names states;
  Names clips;
  Names sockets;
};

/// Any unit may play a card, so a name is wrong only if no actor at all knows it.
void check_state_and_clip(const Catalog& catalog, const ActorNames& known, const Part& part,
                          ValueReader& reader) {
  const Json& state = (*part.source)["state"];
  const Json& clip = (*part.source)["clip"];
  // A game's own state machine may lack a state that std's animations ask for. So only names that
  // were written outside std are checked, which includes patches of std.
  const auto is_authors = [&](const Json& name) {
    return name.is_string() && catalog.content().pack_of(name.where()).id != "std";
  };
  if (is_authors(state) && !known.states.contains(lower_case(state.text()))) {
    reader.error(state.where(), fmt::format("no actor has the state '{}'", state.text()),
                 ActorNames::closest(state, known.states));
  }
  if (is_authors(clip) && !known.clips.contains(lower_case(clip.text()))) {
    constexpr std::size_t kMostListed = 40;
    reader.warn(clip.where(), fmt::format("no actor has the clip '{}'", clip.text()),
                known.clips.size() > kMostListed
                    ? ActorNames::closest(clip, known.clips)
                    : fmt::format("the clips are {}", fmt::join(known.clips, ", ")));
  }
}

/// As with a state, a socket is wrong only if no actor at all has it.
void check_sockets(const ActorNames& known, const Part& part, ValueReader& reader) {
  const auto check = [&](const Json& name) {
    if (name.is_string() && !known.sockets.contains(name.text())) {
      reader.warn(name.where(), fmt::format("no actor has the socket '{}'", name.text()),
                  known.sockets.empty() ? "give an actor 'sockets', or its Aseprite file a slice"
                                        : ActorNames::closest(name, known.sockets));
    }
  };
  for (const PartEffect& effect : part.look.effects) {
    for (const Json& written : one_or_many((*part.source)[effect.type->name()])) {
      check(written["socket"]);
      check(written["to_socket"]);
    }
  }
}

void check_animations(const Catalog& catalog, ValueReader& reader) {
  const Content& content = catalog.content();
  const ActorNames known{catalog};
  std::set<const Definition*> used;
  const auto use = [&](const Json& id) {
    used.insert(content.find(Section::animations, id.text(), id.where()));
  };
  for (const Json* body : bodies_with_looks(content)) {
    use((*body)["animation"]);
    use((*body)["look"]["hit"]);
    use((*body)["look"]["die"]);
  }
  for (const Definition* entry : content.all(Section::action_animations)) {
    use(entry->body);
  }
  for (const Animation* animation : catalog.animations()) {
    const Definition& definition = *animation->definition;
    if (definition.pack->id != "std" && !used.contains(&definition)) {
      reader.warn(definition.where, fmt::format("the animation '{}' is never used", definition.id),
                  "name it in an 'animation' key, or in 'action_animations'");
    }
    for (const Variant& variant : animation->variants) {
      for (const Part& part : variant.parts) {
        check_state_and_clip(catalog, known, part, reader);
        check_sockets(known, part, reader);
      }
    }
  }
}

/// Sorts by file and place, and removes duplicates.
void sort_faults(Diagnostics& faults) {
  const auto order = [](const Diagnostic& fault) {
    return std::tuple{fault.where.file ? fault.where.file->name() : "", fault.where.offset,
                      fault.message};
  };
  std::ranges::sort(faults, {}, order);
  const auto repeats = std::ranges::unique(faults, {}, order);
  faults.erase(repeats.begin(), repeats.end());
}

std::shared_ptr<Catalog> read_catalog(const Content& content, Diagnostics& faults,
                                      std::vector<NativeEffect> natives = {}) {
  const SuggestionLimit limit;
  ValueReader reader{faults};
  check_view_schemas(content, faults);
  auto catalog = std::make_shared<Catalog>(content, std::move(natives), reader);
  check_animations(*catalog, reader);
  sort_faults(faults);
  return catalog;
}

Result<Looks> load_looks(const Content& content, const Catalog* same_art,
                         std::vector<NativeEffect> natives) {
  Diagnostics faults;
  auto catalog = read_catalog(content, faults, std::move(natives));
  if (has_errors(faults)) {
    std::erase_if(faults,
                  [](const Diagnostic& fault) { return fault.severity != Severity::error; });
    return faults;
  }
  catalog->warnings = std::move(faults);
  if (same_art != nullptr) {
    catalog->share_bodies_with(*same_art);
  }
  return Looks{std::move(catalog)};
}

}  // namespace

Result<Looks> load_retimed_looks(const Content& content, const Looks& earlier) {
  return load_looks(content, &earlier.catalog(), earlier.catalog().assets().native_effects);
}

}  // namespace view

Result<Looks> Looks::load(const Content& content) { return load_with(content, {}); }

Result<Looks> Looks::load_with(const Content& content, std::vector<NativeEffect> effects) {
  for (const NativeEffect& effect : effects) {
    if (!effect.draw || effect.ms < 0 || effect.ms > view::kMaxMs) {
      return Diagnostic{fmt::format("the native effect '{}' needs 'draw', and an 'ms' from 0 to {}",
                                    effect.id, view::kMaxMs)};
    }
    if (std::ranges::count(effects, effect.id, &NativeEffect::id) > 1) {
      return Diagnostic{fmt::format("two native effects have the id '{}'", effect.id)};
    }
  }
  return view::load_looks(content, nullptr, std::move(effects));
}

const Diagnostics& Looks::warnings() const { return catalog_->warnings; }

Diagnostics check_looks(const Content& content) {
  Diagnostics faults;
  const auto catalog = view::read_catalog(content, faults);
  view::check_assets(content, catalog->assets(), faults);
  faults.insert(faults.end(), catalog->theme().faults.begin(), catalog->theme().faults.end());
  return faults;
}

}  // namespace cardtree
