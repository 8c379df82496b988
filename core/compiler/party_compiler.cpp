#include "core/compiler/party_compiler.hpp"

#include "core/compiler/unit_compiler.hpp"
#include "core/content/rule_schemas.hpp"

namespace cardtree::compiler {
namespace {

const Expr* redirected(Scope& scope, Opcode operation, const Expr* unit) {
  return scope.linker.program.has_party && unit != nullptr
             ? apply(scope, operation, unit->type, unit->where, unit)
             : unit;
}

}  // namespace

const Expr* at_party_seat(Scope& scope, const Expr* unit) {
  return redirected(scope, Opcode::party_seat, unit);
}

const Expr* at_party_body(Scope& scope, const Expr* unit) {
  return redirected(scope, Opcode::party_body, unit);
}

const Expr* holder_in_party(Scope& scope, Value variable, const Expr* unit) {
  if (variable <= kBlock) {
    return at_party_body(scope, unit);
  }
  const Variable& linked = scope.linker.program.variables[variable];
  const bool is_shared = linked.on == On::unit && linked.definition != nullptr &&
                         (linked.definition->body["resource"].boolean().value_or(false) ||
                          linked.definition->full_id == "std:gold");
  return is_shared ? at_party_seat(scope, unit) : unit;
}

void compile_party_seat(Linker& linker, const Json& party) {
  if (party.is_object()) {
    check_schema(party, party_schema(), linker.faults);
  } else if (!party.boolean()) {
    linker.error(party.where(), "'party' takes true, or an object with the party's own cards");
  }
  Program& program = linker.program;
  linker.require_in_std(Section::variables, "user");
  UnitDef seat = compile_bodiless_unit(linker, party, "party");
  seat.is_commanded = true;
  program.units.push_back(std::move(seat));
  program.heroes.push_back(program.units.count() - 1);
}

}  // namespace cardtree::compiler
