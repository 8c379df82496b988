#include "view/ui/panel.hpp"

#include <algorithm>
#include <array>

namespace cardtree::gui {
namespace {

constexpr int kPanelStyleVars = 7;
constexpr int kPanelStyleColors = 5;
constexpr float kItemGap = 8;
/// The room above and below a text that its item does not count, in ems.
constexpr float kTextLeading = 0.1F;

ImGuiWindowFlags flags_of(Panel::Kind kind) {
  constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                      ImGuiWindowFlags_NoBackground;
  switch (kind) {
    case Panel::Kind::sidebar:
      return kFixed | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing;
    case Panel::Kind::bare:
      return kFixed | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    default:
      return kFixed;
  }
}

/// Older releases of ImGui ignore Enter on a button, and newer ones do until an arrow key is used.
bool entered_item() {
#if IMGUI_VERSION_NUM < 18700
  const int enter = ImGui::GetKeyIndex(ImGuiKey_Enter);
#else
  const ImGuiKey enter = ImGuiKey_Enter;
#endif
  return ImGui::IsItemFocused() && ImGui::IsKeyPressed(enter, false);
}

const view::Label& label_of_tone(const view::Labels& labels, Panel::Tone tone) {
  if (tone >= Panel::Tone::quiet) {
    return labels.row;
  }
  return tone == Panel::Tone::primary ? labels.menu_primary : labels.menu_button;
}

/// Centred, or where reading starts for the row of a list; smaller if it would not fit.
void draw_button_label(const ImGuiLayer& imgui, const std::string& label, Panel::Tone tone,
                       float margin) {
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  const float room = size.x - 2 * margin;
  TextStyle style = imgui.style_of(label_of_tone(imgui.painter().theme().labels, tone));
  style.size *=
      std::clamp(room / std::max(1.F, label_width(imgui.fonts(), label, style)), 0.1F, 1.F);
  style.align = tone >= Panel::Tone::quiet ? Align::start : Align::centre;
  // A label that just fits must not wrap for a rounding error.
  style.width = room + 0.5F;

  const Paragraph line = wrap(imgui.fonts(), std::array{TextRun{label, style.color}}, style);
  imgui.draw_text(line, {from.x + margin, from.y + (size.y - line.height) / 2});
}

const view::Plate& plate_of(const view::Plates& plates, Panel::Tone tone, bool hovered) {
  switch (tone) {
    case Panel::Tone::primary:
      return hovered ? plates.menu_primary_hover : plates.menu_primary;
    case Panel::Tone::quiet:
      return hovered ? plates.row_hover : plates.row;
    case Panel::Tone::marked:
      return plates.row_selected;
    default:
      return hovered ? plates.menu_button_hover : plates.menu_button;
  }
}

}  // namespace

Panel::Panel(const ImGuiLayer& imgui, const char* id, const Rect& rect, Kind kind) : imgui_(imgui) {
  const Vec2 corner = imgui.stage().position + Vec2{scaled(rect.x), scaled(rect.y)};
  Painter& painter = imgui.painter();
  const view::Plates& plates = painter.theme().plates;
  if (kind == Kind::dialog) {
    painter.plate(plates.behind_dialog, painter.canvas().with_margins(kStage));
  }
  if (kind != Kind::bare) {
    painter.plate(kind == Kind::dialog ? plates.dialog : plates.log, rect);
  }
  const float padding = scaled(kind == Kind::dialog ? 28 : 14);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding * 0.8F});

  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding,
                      scaled(plates.menu_button.empty() ? 0 : plates.menu_button.front().radius));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                      {scaled(kItemGap), scaled(kind == Kind::sidebar ? 4 : kItemGap)});
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, scaled(10));
  ImGui::SetNextWindowPos({corner.x, corner.y});
  ImGui::SetNextWindowSize({scaled(rect.w), scaled(rect.h)});
  ImGui::PushStyleColor(ImGuiCol_NavHighlight, to_imgui(colors().text));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarBg, to_imgui(colors().shade.faded(0.4F)));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, to_imgui(colors().edge));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrabHovered, to_imgui(colors().trim));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrabActive, to_imgui(colors().accent));
  ImGui::Begin(id, nullptr, flags_of(kind));
}

