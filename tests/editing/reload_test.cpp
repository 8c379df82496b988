#include <gmock/gmock.h>

#include "cardtree/text.hpp"
#include "core/session/saves.hpp"
#include "tests/editing/open_editor.hpp"
#include "view/assets/image.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;
using view::Playhead;

int real_hp(const view::Editor& editor) {
  return editor.animator().after(editor.playhead().tree).enemies[0].hp;
}

TEST(HotReload, ReturnsToTheSameMomentAndMarksTheFirstChange) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play duck; play jab 0; end");
  editor.seek(Playhead{2, 350});
  yard.edit(R"("attack": 6)", R"("attack": 11)");
  notice_edits(editor);

  EXPECT_EQ(editor.playhead(), (Playhead{2, 350}));
  EXPECT_EQ(real_hp(editor), 27);
  EXPECT_EQ(editor.changed().value().text, "attack 6 became attack 11");
  EXPECT_EQ(editor.changed()->action,
            (view::ActionRef{2, first_node(editor.animator().tree(2), "attack")}));
  notice_edits(editor);
  EXPECT_EQ(editor.reloads(), 1);
}

TEST(HotReload, TakesATranslationAndWarnsOfItsFaults) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  yard.write("yard/de.po", "msgctxt \"ui.turn\"\nmsgid \"Turn {n}\"\nmsgstr \"Zug {n}\"\n\noops\n");
  notice_edits(editor);
  EXPECT_THAT(to_string(editor.workspace().warnings()), HasSubstr("de.po:5:1: warning"));
  yard.write("yard/de.po", "msgctxt \"ui.turn\"\nmsgid \"Turn {n}\"\nmsgstr \"Runde {n}\"\n");
  notice_edits(editor);
  EXPECT_EQ(Writer(editor.workspace().content(), "de").ui("ui.turn", {{"n", "2"}}), "Runde 2");
  EXPECT_THAT(to_string(editor.workspace().warnings()), testing::Not(HasSubstr("de.po")));
}

TEST(HotReload, NamesAnActionThatComesOrGoes) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  yard.edit(">= 6", ">= 60");
  notice_edits(editor);
  EXPECT_EQ(editor.changed().value().text, "trigger spur no longer happens");
  yard.edit(">= 60", ">= 6");
  notice_edits(editor);
  EXPECT_EQ(editor.changed().value().text, "trigger spur is new");
}

TEST(HotReload, ABrokenFileKeepsTheLastGoodContentUntilItIsMended) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  const std::string whole = text_of(yard.pack() / "pack.json");
  for (const std::string& broken :
       {whole.substr(0, 300), std::string{}, swapped(whole, R"("attack": 6)", R"("atack": 6)"),
        swapped(whole, R"("ms": 200)", R"("ms": "soon")")}) {
    yard.write("yard/pack.json", broken);
    notice_edits(editor);
    EXPECT_THAT(to_string(editor.errors()), HasSubstr("pack.json"));
    EXPECT_EQ(real_hp(editor), 32);
    EXPECT_EQ(editor.reloads(), 0);
  }
  yard.write("yard/pack.json", swapped(whole, R"("attack": 6)", R"("attack": 7)"));
  notice_edits(editor);
  EXPECT_EQ(to_string(editor.errors()), "");
  EXPECT_EQ(real_hp(editor), 31);
}

TEST(HotReload, SeesASaveByRenaming) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  const auto file = yard.pack() / "pack.json";
  const std::string edited = swapped(text_of(file), R"("attack": 6)", R"("attack": 16)");
  std::filesystem::rename(file, yard.pack() / "pack.json~");
  notice_edits(editor);
  std::filesystem::rename(yard.write("yard/.pack.json.tmp", edited), file);
  notice_edits(editor);
  EXPECT_EQ(real_hp(editor), 22);
}

TEST(HotReload, WaitsForAHalfWrittenImage) {
  for (const std::string name : {"post.png", "post.PNG", "post.jpeg"}) {
    const Yard yard;
    view::Editor editor = open_editor(yard, "");
    const auto image = yard.write("yard/assets/" + name, "");
    must(view::write_png(view::Pixels::blank(64, 64), image));
    const std::string whole = text_of(image);
    yard.write("yard/assets/" + name, whole.substr(0, whole.size() / 2));
    notice_edits(editor);
    EXPECT_THAT(to_string(editor.errors()), HasSubstr(name));
    yard.write("yard/assets/" + name, whole);
    notice_edits(editor);
    EXPECT_EQ(editor.reloads(), 1);
  }
}

TEST(HotReload, ABrokenSheetKeepsTheLastGoodOne) {
  const Yard yard;
  const std::string sheet = R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}}})";
  yard.write("yard/assets/post.json", sheet);
  view::Editor editor = open_editor(yard, "");
  yard.write("yard/assets/post.json", swapped(sheet, R"("x": 0)", R"("x": -1)"));
  notice_edits(editor);
  EXPECT_THAT(to_string(editor.errors()), HasSubstr("post.json:1:34: error: 'x' must be"));
  EXPECT_EQ(view::Stage{editor.animator()}.actors().at(1).actor, "post");
}

TEST(HotReload, StopsAtAnIllegalCommandAndKeepsTheRest) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0; play duck; end; play jab 1");
  editor.seek(Playhead{4, 100});
  yard.edit(R"("duck": { "cost": 1)", R"("duck": { "cost": 30)");
  notice_edits(editor);
  EXPECT_THAT(to_string(editor.stop()), HasSubstr("energy"));
  EXPECT_EQ(editor.history().trees(), 2);
  EXPECT_EQ(editor.kept().size(), 3);

  yard.edit(R"("cost": 30)", R"("cost": 2)");
  notice_edits(editor);
  EXPECT_TRUE(editor.kept().empty());
  EXPECT_EQ(editor.playhead(), (Playhead{4, 100}));
}

TEST(HotReload, AnIllegalCommandCanBeSkipped) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play duck; play jab 0");
  yard.edit(R"("duck": { "cost": 1)", R"("duck": { "cost": 30)");
  notice_edits(editor);
  editor.play_kept(1);
  EXPECT_EQ(editor.history().title(1), "play jab 0");
  EXPECT_TRUE(editor.stop().empty());
}

TEST(HotReload, StartsANewRecordingAndLeavesTheReplayAlone) {
  const Yard yard;
  const auto file = yard.replay_file("play jab 0");
  const std::string bytes = text_of(file);
  yard.edit(R"("attack": 6)", R"("attack": 10)");
  view::Editor editor = open_editor(yard, must(load_save(file, yard.content())).recording);
  EXPECT_EQ(real_hp(editor), 32);

  editor.reload();
  EXPECT_EQ(real_hp(editor), 28);
  EXPECT_EQ(text_of(file), bytes);
  must(verify(editor.history().recording().replay(), yard.content()));
}

TEST(HotReload, CatchesUpWithAnEditMadeBeforeItOpened) {
  const Yard yard;
  const Recording recording = yard.record("drill", "play jab 0");
  const Content content = recording.battle().encounter().content();
  yard.edit(R"("attack": 6)", R"("attack": 10)");
  const view::Editor editor{
      recording, {content, must(Looks::load(content)), {yard.pack()}, {CARDTREE_DATA_DIR}}};
  EXPECT_EQ(real_hp(editor), 28);
}

}  // namespace
}  // namespace cardtree::test
