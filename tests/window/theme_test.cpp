#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <regex>

#include "app/net/protocol/packs.hpp"
#include "app/window/theme_watcher.hpp"
#include "cardtree/replay.hpp"
#include "tests/window/themed_pack.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;
using view::Rgba;

const view::CardFrame& frame_named(const Looks& looks, std::string_view card) {
  return view::theme_of(looks).frame(*looks.catalog().content().find(Section::cards, card),
                                     nullptr);
}

TEST(Theme, KeepsAllThatItDoesNotName) {
  const Looks looks = ThemedPack{R"("colors": {"panel": "#123456"})"}.looks();
  const view::Theme& theme = view::theme_of(looks);
  EXPECT_EQ(to_string(theme.faults), "");
  EXPECT_EQ(theme.colors.accent, view::standard_theme().colors.accent);
  EXPECT_EQ(theme.plates.tooltip.back().fill.color, Rgba::hex(0x123456));
  EXPECT_EQ(theme.plates.tooltip.back().radius, 9);
}

TEST(Theme, MixesAndFadesColoursAndTheTint) {
  const Looks looks = ThemedPack{R"x("colors": {"a": "#f00", "good": "mix( a , #0000ff, 0.5)"},
      "plates": {"badge": {"fill": "fade(mix(#000, tint, 0.75), 0.5)"}})x"}
                          .looks();
  const view::Theme& theme = view::theme_of(looks);
  EXPECT_EQ(theme.colors.good, (Rgba{127, 0, 127, 255}));
  EXPECT_EQ(theme.plates.badge.back().fill.with({200, 100, 0, 255}), (Rgba{150, 75, 0, 127}));
}

TEST(Theme, APlateFollowsTheOneThatItIsLikeAndANewFillIsFlat) {
  const Looks looks =
      ThemedPack{R"("roundness": 0.5, "plates": {"panel": {"fill": "#010203", "radius": 4}})"}
          .looks();
  const view::Plates& plates = view::theme_of(looks).plates;
  EXPECT_FALSE(plates.panel.back().to);
  EXPECT_EQ(plates.dialog.back().radius, 2);
}

TEST(Theme, ACardsFrameIsItsTypesThenItsKeywordsThenItsOwn) {
  const Looks looks = ThemedPack{R"(
      "by_type": {"attack": {"tint": "#100000", "name": {"size": 20}}},
      "by_keyword": {"rare": {"tint": "#200000", "text": {"size": 9}}},
      "by_card": {"comet": {"tint": "#300000"}})",
                                 R"("cards": {"star": {"type": "attack", "keywords": ["rare"]},
                                              "comet": {"type": "attack", "keywords": ["rare"]}})"}
                          .looks();
  EXPECT_EQ(frame_named(looks, "jab").tint.r, 0x10);
  EXPECT_EQ(frame_named(looks, "star").tint.r, 0x20);
  const view::CardFrame& comet = frame_named(looks, "comet");
  EXPECT_EQ(comet.tint.r, 0x30);
  EXPECT_EQ(comet.name.label.size, 20);
  EXPECT_EQ(comet.text.label.size, 9);
  EXPECT_EQ(&frame_named(looks, "jab"), &frame_named(looks, "heave"));
}

