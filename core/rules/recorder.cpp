#include "core/rules/recorder.hpp"

#include "core/rules/calls.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::rules {

Recorder::Recorder(Interpreter& interpreter, ActionTree& tree, Detail detail, Unit speaker)
    : interpreter_(interpreter),
      program_(*interpreter.program),
      state_(interpreter.state),
      tree_(tree),
      explains_(detail == Detail::explained) {
  tree.derivations.clear();
  tree.silences.clear();
  assert(interpreter.recorder == nullptr);
  interpreter.recorder = this;
  interpreter.mode = explains_ ? Mode::full : Mode::recorded;
  begin(speaker);
}

Recorder::~Recorder() {
  interpreter_.recorder = nullptr;
  interpreter_.mode = Mode::unrecorded;
}

void Recorder::grow_data() {
  constexpr std::size_t kForOneEvent = 1 + kMaxSlots;
  if (tree_.data.capacity() <= data_count_ + kForOneEvent) {
    tree_.data.reserve(std::max(kFirstBytes / sizeof(Datum), 4 * std::size_t{data_count_}) +
                       (data_count_ > 0 ? kForOneEvent : 0));
  }
  data_to_spare_ = static_cast<std::uint32_t>(tree_.data.capacity() - kForOneEvent);
}

Recorder::Mark Recorder::mark() const {
  return {node_count_, tree_.changes.size(), tree_.derivations.size(), tree_.silences.size()};
}

void Recorder::show_other(Datum& datum, Kind kind, Value value) const {
  if (kind == Kind::boolean) {
    put(datum, value != 0);
  } else if (value == 0) {
    put(datum, std::monostate{});
  } else if (kind == Kind::card) {
    put(datum, public_id(as_card(value)));
  } else if (kind == Kind::unit) {
    put(datum, state_.public_id(as_unit(value)));
  } else if (kind == Kind::tile) {
    put(datum, static_cast<int>(value));
  } else if (kind == Kind::move) {
    put(datum, program_.move_names[value].text);
  } else if (kind == Kind::side) {
    put(datum, std::string_view{value == kHeroSide ? "hero" : "enemy"});
  } else if (kind == Kind::battle && program_.battles[value].definition == nullptr) {
    put(datum, std::string_view{program_.battles[value].key});
  } else if (kind == Kind::variable) {
    put(datum, name_in_tree(program_.variables[value]));
  } else {
    put(datum, definition_of(program_, kind, value));
  }
}

[[gnu::always_inline]] inline void Recorder::add_arguments(Node& node, Event& event) {
  const Action& action = *event.action;
  std::uint32_t count = 0;
  for (const Action::Record::Field& param : action.record.params) {
    if (const Value value = event[param.slot]; value != 0 || !param.is_optional) {
      show(add_within_capacity(tree_.data, param.blank), param.kind, value);
      ++count;
    }
  }
  event.node = current_;
  event.first_result = data_count_ + count;
  for (const Action::Record::Field& result : action.record.results) {
    add_within_capacity(tree_.data, result.blank);
    ++count;
  }
  node.datum_count += count;
  data_count_ += count;
}

void Recorder::open(Event& event) {
  const Action& action = *event.action;
  const Value first = event[kFirstParam];
  Node& node = open(action, event.call != nullptr ? event.call->site : nullptr, event.source(),
                    event.target());
  if (action.record.subject_kind >= Kind::card_def) {
    node.subject = definition_of(program_, action.record.subject_kind, first);
  } else if (action.record.subject_kind == Kind::card && first != 0) {
    node.card = public_id(as_card(first));
    node.subject = definition_of_card(as_card(first));
  } else if (&action == program_.built_ins.cast) {
    node.subject = program_.units[state_.unit(event.source(), kUnitDef)].definition;
    node.move = program_.move_names[event[slot_of("cast.move")]].text;
  }
  add_arguments(node, event);
}

void Recorder::add(Event& event) {
  make_room_for_event();
  Node& node = tree_.nodes.back();
  if (event.target() != kNoUnit) {
    add_datum(node, kTargetDatum, state_.public_id(event.target()));
  }
  add_arguments(node, event);
}

void Recorder::open_for_each(const Call& call, Unit source, List targets) {
  const auto target = [&](Value place) { return as_unit(interpreter_.item(targets, place)); };
  Node& node =
      open(call.action(), call.site, source_for(call.action(), source, target(0)), target(0));
  for (Value place = 1; place < targets.count; ++place) {
    make_room_for_event();
    add_datum(node, kTargetDatum, state_.public_id(target(place)));
  }
}

void Recorder::open_move_cast(Unit unit, Unit target, Value move) {
  const Action& cast = *program_.built_ins.cast;
  Node& node = open(cast, nullptr, unit, target);
  node.subject = program_.units[state_.unit(unit, kUnitDef)].definition;
  node.move = program_.move_names[move].text;
  static constexpr Datum kNoCardDatum{Datum::Role::argument,
                                      verb_row("cast")->params.all()[0].name};
  add_datum(node, kNoCardDatum, std::monostate{});
  add_datum(node, cast.record.params[2].blank, node.move);
}

inline Change Recorder::blank_move(Value from_zone, Arrival to) const {
  Change blank = program_.zones[to.zone].blank_arrival;
  blank.unit = state_.ids[to.owner];
  blank.card = CardId{};
  blank.node = current_;
  blank.from_name = program_.zones[from_zone].shown_as;
  return blank;
}

