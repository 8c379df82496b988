#include "core/compiler/card_shortcuts.hpp"

#include "core/compiler/call_steps.hpp"
#include "core/compiler/expressions.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

bool forbids_play(const Rule& rule) {
  return rule.op == Derivation::Step::Op::set && is_constant(rule.operand) &&
         rule.operand->value == 0;
}

/// Works out which modifiers on `cost` and `playable` can apply to which cards.
class PriceFinder {
 public:
  explicit PriceFinder(Program& program) : program_(program) {
    const auto has_verb = [&](const Verb* verb) {
      return std::ranges::count(program.action_store, verb, &Action::verb) > 0;
    };
    can_join_ = has_verb(verb_row("join"));
    can_grant_ = can_join_ || has_verb(verb_row("grant"));
    can_revoke_ = has_verb(verb_row("revoke"));
    for (Value index = 1; index < program.keywords.count(); ++index) {
      keywords_[program.keywords[index].rule_set.index] = index;
    }
    keywords_.erase(0);
  }

  void find_marks() {
    for (const Action* value : {program_.built_ins.cost, program_.built_ins.playable}) {
      for (const Rule& rule : value->modifiers.rules) {
        if (const std::optional<CardMark> mark = mark_for(rule)) {
          program_.price_marks.push_back(*mark);
        }
      }
    }
    if (const std::optional<SetCosts>& costs = program_.set_costs) {
      for (const Value index : {costs->turn_or_play, costs->turn, costs->play, costs->battle}) {
        program_.price_marks.push_back(
            {.slot = program_.variables[index].slot, .usual = SetCosts::kUnset});
      }
    }
    program_.has_plain_prices = program_.has_plain_plays && program_.price_marks.empty();
  }

  void find_price(CardDef& card) const {
    CardDef::Fast& fast = card.fast;
    const Mask formula = card.cost != nullptr ? kAlwaysPresent : 0;
    const Mask modifiers = rules_for(card, *program_.built_ins.cost);
    fast.is_plainly_priced =
        !may_bear_aura(card) && formula == 0 && !card.spends_all && !card.has_terms;
    fast.cost_rules = modifiers | formula | (card.spends_all ? kAlwaysPresent : 0);
    const bool has_conditions = card.playable != nullptr || card.target_if != nullptr ||
                                card.has_terms || !program_.has_plain_plays;
    fast.play_rules = modifiers | formula | rules_for(card, *program_.built_ins.playable) |
                      (card.ever_has_target() ? program_.target_rules : 0) |
                      (has_conditions ? kAlwaysPresent : 0);
    fast.least_funds = card.spends_all ? -kMaxNumber : card.base_cost;
    fast.funds_slot = card.resource_slot;
    if (is_never_playable(card)) {
      fast.play_rules = 0;
      fast.least_funds = kMaxNumber + 1;
    }
  }

  /// Then playing it or putting it away may change a unit's max HP.
  [[nodiscard]] bool may_bear_aura(const CardDef& card) const {
    const Mask auras = program_.built_ins.max_hp->heard_before;
    const auto is_on_keyword = [&](const auto& entry) {
      return (program_.keywords[entry.second].rule_set.presence & auras) != 0;
    };
    return auras != 0 && (can_join_ || (card.rule_set.presence & auras) != 0 ||
                          std::ranges::any_of(keywords_, is_on_keyword));
  }

 private:
  /// The keyword that the rule is written on, if it hears only of that keyword's own card; or 0.
  [[nodiscard]] Value own_keyword(const Rule& rule) const {
    const auto found = keywords_.find(rule.rule_set.index);
    return rule.filter.only_own_card && found != keywords_.end() ? found->second : 0;
  }

  /// What a copy must have for the rule to apply to it, if its definition does not settle that.
  [[nodiscard]] std::optional<CardMark> mark_for(const Rule& rule) const {
    if (const Value keyword = own_keyword(rule); keyword != 0 && can_grant_) {
      return CardMark{program_.keywords[keyword].slot, program_.keywords[keyword].flag};
    }
    const Expr* test = rule.filter.condition;
    test = test != nullptr && test->operation == Opcode::truth ? test->first : test;
    if (test != nullptr && test->operation == Opcode::card_slot &&
        test->first->operation == Opcode::event_slot && test->first->value == kVia) {
      return CardMark{static_cast<Slot>(test->value)};
    }
    return std::nullopt;
  }

  /// At how many of its levels the card has the keyword.
  static Value levels_with(const CardDef& card, Value keyword) {
    return card.levels.empty()
               ? Value{card.has(keyword)}
               : std::ranges::count_if(card.levels, [&](const CardDef::Level& level) {
                   return std::ranges::count(level.keywords, keyword) > 0;
                 });
  }

