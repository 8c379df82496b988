#include "view/theme/read_theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/base/diagnostic.hpp"
#include "core/base/json_reader.hpp"
#include "core/content/data.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/suggestions.hpp"
#include "view/theme/read_frames.hpp"
#include "view/theme/theme_schema.hpp"

namespace cardtree::view {
namespace {

const Json& standard_theme_json() {
  static const Json json = [] {
    const Result<Json> file = parse_json(standard_theme_text(), "<std>/theme.json");
    assert(file);
    return (*file)["theme"];
  }();
  return json;
}

/// Turns merged JSON into a theme. The content and its assets are both null or both set.
class ThemeReader {
 public:
  ThemeReader(const Json& json, const Content* content, const Assets* assets, Diagnostics& faults)
      : json_(json),
        content_(content),
        assets_(assets),
        reader_(faults),
        styles_(json, json["colors"], assets, reader_, theme_->files) {}

  std::unique_ptr<Theme> read() && {
    theme_->title = json_["title"];
    theme_->icon = styles_.picture(json_["icon"]);
    theme_->colors = styles_.colors().palette();
    read_table();
    read_aids_and_hand();
    read_piles();
    read_resources();
    read_menu();
    read_frames(json_, content_, assets_, reader_, *theme_);
    if (content_ != nullptr) {
      read_fonts();
    }
    return std::move(theme_);
  }

 private:
  void read_table() {
    const Json& places = json_["places"];
    const auto place = [&](std::string_view name) {
      const bool may_hide = name == "top_bar" || name == "turn" || name == "caption" ||
                            name == "banner" || name == "menu_column" || name == "logo" ||
                            name == "menu_preview";
      const bool is_row = standard_theme_json()["places"][name].items().size() > 4;
      Place read = styles_.place(places[name], may_hide);
      // Without a step of its own, a row goes the same way as std's.
      if (is_row && read.step == Vec2{}) {
        const Vec2 way = styles_.place(standard_theme_json()["places"][name], false).step;
        read.step = Vec2{(read.w + 6) * std::clamp(way.x, -1.F, 1.F),
                         (read.h + 6) * std::clamp(way.y, -1.F, 1.F)};
      }
      return read;
    };
    const Json& roles = json_["roles"];
    const Json& plates = json_["plates"];
    const Json& labels = json_["labels"];
#define CARDTREE_ROLE(name, doc) theme_->roles.name = bare_id(roles[#name]);
#define CARDTREE_PLACE(name, doc) theme_->places.name = place(#name);
#define CARDTREE_PLATE(name, doc) theme_->plates.name = styles_.plate(plates[#name]);
#define CARDTREE_LABEL(name, doc) theme_->labels.name = styles_.label(labels[#name]);
#include "view/theme/theme_table.hpp"
  }

  static std::string bare_id(const Json& id) { return id.text().substr(id.text().find(':') + 1); }

  void read_aids_and_hand() {
    const auto aid = [&](std::string_view name) {
      return json_["aids"][name].boolean().value_or(true);
    };
    theme_->aids = {.hint = aid("hint"),
                    .autoplay = aid("autoplay"),
                    .undo = aid("undo"),
                    .report = aid("report"),
                    .workbench = aid("workbench")};
    const Json& hand = json_["hand"];
    theme_->hand = {.centre = reader_.real(hand["centre"], 0, 1280).value_or(0),
                    .scale = reader_.real(hand["scale"], 0.5F, 1.25F).value_or(1),
                    .gap = reader_.real(hand["gap"], -100, 100).value_or(0),
                    .curve = reader_.real(hand["curve"], -4, 4).value_or(0),
                    .played_at = reader_.pair(hand["played_at"]).value_or(Vec2{}),
                    .played_scale = reader_.real(hand["played_scale"], 0.1F, 2).value_or(1)};
  }

