#pragma once

#include "core/rules/instruction.hpp"

/// The kinds of instruction. core/compiler/instructions.cpp picks among them. One that begins an
/// effect first goes to `exit` if its frame must stop.
namespace cardtree::rules::steps {

// In flow_steps.cpp.
/// Any `effect`, with no fast path.
extern const Steps kAnyEffect;
/// Ends a block whose caller must know that it was stopped.
extern const Steps kReportStop;
extern const Steps kStop;
/// To `next` if `expr` holds, else to `other`.
extern const Steps kBranch;
/// The same if the `target`'s `slot`, or the turn, is from `value` to `value + span`.
extern const Steps kBranchOnUnit, kBranchOnTurn;
/// Puts `expr` in the frame's `slot`.
extern const Steps kLet;
/// Copies the frame's slot `target` to `slot`; zeroes the locals up to `slot`.
extern const Steps kCopySlot, kClearLocals;
/// These begin a loop's first round at `next`, or go to `other`. The loop's item is in `slot`.
extern const Steps kBeginRepeat, kBeginList, kBeginRow;
/// These end a round, and do likewise.
extern const Steps kNextRound, kNextItem;
/// If the `row` has one unit, puts it in `spare` and goes to `next`; else goes to `other`.
extern const Steps kPickLoneUnit;
/// These enter a pack's `action` at `next`, in the caller's frame. They go to `other` if its
/// `target` is out of reach. The first has no target, and only the last a parameter. The first two
/// are no phases, and end with `kLeave`.
extern const Steps kEnterBare, kEnter, kEnterPhase, kEnterAny;
extern const Steps kLeave, kLeaveAny;
/// A pack's `action` with no parameters, on each unit of the `row`.
extern const Steps kCallOnRow;
/// A phase with no effects that only `after` triggers hear, for the `target` or the `row`.
extern const Steps kSignal, kSignalRow;

/// The slots from `spare` on that `kEnter` and `kEnterAny` use.
inline constexpr Slot kSparesToEnter = 2;
inline constexpr Slot kSparesToEnterAny = 5;

// In verb_steps.cpp. Each is a call with one `target`, and is quick while no `listeners` are
// present. Its parameter `slot` is `expr`, or `value` if that is null; the rest are constants.
struct VerbSteps {
  Steps with_value;
  Steps with_expr;
};
/// Any action but a phase, which always gets an Event.
extern const VerbSteps kCall;
extern const VerbSteps kHitThroughBlock, kHitPastBlock;
extern const VerbSteps kGainBlock, kDraw;
/// Of a `status`.
extern const VerbSteps kApply, kRemove;
/// A `variable` of a unit, or of the battle.
extern const VerbSteps kSetOnUnit, kChangeOnUnit, kChangeOnBattle;
extern const Steps kAct, kPlan, kNextTurn, kShuffle;
/// To the top of a zone that has no limit.
extern const VerbSteps kMoveCard;

// In bulk_steps.cpp. While `listeners` are present, each goes to `other`.
/// `kMoveCard` for a list of cards, and for the whole zone `value` of the `target`, to the zone
/// `span`.
extern const Steps kMoveCards, kMoveZone;
/// `kPlan` for the `row`.
extern const Steps kPlanRow;
/// A pack's `action` that only sets its target's `variable` to `value` unless it is 0, as
/// `clear_block` does; for the `target` or the `row`.
extern const Steps kReset, kResetRow;

}  // namespace cardtree::rules::steps
