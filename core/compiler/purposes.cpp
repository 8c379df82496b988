#include "core/compiler/purposes.hpp"

#include <algorithm>
#include <span>

#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

bool is_pick(const rules::Expr* expr, rules::Slot pick) {
  if (expr != nullptr && expr->operation == rules::Opcode::card_def) {
    return is_pick(expr->first, pick);
  }
  return expr != nullptr && expr->operation == rules::Opcode::local && expr->local == pick;
}

const rules::Effect* first_user(std::span<const rules::Effect> effects, rules::Slot pick) {
  for (const rules::Effect& effect : effects) {
    const rules::Call& call = effect.call;
    const auto is_given = [&](const auto& argument) { return is_pick(argument.value, pick); };
    if (is_pick(call.to, pick) || is_pick(call.cards, pick) ||
        std::ranges::any_of(call.arguments, is_given)) {
      return &effect;
    }
    const bool takes_each =
        effect.form == rules::Effect::Form::for_each && is_pick(effect.subject, pick);
    const rules::Effect* inner = first_user(effect.body, takes_each ? effect.local : pick);
    inner = inner != nullptr ? inner : first_user(effect.otherwise, pick);
    if (inner != nullptr) {
      return inner;
    }
  }
  return nullptr;
}

}  // namespace

void find_purposes(rules::Block& effects) {
  for (std::size_t place = 0; place < effects.size(); ++place) {
    rules::Effect& effect = effects[place];
    const rules::Effect* user =
        effect.form == rules::Effect::Form::choose
            ? first_user(std::span{effects}.subspan(place + 1), effect.local)
            : nullptr;
    if (user == nullptr) {
      continue;
    }
    const rules::Action& action = user->call.action();
    effect.question.purpose = action.definition->full_id;
    if (action.verb == rules::verb_row("move_card")) {
      effect.question.purpose += " " + (*user->site)["zone"].text();
    }
  }
}

}  // namespace cardtree::compiler
