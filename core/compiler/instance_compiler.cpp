#include "core/compiler/instance_compiler.hpp"

#include "core/compiler/expressions.hpp"

namespace cardtree::compiler {

void begin_instances(Linker& linker, Host& host, RuleHolder& holder) {
  const Json& body = host.definition->body;
  if (body["signed"].boolean().value_or(false) || body["min"].integer().value_or(0) < 0) {
    linker.error(body[body["signed"].boolean().value_or(false) ? "signed" : "min"].where(),
                 "the stacks of a status with 'instances' cannot go below 0");
  }
  const Value live = linker.require_in_std(Section::zones, "status_instances");
  const Value spent = linker.require_in_std(Section::zones, "spent_instances");
  linker.program.built_ins.status_instances = live;
  linker.program.built_ins.spent_instances = spent;
  const Value stacks = linker.add_variable(
      {.on = On::card, .min = 0, .key = host.key + "/stacks", .shown_as = "instance_stacks"});
  linker.program.statuses[host.status].instance_stacks = stacks;
  holder.held_by = Rule::HeldBy::card;
  holder.variables.push_back(stacks);
  host.is_instance = true;
  host.zones = bit(std::min<Value>(live, 63));
  host.has_default_zones = false;
}

void finish_instances(Linker& linker, const Host& host, RuleHolder& holder) {
  Program& program = linker.program;
  const Value index = program.cards.count();
  Scope scope{.linker = linker, .host = host};
  CardDef card;
  card.definition = host.definition;
  card.rule_set = holder.rule_set;
  card.playable = constant(scope, kBoolean, 0, {});
  program.cards.push_back(std::move(card));
  program.statuses[host.status].instance_card = index;
  for (const Value own : holder.variables) {
    program.variables[own].card_def = index;
    program.variables[own].bearers = holder.rule_set.index;
  }
  holder = {Rule::HeldBy::status};
}

}  // namespace cardtree::compiler
