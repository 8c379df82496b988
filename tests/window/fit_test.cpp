#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "core/base/utf8.hpp"
#include "tests/text/sample_words.hpp"
#include "tests/window/battle_driver.hpp"
#include "view/fonts/check_fonts.hpp"
#include "view/ui/hud/card_fit.hpp"

namespace cardtree::test {
namespace {

using gui::Region;
using gui::Widget;

/// Cards overlap each other in a fan, and are checked only against the rest.
void expect_nothing_overlaps(const gui::BattleLayout& layout) {
  for (const Region& region : layout.regions) {
    const gui::Rect inner = region.rect.grown(-0.5F);
    EXPECT_TRUE(gui::kStage.contains({inner.x, inner.y}) && inner.right() < gui::kStage.w &&
                inner.bottom() + std::abs(region.angle) * inner.w / 2 < gui::kStage.h - 6);
    for (const Region& other : std::span{layout.regions.data(), &region}) {
      const bool fanned =
          region.widget.kind == Widget::Kind::card && other.widget.kind == Widget::Kind::card;
      EXPECT_TRUE(fanned || !inner.overlaps(other.rect))
          << fmt::format("at {}, {} and at {}, {}", inner.x, inner.y, other.rect.x, other.rect.y);
    }
  }
}

TEST(Fit, NothingOverlapsInAnySampleBattleWithAFullHand) {
  for (const Definition* battle : sample_content().all(Section::battles)) {
    SCOPED_TRACE(battle->id);
    BattleDriver player{battle->id, sample_content()};
    player.session.request(must(parse_command(R"(sandbox {"draw": 10})")));
    player.settle();
    expect_nothing_overlaps(player.controller.layout());
  }
}

TEST(Fit, NothingOverlapsWithManyUnitsStatusesAndRelics) {
  for (const int enemies : {4, 7, 12, 31}) {
    SCOPED_TRACE(enemies);
    Json setup = must(parse_json(
        R"({"heroes": [{"hp": 9, "deck": {"jab": 9}, "relics": {"charm": 24}, "potions": {"dart": 5}}]})",
        "test"));
    const Json burdened =
        must(parse_json(R"({"id": "post", "statuses": {"strength": 1, "dexterity": 1,
        "weak": 1, "frail": 1, "vulnerable": 1, "poison": 1, "thorns": 1}})",
                        "test"));
    setup.set("enemies", Json::array(std::vector<Json>(enemies, burdened)));
    expect_nothing_overlaps(BattleDriver("duel", drill_content(), setup).controller.layout());
  }
}

TEST(Fit, EverySampleCardHoldsItsWholeTextInBothLanguages) {
  gui::Painter painter{must(gui::Fonts::find())};
  const Content& content = sample_content();
  const Looks looks = must(Looks::load(content));
  painter.use(looks);
  for (const char* language : {"en", "ko", "ja"}) {
    const Writer writer{content, language};
    painter.fonts().set_language(language);
    for (const Section section : {Section::cards, Section::relics, Section::potions}) {
      for (const Definition* card : content.all(section)) {
        const gui::CardFace face = gui::FaceMaker{writer, looks, content}.of(*card);
        painter.canvas().begin(gui::kStage.size());
        paint_card(painter, face);
        EXPECT_TRUE(face.lines->whole) << to_string(face.text);
        const std::string words = to_string(face.text);
        for (std::string_view rest = words; !rest.empty();) {
          const std::u32string letter(1, std::max(take_character(rest), U' '));
          EXPECT_NE(painter.fonts().font_for(gui::Typeface::body, letter), nullptr) << words;
        }
      }
    }
  }
}

TEST(Fit, CheckWarnsOfATextThatIsCutOffOnceUpgraded) {
  std::string effects = R"({"block": 1})";
  for (int more = 0; more < 30; ++more) {
    effects += R"(, {"block": 1})";
  }
  const Content content = pack_of(R"("cards": {"brief": {"effects": [{"block": 1}]},
    "saga": {"effects": [{"if": "level > 0", "then": [)" +
                                  effects + "]}]}}");
  const Diagnostics faults = gui::check_card_fit(content, view::standard_theme());
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults.front().message,
            "the text of 'saga' is cut off on the card, in 'en', once upgraded");
}

TEST(Fit, NoTooltipCoversAnIntent) {
  for (const int enemies : {2, 3, 5, 12}) {
    const Json setup =
        Json::object({{"enemies", Json::array(std::vector<Json>(enemies, Json("post")))}});
    const BattleDriver player{"basics", drill_content(), setup};
    const gui::BattleLayout& layout = player.controller.layout();
    ASSERT_EQ(layout.intents.size(), enemies);
    for (const Region& region : layout.regions) {
      for (const float height : {60.F, 200.F, 420.F}) {
        const gui::Rect tooltip = place_tooltip(layout, region, {250, height});
        for (const gui::Rect& intent : layout.intents) {
          EXPECT_FALSE(tooltip.overlaps(intent)) << enemies << " enemies, from " << region.rect.x;
        }
      }
    }
  }
}

TEST(Fit, TheFontsHaveEveryGlyphThatTheContentUses) {
  EXPECT_EQ(to_string(gui::check_fonts(sample_content(), view::standard_theme())), "");
}

}  // namespace
}  // namespace cardtree::test
