#include "core/compiler/tree_expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/compiler/definitions.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/schema.hpp"

namespace cardtree::compiler {
namespace {

/// Collects each `event.NAME`, apart from those that have a slot in every event.
void find_event_members(const Syntax& syntax, std::vector<const Syntax*>& found) {
  if (syntax.kind == Syntax::Kind::member && syntax.operands[0].kind == Syntax::Kind::name &&
      syntax.operands[0].text == "event" && syntax.text != "source" && syntax.text != "target" &&
      syntax.text != "via") {
    found.push_back(&syntax);
  }
  for (const Syntax& operand : syntax.operands) {
    find_event_members(operand, found);
  }
}

}  // namespace

TreeExpressions::TreeExpressions(Content content)
    : program_(std::move(content)), linker_(program_, faults_) {
  [[maybe_unused]] const bool linked = link_built_ins(linker_);
  assert(linked && "content is checked when it is loaded");
  for (const Section section :
       {Section::actions, Section::cards, Section::relics, Section::potions, Section::abilities,
        Section::statuses, Section::keywords, Section::card_types, Section::zones,
        Section::variables, Section::heroes, Section::enemies}) {
    for (const Definition* definition : program_.content.all(section)) {
      numbers_[{section, definition->full_id}] = linker_.number(*definition);
    }
  }
  compile_pending(linker_);
  program_.deepest = linker_.deepest;
  for (const Definition* status : program_.content.all(Section::statuses)) {
    program_.statuses_in_order.push_back(number_of(status, Kind::status));
  }
  std::ranges::sort(program_.statuses_in_order, {},
                    [&](Value status) { return program_.statuses[status].definition->full_id; });

  event_parts_["action"] = {{Kind::action}};
  for (const Action& action : program_.action_store) {
    for (const auto* fields : {&action.record.params, &action.record.results}) {
      for (const Action::Record::Field& field : *fields) {
        std::vector<Type>& types = event_parts_[field.blank.name];
        if (std::ranges::count(types, Type{field.kind}) == 0) {
          types.push_back({field.kind});
        }
      }
    }
  }
}

Value TreeExpressions::number_of(const Definition* definition, Kind kind) const {
  if (definition == nullptr || std::ranges::count(sections_of(kind), definition->section) == 0) {
    return 0;
  }
  const auto found = numbers_.find({definition->section, definition->full_id});
  return found == numbers_.end() ? 0 : found->second;
}

const TreeExpression* TreeExpressions::compile_number(const Json& written, Diagnostics& faults) {
  return compile_written(written, Gives::number, faults);
}

const TreeExpression* TreeExpressions::compile_condition(const Json& written, Diagnostics& faults) {
  return compile_written(written, Gives::condition, faults);
}

const TreeExpression* TreeExpressions::compile_written(const Json& written, Gives gives,
                                                       Diagnostics& faults) {
  const Result<Syntax> syntax = parse_expression(written);
  if (!syntax) {
    faults.push_back(syntax.errors().front());
    return nullptr;
  }
  std::vector<const Syntax*> members;
  find_event_members(*syntax, members);
  std::size_t attempts = 1;
  for (const Syntax* member : members) {
    if (const auto part = event_parts_.find(member->text); part != event_parts_.end()) {
      attempts = std::max(attempts, part->second.size());
    }
  }

  TreeExpression& expression = compiled_.emplace_back();
  for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
    faults_.clear();
    declare_event(members, attempt, expression.event);
    if (has_errors(faults_)) {
      break;
    }
    const Host nothing;
    Scope scope{.linker = linker_,
                .host = nothing,
                .event = &expression.event,
                .sees_results = true,
                .has_target = true};
    expression.code = gives == Gives::condition ? compile_as(scope, *syntax, kBoolean)
                                                : convert_to_number(scope, compile(scope, *syntax));
    if (!has_errors(faults_)) {
      inspect(*expression.code, expression);
      break;
    }
  }
  faults.insert(faults.end(), faults_.begin(), faults_.end());
  return has_errors(faults_) ? nullptr : &expression;
}

void TreeExpressions::declare_event(const std::vector<const Syntax*>& members, std::size_t attempt,
                                    Action& event) {
  event.slots.clear();
  for (const Syntax* member : members) {
    const auto part = event_parts_.find(member->text);
    if (part == event_parts_.end()) {
      std::vector<std::string_view> names{"source", "target", "via"};
      for (const auto& known : event_parts_) {
        names.push_back(known.first);
      }
      linker_.error(member->where, fmt::format("no action shows a '{}'", member->text),
                    suggest(member->text, names));
    } else if (find_slot(event, member->text) == 0) {
      const std::vector<Type>& types = part->second;
      event.slots.push_back({part->first, types[std::min(attempt, types.size() - 1)]});
    }
  }
  if (event.slots.size() > kMaxSlots) {
    linker_.error(members.back()->where,
                  fmt::format("an expression may read at most {} parts of 'event'", kMaxSlots));
  }
}

void TreeExpressions::inspect(const Expr& code, TreeExpression& expression) {
  if (code.traits.rolls || code.traits.peeks) {
    linker_.error(code.where, "an animation cannot roll or look into a secret zone",
                  "for variety, give it variants with weights");
    return;
  }
  if (is_hidden(code)) {
    linker_.error(code.where, "an animation cannot read this, since it is not in the shown state",
                  "keep it in a number variable, and read that");
    return;
  }
  const OperationRow& row = code.operation.row();
  if (row.purity != Purity::arithmetic && !is_constant(&code)) {
    expression.reads_units |=
        code.operation != Opcode::event_slot || code.type == kUnit || code.type == kCard;
    expression.reads_cards |= code.type.kind == Kind::card || row.immediate == Immediate::zone;
  }
  for (const Expr* operand : {code.first, code.second, code.third}) {
    if (operand != nullptr) {
      inspect(*operand, expression);
    }
  }
  for (const Expr* item : code.items) {
    inspect(*item, expression);
  }
}

bool TreeExpressions::is_hidden(const Expr& code) const {
  constexpr std::array kNeedRules{Opcode::history,    Opcode::history_of_turn,
                                  Opcode::unit_value, Opcode::card_value,
                                  Opcode::card_cost,  Opcode::card_playable};
  const Opcode opcode = code.operation.opcode();
  const bool reads_slot =
      opcode == Opcode::unit_slot || opcode == Opcode::card_slot || opcode == Opcode::battle_slot;
  // A variable that holds a unit or a card holds the battle's own number for it.
  if (reads_slot && (code.type == kUnit || code.type == kCard)) {
    return true;
  }
  if (opcode == Opcode::unit_slot) {
    return code.value == kLastMove || code.value == kStreak ||
           std::ranges::count(program_.move_names, code.value, &MoveName::uses) > 0;
  }
  return std::ranges::count(kNeedRules, opcode) > 0;
}

}  // namespace cardtree::compiler
