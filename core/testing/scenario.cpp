#include "core/testing/scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/battle/playable.hpp"
#include "core/replay/format.hpp"
#include "core/testing/expect.hpp"

namespace cardtree {
namespace {

constexpr int kMostScenarioSeeds = 100'000;

const Schema& scenario_timing_schema() {
  static const Schema schema{
      "a timing",
      {{"of", Form::string, "An action, or 'action: part'.", Count::one, true},
       {"overlaps", Form::string, "It shares some time with this."},
       {"during", Form::string, "It lies wholly within this."},
       {"before", Form::string, "It has ended when this starts."},
       {"after", Form::string, "It starts once this has ended."},
       {"start_ms", Form::any, "When it starts."},
       {"end_ms", Form::any, "When it ends."},
       {"ms", Form::any, "How long it lasts."}}};
  return schema;
}

const Schema& scenario_step_schema() {
  static const Schema schema{
      "a step",
      {{"do", Form::string, "Commands, as --do takes them."},
       {"refused", Form::any, "The last command is refused, with this text in the message."},
       {"expect", Form::any, "Values afterwards.", Count::by_name},
       {"holds", Form::string, "Expressions that are true afterwards.", Count::one_or_list},
       {"tree", Form::string, "Actions that took place, indented.", Count::list},
       {"count", Form::any, "How often actions took place.", Count::by_name},
       {"timing", Form::object, "When animations play.", Count::one_or_list, false,
        &scenario_timing_schema()}}};
  return schema;
}

const Schema& scenario_schema() {
  static const Schema schema = [] {
    const Schema& step = scenario_step_schema();
    Schema test{"a test",
                {{"battle", Form::string, "A battle or a run to start from."},
                 {"hero", Form::any, "Keys to set on the first hero.", Count::by_name},
                 {"hand", Form::any, "Cards for the first hero's hand."},
                 {"seed", Form::any, "The seed; 0 by default."},
                 {"seeds", Form::integer, "Runs the test with this many seeds in a row."},
                 {.name = "steps",
                  .form = Form::object,
                  .doc = "Commands, and what to check after each.",
                  .count = Count::list,
                  .schema = &step,
                  .shorthand = true}}};
    test.keys.insert(test.keys.end(), step.keys.begin(), step.keys.end());
    for (const Section section : {Section::battles, Section::runs}) {
      for (const Key& key : schema_of(section)->keys) {
        if (test.find(key.name) == nullptr) {
          test.keys.push_back({key.name, Form::any, key.doc});
        }
      }
    }
    return test;
  }();
  return schema;
}

bool checks_something(const Json& step) {
  return std::ranges::any_of(step.members(), [](const Json::Member& member) {
    const Json& value = member.value;
    const bool empty = value.text().empty() && value.items().empty() && value.members().empty();
    return member.key != "do" && scenario_step_schema().find(member.key) != nullptr && !empty;
  });
}

void dress_first_hero(Json& heroes, const Json& test) {
  if (heroes.items().empty()) {
    return;
  }
  Json& hero = heroes.items().front();
  if (!hero.is_object()) {
    hero = Json::object({{"id", hero}});
  }
  for (const Json::Member& member : test["hero"].members()) {
    hero.erase(member.key);
    hero.members().push_back(member);
  }
  if (const Json* hand = test.find("hand")) {
    Json piles = hero["piles"].is_object() ? hero["piles"] : Json::object();
    piles.set("hand", *hand);
    hero.set("piles", std::move(piles));
  }
}

Result<Encounter> link_scenario(const Json& test, const Content& content) {
  const Definition* battle = nullptr;
  if (const Json* id = test.find("battle")) {
    const Result<const Definition*> found = require_playable(content, id->text(), id->where());
    if (!found) {
      return found.errors();
    }
    battle = *found;
  }
  Json setup = battle != nullptr ? Json::object() : blank_setup();
  setup.locate(test.where());
  for (const Json::Member& member : test.members()) {
    if (schema_of(Section::battles)->find(member.key) != nullptr ||
        schema_of(Section::runs)->find(member.key) != nullptr) {
      setup.set(member.key, member.value);
    }
  }
  if (test.find("hero") != nullptr || test.find("hand") != nullptr) {
    const bool inherits = battle != nullptr && setup.find("heroes") == nullptr;
    Json heroes = inherits ? battle->body["heroes"] : setup["heroes"];
    dress_first_hero(heroes, test);
    setup.set("heroes", std::move(heroes));
  }
  return Encounter::link(content, battle != nullptr ? battle->full_id : "", setup);
}

class ScenarioRun {
 public:
  ScenarioRun(Opening opening, const TreePlayer& play_tree, Coverage& coverage)
      : battle_(std::move(opening.battle)), play_tree_(play_tree), coverage_(coverage) {
    coverage_.add(opening.tree);
    trees_.push_back({std::move(opening.before), std::move(opening.tree)});
  }

  Diagnostics step(const Json& step) {
    Diagnostics failures;
    const Json& script = step.is_object() ? step["do"] : step;
    if (!script.is_null()) {
      failures = give_commands(script, step["refused"]);
    } else if (step.find("refused") != nullptr) {
      failures.push_back({"'refused' needs a 'do'", step["refused"].where()});
    }
    if (!failures.empty()) {
      return failures;
    }
    const Encounter& encounter = battle_.encounter();
    check_values(step["expect"], battle_, failures);
    check_tree(step["tree"], trees_, encounter, failures);
    check_counts(step["count"], trees_, encounter, failures);
    if (const Json* conditions = step.find("holds")) {
      check_holds(*conditions, battle_, failures);
    }
    if (const Json* timing = step.find("timing")) {
      check_timing(*timing, trees_, encounter, play_tree_, failures);
    }
    for (const std::string& broken : battle_.broken_invariants()) {
      failures.push_back({"an invariant is broken: " + broken, step.where()});
    }
    return failures;
  }

