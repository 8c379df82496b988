#include "core/text/template.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

constexpr int kMaxTemplateDepth = 16;

/// The signs after a name that open a choice among forms, and the kind of each.
constexpr std::string_view kChoiceSigns = "|*~?";
constexpr std::array kChoiceKinds{Piece::Kind::agreement, Piece::Kind::counted, Piece::Kind::gender,
                                  Piece::Kind::test};

class TemplateParser {
 public:
  explicit TemplateParser(const Json& source) : source_(source), text_(source.text()) {}

  Result<Template> parse() {
    Template pieces = run("}", 0);
    if (at_ < text_.size()) {
      fail("this '}' closes nothing", at_, 1, R"(write \\} for the character itself)");
    }
    if (!faults_.empty()) {
      return faults_.front();
    }
    return pieces;
  }

 private:
  [[nodiscard]] bool at_one_of(std::string_view set) const {
    return at_ < text_.size() && set.find(text_[at_]) != std::string_view::npos;
  }

  bool take(std::string_view set) {
    const bool found = at_one_of(set);
    at_ += found ? 1 : 0;
    return found;
  }

  std::string until(std::string_view stops) {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_of(stops, at_), text_.size());
    return std::string(text_.substr(start, at_ - start));
  }

  /// The place in the file. If the string has escapes, offsets do not match, so this is the whole
  /// string.
  [[nodiscard]] Location locate(std::size_t start, std::size_t length) const {
    Location where = source_.where();
    if (where.length == text_.size() + 2) {
      where.offset += static_cast<std::uint32_t>(start + 1);
      where.length = static_cast<std::uint32_t>(length);
    }
    return where;
  }

  void fail(std::string message, std::size_t start, std::size_t length, std::string hint) {
    faults_.push_back({std::move(message), locate(start, length), std::move(hint)});
    at_ = text_.size();
  }

  Template run(std::string_view stops, int depth) {
    Template pieces;
    while (at_ < text_.size() && !at_one_of(stops)) {
      if (take("{")) {
        pieces.push_back(placeholder(depth + 1));
        continue;
      }
      if (pieces.empty() || pieces.back().kind != Piece::Kind::words) {
        pieces.emplace_back();
      }
      if (take("\\") && !at_one_of("{}|\\")) {
        --at_;
      }
      pieces.back().text += text_[at_++];
    }
    return pieces;
  }

  Piece placeholder(int depth) {
    const std::size_t brace = at_ - 1;
    Piece piece;
    if (depth > kMaxTemplateDepth) {
      fail("braces nest more than 16 deep", brace, 1, "");
    } else if (take("?")) {
      piece.kind = Piece::Kind::optional;
      piece.branches.push_back(run("}", depth));
    } else {
      piece = named(depth);
    }
    if (!take("}")) {
      fail("this '{' is never closed", brace, 1, R"(add '}', or write \\{ for the character)");
    }
    return piece;
  }

  Piece named(int depth) {
    const std::size_t start = at_;
    Piece piece{.kind = Piece::Kind::value, .text = until("{}|*~? ")};
    split_ending(piece, start);
    piece.where = locate(start, piece.text.size());
    if (piece.text.empty()) {
      fail("a name must follow '{'", start - 1, 1, "such as {attack}");
    }
    if (at_one_of(kChoiceSigns)) {
      piece.kind = kChoiceKinds.at(kChoiceSigns.find(text_[at_++]));
      piece.branches.push_back(run("|}", depth));
      while (take("|")) {
        piece.branches.push_back(run("|}", depth));
      }
      if (piece.kind == Piece::Kind::agreement && piece.branches.size() < 2) {
        fail("a plural takes two forms", start, at_ - start, "such as {draw|card|cards}");
      } else if (piece.kind == Piece::Kind::test && piece.branches.size() != 2) {
        fail("a test takes two forms", start, at_ - start, "such as {by?can|cannot}");
      }
    }
    return piece;
  }

  /// In `{@std:weak}` the colon is the id's own.
  void split_ending(Piece& piece, std::size_t start) {
    const std::size_t colon = piece.text.rfind(':');
    if (colon == std::string::npos) {
      return;
    }
    const std::string ending = piece.text.substr(colon + 1);
    const std::vector<std::string_view> known = endings();
    if (std::ranges::find(known, ending) != known.end()) {
      piece.ending = ending;
      piece.text.resize(colon);
    } else if (!piece.text.starts_with('@')) {
      fail("unknown ending '" + ending + "'", start + colon + 1, ending.size(),
           "the usual ones are 을, 이, 은, 과, 으로 and a");
    }
  }

  const Json& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  Diagnostics faults_;
};

