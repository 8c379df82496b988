#include "view/assets/font_list.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "view/assets/value_reader.hpp"

namespace cardtree::view {
namespace {

std::vector<FontSource> read_font_list(const Json& json, const FindFontFile& find) {
  std::vector<FontSource> list;
  for (const Json& entry : one_or_many(json)) {
    const Json& name = entry.is_object() ? entry["file"] : entry;
    // No collection holds a font at either bound, so opening the file reports a wild index.
    const auto index = std::clamp<std::int64_t>(entry["index"].integer().value_or(0), -1, 0xFFFF);
    FontSource source{.file = !name.is_null() ? find(name) : std::filesystem::path{},
                      .index = static_cast<int>(index),
                      .where = name.where()};
    for (const Json& language : one_or_many(entry["languages"])) {
      source.languages.push_back(language.text());
    }
    if (!source.file.empty()) {
      list.push_back(std::move(source));
    }
  }
  return list;
}

}  // namespace

FontLists read_font_lists(const Json& json, const FindFontFile& find) {
  return {read_font_list(json["body"], find), read_font_list(json["title"], find),
          read_font_list(json["fallback"], find)};
}

}  // namespace cardtree::view
