#pragma once

#include "core/rules/machine.hpp"

namespace cardtree::rules {

/// Writes one command's action tree. It only watches: nothing here changes what happens.
class Recorder {
 public:
  /// How far the tree had come at some moment.
  struct Mark {
    std::size_t nodes = 0;
    std::size_t changes = 0;
    std::size_t derivations = 0;
    std::size_t silences = 0;
  };

  /// The cause or node of what comes before an action, until that action has its node.
  static constexpr NodeIndex kAwaited = kNoNode - 1;

  /// Empties the tree, opens its root, and records for the machine for as long as it lives.
  Recorder(Machine& machine, ActionTree& tree, Detail detail, Unit speaker);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  [[nodiscard]] bool explains() const { return explains_; }
  [[nodiscard]] NodeIndex current() const { return current_; }
  [[nodiscard]] Mark mark() const;

  /// Opens one node for these events, which are of one action, and tells them of it.
  void open(std::span<Event> events);
  /// Opens a node that has no event.
  void open(const Action& action, Unit source, const Json* site);
  void open_trigger(const Reaction& reaction, const Event& cause);
  void open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause);
  /// Links what has been waiting since the mark to an action's node, or to none.
  void resolve_awaited(const Mark& since, NodeIndex node);
  void note_results(const Event& event);
  void close();
  /// The same, but drops a node that has no children and that nothing links to.
  void close_unless_empty();

  /// The fields that every change has; the caller fills in the rest.
  Change& change(Change::Kind kind, Unit unit, Value from, Value to);
  void explain(Derivation derivation) { tree_.derivations.push_back(std::move(derivation)); }
  void explain(Silence silence) { tree_.silences.push_back(std::move(silence)); }

  /// All so far is what earlier commands' trees held; the finished tree will leave it out.
  void resume_here(const Definition* asker);
  /// Closes whatever is open.
  void finish();

 private:
  Node& push(const Action& action, Unit source);
  void add_data(Event& event);
  [[nodiscard]] Datum::Value public_value(Kind kind, Value value) const;
  void drop_before_resumption();

  Machine& machine_;
  ActionTree& tree_;
  bool explains_;
  NodeIndex current_ = kNoNode;
  /// The latest node that an earlier sibling names as its cause.
  NodeIndex last_awaited_ = kNoNode;
  std::optional<Mark> resumed_;
};

/// The definition that a value of this kind stands for, or null.
const Definition* definition_of(const Program& program, Kind kind, Value value);

}  // namespace cardtree::rules
