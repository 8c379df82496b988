#include <gtest/gtest.h>

#include <tuple>

#include "cardtree/bot.hpp"
#include "cardtree/output.hpp"
#include "core/base/limits.hpp"
#include "core/output/text.hpp"

namespace cardtree {
namespace {

Content load_pack(const std::string& folder) {
  const std::vector<std::filesystem::path> folders{CARDTREE_SOURCE_DIR "/" + folder};
  return *Content::load(folders, {.data_folder = CARDTREE_DATA_DIR});
}

auto fields(const Node& node) {
  return std::tie(node.action, node.subject, node.move, node.parent, node.end, node.cause,
                  node.source, node.card, node.datum_count);
}

auto fields(const Datum& datum) { return std::tie(datum.role, datum.name, datum.value); }

auto fields(const Change& change) {
  return std::tie(change.kind, change.unit, change.card, change.node, change.from, change.to,
                  change.field, change.subject, change.from_name, change.to_name);
}

bool same_items(const auto& left, const auto& right) {
  return std::ranges::equal(left, right, [](auto& a, auto& b) { return fields(a) == fields(b); });
}

testing::AssertionResult survives_the_trip(const ActionTree& tree, const Content& content) {
  const std::string text = to_string(to_json(tree));
  const Result<ActionTree> read =
      tree_from_json(*parse_json(text, "tree", {.max_depth = kTreeJsonDepth}), content);
  if (!read) {
    return testing::AssertionFailure() << read.errors().front().message << " in " << text;
  }
  bool same = same_items(tree.nodes, read->nodes) && same_items(tree.changes, read->changes) &&
              tree.derivations.size() == read->derivations.size() &&
              tree.silences.size() == read->silences.size();
  for (NodeIndex node = 0; same && node < tree.nodes.size(); ++node) {
    same = same_items(tree.data_of(node), read->data_of(node));
  }
  return same ? testing::AssertionSuccess() : testing::AssertionFailure() << "differs: " << text;
}

class EveryTreeOf : public testing::TestWithParam<const char*> {};

TEST_P(EveryTreeOf, ComesBackFromJsonWhole) {
  const Content content = load_pack(GetParam());
  ASSERT_FALSE(content.all(Section::battles).empty());
  for (const Definition* definition : content.all(Section::battles)) {
    auto [battle, before, tree] = *Battle::start(*Encounter::link(content, definition->full_id), 3);
    ASSERT_TRUE(survives_the_trip(tree, content));
    Bot bot{{}, 3};
    for (int count = 0; count < 20 && battle.outcome() == Outcome::ongoing; ++count) {
      const Detail detail = count % 4 == 0 ? Detail::explained : Detail::tree;
      ASSERT_TRUE(survives_the_trip(*battle.apply(*bot.next(battle), detail), content));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Packs, EveryTreeOf, testing::Values("data/sample", "tests/reference"));

ActionTree chain_of(const Definition* action, NodeIndex length) {
  ActionTree tree;
  for (NodeIndex node = 0; node < length; ++node) {
    tree.nodes.push_back({.action = action, .parent = node - 1, .end = length});
  }
  return tree;
}

TEST(TreeJson, TakesTheDeepestTreeOfTheRulesAndRefusesAFarDeeperOne) {
  const Content content = load_pack("tests/cli/pack");
  const Definition* attack = content.find(Section::actions, "attack");
  EXPECT_TRUE(survives_the_trip(chain_of(attack, kMaxDepth + 2), content));
  EXPECT_FALSE(tree_from_json(to_json(chain_of(attack, kTreeJsonDepth / 2 + 2)), content));
}

void gather_values(Json& json, std::vector<Json*>& values) {
  values.push_back(&json);
  for (Json& item : json.items()) {
    gather_values(item, values);
  }
  for (Json::Member& member : json.members()) {
    gather_values(member.value, values);
  }
}

void expect_sound(const ActionTree& tree, Snapshot shown) {
  for (const Node& node : tree.nodes) {
    ASSERT_NE(node.action, nullptr);
    EXPECT_TRUE(node.cause == kNoNode || node.cause < tree.nodes.size());
  }
  for (const Change& change : tree.changes) {
    ASSERT_LT(change.node, tree.nodes.size());
    shown.apply(change);
  }
  EXPECT_EQ(tree_text(tree, shown).empty(), tree.nodes.size() <= 1 && tree.changes.empty());
}

TEST(TreeJson, AnyOneSpoiltValueIsRefusedOrLeavesASoundTree) {
  const Content content = load_pack("tests/cli/pack");
  Battle battle = Battle::start(*Encounter::link(content, "drill"), 0)->battle;
  const Snapshot before = battle.snapshot();
  Json json = to_json(*battle.apply(*parse_command("play jab 1"), Detail::explained));
  std::vector<Json*> values;
  gather_values(json, values);

  int refused = 0;
  for (Json* value : values) {
    for (const Json& spoilt : {Json{}, Json{-1}, Json{70000}, Json{"enemy 9"}, Json::object()}) {
      Json kept = std::exchange(*value, spoilt);
      if (const Result<ActionTree> tree = tree_from_json(json, content)) {
        expect_sound(*tree, before);
      } else {
        ++refused;
      }
      *value = std::move(kept);
    }
  }
  EXPECT_GT(refused, std::ssize(values));
}

}  // namespace
}  // namespace cardtree
