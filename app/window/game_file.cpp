#include "app/window/game_file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cardtree::app {

bool is_game_id(std::string_view id) {
  return !id.empty() && id.size() <= 64 &&
         id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

Json game_file_json(const GameFile& game) {
  return Json::object({{"format", kGameFileFormat},
                       {"cardtree", CARDTREE_VERSION},
                       {"id", game.id},
                       {"title", game.title},
                       {"packs", Json::array({game.packs.begin(), game.packs.end()})},
                       {"tools", game.tools}});
}

Result<GameFile> read_game_file(const std::filesystem::path& folder) {
  const Result<Json> read = read_json(folder / kGameFileName);
  if (!read) {
    return read.errors();
  }
  const Json& json = *read;
  const auto fault = [&](std::string_view key, std::string_view expected) {
    return Diagnostic{fmt::format("'{}' must be {}", key, expected),
                      json.find(key) != nullptr ? json[key].where() : json.where()};
  };
  const std::int64_t format = json["format"].integer().value_or(0);
  if (format > kGameFileFormat) {
    return Diagnostic{fmt::format("this game has format {}, and this player reads up to {}", format,
                                  kGameFileFormat),
                      json["format"].where()};
  }
  if (format < 1 || !json["cardtree"].is_string()) {
    return Diagnostic{"this file was not written by `cardtree export`", json.where()};
  }
  GameFile game{.id = json["id"].text(), .title = json["title"].text()};
  if (!is_game_id(game.id)) {
    return fault("id", "1 to 64 of a-z, 0-9, _ and -");
  }
  if (!json["tools"].is_null() && !json["tools"].boolean()) {
    return fault("tools", "true or false");
  }
  game.tools = json["tools"].boolean().value_or(false);
  for (const Json& pack : json["packs"].items()) {
    game.packs.push_back(pack.text());
  }
  const auto is_plain_name = [](const std::string& name) {
    return !name.empty() && name.find_first_of("./\\:") == std::string::npos;
  };
  if (game.packs.empty() || !std::ranges::all_of(game.packs, is_plain_name)) {
    return fault("packs", "a list of folders of data/");
  }
  return game;
}

std::vector<std::filesystem::path> pack_folders(const std::filesystem::path& folder,
                                                const GameFile& game) {
  std::vector<std::filesystem::path> folders;
  folders.reserve(game.packs.size());
  for (const std::string& pack : game.packs) {
    folders.push_back(folder / "data" / std::u8string{pack.begin(), pack.end()});
  }
  return folders;
}

Result<Looks> load_game(const std::filesystem::path& folder, const GameFile& game) {
  const Result<Content> content =
      Content::load(pack_folders(folder, game), {.data_folder = folder / "data"});
  return content ? Looks::load(*content) : content.errors();
}

}  // namespace cardtree::app
