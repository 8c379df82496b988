#pragma once

#include "core/rules/interpreter.hpp"

namespace cardtree::rules {

/// Follows a command that runs on a copy, and may leave parts of it out. Previews are made so.
/// The interpreter must be in `Mode::full` with no recorder; no other mode looks for a watcher.
class Watcher {
 public:
  Watcher() = default;
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  virtual ~Watcher() = default;

  /// Stands in for `run_plainly`.
  virtual bool step(const Effect& effect, Frame& frame) = 0;
  /// The event's numbers are final, and its verb comes next. False calls it off.
  virtual bool admit(const Event& event, std::vector<Derivation>& numbers) = 0;
  /// A replacement has cancelled the event.
  virtual void cancel(const Event& event, std::vector<Derivation>& numbers) = 0;
  /// May drop some of the rules that have fired: `Interpreter::reactions` from `first` on.
  virtual void sift(const Hook& hook, const Event& event, Value first) = 0;
  /// Works out one result of a pack's action.
  virtual Value result(const Event& event, Slot slot, const Expr& expr, Frame& frame) = 0;
};

}  // namespace cardtree::rules
