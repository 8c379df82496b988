#pragma once

#include <array>

#include "core/rules/code.hpp"

/// Effects as the two fast modes run them: a graph of instructions, in which loops and branches are
/// edges, and a pack's small actions are written out where they are called.
namespace cardtree::rules {

struct Status;
struct Variable;

/// Does an instruction, and gives the one to do next; null at the end.
using Step = const Instruction*(const Instruction&, Frame&);
/// For `Mode::unrecorded` and `Mode::recorded`.
using Steps = std::array<Step*, 2>;

/// The standing units of one side, or of both.
struct WholeRow {
  /// The sides as a hero sees them: all ones to take that one, else 0.
  Mask own = 0;
  Mask other = 0;
  /// The slot of the unit who sees them, or -1 for any hero.
  Slot viewer = -1;
};

/// steps.hpp says what each kind reads of it.
struct Instruction {
  Steps steps{};
  const Instruction* next = nullptr;
  /// The second way on: an `else`, the end of a loop, or the long way round a fast path.
  const Instruction* other = nullptr;
  /// Where to go if its effects must stop.
  const Instruction* exit = nullptr;

  const Effect* effect = nullptr;
  const Expr* expr = nullptr;
  /// Its fast path is closed while one of these rule sets is present.
  Mask listeners = 0;
  /// The rule sets that may hear it afterwards, if its fast path fires their triggers itself.
  Mask hearers = 0;
  Value value = 0;
  Value span = 0;
  /// The slot of the frame that holds its unit.
  Slot target = 0;
  Slot slot = 0;
  /// The first of the frame's slots in which it keeps things. No local name has them.
  Slot spare = 0;
  WholeRow row{};
  const Action* action = nullptr;
  const Variable* variable = nullptr;
  const Status* status = nullptr;
};

}  // namespace cardtree::rules
