#include "core/rules/recorder.hpp"

#include "core/rules/keys.hpp"

namespace cardtree::rules {
namespace {

std::string_view name_in_tree(const Variable& variable) {
  return variable.shown_as.empty() ? variable.key : variable.shown_as;
}

}  // namespace

Recorder::Recorder(Interpreter& interpreter, ActionTree& tree, Detail detail, Unit speaker)
    : interpreter_(interpreter),
      program_(*interpreter.program),
      state_(interpreter.state),
      tree_(tree),
      explains_(detail == Detail::explained) {
  tree.nodes.clear();
  tree.data.clear();
  tree.changes.clear();
  tree.derivations.clear();
  tree.silences.clear();
  assert(interpreter.recorder == nullptr);
  interpreter.recorder = this;
  interpreter.mode = explains_ ? Mode::full : Mode::recorded;
  open(*interpreter.program->built_ins.command, nullptr, speaker);
}

Recorder::~Recorder() {
  interpreter_.recorder = nullptr;
  interpreter_.mode = Mode::unrecorded;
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
      show(append(tree_.data, param.blank), param.kind, value);
      ++count;
    }
  }
  event.node = current_;
  event.first_result = data_count_ + count;
  for (const Action::Record::Field& result : action.record.results) {
    append(tree_.data, result.blank);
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
  Node& node = tree_.nodes.back();
  if (event.target() != kNoUnit) {
    add_datum(node, kTargetDatum, state_.public_id(event.target()));
  }
  add_arguments(node, event);
}

void Recorder::open_set(const Call& call, Unit source, Unit unit, Value value) {
  const Action& action = call.action();
  const Variable& variable = program_.variables[call.prototype[kFirstParam]];
  Node& node = open(action, call.site, source, unit);
  node.subject = variable.definition;
  add_datum(node, action.record.params[0].blank, name_in_tree(variable));
  add_datum(node, action.record.params[1].blank, static_cast<int>(value));
  add_datum(node, action.record.results[0].blank,
            static_cast<int>(state_.unit(unit, variable.slot)));
}

void Recorder::open_trigger(const Reaction& reaction, const Event& cause) {
  Node& node = open(*program_.built_ins.trigger, reaction.rule->site, reaction.owner);
  node.subject = reaction.rule->definition;
  node.cause = cause.node;
  if (reaction.card != kNoCard) {
    node.card = public_id(reaction.card);
  }
  static constexpr Datum kBy{Datum::Role::argument, "by"};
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

void Recorder::finish() {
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
