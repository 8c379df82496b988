#include "app/export/opening.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "core/content/data.hpp"
#include "view/assets/resize.hpp"
#include "view/assets/solid_area.hpp"
#include "view/looks/art.hpp"
#include "view/looks/battle_appearance.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::app {
namespace {

using Paths = std::vector<std::filesystem::path>;

/// What the stage shows when an entry of the menu begins.
struct FirstScene {
  view::Scenery scenery;
  /// The heroes come first.
  std::vector<const view::Actor*> actors{};
  std::vector<const Definition*> cards{};
};

FirstScene first_scene(const view::Catalog& catalog, const Definition& entry) {
  const Result<Encounter> encounter = gui::opening_encounter(catalog.content(), entry, nullptr);
  const Result<Opening> opening = encounter ? Battle::start(*encounter, 0) : encounter.errors();
  view::BattleAppearance appearance{catalog, opening ? encounter->battle() : nullptr, Json{}};
  FirstScene scene{{&appearance.background(), appearance.soundtrack()}};
  if (!opening) {
    return scene;
  }
  const Snapshot& snapshot = opening->before;
  if (encounter->is_run()) {
    scene.scenery = view::run_scenery(catalog, entry, snapshot);
  }
  appearance.add_units(snapshot);
  for (const Side side : {Side::hero, Side::enemy}) {
    const auto& units = side == Side::hero ? snapshot.heroes : snapshot.enemies;
    for (std::size_t index = 0; index < units.size(); ++index) {
      scene.actors.push_back(appearance.of({side, static_cast<std::uint16_t>(index)}).actor);
    }
  }
  for (const Snapshot::Card& card : snapshot.cards) {
    scene.cards.push_back(card.definition);
  }
  std::erase(scene.cards, nullptr);
  return scene;
}

void add_frame(const view::SpriteFrame* frame, Paths& files) {
  if (frame != nullptr) {
    files.push_back(frame->image->file);
  }
}

void add_sheet(const view::Sheet& sheet, Paths& files) {
  files.insert(files.end(), sheet.files.begin(), sheet.files.end());
}

void add_soundtrack(const view::Soundtrack& soundtrack, Paths& files) {
  for (const auto& loop : {soundtrack.music, soundtrack.ambience}) {
    files.push_back(loop.value_or(view::Loop{}).file);
  }
}

void add_stage(const FirstScene& scene, Paths& files) {
  add_frame(scene.scenery.background, files);
  for (const view::Actor* actor : scene.actors) {
    add_sheet(*actor->sheet, files);
  }
}

/// Adds the files of these definitions, then of those that they name, and so on.
void add_named(const view::Catalog& catalog, std::vector<const Definition*> ahead, Paths& files) {
  std::set<const Definition*> met{ahead.begin(), ahead.end()};
  const auto meet = [&](const std::string& id, const Location& where) {
    for (const Section section : kRulesSections) {
      const Definition* named = id.empty() ? nullptr : catalog.content().find(section, id, where);
      if (named != nullptr && met.insert(named).second) {
        ahead.push_back(named);
      }
    }
  };
  const auto search = [&](const auto& self, const Json& json) -> void {
    meet(json.text(), json.where());
    for (const Json& item : json.items()) {
      self(self, item);
    }
    for (const Json::Member& member : json.members()) {
      meet(member.key, member.where);
      self(self, member.value);
    }
  };
  for (std::size_t next = 0; next < ahead.size();) {
    const Definition& definition = *ahead[next++];
    const view::Appearance& look = catalog.appearance(definition);
    for (const view::SpriteFrame* frame : {look.background, look.picture, look.icon}) {
      add_frame(frame, files);
    }
    if (look.actor != nullptr) {
      add_sheet(*look.actor->sheet, files);
    }
    add_soundtrack(look.soundtrack, files);
    search(search, definition.body);
  }
}

view::Pixels part_of(const view::Pixels& picture, const view::PixelRect& area) {
  return view::unpack({.area = area, .width = area.w, .height = area.h}, picture);
}

}  // namespace

FileOrder file_order(const Looks& looks) {
  const view::Catalog& catalog = looks.catalog();
  const view::Theme& theme = catalog.theme();
  const auto entries = gui::menu_entries(catalog.content(), theme.menu);
  assert(!entries.empty());
  const auto battle = std::ranges::find(entries, Section::battles, &Definition::section);
  const FirstScene title = first_scene(catalog, *entries.front());
  const FirstScene first = battle != entries.end() ? first_scene(catalog, **battle) : title;

  FileOrder order{.opening = {theme.files.begin(), theme.files.end()}};
  add_stage(title, order.opening);
  // The screens and the animations ask for the frames of these sheets by name.
  for (const view::Sheet* sheet : catalog.assets().sheets()) {
    if (sheet->id == "icons" || sheet->id == "effects" || sheet->id == "rooms") {
      add_sheet(*sheet, order.opening);
    }
  }
  add_stage(first, order.opening);
  for (const Definition* card : first.cards) {
    add_frame(view::picture_of(looks, *card), order.opening);
    add_frame(view::icon_of(looks, *card), order.opening);
  }

  add_soundtrack(view::soundtrack_for(looks, view::SoundtrackUse::menu), order.then);
  // A sound that comes late is not heard at all, whereas music starts when it has come.
  constexpr std::uintmax_t kLargestEffect = 100'000;
  for (const view::Sound* sound : catalog.assets().sounds()) {
    if (std::error_code ignored;
        std::filesystem::file_size(sound->file, ignored) <= kLargestEffect) {
      order.then.push_back(sound->file);
      order.then.insert(order.then.end(), sound->other_files.begin(), sound->other_files.end());
    }
  }
  add_soundtrack(first.scenery.soundtrack, order.then);
  add_named(catalog, entries, order.then);
  return order;
}

view::Pixels game_icon(const Looks& looks) {
  constexpr int kSide = 256;
  const view::Catalog& catalog = looks.catalog();
  const view::SpriteFrame* frame = catalog.theme().icon;
  view::PixelRect area;
  if (frame == nullptr) {
    const FirstScene title =
        first_scene(catalog, *gui::menu_entries(catalog.content(), catalog.theme().menu).front());
    frame = &(title.actors.empty() ? catalog.placeholder(Side::hero) : *title.actors.front())
                 .resting_frame();
    area = view::solid_area(*frame);
  }
  Diagnostics reported_by_check;
  view::Pixels picture = view::unpack(*frame, view::load_pixels(*frame->image, reported_by_check));
  if (area.w > 0) {
    picture = part_of(picture, area);
  }
  const int longest = std::max(picture.width, picture.height);
  const int width = std::max(1, picture.width * kSide / longest);
  const int height = std::max(1, picture.height * kSide / longest);
  const view::SpriteFrame centred{.area = {0, 0, width, height},
                                  .trim_x = (kSide - width) / 2,
                                  .trim_y = (kSide - height) / 2,
                                  .width = kSide,
                                  .height = kSide};
  return view::unpack(centred, view::resized(picture, width, height, frame->image->smooth));
}

}  // namespace cardtree::app
