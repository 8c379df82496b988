#include "tests/c_api/host.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

constexpr std::string_view kFrost = R"({"pack": {"id": "frost", "format": 1},
  "cards": {"chill": {"cost": 1, "target": "enemy", "effects": [{"attack": 4}]}},
  "enemies": {"floe": {"hp": 9, "moves": {"drift": {"effects": [{"block": 1}]}}}},
  "battles": {"ice": {"heroes": [{"hp": 5, "deck": ["chill"]}], "enemies": ["floe"]}}})";

cardtree_status add_file(const Owned<cardtree_loader>& loader, const std::string& path,
                         std::string_view bytes) {
  return cardtree_loader_add_file(loader.get(), path.c_str(), bytes.data(), bytes.size());
}

std::vector<std::string> pack_ids(cardtree_content* content) {
  const Json info = json_from(cardtree_content_info, content);
  std::vector<std::string> ids;
  for (const Json& pack : info["packs"].items()) {
    ids.push_back(pack["id"].text());
  }
  return ids;
}

TEST(CContent, ListsItsPacksLanguagesAndIds) {
  const Json info = json_from(cardtree_content_info, sample_content());
  EXPECT_THAT(pack_ids(sample_content()), ElementsAre("std", "sample"));
  EXPECT_EQ(info["packs"].items()[1]["folder"].text(), CARDTREE_DATA_DIR "/sample");
  EXPECT_THAT(strings_in(info["languages"]), IsSupersetOf({"en", "ja", "ko"}));
  EXPECT_THAT(strings_in(info["ids"]["cards"]), Contains("sample:slash"));
  EXPECT_TRUE(info["warnings"].is_array());
}

TEST(CContent, DescribesADefinitionInEachLanguage) {
  const auto describe = [](const char* section, const char* id, const char* language) {
    return json_from(cardtree_content_describe, sample_content(), section, id, language);
  };
  const Json slash = describe("cards", "slash", nullptr);
  EXPECT_EQ(slash["full_id"].text(), "sample:slash");
  EXPECT_EQ(slash["text"].text(), "Deal 8 damage.");
  EXPECT_EQ(to_string(slash["spans"].items().at(1)), R"({"kind":"number","text":"8"})");
  EXPECT_EQ(slash["body"]["cost"].integer(), 1);
  EXPECT_THAT(describe("cards", "slash", "ko")["text"].text(), testing::HasSubstr("피해"));
  EXPECT_FALSE(describe("enemies", "drip", "ja")["moves"].items().empty());
}

TEST(CContent, EveryDefinitionHasADescriptionAndArtOrNone) {
  const Json info = json_from(cardtree_content_info, sample_content());
  for (const Json::Member& section : info["ids"].members()) {
    for (const std::string& id : strings_in(section.value)) {
      const Json entry = json_from(cardtree_content_describe, sample_content(), section.key.c_str(),
                                   id.c_str(), "en");
      ASSERT_EQ(entry["full_id"].text(), id);
      int32_t texture = -1;
      ok(cardtree_content_art(sample_content(), section.key.c_str(), id.c_str(), &texture));
      const bool has_art = section.key == "relics" || section.key == "enemies" ||
                           section.key == "battles" || section.key == "statuses";
      ASSERT_GE(texture, has_art ? 1 : 0) << id;
    }
  }
}

TEST(CContent, SuggestsForAWrongName) {
  const auto describe = [](const char* section, const char* id, const char* language) {
    return status_of<const char>(cardtree_content_describe, sample_content(), section, id,
                                 language);
  };
  EXPECT_THAT(describe("card", "slash", nullptr), fails_with(CARDTREE_BAD_INPUT, "mean 'cards'"));
  EXPECT_THAT(describe("cards", "slesh", nullptr), fails_with(CARDTREE_BAD_INPUT, "mean 'slash'"));
  EXPECT_THAT(describe("cards", "slash", "xx"), fails_with(CARDTREE_BAD_INPUT, "unknown language"));
}

TEST(CLoader, TakesAPackInMemoryAfterStd) {
  const auto loader = loader_of();
  ok(add_file(loader, "frost/pack.json", "\xEF\xBB\xBF" + std::string{kFrost}));
  ok(add_file(loader, "frost\\more.json", R"({"cards": {"thaw": {"effects": [{"heal": 1}]}}})"));
  const auto content = made<cardtree_content>(cardtree_content_load, loader.get());
  EXPECT_THAT(pack_ids(content.get()), ElementsAre("std", "frost"));
  EXPECT_THAT(strings_in(json_from(cardtree_content_info, content.get())["ids"]["cards"]),
              IsSupersetOf({"frost:chill", "frost:thaw"}));
  const auto battle = HostBattle::start(content.get(), "ice");
  battle.apply("play chill");
  EXPECT_EQ(battle.number("enemies", 0, "hp"), 5);
}

