#include "core/rules/listing.hpp"

#include <fmt/core.h>

#include "core/rules/effects.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::rules {
namespace {

std::string value_text(const Program& program, const Type& type, Value value) {
  if (type == Type{Kind::fraction}) {
    return to_string(unpack_fraction(value));
  }
  if (type.kind < Kind::card_def || type.is_list || value == 0) {
    return std::to_string(value);
  }
  const Definition* definition = definition_of(program, type.kind, value);
  return definition != nullptr ? definition->id : key_of(program, type.kind, value);
}

std::string slot_text(const Program& program, On on, Value slot) {
  for (const Variable& variable : program.variables) {
    if (variable.on == on && variable.slot == slot && !variable.key.empty()) {
      return variable.shown_as.empty() ? variable.key : std::string{variable.shown_as};
    }
  }
  const auto status = std::ranges::find(program.statuses, slot, &Status::slot);
  const bool is_status = on == On::unit && slot != kAlwaysZero && status != program.statuses.end();
  return is_status ? status->definition->id : fmt::format("#{}", slot);
}

std::string immediate_text(const Program& program, const Expr& expr) {
  switch (expr.operation.row().immediate) {
    case Immediate::none:
      break;
    case Immediate::typed:
      return value_text(program, expr.type, expr.value);
    case Immediate::number:
      return std::to_string(expr.value);
    case Immediate::event_slot:
      return fmt::format("event#{}", expr.value);
    case Immediate::unit_slot:
      return slot_text(program, On::unit, expr.value);
    case Immediate::card_slot:
      return slot_text(program, On::card, expr.value);
    case Immediate::battle_slot:
      return slot_text(program, On::battle, expr.value);
    case Immediate::zone:
      return value_text(program, {Kind::zone}, expr.value);
    case Immediate::keyword:
      return value_text(program, {Kind::keyword}, expr.value);
    case Immediate::card_type:
      return value_text(program, {Kind::card_type}, expr.value);
    case Immediate::action:
      return value_text(program, {Kind::action}, expr.value);
    case Immediate::pool:
      return program.pools[expr.value].definition->id;
  }
  return "";
}

class Lister {
 public:
  explicit Lister(const Program& program) : program_(program) {}

  std::string whole() && {
    for (const CardDef& card : std::span{program_.cards}.subspan(1)) {
      line(0, "card " + card.definition->id);
      block(1, card.body.effects);
    }
    for (const UnitDef& unit : program_.units) {
      for (const Move& move : unit.moves) {
        line(0, fmt::format("move {} of {}", program_.move_names[move.name].text, unit.key));
        block(1, move.body.effects);
      }
    }
    for (const RoomDef& room : std::span{program_.rooms}.subspan(1)) {
      line(0, "room " + room.definition->id);
      block(1, room.effects.effects);
      line(0, "rewards of " + room.definition->id);
      block(1, room.rewards.effects);
    }
    for (const Action& each : program_.action_store) {
      action(each);
    }
    return std::move(text_);
  }

 private:
  void line(int indent, std::string_view text) {
    text_ += fmt::format("{:{}}{}\n", "", 2 * indent, text);
  }

  /// " key=(...)", or nothing for a null expression.
  [[nodiscard]] std::string operand(std::string_view key, const Expr* expr) const {
    return expr != nullptr ? fmt::format(" {}={}", key, listing(program_, *expr)) : "";
  }

  void action(const Action& action) {
    if (action.body.effects.empty() && action.is_unheard() && action.after.rules.empty()) {
      return;
    }
    line(0, "action " + action.definition->id);
    block(1, action.body.effects);
    hook("modifier", action.modifiers);
    hook("replacement", action.replacements);
    hook("before", action.before);
    hook("after", action.after);
  }

  void hook(std::string_view moment, const Hook& hook) {
    for (const Rule& rule : hook.rules) {
      const Rule::Filter& filter = rule.filter;
      std::string text =
          fmt::format("{} {}", moment, rule.definition != nullptr ? rule.definition->id : "battle");
      text += filter.owner == Rule::Owner::is_source ? " owner=source" : "";
      text += filter.owner == Rule::Owner::is_target ? " owner=target" : "";
      text += filter.only_own_card ? " card=self" : "";
      text += filter.needs_card ? " card=any" : "";
      line(1, text + operand("event", filter.event_test) + operand("if", filter.condition) +
                  operand("operand", rule.operand));
      block(2, rule.body.effects);
    }
  }

  [[nodiscard]] std::string call_text(const Call& call) const {
    const Action& action = call.action();
    std::string text = action.definition->id + operand("cards", call.cards);
    for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
      const Action::Parameter& param = action.at(slot);
      const auto argument = std::ranges::find(call.arguments, slot, &Call::Argument::slot);
      if (argument != call.arguments.end()) {
        text += operand(param.name, argument->value);
      } else if (const Value value = call.prototype[slot]; value != 0) {
        text += fmt::format(" {}={}", param.name, value_text(program_, param.type, value));
      }
    }
    if (call.to == nullptr && !call.aims_at_nobody()) {
      text += fmt::format(" to=frame#{}", call.target_slot);
    }
    text += operand("to", call.to) + operand("from", call.from);
    return call.bound != 0 ? fmt::format("{} as=frame#{}", text, call.bound) : text;
  }

  void block(int indent, const Block& effects) {
    for (const Effect& effect : effects) {
      std::string text =
          effect.is_call() ? call_text(effect.call) : std::string{key_of(effect.form)};
      text += effect.subject != nullptr ? " " + listing(program_, *effect.subject) : "";
      if (effect.local != 0 && effect.form != Effect::Form::defer) {
        text += fmt::format(" as=frame#{}", effect.local);
      }
      line(indent, effect.is_fast ? text + "  [fast]" : text);
      block(indent + 1, effect.body);
      if (!effect.otherwise.empty()) {
        line(indent, "else");
        block(indent + 1, effect.otherwise);
      }
      for (const Branch& branch : effect.branches) {
        line(indent + 1, "branch" + operand("for", branch.items) + operand("test", branch.test));
        block(indent + 2, branch.effects);
      }
    }
  }

  const Program& program_;
  std::string text_;
};

}  // namespace

std::string listing(const Program& program) { return Lister{program}.whole(); }

std::string listing(const Program& program, const Expr& expr) {
  const OperationRow& row = expr.operation.row();
  std::string text = fmt::format("({}", row.name);
  if (row.local != LocalUse::none) {
    text += fmt::format(" {}#{}", row.local == LocalUse::frame ? "frame" : "event", expr.local);
  }
  if (row.immediate != Immediate::none) {
    text += ' ' + immediate_text(program, expr);
  }
  std::vector<const Expr*> operands{expr.first, expr.second, expr.third};
  operands.insert(operands.end(), expr.items.begin(), expr.items.end());
  for (const Expr* operand : operands) {
    text += operand != nullptr ? ' ' + listing(program, *operand) : "";
  }
  return text + ')';
}

}  // namespace cardtree::rules
