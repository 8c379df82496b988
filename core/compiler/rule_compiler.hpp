#pragma once

#include "core/compiler/scope.hpp"

namespace cardtree::compiler {

/// Who holds some rules. Its rule set is made when the first rule is compiled.
struct RuleHolder {
  Rule::HeldBy held_by = Rule::HeldBy::battle;
  RuleSet rule_set{};
  /// Its own variables and counters, by index.
  std::vector<Value> variables{};
  /// For rules that the battle holds: they are not always there, so they need a rule set.
  bool is_passing = false;
};

/// Reads a `vars` object: declares the host's own variables, and returns the first values of the
/// others. `shown` says whether snapshots hold the own ones.
std::vector<InitialValue> compile_vars(Linker& linker, Host& host, RuleHolder& holder,
                                       const Json& vars, bool shown);

/// Compiles the `triggers`, `modifiers` and `replacements` of a body into their actions' hooks.
/// A list in `overrides` takes the place of the body's.
void compile_rules(Linker& linker, const Host& host, RuleHolder& holder, const Json& body,
                   const Json& overrides = {});

/// Links a list of keywords. Unless the host is a card, their rules become its own.
std::vector<Value> compile_keywords(Linker& linker, const Host& host, RuleHolder& holder,
                                    const Json& ids);

/// Sets where a card host's rules are active, from a `zones` key or else from `defaults`.
void read_zones(Linker& linker, Host& host, const Json& body,
                std::initializer_list<Value> defaults);

/// A whole number from 0 up under this key; 0 if it is absent.
int read_count(Linker& linker, const Json& object, std::string_view key);

}  // namespace cardtree::compiler
