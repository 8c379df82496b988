#include "view/ui/battle/layout.hpp"

#include <algorithm>
#include <ranges>

#include "view/ui/battle/card_layout.hpp"
#include "view/ui/battle/unit_layout.hpp"

namespace cardtree::gui {
namespace {

constexpr float kItemSize = 38;
constexpr Vec2 kPileSize{56, 62};

using Regions = std::vector<Region>;

/// Returns the left edge of the first.
float add_bar_buttons(Regions& regions, const HudState& hud) {
  std::vector<Button> buttons{Button::undo};
  if (hud.in_control) {
    buttons.insert(buttons.end(), {Button::hint, Button::autoplay});
  }
  buttons.insert(buttons.end(), {Button::log, Button::speed, Button::options});
  constexpr float kStep = 68;
  const float left = kStage.w - 6 - kStep * static_cast<float>(buttons.size());
  float x = left;
  for (const Button button : buttons) {
    regions.push_back({Spot::of(button), {x, 9, kStep - 6, 30}, kBarRow});
    x += kStep;
  }
  if (hud.has_save) {
    regions.push_back({Spot::of(Button::resume_save), {1040, 58, 228, 34}, kBarRow});
  }
  return left;
}

/// Relics from the left and potions from the right, smaller when there are many.
void add_items(Regions& regions, const Snapshot::Unit& hero, float left, float right) {
  const std::vector<CardId>& relics = hero.zone("relics");
  const std::vector<CardId>& potions = hero.zone("potions");
  const auto count = static_cast<float>(relics.size() + potions.size());
  const float step = std::min(kItemSize + 4, (right - left - 16) / std::max(1.F, count));
  const float size = std::clamp(step - 2, 22.F, kItemSize);
  const auto add = [&](const std::vector<CardId>& items, float x) {
    for (const CardId item : items) {
      regions.push_back({{.kind = Spot::Kind::item, .card = item},
                         Rect::around({x + step / 2, kTopBarHeight / 2}, {size, size}),
                         kBarRow});
      x += step;
    }
  };
  add(relics, left);
  add(potions, right - step * static_cast<float>(potions.size()));
}

void add_resources(Regions& regions, const Captions& captions) {
  const auto others = static_cast<float>(captions.resources().size()) - 1;
  const float step = std::min(32.F, 96 / std::max(1.F, others));
  float y = 592 - step * others / 2;
  for (const Definition* resource : captions.resources()) {
    const Spot spot{.kind = Spot::Kind::resource, .subject = resource};
    if (resource->id == "energy") {
      regions.push_back({spot, {16, 548, 88, 88}, kHandRow});
    } else {
      regions.push_back({spot, {108, y, 98, step - 4}, kHandRow});
      y += step;
    }
  }
}

/// The draw pile and a pack's own zones at the left; the piles of spent cards at the right.
/// All but the two main piles appear only once they hold a card.
void add_piles(Regions& regions, const Snapshot::Unit& hero, const Captions& captions) {
  const auto own = static_cast<float>(captions.piles().size()) - 3;
  const float step = std::min(62.F, 124 / std::max(1.F, own));
  float next_own = 18 + 62;
  for (const Definition* zone : captions.piles()) {
    if (hero.zone(zone->id).empty() && zone->id != "draw_pile" && zone->id != "discard_pile") {
      continue;
    }
    float x = 18;
    if (zone->id == "discard_pile") {
      x = kStage.w - 18 - kPileSize.x;
    } else if (zone->id == "exhaust_pile") {
      x = kStage.w - 86 - kPileSize.x;
    } else if (zone->id != "draw_pile") {
      x = std::exchange(next_own, next_own + step);
    }
    regions.push_back({{.kind = Spot::Kind::pile, .subject = zone},
                       {x, 648, kPileSize.x, kPileSize.y},
                       kHandRow});
  }
}

void add_button_row(Regions& regions, const std::vector<Button>& buttons, float y, int row) {
  constexpr Vec2 kSize{172, 44};
  float x = kStage.centre().x - (kSize.x + 16) * (static_cast<float>(buttons.size()) - 1) / 2;
  for (const Button button : buttons) {
    regions.push_back({Spot::of(button), Rect::around({x, y}, kSize), row});
    x += kSize.x + 16;
  }
}

/// Returns the number of rows.
int add_card_grid(Regions& regions, const Picker& picker) {
  const int first = picker.page * Picker::kPageSize;
  const int count = std::min(Picker::kPageSize, picker.size() - first);
  const int per_row = count <= 7 && picker.pages() == 1 ? std::max(1, count) : 7;
  const int rows = (count + per_row - 1) / per_row;
  const Vec2 size = kCardSize * (per_row <= 5 ? 1.3F : 0.98F);
  const Vec2 step = size + Vec2{per_row <= 5 ? 30.F : 14.F, 20};
  for (int i = 0; i < count; ++i) {
    const int row = i / per_row;
    const Vec2 cell{static_cast<float>(i % per_row) - static_cast<float>(per_row - 1) / 2,
                    static_cast<float>(row) - static_cast<float>(rows - 1) / 2};
    const Vec2 centre{kStage.centre().x + cell.x * step.x, 384 + cell.y * step.y};
    regions.push_back({Spot::option(first + i), Rect::around(centre, size), kOverlayRow + row});
  }
  if (picker.page > 0) {
    regions.push_back({Spot::of(Button::earlier_page), {8, 354, 38, 60}});
  }
  if (picker.page + 1 < picker.pages()) {
    regions.push_back({Spot::of(Button::later_page), {kStage.w - 46, 354, 38, 60}});
  }
  return rows;
}

void add_picker(BattleLayout& layout, const Picker& picker, const Moment& moment) {
  Regions& regions = layout.regions;
  if (picker.peeking) {
    regions.push_back({Spot::of(Button::peek), {1096, 62, 172, 44}, kOverlayRow});
    return;
  }
  layout.first_live = regions.size();
  const int rows = picker.units.empty() ? add_card_grid(regions, picker) : 1;
  for (int i = 0; i < std::ssize(picker.units); ++i) {
    if (const view::Placement* placement = moment.stage.placement(picker.units[i])) {
      regions.push_back({Spot::option(i), frame_of(moment.stage, *placement).area, kOverlayRow});
    }
  }

  std::vector<Button> buttons;
  if (picker.max > 0 && !picker.instant()) {
    buttons.push_back(Button::confirm);
  }
  if (picker.way_out) {
    buttons.push_back(*picker.way_out);
  }
  if (picker.purpose == Picker::Purpose::reward) {
    buttons.push_back(Button::deck);
  }
  if (picker.purpose != Picker::Purpose::browse && picker.units.empty()) {
    buttons.push_back(Button::peek);
  }
  add_button_row(regions, buttons, 660, kOverlayRow + rows);
}

}  // namespace

Spot BattleLayout::spot_at(Vec2 point) const {
  for (const Region& region : std::views::reverse(live())) {
    if (region.contains(point)) {
      return region.spot;
    }
  }
  return {};
}

const Region* BattleLayout::region_of(const Spot& spot) const {
  const auto found = std::ranges::find(regions, spot, &Region::spot);
  return found == regions.end() ? nullptr : &*found;
}

BattleLayout lay_out(const Moment& moment, const HudState& hud, const Captions& captions) {
  BattleLayout layout;
  layout.regions.reserve(96);
  const bool over = shows_result(moment);
  place_units(layout, moment);
  const float buttons_left = add_bar_buttons(layout.regions, hud);
  if (const Snapshot::Unit* hero = moment.shown().unit(moment.hero_id())) {
    add_items(layout.regions, *hero, 108, buttons_left - 10);
    add_resources(layout.regions, captions);
    add_piles(layout.regions, *hero, captions);
  }
  if (!over) {
    layout.regions.push_back({Spot::of(Button::end_turn), {1098, 566, 166, 52}, kHandRow});
    place_cards(layout, moment, hud);
  }

  layout.first_overlay = layout.regions.size();
  if (hud.picker) {
    add_picker(layout, *hud.picker, moment);
  } else if (over) {
    add_button_row(layout.regions, hud.result_buttons, 600, kOverlayRow);
  }
  return layout;
}

bool shows_result(const Moment& moment) {
  return moment.shown().outcome != Outcome::ongoing && !moment.animator.busy() &&
         !moment.stage.moving;
}

}  // namespace cardtree::gui
