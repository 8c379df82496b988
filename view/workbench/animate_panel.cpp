#include "view/workbench/animate_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "view/workbench/editing/handles.hpp"

namespace cardtree::gui::workbench {
namespace {

void start_preview(PanelContext& context, view::StandIn stand_in) {
  context.later([&context, stand_in = std::move(stand_in)] {
    context.tell(context.editor.preview(stand_in).errors(), "");
    context.selection.reset();
    context.find_action_of_item();
  });
}

void draw_animation_picker(PanelContext& context, const std::optional<view::Item>& item) {
  const Content& content = context.editor.workspace().content();
  ImGui::SetNextItemWidth(-9.5F * em());
  if (!ImGui::BeginCombo("##animation", item ? item->ref.animation.c_str() : "Pick an animation",
                         ImGuiComboFlags_HeightLargest)) {
    context.mark_last_item("animations");
    return;
  }
  std::vector<const Pack*> packs = content.packs();
  std::ranges::reverse(packs);
  for (const Pack* pack : packs) {
    for (const Definition* animation : content.all(Section::animations)) {
      if (animation->pack != pack || !pick(context, animation->full_id, animation->full_id)) {
        continue;
      }
      context.inspect({animation->full_id});
      if (context.editor.stand_in() != nullptr || !context.find_action_of_item()) {
        start_preview(context, view::stand_in_for(content, *animation));
      }
    }
  }
  ImGui::EndCombo();
}

void draw_performer_picker(PanelContext& context, view::StandIn& stand_in) {
  ImGui::SetNextItemWidth(-9.5F * em());
  const char* name = stand_in.performer.empty() ? "The first hero" : stand_in.performer.c_str();
  if (!ImGui::BeginCombo("##performer", name, ImGuiComboFlags_HeightLarge)) {
    tooltip("Who performs it");
    return;
  }
  for (const Section section : {Section::heroes, Section::enemies}) {
    for (const Definition* unit : context.editor.workspace().content().all(section)) {
      if (pick(context, unit->full_id, unit->full_id)) {
        stand_in.performer = unit->full_id;
        stand_in.side = section == Section::heroes ? Side::hero : Side::enemy;
      }
    }
  }
  ImGui::EndCombo();
}

void draw_stand_in(PanelContext& context, const view::StandIn& shown) {
  view::StandIn stand_in = shown;
  draw_performer_picker(context, stand_in);
  ImGui::SameLine();
  ImGui::Checkbox("Last hit kills", &stand_in.kills);
  context.mark_last_item("kills");
  const float width = (ImGui::GetContentRegionAvail().x - em()) / 3;
  const auto number = [&](const char* format, int& value, int most, float speed) {
    ImGui::PushID(format);
    ImGui::SetNextItemWidth(width);
    ImGui::DragInt("", &value, speed, 1, most, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    tooltip("Drag, or double-click to type");
  };
  number("hits: %d", stand_in.hits, 50, 0.05F);
  ImGui::SameLine();
  number("damage: %d", stand_in.amount, 999, 0.3F);
  ImGui::SameLine();
  ImGui::BeginDisabled(stand_in.side != Side::hero);
  number("targets: %d", stand_in.targets, 5, 0.03F);
  ImGui::EndDisabled();
  if (stand_in != shown) {
    start_preview(context, stand_in);
  }
}

void draw_preview_button(PanelContext& context, const Definition* animation) {
  bool previewing = context.editor.stand_in() != nullptr;
  ImGui::BeginDisabled(animation == nullptr);
  const bool toggled = ImGui::Checkbox("Preview", &previewing);
  context.mark_last_item("Preview");
  tooltip("Loop it on a made-up attack. The battle is left as it is.");
  ImGui::EndDisabled();
  if (toggled && previewing && animation != nullptr) {
    start_preview(context, view::stand_in_for(context.editor.workspace().content(), *animation));
  } else if (toggled) {
    context.later([&context] {
      context.editor.end_preview();
      context.selection.reset();
      context.find_action_of_item();
    });
  }
}

/// The selected action if it has an owner, else the nearest above it that has, else the first.
std::optional<NodeIndex> owned_node(const PanelContext& context) {
  const Content& content = context.editor.workspace().content();
  const ActionTree& tree = context.editor.animator().tree(context.tree());
  for (NodeIndex node = context.selected_node().value_or(0); node != kNoNode;
       node = tree.nodes[node].parent) {
    if (view::owner_of(content, tree, node)) {
      return node;
    }
  }
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    if (view::owner_of(content, tree, node)) {
      return node;
    }
  }
  return std::nullopt;
}

}  // namespace

void AnimatePanel::draw(PanelContext& context) {
  const view::Workspace& workspace = context.editor.workspace();
  const std::optional<view::Item> item = context.selected_item();
  const Definition* animation =
      item ? workspace.content().find(Section::animations, item->ref.animation) : nullptr;
  draw_animation_picker(context, item);
  ImGui::SameLine();
  draw_new(context);
  ImGui::SameLine();
  draw_preview_button(context, animation);
  if (const view::StandIn* stand_in = context.editor.stand_in()) {
    draw_stand_in(context, *stand_in);
  }
  if (!item || animation == nullptr) {
    wrapped("Click a bar on the time axis to edit that part, or pick any animation above.", kDim);
    return;
  }
  if (!workspace.is_authors(*animation->pack)) {
    wrapped(fmt::format("This animation is {}'s, so an edit changes it for the whole game. New "
                        "makes a copy for one card or move.",
                        animation->pack->id),
            kGold);
  }
  ImGui::Separator();
  inspector_.draw(context, *item);
}

void AnimatePanel::draw_new(PanelContext& context) {
  const bool opened = context.button("New", "Give a card, move or rule an animation of its own");
  if (opened) {
    ImGui::OpenPopup("new");
  }
  ImGui::SetNextWindowSize({22 * em(), 0});
  if (!ImGui::BeginPopup("new")) {
    return;
  }
  const Animator& animator = context.editor.animator();
  const Content& content = context.editor.workspace().content();
  const std::optional<NodeIndex> node = owned_node(context);
  const std::optional<view::AnimationOwner> owner =
      node ? view::owner_of(content, animator.tree(context.tree()), *node) : std::nullopt;
  if (!node || !owner) {
    wrapped(
        "First go to a command that plays the card or move. The Sandbox tab adds any card or "
        "enemy to the battle.");
    ImGui::EndPopup();
    return;
  }
  if (opened) {
    new_id_ = {};
    view::unused_animation_id(content, *owner).copy(new_id_.data(), new_id_.size() - 1);
    ImGui::SetKeyboardFocusHere();
  }
  heading("A new animation for " + owner->name);
  wrapped("It starts as a copy of the parts that play now.", kDim);
  ImGui::SetNextItemWidth(-4.5F * em());
  const bool entered = ImGui::InputTextWithHint(
      "##id", "its id", new_id_.data(), new_id_.size(),
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  context.mark_last_item("new id");
  ImGui::SameLine();
  if (context.button("Create") || entered) {
    const Result<view::Edit> edit =
        view::new_animation(context.editor.workspace(), *owner, new_id_.data(),
                            view::played_ref(animator.timeline(context.tree()), *node));
    context.tell(edit.errors(), "");
    if (edit) {
      context.selection = view::ActionRef{context.tree(), *node};
      context.edit(*edit);
      ImGui::CloseCurrentPopup();
    }
  }
  ImGui::EndPopup();
}

}  // namespace cardtree::gui::workbench
