#include "view/fonts/fonts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "view/assets/interim.hpp"
#include "view/platform/system/program_file.hpp"

#include "cardtree/text.hpp"

namespace cardtree::gui {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostRecentShapes = 8192;

/// "zh" suits "zh", "zh-TW" and "ZH_hant".
bool suits(const view::FontSource& source, std::string_view language) {
  const auto plain = [](std::string_view code) {
    std::string lower = lower_case(code) + '-';
    std::ranges::replace(lower, '_', '-');
    return lower;
  };
  return source.languages.empty() ||
         std::ranges::any_of(source.languages, [&](const std::string& code) {
           return plain(language).starts_with(plain(code));
         });
}

/// Differs if the lists do, or if one of their files has been written since.
std::string stamp_of(const view::FontLists& lists) {
  std::string stamp;
  for (const auto* list : {&lists.body, &lists.title, &lists.fallback}) {
    for (const view::FontSource& source : *list) {
      std::error_code ignored;
      const auto written = fs::last_write_time(source.file, ignored).time_since_epoch().count();
      stamp += fmt::format("{} {} {} {}\n", display_name(source.file), source.index,
                           static_cast<std::int64_t>(written), fmt::join(source.languages, " "));
    }
    stamp += '\n';
  }
  return stamp;
}

Diagnostic fonts_missing_from(const fs::path& folder) {
  return {.message = "the fonts that come with the program are missing",
          .hint = "they belong in " + display_name(folder)};
}

}  // namespace

Result<std::unique_ptr<Fonts>> Fonts::in_folder(const fs::path& folder) {
  const Result<Json> list = read_json(folder / "fonts.json");
  if (!list) {
    return list.errors();
  }
  return std::make_unique<Fonts>(
      view::read_font_lists(*list, [&](const Json& name) { return folder / name.text(); }));
}

Result<fs::path> Fonts::shipped_folder() {
  const fs::path home = platform::program_file().parent_path();
  // Beside a built or exported program, under share/ once installed, and above the tests.
  for (const char* folder : {"fonts", "data/fonts", CARDTREE_INSTALLED_DATA "/fonts", "../fonts"}) {
    if (std::error_code ignored; fs::exists(home / folder / "fonts.json", ignored)) {
      return (home / folder).lexically_normal();
    }
  }
  return fonts_missing_from(home / "fonts");
}

Result<std::unique_ptr<Fonts>> Fonts::shipped() {
  const Result<fs::path> folder = shipped_folder();
  auto fonts = folder ? in_folder(*folder) : folder.errors();
  if (fonts && (*fonts)->font_for(Typeface::body, U"?") == nullptr) {
    return fonts_missing_from(*folder);
  }
  return fonts;
}

Result<std::unique_ptr<Fonts>> Fonts::find() {
  auto fonts = shipped();
  const char* chosen = std::getenv("CARDTREE_FONT");
  if (!fonts || chosen == nullptr || *chosen == '\0') {
    return fonts;
  }
  Fonts& found = **fonts;
  if (auto font = FontFile::open({.file = chosen})) {
    found.players_.push_back({.font = font->get(), .tried = true});
    found.files_[{}] = *std::move(font);
    found.forget_shapes();
  } else {
    found.warnings_.push_back(font.errors().front());
    found.warnings_.back().message.insert(0, "CARDTREE_FONT: ");
  }
  return fonts;
}

Fonts::Fonts(const view::FontLists& shipped)
    : theme_stamp_(stamp_of({})), shipped_(entries_of(shipped)) {
  set_language("en");
}

Fonts::Entries Fonts::entries_of(const view::FontLists& lists) {
  const auto entries = [](const std::vector<view::FontSource>& sources) {
    std::vector<Entry> made;
    made.reserve(sources.size());
    for (const view::FontSource& source : sources) {
      made.push_back({source});
    }
    return made;
  };
  return {entries(lists.body), entries(lists.title), entries(lists.fallback)};
}

void Fonts::use(const view::FontLists& theme) {
  if (std::string stamp = stamp_of(theme); stamp != theme_stamp_) {
    theme_stamp_ = std::move(stamp);
    theme_ = entries_of(theme);
    forget_shapes();
  }
}

void Fonts::set_language(std::string_view code) {
  code = code.empty() ? "en" : code;
  if (language_ != nullptr && language_->code == code) {
    return;
  }
  const auto [known, is_new] = languages_.try_emplace(std::string{code});
  language_ = &known->second;
  if (is_new) {
    *language_ = {
        known->first,
        is_right_to_left(known->first),
        {Family{order_of(Typeface::body, code)}, Family{order_of(Typeface::title, code)}}};
  }
}

