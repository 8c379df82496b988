#include "core/rules/recorder.hpp"

namespace cardtree::rules {

const Definition* definition_of(const Program& program, Kind kind, Value value) {
  switch (kind) {
    case Kind::card_def:
      return program.cards[value].definition;
    case Kind::unit_def:
      return program.units[value].definition;
    case Kind::status:
      return program.statuses[value].definition;
    case Kind::keyword:
      return program.keywords[value].definition;
    case Kind::zone:
      return program.zones[value].definition;
    case Kind::card_type:
      return program.card_types[value];
    case Kind::action:
      return value != 0 ? program.actions[value]->definition : nullptr;
    case Kind::variable:
      return program.variables[value].definition;
    default:
      return nullptr;
  }
}

Recorder::Recorder(Machine& machine, ActionTree& tree, Detail detail, Unit speaker)
    : machine_(machine), tree_(tree), explains_(detail == Detail::explained) {
  machine.nodes.rewind();
  machine.data.rewind();
  machine.changes.rewind();
  tree.derivations.clear();
  tree.silences.clear();
  machine.recorder = this;
  machine.pace = explains_ ? kWatched : kRecorded;
  open(*machine.program->known.command, nullptr, speaker);
}

Recorder::~Recorder() {
  machine_.recorder = nullptr;
  machine_.pace = kUnwatched;
}

Recorder::Mark Recorder::mark() const {
  return {node_count_, machine_.changes.written().size(), tree_.derivations.size(),
          tree_.silences.size()};
}

Datum::Value Recorder::public_value(Kind kind, Value value) const {
  const Program& program = *machine_.program;
  if (kind == Kind::integer) {
    return static_cast<int>(value);
  }
  if (kind == Kind::boolean) {
    return value != 0;
  }
  if (value == 0) {
    return {};
  }
  switch (kind) {
    case Kind::unit:
      return machine_.state.public_id(value);
    case Kind::card:
      return public_id(value);
    case Kind::move:
      return program.move_names[value].text;
    case Kind::side:
      return std::string_view{value == kHeroSide ? "hero" : "enemy"};
    case Kind::variable: {
      const Variable& variable = program.variables[value];
      return variable.shown_as.empty() ? std::string_view{variable.key} : variable.shown_as;
    }
    default:
      return definition_of(program, kind, value);
  }
}

[[gnu::always_inline]] inline void Recorder::add_arguments(Node& node, Event& event) {
  const Action& action = *event.action;
  for (const Action::Shown& param : action.shown_params) {
    if (event[param.slot] != 0 || !param.is_optional) {
      show(add(node, Datum::Role::argument, param.name), param.kind, event[param.slot]);
    }
  }
  event.node = current_;
  event.first_result = data_count_;
  for (const Action::Shown& result : action.shown_results) {
    put(add(node, Datum::Role::result, result.name), 0);
  }
}

void Recorder::open(std::span<Event> events) {
  const Program& program = *machine_.program;
  const Event& first = events.front();
  const Action& action = *first.action;
  Node& node = open(action, first.call != nullptr ? first.call->site : nullptr, first[kSource]);
  if (action.leads_with == Kind::card && first[kFirstParam] != 0) {
    node.card = public_id(first[kFirstParam]);
    node.subject = program.cards[machine_.state.cards[first[kFirstParam]].def].definition;
  } else if (&action == program.known.cast) {
    node.subject = program.units[machine_.state.unit(first[kSource], kUnitDef)].definition;
    node.move = program.move_names[first[kFirstParam + 2]].text;
  } else if (action.leads_with >= Kind::card_def) {
    node.subject = definition_of(program, action.leads_with, first[kFirstParam]);
  }
  for (Event& event : events) {
    if (event[kTarget] != 0) {
      add_target(node, event[kTarget]);
    }
    add_arguments(node, event);
  }
}

void Recorder::open_trigger(const Reaction& reaction, const Event& cause) {
  Node& node = open(*machine_.program->known.trigger, reaction.rule->site, reaction.owner);
  node.subject = reaction.rule->definition;

  node.cause = cause.node;
  if (reaction.card != 0) {
    node.card = public_id(reaction.card);
  }
  add_argument(node, "by", cause.action->definition);
}

void Recorder::open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause) {
  const Program& program = *machine_.program;
  Node& node = open(*program.known.trigger, effect.site, source);
  node.subject = via != 0 ? program.cards[machine_.state.cards[via].def].definition : effect.home;

  node.cause = cause;
  if (via != 0) {
    node.card = public_id(via);
  }
}

void Recorder::resolve_awaited(const Mark& since, NodeIndex node) {
  for (std::size_t place = since.nodes; place < node_count_ && place != node;
       place = machine_.nodes[place].end) {
    if (machine_.nodes[place].cause == kAwaited) {
      machine_.nodes[place].cause = last_awaited_ = node;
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

void Recorder::close_unless_empty() {
  const NodeIndex node = current_;
  close();
  if (node + 1 != node_count_ || node == last_awaited_) {
    return;
  }
  data_count_ = machine_.nodes[node].first_datum;
  machine_.data.rewind(data_count_);
  machine_.nodes.rewind(--node_count_);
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
  machine_.nodes[0].subject = asker;
}

void Recorder::finish() {
  if (current_ != 0 || explains_) {
    for (Node& node : machine_.nodes.written()) {
      node.cause = node.cause == kAwaited ? kNoNode : node.cause;
    }
    resolve_awaited({node_count_}, kNoNode);
  }
  while (current_ != kNoNode) {
    close();
  }
  const auto fill = [](auto& items, auto written) {
    items.assign(written.data(), written.data() + written.size());
  };
  fill(tree_.nodes, machine_.nodes.written());
  fill(tree_.data, machine_.data.written());
  fill(tree_.changes, machine_.changes.written());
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
