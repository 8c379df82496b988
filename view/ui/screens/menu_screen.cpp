#include "view/ui/screens/menu_screen.hpp"

#include <algorithm>
#include <array>

#include "core/run/gauntlet.hpp"
#include "view/looks/art.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/screens/codex_screen.hpp"
#include "view/ui/screens/menu_entries.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr float kColumnWidth = 330;
constexpr float kColumnMargin = 24;
constexpr float kColumnRoom = kColumnWidth - 2 * kColumnMargin;
constexpr Rect kDetails{kColumnWidth + 30, 520, kStage.w - kColumnWidth - 60, 176};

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
      entries_(menu_entries(content_)),
      on_pick_(std::move(on_pick)) {
  if (!entries_.empty()) {
    select(entries_.front(), nullptr);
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
  return {kDetails.x, kDetails.y - more, kDetails.w, kDetails.h + more};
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
  panel.move_to({kColumnMargin, 112});
  ImGui::BeginGroup();
  draw_saves(panel);
  draw_entries(panel);
  draw_footer(panel);
  ImGui::EndGroup();
  if (entry_ != nullptr) {
    draw_details(panel);
  }
}

void MenuScreen::draw_footer(const Panel& panel) {
  const Vec2 half{(kColumnRoom - 8) / 2, 40};
  const bool has_runs = !content_.all(Section::runs).empty();
  if (panel.button(5, writer_.ui("ui.codex.title"), {has_runs ? half.x : kColumnRoom, half.y})) {
    open_codex();
  }
  if (has_runs) {
    ImGui::SameLine();
    if (panel.button(6, writer_.ui("ui.history.title"), half)) {
      open_history();
    }
  }
  if (panel.button(1, writer_.ui("ui.options.title"), half)) {
    open_options();
  }
  ImGui::SameLine();
  if (panel.button(2, writer_.ui("ui.button.quit"), half)) {
    pick({});
  }
}

void MenuScreen::paint_scene() {
  Painter& painter = ui_.painter;
  painter.use(looks_);
  painter.fonts().set_language(writer_);
  if (preview_) {
    preview_->redraw({.ambient = ambient_, .reduced_motion = ui_.settings.reduced_motion});
    // The actors make room for the column, and keep their feet on the ground.
    const float scale = 1 - kColumnWidth / kStage.w;
    paint_stage(painter, preview_->scene(0).stage,
                {{kColumnWidth, view::kGroundLine * (1 - scale)}, 0, scale});
  }
  const Rect all = painter.canvas().bounds().grown(2);
  painter.box({all.x, all.y, kColumnWidth - all.x, all.h},
              {.fill = theme::kPanel.faded(0.94F), .to = theme::kInk.faded(0.96F)});
  painter.box({kColumnWidth, all.y, 1.5F, all.h}, {.fill = theme::kBronze});

  const std::string title = writer_.phrase(content_.packs().back()->header["name"]);
  painter.label(title.empty() ? content_.packs().back()->id : title, {kColumnWidth / 2, 52},
                {.size = 40,
                 .color = theme::kGold,
                 .align = Align::centre,
                 .typeface = Typeface::title,
                 .outline = theme::kInk,
                 .width = kColumnRoom});
  painter.canvas().line({70, 90}, {kColumnWidth - 70, 90}, 1, theme::kBronze);
  painter.canvas().disc({kColumnWidth / 2, 90}, 3.5F, {.fill = theme::kGold});
  if (entry_ != nullptr) {
    paint_details();
  }
  if (!notice_.empty()) {
    const Canvas::Layer beside{painter.canvas(), {{kColumnWidth / 2, 0}}};
    paint_message(painter, notice_, 24, theme::kBad);
  }
}

void MenuScreen::paint_details() {
  Painter& painter = ui_.painter;
  const Rect plate = details();
  painter.box(plate, {.fill = theme::kPanel.faded(0.94F),
                      .to = theme::kInk.faded(0.94F),
                      .radius = 14,
                      .border = 1.5F,
                      .line = theme::kBronze});
  const auto write = [&](const std::string& text, const Rect& rect, Rgba color) {
    const std::array runs{TextRun{text, color}};
    draw_paragraph(painter.canvas(),
                   wrap_within(painter.fonts(), runs, {.size = 16, .width = rect.w}, rect.h),
                   {rect.x, rect.y});
  };
  painter.label(writer_.name(*entry_), {plate.x + 24, plate.y + 36},
                {.size = 30,
                 .color = theme::kGold,
                 .align = Align::start,
                 .typeface = Typeface::title,
                 .width = 530});
  write(sentence_about(writer_, entry_), {plate.x + 24, plate.y + 62, 530, 46}, theme::kCream);
  if (const std::string about = sentence_about(writer_, hero_); !about.empty()) {
    write(writer_.name(*hero_) + ": " + about, {plate.x + 24, plate.y + 114, 530, 46},
          theme::kMuted);
  }
  if (difficulty_ > 0) {
    const std::string about = writer_.phrase(levels()[difficulty_ - 1]["text"]);
    write(difficulty_ > 1 ? writer_.ui("ui.menu.stacked", {{"text", about}}) : about,
          {plate.x + 24, plate.y + 176, 530, 52}, theme::kBad);
  }
}

void MenuScreen::draw_saves(const Panel& panel) {
  for (std::size_t i = 0; i < saves_.size(); ++i) {
    const MenuSave& save = saves_[i];
    const std::string label =
        writer_.ui(save.floor ? "ui.menu.continue_run" : "ui.menu.continue",
                   {{"name", save.entry != nullptr ? writer_.name(*save.entry) : ""},
                    {"n", std::to_string(save.floor.value_or(save.turn))}});
    if (panel.button(100 + static_cast<int>(i), label, {kColumnRoom, 40},
                     i == 0 ? Panel::Tone::gold : Panel::Tone::plain)) {
      pick({.save = i});
    }
  }
}

void MenuScreen::draw_entries(const Panel& panel) {
  panel.begin_list("entries",
                   {kColumnRoom, kStage.h - 124 - ImGui::GetCursorPosY() / panel.scaled(1)});
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const Definition* entry = entries_[i];
    if (i == 0 || entries_[i - 1]->section != entry->section) {
      panel.gap(1);
      panel.text(writer_.ui("ui.menu." + std::string{to_string(entry->section)}),
                 ImGuiLayer::Font::small, theme::kGold);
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
    panel.text(writer_.ui("ui.menu.hero"), ImGuiLayer::Font::small, theme::kGold, {kWidth});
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
  if (panel.button(4, writer_.ui("ui.menu.start"), {kWidth, 54}, Panel::Tone::gold)) {
    start();
  }
}

void MenuScreen::draw_difficulty(const Panel& panel, Vec2 corner, float width) {
  panel.move_to(corner);
  panel.text(writer_.ui("ui.menu.difficulty"), ImGuiLayer::Font::small, theme::kGold, {width});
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
                       {"saves", saves_.size()},
                       {"past_runs", history_.size()},
                       {"notice", notice_}});
}

}  // namespace cardtree::gui
