#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/window/battle_driver.hpp"
#include "tests/window/desktop.hpp"
#include "tests/window/themed_pack.hpp"
#include "view/looks/catalog.hpp"
#include "view/platform/offscreen_renderer.hpp"
#include "view/ui/hud/card_fit.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::test {
namespace {

using gui::Button;
using gui::Rect;

const gui::Region* region_named(const BattleDriver& player, const std::string& name) {
  for (const gui::Region& region : player.controller.layout().regions) {
    if (type_of(region.widget).name(region.widget, player.shown()) == name) {
      return &region;
    }
  }
  return nullptr;
}

TEST(ThemedHud, WidgetsLieAndAreClickedWhereTheThemePutsThem) {
  const ThemedPack pack{
      R"("places": {"end_turn": [20, 300, 90, 90], "bar_buttons": [1200, 400, 70, 30, 0, -40]},
      "piles": {"belt": {"at": [500, 60, 40, 50]}, "draw_pile": false},
      "resources": {"focus": {"at": [600, 60, 64, 64], "main": true}, "energy": false})"};
  BattleDriver player{"basics"};
  player.controller.set_looks(pack.looks());
  player.settle();
  EXPECT_EQ(region_named(player, "pile belt")->rect, (Rect{500, 60, 40, 50}));
  EXPECT_EQ(region_named(player, "resource focus")->rect, (Rect{600, 60, 64, 64}));
  EXPECT_EQ(region_named(player, "button speed")->rect, (Rect{1200, 360, 70, 30}));
  EXPECT_EQ(region_named(player, "pile draw_pile"), nullptr);
  EXPECT_EQ(region_named(player, "resource energy"), nullptr);
  player.click(gui::Vec2{65, 345});
  player.settle();
  EXPECT_THAT(player.commands(), testing::ElementsAre("end"));
}

TEST(ThemedHud, ARoleGivesAnotherZoneItsWidget) {
  BattleDriver player{"basics"};
  player.controller.set_looks(ThemedPack{R"("roles": {"hand": "belt"})"}.looks());
  EXPECT_EQ(player.controller.layout().cards.size(), 1);
  EXPECT_NE(region_named(player, "pile hand"), nullptr);
  EXPECT_EQ(region_named(player, "pile belt"), nullptr);
}

TEST(ThemedHud, AnAidThatIsLeftOutHasNoButtonAndNoKey) {
  BattleDriver player{"basics"};
  player.controller.set_looks(ThemedPack{R"("aids": {"hint": false, "autoplay": false,
      "undo": false, "report": false, "workbench": false})"}
                                  .looks());
  for (const Button aid : {Button::hint, Button::autoplay, Button::undo}) {
    EXPECT_EQ(player.controller.layout().region_of(gui::button_widget(aid)), nullptr);
  }
  player.keys(U"3\n");
  player.settle();
  player.keys(U"HAU");
  player.controller.handle({.kind = gui::Input::Kind::key, .key = U'Z', .control = true});
  player.key(gui::key_f1);
  player.key(gui::key_f8);
  player.settle();
  EXPECT_THAT(player.commands(), testing::ElementsAre("parry"));
  EXPECT_FALSE(player.controller.hud().hint);
  EXPECT_FALSE(player.controller.take_request());
}

TEST(ThemedHud, AGameForPlayersHasNoWorkbench) {
  BattleDriver player{"basics"};
  const Looks looks = player.controller.scene().animator.looks();
  for (const bool tools : {true, false}) {
    gui::BattleController controller{player.session,
                                     player.settings,
                                     {.words = drill_content(), .looks = looks, .tools = tools}};
    controller.handle({.kind = gui::Input::Kind::key, .key = gui::key_f1});
    EXPECT_EQ(controller.take_request().has_value(), tools);
  }
}

