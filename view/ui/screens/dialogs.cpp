#include "view/ui/screens/dialogs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text/language.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/widgets/button_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kSettingLabelWidth = 150;
constexpr float kSettingHeight = 36;
constexpr int kVolumeStep = 20;

struct KeyHelp {
  std::string_view keys;
  std::string_view text;
  /// The aid that the keys ask for, if they do.
  std::optional<Button> aid{};
};

constexpr auto kKeyHelp = std::to_array<KeyHelp>({
    {"1 – 9, 0", "ui.keys.card"},
    {"← → ↑ ↓", "ui.keys.move"},
    {"Enter, Space", "ui.keys.confirm"},
    {"Esc", "ui.keys.back"},
    {"E", "ui.keys.end"},
    {"Tab", "ui.keys.hero"},
    {"D, X", "ui.keys.piles"},
    {"PgUp, PgDn", "ui.keys.page"},
    {"V", "ui.keys.peek"},
    {"L", "ui.keys.log"},
    {"U, Ctrl+Z", "ui.keys.undo", Button::undo},
    {"H", "ui.keys.hint", Button::hint},
    {"A", "ui.keys.autoplay", Button::autoplay},
    {"-  =", "ui.keys.speed"},
    {"P", "ui.keys.pause"},
    {"S", "ui.keys.skip"},
    {"R", "ui.keys.restart"},
    {"F1", "ui.keys.workbench", Button::workbench},
    {"F8", "ui.keys.report", Button::report},
    {"F11", "ui.keys.full_screen"},
    {"C", "ui.keys.deck"},
    {"M", "ui.keys.map"},
});

std::string button_label(const Writer& writer, Button button) {
  return writer.ui("ui.button." + std::string{to_string(button)});
}

/// A name, then a row of switches.
std::optional<std::size_t> setting_row(const Panel& panel, int id, const std::string& name,
                                       const std::vector<std::string>& values, std::size_t on) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::SetCursorPosY(start.y + panel.scaled(8));
  panel.text(name, panel.labels().dialog_text.in(panel.colors().muted), {kSettingLabelWidth - 12});
  ImGui::SetCursorPos({start.x + panel.scaled(kSettingLabelWidth), start.y});
  return panel.switches(id, values, on, {panel.room(), kSettingHeight});
}

