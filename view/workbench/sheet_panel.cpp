#include <fmt/core.h>

#include <algorithm>

#include "view/looks/art.hpp"
#include "view/workbench/panels.hpp"
#include "view/workbench/viewport.hpp"

namespace cardtree::gui::workbench {
namespace {

void paint_chequers(Painter& painter) {
  constexpr int kSquare = 64;
  const Rect bounds = painter.canvas().bounds();
  painter.box(bounds, {.fill = Rgba::hex(0x1C1C30)});
  for (int row = 0; static_cast<float>(row * kSquare) < bounds.h; ++row) {
    for (int column = row % 2; static_cast<float>(column * kSquare) < bounds.w; column += 2) {
      painter.box({bounds.x + static_cast<float>(column * kSquare),
                   bounds.y + static_cast<float>(row * kSquare), kSquare, kSquare},
                  {.fill = Rgba::hex(0x26263E)});
    }
  }
}

/// The whole canvas, the part that trimming kept, and the pivot.
void paint_frame_with_guides(Painter& painter, const view::SpriteFrame& frame) {
  const Vec2 size{static_cast<float>(std::max(1, frame.width)),
                  static_cast<float>(std::max(1, frame.height))};
  const float scale = 0.88F * std::min(kStage.w / size.x, kStage.h / size.y);
  const Vec2 corner = kStage.centre() - size * (scale / 2);
  const auto scaled = [&](int pixels) { return static_cast<float>(pixels) * scale; };
  const Rect whole{corner.x, corner.y, size.x * scale, size.y * scale};

  paint_chequers(painter);
  painter.frame(frame, whole);
  painter.box(whole, {.border = 4, .line = Rgba::hex(0x9696B0)});
  painter.box({corner.x + scaled(frame.trim_x), corner.y + scaled(frame.trim_y),
               scaled(frame.area.w), scaled(frame.area.h)},
              {.border = 4, .line = Rgba::hex(0x70E0B0)});
  const Vec2 share = frame.pivot.value_or(Vec2{0.5F, 1});
  const Vec2 pivot{whole.x + whole.w * share.x, whole.y + whole.h * share.y};
  for (const Vec2 arm : {Vec2{32, 0}, Vec2{0, 32}}) {
    painter.canvas().line(pivot - arm, pivot + arm, 7, Rgba::hex(0xF0C468));
  }
}

/// A name for the sheet that stays the same over a reload. The id alone would not do, since several
/// packs may have a sheet `icons`.
std::string key_of(const view::Sheet* sheet) {
  return sheet->id + ": " + sheet->files.front().string();
}

}  // namespace

void SheetPanel::draw(PanelContext& context) {
  const std::vector<const view::Sheet*> sheets = view::sheets_of(context.editor.animator().looks());
  if (sheets.empty()) {
    wrapped("The packs hold no sheet.", kDim);
    return;
  }
  const auto found = std::ranges::find(sheets, sheet_, key_of);
  const view::Sheet& sheet = found != sheets.end() ? **found : *sheets.back();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.36F);
  if (ImGui::BeginCombo("##sheet", sheet.id.c_str())) {
    for (const view::Sheet* each : sheets) {
      ImGui::PushID(each);
      if (ImGui::Selectable(each->id.c_str(), each == &sheet)) {
        sheet_ = key_of(each);
      }
      tooltip(key_of(each));
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  const view::SpriteFrame& frame = choose_frame(sheet);
  const Vec2 pivot = frame.pivot.value_or(Vec2{0.5F, 1});
  wrapped(fmt::format("{} · {}×{} · {} ms · pivot {:.2f}, {:.2f}{}{}", frame.name, frame.width,
                      frame.height, frame.ms, pivot.x, pivot.y, frame.pivot ? "" : " (default)",
                      frame.rotated ? " · rotated" : ""),
          kDim);

  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (room.x > em() && room.y > em()) {
    Painter& painter = context.ui.painter;
    context.ui.paint_into(framebuffer_, pixels_of(room),
                          [&] { paint_frame_with_guides(painter, frame); });
    show_framebuffer(framebuffer_, room);
    tooltip("Grey: the whole frame. Green: what trimming kept. Gold: the pivot.");
  }
}

const view::SpriteFrame& SheetPanel::choose_frame(const view::Sheet& sheet) {
  const view::Clip* clip = clip_.empty() ? nullptr : sheet.clip(clip_);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.5F);
  if (ImGui::BeginCombo("##clip", clip != nullptr ? clip->name.c_str() : "all frames")) {
    if (ImGui::Selectable("all frames", clip == nullptr)) {
      clip_.clear();
    }
    for (const view::Clip& each : sheet.clips) {
      if (ImGui::Selectable(fmt::format("{} ({} ms)", each.name, each.length()).c_str(),
                            &each == clip)) {
        clip_ = each.name;
      }
    }
    ImGui::EndCombo();
  }
  const int last = static_cast<int>(clip != nullptr ? clip->steps.size() : sheet.frames.size()) - 1;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderInt("##frame", &step_, 0, last);
  step_ = std::clamp(step_, 0, last);
  const auto step = static_cast<std::size_t>(step_);
  return sheet.frames[clip != nullptr ? clip->steps[step].frame : step];
}

}  // namespace cardtree::gui::workbench
