#include "view/ui/screens/codex_screen.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "view/looks/art.hpp"
#include "view/ui/hud/faces.hpp"
#include "view/ui/panel.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::gui {
namespace {

constexpr std::array kCodexTabs{Section::cards, Section::relics, Section::potions,
                                Section::enemies};
constexpr float kCodexScale = 1.6F;
constexpr Rect kCodexPlate{340, 136, 916, 560};

void add_note(std::vector<TextRun>& notes, const view::Theme& theme, const std::string& title,
              const Text& text) {
  const Rgba plain = theme.labels.codex_text.color.color;
  notes.push_back({title + "\n", theme.colors.accent});
  const std::vector<TextRun> runs = styled(text, theme.colors, plain);
  notes.insert(notes.end(), runs.begin(), runs.end());
  notes.push_back({text.empty() ? "\n" : "\n\n", plain, 0.6F});
}

}  // namespace

CodexScreen::CodexScreen(UiContext& ui, Looks looks, Content content)
    : ui_(ui),
      looks_(std::move(looks)),
      content_(std::move(content)),
      writer_(content_, ui.settings.language) {
  open_tab(0);
}

void CodexScreen::open_tab(std::size_t tab) {
  tab_ = tab;
  entries_.clear();
  for (const Definition* definition :
       codex_entries(content_, view::theme_of(looks_).menu, kCodexTabs.at(tab))) {
    entries_.push_back({writer_.name(*definition), definition});
  }
  std::ranges::stable_sort(entries_, {}, &Entry::name);
  if (!entries_.empty()) {
    select(0);
  }
}

void CodexScreen::select(std::size_t entry) {
  selected_ = entry;
  const Definition& definition = *entries_[entry].definition;
  const FaceMaker faces{writer_, looks_, content_};
  notes_.clear();
  face_ = faces.with_upgrade(definition);
  const view::Theme& theme = view::theme_of(looks_);
  if (!face_.flavor.empty()) {
    notes_.push_back({face_.flavor + "\n\n", theme.colors.muted});
  }
  if (definition.section == Section::enemies) {
    if (const auto hp = definition.body["hp"].integer()) {
      face_.type = writer_.ui("ui.codex.hp", {{"n", std::to_string(*hp)}});
    }
    for (const Json::Member& move : definition.body["moves"].members()) {
      const Intent intent = writer_.intent(definition, move.key);
      add_note(notes_, theme, intent.name, intent.text);
    }
    return;
  }
  std::set<const Definition*> explained{nullptr, &definition};
  for (const Span& span : face_.text) {
    if (explained.insert(span.subject).second) {
      if (const Text text = writer_.describe(*span.subject); !text.empty()) {
        add_note(notes_, theme, writer_.name(*span.subject), text);
      }
    }
  }
}

void CodexScreen::set_looks(const Looks& looks) {
  looks_ = looks;
  if (!entries_.empty()) {
    select(selected_);
  }
}

void CodexScreen::close() {
  ui_.screens.defer([&screens = ui_.screens] { screens.pop(); });
}

void CodexScreen::handle(const Input& input) {
  const bool is_key = input.kind == Input::Kind::key && !input.repeat;
  if ((is_key && input.key == key_escape) || input.kind == Input::Kind::right_press) {
    close();
  } else if (is_key && input.key >= U'1' && input.key < U'1' + kCodexTabs.size()) {
    open_tab(input.key - U'1');
  }
}

void CodexScreen::paint_entry() {
  Painter& painter = ui_.painter;
  const Vec2 size = kCardSize * kCodexScale;
  float left = kCodexPlate.x + 32;
  for (const CardFace* face : std::array<const CardFace*, 2>{&face_, face_.upgraded.get()}) {
    if (face != nullptr) {
      const Canvas::Layer layer{
          painter.canvas(), {{left + size.x / 2, kCodexPlate.y + 40 + size.y / 2}, 0, kCodexScale}};
      paint_card(painter, *face);
      left += size.x + 32;
    }
  }
  const TextStyle style =
      text_style(painter.theme().labels.codex_text, Align::left, kCodexPlate.right() - 28 - left);
  draw_paragraph(painter.canvas(), wrap_within(painter.fonts(), notes_, style, kCodexPlate.h - 70),
                 {left, kCodexPlate.y + 40});
}

void CodexScreen::draw() {
  Painter& painter = ui_.painter;
  painter.use(looks_);
  painter.fonts().set_language(writer_);
  const view::Theme& theme = painter.theme();
  painter.plate(theme.plates.behind_codex, painter.canvas().with_margins(kStage));
  painter.label(writer_.ui("ui.codex.title"), {24, 40}, text_style(theme.labels.codex_title));
  painter.plate(theme.plates.codex, kCodexPlate);
  if (!entries_.empty()) {
    paint_entry();
  }

  const Panel panel{ui_.imgui, "codex", kStage, Panel::Kind::bare};
  std::vector<std::string> tabs;
  tabs.reserve(kCodexTabs.size());
  for (const Section section : kCodexTabs) {
    tabs.push_back(writer_.ui("ui.codex." + std::string{to_string(section)}));
  }
  panel.move_to({24, 80});
  if (const auto tab = panel.switches(1, tabs, tab_, {620, 40})) {
    open_tab(*tab);
  }
  panel.move_to({kCodexPlate.right() - 160, 80});
  if (panel.button(2, writer_.ui("ui.button.close"), {160, 40})) {
    close();
  }
  panel.move_to({24, kCodexPlate.y});
  panel.begin_list(tabs[tab_].c_str(), {296, kCodexPlate.h});
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const bool pressed = panel.button(static_cast<int>(i), entries_[i].name, {panel.room(), 31},
                                      i == selected_ ? Panel::Tone::marked : Panel::Tone::quiet);
    if (i != selected_ && (pressed || (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible))) {
      select(i);
    }
  }
  ImGui::EndChild();
}

Json CodexScreen::describe() const {
  return Json::object({{"screen", "codex"},
                       {"settled", true},
                       {"entry", entries_.empty() ? "" : entries_[selected_].definition->id}});
}

}  // namespace cardtree::gui
