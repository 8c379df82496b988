#include <algorithm>
#include <string>
#include <vector>

#include "view/ui/widgets/button_table.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kStoryPadding = 22;

constexpr float kStoryTitle = 52;

constexpr float kPriceHeight = 40;

Widget page_widget(int index) { return {.kind = Widget::Kind::page_option, .index = index}; }

/// The parts of a page with no cards, from the top.
struct StoryLayout {
  Rect panel{};
  Rect picture{};
  Rect text{};
  float button_step = 0;

  StoryLayout(const RoomPage& page, const view::Theme& theme) {
    const Rect& area = theme.places.story;
    const float width = std::max(1.F, area.w - 2 * kStoryPadding);
    const float size = theme.labels.page_text.size;
    const auto count = static_cast<float>(page.options.size());
    button_step = std::min(52.F, 330 / count);
    const float fixed = kStoryTitle + button_step * count + 2 * kStoryPadding - 8;
    // A byte takes less than 0.53 of an em, in Latin letters and in Hangul alike.
    const auto per_line = static_cast<std::size_t>(std::max(1.F, width / (size * 0.53F)));
    const std::size_t bytes = to_string(page.text).size() + page.prompt.size();
    const std::size_t lines = bytes == 0 ? 0 : bytes / per_line + (page.prompt.empty() ? 1 : 2);
    const float room = area.h - fixed;
    const float words = std::min(static_cast<float>(lines) * (size + 7) + (lines > 0 ? 14.F : 0.F),
                                 room * (page.picture != nullptr ? 0.55F : 1));
    const float art = page.picture != nullptr ? std::min(room - words, 300.F) : 0;
    panel = Rect::around(area.centre(), {area.w, fixed + words + art});
    const float left = panel.x + kStoryPadding;
    const float top = panel.y + kStoryPadding + kStoryTitle;
    picture = {left, top, width, art - 14};
    text = {left, top + art, width, words};
  }
};

void place_story(BattleLayout& layout, const RoomPage& page, const view::Theme& theme) {
  const StoryLayout story{page, theme};
  float y = story.text.bottom();
  for (int index = 0; index < std::ssize(page.options); ++index, y += story.button_step) {
    layout.regions.push_back({page_widget(index),
                              {story.text.x, y, story.text.w, story.button_step * 0.85F},
                              kOverlayRow + index});
  }
}

/// In as many rows as make the cards largest, with the buttons in a row below.
void place_wares(BattleLayout& layout, const RoomPage& page) {
  const Rect& area = layout.places->wares;
  const auto cards = static_cast<int>(std::ranges::count_if(
      page.options, [](const RoomPage::Option& option) { return option.face.has_value(); }));
  const float below = page.options.front().price ? kPriceHeight : 14;
  const auto scale_in = [&](int rows) {
    const int per_row = (cards + rows - 1) / rows;
    return std::min({1.3F, (area.w / static_cast<float>(per_row) - 14) / kCardSize.x,
                     (area.h / static_cast<float>(rows) - below) / kCardSize.y});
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
        {page_widget(index), Rect::around(area.centre() + offset, size), kOverlayRow + row});
  }
  const int buttons = static_cast<int>(page.options.size()) - cards;
  const float width = std::min(340.F, area.w / static_cast<float>(std::max(1, buttons)));
  for (int button = 0; button < buttons; ++button) {
    const Vec2 centre{area.centre().x + from_middle(button, buttons) * width, area.bottom() + 24};
    layout.regions.push_back(
        {page_widget(cards + button), Rect::around(centre, {width - 16, 44}), kOverlayRow + rows});
  }
}

void paint_page_words(Painter& painter, const RoomPage& page, const Rect& rect, Align align) {
  const view::Theme& theme = painter.theme();
  const TextStyle style = text_style(theme.labels.page_text, align, rect.w);
  std::vector<TextRun> runs = styled(page.text, theme.colors, style.color);
  if (!page.prompt.empty()) {
    runs.push_back({(runs.empty() ? "" : "\n") + page.prompt, theme.colors.muted});
  }
  draw_paragraph(painter.canvas(), wrap_within(painter.fonts(), runs, style, rect.h),
                 {rect.x, rect.y});
}

void paint_story(Painter& painter, const RoomPage& page) {
  const view::Theme& theme = painter.theme();
  const StoryLayout story{page, theme};
  painter.plate(theme.plates.story, story.panel);
  painter.label(page.title, {story.text.x, story.panel.y + kStoryPadding + 18},
                text_style(theme.labels.page_title, Align::left, story.text.w));
  if (page.picture != nullptr) {
    // A wide picture is cut to the frame. Any other is shown whole.
    if (page.picture->size().x >= page.picture->size().y * 1.3F) {
      painter.cover(*page.picture, story.picture);
    } else {
      painter.icon(*page.picture, story.picture);
    }
    painter.plate(theme.plates.story_picture, story.picture);
  }
  if (story.text.h > 0) {
    paint_page_words(painter, page, {story.text.x, story.text.y, story.text.w, story.text.h - 8},
                     Align::left);
  }
}

void paint_page_card(const PaintContext& context, const Region& region,
                     const RoomPage::Option& option) {
  const bool focused = context.hud.focus == region.widget;
  const bool available = !option.answers.empty();
  if (option.price) {
    paint_gold(context.painter, {region.rect.centre().x - 24, region.rect.bottom() + 18},
               *option.price, available ? context.theme.colors.text : context.theme.colors.bad);
  }
  const float scale = region.rect.w / kCardSize.x;
  const Canvas::Layer layer{
      context.canvas(), {region.rect.centre(), 0, focused ? std::max(scale * 1.04F, 0.9F) : scale}};
  paint_card(context.painter, *option.face,
             {.glow = context.theme.colors.text.faded(focused ? 0.8F : 0)});
  paint_card_wash(context.painter, context.theme.colors.shade.faded(available ? 0 : 0.5F));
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
                context.cache.ui("button", "hint"), context.theme.colors.ready);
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
    place_story(layout, *page, context.theme);
  }
}

void paint_page(const PaintContext& context) {
  const std::optional<RoomPage>& page = context.hud.page;
  if (!page || context.hud.map) {
    return;
  }
  Painter& painter = context.painter;
  if (page->has_cards()) {
    const Rect& area = context.theme.places.wares;
    painter.plate(context.theme.plates.behind_wares, context.canvas().with_margins(kStage));
    paint_heading(painter, page->title, area.y - 66);
    paint_page_words(painter, *page, {140, area.y - 42, 1000, 42}, Align::centre);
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