void Fonts::set_language(const Writer& writer) {
  set_language(writer.language());
  if (const bool declared = writer.ui("language.direction") == "rtl"; declared != right_to_left()) {
    forget_shapes();
    language_->right_to_left = declared;
  }
}

std::vector<Fonts::Entry*> Fonts::order_of(Typeface typeface, std::string_view language) {
  const auto own = typeface == Typeface::title ? &Entries::title : &Entries::body;
  const auto other = typeface == Typeface::title ? &Entries::body : &Entries::title;
  std::vector<Entry*> order;
  for (std::vector<Entry>* list : {&players_, &(theme_.*own), &(shipped_.*own), &theme_.fallback,
                                   &(theme_.*other), &shipped_.fallback, &(shipped_.*other)}) {
    for (Entry& entry : *list) {
      order.push_back(&entry);
    }
  }
  std::ranges::stable_partition(order,
                                [&](const Entry* entry) { return suits(entry->source, language); });
  return order;
}

void Fonts::forget_shapes() {
  const std::string code = std::exchange(language_, nullptr)->code;
  languages_.clear();
  set_language(code);
  ++version_;
}

void Fonts::look_again() {
  bool changed = false;
  for (Entry* entry : language_->families.front().order) {
    std::error_code error;
    const auto written = fs::last_write_time(entry->source.file, error);
    if (entry->tried && !error && written != entry->written) {
      *entry = {entry->source};
      changed = true;
    }
  }
  if (changed) {
    forget_shapes();
  }
}

FontFile* Fonts::open(Entry& entry) {
  if (std::exchange(entry.tried, true)) {
    return entry.font;
  }
  std::error_code error;
  const auto written = fs::last_write_time(entry.source.file, error);
  entry.absent = error || view::read_interim(entry.source.file);
  entry.written = written;
  if (entry.absent) {
    return nullptr;
  }
  const auto [known, is_new] = files_.try_emplace({entry.source.file, entry.source.index, written});
  if (is_new) {
    if (auto font = FontFile::open(entry.source)) {
      known->second = *std::move(font);
    } else {
      warnings_.push_back(font.errors().front());
    }
  }
  entry.font = known->second.get();
  return entry.font;
}

FontFile* Fonts::font_for(Typeface typeface, std::u32string_view letter) {
  Entry* first_absent = nullptr;
  FontFile* found = nullptr;
  for (Entry* entry : language_->families[static_cast<std::size_t>(typeface)].order) {
    FontFile* font = open(*entry);
    if (font != nullptr &&
        std::ranges::all_of(letter, [&](char32_t character) { return font->has(character); })) {
      found = font;
      break;
    }
    first_absent = first_absent == nullptr && entry->absent ? entry : first_absent;
  }
  // One at a time, since the first may well have the letter.
  if (first_absent != nullptr && !std::exchange(first_absent->asked_for, true)) {
    absent_.push_back(first_absent->source.file);
  }
  return found == nullptr && letter.size() > 1 ? font_for(typeface, letter.substr(0, 1)) : found;
}

std::set<fs::path> Fonts::shipped_files_among(const std::set<const FontFile*>& fonts) const {
  std::set<fs::path> files;
  for (const auto* list : {&shipped_.body, &shipped_.title, &shipped_.fallback}) {
    for (const Entry& entry : *list) {
      if (entry.font != nullptr && fonts.contains(entry.font)) {
        files.insert(entry.source.file);
      }
    }
  }
  return files;
}

std::shared_ptr<const ShapedText> Fonts::shape(Typeface typeface, std::string_view text) {
  Family& family = language_->families[static_cast<std::size_t>(typeface)];
  if (const auto known = family.recent.find(text); known != family.recent.end()) {
    return known->second;
  }
  const auto older = family.older.find(text);
  auto shaped = older != family.older.end()
                    ? older->second
                    : std::make_shared<const ShapedText>(shape_text(
                          text, language_->code, right_to_left(),
                          [&](std::u32string_view letter) { return font_for(typeface, letter); }));
  if (family.recent.size() >= kMostRecentShapes) {
    family.older = std::exchange(family.recent, {});
  }
  family.recent.emplace(text, shaped);
  return shaped;
}

}  // namespace cardtree::gui
