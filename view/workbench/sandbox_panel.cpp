#include <fmt/core.h>

#include <algorithm>

#include "view/ui/hud/sides.hpp"
#include "view/workbench/editing/sandbox.hpp"
#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

void draw_unit_picker(PanelContext& context) {
  const Snapshot& state = context.real();
  ImGui::SetNextItemWidth(7.5F * em());
  if (!ImGui::BeginCombo("##unit", context.writer.name(state, context.unit).c_str())) {
    tooltip("Whom to change. Clicking a unit on the stage picks it too.");
    return;
  }
  for (const std::vector<UnitId>* row : {&state.hero_row, &state.enemy_row}) {
    for (const UnitId id : *row) {
      const std::string label = context.writer.name(state, id) + "##" + to_string(id);
      if (!state.unit(id)->dead && !state.unit(id)->gone &&
          ImGui::Selectable(label.c_str(), id == context.unit)) {
        context.unit = id;
      }
    }
  }
  ImGui::EndCombo();
}

void draw_setter(PanelContext& context, const char* field, int value) {
  ImGui::SameLine();
  text(field, kDim);
  ImGui::SameLine(0, em() / 4);
  ImGui::SetNextItemWidth(2.6F * em());
  ImGui::PushID(field);
  if (ImGui::InputInt("", &value, 0, 0,
                      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    context.give(view::set_command(context.real(), context.unit, field, value));
  }
  ImGui::PopID();
  context.mark_last_item(fmt::format("set {}", field));
  tooltip("Type a number and press Enter");
}

}  // namespace

void SandboxPanel::draw(PanelContext& context) {
  draw_unit_picker(context);
  const Snapshot::Unit& unit = *context.real().unit(context.unit);
  const bool standing = !unit.dead && !unit.gone;
  ImGui::BeginDisabled(!standing);
  draw_setter(context, "hp", unit.hp);
  draw_setter(context, "block", unit.block);
  if (context.unit.side == Side::hero || seat_of(context.battle().encounter(), context.unit)) {
    draw_setter(context, "energy", unit.variable("energy"));
  }
  draw_search(context);
  ImGui::EndDisabled();
  draw_save(context);
}

void SandboxPanel::draw_search(PanelContext& context) {
  ImGui::SetNextItemWidth(-4 * em());
  ImGui::InputTextWithHint("##query", "Search cards, relics, statuses, enemies", query_.data(),
                           query_.size());
  context.mark_last_item("search");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::DragInt("##count", &count_, 0.1F, 1, 99, "×%d", ImGuiSliderFlags_AlwaysClamp);
  tooltip("Copies or stacks to add");
  if (const std::pair<int, std::string> wanted{context.editor.revision(), query_.data()};
      searched_ != wanted) {
    searched_ = wanted;
    found_ =
        view::search_content(context.battle().encounter().content(), context.writer, wanted.second);
  }

  ImGui::PushStyleColor(ImGuiCol_ChildBg, kWell);
  ImGui::BeginChild("found", {0, -ImGui::GetFrameHeightWithSpacing()});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(found_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Definition& definition = *found_[static_cast<std::size_t>(row)];
      ImGui::PushID(row);
      if (ImGui::Selectable("")) {
        const bool for_a_hero =
            definition.section != Section::statuses && context.unit.side != Side::hero;
        context.give(view::add_command(definition, context.real(),
                                       for_a_hero ? UnitId{} : context.unit, count_));
      }
      ImGui::PopID();
      context.mark_last_item("add " + definition.id);
      if (ImGui::IsItemHovered()) {
        tooltip(fmt::format("{}\n{}\n\nClick to add it.", definition.full_id,
                            to_string(context.writer.describe(definition))));
      }
      ImGui::SameLine(em() / 3);
      text(context.writer.name(definition));
      ImGui::SameLine(ImGui::GetWindowWidth() - 5.5F * em());
      text(to_string(definition.section), kDim);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void SandboxPanel::draw_save(PanelContext& context) {
  if (context.button("Save as test",
                     "Write the commands so far, and how they end, into the pack's tests")) {
    const view::Editor& editor = context.editor;
    const Result<std::filesystem::path> file = view::save_as_test(
        editor.history(), context.tree(), test_name_.data(), editor.workspace().own_pack());
    context.tell(file.errors(), file ? "Wrote " + file->string() : "");
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##name", "the test's name", test_name_.data(), test_name_.size());
}

}  // namespace cardtree::gui::workbench
