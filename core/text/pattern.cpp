#include "core/text/pattern.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace cardtree::text {
namespace {

struct Letter {
  char letter;
  CaptureKind capture_kind;
  std::vector<Section> sections{};
};

const Letter* letter_of(std::string_view name) {
  static const std::vector<Letter> letters{
      {'A', CaptureKind::value},
      {'B', CaptureKind::value},
      {'L', CaptureKind::value},
      {'N', CaptureKind::number},
      {'M', CaptureKind::number},
      {'Q', CaptureKind::amount},
      {'C', CaptureKind::condition},
      {'D', CaptureKind::condition},
      {'F', CaptureKind::filter},
      {'G', CaptureKind::filter},
      {'P', CaptureKind::property},
      {'W', CaptureKind::word},
      {'E', CaptureKind::id, {Section::actions}},
      {'K', CaptureKind::id, {Section::keywords}},
      {'R', CaptureKind::id, {Section::relics, Section::potions, Section::abilities}},
      {'S', CaptureKind::id, {Section::statuses}},
      {'T', CaptureKind::id, {Section::card_types}},
      {'Z', CaptureKind::id, {Section::zones}},
      {'I',
       CaptureKind::id,
       {Section::cards, Section::relics, Section::potions, Section::abilities, Section::enemies,
        Section::heroes}}};
  if (name.size() != 1) {
    return nullptr;
  }
  const auto found = std::ranges::find(letters, name.front(), &Letter::letter);
  return found == letters.end() ? nullptr : &*found;
}

class Matcher {
 public:
  explicit Matcher(const Content& content) : content_(content) {}

  /// Leaves the captures as they were if it fails.
  bool attempt(const Term& pattern, const Term& term) {
    const std::size_t before = captures_.size();
    if (fits(pattern, term)) {
      return true;
    }
    captures_.resize(before);
    return false;
  }

  [[nodiscard]] Captures captures() const { return {captures_.begin(), captures_.end()}; }

 private:
  bool fits(const Term& pattern, const Term& term) {
    const Letter* letter = letter_of(pattern.text);
    if (pattern.kind == Term::Kind::name && letter != nullptr) {
      return capture(*letter, term);
    }
    if (pattern.is_name("event")) {
      return term.is(Term::Kind::call, "event");
    }
    if (pattern.is_name("you") && term.is_name("itself")) {
      return true;
    }
    if (pattern.kind != term.kind || pattern.operands.size() != term.operands.size()) {
      return false;
    }
    if (pattern.kind == Term::Kind::member && letter != nullptr) {
      return fits(pattern.operands.front(), term.operands.front()) &&
             capture(*letter, {.kind = Term::Kind::quoted, .text = term.text, .where = term.where});
    }
    const bool has_text = pattern.kind != Term::Kind::conditional;
    if (has_text && pattern.text != term.text && "std:" + pattern.text != term.text) {
      return false;
    }
    return operands_fit(pattern, term);
  }

  bool operands_fit(const Term& pattern, const Term& term) {
    const std::size_t before = captures_.size();
    const auto each_fits = [this](const Term& a, const Term& b) { return fits(a, b); };
    if (std::ranges::equal(pattern.operands, term.operands, each_fits)) {
      return true;
    }
    captures_.resize(before);
    const bool commutes = term.kind == Term::Kind::binary &&
                          (term.text == "==" || term.text == "!=" || term.text == "*");
    return commutes && fits(pattern.operands[0], term.operands[1]) &&
           fits(pattern.operands[1], term.operands[0]);
  }

  bool capture(const Letter& letter, const Term& term) {
    const std::string name(1, letter.letter);
    for (const auto& [earlier, captured] : captures_) {
      if (earlier == name) {
        return captured.same_as(term);
      }
    }
    const bool is_word = term.kind == Term::Kind::quoted;
    const bool needs_word =
        letter.capture_kind == CaptureKind::property || letter.capture_kind == CaptureKind::word;
    if ((letter.capture_kind == CaptureKind::number && !term.is_number()) ||
        (needs_word && !is_word)) {
      return false;
    }
    const Definition* definition =
        letter.capture_kind == CaptureKind::id ? identify(letter, term) : term.definition;
    if (letter.capture_kind == CaptureKind::id && definition == nullptr) {
      return false;
    }
    captures_.emplace_back(name, term).second.definition = definition;
    return true;
  }

  [[nodiscard]] const Definition* identify(const Letter& letter, const Term& term) const {
    for (const Section section : letter.sections) {
      // An unbound name from a pack's file is an id that was written without quotes.
      const bool is_id =
          term.kind == Term::Kind::quoted || (term.kind == Term::Kind::name && term.where.file);
      const bool look_up = term.definition == nullptr && is_id;
      const Definition* found =
          look_up ? content_.find(section, term.text, term.where) : term.definition;
      if (found != nullptr && found->section == section) {
        return found;
      }
    }
    return nullptr;
  }

  const Content& content_;
  std::vector<std::pair<std::string, Term>> captures_;
};

}  // namespace

std::optional<CaptureKind> capture_kind_of(std::string_view name) {
  const Letter* letter = letter_of(name);
  return letter == nullptr ? std::nullopt : std::optional(letter->capture_kind);
}

int weight_of(const Term& pattern) {
  constexpr int kLiteral = 10;
  constexpr int kTyped = 3;
  const std::optional<CaptureKind> capture_kind = capture_kind_of(pattern.text);
  int weight = pattern.is_name("itself") ? kLiteral + 1 : kLiteral;
  if (capture_kind) {
    weight = capture_kind == CaptureKind::number || capture_kind == CaptureKind::id ? kTyped : 0;
    weight += pattern.kind == Term::Kind::member || capture_kind == CaptureKind::word ? 1 : 0;
  }
  for (const Term& operand : pattern.operands) {
    weight += weight_of(operand);
  }
  return weight;
}

std::optional<PatternMatch> match(std::span<const Term> patterns, std::span<const Term> facts,
                                  const Content& content) {
  Matcher matcher(content);
  std::vector<const Term*> used;
  const auto is_free = [&](const Term& fact) {
    return std::ranges::find(used, &fact) == used.end();
  };
  for (const Term& pattern : patterns) {
    const auto found = std::ranges::find_if(
        facts, [&](const Term& fact) { return is_free(fact) && matcher.attempt(pattern, fact); });
    if (found == facts.end()) {
      return std::nullopt;
    }
    used.push_back(&*found);
  }
  PatternMatch result{.captures = matcher.captures()};
  std::ranges::copy_if(facts, std::back_inserter(result.rest), is_free);
  return result;
}

}  // namespace cardtree::text
