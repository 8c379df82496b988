#pragma once

#include "core/rules/interpreter.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {

inline std::string_view name_in_tree(const Variable& variable) {
  return variable.shown_as.empty() ? variable.key : variable.shown_as;
}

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

  /// A `before` trigger runs before its action has a node. Until then, this stands for that node.
  static constexpr NodeIndex kAwaited = kNoNode - 1;

  /// Opens the tree's root, and records for the interpreter for as long as it lives.
  Recorder(Interpreter& interpreter, ActionTree& tree, Detail detail, Unit speaker);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Once a tree is finished, begins the next command's in its place.
  [[gnu::always_inline]] void begin(Unit speaker) {
    tree_.nodes.clear();
    tree_.data.clear();
    tree_.changes.clear();
    node_count_ = data_count_ = 0;
    current_ = last_awaited_ = kNoNode;
    open(*program_.built_ins.command, nullptr, speaker);
  }

  [[nodiscard]] bool explains() const { return explains_; }
  [[nodiscard]] NodeIndex current() const { return current_; }
  [[nodiscard]] Mark mark() const;

  /// Opens a node for the event, and tells the event of it.
  void open(Event& event);
  /// Adds another event of the same action to the node that was opened last.
  void add(Event& event);
  /// Opens the same node as an event would, for an action that is given no more than this.
  [[gnu::always_inline]] Node& open(const Action& action, const Json* site, Unit source,
                                    Unit target = kNoUnit) {
    make_room_for_event();
    Node& node = append(tree_.nodes, action.record.blank);
    node.site = site;
    node.parent = current_;
    node.source = state_.ids[source];
    node.first_datum = data_count_;
    current_ = node_count_++;
    if (target != kNoUnit) {
      add_datum(node, kTargetDatum, state_.public_id(target));
    }
    return node;
  }
  /// The same, with a card as its first parameter.
  [[gnu::always_inline]] Node& open(const Action& action, const Json* site, Unit source,
                                    Unit target, Card card) {
    Node& node = open(action, site, source, target);
    node.card = public_id(card);
    node.subject = definition_of_card(card);
    add_datum(node, action.record.params[0].blank, public_id(card));
    return node;
  }
  /// For the node that was opened last, which has room for one event's data. The blank must hold a
  /// `T` already.
  template <typename T>
  [[gnu::always_inline]] void add_datum(Node& node, const Datum& blank, T value) {
    ++node.datum_count;
    ++data_count_;
    overwrite(add_within_capacity(tree_.data, blank), value);
  }
  /// The same for whole numbers, one for each of the fields from `field` on.
  [[gnu::always_inline]] void add_numbers(Node& node, const Action::Record::Field* field,
                                          auto... numbers) {
    node.datum_count += sizeof...(numbers);
    data_count_ += sizeof...(numbers);
    std::vector<Datum>& data = tree_.data;
    (put_number(add_within_capacity(data, field++->blank), numbers), ...);
  }
  /// Adds an action's results, all 0 until `set_numbers`, and gives the place of the first.
  template <std::size_t Count>
  [[gnu::always_inline]] std::uint32_t add_results(Node& node, const Action::Record& record) {
    assert(record.results.size() == Count);
    const Action::Record::Field* fields = record.results.data();
    std::vector<Datum>& data = tree_.data;
#pragma GCC unroll 8
    for (std::size_t place = 0; place < Count; ++place) {
      add_within_capacity(data, fields[place].blank);
    }
    node.datum_count += Count;
    return std::exchange(data_count_, data_count_ + Count);
  }
  [[gnu::always_inline]] void set_numbers(std::uint32_t first, auto... numbers) {
    Datum* datum = &tree_.data[first];
    (put_number(*datum++, numbers), ...);
  }
  /// The rest of the node of a `set` or a `change` that is not on a card.
  [[gnu::always_inline]] void add_assignment(Node& node, const Action& action,
                                             const Variable& variable, Value given, Value before) {
    node.subject = variable.definition;
    add_datum(node, action.record.params[0].blank, name_in_tree(variable));
    add_numbers(node, &action.record.params[1], given);
    add_numbers(node, action.record.results.data(), before);
  }
  /// The node of a `move_card` of these cards to the top of a zone.
  template <typename Number>
  [[gnu::always_inline]] void open_move(const Call& call, Unit source,
                                        std::span<const Number> cards) {
    const Action& action = call.action();
    const Definition* zone = program_.zones[call.prototype[slot_of("move_card.zone")]].definition;
    Node& node = open(action, call.site, source, kNoUnit, as_card(cards.front()));
    add_datum(node, action.record.params[1].blank, zone);
    for (const Number card : cards.subspan(1)) {
      make_room_for_event();
      add_datum(node, action.record.params[0].blank, public_id(as_card(card)));
      add_datum(node, action.record.params[1].blank, zone);
    }
  }
  /// The one node of a batch in which `source` aims a call with no parameters at each target.
  void open_for_each(const Call& call, Unit source, List targets);
  /// The node of the `cast` of a unit's move.
  void open_move_cast(Unit unit, Unit target, Value move);
  void open_trigger(const Reaction& reaction, const Event& cause);
  void open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause);
  /// Links what has been waiting since the mark to an action's node, or to none.
  void resolve_awaited(const Mark& since, NodeIndex node);
  void note_results(const Event& event) {
    Datum* datum = tree_.data.data() + event.first_result;
    for (const Action::Record::Field& result : event.action->record.results) {
      show(*datum++, result.kind, event[result.slot]);
    }
  }
  void close() {
    assert(current_ != kNoNode);
    Node& node = tree_.nodes[current_];
    node.end = node_count_;
    current_ = node.parent;
  }
  /// The same, but drops the node of a signal that has no children and that nothing links to.
  void close_for(const Action& action);

  /// The fields that every change has; the caller fills in the rest.
  [[gnu::always_inline]] Change& change(Change::Kind kind, Unit unit, Value from, Value to) {
    Change& change = append(tree_.changes, kBlankChange);
    change.kind = kind;
    change.unit = state_.ids[unit];
    change.node = current_;
    change.from = static_cast<int>(from);
    change.to = static_cast<int>(to);
    return change;
  }
  /// A change to a unit's variable, if it is one and snapshots show it.
  [[gnu::always_inline]] void set_on_unit(const Variable& variable, Unit unit, Value to) {
    if (const Value from = state_.unit(unit, variable.slot);
        from != to && !variable.shown_as.empty()) {
      Change& change = append(tree_.changes, variable.blank_change);
      change.unit = state_.ids[unit];
      change.node = current_;
      change.from = static_cast<int>(from);
      change.to = static_cast<int>(to);
    }
  }
  /// Where a card has come to lie, counted from the bottom.
  struct Arrival {
    Unit owner = kNoUnit;
    Value zone = 0;
    Value place = 0;
  };
  [[gnu::always_inline]] void move(Card card, Value from_zone, Arrival to) {
    const Zone& zone = program_.zones[to.zone];
    Change& change = append(tree_.changes, zone.blank_arrival);
    change.unit = state_.ids[to.owner];
    change.card = public_id(card);
    change.node = current_;
    change.to = zone.secret ? -1 : static_cast<int>(to.place);
    change.subject = definition_of_card(card);
    change.from_name = program_.zones[from_zone].shown_as;
  }
  /// The moves of several cards of one zone, in order, to places from `to.place` up.
  void move_all(std::span<const Card> cards, Value from_zone, Arrival to);
  /// The same from the draw pile, each inside a `draw_card` node of its own.
  void draw_all(std::span<const Card> cards, Unit source, Arrival to);
  void explain(Derivation derivation) { tree_.derivations.push_back(std::move(derivation)); }
  void explain(Silence silence) { tree_.silences.push_back(std::move(silence)); }

  /// Marks where a command goes on after a choice. The finished tree leaves out all before it,
  /// which an earlier tree has shown.
  void resume_here(const Definition* asker);
  /// Marks where a command stops at a choice. The finished tree leaves out all after it.
  void pause_here();
  /// Closes whatever is open.
  void finish();
  /// The same for a command that is not explained, and that neither resumed nor paused.
  void finish_plainly() {
    assert(current_ == 0 && !explains_ && !resumed_ && !paused_);
    tree_.nodes.front().end = node_count_;
  }

 private:
  static constexpr Datum kTargetDatum{Datum::Role::target, "target", UnitId{}};
  static constexpr Change kBlankChange{};

  /// `push_back`, in a form that is small enough to inline everywhere. An entry is copied from a
  /// blank and then filled in, since building it first and copying it costs twice as much.
  template <typename T>
  [[gnu::always_inline]] static T& append(std::vector<T>& entries, const T& blank) {
    if (entries.size() == entries.capacity()) [[unlikely]] {
      grow(entries);
    }
    if (entries.size() == entries.capacity()) {
      __builtin_unreachable();
    }
    T* const entry = entries.data() + entries.size();
    entries.push_back(blank);
    return *entry;
  }
  /// Makes sure that a target and all of an action's slots can be added to the data.
  [[gnu::always_inline]] void make_room_for_event() {
    if (data_count_ >= data_to_spare_) [[unlikely]] {
      grow_data();
    }
  }
  void grow_data();
  template <typename T>
  [[gnu::noinline, gnu::cold]] static void grow(std::vector<T>& entries) {
    entries.reserve(std::max<std::size_t>(kFirstBytes / sizeof(T), entries.size() * 4));
  }
  /// Enough for most cards, and little enough for the allocator's quick path.
  static constexpr std::size_t kFirstBytes = 1024;

  template <typename T>
  [[gnu::always_inline]] static void put(Datum& datum, T value) {
    std::construct_at(&datum.value, std::in_place_type<T>, value);
  }
  /// The same for a datum that holds a `T` already.
  template <typename T>
  [[gnu::always_inline]] static void overwrite(Datum& datum, T value) {
    assert(std::holds_alternative<T>(datum.value));
    if (!std::holds_alternative<T>(datum.value)) {
      __builtin_unreachable();
    }
    std::get<T>(datum.value) = value;
  }
  [[gnu::always_inline]] static void put_number(Datum& datum, Value number) {
    overwrite(datum, static_cast<int>(number));
  }
  [[gnu::always_inline]] void show(Datum& datum, Kind kind, Value value) const {
    if (kind == Kind::integer) {
      put(datum, static_cast<int>(value));
    } else {
      show_other(datum, kind, value);
    }
  }
  void show_other(Datum& datum, Kind kind, Value value) const;
  [[nodiscard]] const Definition* definition_of_card(Card card) const {
    return program_.cards[state_.cards[card].def].definition;
  }
  /// What the changes of all cards that go this way have in common.
  [[nodiscard]] Change blank_move(Value from_zone, Arrival to) const;
  void add_arguments(Node& node, Event& event);
  void drop_before_resumption();

  Interpreter& interpreter_;
  const Program& program_;
  const State& state_;
  ActionTree& tree_;
  bool explains_;
  NodeIndex current_ = kNoNode;
  /// The sizes of the tree's nodes and data, which would take a division to work out.
  NodeIndex node_count_ = 0;
  std::uint32_t data_count_ = 0;
  /// While there are fewer data than this, one event's more will fit.
  std::uint32_t data_to_spare_ = 0;
  /// The latest node that an earlier sibling names as its cause.
  NodeIndex last_awaited_ = kNoNode;
  std::optional<Mark> resumed_;
  std::unique_ptr<ActionTree> paused_;
};

}  // namespace cardtree::rules
