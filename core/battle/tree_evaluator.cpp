#include "core/battle/tree_evaluator.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <optional>

#include "core/battle/shown_state.hpp"
#include "core/rules/interpreter.hpp"

namespace cardtree {
namespace {

bool is_std_action(const Node& node, std::string_view full_id) {
  return node.action != nullptr && node.action->full_id == full_id;
}

bool starts_own_effects(const Node& node) {
  return is_std_action(node, "std:cast") || is_std_action(node, "std:trigger");
}

bool takes_hp(const Node& node) {
  return is_std_action(node, "std:attack") || is_std_action(node, "std:damage") ||
         is_std_action(node, "std:lose_hp");
}

/// For each node, how many of the tree's changes it sees.
std::vector<std::size_t> changes_seen(const ActionTree& tree) {
  std::vector<std::size_t> seen(tree.nodes.size());
  for (std::size_t place = 0; place < tree.changes.size(); ++place) {
    // Only the first run of a node's changes counts. Any others follow its children's.
    std::size_t& own = seen[tree.changes[place].node];
    own = own == 0 || own == place ? place + 1 : own;
  }
  std::size_t earlier = 0;
  for (NodeIndex node = 0; node < seen.size(); ++node) {
    while (earlier < tree.changes.size() && tree.changes[earlier].node <= node) {
      ++earlier;
    }
    seen[node] = seen[node] == 0 ? earlier : seen[node];
  }
  return seen;
}

}  // namespace

class TreeEvaluator::Impl {
 public:
  using Value = rules::Value;
  using Kind = rules::Kind;

  Impl(const compiler::TreeExpressions& linked, const ActionTree& tree, const Snapshot& before)
      : linked_(linked), tree_(tree), before_(before), seen_(changes_seen(tree)) {
    interpreter_.program = &linked.program();
    via_.reserve(tree.nodes.size());
    for (const Node& node : tree.nodes) {
      const auto inherited = node.parent == kNoNode ? std::nullopt : via_[node.parent];
      via_.push_back(starts_own_effects(node) ? node.card : inherited);
    }
  }

