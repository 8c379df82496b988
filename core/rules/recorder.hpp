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

  /// Opens the tree's root, and records for the machine for as long as it lives.
  Recorder(Machine& machine, ActionTree& tree, Detail detail, Unit speaker);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  [[nodiscard]] bool explains() const { return explains_; }
  [[nodiscard]] NodeIndex current() const { return current_; }
  [[nodiscard]] Mark mark() const;

  /// Opens one node for these events, which are of one action, and tells them of it.
  void open(std::span<Event> events);
  /// Opens the same node as an event would, for an action that is given no more than this.
  [[gnu::always_inline]] Node& open(const Action& action, const Json* site, Unit source,
                                    Unit target = 0) {
    Node& node = machine_.nodes.next();
    node.action = action.definition;
    node.subject = nullptr;
    node.move = {};
    node.site = site;
    node.parent = current_;
    node.cause = kNoNode;
    node.source = machine_.state.ids[source];
    node.card = std::optional<CardId>{};
    node.first_datum = data_count_;
    node.datum_count = 0;
    current_ = node_count_++;
    if (target != 0) {
      add_target(node, target);
    }
    return node;
  }
  /// The same, with a card as its first parameter.
  [[gnu::always_inline]] Node& open(const Action& action, const Json* site, Unit source,
                                    Unit target, Card card) {
    Node& node = open(action, site, source, target);
    node.card = public_id(card);
    node.subject = machine_.program->cards[machine_.state.cards[card].def].definition;
    add_argument(node, action.slots[0].name, public_id(card));
    return node;
  }
  /// For the node that was opened last.
  template <typename T>
  [[gnu::always_inline]] void add_argument(Node& node, std::string_view name, T value) {
    put(add(node, Datum::Role::argument, name), value);
  }
  void open_trigger(const Reaction& reaction, const Event& cause);
  void open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause);
  /// Links what has been waiting since the mark to an action's node, or to none.
  void resolve_awaited(const Mark& since, NodeIndex node);
  void note_results(const Event& event) {
    Datum* datum = machine_.data.written().data() + event.first_result;
    for (const Action::Shown& result : event.action->shown_results) {
      show(*datum++, result.kind, event[result.slot]);
    }
  }
  void close() {
    Node& node = machine_.nodes[current_];
    node.end = node_count_;
    current_ = node.parent;
  }
  /// The same, but drops a node that has no children and that nothing links to.
  void close_unless_empty();

  /// The fields that every change has; the caller fills in the rest.
  [[gnu::always_inline]] Change& change(Change::Kind kind, Unit unit, Value from, Value to) {
    Change& change = machine_.changes.next();
    change.kind = kind;
    change.unit = machine_.state.ids[unit];
    change.card = std::optional<CardId>{};
    change.node = current_;
    change.from = static_cast<int>(from);
    change.to = static_cast<int>(to);
    change.subject = nullptr;
    change.field = change.from_name = change.to_name = {};
    return change;
  }
  void explain(Derivation derivation) { tree_.derivations.push_back(std::move(derivation)); }
  void explain(Silence silence) { tree_.silences.push_back(std::move(silence)); }

  /// All so far is what earlier commands' trees held; the finished tree will leave it out.
  void resume_here(const Definition* asker);
  /// Closes whatever is open, and fills the tree.
  void finish();

 private:
  // Fields are stored one by one, since building a value and then copying it costs twice as much.
  [[gnu::always_inline]] Datum& add(Node& node, Datum::Role role, std::string_view name) {
    ++node.datum_count;
    ++data_count_;
    Datum& datum = machine_.data.next();
    datum.role = role;
    datum.name = name;
    return datum;
  }
  template <typename T>
  [[gnu::always_inline]] static void put(Datum& datum, T value) {
    std::construct_at(&datum.value, std::in_place_type<T>, value);
  }
  [[gnu::always_inline]] void add_target(Node& node, Unit target) {
    put(add(node, Datum::Role::target, "target"), machine_.state.public_id(target));
  }
  [[gnu::always_inline]] void show(Datum& datum, Kind kind, Value value) const {
    if (kind == Kind::integer) {
      put(datum, static_cast<int>(value));
    } else {
      datum.value = public_value(kind, value);
    }
  }
  void add_arguments(Node& node, Event& event);
  [[nodiscard]] Datum::Value public_value(Kind kind, Value value) const;
  void drop_before_resumption();

  Machine& machine_;
  ActionTree& tree_;
  bool explains_;
  NodeIndex current_ = kNoNode;
  /// The sizes of the tree's nodes and data, which would take a division to work out.
  NodeIndex node_count_ = 0;
  std::uint32_t data_count_ = 0;
  /// The latest node that an earlier sibling names as its cause.
  NodeIndex last_awaited_ = kNoNode;
  std::optional<Mark> resumed_;
};

/// The definition that a value of this kind stands for, or null.
const Definition* definition_of(const Program& program, Kind kind, Value value);

}  // namespace cardtree::rules