TEST(CLoader, FoldersHandedOverFileByFilePlayAndReadAsTheyDoFromDisk) {
  const auto loader = made<cardtree_loader>(cardtree_loader_new, nullptr);
  const std::filesystem::path data = CARDTREE_DATA_DIR;
  for (const char* pack : {"std", "sample"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{data / pack}) {
      if (entry.is_regular_file()) {
        ok(add_file(loader, entry.path().lexically_relative(data).string(), file_text(entry)));
      }
    }
  }
  const auto content = made<cardtree_content>(cardtree_content_load, loader.get());
  const auto battle = HostBattle::start(content.get(), "sample", 3);
  const auto from_disk = HostBattle::start(sample_content(), "sample", 3);
  EXPECT_EQ(battle.hash(), from_disk.hash());
  EXPECT_EQ(to_string(battle.captions(0, "ja")), to_string(from_disk.captions(0, "ja")));

  const auto animator = battle.animator();
  animator.seek(CARDTREE_END);
  const auto list = animator.draw();
  ASSERT_GE(list->sprite_count, 4) << "a background and three placeholders";
  EXPECT_GT(made<const cardtree_texture>(cardtree_content_texture, content.get(),
                                         list->sprites[0]->texture)
                ->width,
            0);
}

TEST(CLoader, NamesThePlaceOfAFaultInMemory) {
  const auto load_with = [](const char* path, std::string_view bytes) {
    const auto loader = loader_of();
    ok(add_file(loader, "frost/pack.json", kFrost));
    ok(add_file(loader, path, bytes));
    return status_of<cardtree_content>(cardtree_content_load, loader.get());
  };
  EXPECT_THAT(load_with("frost/a.json", "{\n  \"cards\": {"),
              fails_with(CARDTREE_BAD_INPUT, "frost/a.json:2:"));
  EXPECT_THAT(load_with("frost/a.json", R"({"cards": {"x": {"cots": 1}}})"),
              fails_with(CARDTREE_BAD_INPUT, "frost/a.json:1:18: error: unknown key 'cots'"));
  EXPECT_THAT(load_with("frost/a.json", "[1]"), fails_with(CARDTREE_BAD_INPUT, "frost/a.json:1:"));
  EXPECT_THAT(load_with("other/a.json", "{}"),
              fails_with(CARDTREE_BAD_INPUT, "'other' in memory has no pack.json"));
}

TEST(CLoader, APackInMemoryComesAfterWhatItDependsOn) {
  constexpr std::string_view kAddon =
      R"({"pack": {"id": "addon", "format": 2, "depends": ["frost"]}})";
  const auto early = loader_of();
  ok(add_file(early, "addon/pack.json", kAddon));
  ok(add_file(early, "frost/pack.json", kFrost));
  EXPECT_THAT(
      status_of<cardtree_content>(cardtree_content_load, early.get()),
      fails_with(CARDTREE_BAD_INPUT, "addon/pack.json:1:51: error: the pack 'frost' is not"));

  const auto late = loader_of();
  ok(add_file(late, "frost/pack.json", kFrost));
  ok(add_file(late, "addon/pack.json", kAddon));
  ok(add_file(late, "addon/.vscode/settings.json", R"({"json.schemas": []})"));
  EXPECT_THAT(pack_ids(made<cardtree_content>(cardtree_content_load, late.get()).get()),
              ElementsAre("std", "frost", "addon"));
}

TEST(CLoader, NeedsStdAndFoldersThatExist) {
  const auto load = [](const Owned<cardtree_loader>& loader) {
    return status_of<cardtree_content>(cardtree_content_load, loader.get());
  };
  const auto in_memory = made<cardtree_loader>(cardtree_loader_new, nullptr);
  EXPECT_THAT(load(in_memory), fails_with(CARDTREE_BAD_INPUT, "std first"));
  EXPECT_THAT(cardtree_loader_add_folder(in_memory.get(), "frost"),
              fails_with(CARDTREE_MISUSE, "no data folder"));
  ok(add_file(in_memory, "frost/pack.json", kFrost));
  EXPECT_THAT(load(in_memory), fails_with(CARDTREE_BAD_INPUT, "std"));
  EXPECT_THAT(add_file(in_memory, "frost/pack.json", "{}"),
              fails_with(CARDTREE_MISUSE, "added already"));
  EXPECT_THAT(add_file(in_memory, "pack.json", "{}"),
              fails_with(CARDTREE_MISUSE, "must name a pack"));
  EXPECT_THAT(load(loader_of("nowhere")), fails_with(CARDTREE_BAD_INPUT, "nowhere does not exist"));
}

TEST(CLoader, TakesAFolderWithAKoreanName) {
  const ScratchFolder scratch;
  const auto file = scratch.write("서리/pack.json", kFrost);
  const auto loader = loader_of();
  ok(cardtree_loader_add_folder(loader.get(), file.parent_path().c_str()));
  EXPECT_THAT(pack_ids(made<cardtree_content>(cardtree_content_load, loader.get()).get()),
              ElementsAre("std", "frost"));
}

TEST(CContent, BrokenLooksStopOnlyTheAnimator) {
  const auto loader = loader_of();
  ok(add_file(loader, "frost/pack.json", kFrost));
  ok(add_file(loader, "frost/looks.json", R"({"animations": {"odd": {"prats": []}}})"));
  const auto battle =
      HostBattle::start(made<cardtree_content>(cardtree_content_load, loader.get()).get(), "ice");
  EXPECT_THAT(status_of<cardtree_animator>(cardtree_animator_new, battle.get(), 0),
              fails_with(CARDTREE_BAD_INPUT, "frost/looks.json:1:"));
  EXPECT_EQ(battle.attempt("end"), CARDTREE_OK);
}

}  // namespace
}  // namespace cardtree::test
