#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/compiler/party_compiler.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/suggestions.hpp"

namespace cardtree::compiler {
namespace {

/// A property that takes no argument.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows give the fields in this order
struct Property {
  Kind of;
  std::string_view name;
  Opcode operation;
  Type type;
  Value value = 0;
};

constexpr Property kProperties[] = {
    {Kind::unit, "hp", Opcode::unit_slot, kInteger, kHp},
    {Kind::unit, "max_hp", Opcode::unit_slot, kInteger, kMaxHp},
    {Kind::unit, "block", Opcode::unit_slot, kInteger, kBlock},
    {Kind::unit, "alive", Opcode::standing, kBoolean},
    {Kind::unit, "dead", Opcode::unit_slot, kBoolean, kDead},
    {Kind::unit, "ended", Opcode::unit_slot, kBoolean, kEnded},
    {Kind::unit, "side", Opcode::unit_slot, {Kind::side}, kSide},
    {Kind::unit, "id", Opcode::unit_identity, {Kind::unit_def}},
    {Kind::unit, "statuses", Opcode::statuses_of, {Kind::status, true}},
    {Kind::unit, "intent", Opcode::unit_slot, {Kind::move}, kIntent},
    {Kind::unit, "last_move", Opcode::unit_slot, {Kind::move}, kLastMove},
    {Kind::unit, "streak", Opcode::unit_slot, kInteger, kStreak},
    {Kind::unit, "enemies", Opcode::enemies, kUnits},
    {Kind::unit, "allies", Opcode::allies, kUnits},
    {Kind::unit, "place", Opcode::place, kInteger},
    {Kind::unit, "ahead", Opcode::ahead, kUnit},
    {Kind::unit, "behind", Opcode::behind, kUnit},
    {Kind::unit, "seats", Opcode::seats, kUnits},
    {Kind::unit, "commanded", Opcode::commanded, kBoolean},
    {Kind::unit, "commander", Opcode::commander, kUnit},
    {Kind::unit, "tiles", Opcode::all_tiles, {Kind::tile, true}},
    {Kind::unit, "free_tiles", Opcode::free_tiles, {Kind::tile, true}},
    {Kind::unit, "forward", Opcode::forward, {Kind::tile}},
    {Kind::unit, "facing", Opcode::facing, kUnit},
    {Kind::tile, "row", Opcode::tile_row, kInteger},
    {Kind::tile, "column", Opcode::tile_column, kInteger},
    {Kind::tile, "side", Opcode::tile_side, {Kind::side}},
    {Kind::tile, "capacity", Opcode::tile_capacity, kInteger},
    {Kind::tile, "free", Opcode::tile_room, kInteger},
    {Kind::tile, "units", Opcode::tile_units, kUnits},
    {Kind::tile, "adjacent", Opcode::adjacent_tiles, {Kind::tile, true}},
    {Kind::card, "id", Opcode::card_def, {Kind::card_def}},
    {Kind::card, "type", Opcode::card_type, {Kind::card_type}},
    {Kind::card, "cost", Opcode::card_cost, kInteger},
    {Kind::card, "base_cost", Opcode::card_base_cost, kInteger},
    {Kind::card, "playable", Opcode::card_playable, kBoolean},
    {Kind::card, "level", Opcode::card_slot, kInteger, kLevel},
    {Kind::card, "upgradable", Opcode::card_upgradable, kBoolean},
    {Kind::card, "targeted", Opcode::card_targeted, kBoolean},
    {Kind::card, "zone", Opcode::card_zone, {Kind::zone}},
    {Kind::card, "owner", Opcode::card_owner, kUnit},
    {Kind::card_def, "type", Opcode::def_type, {Kind::card_type}},
    {Kind::card_def, "cost", Opcode::def_cost, kInteger},
    {Kind::card_def, "targeted", Opcode::def_targeted, kBoolean},
    {Kind::past_event, "source", Opcode::past_slot, kUnit, kSource},
    {Kind::past_event, "target", Opcode::past_slot, kUnit, kTarget},
    {Kind::past_event, "via", Opcode::past_slot, kCard, kVia},
    {Kind::past_event, "card", Opcode::past_slot, kCard, kVia},
    {Kind::past_event, "turn", Opcode::past_turn, kInteger},
};

/// A method of a unit, with one argument.
struct UnitMethod {
  std::string_view name;
  Type argument;
  /// For a status or a move that is named outright, `unit_slot` reads its slot instead.
  Opcode operation;
  Type result;
};

constexpr UnitMethod kUnitMethods[] = {
    {"within", kInteger, Opcode::within, kUnits},
    {"stacks", {Kind::status}, Opcode::stacks_of, kInteger},
    {"uses", {Kind::move}, Opcode::unit_slot, kInteger},
    {"intends", {Kind::action}, Opcode::intends, kBoolean},
};

const Expr* read_from(Scope& scope, const Expr* object, Opcode operation, const Type& type,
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
  if (found->full_id == "std:deck") {
    link_run_built_ins(linker);
    return read_from(scope, at_party_seat(scope, object), Opcode::deck_cards, kCards, 0,
                     member.where);
  }
  if (found->section == Section::zones) {
    const bool is_own = found->full_id == "std:relics" || found->full_id == "std:abilities";
    return read_from(scope, is_own ? object : at_party_seat(scope, object), Opcode::zone_cards,
                     kCards, number, member.where);
  }
  return read_from(scope, object, on == "card" ? Opcode::card_value : Opcode::unit_value, kInteger,
                   number, member.where);
}

const Expr* compile_has(Scope& scope, const Expr* object, const Syntax& method) {
  const Kind of = object->type.kind;
  if (of != Kind::card && of != Kind::unit && of != Kind::room &&
      (of < Kind::card_def || of > Kind::status)) {
    return nullptr;
  }
  const Syntax* keyword = method.operands.size() == 2 ? &method.operands[1] : nullptr;
  if (keyword == nullptr || keyword->kind != Syntax::Kind::quoted) {
    return failed(scope, method.where,
                  "'has' needs a keyword, as in .has.exhaust or .has('exhaust')");
  }
  const Value number =
      scope.linker.require(sections_of(Kind::keyword), keyword->text, keyword->where);
  const std::map<Kind, Opcode> operations{
      {Kind::card, Opcode::card_has},         {Kind::unit, Opcode::unit_has},
      {Kind::card_def, Opcode::card_def_has}, {Kind::unit_def, Opcode::unit_def_has},
      {Kind::status, Opcode::status_has},     {Kind::room, Opcode::room_has}};
  return read_from(scope, object, operations.at(of), kBoolean, number, method.where);
}

const Expr* find_unit_method(Scope& scope, const Expr* unit, const Syntax& method) {
  const Location& where = method.where;
  if (method.text == "adjacent") {
    return read_from(scope, unit, Opcode::within, kUnits, 0, where,
                     constant(scope, kInteger, 1, where));
  }
  if (!is_unit_method(method.text) || method.kind == Syntax::Kind::name) {
    return nullptr;
  }
  if (!has_arguments(scope, method, 1)) {
    return failed(scope, where);
  }
  const Syntax& argument = method.operands.back();
  const UnitMethod& row = *std::ranges::find(kUnitMethods, method.text, &UnitMethod::name);
  const Expr* given = compile_as(scope, argument, row.argument);
  if (is_failed(given)) {
    return given;
  }
  const Kind kind = row.argument.kind;
  if (is_constant(given) && (kind == Kind::move || kind == Kind::status)) {
    const Slot slot = kind == Kind::move ? scope.linker.move_counter(given->value, &MoveName::uses)
                                         : scope.linker.program.statuses[given->value].slot;
    return read_from(scope, unit, Opcode::unit_slot, kInteger, slot, where);
  }
  return kind == Kind::move ? failed(scope, argument.where,
                                     fmt::format("'{}' takes a move's name in quotes", row.name))
                            : read_from(scope, unit, row.operation, row.result, 0, where, given);
}

}  // namespace

bool is_unit_method(std::string_view name) {
  return std::ranges::count(kUnitMethods, name, &UnitMethod::name) > 0;
}

const Expr* read_variable(Scope& scope, Value variable, const Expr* holder, const Location& where) {
  const Variable& linked = scope.linker.program.variables[variable];
  scope.linker.read_variables.insert(variable);
  const Opcode of_holder = linked.on == On::card ? Opcode::card_slot : Opcode::unit_slot;
  return read_from(scope, holder_in_party(scope, variable, holder),
                   linked.on == On::battle ? Opcode::battle_slot : of_holder, {linked.type},
                   linked.slot, where);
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
               : read_from(scope, object, Opcode::past_slot, type.action->at(slot).type, slot,
                           member.where);
  }
  for (const Property& property : kProperties) {
    if (property.of == type.kind && property.name == member.text) {
      if (property.operation == Opcode::unit_slot) {
        object = property.value <= kBlock ? at_party_body(scope, object) : object;
      } else if (property.operation == Opcode::commander) {
        scope.linker.require_in_std(Section::variables, "commanded_by");
      }

      return read_from(scope, object, property.operation, property.type, property.value,
                       member.where);
    }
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
    std::ranges::transform(kUnitMethods, std::back_inserter(names), &UnitMethod::name);
  } else if (type == kCard) {
    names.emplace_back("has");
  }
  for (const Section section : {Section::variables, Section::values, Section::zones}) {
    if (!can_suggest()) {
      break;
    }
    for (const Definition* declared : scope.linker.program.content.all(section)) {
      if (type == (declared->body["on"].text() == "card" ? kCard : kUnit)) {
        names.emplace_back(declared->id);
      }
    }
  }
  return names;
}

}  // namespace cardtree::compiler