  /// The rule sets whose modifiers on the value may apply to a copy that has no mark.
  [[nodiscard]] Mask rules_for(const CardDef& card, const Action& value) const {
    Mask rules = 0;
    for (const Rule& rule : value.modifiers.rules) {
      bool may_apply =
          !mark_for(rule) && rule.fast.test != Rule::Fast::Test::never &&
          (rule.fast.test != Rule::Fast::Test::has_type || rule.fast.wanted == card.type);
      if (const Value keyword = own_keyword(rule); keyword != 0) {
        may_apply = may_apply && levels_with(card, keyword) > 0;
      } else if (rule.filter.only_own_card && !can_join_) {
        may_apply = may_apply && rule.rule_set.index == card.rule_set.index;
      }
      rules |= may_apply ? rule.rule_set.presence : 0;
    }
    return rules;
  }

  [[nodiscard]] bool is_never_playable(const CardDef& card) const {
    const std::vector<Rule>& rules = program_.built_ins.playable->modifiers.rules;
    const auto always_applies = [&](const Rule& rule) {
      return own_keyword(rule) != 0 && !can_revoke_ && rule.follows_card &&
             rule.filter.condition == nullptr && rule.filter.event_test == nullptr &&
             levels_with(card, own_keyword(rule)) == std::max<Value>(1, std::ssize(card.levels));
    };
    return std::ranges::all_of(rules, forbids_play) &&
           ((card.playable != nullptr && is_constant(card.playable)) ||
            std::ranges::any_of(rules, always_applies));
  }

  Program& program_;
  /// By the index of their rule sets.
  std::map<Value, Value> keywords_;
  bool can_join_ = false;
  bool can_grant_ = false;
  bool can_revoke_ = false;
};

/// Whether a condition of `finish_card` holds for a new copy of the card; nothing if its type and
/// keywords do not settle that. Adds the keywords that it asks about to the card's `finish_mark`.
std::optional<bool> holds_for(const Program& program, CardDef& card, const Expr& test) {
  const bool is_and = test.operation == Opcode::logical_and;
  if (is_and || test.operation == Opcode::logical_or) {
    const std::optional<bool> first = holds_for(program, card, *test.first);
    return first == is_and ? holds_for(program, card, *test.second) : first;
  }
  if (test.operation == Opcode::local_card_is_of_type && test.local == kFirstParam) {
    return card.type == test.value;
  }
  if (test.operation != Opcode::local_card_has || test.local != kFirstParam) {
    return std::nullopt;
  }
  const Keyword& keyword = program.keywords[test.value];
  CardMark& mark = card.fast.finish_mark;
  if (mark.bits != 0 && mark.slot != keyword.slot) {
    return std::nullopt;
  }
  mark = {keyword.slot, mark.bits | keyword.flag,
          mark.usual | (card.has(test.value) ? keyword.flag : 0)};
  return card.has(test.value);
}

/// The one plain move of the card that the effects come to, or null.
const Call* only_move(const Program& program, CardDef& card, const Block& effects) {
  if (effects.size() != 1) {
    return nullptr;
  }
  const Effect& effect = effects.front();
  if (effect.form == Effect::Form::branch) {
    const std::optional<bool> holds = holds_for(program, card, *effect.subject);
    return holds ? only_move(program, card, *holds ? effect.body : effect.otherwise) : nullptr;
  }
  const Call& call = effect.call;
  const bool moves_it = effect.form == Effect::Form::plain_call && is_plain_move(program, call) &&
                        call.arguments.size() == 1 &&
                        call.arguments[0].value->operation == Opcode::local &&
                        call.arguments[0].value->local == kFirstParam &&
                        call.prototype[slot_of("move_card.zone")] != program.built_ins.relics;
  return moves_it ? &call : nullptr;
}

}  // namespace

void find_card_shortcuts(Program& program) {
  PriceFinder prices{program};
  prices.find_marks();
  const Action& finish = *program.built_ins.finish_card;
  program.finish_rules = finish.heard_before | finish.heard_after;
  for (CardDef& card : program.cards) {
    prices.find_price(card);
    card.fast.resource = &program.variables[card.resource];
    card.fast.never_aims = !card.ever_has_target();
    const auto takes_enemy = [](const auto& each) { return each.target == CardDef::Target::enemy; };
    card.fast.aims_at_any_enemy = takes_enemy(card) &&
                                  std::ranges::all_of(card.levels, takes_enemy) &&
                                  card.target_if == nullptr && program.target_rules == 0;
    card.fast.finish_mark = {.bits = 0};
    card.fast.finish = finish.outputs.empty() && !prices.may_bear_aura(card)
                           ? only_move(program, card, finish.body.effects)
                           : nullptr;
    if (const Call* move = card.fast.finish) {
      program.finish_rules |= move->action().heard_before | move->action().heard_after;
    }
  }
}

}  // namespace cardtree::compiler