TEST(ThemedHud, AChoiceOutlastsAReloadAndABrokenThemeIsANotice) {
  BattleDriver player{"choices"};
  player.keys(U"3\n");
  player.settle();
  ASSERT_TRUE(player.controller.hud().picker);
  player.controller.set_looks(ThemedPack{R"("card": {"tint": "mauve"})"}.looks());
  player.settle();
  EXPECT_THAT(player.controller.hud().notice,
              testing::EndsWith("theme.json:2:18: there is no colour 'mauve'"));
  player.key(U'1');
  player.settle();
  EXPECT_EQ(player.commands().size(), 2);
}

TEST(ThemedMenu, ListsWhatTheThemeSaysInItsOrderAndEachOnce) {
  const Looks looks =
      ThemedPack{R"("menu": {"entries": ["party", "gauntlets", "ladder"]})"}.looks();
  std::vector<std::string> ids;
  for (const Definition* entry :
       gui::menu_entries(looks.catalog().content(), view::theme_of(looks).menu)) {
    ids.push_back(entry->id);
  }
  EXPECT_THAT(ids, testing::ElementsAre("party", "ladder"));
}

TEST(ThemedCard, FlavourTextIsOnTheCardOnlyWhereTheRulesLeaveRoom) {
  const ThemedPack pack{"", R"("cards": {
      "terse": {"effects": [{"block": 1}], "look": {"flavor": {"en": "Hold.", "ko": "버텨라."}}},
      "wordy": {"effects": [{"block": 1}, {"draw": 2}, {"heal": 3}, {"gain_energy": 1}, {"gain_max_hp": 2}],
                "look": {"flavor": "It was a long night, and the lamp had little oil left."}}})"};
  const Looks looks = pack.looks();
  const Content& content = looks.catalog().content();
  const auto offscreen = must(gui::OffscreenRenderer::open());
  gui::Painter& painter = offscreen->painter();
  painter.use(looks);
  const auto painted = [&](const char* id, const char* language) {
    const Writer writer{content, language};
    gui::CardFace face =
        gui::FaceMaker{writer, looks, content}.of(*content.find(Section::cards, id));
    painter.canvas().begin(gui::kStage.size());
    paint_card(painter, face);
    return face;
  };
  EXPECT_EQ(painted("terse", "ko").flavor, "버텨라.");
  EXPECT_TRUE(painted("terse", "en").flavor_lines);

  const gui::CardFace wordy = painted("wordy", "en");
  EXPECT_FALSE(wordy.flavor_lines);
  BattleDriver player{"duel"};
  gui::HudCache cache{player.controller.writer()};
  const gui::Scene scene = player.controller.scene();
  gui::TooltipBuilder tips{scene, player.controller.hud(), cache};
  tips.add_card(wordy);
  EXPECT_EQ(to_string(std::move(tips).finish().at(0).text), wordy.flavor);
}

TEST(ThemedCard, AShortLastLineIsDrawnUpIntoTheOneBefore) {
  const auto fonts = must(gui::Fonts::find());
  fonts->set_language("ja");
  const view::CardFrame& frame = view::standard_theme().frames.front();
  EXPECT_EQ(gui::card_lines(*fonts, gui::plain_text("8ダメージを与える。"), frame).lines, 1);
}

TEST(DuelTheme, HasNoFaultHoldsEveryCardsTextAndTakesOneDrawCall) {
  const Content content = load_folder("data/duel");
  const Looks looks = must(Looks::load(content));
  EXPECT_EQ(to_string(view::theme_of(looks).faults), "");
  EXPECT_TRUE(view::icon_pixels(looks));
  for (const Diagnostic& fault : gui::check_card_fit(content, view::theme_of(looks))) {
    EXPECT_NE(content.pack_of(fault.where).id, "duel") << fault.message;
  }
  const ScratchFolder folder;
  const std::string duel = CARDTREE_DATA_DIR "/duel";
  const Finished render =
      run_cardtree({"render", "duel", "--pack", duel, "--do", "choose; hero 1 choose", "--size",
                    "320x180", "--json", "--out", folder.path() / "duel.png"});
  EXPECT_EQ(must(parse_json(render.out, "render"))["draw_calls"].integer(), 1) << render.err;
}

