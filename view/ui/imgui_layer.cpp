#include "view/ui/imgui_layer.hpp"

#include <imgui.h>
#include <imgui_freetype.h>

#include <algorithm>
#include <cmath>

#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "core/content/translation_file.hpp"
#include "view/fonts/characters.hpp"
#include "view/ui/panel.hpp"

namespace cardtree::gui {
namespace {

constexpr float kToolFontSize = 15;

/// The tools keep std's colours, whatever the game's theme.
void set_panel_colors(ImGuiStyle& style) {
  const view::Palette& colors = view::standard_theme().colors;
  const auto set = [&](std::initializer_list<ImGuiCol> places, Rgba color) {
    for (const ImGuiCol place : places) {
      style.Colors[place] = to_imgui(color);
    }
  };
  set({ImGuiCol_Text, ImGuiCol_NavHighlight}, colors.text);
  set({ImGuiCol_TextDisabled}, colors.muted);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, colors.panel);
  set({ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed}, colors.shade);
  set({ImGuiCol_ScrollbarBg}, colors.shade.faded(0.4F));
  set({ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_TitleBgActive,
       ImGuiCol_TableHeaderBg},
      colors.raised);
  set({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_Header, ImGuiCol_TabActive},
      mix(colors.raised, colors.edge, 0.7F));
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_HeaderHovered,
       ImGuiCol_TabHovered, ImGuiCol_FrameBgActive, ImGuiCol_ResizeGrip, ImGuiCol_TableBorderStrong,
       ImGuiCol_TableBorderLight},
      colors.edge);
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
       ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered},
      colors.trim);
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabActive,
       ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive, ImGuiCol_PlotHistogram},
      colors.accent);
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

ImGuiLayer::ImGuiLayer(Painter& painter, Renderer& renderer)
    : painter_(painter),
      fonts_(painter.fonts()),
      text_(painter.canvas().atlas(),
            [&renderer](int page) { return renderer.page_texture(page); }) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
#if IMGUI_VERSION_NUM < 19200
  io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  io.Fonts->FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#else
  io.Fonts->SetFontLoader(ImGuiFreeType::GetFontLoader());
#endif
  for (char32_t glyph = U' '; glyph <= U'~'; ++glyph) {
    glyphs_.insert(glyph);
  }
}

ImGuiLayer::~ImGuiLayer() { ImGui::DestroyContext(); }

void ImGuiLayer::need_glyphs(std::string_view text) {
  for (const char32_t glyph : with_inflections(text)) {
    if (glyph > U'~' && glyph <= 0xFFFF) {
      glyphs_.insert(glyph);
    }
  }
}

void ImGuiLayer::need_glyphs(const Content& content, std::string_view language) {
  need_glyphs(engines_characters(language));
  for (const auto& pack : content.data().packs) {
    for (const auto& file : pack.translations) {
      if (without_region(file->language()) == without_region(language)) {
        for (const PoMessage& message : file->parsed().messages) {
          need_glyphs(message.translation);
        }
      }
    }
  }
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
  buttons_.clear();
  const Sizes sizes{pixel_ratio, density, glyphs_.size(), fonts_.version()};
  if (sizes == std::exchange(sizes_, sizes)) {
    return false;
  }
  ImGui::GetStyle() = tool_style(density);
  load_tool_font();
  return true;
}

Json ImGuiLayer::describe_buttons() const {
  Json points = Json::object();
  for (const auto& [label, centre] : buttons_) {
    if (points.find(label) == nullptr) {
      points.set(label, Json::array({static_cast<int>(centre.x), static_cast<int>(centre.y)}));
    }
  }
  return points;
}

void ImGuiLayer::load_tool_font() {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  ranges_.clear();
  for (const char32_t glyph : glyphs_) {
    if (FontFile* file = fonts_.font_for(Typeface::body, {&glyph, 1})) {
      auto known = std::ranges::find(ranges_, file, [](const auto& each) { return each.first; });
      known = known == ranges_.end() ? ranges_.insert(known, {file, {}}) : known;
      known->second.insert(known->second.end(), 2, static_cast<std::uint16_t>(glyph));
    }
  }

  float size = kToolFontSize * sizes_.density;
#if IMGUI_VERSION_NUM < 19200
  size *= sizes_.pixel_ratio;
  io.FontGlobalScale = 1 / sizes_.pixel_ratio;
#endif
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.PixelSnapH = true;
  for (auto& [file, ranges] : ranges_) {
    ranges.push_back(0);
    config.FontNo = file->index();
    // ImGui's size is the height of a line, whose share of an em differs from font to font.
    const float line = size * file->line_height() / ranges_.front().first->line_height();
    io.Fonts->AddFontFromMemoryTTF(file->bytes().data(), static_cast<int>(file->bytes().size()),
                                   std::round(line), &config, ranges.data());
    config.MergeMode = true;
  }
}

TextStyle ImGuiLayer::style_of(const view::Label& label) const {
  TextStyle style = text_style(label);
  const float pixels = style.size * stage_.scale * sizes_.pixel_ratio;
  style.size = std::max(1.F, std::round(pixels)) / sizes_.pixel_ratio;
  return style;
}

}  // namespace cardtree::gui
