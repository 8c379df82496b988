#include "app/export/export_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "app/export/destination.hpp"
#include "app/export/exe_icon.hpp"
#include "app/export/game_fonts.hpp"
#include "app/export/opening.hpp"
#include "app/export/pack_contents.hpp"
#include "app/export/web_site.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "view/fonts/characters.hpp"
#include "view/looks/art.hpp"
#include "view/looks/catalog.hpp"
#include "view/platform/system/program_file.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> player_programs(const std::string& platform) {
  if (platform == "web") {
    return {"index.html", "player.wasm"};
  }
  return {platform == "windows" ? "player.exe" : "player"};
}

/// Its words with one space between them, and the same however an editor spelt their letters.
std::string one_line(std::string_view text) {
  std::string line;
  bool after_space = false;
  const std::string whole = gui::composed(text);
  for (std::string_view rest = whole; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (is_control(character) ||
        std::u32string_view{U" \u00A0\u202F\u3000"}.find(character) != std::u32string_view::npos) {
      after_space = !line.empty();
    } else {
      line += (std::exchange(after_space, false) ? " " : "") + encode_character(character);
    }
  }
  return line;
}

GameFile describe_game(const Looks& looks, const ExportRequest& request) {
  const Content& content = looks.catalog().content();
  const PackPlaces places{content};
  GameFile game{.id = request.id,
                .title = one_line(view::game_title(looks, Writer{content, "en"})),
                .packs = {places.folders().begin() + 1, places.folders().end()},
                .tools = request.workbench};
  if (game.id.empty()) {
    // Many authors' packs have the same id, and their games may share a machine or a site.
    const std::string& pack = content.packs().back()->id;
    std::string plain = lower_case(pack);
    std::erase_if(plain, [](char c) { return !is_game_id({&c, 1}); });
    game.id = fmt::format("{:.40}-{:.8}", plain.empty() ? "game" : plain,
                          hash_name(pack + '\n' + game.title));
  }
  return game;
}

/// "Last Light" on Windows and "last-light" on Linux.
std::string program_name(const std::string& title, bool for_windows) {
  constexpr std::size_t kLongest = 80;
  std::string name =
      title.size() > kLongest ? title.substr(0, character_start(title, kLongest)) : title;
  // A shell would obey these, and a name that starts with a dot would be hidden.
  const std::string_view dropped = for_windows ? R"(<>:"/\|?*.)" : R"(<>:"/\|?*.'`$&;!#()[]{}~=,-)";
  std::ranges::replace_if(name, [&](char c) { return dropped.find(c) != std::string::npos; }, ' ');
  std::string words = one_line(name);
  words = words.empty() ? "Game" : words;
  if (for_windows) {
    return portable_name(words);
  }
  std::ranges::replace(words, ' ', '-');
  return lower_case(words);
}

/// Loads a copy of the packs as a player would, since a path in them may lead elsewhere from there.
Result<void> check_copy(Destination& destination, const Looks& looks, const GameFile& game,
                        const ExportFiles& contents) {
  const Result<fs::path> folder = destination.write_draft("copy", contents);
  const Result<Looks> copy = folder ? load_game(*folder, game) : folder.errors();
  const Result<ExportFiles> read = copy ? pack_contents(*copy) : copy.errors();
  if (!read) {
    return read.errors();
  }
  const auto faults_of = [](const Looks& each) {
    Diagnostics faults = each.warnings();
    const Diagnostics& more = view::theme_of(each).faults;
    faults.insert(faults.end(), more.begin(), more.end());
    return faults;
  };
  const auto same_place = [](const Location& a, const Location& b) {
    return a.offset == b.offset &&
           (a.file && b.file ? a.file->text() == b.file->text() : a.file == b.file);
  };
  const Diagnostics known = faults_of(looks);
  Diagnostics faults;
  for (const Diagnostic& fault : faults_of(*copy)) {
    if (std::ranges::none_of(known,
                             [&](auto& each) { return same_place(each.where, fault.where); })) {
      faults.push_back({"once exported, " + fault.message, fault.where,
                        "name a file by its path within its own pack, or as ../PACK_ID/PATH"});
    }
  }
  return faults;
}

Result<ExportFiles> fonts_for(const Looks& looks, const ExportFiles& contents,
                              const ExportRequest& request) {
  if (request.workbench) {
    return program_fonts(nullptr);
  }
  const Content& content = looks.catalog().content();
  // In a browser a theme's fonts may come late.
  const view::FontLists theme =
      request.platform == "web" ? view::FontLists{} : view::theme_of(looks).fonts;
  const Result<Characters> characters = characters_of(content, contents);
  const auto needed = characters ? needed_fonts(content, theme, *characters) : characters.errors();
  return needed ? program_fonts(&*needed) : needed.errors();
}

/// Adds the player to the game's files, under the game's name. Gives that name.
Result<std::string> add_desktop_player(const Looks& looks, const GameFile& game, bool for_windows,
                                       ExportFiles player, ExportFiles& files) {
  ExportFile program = player.extract(for_windows ? "player.exe" : "player").mapped();
  files.merge(player);
  std::string name = program_name(game.title, for_windows);
  if (for_windows) {
    Result<std::string> exe = program.read();
    const Result<void> has_icon = exe ? set_exe_icon(*exe, game_icon(looks)) : exe.errors();
    if (!has_icon) {
      return has_icon.errors();
    }
    program = {.bytes = *std::move(exe)};
    name += ".exe";
  } else {
    files["icon.png"] = {.bytes = view::encode_png(game_icon(looks))};
    const auto is_folder = [&](const auto& file) { return file.first.starts_with(name + '/'); };
    name += std::ranges::any_of(files, is_folder) ? "-game" : "";
  }
  program.is_program = true;
  files[name] = std::move(program);
  return name;
}

