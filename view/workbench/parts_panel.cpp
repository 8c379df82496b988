#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "view/workbench/editing/animation_edits.hpp"
#include "view/workbench/editing/fields.hpp"
#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

/// Lays the entries of the Add menu out in rows.
class AddMenu {
 public:
  explicit AddMenu(PanelContext& context)
      : context_(context), content_(context.editor.workspace().content()) {}

  /// Offers what the item can hold, and then what each item above it can.
  void draw(const view::Item& selected) {
    std::optional<view::Item> below;
    for (view::Item holder = selected;;) {
      for (const Key& key : holder.schema->keys) {
        if (view::holds_items(key) && offered_.insert(key.name).second) {
          const bool follows = below && below->key == &key;
          offer_key(holder, key, follows ? std::optional{below->place + 1} : std::nullopt);
        }
      }
      if (holder.key == nullptr) {
        return;
      }
      below = holder;
      holder = view::nearest_item(content_, {holder.ref.animation, holder.holder()}).value();
    }
  }

 private:
  void offer_key(const view::Item& holder, const Key& key, std::optional<std::size_t> place) {
    const auto starts = [&] {
      return view::starting_values(context_.editor.workspace().looks().catalog(), key);
    };
    const auto add = [&](const std::vector<Json>& values) {
      std::vector<view::Edit> edits;
      edits.reserve(values.size());
      for (const Json& value : values) {
        edits.push_back(view::add_item(content_, holder, key, value, place));
      }
      context_.edit_any(std::move(edits));
    };
    if (key.shorthand) {
      begin_group("An effect of " + holder.title());
    } else {
      begin_group(key.name == "parts" ? "A part: empty, or with the look of one of std's"
                                      : "To the animation");
    }
    const std::string_view noun = key.schema->name.substr(key.schema->name.find(' ') + 1);
    if (entry(std::string{key.shorthand ? key.name : noun}, key.doc, "add ")) {
      add(starts());
    }
    if (key.name != "parts") {
      return;
    }
    for (const std::string& name : view::std_part_names(content_)) {
      if (entry(name, "", "add part ")) {
        Json part = starts().front();
        part.set("name", name);
        add({part});
      }
    }
  }

  void begin_group(const std::string& title) {
    if (title != group_) {
      group_ = title;
      in_group_ = 0;
      heading(title);
    }
  }

  bool entry(const std::string& name, std::string_view doc, const std::string& spot) {
    constexpr int kInARow = 4;
    if (in_group_++ % kInARow != 0) {
      ImGui::SameLine();
    }
    ImGui::PushID(spot.c_str());
    const bool picked = ImGui::Selectable(name.c_str(), false, 0, {6 * em(), 0});
    ImGui::PopID();
    context_.mark_last_item(spot + name);
    tooltip(doc);
    return picked;
  }

  PanelContext& context_;
  const Content& content_;
  std::set<std::string_view> offered_;
  std::string group_;
  int in_group_ = 0;
};

void draw_item_buttons(PanelContext& context, const view::Item& item) {
  const Content& content = context.editor.workspace().content();
  if (context.button("Add", "Add an effect, a part or a variant")) {
    ImGui::OpenPopup("add");
  }
  if (ImGui::BeginPopup("add")) {
    AddMenu{context}.draw(item);
    ImGui::EndPopup();
  }
  const auto button = [&](const char* label, const char* tip, bool enabled) {
    ImGui::SameLine(0, em() / 4);
    ImGui::BeginDisabled(!enabled);
    const bool pressed = context.button(label, tip);
    ImGui::EndDisabled();
    return pressed;
  };
  if (button("Copy", "Add a copy after it", item.key != nullptr)) {
    context.edit(view::duplicate_item(content, item));
  }
  if (button("↑", "Move it earlier. Dragging does so too.", item.place > 0)) {
    context.edit(view::move_item(content, item, item.place - 1));
  }
  if (button("↓", "Move it later", item.place + 1 < item.siblings)) {
    context.edit(view::move_item(content, item, item.place + 1));
  }
  if (button("×", "Remove it", item.key != nullptr)) {
    context.edit(view::remove_item(content, item));
  }
}

/// Lets the last row be dragged onto one of its siblings.
void reorder_by_dragging(PanelContext& context, const std::vector<view::Item>& items,
                         std::size_t row) {
  const view::Item& item = items[row];
  if (item.siblings < 2) {
    return;
  }
  // A row takes only a payload of its own type, which names the list.
  const std::string list = std::to_string(std::hash<const Json*>{}(item.written - item.place));
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(list.c_str(), &row, sizeof row);
    text(item.title());
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(list.c_str())) {
      const std::size_t from = *static_cast<const std::size_t*>(payload->Data);
      context.edit(
          view::move_item(context.editor.workspace().content(), items.at(from), item.place));
    }
    ImGui::EndDragDropTarget();
  }
}

}  // namespace

void PartsPanel::draw(PanelContext& context) {
  const std::optional<view::Item> selected = context.selected_item();
  if (!selected) {
    wrapped("An animation's parts and effects are listed here.", kDim);
    return;
  }
  draw_item_buttons(context, *selected);

  const std::vector<view::Item> items = view::items_of(
      *context.editor.workspace().content().find(Section::animations, selected->ref.animation));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kWell);
  ImGui::BeginChild("items", {0, 0}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  for (std::size_t row = 0; row < items.size(); ++row) {
    const view::Item& item = items[row];
    const bool is_selected = item.ref == selected->ref;
    ImGui::PushID(static_cast<int>(row));
    if (ImGui::Selectable("", is_selected)) {
      context.inspect(item.ref);
    }
    ImGui::PopID();
    context.mark_last_item("item " + item.title());
    reorder_by_dragging(context, items, row);
    if (is_selected && std::exchange(revealed_, item.ref) != item.ref && !ImGui::IsItemVisible()) {
      ImGui::SetScrollHereY();
    }
    ImGui::SameLine(em() * (0.5F + 0.8F * static_cast<float>(item.depth)));
    const ImU32 inner = item.is_part() ? kText : kEffect;
    text(item.title(), item.schema->find("parts") != nullptr ? kGold : inner);
    ImGui::SameLine();
    text(item.detail(), kDim);
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace cardtree::gui::workbench
