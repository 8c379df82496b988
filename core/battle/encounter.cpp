#include "cardtree/battle.hpp"
#include "core/battle/playable.hpp"
#include "core/compiler/link.hpp"
#include "core/content/data.hpp"
#include "core/rules/program.hpp"

namespace cardtree {

Result<const Definition*> require_playable(const Content& content, std::string_view id,
                                           const Location& where) {
  constexpr std::array kPlayable{Section::battles, Section::runs, Section::gauntlets};
  for (const Section section : kPlayable) {
    if (const Definition* found = content.find(section, id, where)) {
      return found;
    }
  }
  return content.data().unknown(kPlayable, id, where);
}

Result<Encounter> Encounter::link(const Content& content, std::string_view battle,
                                  const Json& overrides) {
  if (battle.empty()) {
    return compiler::link(content, {nullptr, overrides});
  }
  const Result<const Definition*> found = require_playable(content, battle);
  if (!found) {
    return found.errors();
  }
  return compiler::link(content, {*found, overrides});
}

const Content& Encounter::content() const { return program_->content; }
const Definition* Encounter::battle() const { return program_->battle; }
const Json& Encounter::overrides() const { return program_->overrides; }
const Json& Encounter::setup() const { return program_->setup; }
bool Encounter::is_run() const { return program_->run.has_value(); }
int Encounter::seats() const { return static_cast<int>(program_->seats.size()); }
UnitId Encounter::seat(int number) const {
  return program_->seats.at(static_cast<std::size_t>(number));
}

const Board& Encounter::board(const Definition* battle) const {
  const auto& battles = program_->battles;
  const auto found = std::ranges::find(battles, battle, &rules::BattleDef::definition);
  return (is_run() && battle != nullptr && found != battles.end() ? found->settings
                                                                  : program_->settings)
      .board;
}

bool Encounter::has_secrets() const { return !program_->visibility.secrets.empty(); }

const std::vector<const Definition*>& Encounter::definitions() const {
  return program_->definitions;
}

}  // namespace cardtree
