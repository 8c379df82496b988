#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/base/files.hpp"
#include "core/content/data.hpp"
#include "core/testing/scenario.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

std::filesystem::path mechanics_folder() {
  return std::filesystem::path(CARDTREE_SOURCE_DIR) / "tests" / "mechanics";
}

std::vector<Json> mechanics_scenarios() {
  std::vector<Json> scenarios;
  for (const std::filesystem::path& file : json_files_under(mechanics_folder() / "tests")) {
    const Json document = must(read_json(file));
    for (const Json::Member& test : document["tests"].members()) {
      scenarios.push_back(test.value);
    }
  }
  return scenarios;
}

/// `std` and then the mechanics pack, each as one JSON object.
std::vector<Json> mechanics_packs() {
  const Content content = load_folder(mechanics_folder());
  std::vector<const Definition*> definitions;
  for (std::size_t section = 0; section < kSectionCount; ++section) {
    const std::vector<const Definition*>& all = content.all(static_cast<Section>(section));
    definitions.insert(definitions.end(), all.begin(), all.end());
  }
  return content.excerpt(definitions);
}

/// The value of each `if`, at any depth.
void find_conditions(Json& json, std::vector<Json*>& conditions) {
  for (Json& item : json.items()) {
    find_conditions(item, conditions);
  }
  for (Json::Member& member : json.members()) {
    if (member.key == "if") {
      conditions.push_back(&member.value);
    }
    find_conditions(member.value, conditions);
  }
}

/// How the first scenario that fails with these packs does so, or "" if all pass.
std::string first_failure(const std::vector<Json>& packs, const std::vector<Json>& scenarios) {
  const Content content = must(Content::from_json(packs));
  Coverage coverage;
  for (const Json& scenario : scenarios) {
    if (const Diagnostics failures = run_scenario(scenario, content, {}, coverage);
        !failures.empty()) {
      return to_string(failures);
    }
  }
  return "";
}

TEST(Mechanics, PassTheirScenariosAndRandomBattles) {
  const Finished run = run_cardtree({"test", mechanics_folder().string(), "--battles", "2"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

// A rule that fires when it must not is caught only by a scenario in which its `if` is false.
TEST(Mechanics, SomeScenarioFailsIfAnyConditionIsAlwaysTrue) {
  std::vector<Json> packs = mechanics_packs();
  std::vector<Json> scenarios = mechanics_scenarios();
  ASSERT_EQ(first_failure(packs, scenarios), "");

  std::vector<std::string> unnoticed;
  for (Json::Member& section : packs.back().members()) {
    for (Json::Member& definition : section.value.members()) {
      std::vector<Json*> conditions;
      find_conditions(definition.value, conditions);
      if (!conditions.empty()) {
        // For speed, the scenarios that name the definition go first.
        std::ranges::stable_partition(scenarios, [&](const Json& scenario) {
          return to_string(scenario).find(definition.key) != std::string::npos;
        });
      }
      for (Json* condition : conditions) {
        const Json written = std::exchange(*condition, Json{"true"});
        if (first_failure(packs, scenarios).empty()) {
          unnoticed.push_back(definition.key + ": " + written.text());
        }
        *condition = written;
      }
    }
  }
  // This one only spells out what the rules do anyway: a dead unit makes no attack.
  EXPECT_THAT(unnoticed, testing::ElementsAre("melee: fighter.alive"));
}

}  // namespace
}  // namespace cardtree::test
