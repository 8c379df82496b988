#include "view/workbench/editing/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/base/files.hpp"
#include "core/testing/pattern.hpp"
#include "core/testing/scenario.hpp"
#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

bool has_every_word(const std::string& text, const std::string& query) {
  for (std::size_t first = query.find_first_not_of(' '); first != std::string::npos;) {
    const std::size_t end = query.find(' ', first);
    if (text.find(query.substr(first, end - first)) == std::string::npos) {
      return false;
    }
    first = query.find_first_not_of(' ', end);
  }
  return true;
}

/// How the rules name the unit: by its place among the standing.
std::string unit_expression(const Snapshot& state, UnitId unit) {
  const std::vector<UnitId>& row = unit.side == Side::hero ? state.hero_row : state.enemy_row;
  const auto place = std::count_if(row.begin(), std::ranges::find(row, unit), [&](UnitId ahead) {
    return !state.unit(ahead)->dead && !state.unit(ahead)->gone;
  });
  return fmt::format("{}.at({})", unit.side == Side::hero ? "heroes" : "enemies", place);
}

Json expected_unit(const Snapshot::Unit& unit, const Snapshot& state, bool holds_cards) {
  Json values = Json::object({{"hp", unit.hp}, {"block", unit.block}});
  for (const auto& [name, value] : unit.variables) {
    values.set(name, value);
  }
  Json& statuses = values.set("statuses", Json::object());
  for (const Snapshot::Status& status : unit.statuses) {
    statuses.set(status.definition->id, status.stacks);
  }
  if (holds_cards) {
    Json& hand = values.set("hand", Json::array());
    for (const CardId card : unit.zone("hand")) {
      hand.push(state.card(card)->definition->id);
    }
  } else if (!unit.intent.empty()) {
    values.set("intent", unit.intent);
  }
  return values;
}

Json expected_values(const Snapshot& state) {
  Json expect = Json::object({{"result", to_string(state.outcome)}, {"turn", state.turn}});
  for (const std::vector<UnitId>* row : {&state.hero_row, &state.enemy_row}) {
    for (const UnitId id : *row) {
      expect.set(to_string(id), expected_unit(*state.unit(id), state, id.side == Side::hero));
    }
  }
  return expect;
}

}  // namespace

std::vector<const Definition*> search_content(const Content& content, const Writer& writer,
                                              std::string_view query) {
  const std::string words = lower_case(query);
  std::vector<const Definition*> by_name;
  std::vector<const Definition*> by_text;
  for (const Section section : {Section::cards, Section::relics, Section::potions,
                                Section::abilities, Section::statuses, Section::enemies}) {
    for (const Definition* definition : content.all(section)) {
      const std::string names = lower_case(fmt::format(
          "{} {} {}", definition->full_id, writer.name(*definition), to_string(section)));
      if (has_every_word(names, words)) {
        by_name.push_back(definition);
      } else if (has_every_word(names + lower_case(' ' + to_string(writer.describe(*definition))),
                                words)) {
        by_text.push_back(definition);
      }
    }
  }
  by_name.insert(by_name.end(), by_text.begin(), by_text.end());
  return by_name;
}

Command add_command(const Definition& definition, const Snapshot& state, UnitId unit, int count) {
  const std::string& id = definition.full_id;
  const std::string to = unit_expression(state, unit);
  Command command{.kind = Command::Kind::sandbox};
  if (definition.section == Section::enemies) {
    command.effect = Json::object({{"summon", id}, {"side", "enemy"}});
  } else if (definition.section == Section::statuses) {
    command.effect = Json::object({{"apply", id}, {"stacks", count}, {"to", to}});
  } else {
    command.effect = Json::object({{"create", id}, {"count", count}, {"to", to}});
  }
  return command;
}

Command set_command(const Snapshot& state, UnitId unit, std::string_view field, int value) {
  const auto setting = [&](std::string_view place) {
    return Json::object(
        {{"set", fmt::format("{}.{}", unit_expression(state, unit), place)}, {"value", value}});
  };
  const bool above_max = field == "hp" && value > state.unit(unit)->max_hp;
  return {.kind = Command::Kind::sandbox,
          .effect = above_max ? Json::array({setting("max_hp"), setting(field)}) : setting(field)};
}

Json situation_as_test(const BattleHistory& history, std::size_t tree, const std::string& name) {
  constexpr std::size_t kMostTreeLines = 30;
  const Encounter& encounter = history.after(0).encounter();
  Json test = Json::object();
  if (encounter.battle() != nullptr) {
    test.set("battle", encounter.battle()->full_id);
  }
  for (const Json::Member& key : encounter.overrides().members()) {
    test.set(key.key, key.value);
  }
  test.set("seed", std::to_string(history.recording().seed()));

  Json& steps = test.set("steps", Json::array());
  for (std::size_t earlier = 1; earlier < tree; ++earlier) {
    steps.push(history.title(earlier));
  }
  Json& last = steps.push(tree > 0 ? Json::object({{"do", history.title(tree)}}) : Json::object());
  last.set("expect", expected_values(history.animator().after(tree)));
  const std::vector<std::string> lines =
      pattern_lines(history.animator().tree(tree), kMostTreeLines);
  last.set("tree", Json::array({lines.begin(), lines.end()}));
  return Json::object({{"format", kScenarioFormat}, {"tests", Json::object({{name, test}})}});
}

Result<std::filesystem::path> save_as_test(const BattleHistory& history, std::size_t tree,
                                           const std::string& name, const Pack& pack) {
  constexpr std::size_t kLongestStem = 60;
  const std::filesystem::path folder = pack.folder / "tests";
  if (const Result<void> made = make_folder(folder); !made) {
    return made.errors();
  }
  std::string stem = lower_case(name.substr(0, kLongestStem));
  std::ranges::replace_if(
      stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  const bool has_letters = stem.find_first_not_of('_') != std::string::npos;
  std::filesystem::path file = unused_json_name(folder, has_letters ? stem : "situation");
  const Json tests = situation_as_test(history, tree, name.empty() ? history.title(tree) : name);
  if (const auto written = write_atomically(file, to_string(tests, JsonLayout::readable));
      !written) {
    return written.errors();
  }
  return file;
}

}  // namespace cardtree::view
