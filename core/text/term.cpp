#include "core/text/term.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

namespace cardtree::text {
namespace {

constexpr std::int64_t kLargestPart = std::numeric_limits<std::int32_t>::max();
constexpr std::int64_t kMillion = 1'000'000;

std::optional<Fraction> parse_decimal(std::string digits) {
  constexpr std::size_t kMostDigits = 18;
  std::int64_t bottom = 1;
  if (const std::size_t point = digits.find('.');
      point != std::string::npos && digits.size() <= kMostDigits) {
    digits.erase(point, 1);
    for (std::size_t i = point; i < digits.size(); ++i) {
      bottom *= 10;
    }
  }
  const std::optional<std::int64_t> top = Json(digits).integer();
  return top ? Fraction::of(*top, bottom) : std::nullopt;
}

Fraction truth(bool holds) { return {holds ? 1 : 0}; }

std::optional<Fraction> calculate_one(std::string_view op, Fraction a) {
  if (op == "-") {
    return Fraction{-a.top, a.bottom};
  }
  if (op == "not") {
    return truth(a.top == 0);
  }
  if (op == "abs") {
    return Fraction{std::abs(a.top), a.bottom};
  }
  if (op == "floor") {
    return Fraction{a.floor()};
  }
  if (op == "ceil") {
    return Fraction{-Fraction{-a.top, a.bottom}.floor()};
  }
  if (op == "round") {
    return Fraction{Fraction{(2 * a.top) + a.bottom, 2 * a.bottom}.floor()};
  }
  return std::nullopt;
}

std::optional<Fraction> calculate_two(std::string_view op, Fraction a, Fraction b) {
  const std::int64_t left = a.top * b.bottom;
  const std::int64_t right = b.top * a.bottom;
  const std::int64_t bottom = a.bottom * b.bottom;
  const bool has_remainder = left >= 0 && right > 0;
  const std::pair<std::string_view, std::optional<Fraction>> answers[] = {
      {"+", Fraction::of(left + right, bottom)},
      {"-", Fraction::of(left - right, bottom)},
      {"*", Fraction::of(a.top * b.top, bottom)},
      {"/", Fraction::of(left, right)},
      {"%", has_remainder ? Fraction::of(left % right, bottom) : std::nullopt},
      {"min", left < right ? a : b},
      {"max", left < right ? b : a},
      {"==", truth(left == right)},
      {"!=", truth(left != right)},
      {"<", truth(left < right)},
      {"<=", truth(left <= right)},
      {">", truth(left > right)},
      {">=", truth(left >= right)},
      {"and", truth(left != 0 && right != 0)},
      {"or", truth(left != 0 || right != 0)}};
  for (const auto& [name, answer] : answers) {
    if (name == op) {
      return answer;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fraction> Fraction::of(std::int64_t top, std::int64_t bottom) {
  if (bottom == 0 || top == std::numeric_limits<std::int64_t>::min()) {
    return std::nullopt;
  }
  const std::int64_t common = std::gcd(top, bottom) * (bottom < 0 ? -1 : 1);
  const Fraction lowest{top / common, bottom / common};
  if (std::abs(lowest.top) > kLargestPart || lowest.bottom > kLargestPart) {
    return std::nullopt;
  }
  return lowest;
}

std::int64_t Fraction::floor() const { return (top / bottom) - (top % bottom < 0 ? 1 : 0); }

std::string to_string(Fraction value) {
  if (value.bottom == 1) {
    return std::to_string(value.top);
  }
  if (kMillion % value.bottom != 0) {
    return std::to_string(value.top) + "/" + std::to_string(value.bottom);
  }
  const std::int64_t millionths = std::abs(value.top) * (kMillion / value.bottom);
  std::string decimals = std::to_string(kMillion + (millionths % kMillion)).substr(1);
  decimals.erase(decimals.find_last_not_of('0') + 1);
  return (value.top < 0 ? "-" : "") + std::to_string(millionths / kMillion) + "." + decimals;
}

Term Term::from(const Syntax& syntax) {
  Term term{
      .kind = syntax.kind, .text = syntax.text, .where = syntax.where, .source = syntax.source};
  if (term.is_number()) {
    const std::optional<Fraction> value = parse_decimal(syntax.text);
    return value ? number(*value) : name(syntax.text);
  }
  for (const Syntax& operand : syntax.operands) {
    term.operands.push_back(from(operand));
  }
  return term;
}

Term Term::number(Fraction value) {
  return {.kind = Kind::number, .text = to_string(value), .value = value};
}

Term Term::name(std::string text) { return {.text = std::move(text)}; }

Term Term::quoted(std::string text, const Definition* definition) {
  return {.kind = Kind::quoted, .text = std::move(text), .definition = definition};
}

Term Term::node(Kind kind, std::string text, std::vector<Term> operands) {
  return {.kind = kind, .text = std::move(text), .operands = std::move(operands)};
}

Term Term::call(std::string text, std::vector<Term> operands) {
  return node(Kind::call, std::move(text), std::move(operands));
}

Term Term::binary(std::string op, Term left, Term right) {
  return node(Kind::binary, std::move(op), {std::move(left), std::move(right)});
}

bool Term::is(Kind its_kind, std::string_view its_text) const {
  return kind == its_kind && text == its_text;
}

bool Term::mentions(std::string_view word) const {
  return text == word ||
         std::ranges::any_of(operands, [&](const Term& each) { return each.mentions(word); });
}

std::size_t Term::size() const {
  std::size_t count = 1;
  for (const Term& operand : operands) {
    count += operand.size();
  }
  return count;
}

std::vector<Term> conjuncts(const Term& condition) {
  if (!condition.is(Term::Kind::binary, "and")) {
    return {condition};
  }
  std::vector<Term> parts = conjuncts(condition.operands.front());
  for (Term& part : conjuncts(condition.operands.back())) {
    parts.push_back(std::move(part));
  }
  return parts;
}

std::optional<Fraction> calculate(const Term& term) {
  const bool is_operation = term.kind == Term::Kind::unary || term.kind == Term::Kind::binary ||
                            term.kind == Term::Kind::call;
  const std::vector<Term>& of = term.operands;
  if (!is_operation || !std::ranges::all_of(of, &Term::is_number)) {
    return std::nullopt;
  }
  if (of.size() == 1) {
    return calculate_one(term.text, of[0].value);
  }
  if (of.size() == 2) {
    return calculate_two(term.text, of[0].value, of[1].value);
  }
  if (of.size() == 3 && term.text == "clamp") {
    const std::optional<Fraction> raised = calculate_two("max", of[0].value, of[1].value);
    return calculate_two("min", raised.value_or(Fraction{}), of[2].value);
  }
  return std::nullopt;
}

}  // namespace cardtree::text
