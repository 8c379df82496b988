#include "core/compiler/summon_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::compiler {

const Expr* compile_summoned_vars(Scope& scope, const Json& vars, const Json& summoned) {
  Linker& linker = scope.linker;
  if (!vars.is_object()) {
    return failed(scope, vars.where(), R"('vars' takes values by name, such as {"power": 3})");
  }
  const Definition* unit =
      linker.find(sections_of(Kind::unit_def), summoned.text(), summoned.where());
  Expr list{.operation = Opcode::list, .type = {Kind::integer, true}, .where = vars.where()};
  for (const Json::Member* entry : members_by_key(vars)) {
    const Definition* declared = linker.find(Section::variables, entry->key, entry->where);
    const Json* own = unit != nullptr ? unit->body["vars"].find(entry->key) : nullptr;
    const bool is_declared =
        declared != nullptr && declared->full_id != "std:tile" &&
        (declared->body["on"].is_null() || declared->body["on"].text() == "unit");
    if (!is_declared && own == nullptr) {
      return failed(scope, entry->where,
                    fmt::format("no unit here has a variable '{}'", entry->key),
                    R"(declare it in "variables", or in the "vars" of the unit that is summoned)");
    }
    const Value index = is_declared ? linker.number(*declared) : 0;
    list.items.push_back(constant(scope, kInteger, index, entry->where));
    Kind kind = linker.program.variables[index].type;
    if (own != nullptr) {
      linker.summoned_vars.emplace_back(&linker.program.expression_store.back(),
                                        fmt::format("{}/vars/{}", key_of(*unit), entry->key));
      kind = is_declared && !own->is_object() ? kind : read_variable(linker, *own).type;
    }
    list.items.push_back(compile_as(scope, entry->value, {kind}));
  }
  return linker.add(std::move(list));
}

void resolve_summoned_vars(Linker& linker) {
  const Array<Variable>& variables = linker.program.variables;
  for (const auto& [index, key] : linker.summoned_vars) {
    if (const auto own = std::ranges::find(variables, key, &Variable::key);
        own != variables.end()) {
      index->value = own - variables.begin();
    }
  }
}

}  // namespace cardtree::compiler
