#include "core/text/language.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <set>

#include "core/content/data.hpp"
#include "core/content/schema.hpp"

namespace cardtree {
namespace text {
namespace {

/// The words of a list such as "m f n". "none" is an empty list.
std::vector<std::string> listed_words(const Json& list) {
  std::string text = list.text();
  std::ranges::replace(text, ',', ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split_at(text, ' ')) {
    if (!word.empty() && word != "none") {
      words.emplace_back(word);
    }
  }
  return words;
}

bool serves(std::string_view offered, std::string_view wanted) {
  const std::string have = standard_code(offered);
  const std::string want = standard_code(wanted);
  return offered == wanted || (!have.empty() && (have == want || have == without_region(want)));
}

/// Adds the languages of a pack's PO files, unless the list has them in another spelling.
void add_translated(const Content::Data::LoadedPack& pack, std::vector<std::string>& codes) {
  for (const auto& file : pack.translations) {
    if (std::ranges::find(codes, file->language(), standard_code) == codes.end()) {
      codes.push_back(file->language());
    }
  }
}

}  // namespace

Language::Language(const Content& content, std::string_view code)
    : code_(code), standard_(standard_code(code)) {
  for (const Content::Data::LoadedPack& loaded : content.data().packs | std::views::reverse) {
    for (const bool is_exact : {true, false}) {
      for (const auto& file : loaded.translations) {
        if (serves(file->language(), code) && (file->language() == standard_) == is_exact) {
          files_.push_back({file.get(), &loaded.pack});
        }
      }
    }
  }
  is_added_ = !files_.empty() && std::ranges::none_of(written_languages(content), [&](auto& each) {
    return serves(each, code);
  });
  genders_ = listed_words(declared(content, "language.genders"));
  cases_ = listed_words(declared(content, "language.cases"));
  read_name(content);
  read_direction(content);
  read_plurals(content);
}

Json Language::declared(const Content& content, std::string_view key) const {
  for (const Pack* pack : content.packs() | std::views::reverse) {
    for (const File& each : files_) {
      for (const PoMessage& message : each.file->parsed().messages) {
        if (each.pack == pack && message.context == key && message.is_done()) {
          Json value{without_margins(message.translation)};
          value.locate(message.where);
          return value;
        }
      }
    }
    const Definition* entry = content.find(Section::texts, fmt::format("{}:{}", pack->id, key));
    if (entry != nullptr && pick(entry->body).is_string()) {
      return pick(entry->body);
    }
  }
  return {};
}

void Language::read_name(const Content& content) {
  name_ = declared(content, "language.name").text();
  const std::string_view base = without_region(standard_);
  if (name_.empty()) {
    name_ = code_;
  } else if (base != standard_ && has_language(content, base) &&
             Language{content, base}.name() == name_) {
    name_ += " (" + standard_.substr(base.size() + 1) + ")";
  }
}

void Language::read_direction(const Content& content) {
  constexpr std::array<std::string_view, 13> kRightToLeft{
      "ar", "ckb", "dv", "fa", "he", "ks", "nqo", "ps", "sd", "syr", "ug", "ur", "yi"};
  is_right_to_left_ = std::ranges::count(kRightToLeft, without_region(standard_)) > 0 ||
                      standard_.find("_Arab") != std::string::npos;
  const Json direction = declared(content, "language.direction");
  if (direction.text() == "ltr" || direction.text() == "rtl") {
    is_right_to_left_ = direction.text() == "rtl";
  } else if (!direction.is_null()) {
    faults_.push_back({"a language's direction is ltr or rtl", direction.where()});
  }
}

void Language::read_plurals(const Content& content) {
  Json rule = declared(content, "language.plurals");
  for (const File& each : files_) {
    const PoFile& file = each.file->parsed();
    // A new template says "nplurals=INTEGER".
    if (const std::string field = file.field("Plural-Forms");
        rule.is_null() && !field.empty() && field.find("INTEGER") == std::string::npos) {
      rule = field;
      rule.locate(file.header()->where);
    }
  }
  plurals_ = PluralRule::parse(rule.text());
  if (!plurals_ && !rule.is_null()) {
    faults_.push_back({"this rule for plural forms cannot be read, or picks a form past the last",
                       rule.where(), fmt::format("the usual one is {}", usual_plural_rule(code_))});
  }
  if (!plurals_) {
    // Two forms mean 1 and all else, until a language says otherwise.
    plurals_ = PluralRule::parse(usual_plural_rule(code_));
    if (plurals_ && plurals_->forms() <= 2) {
      plurals_.reset();
    }
  }
}

const Json& Language::pick(const Json& phrase) const {
  if (!phrase.is_object()) {
    return phrase;  // NOLINT(bugprone-return-const-ref-from-parameter): all results are parts of it
  }
  if (const Json* exact = phrase.find(code_)) {
    return *exact;
  }
  if (const std::string_view base = without_region(standard_); base != code_ && !base.empty()) {
    for (const Json::Member& member : phrase.members()) {
      if (standard_code(member.key) == standard_) {
        return member.value;
      }
    }
    return phrase[base];
  }
  return phrase[code_];
}

bool Language::has_case(std::string_view form) const {
  return std::ranges::count(cases_, form) > 0;
}

Agreement Language::agreement_of(const Phrase& phrase) const {
  Agreement agreement;
  if (phrase.text.size() == 1) {
    const std::string& digits = phrase.text.front().text;
    const char* end = digits.data() + digits.size();
    std::uint64_t number = 0;
    const auto read =
        std::from_chars(digits.data() + (digits.starts_with('-') ? 1 : 0), end, number);
    if (read.ec == std::errc{} && read.ptr == end) {
      agreement.is_nonzero = number != 0;
      agreement.plural_forms = plurals_ ? plurals_->forms() : 0;
      agreement.plural_form = plurals_ ? plurals_->form_of(number) : 0;
    }
  }
  if (const auto gender = phrase.forms.find("gender"); gender != phrase.forms.end()) {
    const auto known = std::ranges::find(genders_, cardtree::to_string(gender->second));
    agreement.gender =
        known == genders_.end() ? 0 : static_cast<std::size_t>(known - genders_.begin());
  }
  return agreement;
}

Diagnostics Language::check(const Template& pieces) const {
  const std::size_t forms = std::max<std::size_t>(plurals_ ? plurals_->forms() : 2, 2);
  Diagnostics faults;
  for (const Piece* piece : placeholders(pieces)) {
    const std::size_t given = piece->branches.size();
    if (piece->kind == Piece::Kind::gender && given != genders_.size()) {
      faults.push_back(
          {fmt::format("this has {} forms, and '{}' has {} genders", given, code_, genders_.size()),
           piece->where, "give one for each word of the entry language.genders"});
    } else if (piece->kind != Piece::Kind::gender && given > 2 && given != forms) {
      faults.push_back({fmt::format("a plural takes {} forms in '{}'",
                                    forms == 2 ? "two" : std::to_string(forms), code_),
                        piece->where,
                        "a PO file's Plural-Forms, or the entry language.plurals, says how many"});
    }
  }
  return faults;
}

std::optional<Diagnostic> Language::check_gender(const Template& gender,
                                                 const Location& where) const {
  if (genders_.empty() || gender.size() != 1 || gender.front().kind != Piece::Kind::words ||
      std::ranges::count(genders_, gender.front().text) > 0) {
    return std::nullopt;
  }
  return Diagnostic{fmt::format("'{}' has no gender '{}'", code_, gender.front().text), where,
                    fmt::format("language.genders lists {}", fmt::join(genders_, ", "))};
}

std::vector<std::string> written_languages(const Content& content) {
  std::set<std::string> codes{std::string(kEnglish)};
  for (const Pack* pack : content.packs()) {
    if (const Definition* entry = content.find(Section::texts, pack->id + ":language.name")) {
      for (const Json::Member& language : entry->body.members()) {
        codes.insert(language.key);
      }
    }
  }
  return {codes.begin(), codes.end()};
}

std::vector<std::string> checked_languages(const Content& content, const Pack& pack) {
  std::vector<std::string> codes = written_languages(content);
  const auto& packs = content.data().packs;
  for (const Content::Data::LoadedPack& loaded : packs | std::views::reverse) {
    if (&loaded != &packs.front() || packs.size() == 1) {
      add_translated(loaded, codes);
    }
    if (&loaded.pack == &pack) {
      break;
    }
  }
  return codes;
}

bool has_language(const Content& content, std::string_view code) {
  return std::ranges::any_of(languages(content), [&](auto& each) { return serves(each, code); });
}

}  // namespace text

std::vector<std::string> languages(const Content& content) {
  std::vector<std::string> codes = text::written_languages(content);
  for (const Content::Data::LoadedPack& loaded : content.data().packs) {
    text::add_translated(loaded, codes);
  }
  std::ranges::sort(codes);
  return codes;
}

}  // namespace cardtree
