#include "core/text/grammar.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "core/base/capitals.hpp"
#include "core/base/find.hpp"
#include "core/base/utf8.hpp"
#include "core/text/japanese.hpp"

namespace cardtree::text {
namespace {

/// A Hangul syllable's final consonant, numbered as Unicode composes them.
enum class Coda : std::uint8_t { none = 0, other = 1, n = 4, l = 8, b = 17 };

constexpr char32_t kFirstSyllable = U'가';
constexpr char32_t kLastSyllable = U'힣';
constexpr char32_t kCodas = 28;
constexpr std::size_t kSyllableBytes = 3;

constexpr std::string_view kDigits = "0123456789";

struct Ending {
  std::string_view after_consonant;
  std::string_view after_vowel;
  /// After ㄹ it takes the vowel's form.
  bool l_is_vowel = false;
};

constexpr std::array<Ending, 11> kEndings{{{"을", "를"},
                                           {"이", "가"},
                                           {"은", "는"},
                                           {"과", "와"},
                                           {"이나", "나"},
                                           {"이라", "라"},
                                           {"으로", "로", true},
                                           {"으면", "면", true},
                                           {"고", "고"},
                                           {"거나", "거나"},
                                           {"기", "기"}}};

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// 0 unless the words end in a Hangul syllable.
char32_t last_syllable(std::string_view words) {
  if (words.size() < kSyllableBytes) {
    return 0;
  }
  std::string_view last = words.substr(words.size() - kSyllableBytes);
  const char32_t code = take_character(last);
  return code >= kFirstSyllable && code <= kLastSyllable ? code : 0;
}

Coda coda_of(char32_t syllable) { return static_cast<Coda>((syllable - kFirstSyllable) % kCodas); }

void set_coda(std::string& words, Coda coda) {
  const char32_t old = last_syllable(words);
  if (old == 0) {
    return;
  }
  const char32_t code = old - static_cast<char32_t>(coda_of(old)) + static_cast<char32_t>(coda);
  words.resize(words.size() - kSyllableBytes);
  words += encode_character(code);
}

/// The final consonant of the words as a Korean reads them aloud, digits and Latin letters
/// included. Text in brackets at the end is skipped.
Coda last_sound(std::string_view words) {
  if (words.ends_with(')')) {
    words = words.substr(0, words.rfind('('));
  }
  words = words.substr(0, words.find_last_not_of(" \"')]") + 1);
  if (const char32_t syllable = last_syllable(words); syllable != 0) {
    return coda_of(syllable);
  }
  const char last = words.empty() ? ' ' : words.back();
  if (is_one_of(last, "178LRl") || words.ends_with("le")) {
    return Coda::l;
  }
  const bool closed = is_one_of(last, "036MNmnp") || words.ends_with("me") ||
                      words.ends_with("ne") || words.ends_with("ng") || words.ends_with("ck");
  return closed ? Coda::other : Coda::none;
}

/// Takes -ㅂ니다 or -습니다 off; false if the words end in neither.
bool cut_to_stem(std::string& words) {
  constexpr std::string_view kFormal = "니다";
  if (!words.ends_with(kFormal)) {
    return false;
  }
  std::string stem = words.substr(0, words.size() - kFormal.size());
  if (last_sound(stem) != Coda::b) {
    return false;
  }
  if (stem.ends_with("습")) {
    stem.resize(stem.size() - kSyllableBytes);
  } else {
    // A stem's ㄹ is lost before -ㅂ니다; these are the ones that card text uses.
    const bool had_l = stem.ends_with("듭") || stem.ends_with("겁") || stem.ends_with("밉");
    set_coda(stem, had_l ? Coda::l : Coda::none);
  }
  words = std::move(stem);
  return true;
}

std::string_view suited(const Ending& ending, Coda coda) {
  const bool open = coda == Coda::none || (coda == Coda::l && ending.l_is_vowel);
  return open ? ending.after_vowel : ending.after_consonant;
}

void conjugate(std::string& stem, const Ending& ending) {
  const Coda coda = last_sound(stem);
  const bool fuses = coda == Coda::none || coda == Coda::l;
  if (ending.after_consonant == "은" && (stem.ends_with("있") || stem.ends_with("없"))) {
    stem += "는";
  } else if (ending.after_consonant == "은" && fuses) {
    set_coda(stem, Coda::n);
  } else if (ending.after_consonant == "을" && fuses) {
    set_coda(stem, Coda::l);
  } else {
    stem += suited(ending, coda);
  }
}

Text with_article(const Text& noun) {
  const std::string words = to_string(noun);
  const std::string number = words.substr(0, words.find_first_not_of(kDigits));
  const bool vowel = (is_one_of(words.front(), "aeiouAEIOU8") && !words.starts_with("uni")) ||
                     number == "11" || number == "18";
  const char* an = words.starts_with("other ") ? "an" : "an ";
  Text result = plain(vowel ? an : "a ");
  append(result, noun);
  return result;
}

/// The verb is the first word, or the second after one such as "permanently".
Text with_third_person_verb(Text clause) {
  std::string& words = clause.front().text;
  const auto end_of_word = [&](std::size_t from) {
    return std::min(words.find(' ', from), words.size());
  };
  std::size_t end = end_of_word(0);
  if (words.starts_with("permanently ")) {
    end = end_of_word(end + 1);
  }
  if (words.starts_with("apply")) {
    words.replace(end - 1, 1, "ies");
  } else {
    words.insert(end, "s");
  }
  return clause;
}

/// Conjugates the clause's last word. A remark in brackets may follow that word.
Text with_japanese_ending(Text clause, std::string_view ending) {
  constexpr std::string_view kOpening = "（";
  Text remark;
  if (ending == "し" && clause.back().text.ends_with("）")) {
    while (clause.size() > 1 && clause.back().text.find(kOpening) == std::string::npos) {
      remark.insert(remark.begin(), clause.back());
      clause.pop_back();
    }
    std::string& words = clause.back().text;
    const std::size_t opening = std::min(words.rfind(kOpening), words.size());
    remark.insert(remark.begin(), {.text = words.substr(opening)});
    words.resize(opening);
  }
  if (clause.back().kind != Span::Kind::plain) {
    clause.emplace_back();
  }
  (ending == "し" ? make_continuative : make_conditional)(clause.back().text);
  append(clause, remark);
  std::erase_if(clause, [](const Span& span) { return span.text.empty(); });
  return clause;
}

/// The `subject` of a plain span that holds untranslated words.
const Definition* untranslated_mark() {
  static const Definition kMark;
  return &kMark;
}

}  // namespace

void append(Text& text, Span span) {
  if (span.text.empty()) {
    return;
  }
  if (span.kind == Span::Kind::plain && !text.empty() && text.back().kind == Span::Kind::plain) {
    text.back().text += span.text;
    text.back().subject = span.subject != nullptr ? span.subject : text.back().subject;
  } else {
    text.push_back(std::move(span));
  }
}

void append(Text& text, const Text& more) {
  for (const Span& span : more) {
    append(text, span);
  }
}

Text plain(std::string words) {
  Text text;
  append(text, Span{.text = std::move(words)});
  return text;
}

Text untranslated(std::string words) {
  const bool has_word = std::ranges::any_of(words, [](char c) { return c >= 'a' && c <= 'z'; });
  Text text;
  append(text, Span{.text = std::move(words), .subject = has_word ? untranslated_mark() : nullptr});
  return text;
}

bool has_untranslated(const Text& text) {
  return std::ranges::find(text, untranslated_mark(), &Span::subject) != text.end();
}

std::vector<std::string_view> endings() {
  std::vector<std::string_view> all{"a", "s", "し", "なら"};
  for (const Ending& ending : kEndings) {
    all.push_back(ending.after_consonant);
    if (ending.after_vowel != ending.after_consonant) {
      all.push_back(ending.after_vowel);
    }
  }
  return all;
}

Text inflect(Text text, std::string_view ending) {
  if (text.empty()) {
    return text;
  }
  if (ending == "a") {
    return with_article(text);
  }
  if (ending == "s") {
    return with_third_person_verb(std::move(text));
  }
  if (ending == "し" || ending == "なら") {
    return with_japanese_ending(std::move(text), ending);
  }
  const auto* known = find_first(kEndings, [&](const Ending& each) {
    return each.after_consonant == ending || each.after_vowel == ending;
  });
  if (known == nullptr) {
    return text;
  }
  if (text.back().kind == Span::Kind::plain && cut_to_stem(text.back().text)) {
    conjugate(text.back().text, *known);
  } else {
    append(text, plain(std::string(suited(*known, last_sound(to_string(text))))));
  }
  return text;
}

Text capitalised(Text text, const std::string& language) {
  if (!text.empty()) {
    text.front().text = with_capital(text.front().text, language);
  }
  return text;
}

Text as_clause(Text text, const std::string& language) {
  if (text.empty()) {
    return text;
  }
  if (text.front().kind == Span::Kind::plain) {
    text.front().text = without_capital(text.front().text, language);
  }
  for (const std::string_view stop : {".", "。", "।", "۔"}) {
    if (std::string& words = text.back().text; words.ends_with(stop)) {
      words.resize(words.size() - stop.size());
    }
  }
  if (text.back().text.empty()) {
    text.pop_back();
  }
  return text;
}

std::vector<std::string> numbers_in(std::string_view words) {
  std::vector<std::string> numbers;
  for (std::size_t at = words.find_first_of(kDigits); at != std::string_view::npos;) {
    const std::size_t end = words.find_first_not_of(kDigits, at);
    numbers.emplace_back(words.substr(at, end - at));
    at = words.find_first_of(kDigits, end);
  }
  return numbers;
}

std::string readable(std::string_view id) {
  std::string words;
  for (std::string_view rest = id.substr(id.rfind(':') + 1); !rest.empty();) {
    const std::string_view word = rest.substr(0, std::min(rest.find_first_of("_ "), rest.size()));
    words += with_capital(word);
    words += word.size() < rest.size() ? " " : "";
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words;
}

}  // namespace cardtree::text
