#include "view/workbench/editing/animation_edits.hpp"

#include <gmock/gmock.h>

#include "tests/editing/open_editor.hpp"
#include "view/effects/effect_table.hpp"
#include "view/workbench/editing/fields.hpp"
#include "view/workbench/editing/handles.hpp"
#include "view/workbench/editing/tracks.hpp"

namespace cardtree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class AnimationEdits : public testing::Test {
 protected:
  void open(std::string_view script = "play jab 0") { editor.emplace(open_editor(yard, script)); }
  [[nodiscard]] const Content& content() const { return editor->workspace().content(); }
  [[nodiscard]] view::Item item(JsonPath path, std::string animation = "yard:poke") const {
    return view::nearest_item(content(), {std::move(animation), std::move(path)}).value();
  }
  Result<void> type(const view::Item& into, const std::string& key, std::string_view text) {
    const Json value = must(view::parse_field(text, *into.schema->find(key)));
    return editor->edit(view::set_keys(content(), into, Json::object({{key, value}})));
  }
  void add(const view::Item& holder, std::string_view key, Json value) {
    must(editor->edit(
        view::add_item(content(), holder, *holder.schema->find(key), std::move(value))));
  }
  std::string saved() {
    must(editor->save(true));
    return text_of(yard.pack() / "pack.json");
  }
  [[nodiscard]] view::ActionRef cast(std::size_t tree = 1) const {
    return {tree, first_node(editor->animator().tree(tree), "cast")};
  }
  [[nodiscard]] std::vector<std::string> parts_played(std::size_t tree = 1) const {
    std::vector<std::string> names;
    for (const auto& part : editor->animator().timeline(tree).parts_of(cast(tree).node)) {
      names.emplace_back(part.name);
    }
    return names;
  }

  Yard yard;
  std::optional<view::Editor> editor;
};

TEST_F(AnimationEdits, PartsAreAddedMovedAndRemovedAndEachStepIsUndone) {
  open();
  const std::string before = saved();
  add(item({}), "parts", Json::object({{"name", "bow"}, {"ms", 50}}));
  must(editor->edit(view::move_item(content(), item({"parts", "2"}), 0)));
  must(editor->edit(view::duplicate_item(content(), item({"parts", "0"}))));
  must(editor->edit(view::remove_item(content(), item({"parts", "2"}))));
  EXPECT_THAT(parts_played(), ElementsAre("bow", "bow", "strike"));
  const std::string after = saved();

  for (int step = 0; step < 4; ++step) {
    must(editor->undo());
  }
  EXPECT_THAT(parts_played(), ElementsAre("wind_up", "strike"));
  EXPECT_EQ(saved(), before);
  for (int step = 0; step < 4; ++step) {
    must(editor->redo());
  }
  EXPECT_EQ(saved(), after);
}

TEST_F(AnimationEdits, OneGestureIsOneStep) {
  open();
  for (const int ms : {210, 220}) {
    view::Edit edit = view::set_keys(content(), item({"parts", "0"}), Json::object({{"ms", ms}}));
    edit.gesture = 1;
    must(editor->edit(edit));
  }
  must(editor->undo());
  EXPECT_TRUE(editor->workspace().unsaved().empty());
}

TEST_F(AnimationEdits, ABadValueIsReportedWithItsPlaceAndLosesNothing) {
  open();
  must(type(item({"parts", "0"}), "ms", "2 * 60"));
  // The line is full, so a new key goes on the next.
  for (const auto& [key, text, place] : {std::tuple{"cue", "301", "pack.json:44:"},
                                         {"ms", "1 +", "pack.json:44:"},
                                         {"on", "nobody", "pack.json:45:"}}) {
    EXPECT_THAT(to_string(type(item({"parts", "1"}), key, text).errors()), HasSubstr(place));
  }
  EXPECT_EQ(editor->workspace().drafts().undo_label(), "set ms of wind_up");
  EXPECT_THAT(saved(),
              HasSubstr(R"("ms": "2 * 60" }, { "name": "strike", "ms": 300, "cue": 100 })"));
}

TEST_F(AnimationEdits, EveryEffectOfTheTableCanBeAdded) {
  open();
  for (const view::EffectType& effect : view::effect_types()) {
    const view::Item part = item({"parts", "0"});
    const Key& key = *part.schema->find(effect.name());
    const auto is_taken = [&](const Json& value) {
      return static_cast<bool>(editor->edit(view::add_item(content(), part, key, value)));
    };
    EXPECT_TRUE(std::ranges::any_of(
        view::starting_values(editor->workspace().looks().catalog(), key), is_taken))
        << effect.name();
  }
}

