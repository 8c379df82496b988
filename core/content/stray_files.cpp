#include "core/content/stray_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "core/base/encoding.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "core/content/pack_folders.hpp"
#include "core/content/schema.hpp"

namespace cardtree {
namespace {

namespace fs = std::filesystem;

/// The first few thousand bytes, as text with no white space.
std::string opening_of(const fs::path& file) {
  std::string bytes(4096, '\0');
  std::ifstream in{file, std::ios::binary};
  in.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(in.gcount()));
  std::string text = to_utf8(bytes).text;
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

/// A replay, a save or a report is known by how it opens. So it is never parsed, and may be huge or
/// cut short.
bool opens_as_our_output(std::string_view opening) {
  constexpr std::array<std::string_view, 9> kOpenings{
      R"({"result":")",   R"({"trees":[)",  R"({"language":")",          R"({"frames":[{"name":)",
      R"({"cardtree":")", R"({"battle":")", R"({"format":1,"battle":")", R"({"ok":true,)",
      R"({"ok":false,)"};
  return std::ranges::any_of(kOpenings, [&](auto each) { return opening.starts_with(each); });
}

/// The same, after another tool has put its keys in another order; or a JSON Schema; or a sprite
/// sheet, whose "animations" are no section.
bool is_known_other_file(const Json& json) {
  return json["cardtree"].is_string() || json["win_rate"].is_number() || json["hash"].is_string() ||
         (json.find("frames") != nullptr && json["meta"].is_object()) ||
         json["$schema"].text().find("json-schema.org") != std::string::npos;
}

bool is_like_section(const std::string& key) {
  std::vector<std::string_view> sections;
  sections.reserve(kSectionCount);
  for (std::size_t section = 0; section < kSectionCount; ++section) {
    sections.push_back(to_string(static_cast<Section>(section)));
  }
  return parse_section(key) || suggest(key, sections).starts_with("did you mean");
}

bool has_only_sections(const Json& json) {
  return json.is_object() && std::ranges::all_of(json.members(), [](const Json::Member& member) {
           return member.key == "$schema" || parse_section(member.key);
         });
}

/// package.json has "keywords" too, but as a list.
std::ptrdiff_t count_sections(const Json& json) {
  return std::ranges::count_if(json.members(), [](const Json::Member& member) {
    return member.value.is_object() && parse_section(member.key);
  });
}

/// Another tool's file may have "animations" or "actions" among many other keys.
bool has_mostly_sections(const Json& json) {
  const std::ptrdiff_t keys =
      std::ssize(json.members()) - (json.find("$schema") != nullptr ? 1 : 0);
  return keys > 0 && 2 * count_sections(json) >= keys;
}

/// Whether something near the top has the keys of a card, a unit or a rule.
bool has_definition(const Json& json, int depth = 3) {
  constexpr std::array<std::string_view, 9> kKeys{
      "effects", "cost", "hp", "moves", "triggers", "modifiers", "heroes", "enemies", "patch"};
  const auto below = [&](const Json& value) {
    return depth > 0 && has_definition(value, depth - 1);
  };
  return std::ranges::any_of(json.items(), below) ||
         std::ranges::any_of(json.members(), [&](const Json::Member& member) {
           return std::ranges::count(kKeys, member.key) > 0 || below(member.value);
         });
}

/// A section whose name is misspelt. Other tools' keys can be as close ("rules", "options"), so it
/// must hold objects, and no key beside it may be unlike a section.
bool has_misspelt_section(const Json& json) {
  const auto is_object = [](const Json::Member& member) { return member.value.is_object(); };
  const auto is_section = [&](const Json::Member& member) {
    return member.key == "$schema" ||
           (is_object(member) && std::ranges::all_of(member.value.members(), is_object) &&
            is_like_section(member.key));
  };
  return json.is_object() && std::ranges::all_of(json.members(), is_section);
}

/// For text that does not parse: whether a section's name is followed by a colon and a brace, with
/// at most a quote and white space between. With `braced` off, as in YAML, a colon will do.
bool names_section(std::string_view text, bool braced = true) {
  constexpr std::string_view kBetween = " \t\r\n\"'”’";
  for (std::size_t section = 0; section < kSectionCount; ++section) {
    const std::string_view name = to_string(static_cast<Section>(section));
    for (std::size_t at = text.find(name); at < text.size(); at = text.find(name, at + 1)) {
      const std::size_t colon = text.find_first_not_of(kBetween, at + name.size());
      const std::size_t value = text.find_first_not_of(kBetween, colon + 1);
      if (colon < text.size() && (text[colon] == '{' || text[colon] == ':') &&
          (!braced || text[colon] == '{' || value >= text.size() || text[value] == '{')) {
        return true;
      }
    }
  }
  return false;
}

/// Why the loader passes over a file that has this path within its pack. Empty if it reads the
/// file, or if a file of that name is never content.
std::string why_unread(const fs::path& within) {
  const std::string name = lower_case(display_name(within.filename()));
  const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); });
  };
  if (!ends_in({".json", ".jsonc", ".json5", ".hjson", ".jsn", ".josn", ".json.txt", ".json ",
                ".yaml", ".yml"})) {
    return {};
  }
  if (const fs::path top = *within.begin(); top == "assets" || top == "tests") {
    return fmt::format("move it out of {}/", display_name(top));
  }
  if (name.ends_with(".schema.json")) {
    return "take .schema out of its name";
  }
  return has_content_name(within) ? "" : "write it as JSON, and end its name in .json";
}

bool holds_unread_content(const fs::path& file) {
  const std::string opening = opening_of(file);
  if (opens_as_our_output(opening)) {
    return false;
  }
  if (const Result<Json> json = read_json(file, {.allow_repeated_keys = true})) {
    return !is_known_other_file(*json) && has_mostly_sections(*json);
  }
  const std::string extension = lower_case(display_name(file.extension()));
  return names_section(opening, extension != ".yaml" && extension != ".yml");
}

/// The folders of the files that the section `sheets` names.
std::set<fs::path> folders_of_sheets(const Content& content) {
  std::set<fs::path> folders;
  for (const Definition* sheet : content.all(Section::sheets)) {
    const Json& name = sheet->body.is_string() ? sheet->body : sheet->body["file"];
    std::u8string path{name.text().begin(), name.text().end()};
    std::ranges::replace(path, u8'\\', u8'/');
    if (!path.empty()) {
      folders.insert(
          (content.pack_of(name.where()).folder / path).lexically_normal().parent_path());
    }
  }
  return folders;
}

}  // namespace

bool has_content_name(const fs::path& file) {
  const std::string name = display_name(file.filename());
  return (name.ends_with(".json") || name.ends_with(".JSON")) && !name.ends_with(".schema.json");
}

bool holds_theme(const fs::path& file) {
  const Result<Json> json = read_json(file, {.allow_repeated_keys = true});
  if (json) {
    return json->find("theme") != nullptr;
  }
  const auto& source = json.errors().front().where.file;
  return source &&
         (source->text().find(R"("theme")") != std::string::npos || !names_section(source->text()));
}

FurtherFile read_further_file(const fs::path& file, Diagnostics& faults) {
  const std::string opening = opening_of(file);
  if (opens_as_our_output(opening)) {
    return {};
  }
  Diagnostics found;
  std::optional<Json> json = read_json(file, found);
  if (!json) {
    Diagnostic& fault = found.back();
    const bool was_read = fault.where.file != nullptr;
    // A file that will not open may be content, for all that can be told.
    const bool is_content = was_read ? names_section(fault.where.file->text())
                                     : opening.empty() || names_section(opening);
    if (is_content) {
      faults.insert(faults.end(), found.begin(), found.end());
    } else {
      faults.push_back(file_warning(file, "this file is not loaded: " + fault.message, fault.hint));
      faults.back().where = was_read ? fault.where : faults.back().where;
    }
    return {.is_broken = is_content};
  }
  if (is_known_other_file(*json)) {
    return {};
  }
  if ((*json)["pack"].is_object()) {
    faults.push_back(file_warning(file, R"(this file is not loaded, since it has a "pack" key)",
                                  "only pack.json has that key; remove it, unless this is a copy"));
    return {};
  }
  if (has_only_sections(*json) || has_mostly_sections(*json) || has_misspelt_section(*json)) {
    faults.insert(faults.end(), found.begin(), found.end());
    return {.content = std::move(json)};
  }
  if ((*json)["tests"].is_object() && json->find("format") != nullptr) {
    faults.push_back(file_warning(file, "these scenarios are never run", "move them into tests/"));
  } else if ((*json)["theme"].is_object()) {
    faults.push_back(file_warning(file, "this theme is not loaded",
                                  "name the file theme.json, and put it beside pack.json"));
  } else if (count_sections(*json) > 0) {
    faults.push_back(
        file_warning(file, "this file is not loaded, since most of its keys are not sections",
                     "if it is content, remove the other keys"));
  } else if (has_definition(*json)) {
    faults.push_back(
        file_warning(file, "this file is not loaded, since it has no section",
                     R"(definitions go by id in a section: { "cards": { "jab": ... } })"));
  }
  return {};
}

Diagnostics check_unread_files(const Content& content, const Pack& pack) {
  Diagnostics faults;
  const auto is_inner_pack = [&](const fs::path& folder) {
    std::error_code ignored;
    if (!fs::is_regular_file(folder / "pack.json", ignored)) {
      return false;
    }
    const bool is_loaded = std::ranges::any_of(content.packs(), [&](const Pack* other) {
      return fs::equivalent(other->folder, folder, ignored);
    });
    if (!is_loaded && *folder.lexically_relative(pack.folder).begin() != "tests") {
      faults.push_back(file_warning(folder / "pack.json", "this pack within a pack is not loaded",
                                    "load it with --pack, or move it beside the other"));
    }
    return true;
  };
  const std::set<fs::path> with_sheets = folders_of_sheets(content);
  for (const fs::path& file :
       PackFolders{content}.files_under(pack.folder, faults, is_inner_pack)) {
    const fs::path within = file.lexically_relative(pack.folder);
    if (const std::string hint = why_unread(within); !hint.empty()) {
      if (holds_unread_content(file)) {
        faults.push_back(file_warning(file, "this looks like content, but is not loaded", hint));
      }
    } else if (has_content_name(file) &&
               !with_sheets.contains(file.lexically_normal().parent_path())) {
      const std::string opening = opening_of(file);
      if (!opens_as_our_output(opening) &&
          (opening.starts_with(R"({"frames":)") || opening.starts_with(R"({"textures":)"))) {
        faults.push_back(file_warning(file, "this looks like a sprite sheet, but is not loaded",
                                      R"(move it into assets/, or name it in "sheets")"));
      }
    }
  }
  return faults;
}

}  // namespace cardtree
