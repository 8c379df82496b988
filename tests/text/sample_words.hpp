#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {

/// A pack `t` with these sections, which start on line 2 of its file.
inline Content pack_of(std::string_view sections) {
  const ScratchFolder folder;
  folder.write("pack.json",
               "{ \"pack\": { \"id\": \"t\", \"format\": 1 },\n" + std::string(sections) + "}");
  return load_folder(folder.path());
}

inline std::string text_of(const Content& content, Section section, std::string_view id,
                           std::string_view language, int level = 0) {
  return to_string(Writer(content, language).describe(*content.find(section, id), level));
}

/// With raised numbers as "^8", lowered ones as "v4" and keywords as "[Weak]".
inline std::string marked(const Text& text) {
  std::string words;
  for (const Span& span : text) {
    words += span.kind == Span::Kind::raised ? "^" : "";
    words += span.kind == Span::Kind::lowered ? "v" : "";
    words += span.kind == Span::Kind::keyword ? "[" + span.text + "]" : span.text;
  }
  return words;
}

}  // namespace cardtree::test
