#include "view/fonts/characters.hpp"

#include <unicode/normalizer2.h>

#include "core/base/utf8.hpp"
#include "core/content/translation_file.hpp"

namespace cardtree::gui {

std::string engines_characters(std::string_view language) {
  std::string characters = "…·•×−→←↑↓◀▶▲▼●“”‘’–—은는이가을를과와으로고거나기면라";
  if (without_region(language) == "ja") {
    // Generated Japanese conjugates its verbs, so any hiragana may appear.
    for (char32_t kana = U'ぁ'; kana <= U'ん'; ++kana) {
      characters += encode_character(kana);
    }
  }
  return characters;
}

std::string composed(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::StringPiece bytes{text.data(), static_cast<int>(text.size())};
  std::string whole;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(bytes), status)
      .toUTF8String(whole);
}

std::u32string with_inflections(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    characters += character;
    // Generated text inflects -ㅂ니다, so the ㅂ may be dropped, or give way to ㄴ or ㄹ.
    if (character >= U'가' && character <= U'힣' && (character - U'가') % 28 == U'갑' - U'가') {
      for (const char32_t like : {U'가', U'간', U'갈'}) {
        characters += static_cast<char32_t>(character - U'갑' + like);
      }
    }
  }
  return characters;
}

}  // namespace cardtree::gui
