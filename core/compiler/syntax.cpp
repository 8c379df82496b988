#include "core/compiler/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/base/stack.hpp"
#include "core/base/utf8.hpp"

namespace cardtree {
namespace {

struct Token {
  enum class Kind : std::uint8_t { number, quoted, word, symbol, end };
  Kind kind = Kind::end;
  std::string_view text;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Unwinds the parser.
struct SyntaxError {
  Diagnostic diagnostic;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

/// Recursive descent, one function for each level of precedence.
class ExpressionParser {
 public:
  explicit ExpressionParser(const Json& value) : value_(value), text_(value.text()) { advance(); }

  Syntax whole() {
    Syntax syntax = expression();
    if (token_.kind != Token::Kind::end) {
      fail(fmt::format("unexpected '{}'", token_.text),
           at("[") ? "for an item of a list, write .at(0)" : "is an operator missing before it?");
    }
    require_stack_for(syntax, 0);
    return syntax;
  }

 private:
  /// Fails unless the thread has stack to spare, and for so many more levels of an expression.
  void require_stack(std::size_t levels) const {
    constexpr std::size_t kSpare = std::size_t{48} * 1024;
    // Putting an expression into words takes the most.
    constexpr std::size_t kForEachLevel = 1536;
#ifdef NDEBUG
    constexpr std::size_t kScale = 1;
#else
    constexpr std::size_t kScale = 3;  // Debug and sanitizer builds have larger frames.
#endif
    if (stack_left() < kSpare + kScale * levels * kForEachLevel) {
      fail("the expression nests deeper than this thread's stack can hold",
           "give the thread a larger stack, or name the expression's parts with \"let\"");
    }
  }

  /// Whoever asked for the syntax will walk it next.
  void require_stack_for(const Syntax& syntax, std::size_t depth) const {
    require_stack(depth);
    for (const Syntax& operand : syntax.operands) {
      require_stack_for(operand, depth + 1);
    }
  }

  /// The file's byte for a byte of the string, which differs after an escape.
  [[nodiscard]] std::uint32_t file_offset(std::size_t index) const {
    const std::string& raw = value_.where().file->text();
    std::size_t offset = value_.where().offset + 1;
    for (std::size_t at = 0; at < index && at < text_.size() && offset + 1 < raw.size();) {
      const bool is_escape = raw[offset] == '\\';
      const bool is_code = is_escape && raw[offset + 1] == 'u';
      offset += 1 + (is_escape ? 1 : 0) + (is_code ? 4 : 0);
      ++at;
      while (is_code && character_start(text_, at) != at) {
        ++at;
      }
    }
    return static_cast<std::uint32_t>(offset);
  }

  [[nodiscard]] Location locate(const Token& token) const {
    if (!value_.where().file) {
      return {};
    }
    const std::uint32_t begin = file_offset(token.begin);
    return {value_.where().file, begin, file_offset(token.end) - begin};
  }

  [[noreturn]] void fail(std::string message, std::string hint = {}) const {
    throw SyntaxError{{std::move(message), locate(token_), std::move(hint)}};
  }

  [[nodiscard]] char letter_at(std::size_t index) const {
    return index < text_.size() ? text_[index] : '\0';
  }

  [[nodiscard]] std::size_t end_of_digits(std::size_t index) const {
    return std::min(text_.find_first_not_of("0123456789", index), text_.size());
  }

  [[nodiscard]] std::size_t end_of_word(std::size_t index) const {
    while ((is_letter(letter_at(index)) || is_digit(letter_at(index))) &&
           !starts_with_odd_space(text_.substr(index))) {
      ++index;
    }
    return index;
  }

  void take(Token::Kind kind, std::size_t begin, std::size_t end) {
    token_ = {kind, text_.substr(begin, end - begin), begin, end};
  }