/// Which of so many forms agrees with the phrase.
std::size_t agreeing_form(Piece::Kind kind, const Phrase& phrase, std::size_t forms) {
  const Agreement& agreement = phrase.agreement;
  if (kind == Piece::Kind::gender) {
    return std::min(agreement.gender, forms - 1);
  }
  if (kind == Piece::Kind::test) {
    return agreement.is_nonzero ? 0 : 1;
  }
  if (agreement.plural_forms == forms ||
      (agreement.plural_forms == 1 && kind == Piece::Kind::counted)) {
    return agreement.plural_form;
  }
  return phrase.plural ? forms - 1 : 0;
}

/// The forms that a piece chooses among. In `{n*{noun}}` they are the noun's own forms "0", "1"
/// and so on, if it has them.
std::vector<Filled> forms_of(const Piece& piece, const Lookup& lookup) {
  std::vector<Filled> forms;
  if (const Template& only = piece.branches.front();
      piece.branches.size() == 1 && only.size() == 1 && only[0].kind == Piece::Kind::value) {
    const Phrase noun = lookup(only[0]).value_or(Phrase{});
    while (noun.forms.contains(std::to_string(forms.size()))) {
      forms.push_back({noun.forms.at(std::to_string(forms.size()))});
    }
  }
  if (forms.empty()) {
    for (const Template& branch : piece.branches) {
      forms.push_back(fill(branch, lookup));
    }
  }
  return forms;
}

Filled fill_piece(const Piece& piece, const Lookup& lookup) {
  if (piece.kind == Piece::Kind::optional) {
    const Filled inner = fill(piece.branches.front(), lookup);
    return inner.complete ? inner : Filled{};
  }
  const std::optional<Phrase> phrase = lookup(piece);
  if (!phrase) {
    return {plain("{" + piece.text + "}"), false};
  }
  if (piece.kind == Piece::Kind::value) {
    return {inflect(phrase->text, piece.ending)};
  }
  const std::vector<Filled> forms = forms_of(piece, lookup);
  const std::size_t chosen = agreeing_form(piece.kind, *phrase, forms.size());
  const Filled& agreeing = forms[chosen];
  if (piece.kind != Piece::Kind::counted) {
    return agreeing;
  }
  if (phrase->counting) {
    std::vector<Text> noun(forms.size());
    std::ranges::transform(forms, noun.begin(), &Filled::text);
    return {phrase->counting(noun, chosen), agreeing.complete};
  }
  Text text = phrase->text;
  append(text, plain(agreeing.text.empty() ? "" : " "));
  append(text, agreeing.text);
  return {text, agreeing.complete};
}

/// Changes each wording of a noun. Its gender and its counter are none.
void change_forms(Phrase& noun, const std::function<void(Text&)>& change) {
  change(noun.text);
  for (auto& [form, text] : noun.forms) {
    if (!form.ends_with("gender") && form != "counter") {
      change(text);
    }
  }
}

}  // namespace

Phrase number_phrase(std::int64_t value, Span::Kind kind) {
  return {.text = {{kind, std::to_string(value)}}, .plural = value != 1};
}

Phrase marked_as(Phrase name, const Definition* subject) {
  change_forms(name, [&](Text& text) {
    if (!text.empty() && !has_untranslated(text)) {
      text = {{Span::Kind::keyword, cardtree::to_string(text), subject}};
    }
  });
  return name;
}

Phrase with_suffix(Phrase name, const Text& suffix) {
  change_forms(name, [&](Text& text) { append(text, suffix); });
  return name;
}

Result<Template> parse_template(const Json& source) { return TemplateParser(source).parse(); }

void mark_untranslated(Template& pieces) {
  for (Piece& piece : pieces) {
    piece.is_untranslated = true;
    for (Template& branch : piece.branches) {
      mark_untranslated(branch);
    }
  }
}

Filled fill(const Template& pieces, const Lookup& lookup) {
  Filled result;
  // An empty value, such as the "you" that Korean leaves out, also removes the space after it.
  bool drop_space = false;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::words) {
      std::string words = piece.text.substr(drop_space && piece.text[0] == ' ' ? 1 : 0);
      append(result.text,
             piece.is_untranslated ? untranslated(std::move(words)) : plain(std::move(words)));
      continue;
    }
    const Filled part = fill_piece(piece, lookup);
    drop_space =
        part.text.empty() && (result.text.empty() || result.text.back().text.ends_with(' '));
    result.complete = result.complete && part.complete;
    append(result.text, part.text);
  }
  return result;
}

std::vector<const Piece*> placeholders(const Template& pieces) {
  std::vector<const Piece*> found;
  for (const Piece& piece : pieces) {
    if (piece.kind != Piece::Kind::words && piece.kind != Piece::Kind::optional) {
      found.push_back(&piece);
    }
    for (const Template& branch : piece.branches) {
      const std::vector<const Piece*> inner = placeholders(branch);
      found.insert(found.end(), inner.begin(), inner.end());
    }
  }
  return found;
}

}  // namespace cardtree::text
