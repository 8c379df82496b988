#include <fmt/core.h>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {

void draw_actors(PanelContext& context, view::Stage& stage) {
  for (const view::ActorReport& actor : stage.actors()) {
    heading(context.writer.name(context.real(), actor.unit));
    ImGui::SameLine();
    text(actor.actor, kDim);
    ImGui::Indent(em());
    wrapped(fmt::format("state {} · clip {} · frame {}", actor.state,
                        actor.clip.empty() ? "none" : actor.clip, actor.frame->name));
    for (const auto& [at, from, to, reason] : actor.refusals) {
      wrapped(fmt::format("{} ms: {} → {} refused: {}", at, from, to, reason), kAlarm);
    }
    ImGui::Unindent(em());
  }
}

}  // namespace cardtree::gui::workbench
