#include <gmock/gmock.h>

#include "cardtree/json.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

/// The form of an effect that has this key.
const Json* effect_with(const Json& schema, std::string_view key) {
  for (const Json& form : schema["definitions"]["effect"]["anyOf"].items()) {
    if (form["properties"].members().front().key == key) {
      return &form;
    }
  }
  return nullptr;
}

void expect_references_resolve(const Json& within, const Json& definitions) {
  if (const std::string& name = within["$ref"].text(); !name.empty()) {
    EXPECT_TRUE(definitions[name.substr(name.rfind('/') + 1)].is_object()) << name;
  }
  for (const Json& item : within.items()) {
    expect_references_resolve(item, definitions);
  }
  for (const Json::Member& member : within.members()) {
    expect_references_resolve(member.value, definitions);
  }
}

TEST(Schema, KnowsThePacksOwnActions) {
  const ScratchFolder pack;
  pack.write("pack.json", R"({ "pack": { "id": "t", "format": 1 }, "actions": { "mend": {
    "params": ["amount", "cost", { "name": "bonus", "default": 0 }], "effects": [{ "heal": "amount" }] } } })");
  const Finished run = run_cardtree({"schema", pack.path().string()});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json schema = *parse_json(run.out, "schema");
  expect_references_resolve(schema, schema["definitions"]);

  const Json* mend = effect_with(schema, "mend");
  ASSERT_NE(mend, nullptr);
  EXPECT_EQ((*mend)["properties"]["mend"]["description"].text(), "Heal X HP. Takes: amount.");
  EXPECT_NE((*mend)["properties"].find("bonus"), nullptr);
  EXPECT_EQ(to_string((*mend)["required"]), R"(["cost"])");
  EXPECT_NE(effect_with(schema, "attack"), nullptr);
  EXPECT_NE(effect_with(schema, "repeat"), nullptr);
  EXPECT_EQ(effect_with(schema, "hp_loss"), nullptr);
}

TEST(Schema, OfABrokenPackLeavesTheOldFile) {
  const ScratchFolder pack;
  pack.write("pack.json", R"({ "pack": { "id": "t", "format": 1 }, "crads": {} })");
  const std::filesystem::path old = pack.write("pack.schema.json", "{}");
  EXPECT_EQ(run_cardtree({"schema", pack.path().string(), "--out", old.string()}).status, 1);
  EXPECT_EQ(std::filesystem::file_size(old), 2);
}

TEST(New, StartsAPackThatChecksPlaysAndPassesItsTest) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / "새 폴더" / "Frost Pack";
  ASSERT_EQ(run_cardtree({"new", folder.string()}).status, 0);
  const Json pack = *read_json(folder / "pack.json");
  EXPECT_EQ(pack["pack"]["id"].text(), "frost_pack");
  EXPECT_TRUE(read_json(folder / pack["$schema"].text()));

  const Finished check = run_cardtree({"check", folder.string()});
  EXPECT_EQ(check.status, 0);
  EXPECT_EQ(check.err, "");
  EXPECT_EQ(run_cardtree({"test", folder.string(), "--battles", "2"}).status, 0);
  const Finished run =
      run_cardtree({"run", "first", "--pack", folder.string(), "--bot", "greedy", "--json"});
  EXPECT_EQ((*parse_json(run.out, "run"))["result"].text(), "win");
}

TEST(New, NeverTakesTheIdOfAnInstalledPack) {
  const ScratchFolder scratch;
  ASSERT_EQ(run_cardtree({"new", (scratch.path() / "std").string()}).status, 0);
  EXPECT_EQ(run_cardtree({"check", (scratch.path() / "std").string()}).status, 0);
}

TEST(New, KeepsTheDigitsOfAFoldersName) {
  const ScratchFolder scratch;
  EXPECT_THAT(run_cardtree({"new", (scratch.path() / "3-d").string()}).out,
              HasSubstr("'pack_3_d'"));
}

TEST(New, LeavesAFolderInUseAlone) {
  const ScratchFolder folder;
  const std::filesystem::path mine = folder.write("pack.json", "mine");
  const Finished run = run_cardtree({"new", folder.path().string()});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("is not an empty folder"));
  EXPECT_EQ(std::filesystem::file_size(mine), 4);
}

}  // namespace
}  // namespace cardtree::test