  void advance() {
    last_end_ = token_.end;
    const std::size_t begin = std::min(text_.find_first_not_of(" \t\r\n", last_end_), text_.size());
    const char first = letter_at(begin);
    if (begin == text_.size()) {
      take(Token::Kind::end, begin, begin);
    } else if (starts_with_curly_quote(text_.substr(begin))) {
      take(Token::Kind::symbol, begin, begin + 3);
      fail("curly quotes cannot stand in an expression", "use straight single quotes: 'weak'");
    } else if (starts_with_odd_space(text_.substr(begin))) {
      take(Token::Kind::symbol, begin, begin + 1);
      fail("a non-breaking or wide space cannot stand in an expression",
           "replace it with a plain space");
    } else if (is_digit(first)) {
      const std::size_t end = end_of_digits(begin);
      const bool has_decimals = letter_at(end) == '.' && is_digit(letter_at(end + 1));
      take(Token::Kind::number, begin, has_decimals ? end_of_digits(end + 1) : end);
    } else if (is_letter(first)) {
      take(Token::Kind::word, begin, end_of_word(begin));
    } else if (first == '\'' || first == '"') {
      scan_quoted(begin);
    } else {
      scan_symbol(begin);
    }
    if (++count_ > kMaxTokens) {
      fail(fmt::format("the expression is longer than the limit of {} tokens", kMaxTokens),
           "name its parts with \"let\"");
    }
  }

  void scan_quoted(std::size_t begin) {
    const std::size_t close = text_.find(text_[begin], begin + 1);
    take(Token::Kind::quoted, begin, close == std::string_view::npos ? text_.size() : close + 1);
    if (close == std::string_view::npos) {
      fail("this quote is never closed");
    }
    token_.text = text_.substr(begin + 1, close - begin - 1);
  }

  void scan_symbol(std::size_t begin) {
    constexpr std::array<std::string_view, 7> kPairs{"==", "!=", "<=", ">=", "=>", "&&", "||"};
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kHabits{
        {{"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="}}};
    const bool is_pair = std::ranges::count(kPairs, text_.substr(begin, 2)) > 0;
    take(Token::Kind::symbol, begin, begin + (is_pair ? 2 : 1));
    for (const auto& [habit, word] : kHabits) {
      if (token_.text == habit) {
        fail(fmt::format("'{}' is not an operator", habit), fmt::format("write '{}'", word));
      }
    }
  }

  [[nodiscard]] bool at(std::string_view text) const {
    return token_.kind != Token::Kind::quoted && token_.text == text;
  }

  bool accept(std::string_view text) {
    const bool found = at(text);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) {
      fail(fmt::format("expected '{}' here", text));
    }
  }

  /// Starts a node from the current token, and moves past it.
  Syntax node(Syntax::Kind kind) {
    Syntax syntax{kind, std::string{token_.text}, {}, locate(token_)};
    advance();
    return syntax;
  }

  [[nodiscard]] Syntax finish(Syntax syntax, std::size_t begin) const {
    syntax.source = text_.substr(begin, last_end_ - begin);
    return syntax;
  }

  Syntax expression() {
    const std::size_t begin = token_.begin;
    Syntax first = binary(0);
    if (first.kind == Syntax::Kind::name && accept("=>")) {
      first.kind = Syntax::Kind::lambda;
      first.operands.push_back(expression());
      return finish(std::move(first), begin);
    }
    if (!at("?")) {
      return first;
    }
    Syntax choice = node(Syntax::Kind::conditional);
    choice.operands.push_back(std::move(first));
    choice.operands.push_back(expression());
    expect(":");
    choice.operands.push_back(expression());
    return finish(std::move(choice), begin);
  }

  static constexpr int kNotLevel = 2;
  static constexpr int kComparisonLevel = 2;
  static constexpr int kNegationLevel = 5;