  [[nodiscard]] std::vector<NodeIndex> order() const {
    std::vector<NodeIndex> nodes(tree_.nodes.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    const auto key = [&](NodeIndex node) { return std::pair{seen_[node], node}; };
    if (!std::ranges::is_sorted(nodes, {}, key)) {
      std::ranges::sort(nodes, {}, key);
    }
    return nodes;
  }

  Result<double> evaluate(const compiler::TreeExpression& expression, NodeIndex node) {
    show_state(expression, node);
    rules::Event event;
    if (expression.reads_units) {
      event[rules::kSource] = shown_->unit(tree_.nodes[node].source);
      event[rules::kTarget] = target_of(node);
      event[rules::kVia] = shown_->card(via_[node]);
    }
    for (rules::Slot slot = rules::kFirstParam; slot < expression.event.slots_end(); ++slot) {
      event[slot] = read(node, expression.event.at(slot));
    }

    interpreter_.recover();
    rules::Frame frame;
    interpreter_.prepare(frame, 0);
    rules::set_context(frame, event.source(), rules::kNoCard, event.target());
    frame.event = &event;
    try {
      const Value value = rules::evaluate(*expression.code, frame);
      const Fraction exact = expression.code->type.kind == Kind::fraction
                                 ? rules::unpack_fraction(value)
                                 : Fraction{value};
      return static_cast<double>(exact.numerator) / static_cast<double>(exact.denominator);
    } catch (const rules::Fault& fault) {
      return fault.diagnostic;
    }
  }

 private:
  void show_state(const compiler::TreeExpression& expression, NodeIndex node) {
    if (!shown_) {
      shown_.emplace(linked_, before_, interpreter_.state);
    }
    assert(applied_ <= seen_[node] && "nodes must be asked about in `order`");
    if (!expression.reads_units) {
      return;
    }
    for (; applied_ < seen_[node]; ++applied_) {
      shown_->apply(tree_.changes[applied_]);
    }
    shown_->load_units();
    if (expression.reads_cards) {
      shown_->load_cards();
    }
  }

  /// Calls `visit` with each of the node's own effects. If it gives true, what lies under that
  /// effect is passed over.
  template <typename Visit>
  void for_effects(NodeIndex node, const Visit& visit) const {
    for (NodeIndex next = node + 1; next < tree_.nodes[node].end;) {
      next =
          starts_own_effects(tree_.nodes[next]) || visit(next) ? tree_.nodes[next].end : next + 1;
    }
  }

  [[nodiscard]] Value target_of(NodeIndex node) const {
    const auto first_target = [&](NodeIndex of) -> std::optional<UnitId> {
      const std::vector<UnitId> targets = tree_.targets(of);
      return targets.empty() ? std::nullopt : std::optional{targets.front()};
    };
    std::optional<UnitId> target = first_target(node);
    for (const bool hits_only : {true, false}) {
      if (!target) {
        for_effects(node, [&](NodeIndex effect) {
          if (!target && (!hits_only || takes_hp(tree_.nodes[effect]))) {
            target = first_target(effect);
          }
          return target.has_value();
        });
      }
    }
    return shown_->unit(target);
  }

  /// The node's own argument or result; else that of its hits; else that of its other effects.
  [[nodiscard]] Value read(NodeIndex node, const rules::Action::Parameter& part) const {
    const Node& action = tree_.nodes[node];
    if (part.name == "action") {
      return linked_.number_of(action.action, Kind::action);
    }
    std::optional<Value> found = read_own(node, part);
    if (part.name == "card" && part.type.kind == Kind::card) {
      return found.value_or(shown_->card(via_[node]));
    }
    for (const bool hits_only : {true, false}) {
      if (found) {
        break;
      }
      for_effects(node, [&](NodeIndex effect) {
        const auto own =
            !hits_only || takes_hp(tree_.nodes[effect]) ? read_own(effect, part) : std::nullopt;
        if (own && found && part.type.kind == Kind::integer) {
          found = std::clamp(*found + *own, -kMaxNumber, kMaxNumber);
        } else if (!found) {
          found = own;
        }
        return own.has_value();
      });
    }
    return found.value_or(0);
  }

  /// With several targets, a number is the greatest of theirs, and anything else is the first's.
  [[nodiscard]] std::optional<Value> read_own(NodeIndex node,
                                              const rules::Action::Parameter& part) const {
    std::optional<Value> found;
    for (const Datum& datum : tree_.data_of(node)) {
      if (datum.role != Datum::Role::target && datum.name == part.name) {
        const Value value = value_of(datum.value, part.type.kind);
        found = part.type.kind <= Kind::boolean ? std::max(found.value_or(value), value)
                                                : found.value_or(value);
      }
    }
    return found;
  }

  /// 0 if the datum is of another kind.
  [[nodiscard]] Value value_of(const Datum::Value& datum, Kind kind) const {
    if (const auto* number = std::get_if<int>(&datum)) {
      return kind == Kind::integer ? *number : 0;
    }
    if (const auto* truth = std::get_if<bool>(&datum)) {
      return kind <= Kind::boolean && *truth ? 1 : 0;
    }
    if (const auto* unit = std::get_if<UnitId>(&datum); unit != nullptr && kind == Kind::unit) {
      return shown_->unit(*unit);
    }
    if (const auto* card = std::get_if<CardId>(&datum); card != nullptr && kind == Kind::card) {
      return shown_->card(*card);
    }
    if (const auto* definition = std::get_if<const Definition*>(&datum)) {
      return linked_.number_of(*definition, kind);
    }
    const auto* word = std::get_if<std::string_view>(&datum);
    return word != nullptr ? value_of_word(*word, kind) : 0;
  }

  [[nodiscard]] Value value_of_word(std::string_view word, Kind kind) const {
    if (kind == Kind::side) {
      return word == "hero" ? rules::kHeroSide : rules::kEnemySide;
    }
    if (kind == Kind::variable) {
      const auto& variables = linked_.program().variables;
      const auto found = std::ranges::find_if(variables, [&](const rules::Variable& variable) {
        return variable.shown_as == word || variable.key == word;
      });
      return found == variables.end() ? 0 : found - variables.begin();
    }
    return kind == Kind::move ? shown_->move(word) : 0;
  }

  const compiler::TreeExpressions& linked_;
  const ActionTree& tree_;
  const Snapshot& before_;
  std::vector<std::size_t> seen_;
  /// For each node, the card, relic or potion whose effect it is.
  std::vector<std::optional<CardId>> via_;
  rules::Interpreter interpreter_;
  /// Made for the first expression. It holds the first `applied_` changes.
  std::optional<rules::ShownState> shown_;
  std::size_t applied_ = 0;
};

TreeEvaluator::TreeEvaluator(const compiler::TreeExpressions& linked, const ActionTree& tree,
                             const Snapshot& before)
    : impl_(std::make_unique<Impl>(linked, tree, before)) {}
TreeEvaluator::~TreeEvaluator() = default;

std::vector<NodeIndex> TreeEvaluator::order() const { return impl_->order(); }

Result<double> TreeEvaluator::evaluate(const compiler::TreeExpression& expression, NodeIndex node) {
  return impl_->evaluate(expression, node);
}

}  // namespace cardtree
