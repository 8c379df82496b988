#include "view/animation/explain_pick.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <array>

#include "view/animation/animation_picker.hpp"
#include "view/animation/playback.hpp"

namespace cardtree::view {
namespace {

/// By `PickTrace::Owner`.
constexpr std::array<std::string_view, 6> kOwnerReasons{
    "it is the action's default",         "the move names it",
    "the card, relic or status names it", "the unit names it for its rules",
    "the unit that is hit names it",      "the unit that dies names it"};

/// Each clause of the condition, or only the one that failed.
std::string condition_text(const Variant::Condition& condition, PickTrace::Verdict verdict) {
  using Verdict = PickTrace::Verdict;
  const bool held = verdict == Verdict::holds;
  std::vector<std::string> clauses;
  if (condition.when && (held || verdict == Verdict::fails_when)) {
    clauses.push_back(fmt::format("'{}' {}",
                                  kCircumstanceWords.at(static_cast<std::size_t>(*condition.when)),
                                  held ? "holds" : "does not hold"));
  }
  if (!condition.does.empty() && (held || verdict == Verdict::fails_does)) {
    clauses.push_back(
        fmt::format("it does {}{}", held ? "" : "not do ", fmt::join(condition.does, " or ")));
  }
  if (condition.test && (held || verdict == Verdict::fails_if)) {
    clauses.push_back(fmt::format("\"{}\" is {}", condition.test.written->text(), held));
  }
  return clauses.empty() ? "it has no condition" : fmt::format("{}", fmt::join(clauses, " and "));
}

}  // namespace

std::vector<PickReason> explain_pick(const Playback& playback, std::size_t tree, NodeIndex node) {
  const QueuedTree& queued = playback.trees().at(tree);
  PickTrace trace{.node = node};
  const AnimationPicker picker{queued.tree,         *queued.before, playback.looks().catalog(),
                               *queued.appearances, queued.seed,    &trace};
  const Animation* animation = picker.animation(node);
  if (animation == nullptr) {
    return {{"It has no animation, so it takes no time of its own."}};
  }
  std::vector<PickReason> reasons{
      {fmt::format("The animation is '{}': {}.", animation->definition->id,
                   kOwnerReasons.at(static_cast<std::size_t>(trace.owner))),
       animation->definition->where}};
  if (trace.unsuited != nullptr) {
    const Definition& own = *trace.unsuited->definition;
    reasons.push_back(
        {fmt::format("No variant of the unit's own '{}' suits it.", own.id), own.where});
  }
  const auto number = [&](const Variant* variant) {
    return variant - animation->variants.data() + 1;
  };
  for (const auto& [variant, verdict] : trace.passed_over) {
    reasons.push_back({fmt::format("Variant {} is passed over: {}.", number(variant),
                                   verdict == PickTrace::Verdict::no_weight
                                       ? "its weight is 0"
                                       : condition_text(variant->condition, verdict)),
                       variant->source->where()});
  }
  if (trace.picked == nullptr) {
    reasons.push_back({"No variant suits it, so it takes no time of its own."});
  } else if (animation->variants.size() > 1) {
    const std::string chance =
        trace.chance < 1
            ? fmt::format(", and its weight gave it a {:.0f}% chance", trace.chance * 100)
            : "";
    reasons.push_back(
        {fmt::format("Variant {} is picked: {}{}.", number(trace.picked),
                     condition_text(trace.picked->condition, PickTrace::Verdict::holds), chance),
         trace.picked->source->where()});
  }
  for (const WorkedOut& each : trace.values) {
    reasons.push_back(
        {each.value
             ? fmt::format("\"{}\" is {:g}.", each.written->text(), *each.value)
             : fmt::format("\"{}\" faults, so its key has the default.", each.written->text()),
         each.written->where()});
  }
  return reasons;
}

}  // namespace cardtree::view
