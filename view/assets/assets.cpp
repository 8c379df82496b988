#include "view/assets/assets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "core/content/schema.hpp"
#include "core/content/suggestions.hpp"
#include "view/assets/names.hpp"
#include "view/assets/placeholders.hpp"
#include "view/assets/written_sheets.hpp"

namespace cardtree::view {
namespace {

std::string asset_name(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return lower_case(name.substr(0, name.find('.')));
}

const Json& file_key(const Json& body) { return body.is_string() ? body : body["file"]; }

std::optional<Picture> picture_on(const Sheet* sheet, std::string_view name) {
  if (sheet == nullptr) {
    return std::nullopt;
  }
  if (const Clip* clip = sheet->clip(name)) {
    return Picture{&sheet->frames[clip->frame_at(0, false)], sheet, clip};
  }
  if (const SpriteFrame* frame = sheet->frame(name)) {
    return Picture{frame, sheet};
  }
  return std::nullopt;
}

template <typename Map>
const typename Map::mapped_type* entry_named(const Map& map, std::string_view name) {
  const auto found = map.find(lower_case(name));
  return found == map.end() ? nullptr : &found->second;
}

Loop loop_of(const Sound& sound) { return {sound.file, sound.volume, sound.pitch}; }

/// A plain image file is loaded as a sheet with one frame.
std::optional<Picture> lone_picture(const Sheet* sheet) {
  if (sheet == nullptr || !sheet->is_still()) {
    return std::nullopt;
  }
  return Picture{&sheet->frames.back(), sheet};
}

}  // namespace

std::optional<std::filesystem::path> named_file(const Json& name, const Pack& pack,
                                                const PackFolders& allowed, ValueReader& reader) {
  std::string text = name.text();
  std::ranges::replace(text, '\\', '/');
  const auto path =
      std::filesystem::path(std::u8string(text.begin(), text.end())).lexically_normal();
  std::error_code ignored;
  for (const auto& file : {pack.folder / path, pack.folder / "assets" / path}) {
    if (pack.folder.empty()) {
      break;
    }
    if (!allowed.hold(file)) {
      reader.faults().push_back(leads_outside(fmt::format("'{}'", name.text()), name.where()));
      return std::nullopt;
    }
    if (std::filesystem::is_regular_file(file, ignored)) {
      return file;
    }
  }
  reader.warn(name.where(), fmt::format("the file '{}' is missing", name.text()),
              "its path starts at the pack's folder");
  return std::nullopt;
}

Assets::Assets(const Content& content, ValueReader& reader) : content_(content), allowed_(content) {
  for (const Pack* pack : content.packs()) {
    PackAssets& assets = packs_.emplace_back(PackAssets{.pack = pack});
    if (!pack->folder.empty()) {
      discover(assets, reader);
    }
  }
  for (const Definition* definition : content.all(Section::sheets)) {
    declare_sheet(*definition, reader);
  }
  for (const Definition* definition : content.all(Section::sounds)) {
    declare_sound(*definition, reader);
  }
  choose_soundtracks();
}

void Assets::discover(PackAssets& assets, ValueReader& reader) {
  const auto files = allowed_.files_under(assets.pack->folder / "assets", reader.faults());
  std::set<std::filesystem::path> taken;
  const auto add_sheet = [&](const std::filesystem::path& file) {
    if (auto sheet = load_sheet(file, std::nullopt, {}, allowed_, reader)) {
      for (const auto& used : sheet->files) {
        taken.insert(used.lexically_normal());
      }
      const auto [kept, is_new] = assets.sheets.try_emplace(asset_name(file), *std::move(sheet));
      if (!is_new) {
        reader.warn({},
                    fmt::format("{} is hidden by {}, which has the same name",
                                file.generic_string(), kept->second.files.front().generic_string()),
                    "rename one of them");
      }
    }
  };
  for (const auto& file : files) {
    if (may_be_export(file)) {
      taken.insert(file.lexically_normal().replace_extension(".png"));
      add_sheet(file);
    }
  }
  for (const auto& file : files) {
    const std::string extension = extension_of(file);
    if (extension == ".wav" || extension == ".ogg") {
      assets.sounds.try_emplace(asset_name(file), Sound{.file = file});
    } else if ((extension == ".png" || extension == ".jpg" || extension == ".jpeg") &&
               !taken.contains(file.lexically_normal())) {
      add_sheet(file);
    }
  }
}

void Assets::declare_sheet(const Definition& definition, ValueReader& reader) {
  const Json& body = definition.body;
  const Json& name = file_key(body);
  auto& sheets = assets_of(definition.pack).sheets;
  std::optional<std::filesystem::path> file;
  if (name.is_string()) {
    file = named_file(name, content_.pack_of(name.where()), allowed_, reader);
  } else if (const Sheet* found = entry_named(sheets, definition.id)) {
    file = found->files.front();
  } else {
    reader.warn(definition.where, fmt::format("the sheet '{}' has no file", definition.id),
                fmt::format("add assets/{}.json, or name another with 'file'", definition.id));
  }
  if (!file) {
    return;
  }
  if (auto sheet =
          load_sheet(*file, reader.pair(body["grid"]), definition.where, allowed_, reader)) {
    sheet->id = definition.id;
    amend_sheet(*sheet, body, reader);
    sheets.insert_or_assign(lower_case(definition.id), *std::move(sheet));
  }
}

void Assets::declare_sound(const Definition& definition, ValueReader& reader) {
  const Json& name = file_key(definition.body);
  Sound declared;
  if (!one_or_many(name).empty()) {
    for (const Json& each : one_or_many(name)) {
      const auto file = each.is_string()
                            ? named_file(each, content_.pack_of(each.where()), allowed_, reader)
                            : std::nullopt;
      if (file) {
        (declared.file.empty() ? declared.file : declared.other_files.emplace_back()) = *file;
      }
    }
  } else if (const Sound* found = sound(definition.id, definition.pack)) {
    declared.file = found->file;
    declared.other_files = found->other_files;
  } else {
    reader.warn(definition.where, fmt::format("the sound '{}' has no file", definition.id),
                fmt::format("add assets/{}.wav, or name another with 'file'", definition.id));
  }
  declared.volume = reader.real(definition.body["volume"], 0, 4).value_or(1);
  declared.pitch = reader.real(definition.body["pitch"], 0.25F, 4).value_or(1);
  declared.vary = reader.real(definition.body["vary"], 0, kMaxSemitones).value_or(0);
  assets_of(definition.pack).sounds.insert_or_assign(lower_case(definition.id), declared);
}

void Assets::choose_soundtracks() {
  for (const PackAssets& assets : packs_) {
    for (const Definition* definition : content_.all(Section::sounds)) {
      if (definition->pack != assets.pack) {
        continue;
      }
      for (const auto& [key, which] : {std::pair{"music_for", &Soundtrack::music},
                                       std::pair{"ambience_for", &Soundtrack::ambience}}) {
        for (const Json& word : one_or_many(definition->body[key])) {
          if (const auto use = word_in<std::size_t>(word, kSoundtrackUseWords)) {
            soundtracks_.at(*use).*which = loop_of(*entry_named(assets.sounds, definition->id));
          }
        }
      }
    }
  }
}

Soundtrack Assets::soundtrack_for(SoundtrackUse use) const {
  return soundtracks_.at(static_cast<std::size_t>(use));
}

Assets::PackAssets& Assets::assets_of(const Pack* pack) {
  const auto found = std::ranges::find(packs_, pack, &PackAssets::pack);
  assert(found != packs_.end());
  return *found;
}

std::vector<const Assets::PackAssets*> Assets::search_order(std::string_view& name,
                                                            const Pack* asker) const {
  std::vector<const PackAssets*> order;
  for (const PackAssets& assets : packs_) {
    if (name.starts_with(assets.pack->id + ':')) {
      name.remove_prefix(assets.pack->id.size() + 1);
      return {&assets};
    }
    order.insert(order.begin(), &assets);
  }
  const auto own = std::ranges::find(order, asker, &PackAssets::pack);
  if (own != order.end() && asker->id != "std") {
    std::rotate(order.begin(), own, own + 1);
  }
  return order;
}

const Sheet* Assets::sheet(std::string_view id, const Pack* asker) const {
  for (const PackAssets* assets : search_order(id, asker)) {
    if (const Sheet* found = entry_named(assets->sheets, id)) {
      return found;
    }
  }
  return nullptr;
}

std::optional<Picture> Assets::picture(std::string_view name, const Pack* asker,
                                       std::initializer_list<std::string_view> sheets) const {
  const auto order = search_order(name, asker);
  const std::size_t slash = name.find('/');
  for (const PackAssets* assets : order) {
    std::optional<Picture> found;
    if (slash != std::string_view::npos) {
      found =
          picture_on(entry_named(assets->sheets, name.substr(0, slash)), name.substr(slash + 1));
    }
    for (const std::string_view id : sheets) {
      found = found ? found : picture_on(entry_named(assets->sheets, id), name);
    }
    found = found ? found : lone_picture(entry_named(assets->sheets, bare_name(name)));
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

const SpriteFrame* Assets::own_frame(const Pack& pack, std::string_view sheet,
                                     std::string_view name) const {
  const auto found = picture(fmt::format("{}:{}", pack.id, name), &pack, {sheet});
  return found ? found->frame : nullptr;
}

const Sound* Assets::sound(std::string_view name, const Pack* asker) const {
  for (const PackAssets* assets : search_order(name, asker)) {
    if (const Sound* found = entry_named(assets->sounds, name)) {
      return found;
    }
  }
  return nullptr;
}

std::optional<Picture> Assets::require_picture(const Json& name, ValueReader& reader) const {
  const Pack* asker = &content_.pack_of(name.where());
  // std's defaults tint the painted shapes, which would spoil a game's own art of the same name.
  auto found = asker->id == "std" ? std::nullopt : picture(name.text(), asker, {"effects"});
  found = found ? found : picture_on(&painted_shapes(), name.text());
  found = found ? found : picture(name.text(), asker, {"icons", "cards"});
  if (!found && name.is_string()) {
    reader.warn(name.where(), fmt::format("there is no picture '{}'", name.text()),
                suggest_picture(name.text(), asker));
  }
  return found;
}

std::optional<Picture> Assets::require_picture(const Json& name, std::string_view sheet,
                                               ValueReader& reader) const {
  if (!name.is_string()) {
    return std::nullopt;
  }
  const auto found = picture(name.text(), &content_.pack_of(name.where()), {sheet});
  return found ? found : require_picture(name, reader);
}

std::string Assets::suggest_picture(std::string_view name, const Pack* asker) const {
  if (!can_suggest()) {
    return {};
  }
  std::vector<const Sheet*> searched = sheets();
  searched.push_back(&painted_shapes());
  if (const std::size_t slash = name.find('/'); slash != std::string_view::npos) {
    const Sheet* named = sheet(name.substr(0, slash), asker);
    if (named == nullptr) {
      return "as its sheet, " + suggest(name.substr(0, slash), sheet_ids());
    }
    searched = {named};
    name.remove_prefix(slash + 1);
  }
  std::vector<std::string_view> names;
  for (const Sheet* each : searched) {
    for (const Clip& clip : each->clips) {
      names.emplace_back(clip.name);
    }
    for (const SpriteFrame& frame : each->frames) {
      names.push_back(bare_name(frame.name));
    }
  }
  return suggest(name, names);
}

const Sound* Assets::require_sound(const Json& name, ValueReader& reader) const {
  const Pack& asker = content_.pack_of(name.where());
  const Sound* found = sound(name.text(), &asker);
  // A game may ship without std's sounds.
  if (found == nullptr && name.is_string() && asker.id != "std") {
    reader.warn(name.where(), fmt::format("there is no sound '{}'", name.text()),
                can_suggest() ? suggest(name.text(), sound_names()) : "");
  }
  return found;
}

std::optional<Loop> Assets::require_loop(const Json& name, ValueReader& reader) const {
  if (!name.is_string()) {
    return std::nullopt;
  }
  if (name.text() == "none" && sound("none", nullptr) == nullptr) {
    return Loop{};
  }
  const Sound* found = require_sound(name, reader);
  return found != nullptr ? std::optional{loop_of(*found)} : std::nullopt;
}

std::vector<std::string_view> Assets::sound_names() const {
  std::vector<std::string_view> names;
  for (const PackAssets& assets : packs_) {
    for (const auto& entry : assets.sounds) {
      names.emplace_back(entry.first);
    }
  }
  return names;
}

std::vector<const Sheet*> Assets::sheets() const {
  std::vector<const Sheet*> all;
  for (const PackAssets& assets : packs_) {
    for (const auto& entry : assets.sheets) {
      all.push_back(&entry.second);
    }
  }
  return all;
}

std::vector<const Sound*> Assets::sounds() const {
  std::vector<const Sound*> all;
  for (const PackAssets& assets : packs_) {
    for (const auto& entry : assets.sounds) {
      all.push_back(&entry.second);
    }
  }
  return all;
}

std::vector<std::string_view> Assets::sheet_ids() const {
  std::vector<std::string_view> ids;
  for (const Sheet* sheet : sheets()) {
    ids.emplace_back(sheet->id);
  }
  return ids;
}

}  // namespace cardtree::view
