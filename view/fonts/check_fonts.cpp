#include "view/fonts/check_fonts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "core/content/translation_file.hpp"
#include "view/fonts/fonts.hpp"

namespace cardtree::gui {
namespace {

constexpr std::size_t kMostCharactersNamed = 8;

/// Every language tries every font in the end, so what is missing does not depend on the language.
class CharacterChecker {
 public:
  CharacterChecker(Fonts& fonts, Diagnostics& faults) : fonts_(fonts), faults_(faults) {}

  void check(const Json& json) {
    check(json.text(), json.where());
    for (const Json& item : json.items()) {
      check(item);
    }
    for (const Json::Member& member : json.members()) {
      check(member.key, member.where);
      check(member.value);
    }
  }

  void check(std::string_view text, const Location& where) {
    std::u32string missing;
    while (!text.empty()) {
      const char32_t character = take_character(text);
      if (character > U'~' && is_missing(character) && missing.find(character) >= missing.size()) {
        missing += character;
      }
    }
    if (!missing.empty()) {
      faults_.push_back({"no font has " + list_of(missing), where,
                         R"(add a font to the theme: "fonts": { "fallback": "FILE" })",
                         Severity::warning});
    }
  }

 private:
  static std::string list_of(std::u32string_view characters) {
    std::string list;
    for (const char32_t character : characters.substr(0, kMostCharactersNamed)) {
      list += fmt::format("{}'{}' (U+{:04X})", list.empty() ? "" : ", ",
                          encode_character(character), static_cast<std::uint32_t>(character));
    }
    if (characters.size() > kMostCharactersNamed) {
      list += fmt::format(" and {} more", characters.size() - kMostCharactersNamed);
    }
    return list;
  }

  bool is_missing(char32_t character) {
    const auto [known, is_new] = missing_.try_emplace(character);
    if (is_new) {
      known->second =
          !is_invisible(character) && fonts_.font_for(Typeface::body, {&character, 1}) == nullptr;
    }
    return known->second;
  }

  Fonts& fonts_;
  Diagnostics& faults_;
  std::unordered_map<char32_t, bool> missing_;
};

}  // namespace

Diagnostics check_fonts(const Content& content, const view::Theme& theme) {
  Diagnostics faults;
  for (const auto* list : {&theme.fonts.body, &theme.fonts.title, &theme.fonts.fallback}) {
    for (const view::FontSource& source : *list) {
      if (const auto font = FontFile::open(source); !font) {
        faults.push_back(font.errors().front());
      }
    }
  }
  const auto fonts = Fonts::shipped();
  if (!fonts) {
    const Diagnostic& cause = fonts.errors().front();
    faults.push_back({"characters are not checked: " + cause.message,
                      content.packs().back()->header.where(), cause.hint, Severity::warning});
    return faults;
  }
  (*fonts)->use(theme.fonts);
  CharacterChecker checker{**fonts, faults};
  checker.check(theme.title);
  for (const Pack* pack : content.packs()) {
    checker.check(pack->header);
  }
  for (const Section section : kAllSections) {
    for (const Definition* definition : content.all(section)) {
      checker.check(definition->id, definition->where);
      checker.check(definition->body);
    }
  }
  // A translation of `std` is checked only with `std` itself, since reading it takes time.
  const auto& packs = content.data().packs;
  for (std::size_t place = packs.size() > 1 ? 1 : 0; place < packs.size(); ++place) {
    for (const auto& file : packs[place].translations) {
      for (const PoMessage& message : file->parsed().messages) {
        checker.check(message.is_done() ? message.translation : "", message.where);
      }
    }
  }
  return faults;
}

}  // namespace cardtree::gui
