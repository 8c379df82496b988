#include "view/ui/screens/menu_screen.hpp"

#include <algorithm>
#include <array>

#include "core/run/gauntlet.hpp"
#include "view/looks/art.hpp"
#include "view/ui/battle/notices.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/screens/codex_screen.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::gui {
namespace {

constexpr float kFooterRow = 48;

constexpr float kDifficultyHeight = 70;

std::string sentence_about(const Writer& writer, const Definition* definition) {
  return definition != nullptr ? writer.phrase(definition->body["text"]) : "";
}

}  // namespace

MenuScreen::MenuScreen(UiContext& ui, Content content, Looks looks, std::vector<MenuSave> saves,
                       std::string notice, std::function<void(const MenuPick&)> on_pick)
    : ui_(ui),
      content_(std::move(content)),
      looks_(std::move(looks)),
      writer_(content_, ui.settings.language),

      saves_(std::move(saves)),
      notice_(std::move(notice)),
      entries_(menu_entries(content_, theme().menu)),
      on_pick_(std::move(on_pick)) {
  if (notice_.empty()) {
    notice_ = theme_notice(theme(), writer_);
  }
  if (!entries_.empty()) {
    select(entries_.front(), nullptr);
  }
}

void MenuScreen::set_looks(const Looks& looks) {
  looks_ = looks;
  notice_ = theme_notice(theme(), writer_);
  entries_ = menu_entries(content_, theme().menu);
  if (std::ranges::count(entries_, entry_) > 0) {
    select(entry_, hero_);
  } else if (!entries_.empty()) {
    select(entries_.front(), nullptr);
  } else {
    entry_ = nullptr;
    preview_.reset();
  }
}

void MenuScreen::select(const Definition* entry, const Definition* hero) {
  if (std::exchange(entry_, entry) != entry) {
    difficulty_ = static_cast<int>(std::clamp<std::int64_t>(
        entry->body["difficulty"].integer().value_or(0), 0, std::ssize(levels())));
  }
  heroes_ = heroes_for(content_, *entry);
  hero_ = hero;
  if (hero_ == nullptr && !heroes_.empty()) {
    hero_ = entry->section == Section::gauntlets ? heroes_.front() : only_hero_of(content_, *entry);
  }

  preview_.reset();
  const Result<Encounter> encounter = opening_encounter(content_, *entry, hero_);
  if (const auto opening = encounter ? Battle::start(*encounter, 0) : encounter.errors()) {
    preview_.emplace(looks_, opening->battle, opening->before);
  } else {
    notice_ = opening.errors().front().message;
  }
}

void MenuScreen::pick(const MenuPick& picked) {
  // The handler is copied, since it may destroy this screen.
  ui_.screens.defer([handler = on_pick_, picked] { handler(picked); });
}

void MenuScreen::start() {
  const bool is_run = entry_->section == Section::runs;
  pick({entry_, hero_, is_run ? run_overrides(content_, *entry_, hero_, difficulty_) : Json{}});
}

Rect MenuScreen::details() const {
  const float more = levels().empty() ? 0 : kDifficultyHeight;
  const Rect& place = theme().places.menu_details;
  return {place.x, place.y - more, place.w, place.h + more};
}

void MenuScreen::open_codex() {
  ui_.screens.defer(
      [this] { ui_.screens.push(std::make_unique<CodexScreen>(ui_, looks_, content_)); });
}

void MenuScreen::open_history() {
  ui_.screens.defer([this] {
    ui_.screens.push(
        history_dialog(ui_, history_, {.writer = [this]() -> const Writer& { return writer_; }}));
  });
}

void MenuScreen::open_options() {
  ui_.screens.defer([this] {
    ui_.screens.push(
        options_dialog(ui_, content_, {.writer = [this]() -> const Writer& { return writer_; }}));
  });
}

Activity MenuScreen::update(Millis elapsed) {
  ambient_ += elapsed;
  ui_.audio.play(view::soundtrack_for(looks_, view::SoundtrackUse::menu));
  if (writer_.language() != ui_.settings.language) {
    writer_ = Writer{content_, ui_.settings.language};
  }
  return Activity::ambient;
}

void MenuScreen::draw() {
  paint_scene();

  const Panel panel{ui_.imgui, "menu", kStage, Panel::Kind::bare};
  const Rect& list = theme().places.menu_list;
  const std::vector<view::MenuButton> buttons = footer_buttons();
  const std::size_t rows = (buttons.size() + 1) / 2;
  panel.move_to({list.x, list.y});
  ImGui::BeginGroup();
  draw_saves(panel);
  draw_entries(panel, list.bottom() - kFooterRow * static_cast<float>(rows));
  draw_footer(panel, buttons);
  ImGui::EndGroup();
  if (entry_ != nullptr) {
    draw_details(panel);
  }
}

