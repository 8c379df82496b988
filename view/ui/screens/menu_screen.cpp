#include "view/ui/screens/menu_screen.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/run/gauntlet.hpp"
#include "view/looks/art.hpp"
#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/screens/dialogs.hpp"
#include "view/ui/theme.hpp"

namespace cardtree::gui {
namespace {

constexpr float kColumnWidth = 330;
constexpr float kColumnMargin = 24;
constexpr float kColumnRoom = kColumnWidth - 2 * kColumnMargin;
constexpr Rect kDetails{kColumnWidth + 30, 520, kStage.w - kColumnWidth - 60, 176};

/// Leaves out unknown ids, which a reload in the workbench can bring.
std::vector<const Definition*> listed_in(const Content& content, const Json& ids, Section section) {
  std::vector<const Definition*> found;
  for (const Json& id : ids.items()) {
    found.push_back(content.find(section, id.text(), id.where()));
  }
  std::erase(found, nullptr);
  return found;
}

/// A gauntlet's own list; for a battle with one hero, every hero who has a deck.
std::vector<const Definition*> heroes_for(const Content& content, const Definition& entry) {
  if (entry.section == Section::gauntlets) {
    return listed_in(content, entry.body["heroes"], Section::heroes);
  }
  const Definition* own = only_hero_of(content, entry);
  std::vector<const Definition*> heroes =
      own != nullptr ? content.all(Section::heroes) : std::vector<const Definition*>{};
  std::erase_if(
      heroes, [&](const Definition* hero) { return hero != own && hero->body["deck"].is_null(); });
  return heroes;
}

/// The battle, or a gauntlet's first.
Result<Encounter> opening_encounter(const Content& content, const Definition& entry,
                                    const Definition* hero) {
  if (entry.section != Section::gauntlets) {
    return link_with_hero(content, entry, hero);
  }
  const Result<GauntletRun> run = GauntletRun::start(content, entry, hero, 0);
  return run ? run->first_encounter() : run.errors();
}

std::string sentence_about(const Writer& writer, const Definition* definition) {
  return definition != nullptr ? writer.phrase(definition->body["text"]) : "";
}

/// Gauntlets, then battles by `look.order`, by their place in a gauntlet, and by id.
std::vector<const Definition*> menu_entries(const Content& content) {
  std::vector<const Definition*> entries = content.all(Section::gauntlets);
  std::vector<const Definition*> in_gauntlets;
  for (const Definition* gauntlet : entries) {
    const auto own = listed_in(content, gauntlet->body["battles"], Section::battles);
    in_gauntlets.insert(in_gauntlets.end(), own.begin(), own.end());
  }
  std::vector<const Definition*> battles = content.all(Section::battles);
  std::ranges::sort(battles, {}, [&](const Definition* battle) {
    return std::tuple{
        battle->body["look"]["order"].real().value_or(std::numeric_limits<double>::max()),
        std::ranges::find(in_gauntlets, battle) - in_gauntlets.begin(),
        std::string_view{battle->full_id}};
  });
  entries.insert(entries.end(), battles.begin(), battles.end());
  return entries;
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
  ui.imgui.need_glyphs(content_);
  if (!entries_.empty()) {
    select(entries_.front(), nullptr);
  }
}

void MenuScreen::select(const Definition* entry, const Definition* hero) {
  entry_ = entry;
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
  const Vec2 half{(kColumnRoom - 8) / 2, 40};
  if (panel.button(1, writer_.ui("ui.options.title"), half)) {
    open_options();
  }
  ImGui::SameLine();
  if (panel.button(2, writer_.ui("ui.button.quit"), half)) {
    pick({});
  }
  ImGui::EndGroup();
  if (entry_ != nullptr) {
    draw_details(panel);
  }
}

void MenuScreen::paint_scene() {
  Painter& painter = ui_.painter;
  painter.use(looks_);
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
  painter.box(kDetails, {.fill = theme::kPanel.faded(0.94F),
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
  painter.label(writer_.name(*entry_), {kDetails.x + 24, kDetails.y + 36},
                {.size = 30, .color = theme::kGold, .typeface = Typeface::title, .width = 520});
  write(sentence_about(writer_, entry_), {kDetails.x + 24, kDetails.y + 62, 530, 46},
        theme::kCream);
  if (const std::string about = sentence_about(writer_, hero_); !about.empty()) {
    write(writer_.name(*hero_) + ": " + about, {kDetails.x + 24, kDetails.y + 114, 530, 46},
          theme::kMuted);
  }
}

void MenuScreen::draw_saves(const Panel& panel) {
  for (std::size_t i = 0; i < saves_.size(); ++i) {
    const MenuSave& save = saves_[i];
    const std::string label = writer_.ui(
        "ui.menu.continue", {{"name", save.entry != nullptr ? writer_.name(*save.entry) : ""},
                             {"n", std::to_string(save.turn)}});
    if (panel.button(100 + static_cast<int>(i), label, {kColumnRoom, 40},
                     i == 0 ? Panel::Tone::gold : Panel::Tone::plain)) {
      pick({.save = i});
    }
  }
}

void MenuScreen::draw_entries(const Panel& panel) {
  const ImVec2 size{panel.scaled(kColumnRoom),
                    panel.scaled(kStage.h - 76) - ImGui::GetCursorPosY()};
#if IMGUI_VERSION_NUM < 19090
  ImGui::BeginChild("entries", size, false, ImGuiWindowFlags_NavFlattened);
#else
  ImGui::BeginChild("entries", size, ImGuiChildFlags_NavFlattened);
#endif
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
      pick({entry_, hero_});
    } else if (pressed || (!selected && ImGui::IsItemFocused() && ImGui::GetIO().NavVisible)) {
      select(entry, nullptr);
    }
  }
  ImGui::EndChild();
}

void MenuScreen::draw_details(const Panel& panel) {
  constexpr float kWidth = 290;
  constexpr std::size_t kMostSwitches = 3;
  const float left = kDetails.right() - 24 - kWidth;
  if (heroes_.size() > 1) {
    panel.move_to({left, kDetails.y + 18});
    panel.text(writer_.ui("ui.menu.hero"), ImGuiLayer::Font::small, theme::kGold);
    panel.move_to({left, kDetails.y + 44});
    std::vector<std::string> names;
    names.reserve(heroes_.size());
    for (const Definition* hero : heroes_) {
      names.push_back(writer_.name(*hero));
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
  panel.move_to({left, kDetails.bottom() - 76});
  if (panel.button(4, writer_.ui("ui.menu.start"), {kWidth, 54}, Panel::Tone::gold)) {
    pick({entry_, hero_});
  }
}

Json MenuScreen::describe() const {
  return Json::object({{"screen", "menu"},
                       {"settled", true},
                       {"entry", entry_ != nullptr ? entry_->id : ""},
                       {"saves", saves_.size()},
                       {"notice", notice_}});
}

}  // namespace cardtree::gui
