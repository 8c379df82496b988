#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/content/patch_history.hpp"
#include "tests/text/sample_words.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kBasePack = R"("cards": {
  "bite": { "target": "enemy", "effects": [{ "attack": 4 }, { "apply": "weak" }],
            "text": { "en": "Bite for {attack}. Apply {@weak}.", "ko": "{attack} 물고 {@weak} 부여." } },
  "combo": { "target": "enemy", "effects": [{ "attack": 8 }, { "attack": 2 }] },
  "tea": { "effects": [{ "sip": 2 }], "text": "Sip {sip}." } },
  "actions": { "sip": { "params": ["amount"], "effects": [{ "heal": "amount" }] } })";

struct Mod {
  std::string sections;
  std::string depends = "base";
};

/// The warnings for the base pack and then these mods, which are named m1, m2 and so on. Each
/// starts with the pack that it is placed in.
std::string warnings_with(const std::vector<Mod>& mods) {
  const ScratchFolder folder;
  std::vector<std::filesystem::path> packs;
  const auto add = [&](const std::string& id, const Mod& mod) {
    const std::string text =
        fmt::format(R"({{"pack": {{"id": "{}", "format": 1, "depends": ["{}"]}}, {}}})", id,
                    mod.depends, mod.sections);
    packs.push_back(folder.write(id + "/pack.json", text).parent_path());
  };
  add("base", {std::string(kBasePack), "std"});
  for (const Mod& mod : mods) {
    add("m" + std::to_string(packs.size()), mod);
  }
  const Content content = must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));
  std::string lines;
  for (const Diagnostics& faults : {check_texts(content), check_patch_places(content)}) {
    for (const Diagnostic& fault : faults) {
      lines += content.pack_of(fault.where).id + ": " + fault.message + "\n";
    }
  }
  return lines;
}

Mod patch_of(const std::string& card, const std::string& edits) {
  return {R"("cards": {"base:)" + card + R"(": {"patch": {)" + edits + "}}}"};
}

std::string warnings_for(const std::string& effects, const std::string& text) {
  return warnings_with({{R"("cards": {"c": {"target": "enemy", "effects": [{"attack": 3}, )" +
                         effects + R"(], "text": ")" + text + R"("}})"}});
}

TEST(TextCoverage, WarnsOfAnEffectThatTheAuthorsTextLeavesOut) {
  EXPECT_EQ(warnings_for(R"({"lose_hp": 3, "to": "source"})", "Hit for {attack}."),
            "m1: the text of 'c' in 'en' does not tell of its 'lose_hp'\n");
  EXPECT_THAT(warnings_for(R"({"draw": 1})", "Hit for {attack}."), HasSubstr("its 'draw'"));
  EXPECT_THAT(warnings_for(R"({"draw": 3})", "Hit for {attack}. Draw 2."), HasSubstr("its 'draw'"));
  EXPECT_THAT(warnings_for(R"({"apply": "frail"})", "{attack}, {@weak}."), HasSubstr("'apply'"));
  EXPECT_THAT(warnings_for(R"({"if": "level > 0", "then": [{"block": 2}]})", "Hit for {attack}."),
              HasSubstr("its 'block'"));
}

TEST(TextCoverage, AcceptsTheUsualWaysToTellOfOne) {
  for (const char* text : {"{attack}. Draw a card.", "{attack}. Take {draw}.", "Hurry! {auto}",
                           "{attack}. Take one more.{draw||}"}) {
    EXPECT_EQ(warnings_for(R"({"draw": 1})", text), "") << text;
  }
  EXPECT_EQ(warnings_for(R"({"attack": 3})", "Hit for {attack} twice."), "");
}

TEST(TextCoverage, WarnsOfEachKindOfPatchThatTheTextHides) {
  for (const char* edits :
       {R"("effects.+": {"lose_hp": 1, "to": "source"})", R"("effects.1": null)",
        R"("effects.0.to": "enemies")", R"("effects.1.apply": "frail")", R"("playable": "hp < 9")",
        R"("effects.0.attack": 9, "effects.1.stacks": 2)",
        R"("effects": [{"attack": 9}, {"apply": "weak"}, {"shuffle": "hand"}])",
        R"("triggers.+": {"after": "turn_end", "effects": [{"block": 1}]})"}) {
    EXPECT_THAT(warnings_with({patch_of("bite", edits)}), HasSubstr("m1: the text of 'bite'"))
        << edits;
  }
}

TEST(TextCoverage, WarnsOfAPatchToAnActionThatTheCardCalls) {
  EXPECT_EQ(warnings_with({{R"("actions": {"base:sip": {"patch": {"effects.+": {"draw": 1}}}})"}}),
            "m1: the text of 'tea' in 'en' does not tell of its 'draw'\n");
}

TEST(TextCoverage, AcceptsAPatchThatTheTextFollows) {
  for (const char* edits :
       {R"("effects.0.attack": 9)", R"("cost": 2)", R"("effects.+": {"draw": 2}, "text": null)"}) {
    EXPECT_EQ(warnings_with({patch_of("bite", edits)}), "") << edits;
  }
}

TEST(TextCoverage, WarnsOfATranslationThatIsLeftBehind) {
  EXPECT_EQ(warnings_with({patch_of("bite", R"("effects.+": {"draw": 2}, "text.en": "{auto}")")}),
            "m1: the text of 'bite' in 'ko' does not show what the pack 'm1' changes\n");
  const Mod translation{R"("texts": {"text cards base:combo": {"ko": "{attack}, {attack#2}."}})"};
  EXPECT_EQ(warnings_with({patch_of("combo", R"("effects.1.to": "enemies")"), translation}),
            "m2: the text of 'combo' in 'ko' does not show what the pack 'm1' changes\n");
}

TEST(PatchPlaces, AreWarnedOfOnlyIfAnUnknownModHasMovedTheItem) {
  const Mod trim = patch_of("combo", R"("effects.0": null)");
  Mod raise = patch_of("combo", R"("effects.0.attack": 20)");
  EXPECT_THAT(
      warnings_with({trim, raise}),
      HasSubstr("m2: 'effects.0.attack' reaches another item than it would without the pack 'm1'"));
  EXPECT_THAT(warnings_with({trim, trim}), HasSubstr("m2: 'effects.0' reaches another item"));
  EXPECT_EQ(warnings_with({raise, trim}), "");
  EXPECT_EQ(warnings_with({patch_of("combo", R"("effects.+": {"draw": 1})"), raise}), "");
  raise.depends = "m1";
  EXPECT_EQ(warnings_with({trim, raise}), "");
}

}  // namespace
}  // namespace cardtree::test
