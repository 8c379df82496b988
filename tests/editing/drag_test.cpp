#include <gmock/gmock.h>

#include "tests/editing/open_editor.hpp"
#include "view/stage/stage.hpp"
#include "view/workbench/editing/handles.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

view::Handle handle_on(const view::Editor& editor, std::string_view action, std::size_t part,
                       std::optional<std::size_t> cue = {}) {
  return {{1, first_node(editor.animator().tree(1), action)}, part, cue};
}

void drag(view::Editor& editor, const view::Handle& handle, Millis offset) {
  must(editor.edit(view::drag_handle(editor.animator(), handle, offset).value()));
}

TEST(Retime, ShowsAtOnceAndSavesJustThatNumber) {
  const Yard yard;
  const auto file =
      yard.write("yard/pack.json", "\xEF\xBB\xBF" + text_of(yard.pack() / "pack.json"));
  const std::string before = text_of(file);
  view::Editor editor = open_editor(yard, "play jab 0");
  const NodeIndex attack = first_node(editor.animator().tree(1), "attack");
  const Millis hit = editor.animator().timeline(1).nodes[attack].start;

  drag(editor, handle_on(editor, "cast", 0), 900);
  drag(editor, handle_on(editor, "cast", 0), 1250);
  drag(editor, handle_on(editor, "cast", 1, 0), 40);
  EXPECT_EQ(editor.animator().timeline(1).nodes[attack].start, hit + 1050 - 60);
  EXPECT_EQ(text_of(file), before);

  must(editor.save());
  EXPECT_EQ(text_of(file), swapped(swapped(before, R"("ms": 200)", R"("ms": 1250)"),
                                   R"("cue": 100)", R"("cue": 40)"));
  EXPECT_TRUE(editor.workspace().unsaved().empty());
}

TEST(Retime, KeepsCuesInOrderAndWithinTheirPart) {
  const Yard yard;
  yard.edit(R"("cue": 100)", R"("cue": [100, /* second */ 200])");
  view::Editor editor = open_editor(yard, "play jab 0");
  for (const auto& [cue, wanted, reached] :
       {std::tuple<std::optional<std::size_t>, Millis, Millis>{0, 999, 199},
        {1, 999, 300},
        {1, 0, 200},
        {{}, 0, 200}}) {
    const view::Handle handle = handle_on(editor, "cast", 1, cue);
    drag(editor, handle, wanted);
    EXPECT_EQ(view::handle_offset(editor.animator(), handle), reached);
  }
  must(editor.save());
  EXPECT_THAT(text_of(yard.pack() / "pack.json"),
              HasSubstr(R"("ms": 200, "cue": [199, /* second */ 200])"));
}

TEST(Retime, AReloadKeepsAnUnsavedEditAndItsUndo) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  drag(editor, handle_on(editor, "cast", 0), 500);
  yard.edit("Frozen", "Thawed, and then");
  yard.edit(R"("cue": 100)", R"("cue": 90)");
  const std::string theirs = text_of(yard.pack() / "pack.json");
  notice_edits(editor);
  EXPECT_EQ(view::handle_offset(editor.animator(), handle_on(editor, "cast", 0)), 500);
  EXPECT_EQ(view::handle_offset(editor.animator(), handle_on(editor, "cast", 1, 0)), 90);

  for (const char* ms : {R"("ms": 500)", R"("ms": 200)"}) {
    must(editor.save());
    EXPECT_EQ(text_of(yard.pack() / "pack.json"), swapped(theirs, R"("ms": 200)", ms));
    must(editor.undo());
  }
}