  void read_piles() {
    for (const Json::Member& member : json_["piles"].members()) {
      const Json& pile = member.value;
      theme_->piles[member.key] = {.at = styles_.rect_on_stage(pile["at"]),
                                   .icon = styles_.picture(pile["icon"]),
                                   .always = pile["always"].boolean().value_or(false),
                                   .shown = styles_.is_shown(pile)};
    }
  }

  void read_resources() {
    for (const Json::Member& member : json_["resources"].members()) {
      const Json& resource = member.value;
      theme_->resources[member.key] = {
          .at = styles_.rect_on_stage(resource["at"]),
          .icon = styles_.picture(resource["icon"]),
          .color = resource["color"].is_null() ? theme_->colors.special
                                               : styles_.colors().read_fixed(resource["color"]),
          .main = resource["main"].boolean().value_or(false),
          .shown = styles_.is_shown(resource)};
    }
  }

  void read_menu() {
    const Json& menu = json_["menu"];
    theme_->menu.logo = styles_.picture(menu["logo"]);
    for (const Json& word : menu["buttons"].items()) {
      if (const auto button = word_in<MenuButton>(word, kMenuButtonWords)) {
        theme_->menu.buttons.push_back(*button);
      }
    }
    for (const Json& id : menu["entries"].items()) {
      read_menu_entry(id);
    }
  }

  void read_menu_entry(const Json& id) {
    constexpr std::array kListed{Section::runs, Section::gauntlets, Section::battles};
    for (const Section section : kListed) {
      const bool is_whole = id.text() == to_string(section);
      const Definition* one = is_whole || content_ == nullptr
                                  ? nullptr
                                  : content_->find(section, id.text(), id.where());
      if (is_whole || one != nullptr) {
        theme_->menu.entries.push_back({section, one});
        return;
      }
    }
    assert(content_ != nullptr);
    reader_.error(id.where(), fmt::format("there is no run, gauntlet or battle '{}'", id.text()),
                  content_->data().unknown(kListed, id.text(), id.where()).hint);
  }

  void read_fonts() {
    const PackFolders allowed{*content_};
    theme_->fonts = read_font_lists(json_["fonts"], [&](const Json& name) {
      const auto file = named_file(name, content_->pack_of(name.where()), allowed, reader_);
      return file ? *theme_->files.insert(*file).first : std::filesystem::path{};
    });
  }

