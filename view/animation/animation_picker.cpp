#include "view/animation/animation_picker.hpp"

#include <algorithm>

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

AnimationPicker::AnimationPicker(const ActionTree& tree, const Catalog& catalog,
                                 const BattleAppearance& appearances, std::uint64_t seed)
    : tree_(tree),
      catalog_(catalog),
      appearances_(appearances),
      seed_(seed),
      lowers_(tree.nodes.size()) {
  for (std::size_t left = tree.changes.size(); left > 0; --left) {
    const Change& change = tree.changes[left - 1];
    lowers_[change.node] = change.to < change.from;
  }
}

const Animation* AnimationPicker::animation(NodeIndex node) const {
  const Node& action = tree_.nodes[node];
  const Animation* own = nullptr;
  if (is_action(action, "cast") && !action.move.empty() && action.source) {
    const auto& moves = appearances_.of(*action.source).moves;
    const auto found = moves.find(action.move);
    own = found == moves.end() ? nullptr : found->second;
  } else if (holds_effects(action) && action.subject != nullptr) {
    // A card's animation plays when the card is cast, but not when one of its triggers fires.
    if (is_action(action, "cast") || action.subject->section != Section::cards) {
      own = catalog_.appearance(*action.subject).animation;
    }
  } else if (holds_effects(action) && action.source) {
    own = appearances_.of(*action.source).animation;
  }
  return own != nullptr || action.action == nullptr ? own : catalog_.animation_of(*action.action);
}

const Variant* AnimationPicker::variant(const Animation& animation, NodeIndex node) const {
  const Variant::Condition none;
  const auto special = std::ranges::find_if(animation.variants, [&](const Variant& candidate) {
    return candidate.weight > 0 && candidate.condition != none && holds(candidate.condition, node);
  });
  const auto& condition = special == animation.variants.end() ? none : special->condition;

  // A weighted pick in one pass: each candidate replaces the pick with the chance weight / total.
  constexpr std::uint32_t kSteps = 1U << 24U;
  Generator generator = Generator::stream(seed_, node);
  const Variant* picked = nullptr;
  double total = 0;
  for (const Variant& candidate : animation.variants) {
    if (candidate.condition == condition) {
      total += candidate.weight;
      picked = generator.below(kSteps) * total < candidate.weight * kSteps ? &candidate : picked;
    }
  }
  return picked;
}

const PartLook* AnimationPicker::std_look(NodeIndex node) const {
  const Definition* action = tree_.nodes[node].action;
  const Animation* standard = action == nullptr ? nullptr : catalog_.std_animation_of(*action);
  const Variant* picked = standard == nullptr ? nullptr : variant(*standard, node);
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

bool AnimationPicker::holds(const Variant::Condition& condition, NodeIndex node) const {
  if (condition.when && !holds(*condition.when, node)) {
    return false;
  }
  bool does = condition.does.empty();
  if (!does) {
    for_own_effects(tree_, node, [&](NodeIndex effect) {
      const Definition* action = tree_.nodes[effect].action;
      does = does || (action != nullptr && std::ranges::count(condition.does, action->full_id) > 0);
    });
  }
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