TEST(Retime, AReloadSaysWhereItCannotKeepAnEditAndLosesNeitherSide) {
  for (const bool keeps_edit : {true, false}) {
    const Yard yard;
    view::Editor editor = open_editor(yard, "play jab 0");
    const view::Handle handle = handle_on(editor, "cast", 0);
    drag(editor, handle, 500);
    yard.edit(R"("ms": 200)", R"("ms": 7000)");
    const std::string theirs = text_of(yard.pack() / "pack.json");
    EXPECT_THAT(to_string(editor.save().errors()), HasSubstr("has changed"));
    EXPECT_THAT(to_string(editor.errors()), testing::ContainsRegex("pack.json:44:.*unsaved edit"));
    EXPECT_EQ(view::handle_offset(editor.animator(), handle), 500);
    EXPECT_EQ(text_of(yard.pack() / "pack.json"), theirs);

    if (keeps_edit) {
      editor.reload(view::OnClash::keep_edits);
    } else {
      must(editor.discard_edits());
    }
    EXPECT_EQ(to_string(editor.errors()), "");
    EXPECT_EQ(view::handle_offset(editor.animator(), handle), keeps_edit ? 500 : 7000);
  }
}

TEST(Retime, ACueFromAClipStaysTiedToIt) {
  const Yard yard;
  yard.edit(R"("ms": 300, "cue": 100)", R"("state": "attack", "cue": "clip")");
  view::Editor editor = open_editor(yard, "play jab 0");
  const view::Handle cue = handle_on(editor, "cast", 1, 0);
  const view::Handle end = handle_on(editor, "cast", 1);
  const Millis hit = view::handle_offset(editor.animator(), cue).value();
  const Millis length = view::handle_offset(editor.animator(), end).value();
  drag(editor, cue, 2 * hit);
  EXPECT_EQ(view::handle_offset(editor.animator(), cue), 2 * hit);
  must(editor.save());
  EXPECT_THAT(text_of(yard.pack() / "pack.json"),
              HasSubstr("\"cue\": \"clip\",\n      \"ms\": " + std::to_string(2 * length)));
}

TEST(Retime, LeavesAnExpressionAlone) {
  const Yard yard;
  yard.edit(R"("ms": 200)", R"("ms": "100 + 100")");
  const view::Editor editor = open_editor(yard, "play jab 0");
  EXPECT_FALSE(view::drag_handle(editor.animator(), handle_on(editor, "cast", 0), 50));
}

TEST(Retime, MeasuresNoActorAgainButAReloadDoes) {
  const Yard yard;
  const auto image = yard.write("yard/assets/post.png", "");
  must(view::write_png(view::Pixels::blank(40, 40), image));
  view::Editor editor = open_editor(yard, "play jab 0");
  const auto height = [&] {
    return view::Stage{editor.animator()}.draw().placement({Side::enemy, 0})->bounds.h;
  };
  const float measured = height();
  must(view::write_png(view::Pixels::blank(40, 80), image));
  drag(editor, handle_on(editor, "cast", 0), 500);
  EXPECT_FLOAT_EQ(height(), measured);
  notice_edits(editor);
  EXPECT_FLOAT_EQ(height(), 2 * measured);
}

TEST(Retime, CanBeDiscarded) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play jab 0");
  drag(editor, handle_on(editor, "cast", 0), 500);
  must(editor.discard_edits());
  EXPECT_EQ(view::handle_offset(editor.animator(), handle_on(editor, "cast", 0)), 200);
}

TEST(Retime, AValueOfStdBecomesAnOverrideInTheAuthorsPack) {
  const Yard yard;
  view::Editor editor = open_editor(yard, "play duck");
  const view::Handle handle = handle_on(editor, "block", 0);
  drag(editor, handle, 1230);
  drag(editor, handle, 1470);
  EXPECT_THAT(editor.workspace().unsaved(), testing::ElementsAre(HasSubstr("yard/pack.json")));
  EXPECT_THAT(to_string(editor.save().errors()), HasSubstr("for the whole game"));
  must(editor.save(true));

  EXPECT_THAT(text_of(yard.pack() / "pack.json"), testing::ContainsRegex(R"(,
    "std:[a-z_]+": \{ "patch": \{ "[a-z0-9.]*parts.0.ms": 1470 \} \}
  \},)"));
  EXPECT_EQ(view::handle_offset(open_editor(yard, "play duck").animator(), handle), 1470);
}

}  // namespace
}  // namespace cardtree::test
