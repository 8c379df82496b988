#include <algorithm>
#include <string>
#include <vector>

#include "view/ui/theme.hpp"
#include "view/ui/widgets/button_table.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// A page with no cards stands where the enemies would, so that the party stays in sight.
constexpr Rect kStoryArea{616, 62, 640, 644};
constexpr float kStoryPadding = 22;
constexpr float kStoryWidth = kStoryArea.w - 2 * kStoryPadding;
constexpr float kStoryTitle = 52;
/// A page with cards fills the screen.
constexpr Rect kWaresArea{40, 166, kStage.w - 80, 488};
constexpr float kPriceHeight = 40;

Widget page_widget(int index) { return {.kind = Widget::Kind::page_option, .index = index}; }

/// The parts of a page with no cards, from the top.
struct StoryLayout {
  Rect panel{};
  Rect picture{};
  Rect text{};
  float button_step = 0;

  explicit StoryLayout(const RoomPage& page) {
    const auto count = static_cast<float>(page.options.size());
    button_step = std::min(52.F, 330 / count);
    const float fixed = kStoryTitle + button_step * count + 2 * kStoryPadding - 8;
    // A line holds over 60 bytes, in Latin letters and in Hangul alike.
    const std::size_t bytes = to_string(page.text).size() + page.prompt.size();
    const std::size_t lines = bytes == 0 ? 0 : bytes / 62 + (page.prompt.empty() ? 1 : 2);
    const float room = kStoryArea.h - fixed;
    const float words = std::min(static_cast<float>(lines) * 25 + (lines > 0 ? 14.F : 0.F),
                                 room * (page.picture != nullptr ? 0.55F : 1));
    const float art = page.picture != nullptr ? std::min(room - words, 300.F) : 0;
    panel = Rect::around(kStoryArea.centre(), {kStoryArea.w, fixed + words + art});
    const float left = panel.x + kStoryPadding;
    const float top = panel.y + kStoryPadding + kStoryTitle;
    picture = {left, top, kStoryWidth, art - 14};
    text = {left, top + art, kStoryWidth, words};
  }
};

void place_story(BattleLayout& layout, const RoomPage& page) {
  const StoryLayout story{page};
  float y = story.text.bottom();
  for (int index = 0; index < std::ssize(page.options); ++index, y += story.button_step) {
    layout.regions.push_back({page_widget(index),
                              {story.text.x, y, kStoryWidth, story.button_step * 0.85F},
                              kOverlayRow + index});
  }
}

/// In as many rows as make the cards largest, with the buttons in a row below.
void place_wares(BattleLayout& layout, const RoomPage& page) {
  const auto cards = static_cast<int>(std::ranges::count_if(
      page.options, [](const RoomPage::Option& option) { return option.face.has_value(); }));
  const float below = page.options.front().price ? kPriceHeight : 14;
  const auto scale_in = [&](int rows) {
    const int per_row = (cards + rows - 1) / rows;
    return std::min({1.3F, (kWaresArea.w / static_cast<float>(per_row) - 14) / kCardSize.x,
                     (kWaresArea.h / static_cast<float>(rows) - below) / kCardSize.y});
  };
  int rows = 1;
  while (scale_in(rows + 1) > scale_in(rows)) {
    ++rows;
  }
  const int per_row = (cards + rows - 1) / rows;
  const Vec2 size = kCardSize * scale_in(rows);
  const Vec2 step = size + Vec2{rows == 1 && cards <= 5 ? 26.F : 14.F, below};
  const auto from_middle = [](int place, int count) {
    return static_cast<float>(place) - static_cast<float>(count - 1) / 2;
  };
  for (int index = 0; index < cards; ++index) {
    const int row = index / per_row;
    const int in_row = std::min(per_row, cards - row * per_row);
    const Vec2 offset{from_middle(index % per_row, in_row) * step.x,
                      from_middle(row, rows) * step.y - below / 2};
    layout.regions.push_back(
        {page_widget(index), Rect::around(kWaresArea.centre() + offset, size), kOverlayRow + row});
  }
  const int buttons = static_cast<int>(page.options.size()) - cards;
  const float width = std::min(340.F, kWaresArea.w / static_cast<float>(std::max(1, buttons)));
  for (int button = 0; button < buttons; ++button) {
    const Vec2 centre{kStage.centre().x + from_middle(button, buttons) * width, 678};
    layout.regions.push_back(
        {page_widget(cards + button), Rect::around(centre, {width - 16, 44}), kOverlayRow + rows});
  }
}

void paint_page_words(Painter& painter, const RoomPage& page, const Rect& rect, Align align) {
  std::vector<TextRun> runs = styled(page.text);
  if (!page.prompt.empty()) {
    runs.push_back({(runs.empty() ? "" : "\n") + page.prompt, theme::kMuted});
  }
  draw_paragraph(
      painter.canvas(),
      wrap_within(painter.fonts(), runs, {.size = 18, .align = align, .width = rect.w}, rect.h),
      {rect.x, rect.y});
}

