#include <fmt/core.h>

#include <algorithm>

#include "core/output/text.hpp"
#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

void draw_explanation(const Explanation& explanation) {
  text(explanation.title, explanation.silence ? kAlarm : kDim);
  ImGui::Indent(em());
  for (const auto& [words, where] : explanation.lines) {
    wrapped(words, words.starts_with('=') ? kGold : kText);
    place_link(where);
  }
  ImGui::Unindent(em());
}

void draw_preview(const Preview& preview) {
  for (const Preview::Number& number : preview.numbers) {
    if (!number.derivation.steps.empty()) {
      draw_explanation(explain(number.derivation));
    }
  }
}

/// The numbers on the cards in hand and over the enemies' heads.
void draw_coming_numbers(PanelContext& context) {
  const Battle& battle = context.battle();
  const Snapshot& state = context.real();
  const UnitId hero = battle.encounter().seat(battle.commander(context.unit).value_or(0));
  heading("After this command");
  for (const CardId card : state.unit(hero)->zone("hand")) {
    ImGui::PushID(static_cast<int>(card));
    if (ImGui::TreeNode("card", "%s", context.writer.name(*state.card(card)).c_str())) {
      const std::vector<UnitId> targets = battle.targets(card);
      const auto picked = std::ranges::find(targets, context.unit);
      std::optional<UnitId> target;
      if (!targets.empty()) {
        target = picked != targets.end() ? *picked : targets.front();
      }
      draw_explanation(explain(battle.cost(card)));
      draw_preview(battle.preview(card, target));
      ImGui::TreePop();
    }
    ImGui::PopID();
  }
  for (const UnitId enemy : state.enemy_row) {
    const Snapshot::Unit& unit = *state.unit(enemy);
    const std::string title = fmt::format("{}: {}", context.writer.name(state, enemy), unit.intent);
    if (!unit.dead && !unit.gone && !unit.intent.empty() &&
        ImGui::TreeNode(to_string(enemy).c_str(), "%s", title.c_str())) {
      draw_preview(battle.preview_intent(enemy));
      ImGui::TreePop();
    }
  }
}

}  // namespace

void WhyPanel::draw(PanelContext& context) {
  if (const std::optional<NodeIndex> node = context.selected_node()) {
    draw_action(context, *node);
    draw_pick(context, *node);
  } else {
    wrapped(
        "Select an action or a value to see how its numbers came about, which rules did not fire, "
        "and which animation it got.",
        kDim);
  }
  draw_coming_numbers(context);
}

void WhyPanel::draw_pick(PanelContext& context, NodeIndex selected) {
  if (const std::pair wanted{context.editor.revision(), view::ActionRef{context.tree(), selected}};
      picked_ != wanted) {
    picked_ = wanted;
    reasons_ = view::explain_pick(context.editor.animator().playback(), context.tree(), selected);
  }
  heading("Its animation");
  for (const view::PickReason& reason : reasons_) {
    wrapped(reason.text);
    place_link(reason.where);
  }
}

void WhyPanel::draw_action(PanelContext& context, NodeIndex selected) {
  if (const std::pair wanted{context.editor.revision(), context.tree()}; explained_ != wanted) {
    explained_ = wanted;
    explanations_ = explain(context.editor.history().explained(context.tree()));
  }
  const ActionTree& tree = context.editor.animator().tree(context.tree());
  const auto draw_title = [&](NodeIndex node) {
    heading(node_label(tree, node));
    if (tree.nodes[node].site != nullptr) {
      place_link(tree.nodes[node].site->where());
    }
  };
  draw_title(selected);
  if (const NodeIndex cause = tree.nodes[selected].cause; cause != kNoNode) {
    text("set off by " + node_label(tree, cause), kDim);
  }

  constexpr std::ptrdiff_t kMostShown = 60;
  const auto first = std::ranges::lower_bound(explanations_, selected, {}, &Explanation::node);
  const auto last =
      std::ranges::lower_bound(explanations_, tree.nodes[selected].end, {}, &Explanation::node);
  NodeIndex titled = selected;
  for (auto each = first; each != last && each - first < kMostShown; ++each) {
    if (std::exchange(titled, each->node) != each->node) {
      draw_title(each->node);
    }
    draw_explanation(*each);
  }
  if (last - first > kMostShown) {
    wrapped(fmt::format("{} more are below: select a deeper action.", last - first - kMostShown),
            kDim);
  } else if (first == last) {
    wrapped("No number was worked out here, and no rule kept silent.", kDim);
  }
}

}  // namespace cardtree::gui::workbench