TEST(Theme, ACardTypesOwnTintStillHolds) {
  const Looks looks =
      ThemedPack{"", R"("card_types": {"std:attack": {"patch": {"look": {"tint": "#00ff00"}}}})"}
          .looks();
  EXPECT_EQ(frame_named(looks, "jab").tint, Rgba::hex(0x00FF00));
}

TEST(Theme, ABrokenOneIsReportedWithItsPlaceAndLeftOutWhole) {
  for (const auto& [keys, message] : std::to_array<std::pair<const char*, const char*>>({
           {R"("colors": {"text": "#12"})", "'#12' is not a colour"},
           {R"("colors": {"text": "acent"})", "there is no colour 'acent'"},
           {R"("colors": {"text": "good", "good": "text"})", "is made from itself"},
           {R"("colors": {"text": "tint"})", "there is no tint here"},
           {R"x("colors": {"text": "fade(good, 50)"})x", "is not a colour"},
           {R"("colours": {})", "unknown key 'colours'"},
           {R"("plates": {"key": {"like": "key"}})", "is like itself"},
           {R"("plates": {"key": {"like": "buton"}})", "there is no plate 'buton'"},
           {R"("plates": {"key": 3})", "or false"},
           {R"("plates": {"key": {"picture": "icons/heart", "slice": 900}})", "no middle"},
           {R"("places": {"end_turn": [1, 2, 3]})", "four numbers"},
           {R"("places": {"end_turn": [1900, 1000, 80, 80]})", "off the stage"},
           {R"("places": {"end_turn": false})", "cannot be left out"},
           {R"("by_card": {"jab": {"name": {"size": 0}}})", "from 4 to 200"},
           {R"("menu": {"entries": ["basic"]})", "no run, gauntlet or battle 'basic'"},
           {R"("aids": {"hint": false,, })", ""},
       })) {
    SCOPED_TRACE(keys);
    const Looks looks = ThemedPack{fmt::format(R"("title": "Broken", {})", keys)}.looks();
    const view::Theme& theme = view::theme_of(looks);
    ASSERT_TRUE(has_errors(theme.faults));
    EXPECT_THAT(theme.faults.front().message, HasSubstr(message));
    EXPECT_THAT(to_string(theme.faults.front().where), HasSubstr("theme.json:2:"));
    EXPECT_TRUE(theme.title.is_null());
    EXPECT_EQ(theme.colors.text, view::standard_theme().colors.text);
  }
}

TEST(Theme, ALikelySlipIsAWarningAndTheThemeHolds) {
  for (const auto& [keys, message] : std::to_array<std::pair<const char*, const char*>>({
           {R"("colors": {"acent": "#123"})", "did you mean 'accent'"},
           {R"("by_card": {"jabb": {}})", "did you mean 'jab'"},
           {R"("piles": {"bely": false})", "did you mean 'belt'"},
           {R"("menu": {"logo": "nothing"})", "there is no picture 'nothing'"},
           {R"("fonts": {"body": "none.ttf"})", "'none.ttf' is missing"},
       })) {
    const Looks looks = ThemedPack{fmt::format(R"("title": "Slip", {})", keys)}.looks();
    EXPECT_THAT(to_string(view::theme_of(looks).faults), HasSubstr(message));
    EXPECT_EQ(view::theme_of(looks).title.text(), "Slip");
  }
}

TEST(Theme, CheckFailsOnABrokenOneAndRunGoesOn) {
  const ThemedPack pack{R"("colors": {"text": #fff})"};
  const Finished check = run_cardtree({"check", pack.folder.path(), "--pack", kDrillPack});
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.err, HasSubstr("theme.json:2:20: error"));
  const Finished run =
      run_cardtree({"run", "duel", "--pack", kDrillPack, "--pack", pack.folder.path()});
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(Theme, AFileOfThatNameMayStillHoldContent) {
  const ThemedPack pack{""};
  pack.folder.write("theme.json", R"({"cards": {"motif": {}}})");
  EXPECT_NE(pack.content().find(Section::cards, "motif"), nullptr);
  EXPECT_EQ(to_string(view::theme_of(pack.looks()).faults), "");

  pack.folder.write("theme.json", R"({"colors": {"text": "#000"}})");
  EXPECT_THAT(to_string(view::theme_of(pack.looks()).faults), HasSubstr(R"(no "theme" key)"));
}

TEST(Theme, ChangesNoDigestHashOrReplay) {
  const ThemedPack pack{R"("roles": {"hand": "belt"}, "aids": {"undo": false})"};
  const auto marks = [&] {
    const Content content = pack.content();
    const Recording played = must(Recording::start(must(Encounter::link(content, "basics")), 3));
    const std::filesystem::path file = pack.folder.path() / "tests" / "played.json";
    pack.folder.write("tests/played.json", "");
    must(write_replay(file, played.replay()));
    return std::tuple{to_string(net::to_json(net::digest_packs(content))), played.battle().hash(),
                      to_string(must(read_json(file)))};
  };
  const auto with_theme = marks();
  std::filesystem::remove(pack.folder.path() / "theme.json");
  EXPECT_EQ(marks(), with_theme);
}

TEST(Theme, IsLoadedAgainOnceEditedAndAfterAMistakeIsMended) {
  const ThemedPack pack{R"("title": "A")"};
  app::ThemeWatcher watcher{pack.looks()};
  EXPECT_FALSE(must(watcher.reload_if_changed()));
  for (const auto& [keys, title] : {std::pair{R"("title": "Bb")", "Bb"},
                                    {R"("title": "Ccc", "roundness": -1)", ""},
                                    {R"("title": "Dddd")", "Dddd"}}) {
    pack.write(keys);
    EXPECT_TRUE(must(watcher.reload_if_changed()));
    EXPECT_EQ(view::theme_of(watcher.looks()).title.text(), title);
    EXPECT_FALSE(must(watcher.reload_if_changed()));
  }
}

TEST(Theme, GivesTheGamesTitleAndIcon) {
  const Looks plain = ThemedPack{""}.looks();
  EXPECT_EQ(view::game_title(plain, Writer{plain.catalog().content(), "en"}), "skin");
  EXPECT_FALSE(view::icon_pixels(plain));

  const ThemedPack pack{R"("title": {"en": "Tide", "ko": "물결"}, "icon": "mark")"};
  pack.folder.write("assets/mark.png", view::encode_png(view::Pixels::blank(24, 24)));
  const Looks looks = pack.looks();
  EXPECT_EQ(view::game_title(looks, Writer{looks.catalog().content(), "ko"}), "물결");
  EXPECT_EQ(view::icon_pixels(looks), view::Pixels::blank(24, 24));
}

TEST(Theme, AFrozenOneStillReadsWhole) {
  const Looks looks = must(Looks::load(load_folder("tests/window/frozen/theme")));
  const view::Theme& theme = view::theme_of(looks);
  EXPECT_EQ(to_string(theme.faults), "");
  EXPECT_EQ(theme.places.bar_buttons.nth(1), (view::Rect{1190, 646, 80, 28}));
  EXPECT_EQ(theme.plates.pile.size(), 3);
  EXPECT_EQ(theme.plates.dialog.back().slice, (std::array<float, 4>{8, 9, 10, 11}));
  const view::CardFrame& dawn = frame_named(looks, "dawn");
  EXPECT_EQ(dawn.tint, Rgba::hex(0xC8553D));
  EXPECT_EQ(dawn.body.back().border, 3);
  EXPECT_EQ(dawn.frame.size(), 1);
}

/// Finds a colour, or the id of one of std's zones or resources, in a line of C++.
class LookInCode {
 public:
  LookInCode() {
    std::string ids = "gold";
    for (const Section section : {Section::zones, Section::variables}) {
      for (const Definition* each : drill_content().all(section)) {
        if (each->pack->id == "std" &&
            (section == Section::zones || each->body["resource"].boolean().value_or(false))) {
          ids += "|" + each->id;
        }
      }
    }
    look_ =
        R"(hex\(|0x[0-9A-Fa-f]{6}|kWhite|kBlack|IM_COL32\([0-9]|\b(Rgba|Color|ImColor|ImVec4) ?\w*[{(][0-9]|)"
        R"((color|fill|tint|outline|line) = \{[0-9]|"(std:)?()" +
        ids + ")\"";
  }

  [[nodiscard]] bool is_in(const std::string& line) const {
    // The same words also name texts, buttons and keys of JSON. Clear white is no colour.
    static const std::regex kOtherUses{
        R"(ui\("\w+", "\w+"|body\["\w+"|Button::\w+, "\w+"|\{1, 1, 1, 0\}|//.*)"};
    return std::regex_search(std::regex_replace(line, kOtherUses, ""), look_);
  }

 private:
  std::regex look_;
};

TEST(Theme, LeavesNoColourZoneOrResourceInTheCodeOfTheScreens) {
  const LookInCode look;
  for (const char* line : {"box(rect, {.fill = Rgba::hex(0x1A1730)});", "Color kHarm{1, 0.4F, 0};",
                           R"(unit.zone("hand"))", R"(id == "std:energy")"}) {
    ASSERT_TRUE(look.is_in(line)) << line;
  }
  int files = 0;
  for (const char* folder : {"/view/ui", "/view/stage", "/app/window"}) {
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator{CARDTREE_SOURCE_DIR + std::string{folder}}) {
      std::ifstream in{entry.path()};
      for (std::string line; entry.is_regular_file() && std::getline(in, line);) {
        EXPECT_FALSE(look.is_in(line)) << entry.path() << ": " << line;
      }
      ++files;
    }
  }
  EXPECT_GT(files, 100);
}

}  // namespace
}  // namespace cardtree::test