Panel::~Panel() {
  ImGui::End();
  ImGui::PopStyleColor(kPanelStyleColors);
  ImGui::PopStyleVar(kPanelStyleVars);
}

float Panel::room() const { return ImGui::GetContentRegionAvail().x / imgui_.stage().scale; }

void Panel::move_to(Vec2 place) const { ImGui::SetCursorPos({scaled(place.x), scaled(place.y)}); }

void Panel::gap(float height) const { ImGui::Dummy({0, scaled(height)}); }

int Panel::text(std::string_view text, const view::Label& label, const TextRoom& room) const {
  TextStyle style = imgui_.style_of(label);
  style.width = std::max(1.F, scaled((room.width > 0 ? room.width : this->room()) - room.indent));
  const Paragraph lines =
      wrap(imgui_.fonts(), std::array{TextRun{std::string{text}, style.color}}, style);
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  const float left = cursor.x + (imgui_.fonts().right_to_left() ? 0 : scaled(room.indent));
  const float leading = kTextLeading * style.size;
  ImGui::SetCursorScreenPos({left + lines.left, cursor.y});
  ImGui::Dummy({lines.width, std::max(style.size, lines.height - 2 * leading)});
  if (ImGui::IsItemVisible()) {
    imgui_.draw_text(lines, {left, cursor.y - leading});
  }
  return lines.lines;
}

bool Panel::button(int id, const std::string& label, Vec2 size, Tone tone) const {
  // ImGui draws only the focus. The plate is the theme's.
  for (const ImGuiCol state : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
    ImGui::PushStyleColor(state, ImVec4{});
  }
  ImGui::PushID(id);
  const bool pressed =
      ImGui::Button("##button", {scaled(size.x), scaled(size.y)}) || entered_item();
  ImGui::PopID();
  ImGui::PopStyleColor(3);
  if (ImGui::IsItemVisible()) {
    paint_item(plate_of(imgui_.painter().theme().plates, tone, ImGui::IsItemHovered()));
    draw_button_label(imgui_, label, tone, scaled(tone >= Tone::quiet ? 14 : 5));
    const ImVec2 corner = ImGui::GetItemRectMin();
    imgui_.note_button(label, imgui_.stage().to_local({corner.x, corner.y}) + size * 0.5F);
  }
  return pressed;
}

void Panel::paint_item(const view::Plate& plate) const {
  const auto on_stage = [&](ImVec2 from, ImVec2 to) {
    const Vec2 corner = imgui_.stage().to_local({from.x, from.y});
    const Vec2 size = imgui_.stage().to_local({to.x, to.y}) - corner;
    return Rect{corner.x, corner.y, size.x, size.y};
  };
  Painter& painter = imgui_.painter();
  const std::size_t first = painter.canvas().vertices().size();
  painter.plate(plate, on_stage(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()));
  const ImDrawList& window = *ImGui::GetWindowDrawList();
  painter.canvas().clip_since(first, on_stage(window.GetClipRectMin(), window.GetClipRectMax()));
}

void Panel::begin_list(const char* id, Vec2 size) const {
#if IMGUI_VERSION_NUM < 19090
  ImGui::BeginChild(id, {scaled(size.x), scaled(size.y)}, false, ImGuiWindowFlags_NavFlattened);
#else
  ImGui::BeginChild(id, {scaled(size.x), scaled(size.y)}, ImGuiChildFlags_NavFlattened);
#endif
}

std::optional<std::size_t> Panel::switches(int id, std::span<const std::string> labels,
                                           std::size_t on, Vec2 size) const {
  const auto count = static_cast<float>(labels.size());
  const Vec2 each{(size.x - kItemGap * (count - 1)) / count, size.y};
  std::optional<std::size_t> pressed;
  ImGui::PushID(id);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) {
      ImGui::SameLine();
    }
    if (button(static_cast<int>(i), labels[i], each, i == on ? Tone::primary : Tone::plain)) {
      pressed = i;
    }
  }
  ImGui::PopID();
  return pressed;
}

}  // namespace cardtree::gui