TEST_F(AnimationEdits, AShorthandIsSpeltOutOnlyWhenItHasToBe) {
  yard.edit(R"("ms": 200)", R"("ms": 200, "move": [5, 0], "shake": 4)");
  open();
  must(type(item({"parts", "0", "move"}), "by", "9, -1"));
  must(type(item({"parts", "0", "shake"}), "strength", ".5"));
  EXPECT_THAT(saved(), HasSubstr(R"("move": [9, -1], "shake": 0.5 })"));
  must(type(item({"parts", "0", "move"}), "at", "cue"));
  must(editor->edit(view::duplicate_item(content(), item({"parts", "0", "shake"}))));
  EXPECT_EQ(*item({"parts", "0", "move"}).written,
            must(parse_json(R"({"by": [9, -1], "at": "cue"})", "")));
  EXPECT_EQ(item({"parts", "0", "shake", "1"}).siblings, 2);
}

TEST_F(AnimationEdits, APartKeepsItsBorrowedLookAndShowsItsEffectsAsTracks) {
  open();
  add(item({"parts", "1"}), "sound", Json::object({{"name", "hit"}, {"at", 40}}));
  const std::vector<view::EffectTrack> tracks = view::effect_tracks(editor->animator(), cast());
  EXPECT_EQ(tracks.front().name, "actor");
  EXPECT_TRUE(tracks.front().bars.at(0).borrowed);
  const auto sound = std::ranges::find(tracks, "sound", &view::EffectTrack::name);
  ASSERT_NE(sound, tracks.end());
  EXPECT_EQ(sound->bars.at(0).start, 240);
  EXPECT_EQ(sound->bars.at(0).item, item({"parts", "1", "sound"}).ref);
}

TEST_F(AnimationEdits, AnOverrideFollowsEveryKindOfEditAndGoesWhenNoneIsLeft) {
  open();
  const auto lunge = [&](JsonPath path) { return item(std::move(path), "std:lunge"); };
  const Json original = *lunge({}).written;
  must(type(lunge({"parts", "1"}), "cue", ""));
  must(type(lunge({"parts", "0"}), "hold", "false"));
  EXPECT_THAT(saved(), HasSubstr(R"({ "parts.1.cue": null, "parts.0.hold": false })"));
  must(editor->edit(view::remove_item(content(), lunge({"parts", "2"}))));
  EXPECT_EQ((*lunge({}).written)["parts"].items().size(), 2);
  EXPECT_EQ((*lunge({"parts", "0"}).written)["hold"], false);
  must(editor->edit({.label = "back", .bodies = {{Section::animations, "std:lunge", original}}}));
  EXPECT_THAT(saved(), testing::Not(HasSubstr("lunge")));
}

TEST_F(AnimationEdits, ANewAnimationTakesOverAnUnsavedOverride) {
  open("play duck; end");
  const view::ItemRef played = view::played_ref(editor->animator().timeline(1), cast().node);
  JsonPath part = played.path;
  part.insert(part.end(), {"parts", "0"});
  must(type(item(part, played.animation), "name", "crouch"));
  EXPECT_THAT(editor->workspace().new_std_overrides(), ElementsAre(played.animation));

  const auto create = [&](std::size_t tree, std::string_view id, const view::ItemRef& model) {
    const auto owner = view::owner_of(content(), editor->animator().tree(tree), cast(tree).node);
    return view::new_animation(editor->workspace(), owner.value(), id, model);
  };
  EXPECT_FALSE(create(1, "poke", played));
  must(editor->edit(must(create(1, "duck", played))));
  must(editor->edit(must(create(2, "sway", {}))));
  EXPECT_TRUE(editor->workspace().new_std_overrides().empty());
  EXPECT_THAT(parts_played(1), ElementsAre("crouch"));
  EXPECT_THAT(parts_played(2), ElementsAre("part"));
  EXPECT_THAT(saved(), HasSubstr(R"("stand": { "effects": [], "animation": "sway" })"));
}

TEST_F(AnimationEdits, APreviewFollowsEditsAndLeavesTheBattleAlone) {
  open("play duck");
  const view::Playhead in_battle = editor->playhead();
  must(editor->preview({.animation = "yard:poke", .hits = 3}));
  must(type(item({"parts", "1"}), "repeat", "each_hit"));
  EXPECT_THAT(parts_played(), ElementsAre("wind_up", "strike", "strike", "strike"));
  must(editor->preview(
      {.animation = "yard:poke", .performer = "yard:goose", .side = Side::enemy, .kills = true}));
  EXPECT_THAT(parts_played(), ElementsAre("wind_up", "strike"));
  EXPECT_TRUE(editor->animator().after(1).heroes.at(0).dead);

  editor->end_preview();
  EXPECT_EQ(editor->playhead(), in_battle);
  EXPECT_EQ(editor->history().title(1), "play duck");
}

}  // namespace
}  // namespace cardtree::test