void paint_story(Painter& painter, const RoomPage& page) {
  const StoryLayout story{page};
  painter.box(story.panel.moved({0, 5}), {.fill = kBlack.faded(0.5F), .radius = 16, .blur = 20});
  painter.box(story.panel, {.fill = theme::kPanel.faded(0.97F),
                            .to = theme::kInk.faded(0.97F),
                            .radius = 14,
                            .border = 1.5F,
                            .line = theme::kBronze});
  painter.label(
      page.title, {story.text.x, story.panel.y + kStoryPadding + 18},
      {.size = 30, .color = theme::kGold, .typeface = Typeface::title, .width = kStoryWidth});
  if (page.picture != nullptr) {
    // A wide picture is cut to the frame. Any other is shown whole.
    if (page.picture->size().x >= page.picture->size().y * 1.3F) {
      painter.cover(*page.picture, story.picture);
    } else {
      painter.icon(*page.picture, story.picture);
    }
    painter.box(story.picture.grown(1), {.radius = 2, .border = 1.5F, .line = theme::kEdge});
  }
  if (story.text.h > 0) {
    paint_page_words(painter, page, {story.text.x, story.text.y, kStoryWidth, story.text.h - 8},
                     Align::left);
  }
}

void paint_page_card(const PaintContext& context, const Region& region,
                     const RoomPage::Option& option) {
  const bool focused = context.hud.focus == region.widget;
  const bool available = !option.answers.empty();
  if (option.price) {
    paint_gold(context.painter, {region.rect.centre().x - 24, region.rect.bottom() + 18},
               *option.price, available ? theme::kCream : theme::kBad);
  }
  const float scale = region.rect.w / kCardSize.x;
  const Canvas::Layer layer{
      context.canvas(), {region.rect.centre(), 0, focused ? std::max(scale * 1.04F, 0.9F) : scale}};
  paint_card(context.painter, *option.face, {.glow = theme::kCream.faded(focused ? 0.8F : 0)});
  paint_card_wash(context.painter, theme::kInk.faded(available ? 0 : 0.5F));
}

void paint_page_option(const PaintContext& context, const Region& region) {
  const RoomPage::Option& option = context.hud.page->options[region.widget.index];
  if (option.face) {
    paint_page_card(context, region, option);
  } else {
    std::string label = option.label;
    if (option.price) {
      label = context.cache.writer().ui("ui.run.priced",
                                        {{"label", label}, {"n", std::to_string(*option.price)}});
    }
    paint_button(context, region, {.label = label + (option.opens ? "…" : "")});
  }
  const std::optional<Command>& hint = context.hud.hint;
  if (hint && !hint->picks.empty() && std::ranges::count(option.answers, hint->picks.front()) > 0) {
    paint_badge(context.painter, {region.rect.right() - 24, region.rect.y},
                context.cache.ui("button", "hint"), theme::kReady);
  }
}

}  // namespace

void place_page(BattleLayout& layout, const LayoutContext& context) {
  const std::optional<RoomPage>& page = context.hud.page;
  if (!page || context.hud.map) {
    return;
  }
  if (page->has_cards()) {
    cover_units(layout);
    place_wares(layout, *page);
  } else {
    place_story(layout, *page);
  }
}

void paint_page(const PaintContext& context) {
  const std::optional<RoomPage>& page = context.hud.page;
  if (!page || context.hud.map) {
    return;
  }
  Painter& painter = context.painter;
  if (page->has_cards()) {
    painter.box(context.canvas().bounds().grown(2), {.fill = theme::kInk.faded(0.86F)});
    paint_heading(painter, page->title, 100, 30, theme::kGold);
    paint_page_words(painter, *page, {140, 124, 1000, 42}, Align::centre);
  } else {
    paint_story(painter, *page);
  }
  // The option in focus grows, so it is painted last.
  for (const bool focused : {false, true}) {
    for (const Region& region : context.layout.regions_of(Widget::Kind::page_option)) {
      if ((context.hud.focus == region.widget) == focused) {
        paint_page_option(context, region);
      }
    }
  }
}

void page_option_tooltip(TooltipBuilder& tips, const Widget& widget) {
  if (const std::optional<CardFace>& face = tips.hud.page->options[widget.index].face) {
    tips.add_card(*face);
  }
}

/// In the margin beside all the options, if that has room, so that it hides none of them.
Vec2 tooltip_beside_page(const BattleLayout& layout, const Region& region, Vec2 size) {
  float margin = kStage.w;
  for (const Region& option : layout.regions_of(Widget::Kind::page_option)) {
    margin = std::min(margin, option.rect.x);
  }
  if (margin < size.x - 20) {
    return tooltip_beside_option(layout, region, size);
  }
  const bool is_left = region.rect.centre().x < kStage.centre().x - 1;
  return {is_left ? margin - 18 - size.x : kStage.w - margin + 18, region.rect.y};
}

HudEvent take_page_option(const Widget& widget, HudState& /*hud*/,
                          std::optional<Vec2> /*pressed_at*/) {
  return hud_event::Take{widget.index};
}

std::string page_option_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "page option " + std::to_string(widget.index);
}

}  // namespace cardtree::gui