TEST(ThemedCard, CheckMeasuresTheTextInTheCardsOwnFrame) {
  const ThemedPack pack{R"("by_card": {"heave": {"text": {"at": [11, 134, 40, 12]}}})"};
  const Content content = pack.content();
  const Diagnostics faults =
      gui::check_card_fit(content, view::theme_of(must(Looks::load(content))));
  ASSERT_EQ(faults.size(), 1);
  EXPECT_THAT(faults.front().message, testing::HasSubstr("'heave' is cut off"));
}

TEST(ThemedPlate, NineSlicesKeepTheirBordersAtAnySizeInOneDrawCall) {
  // Green corners, a red rim, and a blue middle; each slice is 8 pixels.
  view::Pixels art = view::Pixels::blank(24, 24);
  for (int y = 0; y < 24; ++y) {
    for (int x = 0; x < 24; ++x) {
      const int rims = (x / 8 != 1 ? 1 : 0) + (y / 8 != 1 ? 1 : 0);
      art.at(x, y)[(rims + 2) % 3] = 255;
      art.at(x, y)[3] = 255;
    }
  }
  const ThemedPack pack{R"("plates": {"panel": {"picture": "rim", "slice": 8, "scale": 2}})"};
  pack.folder.write("assets/rim.png", view::encode_png(art));
  const Looks looks = pack.looks();
  const auto offscreen = must(gui::OffscreenRenderer::open());
  const view::Pixels shot = offscreen->render(gui::kStage.size(), [&](gui::Painter& painter) {
    painter.use(looks);
    painter.plate(painter.theme().plates.dialog, {100, 100, 600, 200});
    const std::size_t first = painter.canvas().vertices().size();
    painter.plate(painter.theme().plates.dialog, {100, 400, 600, 200});
    painter.canvas().clip_since(first, {0, 500, 1280, 200});
  });
  const auto rgb = [&](int x, int y) { return std::vector<int>(shot.at(x, y), shot.at(x, y) + 3); };
  EXPECT_EQ(rgb(110, 110), (std::vector{0, 255, 0}));
  EXPECT_EQ(rgb(690, 290), (std::vector{0, 255, 0}));
  EXPECT_EQ(rgb(400, 110), (std::vector{255, 0, 0}));
  EXPECT_EQ(rgb(110, 200), (std::vector{255, 0, 0}));
  EXPECT_EQ(rgb(400, 200), (std::vector{0, 0, 255}));
  EXPECT_EQ(rgb(400, 490), rgb(20, 20));
  EXPECT_EQ(rgb(400, 510), (std::vector{0, 0, 255}));
  EXPECT_EQ(offscreen->draw_calls(), 1);
}

TEST(RealWindow, FollowsAThemeThatIsEditedWhileItIsOpen) {
  const ThemedPack pack{R"("menu": {"entries": ["duel", "party"]})"};
  Desktop desktop;
  desktop.launch({"play", "--menu", "--pack", kDrillPack, "--pack", pack.folder.path()});
  desktop.resize(640, 360);
  EXPECT_EQ(desktop.screen()["entries"].integer(), 2);
  pack.write(R"("menu": {"entries": ["basics"]})");
  desktop.wait_for("entry", "basics");
  desktop.keys({"Return"});
  EXPECT_NE(desktop.screen()["spots"].find("button hint"), nullptr);

  pack.write(R"("aids": {"hint": 7})");
  desktop.wait_for("notice", fmt::format("A theme is not used. {}:2:18: 'hint' takes true or false",
                                         (pack.folder.path() / "theme.json").string()));
  pack.write(R"("aids": {"hint": false})");
  desktop.wait_for("notice", "");
  desktop.keys({"e"});
  EXPECT_EQ(desktop.screen()["turn"].integer(), 2);
  EXPECT_EQ(desktop.screen()["spots"].find("button hint"), nullptr);
}

}  // namespace
}  // namespace cardtree::test
