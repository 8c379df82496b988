#include "view/workbench/viewport.hpp"

#include <fmt/core.h>

#include <cstdint>

namespace cardtree::gui::bench {
namespace {

void mark_unit(Painter& painter, const view::DrawList& stage, UnitId unit, Rgba color) {
  if (const view::Placement* placement = stage.placement(unit)) {
    const Vec2 shift = placement->position - placement->home;
    const Rect& body = placement->bounds;
    painter.box({body.x + shift.x - 8, body.y + shift.y - 8, body.w + 16, body.h + 16},
                {.fill = color.faded(0.08F), .radius = 14, .border = 4, .line = color});
  }
}

void mark_selection(const Bench& bench, const view::DrawList& stage) {
  const std::optional<NodeIndex> node = bench.selected_node();
  if (!node) {
    return;
  }
  const ActionTree& tree = bench.editor.animator().tree(bench.tree());
  for (const UnitId target : tree.targets(*node)) {
    mark_unit(bench.desk.painter, stage, target, Rgba::hex(0xFF8078));
  }
  if (const std::optional<UnitId> source = tree.nodes[*node].source) {
    mark_unit(bench.desk.painter, stage, *source, Rgba::hex(0xF0C468));
  }
}

void pick_unit(Bench& bench, const view::DrawList& stage, ImVec2 corner, ImVec2 size) {
  const ImVec2 mouse = ImGui::GetMousePos();
  const Vec2 at = fit_stage({size.x, size.y}).to_local({mouse.x - corner.x, mouse.y - corner.y});
  for (const view::Placement& placement : stage.units) {
    if (placement.slot.contains(at)) {
      bench.unit = placement.unit;
      bench.selection.reset();
    }
  }
}

void draw_kept(Bench& bench) {
  view::Editor& editor = bench.editor;
  if (editor.stop().empty()) {
    return;
  }
  text(fmt::format("Stopped before '{}'", to_string(editor.kept().front())), kAlarm);
  list_faults(editor.stop());
  text(fmt::format("{} commands are kept, and play again once this is mended.",
                   editor.kept().size()),
       kDim);
  if (bench.button("Skip it", "Drop this command and play the rest")) {
    bench.later([&editor] { editor.play_kept(1); });
  }
}

void draw_overlay(Bench& bench, ImVec2 corner, ImVec2 size) {
  const Diagnostics& errors = bench.editor.errors();
  if (errors.empty() && bench.editor.stop().empty()) {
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
    draw_kept(bench);
  } else {
    text("Not reloaded. The battle keeps the last good content.", kAlarm);
    list_faults(errors);
  }
  ImGui::End();
  ImGui::PopStyleColor(2);
}

}  // namespace

void Viewport::rebuild(const Bench& bench) {
  stage_ = std::make_unique<view::Stage>(bench.editor.animator());
  picture_ = std::make_unique<BattlePicture>(bench.writer);
}

void Viewport::draw(Bench& bench, ImVec2 size) {
  const view::Editor& editor = bench.editor;
  const view::DrawList stage = stage_->draw(
      {.reduced_motion = bench.desk.settings.reduced_motion, .language = bench.writer.language()});
  const bool has_seat =
      bench.unit.side == Side::hero && bench.unit.index < bench.battle().encounter().seats();
  const Moment moment{editor.animator(), stage, editor.take().before(bench.tree()), bench.battle(),
                      has_seat ? bench.unit.index : 0};
  bench.desk.painter.use(editor.animator().looks());
  bench.desk.paint_into(framebuffer_, pixels_of(size), [&] {
    // The game's buttons would do nothing here.
    BattleLayout layout = picture_->lay_out(moment, {});
    std::erase_if(layout.regions,
                  [](const auto& region) { return region.spot.kind == Spot::Kind::button; });
    layout.first_overlay = layout.first_live = layout.regions.size();
    picture_->paint(bench.desk.painter, moment, {}, layout);
    mark_selection(bench, stage);
  });

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  show_framebuffer(framebuffer_, size);
  if (ImGui::IsItemClicked()) {
    pick_unit(bench, stage, corner, size);
  }
  draw_overlay(bench, corner, size);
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

}  // namespace cardtree::gui::bench
