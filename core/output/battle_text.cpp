#include <fmt/core.h>

#include "core/model/instances.hpp"
#include "core/output/text.hpp"

namespace cardtree::output {
namespace {

std::string zone_text(const Snapshot& snapshot, const std::vector<CardId>& cards) {
  std::string text;
  for (const CardId id : cards) {
    const Snapshot::Card& card = *snapshot.card(id);
    text += (text.empty() ? "" : ", ") + card.definition->id;
    if (card.level > 0) {
      text += card.level == 1 ? "+" : fmt::format("+{}", card.level);
    }
  }
  return text;
}

std::string unit_text(const Snapshot& snapshot, UnitId id) {
  const Snapshot::Unit& unit = *snapshot.unit(id);
  std::string text = to_string(id);
  if (unit.definition != nullptr) {
    text += " " + unit.definition->id;
  }
  if (unit.dead || unit.gone) {
    return text + (unit.dead ? ": dead\n" : ": gone\n");
  }
  text += fmt::format(": hp {}/{}, block {}", unit.hp, unit.max_hp, unit.block);
  for (const auto& [name, value] : unit.variables) {
    text += fmt::format(", {} {}", name, value);
  }
  for (const auto& [status, instance] : shown_statuses(snapshot, unit)) {
    text += fmt::format(", {} {}", status.definition->id, status.stacks);
  }
  if (!unit.intent.empty()) {
    text += ", intends " + unit.intent;
  }
  text += unit.ended ? ", has ended the turn\n" : "\n";
  for (const auto& [zone, cards] : unit.zones) {
    text += fmt::format("  {}: {}\n", zone, zone_text(snapshot, cards));
  }
  return text;
}

std::string run_text(const RunStatus& run, const Snapshot& snapshot) {
  std::string text =
      fmt::format("act {} of {}, floor {}{}: {}\n", run.act + 1, run.acts, run.floors,
                  snapshot.room != nullptr ? ", " + snapshot.room->id : "", to_string(run.stage));
  for (std::size_t way = 0; way < run.ways.size() && run.stage == RunStage::map; ++way) {
    const RunStatus::Place& place = run.map[static_cast<std::size_t>(run.ways[way])];
    text += fmt::format("  go {}  {}{}\n", way, place.room->id,
                        place.battle != nullptr ? " " + place.battle->id : "");
  }
  return text;
}

std::string choice_text(const Choice& choice) {
  std::string text = fmt::format("hero {} must choose {}", choice.hero, choice.min);
  if (choice.max != choice.min) {
    text += fmt::format(" to {}", choice.max);
  }
  if (choice.asker != nullptr) {
    text += " for " + choice.asker->id;
  }
  const Json& prompt = choice.prompt.is_object() ? choice.prompt["en"] : choice.prompt;
  text += prompt.text().empty() ? ":\n" : ": " + prompt.text() + "\n";
  for (std::size_t place = 0; place < choice.options.size(); ++place) {
    text += fmt::format("  {}  {}\n", place, choice.options[place].label);
  }
  return text;
}

}  // namespace
}  // namespace cardtree::output

namespace cardtree {

std::string battle_text(const Battle& battle) {
  const Snapshot snapshot = battle.snapshot();
  std::string text = fmt::format("turn {}: {}\n", snapshot.turn, to_string(battle.outcome()));
  for (const Side side : {Side::hero, Side::enemy}) {
    const std::size_t count = (side == Side::hero ? snapshot.heroes : snapshot.enemies).size();
    for (std::size_t index = 0; index < count; ++index) {
      text += output::unit_text(snapshot, {side, static_cast<std::uint16_t>(index)});
    }
  }
  for (const auto& [name, value] : snapshot.variables) {
    text += fmt::format("{} {}\n", name, value);
  }
  if (const std::optional<RunStatus> run = battle.run()) {
    text += output::run_text(*run, snapshot);
  }
  if (const Choice* choice = battle.choice()) {
    text += output::choice_text(*choice);
  }
  return text;
}

}  // namespace cardtree
