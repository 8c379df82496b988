#pragma once

#include "core/compiler/scope.hpp"
#include "core/compiler/syntax.hpp"
#include "core/rules/interpreter.hpp"

/// Compiles expressions. None of these returns null: a fault is reported, and gives an expression
/// of the kind `error`.
namespace cardtree::compiler {

inline constexpr Type kInteger{Kind::integer};
inline constexpr Type kFraction{Kind::fraction};
inline constexpr Type kBoolean{Kind::boolean};
inline constexpr Type kUnit{Kind::unit};
inline constexpr Type kCard{Kind::card};
inline constexpr Type kUnits{Kind::unit, true};
inline constexpr Type kCards{Kind::card, true};

/// `hint` says what a quoted or bare id would name; the result may be of any type.
const Expr* compile(Scope& scope, const Syntax& syntax, Kind hint = Kind::none);
const Expr* compile(Scope& scope, const Json& value, Kind hint = Kind::none);
/// The same, converted to a type or reported.
const Expr* compile_as(Scope& scope, const Syntax& syntax, const Type& type);
const Expr* compile_as(Scope& scope, const Json& value, const Type& type);
/// Null if the object lacks the key.
const Expr* compile_key(Scope& scope, const Json& object, std::string_view key, const Type& type);
/// A whole number, or `[least, most]` for a roll between them.
const Expr* compile_range(Scope& scope, const Json& value);
/// A weight in millionths; 1 if `value` is null.
const Expr* compile_weight(Scope& scope, const Json* value);

inline bool is_number(const Type& type) {
  return type == kInteger || type == kFraction || type == kBoolean;
}
/// What an id beside this type names: a card or unit is compared with one through its definition.
Kind hint_beside(const Type& type);
/// The type to which both can be converted, as far as there is one.
Type common_type(const Type& left, const Type& right);
const Expr* convert(Scope& scope, const Expr* expr, const Type& type);
/// A whole number, or a fraction if it is one.
const Expr* convert_to_number(Scope& scope, const Expr* expr);

/// An operation on these operands, or the first of them that failed.
const Expr* apply(Scope& scope, Opcode operation, const Type& type, const Location& where,
                  const Expr* first, const Expr* second = nullptr, const Expr* third = nullptr);
/// `whole` on two whole numbers, or `exact` if either is a fraction.
const Expr* apply_to_numbers(Scope& scope, Opcode whole, Opcode exact, const Location& where,
                             const Expr* left, const Expr* right);
const Expr* constant(Scope& scope, const Type& type, Value value, const Location& where);
const Expr* failed(Scope& scope, const Location& where, std::string message = {},
                   std::string hint = {});
inline bool is_failed(const Expr* expr) { return expr->type.kind == Kind::error; }
inline bool is_constant(const Expr* expr) { return expr->operation == Opcode::constant; }

inline bool reads_level(const Expr& expr) {
  return expr.operation == Opcode::card_slot && expr.value == kLevel;
}

/// Takes `count` slots of the frame for a local name.
Slot take_slots(Scope& scope, Slot count, const Location& where);
/// Marks an expression as one that rolls or peeks, which a pure scope refuses.
const Expr* secret(Scope& scope, Expr expr, Traits traits);
/// Reports a wrong number of arguments in a call or method.
bool has_arguments(Scope& scope, const Syntax& syntax, std::size_t count);

/// An id of this kind, as a constant; null if there is no such and `quietly` is set.
const Expr* compile_id(Scope& scope, Kind kind, std::string_view id, const Location& where,
                       bool quietly = false);
/// A bare name; `object.name` or `object.name(...)`; and the same on a list.
const Expr* compile_name(Scope& scope, const Syntax& name, Kind hint);
const Expr* compile_member(Scope& scope, const Syntax& member, Kind hint);
const Expr* compile_selector(Scope& scope, const Expr* list, const Syntax& member);
/// Compiles an argument that is worked out for each item, with `it` or a lambda's name for the
/// item. Sets `local` to the slot that must hold the item.
const Expr* compile_for_item(Scope& scope, const Syntax& argument, const Type& item, Slot& local);
/// A call such as `min(a, b)`, from the table in functions.cpp.
const Expr* compile_function(Scope& scope, const Syntax& call);
/// A function that is written with no brackets, such as `card_pool`; null if the name is none.
const Expr* compile_bare_function(Scope& scope, const Syntax& name);
std::vector<std::string_view> function_names();

/// A property of a unit, card, definition or past event; null if it has none of that name.
const Expr* find_property(Scope& scope, const Expr* object, const Syntax& member);
bool is_unit_method(std::string_view name);
/// The names that `find_property` would find on this type.
std::vector<std::string_view> property_names(const Scope& scope, const Type& type);
/// Reads a variable of the unit or card `holder`, which is null for the battle's.
const Expr* read_variable(Scope& scope, Value variable, const Expr* holder, const Location& where);

/// What `set` and `change` write to.
struct Place {
  /// 0 after a fault.
  Value variable = 0;
  /// A unit or card, or a list of units; null for the battle.
  const Expr* holder = nullptr;
};
Place compile_place(Scope& scope, const Json& value);

}  // namespace cardtree::compiler
