#include "core/rules/calls.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb.hpp"

namespace cardtree::rules {
namespace {

/// A call with several targets or cards. Its events share one node, and take each step of the life
/// cycle together: all are admitted, then all verbs run, and only then do triggers and deaths
/// follow.
class BatchCall {
 public:
  BatchCall(const Call& call, Frame& frame, const Frame& caller, const Event& event, List targets,
            List cards)
      : call_(call),
        frame_(frame),
        caller_(caller),
        interpreter_(*frame.interpreter),
        event_(event),
        targets_(targets),
        cards_(cards) {}

  void perform_together() {
    const Action& action = *event_.action;
    const Value queue = interpreter_.deferred.count();
    bool has_node = false;
    if (interpreter_.recorder != nullptr || needs_admitting()) {
      has_node = admit_all_then_run();
    } else {
      begin_batch(interpreter_);
      for_each_event([&](Event event) {
        spend_budget(event);
        run_verb(event);
      });
    }
    end_batch(interpreter_);
    if (action.phase) {
      drain_deferred(interpreter_, queue, queue);
    }
    if (has_node) {
      interpreter_.recorder->close_for(action);
    }
  }

  void perform_one_at_a_time() {
    for_each_event([&](Event event) {
      if (call_.tests_playable && is_called_off(interpreter_, event)) {
        return;
      }
      if (perform(interpreter_, event, caller_, call_.heard_before) && call_.bound != 0) {
        bind_results(call_, event, frame_);
      }
    });
  }

 private:
  [[nodiscard]] bool needs_admitting() const {
    return (call_.heard_before & interpreter_.state.present) != 0 || caller_.mode == Mode::full;
  }

  void spend_budget(const Event& event) {
    if (!event.action->is_signal) {
      interpreter_.spend_action(event);
    }
  }

  template <typename Visit>
  void for_each_event(Visit visit) {
    const Unit source = event_.source();
    const Mask skipped = interpreter_.state.fallen & call_.skips_fallen;
    for (Value place = 0; place < targets_.count; ++place) {
      const Unit target = as_unit(interpreter_.item(targets_, place));
      if (has_bit(skipped, target)) {
        continue;
      }
      aim(event_, source, target);
      if (call_.cards == nullptr) {
        visit(event_);
      }
      for (Value card = 0; card < cards_.count; ++card) {
        event_[kFirstParam] = interpreter_.item(cards_, card);
        visit(event_);
      }
    }
  }

  /// Leaves the batch open, and returns whether a node is open too.
  bool admit_all_then_run() {
    Recorder* recorder = interpreter_.recorder;
    Array<Event>& staged = interpreter_.staged;
    const Recorder::Mark mark = recorder != nullptr ? recorder->mark() : Recorder::Mark{};
    const Value first = staged.count();
    for_each_event([&](Event event) {
      spend_budget(event);
      if (!needs_admitting() || (caller_.mode != Mode::full && admit_simply(interpreter_, event)) ||
          admit(interpreter_, event, caller_.frozen)) {
        staged.add(event);
      }
    });
    const Value end = staged.count();
    const bool has_node = recorder != nullptr && end > first;
    for (Value place = first; has_node && place < end; ++place) {
      place == first ? recorder->open(staged[place]) : recorder->add(staged[place]);
    }
    if (recorder != nullptr) {
      recorder->resolve_awaited(mark, has_node ? recorder->current() : kNoNode);
    }
    begin_batch(interpreter_);
    for (Value place = first; place < end; ++place) {
      Event event = staged[place];
      run_verb(event);
      if (has_node) {
        recorder->note_results(event);
      }
    }
    staged.truncate(first);
    return has_node;
  }

  void run_verb(Event& event) {
    assert(interpreter_.open_batches > 0);
    if (!can_reach(call_, interpreter_.state, event.target())) {
      return;
    }
    rules::run_verb(interpreter_, event, caller_);
    if (event.action->heard_after != 0) {
      follow_up(interpreter_, event);
    }
    if (call_.bound != 0) {
      bind_results(call_, event, frame_);
    }
  }

  const Call& call_;
  Frame& frame_;
  const Frame& caller_;
  Interpreter& interpreter_;
  Event event_;
  List targets_;
  List cards_;
};

}  // namespace

void call_as_batch(const Call& call, Frame& frame, const Frame& caller, const Event& event,
                   List targets, List cards) {
  BatchCall batch{call, frame, caller, event, targets, cards};
  const Verb* verb = call.action().verb;
  verb != nullptr && verb->one_at_a_time ? batch.perform_one_at_a_time() : batch.perform_together();
}

}  // namespace cardtree::rules