  const Json& json_;
  const Content* content_;
  const Assets* assets_;
  ValueReader reader_;
  std::unique_ptr<Theme> theme_ = std::make_unique<Theme>();
  StyleReader styles_;
};

/// An id that nothing has does no harm, but is most likely a slip.
void check_theme_ids(const Json& own, const Content& content, Diagnostics& faults) {
  const auto check = [&](std::string_view id, const Location& where,
                         const std::vector<Section>& sections) {
    if (std::ranges::none_of(sections,
                             [&](Section each) { return content.find(each, id) != nullptr; })) {
      faults.push_back(content.data().unknown(sections, id, where));
      faults.back().severity = Severity::warning;
    }
  };
  const auto check_keys = [&](std::string_view table, const std::vector<Section>& sections) {
    for (const Json::Member& member : own[table].members()) {
      check(member.key, member.where, sections);
    }
  };
  check_keys("piles", {Section::zones});
  check_keys("resources", {Section::variables});
  check_keys("by_type", {Section::card_types});
  check_keys("by_keyword", {Section::keywords});
  check_keys("by_card", {Section::cards, Section::relics, Section::potions, Section::abilities,
                         Section::heroes, Section::enemies});
  for (const Json::Member& role : own["roles"].members()) {
    check(role.value.text(), role.value.where(), {theme_role_section(role.key)});
  }
}

/// A theme may name colours of its own, so a misspelt name shows only in that nothing uses it.
void check_new_colors(const Json& own, const Json& earlier, Diagnostics& faults) {
  const std::string text = to_string(own);
  std::vector<std::string_view> names;
  for (const Json::Member& member : earlier["colors"].members()) {
    names.emplace_back(member.key);
  }
  for (const Json::Member& member : own["colors"].members()) {
    if (earlier["colors"].find(member.key) == nullptr &&
        text.find(member.key) == text.rfind(member.key)) {
      faults.push_back({fmt::format("the colour '{}' is never used", member.key), member.where,
                        suggest(member.key, names), Severity::warning});
    }
  }
}

/// A role's fonts replace the earlier ones whole. Fallbacks add up, so that two translations can
/// each bring a font.
void merge_fonts(Json& merged, const Json& own, const Json& earlier) {
  for (const Json::Member& role : own["fonts"].members()) {
    Json& list = merged.find("fonts")->set(role.key, Json::array());
    for (const Json* theme : {&own, &earlier}) {
      if (theme == &own || role.key == "fallback") {
        const auto fonts = one_or_many((*theme)["fonts"][role.key]);
        list.items().insert(list.items().end(), fonts.begin(), fonts.end());
      }
    }
  }
}

/// The `theme` object of the pack's file. Null if there is none, or it cannot be read.
Json read_theme_file(const Pack& pack, const PackFolders& allowed, Diagnostics& faults) {
  const std::filesystem::path file = pack.folder / kThemeFile;
  std::error_code ignored;
  if (pack.folder.empty() || !allowed.hold(file) ||
      !std::filesystem::is_regular_file(file, ignored)) {
    return {};
  }
  if (!holds_theme(file)) {
    const Result<Json> other = read_json(file);
    const auto is_themes = [](const Json::Member& member) {
      return theme_schema().find(member.key) != nullptr;
    };
    if (other && std::ranges::any_of(other->members(), is_themes)) {
      faults.push_back({R"(this file is not used as a theme, since it has no "theme" key)",
                        other->where(), R"(put all of it inside { "theme": { ... } })",
                        Severity::warning});
    }
    return {};
  }
  const std::optional<Json> json = read_json(file, faults);
  if (!json) {
    return {};
  }
  check_schema(*json, theme_file_schema(), faults);
  return (*json)["theme"];
}

}  // namespace

std::unique_ptr<const Theme> read_theme(const Content& content, const Assets& assets) {
  const SuggestionLimit limit;
  const PackFolders allowed{content};
  Json merged = standard_theme_json();
  std::unique_ptr<Theme> theme;
  Diagnostics all_faults;
  std::set<std::filesystem::path> files;
  for (const Pack* pack : content.packs()) {
    Diagnostics faults;
    if (!pack->folder.empty()) {
      files.insert({pack->folder / kThemeFile, pack->folder / "assets"});
    }
    const Json own = read_theme_file(*pack, allowed, faults);
    if (own.is_object() && own != standard_theme_json()) {
      Json with_own = merged;
      merge_theme(with_own, own);
      merge_fonts(with_own, own, merged);
      std::unique_ptr<Theme> read = ThemeReader{with_own, &content, &assets, faults}.read();
      files.merge(read->files);
      check_theme_ids(own, content, faults);
      check_new_colors(own, merged, faults);
      if (!has_errors(faults)) {
        merged = std::move(with_own);
        theme = std::move(read);
        theme->is_games_own = pack->id != "std";
      }
    }
    all_faults.insert(all_faults.end(), faults.begin(), faults.end());
  }
  if (!theme) {
    theme = ThemeReader{merged, &content, &assets, all_faults}.read();
  }
  theme->files.merge(files);
  theme->faults = in_file_order(std::move(all_faults));
  return theme;
}

const Theme& standard_theme() {
  static const std::unique_ptr<Theme> theme = [] {
    Diagnostics faults;
    std::unique_ptr<Theme> read =
        ThemeReader{standard_theme_json(), nullptr, nullptr, faults}.read();
    assert(faults.empty());
    return read;
  }();
  return *theme;
}

}  // namespace cardtree::view
