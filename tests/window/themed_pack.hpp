#pragma once

#include <array>
#include <string>
#include <string_view>

#include "cardtree/looks.hpp"
#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/looks/art.hpp"

namespace cardtree::test {

/// The drill pack, and over it a pack that has a theme.
class ThemedPack {
 public:
  /// `keys` are those of the theme, and `sections` further ones of its pack.json.
  explicit ThemedPack(std::string_view keys, std::string_view sections = "") {
    folder.write("pack.json",
                 R"({"pack": {"id": "skin", "format": 1}, )" + std::string{sections} + "}");
    write(keys);
  }

  /// The keys stand on the file's second line.
  void write(std::string_view keys) const {
    folder.write("theme.json", "{\"theme\": {\n" + std::string{keys} + "\n}}");
  }
  [[nodiscard]] Content content() const {
    const std::array<std::filesystem::path, 2> folders{kDrillPack, folder.path()};
    return must(Content::load(folders, {.data_folder = CARDTREE_DATA_DIR}));
  }
  /// They have read their theme, so they may outlive the folder.
  [[nodiscard]] Looks looks() const {
    Looks loaded = must(Looks::load(content()));
    view::theme_of(loaded);
    return loaded;
  }

  ScratchFolder folder;
};

}  // namespace cardtree::test