 private:
  Diagnostics give_commands(const Json& script, const Json& refusal) {
    const Result<std::vector<Command>> commands = parse_commands(script.text());
    if (!commands || commands->empty()) {
      return {{commands ? "there is no command here" : commands.errors().front().message,
               script.where()}};
    }
    trees_.clear();
    const bool ends_refused = !refusal.is_null() && refusal.boolean().value_or(true);
    for (const Command& command : *commands) {
      if (ends_refused && &command == &commands->back()) {
        return expect_refusal(command, refusal);
      }
      Snapshot before = battle_.snapshot();
      Result<ActionTree> tree = battle_.apply(command);
      if (!tree) {
        Diagnostics failures = tree.errors();
        failures.insert(
            failures.begin(),
            {fmt::format("'{}' was not carried out", to_string(command)), script.where()});
        return failures;
      }
      coverage_.add(*tree);
      trees_.push_back({std::move(before), *std::move(tree)});
    }
    return {};
  }

  Diagnostics expect_refusal(const Command& command, const Json& refusal) {
    const std::string hash = battle_.hash();
    const Result<ActionTree> tree = battle_.apply(command);
    if (tree) {
      return {{fmt::format("'{}' was not refused", to_string(command)), refusal.where()}};
    }
    const Diagnostic& error = tree.errors().front();
    if (!refusal.boolean() &&
        (error.message + ' ' + error.hint).find(refusal.text()) == std::string::npos) {
      return {{"it was refused for another reason: " + error.message, refusal.where()}};
    }
    if (battle_.hash() != hash) {
      return {{"the refusal changed the battle", refusal.where()}};
    }
    return {};
  }

  Battle battle_;
  const TreePlayer& play_tree_;
  Coverage& coverage_;
  /// The trees of the last step that gave commands.
  std::vector<CommandTree> trees_;
};

Diagnostics run_with_seed(const std::vector<Json>& steps, const Encounter& encounter,
                          std::uint64_t seed, const TreePlayer& play_tree, Coverage& coverage) {
  Result<Opening> opening = Battle::start(encounter, seed);
  if (!opening) {
    return opening.errors();
  }
  ScenarioRun run{*std::move(opening), play_tree, coverage};
  for (const Json& step : steps) {
    if (Diagnostics failures = run.step(step); !failures.empty()) {
      return failures;
    }
  }
  return {};
}

}  // namespace

const Schema& scenario_file_schema() {
  static const Schema schema{
      "a file of tests",
      {{"$schema", Form::string, "For editors."},
       {"format", Form::integer, "1", Count::one, true},
       {"tests", Form::object, "Tests by name.", Count::by_name, true, &scenario_schema()}}};
  return schema;
}

Diagnostics check_scenario_file(const Json& file) {
  if (file["format"].integer().value_or(0) > kScenarioFormat) {
    return {{fmt::format("these tests have format {}, but this release reads up to {}",
                         file["format"].text(), kScenarioFormat),
             file["format"].where()}};
  }
  Diagnostics faults;
  check_schema(file, scenario_file_schema(), faults);
  return faults;
}

Json blank_setup() {
  return Json::object({{"heroes", Json::array({Json::object({{"hp", 50}})})},
                       {"enemies", Json::array({Json::object({{"hp", 100}})})}});
}

Diagnostics run_scenario(const Json& test, const Content& content, const TreePlayer& play_tree,
                         Coverage& coverage) {
  // The test's own keys make a last step.
  std::vector<Json> steps = test["steps"].items();
  steps.push_back(test);
  if (steps.size() > 1 && test.find("do") != nullptr) {
    return {{"a test has 'steps' or 'do', not both", test["do"].where()}};
  }
  if (std::ranges::none_of(steps, checks_something)) {
    return {{"this test checks nothing", test.where(),
             "add expect, holds, tree, count, timing or refused"}};
  }
  const std::optional<std::uint64_t> first =
      test["seed"].is_null() ? 0 : seed_from_json(test["seed"]);
  const std::int64_t seeds = test["seeds"].integer().value_or(1);
  if (!first) {
    return {{"'seed' must be a whole number from 0 to 2^64 - 1", test["seed"].where()}};
  }
  if (seeds < 1 || seeds > kMostScenarioSeeds) {
    return {
        {fmt::format("'seeds' must be from 1 to {}", kMostScenarioSeeds), test["seeds"].where()}};
  }
  const Result<Encounter> encounter = link_scenario(test, content);
  if (!encounter) {
    return encounter.errors();
  }
  for (std::uint64_t count = 0; count < static_cast<std::uint64_t>(seeds); ++count) {
    Diagnostics failures = run_with_seed(steps, *encounter, *first + count, play_tree, coverage);
    if (!failures.empty()) {
      failures.front().message += seeds > 1 ? fmt::format(" (with seed {})", *first + count) : "";
      return failures;
    }
  }
  return {};
}

}  // namespace cardtree
