#include "view/workbench/inspector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "view/workbench/editing/animation_edits.hpp"
#include "view/workbench/editing/fields.hpp"

namespace cardtree::gui::workbench {
namespace {

/// What an empty field says.
const char* form_hint(const Key& key) {
  if (key.count == Count::list && (key.form == Form::real || key.form == Form::integer)) {
    return "numbers, with commas";
  }
  if (key.computed) {
    return key.form == Form::any ? "number, word or expression" : "number or expression";
  }
  if (key.form == Form::expression) {
    return "expression";
  }
  return key.form == Form::real || key.form == Form::integer ? "number" : "";
}

view::Edit setting(const PanelContext& context, const view::Item& item, const Key& key,
                   Json value) {
  return view::set_keys(context.editor.workspace().content(), item,
                        Json::object({{std::string{key.name}, std::move(value)}}));
}

}  // namespace

void Inspector::draw(PanelContext& context, const view::Item& item) {
  heading(item.title());
  ImGui::SameLine();
  text(item.schema->name, kDim);
  place_link(item.written->where());
  if (item.key != nullptr && item.key->shorthand) {
    wrapped(item.key->doc, kDim);
  }
  const Json object = item.object();
  // A field that is being typed in must not carry its text over to another item.
  ImGui::PushID(item.ref.animation.c_str());
  ImGui::PushID(to_string(Json::array({item.ref.path.begin(), item.ref.path.end()})).c_str());
  ImGui::BeginChild("fields");
  for (const Key& key : item.schema->keys) {
    if (!view::holds_items(key)) {
      ImGui::PushID(&key);
      draw_field(context, item, key, object[key.name]);
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::PopID();
}

void Inspector::draw_field(PanelContext& context, const view::Item& item, const Key& key,
                           const Json& value) {
  constexpr std::size_t kRoomToType = 1024;
  const bool is_typed = typed_ && typed_->item == item.ref && typed_->key == &key;
  const Diagnostics refusal = is_typed ? typed_->refusal : Diagnostics{};
  ImGui::AlignTextToFramePadding();
  text(key.name, value.is_null() ? kDim : kText);
  tooltip(key.doc);

  ImGui::SameLine(5.5F * em());
  ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em() / 4);
  std::string buffer = is_typed ? typed_->text : view::field_text(value);
  buffer.resize(buffer.size() + kRoomToType);
  ImGui::PushStyleColor(ImGuiCol_Text, refusal.empty() ? kText : kAlarm);
  ImGui::PushStyleColor(ImGuiCol_TextDisabled, IM_COL32(150, 150, 176, 110));
  if (ImGui::InputTextWithHint("##value", form_hint(key), buffer.data(), buffer.size(),
                               ImGuiInputTextFlags_AutoSelectAll)) {
    typed_ = Typed{item.ref, &key, buffer.substr(0, buffer.find('\0'))};
  }
  ImGui::PopStyleColor(2);
  context.mark_last_item(fmt::format("field {}", key.name));
  if (ImGui::IsItemActive()) {
    typing_ = typing_ || (typed_ && typed_->key == &key);
  } else {
    tooltip(key.doc);
  }

  if (key.name == "color" || key.name == "tint") {
    draw_color(context, item, key, value);
  } else {
    draw_choices(context, item, key);
  }
  if (!refusal.empty()) {
    list_faults(refusal);
  }
}

void Inspector::draw_choices(PanelContext& context, const view::Item& item, const Key& key) {
  const std::vector<std::string> choices =
      view::field_choices(context.editor.workspace().looks().catalog(), *item.schema, key);
  if (choices.empty()) {
    return;
  }
  ImGui::SameLine(0, em() / 4);
  const bool open = ImGui::BeginCombo(
      "##choices", "",
      ImGuiComboFlags_NoPreview | ImGuiComboFlags_HeightLarge | ImGuiComboFlags_PopupAlignLeft);
  if (!open) {
    context.mark_last_item(fmt::format("choose {}", key.name));
    return;
  }
  if (!key.required && pick(context, "default", "choice default", kDim)) {
    typed_ = Typed{item.ref, &key, ""};
  }
  for (const std::string& choice : choices) {
    if (pick(context, choice, "choice " + choice)) {
      typed_ = Typed{item.ref, &key, choice};
    }
  }
  ImGui::EndCombo();
}

void Inspector::draw_color(PanelContext& context, const view::Item& item, const Key& key,
                           const Json& value) {
  Diagnostics reported_on_loading;
  const view::Color color =
      view::ValueReader{reported_on_loading}.color(value).value_or(view::Color{});
  std::array<float, 4> channels{color.r, color.g, color.b, color.a};
  color_gesture_ =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? ++context.gestures : color_gesture_;
  ImGui::SameLine(0, em() / 4);
  if (ImGui::ColorEdit4("##color", channels.data(),
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar |
                            ImGuiColorEditFlags_NoOptions)) {
    std::string hex = "#";
    for (const float channel : channels) {
      hex += fmt::format("{:02x}", std::lround(std::clamp(channel, 0.F, 1.F) * 255));
    }
    view::Edit edit = setting(context, item, key, hex.ends_with("ff") ? hex.substr(0, 7) : hex);
    edit.gesture = color_gesture_;
    context.edit(std::move(edit));
    typed_.reset();
  }
}

void Inspector::end_frame(PanelContext& context) {
  if (!std::exchange(typing_, false)) {
    commit(context);
  }
}

void Inspector::commit(PanelContext& context) {
  if (!typed_ || !typed_->refusal.empty()) {
    return;
  }
  const std::optional<view::Item> item =
      view::nearest_item(context.editor.workspace().content(), typed_->item);
  if (item && item->ref == typed_->item && item->schema->find(typed_->key->name) == typed_->key) {
    const Result<Json> value = view::parse_field(typed_->text, *typed_->key);
    const Result<void> set =
        value ? context.editor.edit(setting(context, *item, *typed_->key, *value)) : value.errors();
    context.tell(set.errors(), "");
    typed_->refusal = set.errors();
  }
  if (typed_->refusal.empty()) {
    typed_.reset();
  }
}

}  // namespace cardtree::gui::workbench
