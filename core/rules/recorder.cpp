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
  tree.nodes.clear();
  tree.data.clear();
  tree.changes.clear();
  tree.derivations.clear();
  tree.silences.clear();
  machine.recorder = this;
  push(*machine.program->known.command, speaker);
}

Recorder::~Recorder() { machine_.recorder = nullptr; }

Recorder::Mark Recorder::mark() const {
  return {tree_.nodes.size(), tree_.changes.size(), tree_.derivations.size(),
          tree_.silences.size()};
}

Node& Recorder::push(const Action& action, Unit source) {
  const auto index = static_cast<NodeIndex>(tree_.nodes.size());
  Node& node = tree_.nodes.emplace_back();
  node.action = action.definition;
  node.parent = std::exchange(current_, index);
  node.first_datum = static_cast<std::uint32_t>(tree_.data.size());
  if (source != 0) {
    node.source = machine_.state.public_id(source);
  }
  return node;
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

void Recorder::add_data(Event& event) {
  const Action& action = *event.action;
  if (event[kTarget] != 0) {
    tree_.data.push_back({Datum::Role::target, "target", machine_.state.public_id(event[kTarget])});
  }
  for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
    const Action::Parameter& param = action.at(slot);
    const bool is_idle = event[slot] == 0 && param.fallback != nullptr;
    if (!is_idle && !param.secret && !param.type.is_list) {
      tree_.data.push_back(
          {Datum::Role::argument, param.name, public_value(param.type.kind, event[slot])});
    }
  }
  event.first_result = static_cast<std::uint32_t>(tree_.data.size());
  for (Slot slot = action.params_end(); slot < action.slots_end(); ++slot) {
    if (!action.at(slot).type.is_list) {
      tree_.data.push_back({Datum::Role::result, action.at(slot).name, 0});
    }
  }
}

void Recorder::open(std::span<Event> events) {
  const Program& program = *machine_.program;
  const Event& first = events.front();
  const Action& action = *first.action;
  Node& node = push(action, first[kSource]);
  node.site = first.call != nullptr ? first.call->site : nullptr;
  const Type leading = action.param_count > 0 ? action.slots[0].type : Type{};
  if (leading.kind == Kind::card && !leading.is_list && first[kFirstParam] != 0) {
    node.card = public_id(first[kFirstParam]);
    node.subject = program.cards[machine_.state.cards[first[kFirstParam]].def].definition;
  } else if (&action == program.known.cast) {
    node.subject = program.units[machine_.state.unit(first[kSource], kUnitDef)].definition;
    node.move = program.move_names[first[kFirstParam + 2]].text;
  } else if (leading.kind >= Kind::card_def && !leading.is_list) {
    node.subject = definition_of(program, leading.kind, first[kFirstParam]);
  }
  for (Event& event : events) {
    event.node = current_;
    add_data(event);
  }
  node.datum_count = static_cast<std::uint32_t>(tree_.data.size()) - node.first_datum;
}

void Recorder::open(const Action& action, Unit source, const Json* site) {
  push(action, source).site = site;
}

void Recorder::open_trigger(const Reaction& reaction, const Event& cause) {
  Node& node = push(*machine_.program->known.trigger, reaction.owner);
  node.subject = reaction.rule->definition;
  node.site = reaction.rule->site;
  node.cause = cause.node;
  if (reaction.card != 0) {
    node.card = public_id(reaction.card);
  }
  tree_.data.push_back({Datum::Role::argument, "by", cause.action->definition});
  node.datum_count = 1;
}

void Recorder::open_deferred(const Effect& effect, Unit source, Card via, NodeIndex cause) {
  const Program& program = *machine_.program;
  Node& node = push(*program.known.trigger, source);
  node.subject = via != 0 ? program.cards[machine_.state.cards[via].def].definition : effect.home;
  node.site = effect.site;
  node.cause = cause;
  if (via != 0) {
    node.card = public_id(via);
  }
}

void Recorder::resolve_awaited(const Mark& since, NodeIndex node) {
  for (std::size_t place = since.nodes; place < tree_.nodes.size() && place != node;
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

void Recorder::note_results(const Event& event) {
  const Action& action = *event.action;
  std::size_t place = event.first_result;
  for (Slot slot = action.params_end(); slot < action.slots_end(); ++slot) {
    if (const Type& type = action.at(slot).type; !type.is_list) {
      tree_.data[place++].value = public_value(type.kind, event[slot]);
    }
  }
}

void Recorder::close() {
  Node& node = tree_.nodes[current_];
  node.end = static_cast<NodeIndex>(tree_.nodes.size());
  current_ = node.parent;
}

void Recorder::close_unless_empty() {
  const NodeIndex node = current_;
  close();
  if (node + 1 != tree_.nodes.size() || node == last_awaited_) {
    return;
  }
  tree_.data.resize(tree_.nodes.back().first_datum);
  tree_.nodes.pop_back();
  const auto hand_up = [&](auto& notes) {
    for (auto note = notes.rbegin(); note != notes.rend() && note->node == node; ++note) {
      note->node = current_;
    }
  };
  hand_up(tree_.derivations);
  hand_up(tree_.silences);
}

Change& Recorder::change(Change::Kind kind, Unit unit, Value from, Value to) {
  Change& change = tree_.changes.emplace_back();
  change.kind = kind;
  change.node = current_;
  change.from = static_cast<int>(from);
  change.to = static_cast<int>(to);
  if (unit != 0) {
    change.unit = machine_.state.public_id(unit);
  }
  return change;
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
    resolve_awaited({tree_.nodes.size()}, kNoNode);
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
