#include "view/ui/dialogs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "view/ui/panel.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

using Font = PanelKit::Font;

constexpr float kSettingLabelWidth = 150;
constexpr float kSettingHeight = 36;
constexpr int kVolumeStep = 20;

/// Each with the text `ui.keys.<second>`.
constexpr auto kKeyHelp = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"1 – 9, 0", "card"}, {"← → ↑ ↓", "move"},    {"Enter, Space", "confirm"},
    {"Esc", "back"},      {"E", "end"},           {"Tab", "hero"},
    {"D, X", "piles"},    {"PgUp, PgDn", "page"}, {"V", "peek"},
    {"L", "log"},         {"U, Ctrl+Z", "undo"},  {"H", "hint"},
    {"A", "autoplay"},    {"-  =", "speed"},      {"P", "pause"},
    {"S", "skip"},        {"R", "restart"},       {"F1", "workbench"},
    {"F8", "report"},     {"F11", "full_screen"},
});

std::string button_label(const Writer& writer, Button button) {
  return writer.ui("ui.button." + std::string{to_string(button)});
}

/// A name, then a row of switches.
std::optional<std::size_t> setting_row(const Panel& panel, int id, const std::string& name,
                                       const std::vector<std::string>& values, std::size_t on) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPosY(start.y + panel.scaled(8));
  panel.text(name, Font::body, theme::kMuted);
  ImGui::SetCursorPos({start.x + panel.scaled(kSettingLabelWidth), start.y});
  return panel.switches(id, values, on, {panel.room(), kSettingHeight});
}

void draw_pace_settings(const Panel& panel, const Writer& writer, Settings& settings) {
  std::vector<std::string> volumes{writer.ui("ui.options.off")};
  for (int volume = kVolumeStep; volume <= 100; volume += kVolumeStep) {
    volumes.push_back(std::to_string(volume));
  }
  if (const auto picked = setting_row(panel, 101, writer.ui("ui.options.volume"), volumes,
                                      (settings.volume + kVolumeStep - 1) / kVolumeStep)) {
    settings.volume = static_cast<int>(*picked) * kVolumeStep;
  }

  std::vector<std::string> speeds(kSpeeds.size());
  std::ranges::transform(kSpeeds, speeds.begin(), speed_label);
  if (const auto picked =
          setting_row(panel, 102, writer.ui("ui.options.speed"), speeds,
                      std::ranges::lower_bound(kSpeeds, settings.speed) - kSpeeds.begin())) {
    settings.speed = kSpeeds[*picked];
  }

  if (const auto picked =
          setting_row(panel, 103, writer.ui("ui.options.motion"),
                      {writer.ui("ui.options.full"), writer.ui("ui.options.reduced")},
                      settings.reduced_motion ? 1 : 0)) {
    settings.reduced_motion = *picked == 1;
  }
}

}  // namespace

Dialogs::Dialogs(Desk& desk, const Content& words, std::vector<Button> exits)
    : desk_(desk), exits_(std::move(exits)), language_codes_(languages(words)) {
  desk_.panels.need_glyphs(words);
  exits_.insert(exits_.begin(), Button::keys);
  for (const std::string& code : language_codes_) {
    language_names_.push_back(Writer{words, code}.ui("language.name"));
  }
}

void Dialogs::handle(const Input& input) {
  const bool escape = input.kind == Input::Kind::key && input.key == key_escape && !input.repeat;
  if (escape || input.kind == Input::Kind::right_press) {
    open_.reset();
  }
}

std::optional<Button> Dialogs::draw(const Writer& writer) {
  if (!open_) {
    return std::nullopt;
  }
  const auto pressed = open_ == Button::keys ? draw_keys(writer) : draw_options(writer);
  if (pressed) {
    open_ = pressed == Button::keys ? pressed : std::nullopt;
  }
  return pressed == Button::keys || pressed == Button::close ? std::nullopt : pressed;
}

std::optional<Button> Dialogs::draw_options(const Writer& writer) {
  constexpr std::size_t kColumns = 3;
  const std::size_t rows = (exits_.size() + kColumns - 1) / kColumns;
  const Vec2 size{680, 356 + 48 * static_cast<float>(rows)};
  const Panel panel{desk_.panels, "options", Rect::around(kStage.centre(), size),
                    Panel::Kind::dialog};
  Settings& settings = desk_.settings;
  panel.text(writer.ui("ui.options.title"), Font::heading, theme::kGold);
  panel.gap(4);

  const auto language = std::ranges::find(language_codes_, settings.language);
  if (const auto picked = setting_row(panel, 100, writer.ui("ui.options.language"), language_names_,
                                      language - language_codes_.begin())) {
    settings.language = language_codes_[*picked];
  }
  draw_pace_settings(panel, writer, settings);
  panel.gap(8);

  std::optional<Button> pressed;
  const float width = panel.room();
  for (std::size_t i = 0; i < exits_.size(); ++i) {
    if (i % kColumns != 0) {
      ImGui::SameLine();
    }
    if (panel.button(static_cast<int>(i), button_label(writer, exits_[i]),
                     {(width - 16) / kColumns, 40})) {
      pressed = exits_[i];
    }
  }
  panel.gap(4);
  if (panel.button(-1, button_label(writer, Button::close), {width, 44}, Panel::Tone::gold)) {
    pressed = Button::close;
  }
  ImGui::SetItemDefaultFocus();
  return pressed;
}

std::optional<Button> Dialogs::draw_keys(const Writer& writer) const {
  constexpr Vec2 kSize{880, 470};
  constexpr std::size_t kRows = (kKeyHelp.size() + 1) / 2;
  const Panel panel{desk_.panels, "keys", Rect::around(kStage.centre(), kSize),
                    Panel::Kind::dialog};
  panel.text(button_label(writer, Button::keys), Font::heading, theme::kGold);
  for (std::size_t i = 0; i < kKeyHelp.size(); ++i) {
    const Vec2 place{i < kRows ? 28.F : 470.F, 76 + 31 * static_cast<float>(i % kRows)};
    panel.move_to(place);
    panel.text(kKeyHelp[i].first, Font::body, theme::kGold);
    panel.move_to(place + Vec2{130, 0});
    panel.text(writer.ui("ui.keys." + std::string{kKeyHelp[i].second}), Font::body, theme::kCream);
  }
  panel.move_to({28, kSize.y - 70});
  const bool closed =
      panel.button(0, button_label(writer, Button::close), {panel.room(), 44}, Panel::Tone::gold);
  return closed ? std::optional{Button::close} : std::nullopt;
}

}  // namespace cardtree::gui
