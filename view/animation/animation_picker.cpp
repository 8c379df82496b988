#include "view/animation/animation_picker.hpp"

#include <algorithm>
#include <cassert>

#include "core/base/generator.hpp"
#include "view/animation/tree_facts.hpp"

namespace cardtree::view {
namespace {

bool is_debuff(const Definition* status) {
  return status != nullptr &&
         std::ranges::any_of(status->body["keywords"].items(), [](const Json& keyword) {
           return keyword.text() == "debuff" || keyword.text() == "std:debuff";
         });
}

bool took_no_hp(const ActionTree& tree, NodeIndex node) {
  const auto is_hp_lost = [](const Datum& datum) {
    const int* lost = std::get_if<int>(&datum.value);
    return datum.name == "hp_lost" && lost != nullptr && *lost > 0;
  };
  return is_hit(tree.nodes[node]) && std::ranges::none_of(tree.data_of(node), is_hp_lost);
}

}  // namespace

AnimationPicker::AnimationPicker(const ActionTree& tree, const Snapshot& before,
                                 const Catalog& catalog, const BattleAppearance& appearances,
                                 std::uint64_t seed, PickTrace* trace)
    : tree_(tree),
      catalog_(catalog),
      appearances_(appearances),
      seed_(seed),
      lowers_(tree.nodes.size()),
      picks_(tree.nodes.size()) {
  for (std::size_t left = tree.changes.size(); left > 0; --left) {
    const Change& change = tree.changes[left - 1];
    lowers_[change.node] = change.to < change.from;
  }
  std::vector<NodeIndex> order;
  if (const auto* linked = catalog.expressions().linked()) {
    order = evaluator_.emplace(*linked, tree, before).order();
  }
  for (NodeIndex place = 0; place < tree.nodes.size(); ++place) {
    const NodeIndex node = order.empty() ? place : order[place];
    pick(node, trace != nullptr && trace->node == node ? trace : nullptr);
  }
}

void AnimationPicker::pick(NodeIndex node, PickTrace* trace) {
  const Definition* action = tree_.nodes[node].action;
  const auto [own, owner] = own_animation(node);
  Pick& picked = picks_[node];
  const Variant* written = own == nullptr ? nullptr : pick_variant(*own, node, trace);
  // A unit's own animation may cover only some hits or deaths, and leave the rest to the action's.
  const bool gives_way = written == nullptr && owner >= PickTrace::Owner::hit_unit;
  const bool is_own = own != nullptr && !gives_way;
  picked.animation = is_own || action == nullptr ? own : catalog_.animation_of(*action);
  if (picked.animation == nullptr) {
    return;
  }
  if (trace != nullptr) {
    trace->owner = is_own ? owner : PickTrace::Owner::action;
    if (!is_own) {
      trace->unsuited = own;
      trace->passed_over.clear();
    }
  }
  if (!is_own) {
    written = pick_variant(*picked.animation, node, trace);
  }
  picked.variant = work_out(written, node, trace);
  if (picked.variant == nullptr || action == nullptr ||
      !std::ranges::all_of(picked.variant->parts, &PartLook::empty, &Part::look)) {
    return;
  }
  if (const Animation* standard = catalog_.std_animation_of(*action)) {
    picked.standard = work_out(pick_variant(*standard, node, nullptr), node, nullptr);
  }
}

std::pair<const Animation*, PickTrace::Owner> AnimationPicker::own_animation(NodeIndex node) const {
  using Owner = PickTrace::Owner;
  const Node& action = tree_.nodes[node];
  if (is_action(action, "cast") && !action.move.empty() && action.source) {
    const auto& moves = appearances_.of(*action.source).moves;
    const auto found = moves.find(action.move);
    return {found == moves.end() ? nullptr : found->second, Owner::move};
  }
  if (holds_effects(action) && action.subject != nullptr) {
    // A card's animation plays when the card is cast, but not when one of its triggers fires.
    const bool plays = is_action(action, "cast") || action.subject->section != Section::cards;
    return {plays ? catalog_.appearance(*action.subject).animation : nullptr, Owner::subject};
  }
  if (holds_effects(action) && action.source) {
    return {appearances_.of(*action.source).animation, Owner::unit};
  }
  const bool dies = is_action(action, "die");
  if (!dies && !is_hit(action)) {
    return {};
  }
  // One animation shows on all of the targets, so it must be the own one of each.
  const auto key = dies ? &Appearance::die : &Appearance::hit;
  const std::vector<UnitId> targets = tree_.targets(node);
  const Animation* first = targets.empty() ? nullptr : appearances_.of(targets.front()).*key;
  const bool shared = std::ranges::all_of(
      targets, [&](UnitId unit) { return appearances_.of(unit).*key == first; });
  return {shared ? first : nullptr, dies ? Owner::dying_unit : Owner::hit_unit};
}

const Variant* AnimationPicker::pick_variant(const Animation& animation, NodeIndex node,
                                             PickTrace* trace) {
  const Variant::Condition none;
  const Variant::Condition* condition = &none;
  for (const Variant& candidate : animation.variants) {
    if (candidate.condition == none) {
      continue;
    }
    const PickTrace::Verdict verdict = judge(candidate, node);
    if (verdict == PickTrace::Verdict::holds) {
      condition = &candidate.condition;
      break;
    }
    if (trace != nullptr) {
      trace->passed_over.emplace_back(&candidate, verdict);
    }
  }

  // A weighted pick in one pass: each candidate replaces the pick with the chance weight / total.
  constexpr std::uint32_t kSteps = 1U << 24U;
  Generator generator = Generator::stream(seed_, node);
  const Variant* picked = nullptr;
  double total = 0;
  for (const Variant& candidate : animation.variants) {
    if (candidate.condition == *condition) {
      const double share = weight(candidate, node);
      total += share;
      picked = generator.below(kSteps) * total < share * kSteps ? &candidate : picked;
    }
  }
  if (trace != nullptr && picked != nullptr) {
    trace->picked = picked;
    trace->chance = weight(*picked, node) / total;
  }
  return picked;
}

const Variant* AnimationPicker::work_out(const Variant* variant, NodeIndex node, PickTrace* trace) {
  if (variant == nullptr || variant->expressions.empty()) {
    return variant;
  }
  std::vector<WorkedOut> values;
  std::vector<std::optional<double>> key;
  values.reserve(variant->expressions.size());
  for (const AnimationExpression& expression : variant->expressions) {
    values.push_back({expression.written, key.emplace_back(evaluate(expression, node))});
  }
  const auto [entry, is_new] = worked_out_->variants.try_emplace({variant, std::move(key)});
  if (is_new) {
    entry->second.parts = work_out_parts(*variant, values, catalog_.animation_sources());
  }
  if (trace != nullptr) {
    trace->values = std::move(values);
  }
  return &entry->second;
}

std::optional<double> AnimationPicker::evaluate(const AnimationExpression& expression,
                                                NodeIndex node) {
  assert(evaluator_ && expression.code != nullptr && "looks with a bad expression do not load");
  const Result<double> value = evaluator_->evaluate(*expression.code, node);
  if (value) {
    return *value;
  }
  Diagnostic fault = value.errors().front();
  fault.severity = Severity::warning;
  fault.hint = "the animation goes on without this expression";
  add_once(worked_out_->faults, fault);
  return std::nullopt;
}

double AnimationPicker::weight(const Variant& variant, NodeIndex node) {
  const auto computed =
      variant.computed_weight ? evaluate(variant.computed_weight, node) : std::nullopt;
  return std::clamp<double>(computed.value_or(variant.weight), 0, kMaxWeight);
}

const PartLook* AnimationPicker::std_look(NodeIndex node) const {
  const Variant* picked = picks_[node].standard;
  if (picked == nullptr || picked->parts.empty()) {
    return nullptr;
  }
  const auto cued = std::ranges::find_if(picked->parts, &Part::has_cue);
  return &(cued == picked->parts.end() ? picked->parts.front() : *cued).look;
}

Tracks AnimationPicker::tracks(const PartLook& look, NodeIndex node) const {
  std::optional<UnitId> unit = tree_.nodes[node].source;
  const ShowOn on = look.on.value_or(default_show_on(tree_.nodes[node]));
  if (on == ShowOn::target || on == ShowOn::enemies) {
    const auto targets = aimed_at(tree_, node);
    unit = targets.empty() ? unit : targets.front();
  }
  return unit ? appearances_.of(*unit).actor->tracks(look.clip, look.state) : Tracks{};
}

PickTrace::Verdict AnimationPicker::judge(const Variant& variant, NodeIndex node) {
  using Verdict = PickTrace::Verdict;
  const Variant::Condition& condition = variant.condition;
  if (condition.when && !holds(*condition.when, node)) {
    return Verdict::fails_when;
  }
  if (!condition.does.empty() && !does_any(condition.does, node)) {
    return Verdict::fails_does;
  }
  if (condition.test && evaluate(condition.test, node).value_or(0) == 0) {
    return Verdict::fails_if;
  }
  return weight(variant, node) > 0 ? Verdict::holds : Verdict::no_weight;
}

bool AnimationPicker::does_any(const std::vector<std::string>& actions, NodeIndex node) const {
  bool does = false;
  for_own_effects(tree_, node, [&](NodeIndex effect) {
    const Definition* action = tree_.nodes[effect].action;
    does = does || (action != nullptr && std::ranges::count(actions, action->full_id) > 0);
  });
  return does;
}

bool AnimationPicker::holds(Circumstance circumstance, NodeIndex node) const {
  const Node& action = tree_.nodes[node];
  switch (circumstance) {
    case Circumstance::blocked:
      return took_no_hp(tree_, node);
    case Circumstance::debuff:
      return is_debuff(action.subject);
    case Circumstance::loss:
      return lowers_[node];
    case Circumstance::several_targets:
      return aimed_at(tree_, node).size() > 1;
    case Circumstance::ranged:
      return action.source && appearances_.of(*action.source).actor->ranged;
    case Circumstance::childless:
      return action.end == node + 1;
  }
  return false;
}

}  // namespace cardtree::view
