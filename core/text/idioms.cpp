#include "core/text/idioms.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "core/text/scope.hpp"

namespace cardtree::text {
namespace {

/// Larger factors are left as they were written, which also keeps their products within 64 bits.
constexpr std::int64_t kLargestFactor = 1'000'000;

bool is_modest(Fraction value) {
  return value.numerator > 0 && value.numerator <= kLargestFactor &&
         value.denominator <= kLargestFactor;
}

bool is_factor(const Term& term) { return term.is_number() && is_modest(term.value); }

Fraction product(Fraction a, Fraction b) {
  return reduced({a.numerator * b.numerator, a.denominator * b.denominator});
}

Fraction inverse(Fraction value) { return {value.denominator, value.numerator}; }

bool is_ordering(const Term& term) {
  return term.kind == Term::Kind::binary && term.text.find_first_of("<>") != std::string::npos;
}

std::string mirrored(std::string op) {
  op.front() = op.front() == '<' ? '>' : '<';
  return op;
}

/// The unit, if the term is `unit.hp / unit.max_hp` or these two terms are its parts.
const Term* unit_of_share(const Term& hp, const Term& max_hp) {
  const bool fits = hp.is(Term::Kind::member, "hp") && max_hp.is(Term::Kind::member, "max_hp") &&
                    hp.operands.front().same_as(max_hp.operands.front());
  return fits ? &hp.operands.front() : nullptr;
}

/// A multiple of `unit.hp / unit.max_hp`, as its factor and the unit.
std::optional<Multiple> hp_share_in(const Term& term) {
  const Multiple outer = multiple_of(term);
  if (!outer.of.is(Term::Kind::binary, "/")) {
    return std::nullopt;
  }
  const Multiple top = multiple_of(outer.of.operands.front());
  const Term* unit = unit_of_share(top.of, outer.of.operands.back());
  const Fraction factor = product(outer.factor, top.factor);
  return unit != nullptr && is_modest(factor) ? std::optional(Multiple{factor, *unit})
                                              : std::nullopt;
}

std::optional<Term> hp_threshold(const Term& comparison) {
  const Multiple left = multiple_of(comparison.operands.front());
  const Multiple right = multiple_of(comparison.operands.back());
  const auto at = [](const std::string& op, const Term& unit, Fraction share) {
    const std::optional<Term> percent = share == Fraction{1} ? std::nullopt : as_percent(share);
    return percent ? std::optional(Term::binary(op, Term::call("hp_percent", {unit}), *percent))
                   : std::nullopt;
  };
  if (const Term* unit = unit_of_share(left.of, right.of)) {
    return at(comparison.text, *unit, product(right.factor, inverse(left.factor)));
  }
  if (const Term* unit = unit_of_share(right.of, left.of)) {
    return at(mirrored(comparison.text), *unit, product(left.factor, inverse(right.factor)));
  }
  const std::optional<Multiple> share = hp_share_in(comparison.operands.front());
  if (share && is_factor(right.of)) {
    return at(comparison.text, share->of, product(right.of.value, inverse(share->factor)));
  }
  return std::nullopt;
}

/// How many of the whole numbers from `low` to `high` compare so with `bound`.
std::int64_t outcomes(std::int64_t low, std::int64_t high, const std::string& op, Fraction bound) {
  const std::int64_t all = high - low + 1;
  const std::int64_t at_most = std::clamp<std::int64_t>(floor(bound) - low + 1, 0, all);
  const bool can_equal = bound.denominator == 1 && floor(bound) >= low && floor(bound) <= high;
  const std::int64_t equal = can_equal ? 1 : 0;
  if (op == "==" || op == "!=") {
    return op == "==" ? equal : all - equal;
  }
  const std::int64_t below = op == "<" || op == ">=" ? at_most - equal : at_most;
  return op.front() == '<' ? below : all - below;
}

bool is_plain_roll(const Term& term) {
  return term.is(Term::Kind::call, "random") && term.operands.size() == 2 &&
         std::ranges::all_of(term.operands, &Term::is_number) &&
         floor(term.operands.front().value) <= floor(term.operands.back().value);
}

std::optional<Term> chance_of(const Term& roll, const std::string& op, const Term& bound) {
  const std::int64_t low = floor(roll.operands.front().value);
  const std::int64_t high = floor(roll.operands.back().value);
  if (!bound.is_number()) {
    const bool is_percentage =
        (low == 1 && high == 100 && op == "<=") || (low == 0 && high == 99 && op == "<");
    return is_percentage ? std::optional(Term::call("chance", {bound})) : std::nullopt;
  }
  const Fraction share = reduced({outcomes(low, high, op, bound.value), high - low + 1});
  if (const std::optional<Term> percent = as_percent(share)) {
    return Term::call("chance", {*percent});
  }
  return Term::call("odds", {Term::number({share.numerator}), Term::number({share.denominator})});
}

std::optional<Term> comparison_idiom(const Term& term) {
  const Term& left = term.operands.front();
  const Term& right = term.operands.back();
  if (is_plain_roll(left)) {
    return chance_of(left, term.text, right);
  }
  if (is_plain_roll(right)) {
    return chance_of(right, is_ordering(term) ? mirrored(term.text) : term.text, left);
  }
  return is_ordering(term) ? hp_threshold(term) : std::nullopt;
}

/// `N * condition` and `M + N * condition`, as a choice between two numbers.
std::optional<Term> bonus_idiom(const Term& term) {
  const bool has_base = term.is(Term::Kind::binary, "+") && term.operands.front().is_number();
  const Fraction base = has_base ? term.operands.front().value : Fraction{};
  const Multiple bonus = multiple_of(has_base ? term.operands.back() : term);
  if (!bonus.of.is_condition() || base.denominator != 1 || bonus.factor.denominator != 1 ||
      term.is_condition()) {
    return std::nullopt;
  }
  return Term::node(
      Term::Kind::conditional, "",
      {bonus.of, Term::number({base.numerator + bonus.factor.numerator}), Term::number(base)});
}

std::optional<Term> share_idiom(const Term& term) {
  Multiple share = multiple_of(term);
  // "1 for every 3 cards" has a pattern of its own.
  if (share.factor.denominator == 1 || share.of.is(Term::Kind::member, "count")) {
    return std::nullopt;
  }
  if (share.of.is(Term::Kind::binary, "+") || share.of.is(Term::Kind::binary, "-")) {
    share.of = Term::call("group", {share.of});
  }
  if (share.factor.numerator == 1 && share.factor.denominator <= 4) {
    return Term::binary("/", share.of, Term::number({share.factor.denominator}));
  }
  const std::optional<Term> percent = as_percent(share.factor);
  return Term::call(percent ? "percent" : "part",
                    {percent.value_or(Term::number(share.factor)), share.of});
}

Term extreme(Term list, Term key, bool is_lowest) {
  if (key.is(Term::Kind::unary, "-")) {
    return extreme(std::move(list), key.operands.front(), !is_lowest);
  }
  if (const std::optional<Multiple> share = hp_share_in(key)) {
    key = Term::call("hp_percent", {share->of});
  }
  return Term::node(Term::Kind::method, is_lowest ? "lowest" : "highest",
                    {std::move(list), std::move(key)});
}

std::optional<Term> selection_idiom(const Term& term) {
  const Term& list = term.operands.front();
  if (term.kind == Term::Kind::method && term.operands.size() == 2 &&
      (term.text == "lowest" || term.text == "highest")) {
    return extreme(list, term.operands.back(), term.text == "lowest");
  }
  if (term.kind == Term::Kind::member && (term.text == "first" || term.text == "last") &&
      list.is(Term::Kind::method, "sort") && list.operands.size() == 2) {
    return extreme(list.operands.front(), list.operands.back(), term.text == "first");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Term> as_percent(Fraction share) {
  const Fraction percent = reduced({100 * share.numerator, share.denominator});
  return 10 % percent.denominator == 0 ? std::optional(Term::number(percent)) : std::nullopt;
}

Multiple multiple_of(const Term& term) {
  const bool multiplies = term.is(Term::Kind::binary, "*") && is_factor(term.operands.front());
  const bool divides = term.is(Term::Kind::binary, "/") && is_factor(term.operands.back());
  if (!multiplies && !divides) {
    return {.of = term};
  }
  Multiple inner = multiple_of(multiplies ? term.operands.back() : term.operands.front());
  inner.factor = product(
      inner.factor, multiplies ? term.operands.front().value : inverse(term.operands.back().value));
  return is_modest(inner.factor) ? inner : Multiple{.of = term};
}

std::optional<Term> idiom_of(const Term& term) {
  if (term.operands.empty()) {
    return std::nullopt;
  }
  if (term.is(Term::Kind::unary, "not") && term.operands.front().is(Term::Kind::call, "earlier")) {
    return Term::call("earlier", {negated(term.operands.front().operands.front())});
  }
  if (term.kind != Term::Kind::binary) {
    return selection_idiom(term);
  }
  if (term.is_comparison()) {
    return comparison_idiom(term);
  }
  const std::optional<Term> bonus = bonus_idiom(term);
  return bonus ? bonus : share_idiom(term);
}

}  // namespace cardtree::text
