#include "tests/export/author.hpp"

#include <zlib.h>

#include <array>
#include <fstream>
#include <random>
#include <stdexcept>

#include "app/export/exe_icon.hpp"
#include "app/export/export_files.hpp"
#include "core/base/files.hpp"

namespace cardtree::test {

std::string bytes_of(const std::filesystem::path& file) {
  return must(app::ExportFile{file}.read());
}

Tree tree_of(const std::filesystem::path& folder) {
  Tree tree;
  for (const auto& [name, file] : must(app::files_of_folder(folder, ""))) {
    tree[name] = must(file.read());
  }
  return tree;
}

std::vector<std::string> names_in(const Tree& tree, const std::string& prefix) {
  std::vector<std::string> names;
  for (const auto& file : tree) {
    if (file.first.starts_with(prefix)) {
      names.push_back(file.first.substr(prefix.size()));
    }
  }
  return names;
}

std::string noisy_png(int width, int height) {
  view::Pixels pixels = view::Pixels::blank(width, height);
  std::minstd_rand random;
  for (std::size_t byte = 0; byte < pixels.rgba.size(); ++byte) {
    pixels.rgba[byte] = byte % 4 == 3 ? 255 : (byte % 4 == 0 ? 190 : 0) + random() % 64;
  }
  return view::encode_png(pixels);
}

Author::Author() {
  write_pack(R"("name": "Moth Night",)");
  write("players/linux/player", "the Linux player");
  write("players/linux/lib/libfmt.so.9", "a library");
  write("players/windows/player.exe", "MZ" + app::blank_exe_icons());
  write("players/windows/OpenAL32.dll", "a library");
  write("players/web/index.html",
        "<title>{{title}}</title><link href=\"{{icon}}\"><script "
        "src=\"{{player}}/page.js\"></script>\n"
        "<script type=\"application/json\">{{manifest}}</script>");
  write("players/web/page.js", "start();");
  write("players/web/player.wasm", "the browser's player");
  for (const std::string platform : {"linux", "windows", "web"}) {
    write("players/" + platform + "/licences/fmt.txt", "The licence of fmt");
  }
}

void Author::write_pack(const std::string& header, const std::string& sections) const {
  write("game/pack.json", R"({"pack": {)" + header + R"("id": "moths", "format": 2},)" + sections +
                              R"(
    "cards": {"jab": {"type": "attack", "cost": 1, "target": "enemy", "effects": [{"attack": 6}]}},
    "heroes": {"keeper": {"hp": 30, "deck": {"jab": 5}}},
    "enemies": {"moth": {"hp": 9, "moves": {"bite": {"effects": [{"attack": 2}]}}}},
    "battles": {"first": {"heroes": ["keeper"], "enemies": ["moth"]}}})");
}

Finished Author::run(const std::string& platform, const std::string& out,
                     const std::vector<std::string>& flags, const std::string& pack) const {
  std::vector<std::string> words{"env", "--default-signal=INT", "-C", path(),
                                 "CARDTREE_PLAYERS=players"};
  words.insert(words.end(), wrapper.begin(), wrapper.end());
  words.insert(words.end(), {CARDTREE_PROGRAM, "export", pack, "--for", platform});
  if (!out.empty()) {
    words.insert(words.end(), {"--out", out});
  }
  words.insert(words.end(), flags.begin(), flags.end());
  return run_process(words);
}

Json Author::exported(const std::string& platform, const std::string& out,
                      std::vector<std::string> flags, const std::string& pack) const {
  flags.emplace_back("--json");
  const Finished finished = run(platform, out, flags, pack);
  if (finished.status != 0) {
    throw std::runtime_error{finished.err};
  }
  return printed_json(finished);
}

Page::Page(std::filesystem::path site, std::filesystem::path game)
    : site_(std::move(site)), game_(std::move(game)) {
  const std::string html = bytes_of(site_ / "index.html");
  const std::size_t start = html.find("json\">") + 6;
  manifest_ = must(parse_json(html.substr(start, html.find("</script>", start) - start), "page"));
  const std::string first = download(manifest_["first"]);
  std::size_t at = 0;
  for (const Json& file : manifest_["first"]["files"].items()) {
    const std::filesystem::path path = game_ / file["path"].text();
    const auto size = static_cast<std::size_t>(file["size"].integer().value());
    must(make_folder(path.parent_path()));
    std::ofstream{path, std::ios::binary} << first.substr(std::exchange(at, at + size), size);
  }
  EXPECT_EQ(at, first.size());
}

std::vector<std::string> Page::later() const {
  std::vector<std::string> paths;
  for (const Json& file : manifest_["later"].items()) {
    paths.push_back(file["path"].text());
  }
  return paths;
}

void Page::fetch(const std::string& path) const {
  const std::vector<std::string> paths = later();
  std::ofstream{game_ / path, std::ios::binary}
      << download(manifest_["later"].items().at(std::ranges::find(paths, path) - paths.begin()));
}

void Page::fetch_the_rest() const {
  for (const std::string& path : later()) {
    fetch(path);
  }
}

std::string Page::download(const Json& entry) const {
  const std::filesystem::path file = site_ / entry["url"].text();
  EXPECT_EQ(entry["bytes"], Json{std::filesystem::file_size(file)});
  gzFile packed = gzopen(file.c_str(), "rb");
  EXPECT_EQ(gzdirect(packed), 0) << file << " is not gzip";
  std::string bytes;
  std::array<char, 1U << 16U> piece{};
  for (int size = 0; (size = gzread(packed, piece.data(), piece.size())) > 0;) {
    bytes.append(piece.data(), size);
  }
  gzclose(packed);
  return bytes;
}

}  // namespace cardtree::test
