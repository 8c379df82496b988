#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "cardtree/snapshot.hpp"
#include "core/text/term.hpp"

namespace cardtree::text {

/// What names mean at one place in a definition. Reading an expression in it gives a normal form,
/// so that the many ways to write one thing need one pattern: names are replaced by what they
/// stand for, constants are worked out, `not` is pushed inwards and numbers stand on the right.
struct Scope {
  const Content* content = nullptr;
  std::map<std::string, Term, std::less<>> names{};
  /// The variables of the card being described.
  Variables own{};
  /// The stacks of the status being described, if it is on a unit. Only amounts use the value. A
  /// condition on the stacks is still described, since it may hold later.
  std::optional<int> stacks{};

  /// A very large term is bound as its bare name, which keeps nested calls from multiplying it.
  void bind(const std::string& name, Term term);
  [[nodiscard]] Term lookup(const std::string& name) const;

  [[nodiscard]] Term read(const Json& expression) const;
  [[nodiscard]] Term read_condition(const Json& expression) const;
  /// Also replaces the card's own variables and the status's stacks by their values.
  [[nodiscard]] Term read_amount(const Json& expression) const;
};

/// The opposite of a condition in normal form.
Term negated(Term condition);

}  // namespace cardtree::text
