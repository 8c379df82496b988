#include "core/text/scope.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/find.hpp"

namespace cardtree::text {
namespace {

using Kind = Term::Kind;

constexpr std::size_t kLargestBoundTerm = 48;

struct Comparison {
  std::string_view op;
  std::string_view opposite;
  std::string_view mirrored;
};

constexpr std::array<Comparison, 6> kComparisons{{{"==", "!=", "=="},
                                                  {"!=", "==", "!="},
                                                  {"<", ">=", ">"},
                                                  {"<=", ">", ">="},
                                                  {">", "<=", "<"},
                                                  {">=", "<", "<="}}};

constexpr std::array<std::string_view, 23> kUnitProperties{
    "hp",       "max_hp", "block",     "alive",     "dead",      "side",   "has",    "status",
    "statuses", "intent", "last_move", "streak",    "ended",     "place",  "ahead",  "behind",
    "adjacent", "within", "uses",      "commander", "commanded", "facing", "forward"};

const Comparison* comparison_of(const Term& term) {
  const auto is_written = [&](const Comparison& each) { return each.op == term.text; };
  return term.kind == Kind::binary ? find_first(kComparisons, is_written) : nullptr;
}

bool equals(const Term& term, int number) {
  return term.is_number() && term.value == Fraction{number};
}

/// Whether the term is a count or a status's stacks. A condition on one often asks only whether
/// there are any.
bool is_count(const Term& term) {
  return term.kind == Kind::member &&
         (term.text == "count" || term.operands.front().is(Kind::member, "status"));
}

/// Splits `a and b` into one filter for each, so that each can match a pattern of its own.
Term narrowed(Term list, const Term& filter) {
  for (const Term& part : conjuncts(filter)) {
    list = Term::node(Kind::method, "where", {std::move(list), part});
  }
  return list;
}

Term count_where(const Term& list, const Term& filter) {
  return Term::node(Kind::member, "count", {narrowed(list, filter)});
}

Term as_condition(Term term) {
  const bool is_list = term.is(Kind::method, "where") || term.is_name("enemies") ||
                       term.is_name("opponents") || term.is_name("allies") ||
                       term.is_name("fallen");
  if (is_list) {
    term = Term::node(Kind::member, "count", {std::move(term)});
  }
  if (term.is(Kind::call, "random")) {
    return Term::binary("!=", std::move(term), Term::number({}));
  }
  return is_count(term) ? Term::binary(">", std::move(term), Term::number({})) : term;
}

Term tidy_comparison(Term term, const Comparison& comparison) {
  Term& left = term.operands.front();
  Term& right = term.operands.back();
  if (left.is_number()) {
    std::swap(left, right);
    term.text = comparison.mirrored;
  }
  if (right.is_name("none") && (term.text == "==" || term.text == "!=")) {
    return term.text == "==" ? negated(left) : left;
  }
  const auto says = [&](std::string_view op, int number) {
    return is_count(left) && term.text == op && equals(right, number);
  };
  if (says("!=", 0) || says(">=", 1)) {
    return Term::binary(">", left, Term::number({}));
  }
  if (says("<=", 0) || says("<", 1)) {
    return Term::binary("==", left, Term::number({}));
  }
  return term;
}

Term tidy_binary(Term term) {
  Term& left = term.operands.front();
  Term& right = term.operands.back();
  if (const Comparison* comparison = comparison_of(term)) {
    return tidy_comparison(std::move(term), *comparison);
  }
  if (term.text == "and" || term.text == "or") {
    if (left.is_number()) {
      std::swap(left, right);
    }
    if (right.is_number()) {
      return (right.value.numerator != 0) == (term.text == "and") ? as_condition(left) : right;
    }
    return Term::binary(term.text, as_condition(left), as_condition(right));
  }
  if (term.text == "*" && right.is_number()) {
    std::swap(left, right);
  }
  if ((term.text == "*" && equals(left, 1)) || (term.text == "+" && equals(left, 0))) {
    return right;
  }
  const bool changes_nothing = ((term.text == "+" || term.text == "-") && equals(right, 0)) ||
                               (term.text == "*" && equals(left, 0));
  return changes_nothing ? left : term;
}

Term tidy_method(Term term) {
  if (term.operands.size() != 2) {
    return term;
  }
  const Term& list = term.operands.front();
  const Term filter = as_condition(term.operands.back());
  if (term.text == "count") {
    return count_where(list, filter);
  }
  if (term.text == "any") {
    return as_condition(count_where(list, filter));
  }
  if (term.text == "all") {
    return Term::binary("==", count_where(list, negated(filter)), Term::number({}));
  }
  if ((term.text == "stacks" || term.text == "has") &&
      (filter.definition != nullptr || filter.kind == Kind::quoted)) {
    const std::string& id = filter.definition != nullptr ? filter.definition->full_id : filter.text;
    const char* group = term.text == "has" ? "has" : "status";
    Term lookup = Term::node(Kind::member, id, {Term::node(Kind::member, group, {list})});
    lookup.where = filter.where;
    return lookup;
  }
  return term.text == "where" ? narrowed(list, filter) : term;
}

/// Its operands are in normal form already.
Term tidy(Term term) {
  if (term.is(Kind::unary, "not")) {
    return negated(as_condition(term.operands.front()));
  }
  if (term.is(Kind::member, "front")) {
    term.text = "first";
  }
  if (term.kind == Kind::conditional) {
    term.text.clear();
    term.operands[0] = as_condition(term.operands[0]);
    if (term.operands[0].is_number()) {
      return term.operands[term.operands[0].value.numerator != 0 ? 1 : 2];
    }
  }
  if (term.kind == Kind::binary) {
    return tidy_binary(std::move(term));
  }
  return term.kind == Kind::method ? tidy_method(std::move(term)) : term;
}

/// The same, but a term that the rules can work out becomes its value.
Term simplified(Term term, const Content& content) {
  const std::optional<Fraction> value = calculate(term, content);
  return value ? Term::number(*value) : tidy(std::move(term));
}

bool is_unit_property(const Term& name, const Scope& scope) {
  if (std::ranges::find(kUnitProperties, name.text) != kUnitProperties.end()) {
    return true;
  }
  return std::ranges::any_of(
      std::array{Section::zones, Section::variables, Section::values}, [&](Section section) {
        const Definition* found = scope.content->find(section, name.text, name.where);
        return found != nullptr && found->body["on"].text() != "battle";
      });
}

Term resolve_name(Term term, const Scope& scope) {
  if (const auto bound = scope.names.find(term.text); bound != scope.names.end()) {
    return bound->second;
  }
  if (term.text == "true" || term.text == "false") {
    return Term::number({term.text == "true" ? 1 : 0});
  }
  if (is_unit_property(term, scope)) {
    term.kind = Kind::member;
    term.operands = {scope.lookup("source")};
  }
  return term;
}

Term normalise(Term term, const Scope& scope) {
  if (term.kind == Kind::name) {
    return resolve_name(std::move(term), scope);
  }
  if (term.kind == Kind::lambda) {
    // Words have one "it", so an expression that speaks of two lists' items stays as it was
    // written.
    const auto is_outer_item = [&](const auto& bound) {
      return bound.second.is_name("it") && bound.first != term.text && term.mentions(bound.first);
    };
    if (std::ranges::any_of(scope.names, is_outer_item)) {
      return term;
    }
    Scope inner = scope;
    inner.bind(term.text, Term::name("it"));
    return normalise(term.operands.front(), inner);
  }
  // Inside a list's method, `it` is the list's item, even if an enclosing loop also binds `it`.
  const bool hides_it = term.kind == Kind::method && scope.names.contains("it") &&
                        term.operands.back().kind != Kind::lambda && term.text != "without" &&
                        term.text != "contains" && term.text != "stacks";
  for (Term& operand : term.operands) {
    if (hides_it && &operand != &term.operands.front()) {
      Scope inner = scope;
      inner.names.erase("it");
      operand = normalise(std::move(operand), inner);
    } else {
      operand = normalise(std::move(operand), scope);
    }
  }
  if (term.kind == Kind::call &&
      (term.text == "within" || term.text == "uses" || term.text == "stacks")) {
    term.kind = Kind::method;
    term.operands.insert(term.operands.begin(), scope.lookup("source"));
  }
  return simplified(std::move(term), *scope.content);
}

Term with_own_values(Term term, const Scope& scope) {
  const Variables& own = scope.own;
  if (term.kind == Kind::member && term.operands.front().is_name("self")) {
    const auto found = own.find(term.text);
    return found == own.end() ? term : Term::number({found->second});
  }
  if (term.kind == Kind::method || term.kind == Kind::conditional) {
    return term;
  }
  for (Term& operand : term.operands) {
    operand = with_own_values(std::move(operand), scope);
  }
  return simplified(std::move(term), *scope.content);
}

}  // namespace

void Scope::bind(const std::string& name, Term term) {
  names[name] = term.size() > kLargestBoundTerm ? Term::name(name) : std::move(term);
}

Term Scope::lookup(const std::string& name) const {
  const auto bound = names.find(name);
  return bound == names.end() ? Term::name(name) : bound->second;
}

Term Scope::read(const Json& expression) const {
  const Result<Syntax> syntax = parse_expression(expression);
  return syntax ? normalise(Term::from(*syntax), *this) : Term::name(expression.text());
}

Term Scope::read_condition(const Json& expression) const { return as_condition(read(expression)); }

Term Scope::read_amount(const Json& expression) const {
  if (!stacks) {
    return with_own_values(read(expression), *this);
  }
  Scope known = *this;
  known.bind("stacks", Term::number({*stacks}));
  return known.read(expression);
}

Term negated(Term condition) {
  if (condition.is_number()) {
    return Term::number({condition.value.numerator == 0 ? 1 : 0});
  }
  if (condition.is(Kind::unary, "not")) {
    return condition.operands.front();
  }
  if (const Comparison* comparison = comparison_of(condition)) {
    condition.text = comparison->opposite;
    return tidy(std::move(condition));
  }
  if (condition.is(Kind::binary, "and") || condition.is(Kind::binary, "or")) {
    return Term::binary(condition.text == "and" ? "or" : "and", negated(condition.operands.front()),
                        negated(condition.operands.back()));
  }
  return Term::node(Kind::unary, "not", {std::move(condition)});
}

}  // namespace cardtree::text
