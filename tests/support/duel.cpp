#include "tests/support/duel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

void require(bool holds, std::string_view otherwise) {
  if (!holds) {
    throw std::runtime_error{std::string{otherwise}};
  }
}

Opening open_duel(const Duel::Setup& setup) {
  Json hero = must(parse_json("{" + setup.hero + "}", "hero"));
  if (hero.find("hp") == nullptr) {
    hero.set("hp", 40);
  }
  if (hero.find("piles") == nullptr) {
    hero.set("piles", Json::object({{"hand", Json::array({"try", "try"})}}));
  }
  Json pack = must(parse_json("{" + setup.sections + "}", "sections"));
  const auto section = [&](const char* key) -> Json& {
    return pack.find(key) != nullptr ? *pack.find(key) : pack.set(key, Json::object());
  };
  section("enemies").set("post", Json::object({{"hp", 30}}));
  section("cards") = must(parse_json(
      fmt::format(R"({{"try": {{"type": "attack", "target": "enemy", "effects": {}}}, {}}})",
                  setup.effects, setup.cards),
      "cards"));
  section("battles").set(
      "duel", Json::object({{"heroes", Json::array({hero})},
                            {"enemies", must(parse_json("[" + setup.enemies + "]", "row"))}}));
  const std::string text = to_string(pack, JsonLayout::readable);
  const Content content = must(load_sections(text.substr(1, text.rfind('}') - 1), setup.natives));
  return must(Battle::start(must(Encounter::link(content, "duel")), setup.seed));
}

std::string shape_below(const ActionTree& tree, NodeIndex node) {
  std::string children;
  for (const NodeIndex child : tree.children(node)) {
    children += (children.empty() ? "" : " ") + shape_below(tree, child);
  }
  return tree.nodes[node].action->id + (children.empty() ? "" : "(" + children + ")");
}

}  // namespace

Result<Content> load_sections(std::string_view sections, std::vector<NativeAction> natives) {
  const ScratchFolder folder;
  folder.write("pack.json",
               fmt::format("{{\"pack\": {{\"id\": \"t\", \"format\": 1}},\n{}}}", sections));
  return Content::load({&folder.path(), 1}, {CARDTREE_DATA_DIR, std::move(natives)});
}

Duel::Duel(const Setup& setup) : Duel(open_duel(setup)) {}

Duel::Duel(Opening opening)
    : battle(std::move(opening.battle)),
      shown_(battle.snapshot()),
      tree_(std::move(opening.tree)) {}

const ActionTree& Duel::run(std::string_view commands) {
  for (const Command& command : must(parse_commands(commands))) {
    Battle twin = battle;
    tree_ = must(battle.apply(command, Detail::explained));
    must(twin.apply(command, Detail::none));
    for (const Change& change : tree_.changes) {
      shown_.apply(change);
    }
    require(twin.hash() == battle.hash(), "recording changed the battle");
    require(shown_ == battle.snapshot(), "the tree does not lead to the snapshot");
    require(battle.broken_invariants().empty(), "an invariant is broken");
  }
  return tree_;
}

std::string Duel::refusal(std::string_view command) {
  const std::string before = battle.hash();
  const Result<ActionTree> result = battle.apply(must(parse_command(command)));
  require(!result, "the command was not refused");
  require(battle.hash() == before, "a refusal changed the battle");
  return to_string(result.errors());
}

std::string Duel::zone(std::string_view id) const {
  std::string ids;
  for (const CardId card : shown_.heroes[0].zone(id)) {
    ids += (ids.empty() ? "" : " ") + shown_.card(card)->definition->id;
  }
  return ids;
}

std::string Duel::shape(std::string_view action) const {
  const auto found =
      std::ranges::find(tree_.nodes, action, [](auto& node) { return node.action->id; });
  return found == tree_.nodes.end() ? "" : shape_below(tree_, found - tree_.nodes.begin());
}

}  // namespace cardtree::test
