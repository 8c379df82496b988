#include <set>

#include "tests/c_api/host.hpp"
#include "view/animation/timed_tree.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::test {
namespace {

std::int64_t shown_hp(const HostAnimator& animator) {
  return animator.shown()["enemies"].items().at(0)["hp"].integer().value();
}

void erase_added_keys(Json& node) {
  node.erase("log");
  node.erase("clock_ms");
  for (Json& part : node.find("parts")->items()) {
    for (const char* key : {"index", "child", "data"}) {
      part.erase(key);
    }
  }
  std::ranges::for_each(node.find("children")->items(), erase_added_keys);
}

/// The sample battle after `play slash 0`, through the C API and in C++.
struct Slash {
  HostBattle battle = HostBattle::start(sample_content(), "sample");
  HostAnimator animator = battle.animator(0);
  Content content = load_sample();
  Opening opening = must(Battle::start(must(Encounter::link(content, "sample")), 0));
  Animator twin{must(Looks::load(content)), opening.battle.encounter(), opening.before};

  Slash() {
    battle.apply("play slash 0");
    twin.push(opening.tree);
    twin.push(must(opening.battle.apply(must(parse_command("play slash 0")))));
  }
};

TEST(CAnimator, MarkersCarryTheirPartsAndChanges) {
  const Rig rig;
  const auto animator = rig.battle.animator(0);
  const std::int64_t start = animator.advance(CARDTREE_END)->now_ms;
  rig.battle.apply("play jab 0");
  const HostTick tick = animator.advance(CARDTREE_END);
  const auto first = [&](int kind, std::string_view words) {
    const auto found = std::ranges::find_if(tick.markers(), [&](const cardtree_marker* each) {
      return each->kind == kind &&
             std::string_view{each->json}.find(words) != std::string_view::npos;
    });
    return found != tick.markers().end() ? **found : throw std::runtime_error{"no such marker"};
  };
  const cardtree_marker wind_up = first(CARDTREE_PART_START, "wind_up");
  const Json part = must(parse_json(wind_up.json, "marker"));
  EXPECT_STREQ(wind_up.action, "std:cast");
  EXPECT_STREQ(wind_up.part, "wind_up");
  EXPECT_EQ(wind_up.end_ms - wind_up.at_ms, 300);
  EXPECT_EQ(part["part"]["start_ms"].integer(), wind_up.at_ms - start);
  EXPECT_EQ(part["part"]["data"]["clip"].text(), "Poke");
  EXPECT_EQ(part["node"]["source"].text(), "hero 0");
  EXPECT_EQ(first(CARDTREE_CUE, "strike").at_ms, wind_up.at_ms + 400);

  const cardtree_marker hit = first(CARDTREE_CHANGE, R"("field":"hp")");
  EXPECT_EQ(must(parse_json(hit.json, "marker"))["change"]["to"].integer(), 26);
  EXPECT_EQ(hit.end_ms, hit.at_ms);
  const cardtree_marker& last = *tick.markers().back();
  EXPECT_EQ((std::tuple{last.kind, last.tree, last.node, last.at_ms}),
            (std::tuple{int{CARDTREE_NODE_END}, 1, 0, tick->end_ms}));

  animator.seek(hit.at_ms - 1);
  EXPECT_EQ(shown_hp(animator), 30);
  EXPECT_EQ(animator.advance(0)->trees_ended, 1);
  EXPECT_GT(animator.advance(1)->marker_count, 0);
  EXPECT_EQ(shown_hp(animator), 26);
}

TEST(CAnimator, SeekingToTheEndSkipsAllThatHasBeenPlayed) {
  const Rig rig;
  rig.battle.apply("play jab 0");
  const auto animator = rig.battle.animator(CARDTREE_SPECTATOR);
  EXPECT_EQ(shown_hp(animator), 30);
  animator.seek(CARDTREE_END);
  EXPECT_EQ(shown_hp(animator), 26);
  const HostTick tick = animator.advance(0);
  EXPECT_EQ((std::tuple{tick->trees, tick->trees_ended, tick->marker_count, tick->sound_count}),
            (std::tuple{2, 2, 0, 0}));
  EXPECT_EQ(tick->now_ms, tick->end_ms);
}

TEST(CAnimator, ATreeIsThatOfTheTimelineWithALog) {
  const Slash slash;
  Json tree = slash.animator.tree(1);
  EXPECT_EQ(tree["clock_ms"].integer(), slash.twin.start_of(1));
  EXPECT_THAT(to_string(tree), testing::HasSubstr(R"("log":"Tallow )"));
  EXPECT_NE(to_string(slash.animator.tree(1, "ko")), to_string(tree));
  erase_added_keys(tree);
  EXPECT_EQ(to_string(tree),
            to_string(view::timed_tree(slash.twin.tree(1), slash.twin.timeline(1))));
}

TEST(CAnimator, GivesEachSoundOnceAndTheMusic) {
  Slash slash;
  view::Stage stage{slash.twin};
  std::vector<std::string> heard;
  std::vector<std::string> expected;
  while (slash.twin.busy()) {
    slash.twin.advance(16);
    for (const view::SoundEvent& sound : stage.take_sounds()) {
      expected.push_back(sound.file.string());
    }
    const HostTick tick = slash.animator.advance(16);
    for (const cardtree_sound* sound : std::span{tick->sounds, tick->sounds + tick->sound_count}) {
      heard.emplace_back(sound->file);
    }
    ASSERT_NE(tick->music, nullptr);
    ASSERT_EQ(tick->music->file, stage.soundtrack().music.value().file);
  }
  EXPECT_FALSE(heard.empty());
  EXPECT_EQ(heard, expected);
}

TEST(CStage, PutsEachPixelWhereTheWindowsStageDoes) {
  Slash slash;
  view::Stage stage{slash.twin};
  std::set<std::string> popups;
  for (Millis time = 50; time < slash.twin.end(); time += 50) {
    slash.twin.advance(50);
    ASSERT_EQ(slash.animator.advance(50)->now_ms, time);
    const view::DrawList own = stage.draw();
    const auto list = slash.animator.draw();
    ASSERT_EQ(list->sprite_count, own.sprites.size());
    for (std::size_t index = 0; const view::Sprite& sprite : own.sprites) {
      const cardtree_sprite& drawn = *list->sprites[index++];
      // The far corner of the trimmed pixels, as a share of the whole texture.
      const view::SpriteFrame& frame = *sprite.frame;
      const float u = static_cast<float>(frame.trim_x + frame.area.w) / frame.width;
      const float v = static_cast<float>(frame.trim_y + frame.area.h) / frame.height;
      const auto [origin, right, far, down] = drawn.corners;
      const view::Vec2 expected = view::corners(sprite)[2].position + own.camera;
      ASSERT_NEAR(origin.x + (right.x - origin.x) * u + (down.x - origin.x) * v, expected.x, 0.01);
      ASSERT_NEAR(origin.y + (right.y - origin.y) * u + (down.y - origin.y) * v, expected.y, 0.01);
      ASSERT_NEAR(far.x, right.x + down.x - origin.x, 0.01);
      ASSERT_FLOAT_EQ(drawn.tint.a, sprite.tint.a * sprite.opacity);
      ASSERT_EQ(view::kLayerOrder.at(drawn.layer), sprite.layer);
      ASSERT_EQ(drawn.additive != 0, sprite.blend == view::Blend::add);
    }
    for (const cardtree_text* text : std::span{list->texts, list->texts + list->text_count}) {
      popups.insert(text->text);
    }
  }
  EXPECT_THAT(popups, testing::Contains(testing::EndsWith("8")));
}

TEST(CStage, ATextureIsItsFrameUnpackedAndKeepsItsNumber) {
  Slash slash;
  slash.twin.advance(0);
  ASSERT_EQ(slash.animator.advance(0)->now_ms, 0);
  const view::Sprite own = view::Stage{slash.twin}.draw().sprites.back();
  const auto list = slash.animator.draw();
  const int32_t number = list->sprites[list->sprite_count - 1]->texture;
  const auto texture =
      made<const cardtree_texture>(cardtree_content_texture, sample_content(), number);
  Diagnostics warnings;
  const view::Pixels expected =
      view::unpack(*own.frame, view::load_pixels(*own.frame->image, warnings));
  ASSERT_EQ((std::pair{texture->width, texture->height}),
            (std::pair{expected.width, expected.height}));
  EXPECT_TRUE(std::equal(expected.rgba.begin(), expected.rgba.end(), texture->rgba));

  const auto other = HostBattle::start(sample_content(), "sample").animator();
  ASSERT_EQ(other.advance(0)->now_ms, 0);
  EXPECT_EQ(other.draw()->sprites[list->sprite_count - 1]->texture, number);
}

TEST(CStage, GivesArtForCardsAndIcons) {
  const auto art = [](const char* section, const char* id) {
    int32_t texture = -1;
    ok(cardtree_content_art(sample_content(), section, id, &texture));
    return texture;
  };
  EXPECT_GT(art("cards", "slash"), 0);
  EXPECT_EQ(art("cards", "sample:slash"), art("cards", "slash"));
  EXPECT_NE(art("cards", "kindle"), art("cards", "slash"));
  EXPECT_GT(art("icons", "intent_attack"), 0);
  EXPECT_EQ(art("icons", "no_such_icon"), 0);
}

TEST(CStage, PlacesUnitsAndTilesAndCanSwapTheSides) {
  const auto duel = HostBattle::start(content_in("data/duel").get(), "duel");
  const auto animator = duel.animator(1);
  animator.seek(CARDTREE_END);
  const auto list = animator.draw();
  const cardtree_place& hero = *list->units[0];
  EXPECT_STREQ(hero.target, "hero 0");
  EXPECT_LT(hero.position.x, CARDTREE_STAGE_WIDTH / 2);
  EXPECT_LE(hero.slot.y, hero.bounds.y);
  EXPECT_GT(animator.draw(nullptr, CARDTREE_ENEMIES_LEFT)->units[0]->position.x,
            CARDTREE_STAGE_WIDTH / 2);

  const auto siege = HostBattle::start(content_in("data/siege").get(), "siege").animator();
  const auto board = siege.draw(nullptr, CARDTREE_REDUCED_MOTION);
  ASSERT_GT(board->tile_count, 0);
  EXPECT_STREQ(board->tiles[0]->target, "tile:1,1");
}

TEST(CStage, IdleLoopsRunOnWhileTheClockStands) {
  const auto animator = HostBattle::start(sample_content(), "sample").animator();
  animator.seek(CARDTREE_END);
  std::set<int32_t> textures;
  for (int frame = 0; frame < 8; ++frame) {
    const HostTick tick = animator.advance(130);
    ASSERT_EQ(tick->now_ms, tick->end_ms);
    const auto list = animator.draw();
    EXPECT_EQ(list->moving, 0);
    textures.insert(list->sprites[list->sprite_count - 1]->texture);
  }
  EXPECT_GT(textures.size(), 1);
}

}  // namespace
}  // namespace cardtree::test
