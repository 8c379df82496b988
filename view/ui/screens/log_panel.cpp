#include "view/ui/screens/log_panel.hpp"

#include <algorithm>
#include <utility>

#include "view/ui/panel.hpp"

namespace cardtree::gui {

namespace {

/// A line through each row of the text that was added last.
void strike_last_text(int rows, Rgba color) {
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  for (int row = 0; row < rows; ++row) {
    const float y = mix(from.y, to.y, (static_cast<float>(row) + 0.5F) / static_cast<float>(rows));
    ImGui::GetWindowDrawList()->AddLine({from.x, y}, {to.x, y},
                                        ImColor{to_imgui(color.faded(0.5F))});
  }
}

}  // namespace

void LogPanel::draw(const ImGuiLayer& imgui, const BattleLog& log, const Writer& writer) {
  const Panel panel{imgui, "log", kArea, Panel::Kind::sidebar};
  // ImGui rounds the scroll position down, so the end is never quite reached.
  const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - panel.scaled(8);
  if (log.lines().empty()) {
    panel.text(writer.ui("ui.log.empty"), panel.labels().log.in(panel.colors().muted));
  }
  for (const BattleLog::Line& line : log.lines()) {
    const int depth = line.heading ? 0 : std::min(line.depth, 4);
    const Rgba plain = depth == 0 ? panel.labels().log.color.color : panel.colors().muted;
    const Rgba color = line.heading ? panel.colors().accent : plain;
    if (line.heading) {
      panel.gap(3);
    }
    const view::Label& label = line.heading ? panel.labels().dialog_text : panel.labels().log;
    const int rows = panel.text(line.text, label.in(color.faded(line.taken_back ? 0.6F : 1)),
                                {.indent = 12 * static_cast<float>(depth)});
    if (line.taken_back) {
      strike_last_text(rows, color);
    }
  }
  if (const int pages = std::exchange(pages_, 0); pages != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() -
                      panel.scaled(kArea.h * 0.8F) * static_cast<float>(pages));
  } else if (at_end) {
    ImGui::SetScrollY(ImGui::GetCursorPosY());
  }
}

}  // namespace cardtree::gui
