#include "core/compiler/opt_ins.hpp"

#include "core/compiler/expressions.hpp"
#include "core/rules/instances.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

/// Null unless the program has the verb.
Action* linked_verb(Program& program, const Verb* verb) {
  const auto found = std::ranges::find(program.action_store, verb, &Action::verb);
  return found == program.action_store.end() ? nullptr : &*found;
}

void link_set_costs(Linker& linker) {
  const auto add = [&](const char* key, Variable::Lasts lasts) {
    return linker.add_variable({.on = On::card,
                                .lasts = lasts,
                                .initial = SetCosts::kUnset,
                                .min = SetCosts::kUnset,
                                .key = key});
  };
  linker.program.set_costs = {.turn_or_play = add("set_cost/turn_or_play", Variable::Lasts::turn),
                              .turn = add("set_cost/turn", Variable::Lasts::turn),
                              .play = add("set_cost/play", Variable::Lasts::battle),
                              .battle = add("set_cost/battle", Variable::Lasts::battle)};
}

/// Passes the factor of each status's `multiply` through the modifiers on `multiplier`.
void link_multipliers(Linker& linker) {
  for (Action& action : linker.program.action_store) {
    for (Rule& rule : action.modifiers.rules) {
      if (rule.op == Derivation::Step::Op::multiply && rule.definition != nullptr &&
          rule.definition->section == Section::statuses &&
          &action != linker.program.built_ins.multiplier) {
        rule.operand = linker.add({.operation = Opcode::status_multiplier,
                                   .value = linker.number_of(*rule.definition),
                                   .first = rule.operand,
                                   .type = kFraction,
                                   .where = rule.operand->where});
      }
    }
  }
}

void link_instances(Program& program) {
  if (Action* apply = linked_verb(program, verb_row("apply"))) {
    apply->run = apply_with_instances;
  }
  if (Action* remove = linked_verb(program, verb_row("remove"))) {
    remove->run = remove_with_instances;
  }
}

}  // namespace

void link_opt_ins(Linker& linker) {
  Program& program = linker.program;
  BuiltIns& built_ins = program.built_ins;
  built_ins.repeat = linked_verb(program, verb_row("repeat"));
  built_ins.multiplier = linked_verb(program, verb_row("multiplier"));
  built_ins.set_cost = linked_verb(program, verb_row("set_cost"));
  if (built_ins.multiplier != nullptr) {
    link_multipliers(linker);
  }
  if (built_ins.set_cost != nullptr) {
    link_set_costs(linker);
  }
  if (built_ins.status_instances != 0) {
    link_instances(program);
  }
}

}  // namespace cardtree::compiler
