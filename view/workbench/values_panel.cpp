#include <fmt/core.h>

#include <map>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

/// Each value's name, with what is shown and what is real.
using ValuePairs = std::map<std::string, std::array<int, 2>>;

void gather_values(const Snapshot::Unit* unit, std::size_t column, ValuePairs& values) {
  if (unit == nullptr) {
    return;
  }
  for (const auto& [name, value] : unit->variables) {
    values[name][column] = value;
  }
  for (const Snapshot::Status& status : unit->statuses) {
    values[status.definition->id][column] = status.stacks;
  }
  for (const auto& [zone, cards] : unit->zones) {
    values[zone][column] = static_cast<int>(cards.size());
  }
}

/// The last action, up to the playhead's command, that changed the value.
std::optional<view::ActionRef> last_change_to(const PanelContext& context,
                                              std::optional<UnitId> unit, std::string_view name) {
  for (std::size_t tree = context.tree() + 1; tree-- > 0;) {
    const std::vector<Change>& changes = context.editor.animator().tree(tree).changes;
    for (std::size_t place = changes.size(); place-- > 0;) {
      const Change& change = changes[place];
      if (change.unit == unit &&
          (change.field == name || change.from_name == name || change.to_name == name)) {
        return view::ActionRef{tree, change.node};
      }
    }
  }
  return std::nullopt;
}

void draw_value(PanelContext& context, std::optional<UnitId> unit, const std::string& name,
                int shown, int real) {
  ImGui::TableNextColumn();
  ImGui::PushID(name.c_str());
  const bool clicked = ImGui::Selectable("", false, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::PopID();
  tooltip("Select the action that last changed it");
  if (const auto action = clicked ? last_change_to(context, unit, name) : std::nullopt) {
    context.selection = action;
    if (action->tree != context.tree()) {
      context.seek({action->tree, view::kTreeEnd});
    }
  }
  ImGui::SameLine();
  text(name, kDim);
  ImGui::TableNextColumn();
  text(std::to_string(shown), shown == real ? kText : kGold);
  ImGui::TableNextColumn();
  text(std::to_string(real));
}

void draw_unit_values(PanelContext& context, UnitId id) {
  const Snapshot::Unit& real = *context.real().unit(id);
  const Snapshot::Unit* shown = context.editor.animator().shown().unit(id);
  ImGui::PushID(to_string(id).c_str());
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  if (ImGui::Selectable("##unit", context.unit == id, ImGuiSelectableFlags_SpanAllColumns)) {
    context.unit = id;
  }
  tooltip(to_string(id));
  ImGui::SameLine(0, 0);
  text(context.writer.name(context.real(), id), real.dead || real.gone ? kDim : kGold);
  ImGui::TableNextRow();

  draw_value(context, id, "hp", shown != nullptr ? shown->hp : 0, real.hp);
  ValuePairs values;
  if (const int block = shown != nullptr ? shown->block : 0; block != 0 || real.block != 0) {
    values["block"] = {block, real.block};
  }
  gather_values(shown, 0, values);
  gather_values(&real, 1, values);
  for (const auto& [name, pair] : values) {
    if (name != "relics" && name != "potions" && name != "removed") {
      draw_value(context, id, name, pair[0], pair[1]);
    }
  }
  ImGui::PopID();
}

}  // namespace

void draw_values(PanelContext& context) {
  if (!ImGui::BeginTable("values", 3, ImGuiTableFlags_ScrollY)) {
    return;
  }
  ImGui::TableSetupScrollFreeze(0, 1);
  ImGui::TableSetupColumn("Values", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("shown", ImGuiTableColumnFlags_WidthFixed, 3 * em());
  ImGui::TableSetupColumn("real", ImGuiTableColumnFlags_WidthFixed, 2.4F * em());
  ImGui::TableHeadersRow();
  for (const std::vector<UnitId>* row : {&context.real().hero_row, &context.real().enemy_row}) {
    for (const UnitId id : *row) {
      draw_unit_values(context, id);
    }
  }
  ValuePairs values;
  for (const auto& [name, value] : context.editor.animator().shown().variables) {
    values[name][0] = value;
  }
  for (const auto& [name, value] : context.real().variables) {
    values[name][1] = value;
  }
  if (!values.empty()) {
    ImGui::TableNextColumn();
    text("Battle", kGold);
    ImGui::TableNextRow();
  }
  for (const auto& [name, pair] : values) {
    draw_value(context, std::nullopt, name, pair[0], pair[1]);
  }
  ImGui::EndTable();
}

}  // namespace cardtree::gui::workbench
