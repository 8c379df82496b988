#include "core/compiler/upgrade_compiler.hpp"

#include <fmt/core.h>

namespace cardtree::compiler {
namespace {

/// The first effect that goes to the target and is under no `if`; or null.
const Effect* always_aimed_effect(const Block& effects) {
  for (const Effect& effect : effects) {
    const Call& call = effect.call;
    if (effect.is_call() && call.to == nullptr && !call.aims_at_nobody() &&
        call.target_slot == kTarget) {
      return &effect;
    }
    if (const Effect* inner =
            effect.form != Effect::Form::branch ? always_aimed_effect(effect.body) : nullptr) {
      return inner;
    }
  }
  return nullptr;
}

}  // namespace

CardDef::Target parse_target(const std::string& key) {
  if (key == "enemy" || key == "ally") {
    return key == "enemy" ? CardDef::Target::enemy : CardDef::Target::ally;
  }
  return key == "any" ? CardDef::Target::any : CardDef::Target::none;
}

void compile_upgrades(Linker& linker, const Host& host, RuleHolder& holder, CardDef& card) {
  const std::vector<Json>& upgrades = card.definition->body["upgrades"].items();
  if (upgrades.empty()) {
    return;
  }
  card.levels.push_back({card.keywords, card.target});
  for (const Json& upgrade : upgrades) {
    if (std::ssize(card.levels) == card.max_level + 1) {
      linker.error(upgrade.where(),
                   fmt::format("this is level {}, and the card's 'max_level' is {}",
                               card.levels.size(), card.max_level),
                   "raise 'max_level', or leave it out");
    }
    CardDef::Level level = card.levels.back();
    if (const Json* keywords = upgrade.find("keywords")) {
      level.keywords = compile_keywords(linker, host, holder, *keywords);
    }
    if (const Json* target = upgrade.find("target")) {
      level.target = parse_target(target->text());
    }
    card.levels.push_back(std::move(level));
  }
}

void check_upgraded_targets(Linker& linker, const CardDef& card) {
  const auto bare = std::ranges::find(card.levels, CardDef::Target::none, &CardDef::Level::target);
  const Effect* aimed =
      bare != card.levels.end() ? always_aimed_effect(card.body.effects) : nullptr;
  if (aimed != nullptr) {
    linker.error(aimed->site->where(),
                 fmt::format("this goes to the card's target, and at level {} it has none",
                             bare - card.levels.begin()),
                 R"(add "to", or write {"if": "level > 0", "then": [...], "else": [...]})");
  }
}

}  // namespace cardtree::compiler