/// The packs' files, the fonts and the licences.
Result<ExportFiles> game_files(Destination& destination, const Looks& looks, const GameFile& game,
                               const ExportRequest& request) {
  Result<ExportFiles> files = pack_contents(looks);
  if (!files) {
    return files;
  }
  const ExportFiles contents = *files;
  files->merge(pack_licences(looks.catalog().content(), contents));
  Result<void> sound = check_names(*files, request.platform == "windows");
  sound = sound ? check_copy(destination, looks, game, contents) : sound;
  Result<ExportFiles> fonts = sound ? fonts_for(looks, contents, request) : sound.errors();
  if (!fonts) {
    return fonts;
  }
  files->merge(*fonts);
  (*files)[std::string{kGameFileName}] = {.bytes = to_string(game_file_json(game))};
  return files;
}

Diagnostics web_warnings(const WebSite& site) {
  constexpr std::size_t kMostFilesOnItch = 1000;
  Diagnostics warnings;
  if (site.first_download > kFirstDownloadBudget) {
    warnings.push_back(
        {.message = fmt::format("a browser must download {:.1f} MB before the game starts",
                                static_cast<double>(site.first_download) / 1e6),
         .hint = "content, translations and sheets' JSON cannot come later",
         .severity = Severity::warning});
  }
  if (site.files.size() >= kMostFilesOnItch) {
    warnings.push_back(
        {.message = fmt::format("some sites refuse a game of over {} files", kMostFilesOnItch),
         .hint = "pack single pictures into sheets",
         .severity = Severity::warning});
  }
  return warnings;
}

}  // namespace

Result<fs::path> find_player(const std::string& platform) {
  const fs::path home = platform::program_file().parent_path();
  std::vector<fs::path> places{home / "players", home / CARDTREE_INSTALLED_DATA / "players"};
  if (const char* chosen = std::getenv("CARDTREE_PLAYERS"); chosen != nullptr && *chosen != '\0') {
    places = {chosen};
  }
  std::string looked_in;
  for (const fs::path& place : places) {
    if (std::ranges::all_of(player_programs(platform), [&](const std::string& program) {
          std::error_code ignored;
          return fs::is_regular_file(place / platform / program, ignored);
        })) {
      return place / platform;
    }
    looked_in += (looked_in.empty() ? "" : " or ") + display_name(place / platform);
  }
  return Diagnostic{.message = fmt::format("the {} player is not in {}", platform, looked_in),
                    .hint = fmt::format(
                        "run `./dev players {}` in cardtree's source folder, or install a package "
                        "that `./dev package` made",
                        platform)};
}

Result<Exported> export_game(const Looks& looks, const fs::path& player,
                             const ExportRequest& request) {
  const Content& content = looks.catalog().content();
  if (content.packs().size() < 2 ||
      gui::menu_entries(content, view::theme_of(looks).menu).empty()) {
    return Diagnostic{.message = "this game's menu has nothing to play",
                      .hint = "a pack that is exported needs a battle, a run or a gauntlet"};
  }
  Exported exported{.game = describe_game(looks, request), .start = "index.html"};
  const auto destination = Destination::open(request.out, content);
  Result<ExportFiles> files =
      destination ? game_files(**destination, looks, exported.game, request) : destination.errors();
  Result<ExportFiles> of_player = files ? files_of_folder(player, "") : files.errors();
  if (!of_player) {
    return of_player.errors();
  }

  std::string zip_folder;
  if (request.platform == "web") {
    Result<WebSite> site =
        make_web_site(looks, exported.game, *std::move(files), *std::move(of_player));
    if (!site) {
      return site.errors();
    }
    exported.first_download = site->first_download;
    exported.warnings = web_warnings(*site);
    files = std::move(site->files);
  } else {
    const bool for_windows = request.platform == "windows";
    const Result<std::string> program =
        add_desktop_player(looks, exported.game, for_windows, *std::move(of_player), *files);
    if (!program) {
      return program.errors();
    }
    exported.start = *program;
    zip_folder = program_name(exported.game.title, for_windows);
  }
  if (const Pack& pack = *content.packs().back();
      view::theme_of(looks).title.is_null() && pack.header["name"].is_null()) {
    exported.warnings.push_back(
        {.message = fmt::format("the game has no name, so it is called '{}'", exported.game.title),
         .where = pack.header.where(),
         .hint = "give the pack a \"name\" before players have saves, since their folder is named "
                 "after it",
         .severity = Severity::warning});
  }
  add_marker(exported.game, *files);
  exported.files = files->size();
  for (const auto& file : *files) {
    exported.bytes += file.second.size();
  }
  const Result<void> written = (*destination)->commit(*files, zip_folder);
  return written ? Result<Exported>{std::move(exported)} : written.errors();
}

}  // namespace cardtree::app
