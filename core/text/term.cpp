#include "core/text/term.hpp"

#include <algorithm>
#include <utility>

#include "core/base/limits.hpp"
#include "core/compiler/constants.hpp"

namespace cardtree::text {
namespace {

Syntax syntax_of(Fraction value) {
  const Syntax numerator{Syntax::Kind::number, std::to_string(value.numerator)};
  const Syntax denominator{Syntax::Kind::number, std::to_string(value.denominator)};
  return value.denominator == 1 ? numerator
                                : Syntax{Syntax::Kind::binary, "/", {numerator, denominator}};
}

}  // namespace

Term Term::from(const Syntax& syntax) {
  Term term{
      .kind = syntax.kind, .text = syntax.text, .where = syntax.where, .source = syntax.source};
  if (term.is_number()) {
    const std::optional<Fraction> value = parse_decimal(syntax.text);
    const bool fits =
        value && std::abs(value->numerator) <= kMaxNumber && value->denominator <= kMaxNumber;
    return fits ? number(*value) : name(syntax.text);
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

bool Term::is_comparison() const {
  return kind == Kind::binary && text.find_first_of("<=>") != std::string::npos;
}

bool Term::is_condition() const {
  return is_comparison() || is(Kind::binary, "and") || is(Kind::binary, "or") ||
         is(Kind::unary, "not");
}

bool Term::same_as(const Term& other) const {
  return is(other.kind, other.text) && std::ranges::equal(operands, other.operands, &Term::same_as);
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

std::optional<Fraction> calculate(const Term& term, const Content& content) {
  const bool is_operation = term.kind == Term::Kind::unary || term.kind == Term::Kind::binary ||
                            term.kind == Term::Kind::call;
  const std::vector<Term>& of = term.operands;
  if (!is_operation || !std::ranges::all_of(of, &Term::is_number)) {
    return std::nullopt;
  }
  Syntax syntax{term.kind, term.text};
  for (const Term& operand : of) {
    syntax.operands.push_back(syntax_of(operand.value));
  }
  return compiler::evaluate_constant(content, syntax);
}

}  // namespace cardtree::text
