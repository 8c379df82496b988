#include "view/workbench/viewport.hpp"
#include "view/ui/hud/sides.hpp"

#include <fmt/core.h>

#include <cstdint>

namespace cardtree::gui::workbench {
namespace {

void mark_unit(Painter& painter, const view::DrawList& stage, UnitId unit, Rgba color) {
  if (const view::Placement* placement = stage.placement(unit)) {
    const Vec2 shift = placement->position - placement->home;
    const Rect& body = placement->bounds;
    painter.box({body.x + shift.x - 8, body.y + shift.y - 8, body.w + 16, body.h + 16},
                {.fill = color.faded(0.08F), .radius = 14, .border = 4, .line = color});
  }
}

void mark_selection(const PanelContext& context, const view::DrawList& stage) {
  const std::optional<NodeIndex> node = context.selected_node();
  if (!node) {
    return;
  }
  const ActionTree& tree = context.editor.animator().tree(context.tree());
  for (const UnitId target : tree.targets(*node)) {
    mark_unit(context.ui.painter, stage, target, Rgba::hex(0xFF8078));
  }
  if (const std::optional<UnitId> source = tree.nodes[*node].source) {
    mark_unit(context.ui.painter, stage, *source, Rgba::hex(0xF0C468));
  }
}

void pick_unit(PanelContext& context, const view::DrawList& stage, ImVec2 corner, ImVec2 size) {
  const ImVec2 mouse = ImGui::GetMousePos();
  const Vec2 at = fit_stage({size.x, size.y}).to_local({mouse.x - corner.x, mouse.y - corner.y});
  for (const view::Placement& placement : stage.units) {
    if (placement.slot.contains(at)) {
      context.unit = placement.unit;
      context.selection.reset();
    }
  }
}

void draw_kept(PanelContext& context) {
  view::Editor& editor = context.editor;
  if (editor.stop().empty()) {
    return;
  }
  text(fmt::format("Stopped before '{}'", to_string(editor.kept().front())), kAlarm);
  list_faults(editor.stop());
  text(fmt::format("{} commands are kept, and play again once this is mended.",
                   editor.kept().size()),
       kDim);
  if (context.button("Skip it", "Drop this command and play the rest")) {
    context.later([&editor] { editor.play_kept(1); });
  }
}

void draw_overlay(PanelContext& context, ImVec2 corner, ImVec2 size) {
  const Diagnostics& errors = context.editor.errors();
  if (errors.empty() && context.editor.stop().empty()) {
    return;
  }
  const float margin = em() * 0.6F;
  ImGui::SetNextWindowPos({corner.x + margin, corner.y + margin});
  ImGui::SetNextWindowSizeConstraints({size.x - 2 * margin, 0},
                                      {size.x - 2 * margin, size.y * 0.6F});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(48, 14, 22, 232));
  ImGui::PushStyleColor(ImGuiCol_Border, kAlarm);
  ImGui::Begin("errors", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoSavedSettings);
  if (errors.empty()) {
    draw_kept(context);
  } else {
    text("Not reloaded. The battle keeps the last good content.", kAlarm);
    list_faults(errors);
    if (context.editor.workspace().has_clash() &&
        context.button("Keep my edits",
                       "Take the file's other changes, and your edits where they clash")) {
      context.later([&editor = context.editor] { editor.reload(view::OnClash::keep_edits); });
    }
  }
  ImGui::End();
  ImGui::PopStyleColor(2);
}

}  // namespace

void Viewport::rebuild(const PanelContext& context) {
  stage_ = std::make_unique<view::Stage>(context.editor.animator());
  painter_ = std::make_unique<BattlePainter>(context.writer);
}

void Viewport::draw(PanelContext& context, ImVec2 size, Marks marks) {
  const view::Editor& editor = context.editor;
  const view::DrawList stage = stage_->draw(
      {.reduced_motion = context.ui.settings.reduced_motion, .writer = &context.writer});
  const int seat = seat_of(context.battle().encounter(), context.unit).value_or(0);
  const Scene scene{editor.animator(), stage, editor.history().before(context.tree()),
                    context.battle(), seat};
  context.ui.painter.use(editor.animator().looks());
  context.ui.paint_into(framebuffer_, pixels_of(size), [&] {
    // The game's buttons would do nothing here.
    BattleLayout layout = painter_->lay_out(scene, {});
    std::erase_if(layout.regions,
                  [](const auto& region) { return region.widget.button.has_value(); });
    layout.first_overlay = layout.first_live = layout.regions.size();
    painter_->paint(context.ui.painter, scene, {}, layout);
    if (marks == Marks::selection) {
      mark_selection(context, stage);
    }
  });

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  show_framebuffer(framebuffer_, size);
  if (ImGui::IsItemClicked()) {
    pick_unit(context, stage, corner, size);
  }
  draw_overlay(context, corner, size);
}

void show_framebuffer(const Framebuffer& framebuffer, ImVec2 size) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the id is a pointer in some ImGui releases
  ImGui::Image((ImTextureID) static_cast<std::intptr_t>(framebuffer.texture()), size, {0, 1},
               {1, 0});
}

Vec2 pixels_of(ImVec2 size) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {std::max(1.F, std::floor(size.x * scale.x)), std::max(1.F, std::floor(size.y * scale.y))};
}

}  // namespace cardtree::gui::workbench
