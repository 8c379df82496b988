#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "core/base/fraction.hpp"
#include "core/compiler/syntax.hpp"

namespace cardtree::text {

/// An expression on its way to words. Unlike Syntax it holds values and what its ids stand for.
struct Term {
  using Kind = Syntax::Kind;

  Kind kind = Kind::name;
  std::string text = "none";
  std::vector<Term> operands{};
  Fraction value{};
  const Definition* definition = nullptr;
  Location where{};
  /// As it was written; empty for a term that nobody wrote.
  std::string source{};

  static Term from(const Syntax& syntax);
  static Term number(Fraction value);
  static Term name(std::string text);
  static Term quoted(std::string text, const Definition* definition = nullptr);
  static Term node(Kind kind, std::string text, std::vector<Term> operands);
  static Term call(std::string text, std::vector<Term> operands);
  static Term binary(std::string op, Term left, Term right);

  [[nodiscard]] bool is(Kind its_kind, std::string_view its_text) const;
  [[nodiscard]] bool is_name(std::string_view its_text) const { return is(Kind::name, its_text); }
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_comparison() const;
  /// Whether it is plainly true or false: a comparison, or made with `and`, `or` or `not`.
  [[nodiscard]] bool is_condition() const;
  /// Wherever each of them was written.
  [[nodiscard]] bool same_as(const Term& other) const;
  /// Whether any part of it is, or reads, this name.
  [[nodiscard]] bool mentions(std::string_view word) const;
  [[nodiscard]] std::size_t size() const;
};

/// The parts of `a and b and c`.
std::vector<Term> conjuncts(const Term& condition);

/// The value that the rules give the term, if its operands are numbers and it needs no battle.
std::optional<Fraction> calculate(const Term& term, const Content& content);

}  // namespace cardtree::text
