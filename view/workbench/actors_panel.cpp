#include <fmt/core.h>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::bench {

void draw_actors(Bench& bench, view::Stage& stage) {
  for (const view::ActorReport& actor : stage.actors()) {
    heading(bench.writer.name(bench.real(), actor.unit));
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

}  // namespace cardtree::gui::bench
