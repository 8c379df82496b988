#include "view/ui/imgui_layer.hpp"

#include <imgui.h>

#include <algorithm>

#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

/// Signs that the screens and the grammar use without any pack naming them.
constexpr std::string_view kOwnGlyphs = "…·•×→←↑↓◀▶▲▼●“”‘’–—은는이가을를과와으로고거나기면라";
constexpr float kToolFontSize = 15;

void set_panel_colors(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> places, Rgba color) {
    for (const ImGuiCol place : places) {
      style.Colors[place] = to_imgui(color);
    }
  };
  set({ImGuiCol_Text, ImGuiCol_NavHighlight}, theme::kCream);
  set({ImGuiCol_TextDisabled}, theme::kMuted);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, theme::kPanel);
  set({ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed}, theme::kInk);
  set({ImGuiCol_ScrollbarBg}, theme::kInk.faded(0.4F));
  set({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_TitleBgActive,
       ImGuiCol_TableHeaderBg},
      theme::kRaised);
  set({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_Header, ImGuiCol_TabActive},
      mix(theme::kRaised, theme::kEdge, 0.7F));
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_HeaderHovered,
       ImGuiCol_TabHovered, ImGuiCol_FrameBgActive, ImGuiCol_ResizeGrip, ImGuiCol_TableBorderStrong,
       ImGuiCol_TableBorderLight},
      theme::kEdge);
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
       ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered},
      theme::kBronze);
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabActive,
       ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive, ImGuiCol_PlotHistogram},
      theme::kGold);
}

ImGuiStyle tool_style(float density) {
  ImGuiStyle style;
  set_panel_colors(style);
  style.FramePadding = {7, 3};
  style.WindowRounding = style.PopupRounding = style.ChildRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.ScaleAllSizes(density);
  return style;
}

}  // namespace

ImGuiLayer::ImGuiLayer(Fonts& fonts) : files_(fonts) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  need_glyphs(kOwnGlyphs);
}

ImGuiLayer::~ImGuiLayer() { ImGui::DestroyContext(); }

void ImGuiLayer::need_glyphs(std::string_view text) {
  while (!text.empty()) {
    if (const char32_t glyph = take_character(text); glyph > 0xFF && glyph <= 0xFFFF) {
      glyphs_.insert(glyph);
      // Generated text inflects -ㅂ니다, so the ㅂ may be dropped, or give way to ㄴ or ㄹ.
      if (glyph >= U'가' && glyph <= U'힣' && (glyph - U'가') % 28 == U'갑' - U'가') {
        const char32_t open = glyph - (U'갑' - U'가');
        glyphs_.insert({open, open + (U'간' - U'가'), open + (U'갈' - U'가')});
      }
    }
  }
}

void ImGuiLayer::need_glyphs(const Content& content) {
  for (const Pack* pack : content.packs()) {
    need_glyphs_in(pack->header);
  }
  for (const Section section : kAllSections) {
    for (const Definition* definition : content.all(section)) {
      need_glyphs(definition->full_id);
      need_glyphs_in(definition->body);
    }
  }
}

void ImGuiLayer::need_glyphs_in(const Json& json) {
  need_glyphs(json.text());
  for (const Json& item : json.items()) {
    need_glyphs_in(item);
  }
  for (const Json::Member& member : json.members()) {
    need_glyphs(member.key);
    need_glyphs_in(member.value);
  }
}

bool ImGuiLayer::prepare(Vec2 window, float pixel_ratio, float density) {
  stage_ = fit_stage(window);
  // In steps, so that dragging the window's edge does not load the fonts for every frame.
  const float stage = std::clamp(std::floor(stage_.scale * 16) / 16, 0.25F, 4.F);
  const Sizes sizes{stage, pixel_ratio, density, glyphs_.size()};
  if (sizes == std::exchange(sizes_, sizes)) {
    return false;
  }
  ImGui::GetStyle() = tool_style(density);
  load_fonts();
  return true;
}

void ImGuiLayer::load_fonts() {
  ImGui::GetIO().Fonts->Clear();
  ranges_ = {0x20, 0xFF};
  for (const char32_t glyph : glyphs_) {
    ranges_.insert(ranges_.end(), 2, static_cast<std::uint16_t>(glyph));
  }
  ranges_.push_back(0);

  load_font(Typeface::body, kToolFontSize * sizes_.density);
  fonts_ = {load_font(Typeface::body, 19 * sizes_.stage),
            load_font(Typeface::body, 16 * sizes_.stage),
            load_font(Typeface::title, 30 * sizes_.stage)};
}

ImFont* ImGuiLayer::load_font(Typeface typeface, float size) {
  ImGuiIO& io = ImGui::GetIO();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
#if IMGUI_VERSION_NUM < 19200
  size *= sizes_.pixel_ratio;
  io.FontGlobalScale = 1 / sizes_.pixel_ratio;
#endif
  ImFont* font = nullptr;
  for (const std::span<char> file : files_.files_for(typeface, glyphs_)) {
    font = io.Fonts->AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()),
                                          std::round(size), &config, ranges_.data());
    config.MergeMode = true;
  }
  return font;
}

void ImGuiLayer::push_font(Font font) const {
  ImFont* chosen = fonts_[static_cast<std::size_t>(font)];
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(chosen);
#else
  ImGui::PushFont(chosen, chosen->LegacySize);
#endif
}

}  // namespace cardtree::gui