  /// How tightly the current token binds as a binary operator, or -1.
  [[nodiscard]] int binding() const {
    if (at("or") || at("and")) {
      return at("or") ? 0 : 1;
    }
    if (at("==") || at("!=") || at("<") || at("<=") || at(">") || at(">=")) {
      return kComparisonLevel;
    }
    if (at("+") || at("-")) {
      return 3;
    }
    return at("*") || at("/") || at("%") ? 4 : -1;
  }

  Syntax binary(int loosest) {
    const std::size_t begin = token_.begin;
    Syntax left = unary();
    bool has_compared = false;
    for (int level = binding(); level >= loosest; level = binding()) {
      if (std::exchange(has_compared, level == kComparisonLevel) && has_compared) {
        fail("comparisons cannot be chained", "write a < b and b < c");
      }
      Syntax operation = node(Syntax::Kind::binary);
      operation.operands.push_back(std::move(left));
      operation.operands.push_back(binary(level + 1));
      left = finish(std::move(operation), begin);
    }
    return left;
  }

  Syntax unary() {
    require_stack(0);
    if (!at("not") && !at("-")) {
      return postfix();
    }
    const std::size_t begin = token_.begin;
    Syntax operation = node(Syntax::Kind::unary);
    operation.operands.push_back(binary(operation.text == "not" ? kNotLevel : kNegationLevel));
    return finish(std::move(operation), begin);
  }

  Syntax postfix() {
    const std::size_t begin = token_.begin;
    Syntax object = finish(primary(), begin);
    while (accept(".")) {
      if (token_.kind != Token::Kind::word) {
        fail("expected a name after the dot");
      }
      Syntax member = node(Syntax::Kind::member);
      member.operands.push_back(std::move(object));
      if (accept("(")) {
        member.kind = Syntax::Kind::method;
        read_operands(member, ")");
      }
      object = finish(std::move(member), begin);
    }
    return object;
  }

  void read_operands(Syntax& syntax, std::string_view close) {
    while (!at(close)) {
      syntax.operands.push_back(expression());
      if (!accept(",")) {
        break;
      }
    }
    expect(close);
  }

  Syntax primary() {
    if (token_.kind == Token::Kind::number || token_.kind == Token::Kind::quoted) {
      return node(token_.kind == Token::Kind::number ? Syntax::Kind::number : Syntax::Kind::quoted);
    }
    if (token_.kind == Token::Kind::word && binding() < 0) {
      Syntax name = node(Syntax::Kind::name);
      if (accept("(")) {
        name.kind = Syntax::Kind::call;
        read_operands(name, ")");
      }
      return name;
    }
    if (at("[")) {
      Syntax list = node(Syntax::Kind::list);
      read_operands(list, "]");
      return list;
    }
    if (!accept("(")) {
      fail(token_.kind == Token::Kind::end ? "the expression ends where a value should be"
                                           : fmt::format("expected a value, not '{}'", token_.text),
           text_.ends_with('%') ? "% takes a remainder; for 150%, write 1.5" : "");
    }
    Syntax inner = expression();
    expect(")");
    return inner;
  }

  const Json& value_;
  std::string_view text_;
  Token token_;
  std::size_t last_end_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

Result<Syntax> parse_expression(const Json& value) {
  if (value.is_string()) {
    try {
      return ExpressionParser{value}.whole();
    } catch (const SyntaxError& error) {
      return error.diagnostic;
    }
  }
  if (value.is_object() || value.is_null()) {
    return Diagnostic{"expected a number or an expression in quotes", value.where()};
  }
  Syntax syntax{value.is_number() ? Syntax::Kind::number : Syntax::Kind::name,
                value.text(),
                {},
                value.where(),
                value.is_array() ? to_string(value) : value.text()};
  if (value.is_array()) {
    syntax.kind = Syntax::Kind::list;
  }
  for (const Json& item : value.items()) {
    Result<Syntax> operand = parse_expression(item);
    if (!operand) {
      return operand;
    }
    syntax.operands.push_back(*std::move(operand));
  }
  return syntax;
}

}  // namespace cardtree
