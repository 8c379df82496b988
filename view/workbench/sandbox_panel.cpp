#include <fmt/core.h>

#include <algorithm>

#include "view/workbench/editing/sandbox.hpp"
#include "view/workbench/panels.hpp"

namespace cardtree::gui::bench {
namespace {

void draw_unit_picker(Bench& bench) {
  const Snapshot& state = bench.real();
  ImGui::SetNextItemWidth(7.5F * em());
  if (!ImGui::BeginCombo("##unit", bench.writer.name(state, bench.unit).c_str())) {
    tooltip("Whom to change. Clicking a unit on the stage picks it too.");
    return;
  }
  for (const std::vector<UnitId>* row : {&state.hero_row, &state.enemy_row}) {
    for (const UnitId id : *row) {
      const std::string label = bench.writer.name(state, id) + "##" + to_string(id);
      if (!state.unit(id)->dead && !state.unit(id)->gone &&
          ImGui::Selectable(label.c_str(), id == bench.unit)) {
        bench.unit = id;
      }
    }
  }
  ImGui::EndCombo();
}

void draw_setter(Bench& bench, const char* field, int value) {
  ImGui::SameLine();
  text(field, kDim);
  ImGui::SameLine(0, em() / 4);
  ImGui::SetNextItemWidth(2.6F * em());
  ImGui::PushID(field);
  if (ImGui::InputInt("", &value, 0, 0,
                      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    bench.give(view::set_command(bench.real(), bench.unit, field, value));
  }
  ImGui::PopID();
  bench.spot_last_item(fmt::format("set {}", field));
  tooltip("Type a number and press Enter");
}

}  // namespace

void SandboxPanel::draw(Bench& bench) {
  draw_unit_picker(bench);
  const Snapshot::Unit& unit = *bench.real().unit(bench.unit);
  const bool standing = !unit.dead && !unit.gone;
  ImGui::BeginDisabled(!standing);
  draw_setter(bench, "hp", unit.hp);
  draw_setter(bench, "block", unit.block);
  if (bench.unit.side == Side::hero) {
    draw_setter(bench, "energy", unit.variable("energy"));
  }
  draw_search(bench);
  ImGui::EndDisabled();
  draw_save(bench);
}

void SandboxPanel::draw_search(Bench& bench) {
  ImGui::SetNextItemWidth(-4 * em());
  ImGui::InputTextWithHint("##query", "Search cards, relics, statuses, enemies", query_.data(),
                           query_.size());
  bench.spot_last_item("search");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::DragInt("##count", &count_, 0.1F, 1, 99, "×%d", ImGuiSliderFlags_AlwaysClamp);
  tooltip("Copies or stacks to add");
  if (const std::pair<int, std::string> wanted{bench.editor.revision(), query_.data()};
      searched_ != wanted) {
    searched_ = wanted;
    found_ =
        view::search_content(bench.battle().encounter().content(), bench.writer, wanted.second);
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
            definition.section != Section::statuses && bench.unit.side != Side::hero;
        bench.give(view::add_command(definition, bench.real(), for_a_hero ? UnitId{} : bench.unit,
                                     count_));
      }
      ImGui::PopID();
      bench.spot_last_item("add " + definition.id);
      if (ImGui::IsItemHovered()) {
        tooltip(fmt::format("{}\n{}\n\nClick to add it.", definition.full_id,
                            to_string(bench.writer.describe(definition))));
      }
      ImGui::SameLine(em() / 3);
      text(bench.writer.name(definition));
      ImGui::SameLine(ImGui::GetWindowWidth() - 5.5F * em());
      text(to_string(definition.section), kDim);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void SandboxPanel::draw_save(Bench& bench) {
  if (bench.button("Save as test",
                   "Write the commands so far, and how they end, into the pack's tests")) {
    const view::Editor& editor = bench.editor;
    const Result<std::filesystem::path> file = view::save_as_test(
        editor.take(), bench.tree(), test_name_.data(), editor.workspace().own_pack());
    bench.tell(file.errors(), file ? "Wrote " + file->string() : "");
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##name", "the test's name", test_name_.data(), test_name_.size());
}

}  // namespace cardtree::gui::bench
