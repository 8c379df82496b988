#include "app/bindings/python/environment/secrets.hpp"

#include <set>

namespace cardtree::environment {
namespace {

using rules::Expr;
using rules::Immediate;
using rules::Opcode;
using rules::Secret;

/// Goes through all that decides which cards can be played, and at what. The compiler has seen to
/// it that none of this rolls, or reads the order of a secret zone.
class SecretFinder {
 public:
  explicit SecretFinder(const rules::Program& program) : program_(program) {
    for (const Secret& secret : program.visibility.secrets) {
      if (secret.is == Secret::Is::cards) {
        hidden_zones_ |= rules::bit(secret.index);
      } else if (secret.is == Secret::Is::variable) {
        hidden_variables_.insert(secret.index);
      }
      hides_intents_ = hides_intents_ || secret.is == Secret::Is::intent;
    }
    for (rules::Value def = 1; def < program.cards.count(); ++def) {
      if (hidden_zones_ != 0 && program.cards[def].definition->body.find("face_down") != nullptr) {
        hidden_zones_ |= rules::bit(program.built_ins.in_play);
      }
    }
  }

  bool finds_any() {
    const rules::BuiltIns& built_ins = program_.built_ins;
    const rules::EngineVariables& engine = program_.engine;
    const auto is_secret = [&](rules::Value zone) { return program_.zones[zone].secret; };
    return std::ranges::any_of(program_.playable_zones, is_secret) || copies_differ_in_secret() ||
           is_hidden(engine.tile) || is_hidden(engine.commanded_by) || is_hidden(engine.user) ||
           std::ranges::any_of(program_.cards, [&](const auto& card) { return is_in(card); }) ||
           is_in(built_ins.cost) || is_in(built_ins.playable) || is_in(built_ins.targetable);
  }

 private:
  [[nodiscard]] bool is_hidden(rules::Value variable) const {
    return hidden_variables_.contains(variable);
  }

  /// Copies that are alike are one option, so it shows whether two are.
  [[nodiscard]] bool copies_differ_in_secret() const {
    for (rules::Value index = 1; index < program_.variables.count(); ++index) {
      const rules::Variable& variable = program_.variables[index];
      if (variable.on == rules::On::card &&
          (is_hidden(index) || (variable.type == rules::Kind::card && hidden_zones_ != 0))) {
        return true;
      }
    }
    return false;
  }

  bool is_in(const rules::CardDef& card) {
    const auto in_target = [&](const rules::NamedTarget& target) { return is_in(target.options); };
    const auto in_cost = [&](const rules::FurtherCost& cost) {
      return is_hidden(cost.variable) || is_in(cost.holder) || is_in(cost.amount);
    };
    return is_hidden(card.resource) || is_in(card.cost) || is_in(card.playable) ||
           is_in(card.target_if) || std::ranges::any_of(card.targets, in_target) ||
           std::ranges::any_of(card.costs, in_cost);
  }

  /// In a derived value's base, or in its modifiers.
  bool is_in(const rules::Action* value) {
    const auto in_rule = [&](const rules::Rule& rule) {
      const bool may_be_unseen = rule.held_by == rules::Rule::HeldBy::card &&
                                 !rule.filter.only_own_card && (rule.zones & hidden_zones_) != 0;
      return may_be_unseen || is_in(rule.filter.event_test) || is_in(rule.filter.condition) ||
             is_in(rule.operand);
    };
    return value != nullptr && values_read_.insert(value).second &&
           (std::ranges::any_of(value->outputs, [&](const Expr* base) { return is_in(base); }) ||
            std::ranges::any_of(value->modifiers.rules, in_rule));
  }

  bool is_in(const Expr* expr) {
    return expr != nullptr &&
           (is_read_by(*expr) || is_in(expr->first) || is_in(expr->second) || is_in(expr->third) ||
            std::ranges::any_of(expr->items, [&](const Expr* item) { return is_in(item); }));
  }

  /// By the operation itself, beside its operands.
  bool is_read_by(const Expr& expr) {
    switch (expr.operation.opcode()) {
      case Opcode::zone_count:
        return false;
      case Opcode::intends:
        return hides_intents_;
      case Opcode::history:
      case Opcode::history_of_turn:
      case Opcode::deck_cards:
      case Opcode::pool_pick:
        return program_.visibility.hides;
      case Opcode::unit_value:
      case Opcode::card_value:
        return is_in(program_.actions[expr.value]);
      case Opcode::status_multiplier:
        return is_in(program_.built_ins.multiplier);
      default:
        break;
    }
    switch (expr.operation.row().immediate) {
      case Immediate::zone:
        return rules::has_bit(hidden_zones_, expr.value);
      case Immediate::unit_slot:
        return is_read_from(rules::On::unit, expr) ||
               (hides_intents_ && expr.value >= rules::kIntent && expr.value <= rules::kPhase);
      case Immediate::card_slot:
        return is_read_from(rules::On::card, expr);
      case Immediate::battle_slot:
        return is_read_from(rules::On::battle, expr);
      default:
        return false;
    }
  }

  [[nodiscard]] bool is_read_from(rules::On on, const Expr& expr) const {
    return (expr.type.kind == rules::Kind::card && hidden_zones_ != 0) ||
           std::ranges::any_of(hidden_variables_, [&](rules::Value index) {
             const rules::Variable& variable = program_.variables[index];
             return variable.on == on && variable.slot == expr.value;
           });
  }

  const rules::Program& program_;
  /// What any viewer may fail to see, at any time.
  rules::Mask hidden_zones_ = 0;
  std::set<rules::Value> hidden_variables_;
  bool hides_intents_ = false;
  std::set<const rules::Action*> values_read_;
};

}  // namespace

bool can_options_tell_secrets(const rules::Program& program) {
  return SecretFinder{program}.finds_any();
}

}  // namespace cardtree::environment