std::vector<view::MenuButton> MenuScreen::footer_buttons() const {
  std::vector<view::MenuButton> buttons = theme().menu.buttons;
  if (content_.all(Section::runs).empty()) {
    std::erase(buttons, view::MenuButton::history);
  }
  if (!may_quit_) {
    std::erase(buttons, view::MenuButton::quit);
  }
  return buttons;
}

/// Two to a row. An odd one has the first row to itself.
void MenuScreen::draw_footer(const Panel& panel, const std::vector<view::MenuButton>& buttons) {
  constexpr std::array kLabels{"ui.codex.title", "ui.history.title", "ui.options.title",
                               "ui.button.quit"};
  const float room = theme().places.menu_list.w;
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    const bool ends_row = (buttons.size() - i) % 2 == 1;
    if (ends_row && i > 0) {
      ImGui::SameLine();
    }
    if (panel.button(10 + static_cast<int>(i),
                     writer_.ui(kLabels.at(static_cast<std::size_t>(buttons[i]))),
                     {ends_row && i == 0 ? room : (room - 8) / 2, kFooterRow - 8})) {
      press(buttons[i]);
    }
  }
}

void MenuScreen::press(view::MenuButton button) {
  switch (button) {
    case view::MenuButton::codex:
      open_codex();
      return;
    case view::MenuButton::history:
      open_history();
      return;
    case view::MenuButton::options:
      open_options();
      return;
    case view::MenuButton::quit:
      pick({});
      return;
  }
}

void MenuScreen::paint_scene() {
  Painter& painter = ui_.painter;
  painter.use(looks_);
  painter.fonts().set_language(writer_);
  const view::Places& places = theme().places;
  if (preview_ && places.menu_preview.shown()) {
    preview_->redraw({.ambient = ambient_, .reduced_motion = ui_.settings.reduced_motion});
    // The actors make room for the column, and keep their feet on the ground.
    const float scale = places.menu_preview.w / kStage.w;
    paint_stage(painter, preview_->scene(0).stage,
                {{places.menu_preview.x, view::kGroundLine * (1 - scale)}, 0, scale});
  }
  painter.plate(theme().plates.behind_menu, painter.canvas().with_margins(kStage));
  if (places.menu_column.shown()) {
    painter.plate(theme().plates.menu_column, painter.canvas().with_margins(places.menu_column));
  }
  if (places.logo.shown()) {
    paint_title();
  }
  if (entry_ != nullptr) {
    paint_details();
  }
  if (!notice_.empty()) {
    const Vec2 size = places.message.size();
    const float middle =
        places.menu_preview.shown() ? places.menu_preview.centre().x : kStage.centre().x;
    paint_message(painter, notice_, {middle - size.x / 2, 24, size.x, size.y}, theme().colors.bad);
  }
}

void MenuScreen::paint_title() {
  Painter& painter = ui_.painter;
  const Rect& place = theme().places.logo;
  painter.plate(theme().plates.logo, place);
  if (const view::SpriteFrame* logo = theme().menu.logo) {
    painter.icon(*logo, place);
  } else {
    painter.label_in(view::game_title(looks_, writer_), place,
                     text_style(theme().labels.title, Align::centre));
  }
}

void MenuScreen::paint_details() {
  Painter& painter = ui_.painter;
  const Rect plate = details();
  painter.plate(theme().plates.menu_details, plate);
  const view::Palette& colors = theme().colors;
  const float width = std::max(1.F, plate.w - 360);
  const TextStyle style = text_style(theme().labels.menu_text, Align::left, width);
  const auto write = [&](const std::string& text, const Rect& rect, Rgba color) {
    const std::array runs{TextRun{text, color}};
    draw_paragraph(painter.canvas(), wrap_within(painter.fonts(), runs, style, rect.h),
                   {rect.x, rect.y});
  };
  painter.label(writer_.name(*entry_), {plate.x + 24, plate.y + 36},
                text_style(theme().labels.page_title, Align::start, width));
  write(sentence_about(writer_, entry_), {plate.x + 24, plate.y + 62, width, 46}, style.color);
  if (const std::string about = sentence_about(writer_, hero_); !about.empty()) {
    write(writer_.name(*hero_) + ": " + about, {plate.x + 24, plate.y + 114, width, 46},
          colors.muted);
  }
  if (difficulty_ > 0) {
    const std::string about = writer_.phrase(levels()[difficulty_ - 1]["text"]);
    write(difficulty_ > 1 ? writer_.ui("ui.menu.stacked", {{"text", about}}) : about,
          {plate.x + 24, plate.y + 176, width, 52}, colors.bad);
  }
}

