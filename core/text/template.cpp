#include "core/text/template.hpp"

#include <algorithm>
#include <utility>

#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

constexpr int kMaxTemplateDepth = 16;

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
    Piece piece{.kind = Piece::Kind::value, .text = until("{}|* ")};
    split_ending(piece, start);
    piece.where = locate(start, piece.text.size());
    if (piece.text.empty()) {
      fail("a name must follow '{'", start - 1, 1, "such as {attack}");
    }
    if (at_one_of("|*")) {
      piece.kind = at_one_of("|") ? Piece::Kind::agreement : Piece::Kind::counted;
      ++at_;
      piece.branches.push_back(run("|}", depth));
      if (take("|")) {
        piece.branches.push_back(run("|}", depth));
      }
      const bool lacks_plural = piece.kind == Piece::Kind::agreement && piece.branches.size() < 2;
      if (at_one_of("|") || lacks_plural) {
        fail("a plural takes two forms", start, at_ - start, "such as {draw|card|cards}");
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
  const Filled one = fill(piece.branches.front(), lookup);
  const Filled many = fill(piece.branches.back(), lookup);
  const Filled& agreeing = phrase->plural ? many : one;
  if (piece.kind == Piece::Kind::agreement) {
    return agreeing;
  }
  if (phrase->counting) {
    return {phrase->counting(one.text, many.text), agreeing.complete};
  }
  Text text = phrase->text;
  append(text, plain(agreeing.text.empty() ? "" : " "));
  append(text, agreeing.text);
  return {text, agreeing.complete};
}

}  // namespace

Phrase number_phrase(std::int64_t value, Span::Kind kind) {
  return {.text = {{kind, std::to_string(value)}}, .plural = value != 1};
}

Result<Template> parse_template(const Json& source) { return TemplateParser(source).parse(); }

Filled fill(const Template& pieces, const Lookup& lookup) {
  Filled result;
  // An empty value, such as the "you" that Korean leaves out, also removes the space after it.
  bool drop_space = false;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::words) {
      append(result.text, plain(piece.text.substr(drop_space && piece.text[0] == ' ' ? 1 : 0)));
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
