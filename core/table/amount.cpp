#include "core/table/amount.hpp"

#include <algorithm>
#include <optional>

#include "core/compiler/syntax.hpp"
#include "core/table/cells.hpp"

namespace cardtree::table {
namespace {

bool is_level(const Syntax& syntax) {
  return syntax.kind == Syntax::Kind::name && syntax.text == "level";
}

bool has_number(const Syntax& syntax) {
  return syntax.kind == Syntax::Kind::number || is_level(syntax) ||
         std::ranges::any_of(syntax.operands, has_number);
}

std::string opposite(const std::string& number) {
  if (number.empty() || number == "0") {
    return number;
  }
  return number.starts_with('-') ? number.substr(1) : '-' + number;
}

/// None unless it is a number, a multiple of `level`, or one of each. What it lacks is empty.
std::optional<Amount> linear_form(const Syntax& syntax) {
  if (syntax.kind == Syntax::Kind::number) {
    return Amount{.base = read_number(syntax.text, '.').value_or(syntax.text)};
  }
  if (is_level(syntax)) {
    return Amount{.per_level = "1"};
  }
  if (syntax.kind != Syntax::Kind::unary && syntax.kind != Syntax::Kind::binary) {
    return std::nullopt;
  }
  const std::optional<Amount> left =
      syntax.operands.size() == 1 ? Amount{} : linear_form(syntax.operands.front());
  std::optional<Amount> right = linear_form(syntax.operands.back());
  if (!left || !right || (!left->base.empty() && !right->base.empty()) ||
      (!left->per_level.empty() && !right->per_level.empty())) {
    return std::nullopt;
  }
  if (syntax.text == "-") {
    right = Amount{opposite(right->base), opposite(right->per_level)};
  }
  const Amount both{left->base + right->base, left->per_level + right->per_level};
  if (syntax.text == "*" && both.per_level == "1") {
    return Amount{.per_level = both.base};
  }
  return syntax.text == "+" || syntax.text == "-" ? std::optional{both} : std::nullopt;
}

}  // namespace

Amount split_amount(const Json& value) {
  if (value.is_number()) {
    return {.base = read_number(value.text(), '.').value_or(value.text())};
  }
  const Result<Syntax> syntax = parse_expression(Json{value.text()});
  const std::optional<Amount> form = syntax ? linear_form(*syntax) : std::nullopt;
  if (!form) {
    return {.base = value.text()};
  }
  return {form->base.empty() ? "0" : form->base, form->per_level == "0" ? "" : form->per_level};
}

Json join_amount(const Amount& amount, const Json& model) {
  if (amount.per_level.empty()) {
    return is_plain_number(amount.base) ? Json::number(amount.base) : Json{amount.base};
  }
  const bool falls = amount.per_level.starts_with('-');
  const std::string size = amount.per_level.substr(falls ? 1 : 0);
  std::string text = size == "1" ? "level" : size + " * level";
  if (amount.base != "0" || falls) {
    text = amount.base + (falls ? " - " : " + ") + text;
  }
  if (model.text().find(' ') == std::string::npos &&
      model.text().find_first_of("+*") != std::string::npos) {
    std::erase(text, ' ');
  }
  return text;
}

bool is_plain_number(const std::string& text) { return read_number(text, '.') == text; }

bool holds_number(const Json& value) {
  const Result<Syntax> syntax = parse_expression(Json{value.text()});
  return value.is_number() || (syntax && has_number(*syntax));
}

}  // namespace cardtree::table
