#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/compiler/signatures.hpp"

namespace cardtree::compiler {
namespace {

/// A property that takes no argument.
struct Property {
  Kind of;
  std::string_view name;
  Operation operation;
  Type type;
  Value value = 0;
};

constexpr Property kProperties[] = {
    {Kind::unit, "hp", op::unit_slot, kInteger, kHp},
    {Kind::unit, "max_hp", op::unit_slot, kInteger, kMaxHp},
    {Kind::unit, "block", op::unit_slot, kInteger, kBlock},
    {Kind::unit, "alive", op::standing, kBoolean},
    {Kind::unit, "dead", op::unit_slot, kBoolean, kDead},
    {Kind::unit, "ended", op::unit_slot, kBoolean, kEnded},
    {Kind::unit, "side", op::unit_slot, {Kind::side}, kSide},
    {Kind::unit, "id", op::unit_identity, {Kind::unit_def}},
    {Kind::unit, "statuses", op::statuses_of, {Kind::status, true}},
    {Kind::unit, "intent", op::unit_slot, {Kind::move}, kIntent},
    {Kind::unit, "last_move", op::unit_slot, {Kind::move}, kLastMove},
    {Kind::unit, "streak", op::unit_slot, kInteger, kStreak},
    {Kind::unit, "enemies", op::enemies, kUnits},
    {Kind::unit, "allies", op::allies, kUnits},
    {Kind::unit, "place", op::place, kInteger},
    {Kind::unit, "ahead", op::ahead, kUnit},
    {Kind::unit, "behind", op::behind, kUnit},
    {Kind::card, "id", op::card_def, {Kind::card_def}},
    {Kind::card, "type", op::card_type, {Kind::card_type}},
    {Kind::card, "cost", op::card_cost, kInteger},
    {Kind::card, "base_cost", op::card_base_cost, kInteger},
    {Kind::card, "playable", op::card_playable, kBoolean},
    {Kind::card, "level", op::card_slot, kInteger, kLevel},
    {Kind::card, "upgradable", op::card_upgradable, kBoolean},
    {Kind::card, "zone", op::card_zone, {Kind::zone}},
    {Kind::card, "owner", op::card_owner, kUnit},
    {Kind::card_def, "type", op::def_type, {Kind::card_type}},
    {Kind::card_def, "cost", op::def_cost, kInteger},
    {Kind::card_def, "targeted", op::def_targeted, kBoolean},
    {Kind::memory, "source", op::memory_slot, kUnit, kSource},
    {Kind::memory, "target", op::memory_slot, kUnit, kTarget},
    {Kind::memory, "via", op::memory_slot, kCard, kVia},
    {Kind::memory, "card", op::memory_slot, kCard, kVia},
    {Kind::memory, "turn", op::memory_turn, kInteger},
};

/// Each takes one argument.
constexpr std::array<std::string_view, 4> kUnitMethods{"within", "stacks", "uses", "intends"};

const Expr* read_from(Scope& scope, const Expr* object, Operation operation, const Type& type,
                      Value value, const Location& where, const Expr* argument = nullptr) {
  return scope.linker.add({.operation = operation,
                           .value = value,
                           .first = object,
                           .second = argument,
                           .type = type,
                           .where = where});
}

/// A variable, value or zone that a pack declares for units or cards.
const Expr* find_declared(Scope& scope, const Expr* object, const Syntax& member) {
  constexpr std::array kSections{Section::variables, Section::values, Section::zones};
  Linker& linker = scope.linker;
  const Definition* found = linker.find(kSections, member.text, member.where);
  const std::string& on = found != nullptr ? found->body["on"].text() : member.text;
  if (found == nullptr || linker.is_built_in(*found) || on == "battle" ||
      object->type != (on == "card" ? kCard : kUnit)) {
    return nullptr;
  }
  const Value number = linker.number(*found);
  if (found->section == Section::variables) {
    return read_variable(scope, number, object, member.where);
  }
  if (found->section == Section::zones) {
    return read_from(scope, object, op::zone_cards, kCards, number, member.where);
  }
  return read_from(scope, object, on == "card" ? op::card_value : op::unit_value, kInteger, number,
                   member.where);
}

const Expr* compile_has(Scope& scope, const Expr* object, const Syntax& method) {
  const Kind of = object->type.kind;
  if (of != Kind::card && of != Kind::unit && (of < Kind::card_def || of > Kind::status)) {
    return nullptr;
  }
  const Syntax* keyword = method.operands.size() == 2 ? &method.operands[1] : nullptr;
  if (keyword == nullptr || keyword->kind != Syntax::Kind::quoted) {
    return failed(scope, method.where,
                  "'has' needs a keyword, as in .has.exhaust or .has('exhaust')");
  }
  const Value number =
      scope.linker.require(sections_of(Kind::keyword), keyword->text, keyword->where);
  const std::map<Kind, Operation> operations{{Kind::card, op::card_has},
                                             {Kind::unit, op::unit_has},
                                             {Kind::card_def, op::card_def_has},
                                             {Kind::unit_def, op::unit_def_has},
                                             {Kind::status, op::status_has}};
  return read_from(scope, object, operations.at(of), kBoolean, number, method.where);
}

const Expr* find_unit_method(Scope& scope, const Expr* unit, const Syntax& method) {
  const Location& where = method.where;
  if (method.text == "adjacent") {
    return read_from(scope, unit, op::within, kUnits, 0, where,
                     constant(scope, kInteger, 1, where));
  }
  if (!is_unit_method(method.text) || method.kind == Syntax::Kind::name) {
    return nullptr;
  }
  if (!has_arguments(scope, method, 1)) {
    return failed(scope, where);
  }
  const Syntax& argument = method.operands.back();
  if (method.text == "within") {
    return read_from(scope, unit, op::within, kUnits, 0, where,
                     compile_as(scope, argument, kInteger));
  }
  if (method.text == "intends") {
    return read_from(scope, unit, op::intends, kBoolean, 0, where,
                     compile_as(scope, argument, {Kind::action}));
  }
  const Expr* named =
      compile_as(scope, argument, {method.text == "uses" ? Kind::move : Kind::status});
  if (is_failed(named)) {
    return named;
  }
  if (!is_constant(named)) {
    return method.text == "uses"
               ? failed(scope, argument.where, "'uses' takes a move's name in quotes")
               : read_from(scope, unit, op::stacks_of, kInteger, 0, where, named);
  }
  const Slot slot = method.text == "uses" ? scope.linker.move_counter(named->value, &MoveName::uses)
                                          : scope.linker.program.statuses[named->value].slot;
  return read_from(scope, unit, op::unit_slot, kInteger, slot, where);
}

}  // namespace

bool is_unit_method(std::string_view name) { return std::ranges::count(kUnitMethods, name) > 0; }

const Expr* read_variable(Scope& scope, Value variable, const Expr* holder, const Location& where) {
  const Variable& linked = scope.linker.program.variables[variable];
  scope.linker.read_variables.insert(variable);
  const Operation of_holder = linked.on == On::card ? op::card_slot : op::unit_slot;
  return read_from(scope, holder, linked.on == On::battle ? op::battle_slot : of_holder,
                   {linked.type}, linked.slot, where);
}

const Expr* find_property(Scope& scope, const Expr* object, const Syntax& member) {
  const Type& type = object->type;
  if (member.text == "has") {
    return compile_has(scope, object, member);
  }
  if (const Expr* method = type == kUnit ? find_unit_method(scope, object, member) : nullptr) {
    return method;
  }
  if (member.kind == Syntax::Kind::method) {
    return nullptr;
  }
  if (const Expr* declared = find_declared(scope, object, member)) {
    return declared;
  }
  if (const Slot slot = type.action != nullptr ? find_slot(*type.action, member.text) : 0) {
    return type.action->at(slot).type.is_list
               ? failed(scope, member.where, "the history keeps no lists")
               : read_from(scope, object, op::memory_slot, type.action->at(slot).type, slot,
                           member.where);
  }
  for (const Property& property : kProperties) {
    if (property.of == type.kind && property.name == member.text) {
      return read_from(scope, object, property.operation, property.type, property.value,
                       member.where);
    }
  }
  if (type == kCard && member.text == "targeted") {
    return find_property(scope, convert(scope, object, {Kind::card_def}), member);
  }
  return type.kind >= Kind::card_def && member.text == "id" ? object : nullptr;
}

std::vector<std::string_view> property_names(const Scope& scope, const Type& type) {
  std::vector<std::string_view> names;
  for (const Property& property : kProperties) {
    if (property.of == type.kind) {
      names.push_back(property.name);
    }
  }
  if (type.action != nullptr) {
    for (const Action::Parameter& slot : type.action->slots) {
      names.push_back(slot.name);
    }
  }
  if (type == kUnit) {
    names.insert(names.end(), {"status", "has", "adjacent"});
    names.insert(names.end(), kUnitMethods.begin(), kUnitMethods.end());
  } else if (type == kCard) {
    names.insert(names.end(), {"has", "targeted"});
  }
  for (const Section section : {Section::variables, Section::values, Section::zones}) {
    for (const Definition* declared : scope.linker.program.content.all(section)) {
      if (type == (declared->body["on"].text() == "card" ? kCard : kUnit)) {
        names.emplace_back(declared->id);
      }
    }
  }
  return names;
}

}  // namespace cardtree::compiler
