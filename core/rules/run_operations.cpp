#include "core/rules/interpreter.hpp"

namespace cardtree::rules::op {

Value current_room(const Expr& /*expr*/, Frame& frame) {
  return frame.state->run ? frame.state->run->room : 0;
}

Value current_battle(const Expr& /*expr*/, Frame& frame) {
  return frame.state->run ? frame.state->run->battle : 0;
}

Value in_battle(const Expr& /*expr*/, Frame& frame) { return frame.state->in_battle(); }

Value room_has(const Expr& expr, Frame& frame) {
  const RoomDef& room = frame.interpreter->program->rooms[evaluate(*expr.first, frame)];
  return std::ranges::count(room.keywords, expr.value) > 0;
}

Value deck_cards(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const State& state = *frame.state;
  const Unit hero = as_unit(evaluate(*expr.first, frame));
  List deck = interpreter.allocate(state.cards.count(), expr.where);
  deck.count = 0;
  for (Card card = kFirstCard; card < as_card(state.cards.count()) && hero != kNoUnit; ++card) {
    if (deck_owner(*interpreter.program, state, card) == hero) {
      interpreter.item(deck, deck.count++) = card;
    }
  }
  return deck.pack();
}

}  // namespace cardtree::rules::op