void draw_playback_settings(const Panel& panel, const Writer& writer, Settings& settings) {
  std::vector<std::string> volumes{writer.ui("ui.options.off")};
  for (int volume = kVolumeStep; volume <= 100; volume += kVolumeStep) {
    volumes.push_back(std::to_string(volume));
  }
  const auto volume_row = [&](int id, std::string_view name, int& volume) {
    if (const auto picked = setting_row(panel, id, writer.ui(name), volumes,
                                        (volume + kVolumeStep - 1) / kVolumeStep)) {
      volume = static_cast<int>(*picked) * kVolumeStep;
    }
  };
  volume_row(101, "ui.options.volume", settings.volume);
  volume_row(111, "ui.options.music", settings.music_volume);
  volume_row(112, "ui.options.ambience", settings.ambience_volume);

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

/// An overlay that Escape or a right click closes.
class Dialog : public Screen {
 public:
  Dialog(UiContext& ui, DialogOwner owner) : ui_(ui), owner_(std::move(owner)) {}

  void handle(const Input& input) final {
    const bool escape = input.kind == Input::Kind::key && input.key == key_escape && !input.repeat;
    if (escape || input.kind == Input::Kind::right_press) {
      close();
    }
  }
  Activity update(Millis /*elapsed*/) final { return Activity::still; }
  [[nodiscard]] bool is_overlay() const final { return true; }
  [[nodiscard]] Json describe() const override { return Json::object({{"screen", "dialog"}}); }

 protected:
  void close() {
    ui_.screens.defer([&screens = ui_.screens] { screens.pop(); });
  }

  /// Closes it, and passes the button on.
  void leave_by(Button exit);

  UiContext& ui_;
  DialogOwner owner_;
};

class KeysDialog final : public Dialog {
 public:
  using Dialog::Dialog;
  void draw() override;
};

class RestartDialog final : public Dialog {
 public:
  using Dialog::Dialog;
  void draw() override;
  [[nodiscard]] Json describe() const override {
    return Json::object({{"screen", "dialog"}, {"dialog", "restart"}});
  }
};

class HistoryDialog final : public Dialog {
 public:
  HistoryDialog(UiContext& ui, std::vector<PastRun> runs, DialogOwner owner)
      : Dialog(ui, std::move(owner)), runs_(std::move(runs)) {}
  void draw() override;

 private:
  std::vector<PastRun> runs_;
};

std::string history_row(const Writer& writer, const PastRun& past) {
  std::string heroes;
  for (const Definition* hero : past.heroes) {
    heroes += (heroes.empty() ? "" : ", ") + writer.name(*hero);
  }
  return writer.ui("ui.history.row",
                   {{"result", writer.ui(past.won ? "ui.result.win" : "ui.result.loss")},
                    {"name", writer.name(*past.run)},
                    {"hero", heroes.empty() ? writer.ui("ui.menu.party") : heroes},
                    {"level", std::to_string(past.difficulty)},
                    {"floor", std::to_string(past.floor)},
                    {"seed", past.seed}});
}

void HistoryDialog::draw() {
  const Writer& writer = owner_.writer();
  const Panel panel{ui_.imgui, "history", Rect::around(kStage.centre(), {960, 560}),
                    Panel::Kind::dialog};
  panel.text(writer.ui("ui.history.title"), panel.labels().dialog_title);
  panel.begin_list("runs", {panel.room(), 420});
  if (runs_.empty()) {
    panel.text(writer.ui("ui.history.empty"), panel.labels().dialog_text.in(panel.colors().muted));
  }
  for (int row = 0; const PastRun& past : runs_) {
    // Each row is a button, so that the arrow keys can scroll the list.
    static_cast<void>(panel.button(++row, history_row(writer, past), {panel.room(), 33},
                                   past.won ? Panel::Tone::marked : Panel::Tone::quiet));
  }
  ImGui::EndChild();
  if (panel.button(0, button_label(writer, Button::close), {panel.room(), 44},
                   Panel::Tone::primary)) {
    close();
  }
  ImGui::SetItemDefaultFocus();
}

class OptionsDialog final : public Dialog {
 public:
  OptionsDialog(UiContext& ui, const Content& words, DialogOwner owner);
  void draw() override;

 private:
  void draw_languages(const Panel& panel, const Writer& writer);

  std::vector<Button> exits_;
  std::vector<std::string> language_codes_;
  std::vector<std::string> language_names_;
};

OptionsDialog::OptionsDialog(UiContext& ui, const Content& words, DialogOwner owner)
    : Dialog(ui, std::move(owner)), exits_(owner_.exits), language_codes_(languages(words)) {
  std::erase_if(exits_, [&](Button exit) { return !is_offered(exit, owner_.aids); });
  exits_.insert(exits_.begin(), Button::keys);
  for (const std::string& code : language_codes_) {
    language_names_.push_back(text::Language{words, code}.name());
  }
}

void Dialog::leave_by(Button exit) {
  ui_.screens.defer([&ui = ui_, owner = owner_, exit] {
    ui.screens.pop();
    if (exit == Button::keys) {
      ui.screens.push(keys_dialog(ui, owner));
    } else {
      owner.on_exit(exit);
    }
  });
}

/// A button for each language, or arrows if there are too many for one row.
void OptionsDialog::draw_languages(const Panel& panel, const Writer& writer) {
  constexpr std::size_t kMostInRow = 4;
  const std::size_t count = language_codes_.size();
  const std::string title = writer.ui("ui.options.language");
  std::string& language = ui_.settings.language;
  const auto on = static_cast<std::size_t>(std::ranges::find(language_codes_, language) -
                                           language_codes_.begin());
  if (count <= kMostInRow) {
    if (const auto picked = setting_row(panel, 100, title, language_names_, on)) {
      language = language_codes_[*picked];
    }
  } else if (const auto pressed =
                 setting_row(panel, 100, title, {"◀", writer.ui("language.name"), "▶"}, 1)) {
    language = language_codes_[(on + (*pressed == 0 ? count - 1 : 1)) % count];
  }
}

void OptionsDialog::draw() {
  const Writer& writer = owner_.writer();
  constexpr std::size_t kColumns = 3;
  const std::size_t rows = (exits_.size() + kColumns - 1) / kColumns;
  const Vec2 size{680, 444 + 48 * static_cast<float>(rows)};
  const Panel panel{ui_.imgui, "options", Rect::around(kStage.centre(), size), Panel::Kind::dialog};
  Settings& settings = ui_.settings;
  panel.text(writer.ui("ui.options.title"), panel.labels().dialog_title);
  panel.gap(4);

  draw_languages(panel, writer);
  draw_playback_settings(panel, writer, settings);
  panel.gap(8);

  const float width = panel.room();
  for (std::size_t i = 0; i < exits_.size(); ++i) {
    if (i % kColumns != 0) {
      ImGui::SameLine();
    }
    if (panel.button(static_cast<int>(i), button_label(writer, exits_[i]),
                     {(width - 16) / kColumns, 40})) {
      leave_by(exits_[i]);
    }
  }
  panel.gap(4);
  if (panel.button(-1, button_label(writer, Button::close), {width, 44}, Panel::Tone::primary)) {
    close();
  }
  ImGui::SetItemDefaultFocus();
}

void RestartDialog::draw() {
  const Writer& writer = owner_.writer();
  const Panel panel{ui_.imgui, "restart", Rect::around(kStage.centre(), {520, 190}),
                    Panel::Kind::dialog};
  panel.text(writer.ui("ui.restart.title"), panel.labels().dialog_title);
  panel.text(writer.ui("ui.restart.warning"), panel.labels().dialog_text);
  panel.move_to({28, 122});
  const Vec2 size{(panel.room() - 8) / 2, 44};
  // Cancel comes first and has the focus, so that a stray Enter loses nothing.
  if (panel.button(0, button_label(writer, Button::cancel), size, Panel::Tone::primary)) {
    close();
  }
  ImGui::SetItemDefaultFocus();
  ImGui::SameLine();
  if (panel.button(1, button_label(writer, Button::restart), size)) {
    leave_by(Button::restart);
  }
}

void KeysDialog::draw() {
  const Writer& writer = owner_.writer();
  constexpr Vec2 kSize{880, 500};
  std::vector<KeyHelp> help{kKeyHelp.begin(), kKeyHelp.end()};
  std::erase_if(
      help, [&](const KeyHelp& each) { return each.aid && !is_offered(*each.aid, owner_.aids); });
  const std::size_t rows = (help.size() + 1) / 2;
  const Panel panel{ui_.imgui, "keys", Rect::around(kStage.centre(), kSize), Panel::Kind::dialog};
  panel.text(button_label(writer, Button::keys), panel.labels().dialog_title);
  for (std::size_t i = 0; i < help.size(); ++i) {
    const Vec2 place{i < rows ? 28.F : 470.F, 76 + 31 * static_cast<float>(i % rows)};
    panel.move_to(place);
    panel.text(help[i].keys, panel.labels().dialog_text.in(panel.colors().accent), {120});
    panel.move_to(place + Vec2{130, 0});
    panel.text(writer.ui(help[i].text), panel.labels().dialog_text, {i < rows ? 300.F : 0});
  }
  panel.move_to({28, kSize.y - 70});
  if (panel.button(0, button_label(writer, Button::close), {panel.room(), 44},
                   Panel::Tone::primary)) {
    close();
  }
}

}  // namespace

std::unique_ptr<Screen> options_dialog(UiContext& ui, const Content& words, DialogOwner owner) {
  return std::make_unique<OptionsDialog>(ui, words, std::move(owner));
}

std::unique_ptr<Screen> restart_dialog(UiContext& ui, DialogOwner owner) {
  return std::make_unique<RestartDialog>(ui, std::move(owner));
}

std::unique_ptr<Screen> history_dialog(UiContext& ui, std::vector<PastRun> runs,
                                       DialogOwner owner) {
  return std::make_unique<HistoryDialog>(ui, std::move(runs), std::move(owner));
}

std::unique_ptr<Screen> keys_dialog(UiContext& ui, DialogOwner owner) {
  return std::make_unique<KeysDialog>(ui, std::move(owner));
}

}  // namespace cardtree::gui
