#include "view/ui/screens/log_panel.hpp"

#include <algorithm>
#include <utility>

#include "view/ui/panel.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {

void LogPanel::draw(const ImGuiLayer& imgui, const BattleLog& log, const Writer& writer) {
  const Panel panel{imgui, "log", kArea, Panel::Kind::sidebar};
  // ImGui rounds the scroll position down, so the end is never quite reached.
  const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - panel.scaled(8);
  if (log.lines().empty()) {
    panel.text(writer.ui("ui.log.empty"), ImGuiLayer::Font::small, theme::kMuted);
  }
  for (const BattleLog::Line& line : log.lines()) {
    const int depth = line.heading ? 0 : std::min(line.depth, 4);
    const Rgba color = depth == 0 ? theme::kCream : theme::kMuted;
    if (line.heading) {
      panel.gap(3);
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + panel.scaled(12 * static_cast<float>(depth)));
    panel.text(line.text, line.heading ? ImGuiLayer::Font::body : ImGuiLayer::Font::small,
               line.heading ? theme::kGold : color);
  }
  if (const int pages = std::exchange(pages_, 0); pages != 0) {
    ImGui::SetScrollY(ImGui::GetScrollY() -
                      panel.scaled(kArea.h * 0.8F) * static_cast<float>(pages));
  } else if (at_end) {
    ImGui::SetScrollY(ImGui::GetCursorPosY());
  }
}

}  // namespace cardtree::gui
