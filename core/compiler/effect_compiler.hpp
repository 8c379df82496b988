#pragma once

#include "core/compiler/expressions.hpp"

namespace cardtree::compiler {

/// Compiles a list of effects. The names that they bind stay in the scope.
Block compile_effects(Scope& scope, const Json& effects);
/// The same for all of a card, move, rule or action.
Body compile_body(Scope& scope, const Json& effects);

/// Compiles an effect whose key `key` names this action.
Effect compile_call(Scope& scope, const Json& effect, const Json::Member& key,
                    const Action& action);
/// A parameter's default, which sees `source` and `target` but none of the caller's names.
const Expr* compile_default(Scope& scope, const Action::Parameter& param);

/// Adds a name that lasts to the end of the body, and returns its first slot.
Slot bind_name(Scope& scope, const Json& name, Scope::Local local, Slot slots = 1);

}  // namespace cardtree::compiler
