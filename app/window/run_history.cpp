#include "app/window/run_history.hpp"

#include <ranges>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/files.hpp"

namespace cardtree::app {
namespace {

constexpr int kHistoryFormat = 1;

Result<Json> read_history_file(const std::filesystem::path& file) {
  if (std::error_code error; !std::filesystem::exists(file, error)) {
    return Json::object({{"format", kHistoryFormat}, {"runs", Json::array()}});
  }
  Result<Json> json = read_json(file);
  if (json && ((*json)["format"].integer() != kHistoryFormat || !(*json)["runs"].is_array())) {
    return Diagnostic{"this is not a list of runs in format 1", json->where()};
  }
  return json;
}

}  // namespace

Result<void> add_to_history(const std::filesystem::path& file, const Recording& ended) {
  Result<Json> history = read_history_file(file);
  if (!history) {
    return history.errors();
  }
  const Battle& battle = ended.battle();
  const Snapshot& start = ended.opening().before;
  Json heroes = Json::array();
  for (const Snapshot::Unit& hero : start.heroes) {
    if (hero.definition != nullptr) {
      heroes.push(hero.definition->full_id);
    }
  }
  history->find("runs")->push(
      Json::object({{"run", battle.encounter().battle()->full_id},
                    {"heroes", heroes},
                    {"difficulty", battle.encounter().setup()["difficulty"].integer().value_or(0)},
                    {"floor", battle.run()->floors},
                    {"result", to_string(battle.outcome())},
                    {"seed", std::to_string(ended.seed())}}));
  return write_atomically(file, to_string(*history, JsonLayout::readable));
}

Result<std::vector<gui::PastRun>> read_history(const std::filesystem::path& file,
                                               const Content& content) {
  const Result<Json> history = read_history_file(file);
  if (!history) {
    return history.errors();
  }
  std::vector<gui::PastRun> runs;
  for (const Json& entry : std::views::reverse((*history)["runs"].items())) {
    gui::PastRun past{.run = content.find(Section::runs, entry["run"].text()),
                      .difficulty = static_cast<int>(entry["difficulty"].integer().value_or(0)),
                      .floor = static_cast<int>(entry["floor"].integer().value_or(0)),
                      .won = entry["result"].text() == "win",
                      .seed = entry["seed"].text()};
    for (const Json& hero : entry["heroes"].items()) {
      past.heroes.push_back(content.find(Section::heroes, hero.text()));
    }
    std::erase(past.heroes, nullptr);
    if (past.run != nullptr) {
      runs.push_back(std::move(past));
    }
  }
  return runs;
}

}  // namespace cardtree::app