void MenuScreen::draw_saves(const Panel& panel) {
  for (std::size_t i = 0; i < saves_.size(); ++i) {
    const MenuSave& save = saves_[i];
    const std::string label =
        writer_.ui(save.floor ? "ui.menu.continue_run" : "ui.menu.continue",
                   {{"name", save.entry != nullptr ? writer_.name(*save.entry) : ""},
                    {"n", std::to_string(save.floor.value_or(save.turn))}});
    if (panel.button(100 + static_cast<int>(i), label, {theme().places.menu_list.w, 40},
                     i == 0 ? Panel::Tone::primary : Panel::Tone::plain)) {
      pick({.save = i});
    }
  }
}

void MenuScreen::draw_entries(const Panel& panel, float bottom) {
  panel.begin_list("entries", {theme().places.menu_list.w,
                               std::max(31.F, bottom - ImGui::GetCursorPosY() / panel.scaled(1))});
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Definition* entry = entries_[i];
    if (i == 0 || entries_[i - 1]->section != entry->section) {
      panel.gap(1);
      panel.text(writer_.ui("ui.menu." + std::string{to_string(entry->section)}),
                 panel.labels().menu_heading);
    }
    const bool selected = entry == entry_;
    const bool pressed = panel.button(static_cast<int>(i), writer_.name(*entry), {panel.room(), 31},
                                      selected ? Panel::Tone::marked : Panel::Tone::quiet);
    if (pressed && selected) {
      start();
    } else if (pressed || (!selected && ImGui::IsItemFocused() && ImGui::GetIO().NavVisible)) {
      select(entry, nullptr);
    }
  }
  ImGui::EndChild();
}

void MenuScreen::draw_details(const Panel& panel) {
  constexpr float kWidth = 290;
  constexpr std::size_t kMostSwitches = 3;
  const Rect plate = details();
  const float left = plate.right() - 24 - kWidth;
  if (heroes_.size() > 1) {
    panel.move_to({left, plate.y + 18});
    panel.text(writer_.ui("ui.menu.hero"), panel.labels().menu_heading, {kWidth});
    panel.move_to({left, plate.y + 44});
    std::vector<std::string> names;
    names.reserve(heroes_.size());
    for (const Definition* hero : heroes_) {
      names.push_back(hero != nullptr ? writer_.name(*hero) : writer_.ui("ui.menu.party"));
    }
    const auto on = static_cast<std::size_t>(std::ranges::find(heroes_, hero_) - heroes_.begin());
    if (heroes_.size() > kMostSwitches) {
      if (panel.button(3, names[on] + "  ▶", {kWidth, 40})) {
        select(entry_, heroes_[(on + 1) % heroes_.size()]);
      }
    } else if (const auto picked = panel.switches(3, names, on, {kWidth, 40})) {
      select(entry_, heroes_[*picked]);
    }
  }
  if (!levels().empty()) {
    draw_difficulty(panel, {left, plate.y + 92}, kWidth);
  }
  panel.move_to({left, plate.bottom() - 76});
  if (panel.button(4, writer_.ui("ui.menu.start"), {kWidth, 54}, Panel::Tone::primary)) {
    start();
  }
}

void MenuScreen::draw_difficulty(const Panel& panel, Vec2 corner, float width) {
  panel.move_to(corner);
  panel.text(writer_.ui("ui.menu.difficulty"), panel.labels().menu_heading, {width});
  panel.move_to(corner + Vec2{0, 26});
  const std::string name = difficulty_ == 0 ? writer_.ui("ui.menu.usual")
                                            : writer_.phrase(levels()[difficulty_ - 1]["name"]);
  const auto count = static_cast<int>(levels().size()) + 1;
  if (panel.button(7, "◀", {40, 40})) {
    difficulty_ = (difficulty_ + count - 1) % count;
  }
  ImGui::SameLine();
  if (panel.button(8, std::to_string(difficulty_) + "  " + name + "  ▶", {width - 48, 40})) {
    difficulty_ = (difficulty_ + 1) % count;
  }
}

Json MenuScreen::describe() const {
  return Json::object({{"screen", "menu"},
                       {"settled", true},
                       {"entry", entry_ != nullptr ? entry_->id : ""},
                       {"entries", entries_.size()},
                       {"saves", saves_.size()},
                       {"past_runs", history_.size()},
                       {"notice", notice_}});
}

}  // namespace cardtree::gui
