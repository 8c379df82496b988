#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"
#include "tests/replay/yard.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {

/// A copy of a small pack with its Russian PO file, which a test may edit.
class Forge {
 public:
  Forge() {
    for (const char* name : {"pack.json", "ru.po"}) {
      write(name, text_of(std::filesystem::path{CARDTREE_SOURCE_DIR} /
                          "tests/translate/frozen/po1" / name));
    }
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  [[nodiscard]] std::string read(std::string_view name) const { return text_of(folder() / name); }
  void write(std::string_view name, std::string_view text) const { folder_.write(name, text); }
  void edit(std::string_view name, std::string_view from, std::string_view to) const {
    write(name, swapped(read(name), from, to));
  }

  [[nodiscard]] Content content() const { return load_folder(folder()); }
  [[nodiscard]] std::string card(std::string_view id, std::string_view language = "ru") const {
    const Content loaded = content();
    return to_string(Writer{loaded, language}.describe(*loaded.find(Section::cards, id)));
  }
  [[nodiscard]] Finished translate(std::vector<std::string> flags = {"--lang", "ru"}) const {
    flags.insert(flags.begin(), {"translate", folder().string()});
    return run_cardtree(flags);
  }

 private:
  ScratchFolder folder_;
};

inline Opening open_cellar(const Content& content) {
  return must(Battle::start(must(Encounter::link(content, "cellar")), 1));
}

}  // namespace cardtree::test
