#include "core/rules/casts.hpp"

namespace cardtree::rules {
namespace {

/// Keeps a copy of the state for the amounts of a `fixed` cast, for as long as it lives.
class Freeze {
 public:
  Freeze(Interpreter& interpreter, Frame& frame) : interpreter_(interpreter) {
    if (interpreter.frozen_used == interpreter.frozen.size()) {
      interpreter.frozen.push_back(std::make_unique<State>());
    }
    frame.frozen = interpreter.frozen[interpreter.frozen_used++].get();
    *frame.frozen = interpreter.state;
    frame.mode = Mode::full;
  }
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
  ~Freeze() { --interpreter_.frozen_used; }

 private:
  Interpreter& interpreter_;
};

}  // namespace

void run_frozen(Interpreter& interpreter, const Body& body, Frame& frame) {
  const Freeze freeze{interpreter, frame};
  run(body, frame);
  frame.frozen = nullptr;
}

void cast_parts(Interpreter& interpreter, Card card, Frame& frame) {
  const State& state = interpreter.state;
  for (Value place = 0, end = state.joined_cards.count(); place < end; ++place) {
    if (state.joined_cards[place].card == card) {
      const CardDef& part = interpreter.program->cards[state.joined_cards[place].def];
      interpreter.spend_steps(end, part.definition->where);
      run_cast<Mode::full>(interpreter, part.body, part.fixed, frame);
    }
  }
}

}  // namespace cardtree::rules
