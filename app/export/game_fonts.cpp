#include "app/export/game_fonts.hpp"

#include <hb-subset.h>

#include <memory>

#include "cardtree/text.hpp"
#include "core/base/capitals.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/translation_file.hpp"
#include "view/fonts/characters.hpp"
#include "view/fonts/fonts.hpp"

namespace cardtree::app {
namespace {

void add_characters(std::string_view text, Characters& characters) {
  const std::u32string more = gui::with_inflections(gui::composed(text));
  characters.insert(more.begin(), more.end());
}

void add_characters_in(const Json& json, Characters& characters) {
  add_characters(json.text(), characters);
  for (const Json& item : json.items()) {
    add_characters_in(item, characters);
  }
  for (const Json::Member& member : json.members()) {
    add_characters(member.key, characters);
    add_characters_in(member.value, characters);
  }
}

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

}  // namespace

Result<Characters> characters_of(const Content& content, const ExportFiles& contents) {
  Characters written;
  written.insert(kReplacementCharacter);
  for (char32_t latin = U' '; latin <= U'ÿ'; ++latin) {
    written.insert(latin);
  }
  for (const auto& [name, file] : contents) {
    if (has_po_name(name)) {
      const Result<std::string> bytes = file.read();
      if (!bytes) {
        return bytes.errors();
      }
      for (const PoMessage& message : parse_po(*bytes, name).messages) {
        add_characters(message.is_done() ? message.translation : "", written);
      }
    } else if (has_content_name(file.source)) {
      if (const Result<Json> json = read_json(file.source, {.allow_repeated_keys = true})) {
        add_characters_in(*json, written);
      }
    }
  }
  Characters all = written;
  for (const std::string& language : languages(content)) {
    add_characters(gui::engines_characters(language), all);
    for (const char32_t character : written) {
      const std::string letter = encode_character(character);
      add_characters(with_capital(letter, language) + without_capital(letter + 'a', language), all);
    }
  }
  std::erase_if(all, gui::is_invisible);
  return all;
}

Result<std::set<std::string>> needed_fonts(const Content& content, const view::FontLists& theme,
                                           const Characters& characters) {
  const auto shipped = gui::Fonts::shipped();
  if (!shipped) {
    return shipped.errors();
  }
  gui::Fonts& fonts = **shipped;
  // The program will not start unless a font of its own has this.
  std::set<const gui::FontFile*> used{fonts.font_for(gui::Typeface::body, U"?")};
  fonts.use(theme);
  for (const std::string& language : languages(content)) {
    fonts.set_language(language);
    for (const char32_t character : characters) {
      used.insert({fonts.font_for(gui::Typeface::body, {&character, 1}),
                   fonts.font_for(gui::Typeface::title, {&character, 1})});
    }
  }
  std::set<std::string> names;
  for (const std::filesystem::path& file : fonts.shipped_files_among(used)) {
    names.insert("fonts/" + display_name(file.filename()));
  }
  return names;
}

Result<ExportFiles> program_fonts(const std::set<std::string>* only) {
  const Result<std::filesystem::path> folder = gui::Fonts::shipped_folder();
  Result<Json> lists = folder ? read_json(*folder / "fonts.json") : folder.errors();
  Result<ExportFiles> files =
      lists ? files_of_folder(*folder / "licences", "licences/fonts/") : lists.errors();
  if (!files) {
    return files;
  }
  const auto file_of = [](const Json& entry) {
    return (entry.is_object() ? entry["file"] : entry).text();
  };
  for (Json::Member& list : lists->members()) {
    std::erase_if(list.value.items(), [&](const Json& entry) {
      return only != nullptr && !only->contains("fonts/" + file_of(entry));
    });
    for (const Json& entry : list.value.items()) {
      (*files)["fonts/" + file_of(entry)] = {*folder / file_of(entry)};
    }
  }
  (*files)["fonts/fonts.json"] = {.bytes = to_string(*lists, JsonLayout::readable)};
  return files;
}

Result<std::string> cut_font(const ExportFile& font, const Characters& characters) {
  Result<std::string> whole = font.read();
  if (!whole) {
    return whole;
  }
  const Owned<hb_blob_t> blob{hb_blob_create(whole->data(), static_cast<unsigned>(whole->size()),
                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                              hb_blob_destroy};
  const Owned<hb_face_t> face{hb_face_create(blob.get(), 0), hb_face_destroy};
  const Owned<hb_subset_input_t> kept{hb_subset_input_create_or_fail(), hb_subset_input_destroy};
  if (!kept) {
    throw std::bad_alloc{};
  }
  for (const char32_t character : characters) {
    hb_set_add(hb_subset_input_unicode_set(kept.get()), character);
  }
  // The names that give its licence.
  hb_set_add_range(hb_subset_input_set(kept.get(), HB_SUBSET_SETS_NAME_ID), 13, 14);
  const Owned<hb_face_t> cut{hb_subset_or_fail(face.get(), kept.get()), hb_face_destroy};
  if (!cut) {
    return Diagnostic{"cannot cut down the font " + display_name(font.source)};
  }
  const Owned<hb_blob_t> made{hb_face_reference_blob(cut.get()), hb_blob_destroy};
  unsigned length = 0;
  const char* bytes = hb_blob_get_data(made.get(), &length);
  return std::string{bytes, length};
}

}  // namespace cardtree::app