void Recorder::move_all(std::span<const Card> cards, Value from_zone, Arrival to) {
  const Change blank = blank_move(from_zone, to);
  const int step = program_.zones[to.zone].secret ? 0 : 1;
  int place = step == 0 ? -1 : static_cast<int>(to.place);
  std::vector<Change>& changes = tree_.changes;
  const CardDef* defs = program_.cards.data();
  const CardPlace* places = state_.cards.data();
  for (const Card card : cards) {
    Change& change = append(changes, blank);
    change.card = public_id(card);
    change.to = std::exchange(place, place + step);
    change.subject = defs[places[card].def].definition;
  }
}

void Recorder::draw_all(std::span<const Card> cards, Unit source, Arrival to) {
  const Action& draw = *program_.built_ins.draw_card;
  ActionTree& tree = tree_;
  move_all(cards, program_.built_ins.draw_pile, to);
  Node blank = draw.record.blank;
  blank.parent = current_;
  blank.source = state_.ids[source];
  blank.datum_count = 2;
  Datum target = kTargetDatum;
  overwrite(target, state_.public_id(to.owner));
  const Datum& drawn = draw.record.params[0].blank;
  for (Change& change : std::span{tree.changes}.last(cards.size())) {
    make_room_for_event();
    Node& node = append(tree.nodes, blank);
    node.subject = change.subject;
    node.card = change.card;
    node.first_datum = std::exchange(data_count_, data_count_ + 2);
    change.node = node_count_++;
    node.end = node_count_;
    add_within_capacity(tree.data, target);
    overwrite(add_within_capacity(tree.data, drawn), change.card.value_or(CardId{}));
  }
}

void Recorder::open_trigger(const Reaction& reaction, const Event& cause) {
  Node& node = open(*program_.built_ins.trigger, reaction.rule->site, reaction.owner);
  node.subject = reaction.rule->definition;
  node.cause = cause.node;
  if (reaction.card != kNoCard) {
    node.card = public_id(reaction.card);
  }
  static constexpr Datum kBy{Datum::Role::argument, "by", static_cast<const Definition*>(nullptr)};
  add_datum(node, kBy, cause.action->definition);
}

void Recorder::open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause) {
  Node& node = open(*program_.built_ins.trigger, effect.site, source);
  node.subject = via != kNoCard ? definition_of_card(via) : effect.home;
  node.cause = cause;
  if (via != kNoCard) {
    node.card = public_id(via);
  }
}

void Recorder::resolve_awaited(const Mark& since, NodeIndex node) {
  for (std::size_t place = since.nodes; place < node_count_ && place != node;
       place = tree_.nodes[place].end) {
    if (tree_.nodes[place].cause == kAwaited) {
      tree_.nodes[place].cause = last_awaited_ = node;
    }
  }
  const auto resolve = [&](auto& notes, std::size_t first) {
    for (auto& note : std::span{notes}.subspan(first)) {
      if (note.node == kAwaited) {
        note.node = node != kNoNode ? node : current_;
      }
    }
  };
  if (explains_) {
    resolve(tree_.derivations, since.derivations);
    resolve(tree_.silences, since.silences);
  }
}

void Recorder::close_for(const Action& action) {
  const NodeIndex node = current_;
  close();
  if (!action.is_signal || node + 1 != node_count_ || node == last_awaited_) {
    return;
  }
  data_count_ = tree_.nodes[node].first_datum;
  tree_.data.resize(data_count_);
  tree_.nodes.pop_back();
  --node_count_;
  const auto hand_up = [&](auto& notes) {
    for (auto note = notes.rbegin(); note != notes.rend() && note->node == node; ++note) {
      note->node = current_;
    }
  };
  hand_up(tree_.derivations);
  hand_up(tree_.silences);
}

void Recorder::resume_here(const Definition* asker) {
  resumed_ = mark();
  tree_.nodes[0].subject = asker;
}

void Recorder::pause_here() {
  ActionTree unfinished = tree_;
  const NodeIndex open_node = current_;
  finish();
  paused_ = std::make_unique<ActionTree>(std::exchange(tree_, std::move(unfinished)));
  current_ = open_node;
  data_to_spare_ = 0;
}

void Recorder::finish() {
  if (paused_) {
    tree_ = std::move(*paused_);
    return;
  }
  if (current_ != 0 || explains_) {
    for (Node& node : tree_.nodes) {
      node.cause = node.cause == kAwaited ? kNoNode : node.cause;
    }
    resolve_awaited({node_count_}, kNoNode);
  }
  while (current_ != kNoNode) {
    close();
  }
  if (resumed_) {
    drop_before_resumption();
  }
}

/// Keeps the root, which adopts what the dropped nodes would have held.
void Recorder::drop_before_resumption() {
  const auto first = static_cast<NodeIndex>(resumed_->nodes);
  const auto renumber = [&](NodeIndex node) { return node < first ? 0 : node - first + 1; };
  tree_.nodes.erase(tree_.nodes.begin() + 1, tree_.nodes.begin() + first);
  for (Node& node : tree_.nodes) {
    node.parent = node.parent == kNoNode ? kNoNode : renumber(node.parent);
    node.cause = node.cause == kNoNode ? kNoNode : renumber(node.cause);
    node.end = renumber(node.end);
  }
  const auto keep_from = [&](auto& notes, std::size_t from) {
    notes.erase(notes.begin(), notes.begin() + static_cast<std::ptrdiff_t>(from));
    for (auto& note : notes) {
      note.node = renumber(note.node);
    }
  };
  keep_from(tree_.changes, resumed_->changes);
  keep_from(tree_.derivations, resumed_->derivations);
  keep_from(tree_.silences, resumed_->silences);
}

}  // namespace cardtree::rules
