#include "app/export/web_site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "app/export/compress.hpp"
#include "app/export/downloads.hpp"
#include "app/export/opening.hpp"
#include "core/base/encoding.hpp"

namespace cardtree::app {
namespace {

constexpr int kManifestFormat = 1;

std::string with_escapes(std::string_view text, std::string_view special,
                         std::string (*escape)(int code)) {
  std::string escaped;
  for (const char c : text) {
    escaped += special.find(c) == std::string_view::npos ? std::string{c} : escape(c);
  }
  return escaped;
}

std::string as_html(std::string_view text) {
  return with_escapes(text, "&<>\"'", [](int code) { return fmt::format("&#{};", code); });
}

std::string as_script(const Json& json) {
  return with_escapes(to_string(json), "&<>",
                      [](int code) { return fmt::format("\\u{:04x}", code); });
}

/// In one pass, so that a value that looks like a placeholder stays as it is.
std::string fill_page(std::string_view page,
                      const std::map<std::string_view, std::string>& values) {
  std::string filled;
  while (!page.empty()) {
    const auto value = std::ranges::find_if(
        values, [&](const auto& each) { return page.starts_with(each.first); });
    filled += value != values.end() ? value->second : std::string{page.front()};
    page.remove_prefix(value != values.end() ? value->first.size() : 1);
  }
  return filled;
}

/// Puts a site together, and keeps the first file that it could not read.
class SiteBuilder {
 public:
  Result<WebSite> build(const Looks& looks, const GameFile& about, ExportFiles game,
                        ExportFiles player) && {
    move_licences(game);
    move_licences(player);
    join_licences();
    const std::string page = read(player.extract("index.html").mapped());
    const Json wasm = add_packed(read(player.extract("player.wasm").mapped()));
    const std::string scripts = add_scripts(player);
    const std::string icon = add_hashed(view::encode_png(game_icon(looks)), ".png");
    // Room for the title and the headers, and for a browser that fetches the icon thrice.
    const auto spare = static_cast<std::int64_t>(20'000 + 2 * site_.files[icon].size());

    const Result<Downloads> downloads =
        plan_downloads(looks, std::move(game),
                       kFirstDownloadBudget - added_ - std::ssize(page) - spare, about.tools);
    if (!downloads) {
      return downloads.errors();
    }
    const Json first = add_first(downloads->first);
    site_.first_download = added_;
    Json later = Json::array();
    for (const auto& [name, file] : downloads->later) {
      later.push(add_packed(read(file))).set("path", name);
    }
    const Json manifest = Json::object({{"format", kManifestFormat},
                                        {"id", about.id},
                                        {"title", about.title},
                                        {"tools", about.tools},
                                        {"wasm", wasm},
                                        {"first", first},
                                        {"later", later}});
    const std::string index = fill_page(page, {{"{{title}}", as_html(about.title)},
                                               {"{{icon}}", icon},
                                               {"{{player}}", scripts},
                                               {"{{manifest}}", as_script(manifest)}});
    site_.files["index.html"] = {.bytes = index};
    site_.first_download += std::ssize(index);
    return faults_.empty() ? Result<WebSite>{std::move(site_)} : faults_;
  }

 private:
  std::string read(const ExportFile& file) {
    Result<std::string> bytes = file.read();
    faults_ = faults_.empty() ? bytes.errors() : faults_;
    return bytes ? *std::move(bytes) : "";
  }

  void move_licences(ExportFiles& files) {
    for (auto file = files.lower_bound("licences/");
         file != files.end() && file->first.starts_with("licences/");) {
      site_.files.insert(files.extract(file++));
    }
  }

  /// A server may not say that a text is UTF-8, so a byte order mark does.
  void join_licences() {
    std::string all = "\uFEFF";
    for (const auto& [name, file] : site_.files) {
      all += fmt::format("======== {}\n\n{}\n\n", name, to_utf8(read(file)).text);
    }
    site_.files["licences.txt"] = {.bytes = all};
  }

  std::string add_hashed(std::string bytes, std::string_view extension) {
    std::string url = fmt::format("files/{}{}", hash_name(bytes), extension);
    added_ += std::ssize(bytes);
    site_.files[url] = {.bytes = std::move(bytes)};
    return url;
  }

  /// Some servers would unpack a file named .gz on the way.
  Json add_packed(std::string_view bytes) {
    const std::string url = add_hashed(gzip(bytes), ".bin");
    return Json::object({{"url", url}, {"bytes", site_.files[url].size()}});
  }

  /// They keep their names, by which they import each other, so it is their folder that is hashed.
  std::string add_scripts(const ExportFiles& scripts) {
    std::string all;
    for (const auto& [name, file] : scripts) {
      all += name + hash_name(read(file));
      added_ += static_cast<std::int64_t>(file.size());
    }
    std::string folder = "player-" + hash_name(all);
    for (const auto& [name, file] : scripts) {
      site_.files[fmt::format("{}/{}", folder, name)] = file;
    }
    return folder;
  }

  Json add_first(const ExportFiles& files) {
    std::string joined;
    Json listed = Json::array();
    for (const auto& [name, file] : files) {
      const std::string bytes = read(file);
      listed.push(Json::object({{"path", name}, {"size", bytes.size()}}));
      joined += bytes;
    }
    Json first = add_packed(joined);
    first.set("files", std::move(listed));
    return first;
  }

  WebSite site_;
  /// The bytes of all that has been added for the page to fetch.
  std::int64_t added_ = 0;
  Diagnostics faults_;
};

}  // namespace

Result<WebSite> make_web_site(const Looks& looks, const GameFile& about, ExportFiles game,
                              ExportFiles player) {
  return SiteBuilder{}.build(looks, about, std::move(game), std::move(player));
}

}  // namespace cardtree::app
