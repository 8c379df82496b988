#include "core/compiler/definitions.hpp"

#include <fmt/core.h>

#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/compiler/instance_compiler.hpp"
#include "core/compiler/play_compiler.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/compiler/unit_compiler.hpp"
#include "core/compiler/upgrade_compiler.hpp"
#include "core/content/upgrades.hpp"
#include "core/rules/keys.hpp"
#include "core/rules/targets.hpp"

namespace cardtree::compiler {
namespace {

void compile_price(Linker& linker, const Host& host, const Json& body, CardDef& card) {
  Scope scope{.linker = linker, .host = host, .is_pure = true};
  const Json* resource = body.find("resource");
  card.resource = resource != nullptr ? linker.require(Section::variables, *resource)
                                      : linker.require_in_std(Section::variables, "energy");
  const Variable& variable = linker.program.variables[card.resource];
  if (variable.on == On::unit && variable.type == Kind::integer) {
    card.resource_slot = variable.slot;
  } else {
    linker.error(body["resource"].where(), "a card is paid from a unit's whole-number variable");
  }
  card.spends_all = body["cost"].text() == "X" || body["cost"].text() == "x";
  card.cost = card.spends_all ? nullptr : compile_key(scope, body, "cost", kInteger);
  if (body["cost"].integer().value_or(0) < 0) {
    linker.error(body["cost"].where(), "a cost cannot be negative",
                 R"(for a card that cannot be played, write "playable": false)");
  }
  card.playable = compile_key(scope, body, "playable", kBoolean);
  if (card.playable == nullptr && host.definition->section == Section::relics) {
    card.playable = constant(scope, kBoolean, 0, {});
    if (!body["effects"].items().empty()) {
      linker.warn(
          body["effects"].where(), "a relic is not played, so these run only if a rule casts it",
          R"(add "playable": true, or put them in a trigger, such as {"after": "battle_start", "effects": [...]})");
    }
  }
  scope.has_target = true;
  card.target_if = compile_key(scope, body, "target_if", kBoolean);
  if (card.target_if != nullptr && !card.ever_has_target()) {
    linker.error(body["target_if"].where(), "'target_if' needs a 'target'");
  }
  card.cooldown = read_count(linker, body, "cooldown");
  if (card.cooldown > 0) {
    card.ready_turn = linker.add_variable({.on = On::card, .key = host.key + "/ready_turn"});
  }
}

Value read_max_level(Linker& linker, const Definition& card) {
  const Json& body = card.body;
  const Json* written = body.find("max_level");
  if (written != nullptr && written->text() != "unlimited" && !written->integer()) {
    linker.error(written->where(), R"('max_level' takes a whole number or "unlimited")");
  }
  if (written == nullptr) {
    return default_max_level(card);
  }
  return written->text() == "unlimited" ? kMaxNumber : read_count(linker, body, "max_level");
}

void warn_of_card_slips(const Scope& scope, const CardDef& card) {
  const bool picks_ally =
      card.target == CardDef::Target::ally || card.target == CardDef::Target::any;
  if (picks_ally && scope.target_uses == 0 && scope.aimed_at_source != nullptr) {
    scope.linker.warn(scope.aimed_at_source->where,
                      "this goes to whoever plays the card, and nothing goes to its target",
                      R"(add "to": "target")");
  }
  if (scope.x_read.file && !card.spends_all) {
    scope.linker.warn(scope.x_read, "x is 0 when this card is played", R"(give it "cost": "X")");
  }
}

void compile_card(Linker& linker, const Definition& definition) {
  const Json& body = definition.body;
  const BuiltIns& built_ins = linker.program.built_ins;
  const Value index = linker.number_of(definition);
  const bool is_card = definition.section == Section::cards;
  CardDef card;
  card.definition = &definition;
  const Value shelf = definition.section == Section::relics ? built_ins.relics : built_ins.potions;
  card.home_zone = is_card ? built_ins.hand : shelf;
  if (definition.section == Section::abilities) {
    card.home_zone = linker.require_in_std(Section::zones, "abilities");
  }
  card.type = body.find("type") != nullptr
                  ? linker.require(Section::card_types, body["type"])
                  : linker.require_in_std(Section::card_types,
                                          is_card ? "skill" : singular(definition.section));
  card.target = parse_target(body["target"].text());
  card.fixed = body["fixed"].boolean().value_or(false);
  card.max_level = read_max_level(linker, definition);

  Host host{Host::Is::card, 0, &definition, key_of(definition)};
  RuleHolder holder{Rule::HeldBy::card};
  read_zones(linker, host, body, {card.home_zone, built_ins.in_play});
  card.initial_values = compile_vars(linker, host, holder, body["vars"], true);
  for (const Value own : holder.variables) {
    linker.program.variables[own].card_def = index;
  }
  card.keywords = compile_keywords(linker, host, holder, body["keywords"]);
  compile_upgrades(linker, host, holder, card);
  compile_price(linker, host, body, card);
  compile_terms(linker, host, body, card);
  compile_targets(linker, host, body, card);
  const std::size_t main_target = place_of_target(card);
  Scope scope{.linker = linker,
              .host = host,
              .has_target = card.ever_has_target() || main_target < kMaxTargets,
              .has_x = true};
  if (main_target < kMaxTargets) {
    scope.locals.push_back({body["targets"].items()[main_target]["as"].text(),
                            kTarget,
                            kUnit,
                            {.follows_target = true}});
  }
  card.body = compile_body(scope, body["effects"]);
  warn_of_card_slips(scope, card);
  check_upgraded_targets(linker, card);
  compile_rules(linker, host, holder, body);
  card.rule_set = holder.rule_set;
  for (const Value own : holder.variables) {
    linker.program.variables[own].bearers = card.rule_set.index;
  }
  linker.program.cards[index] = std::move(card);
}

void compile_status(Linker& linker, const Definition& definition) {
  const Json& body = definition.body;
  const Value index = linker.number_of(definition);
  Host host{Host::Is::status, index, &definition, key_of(definition)};
  RuleHolder holder{Rule::HeldBy::status};
  if (body["instances"].boolean().value_or(false)) {
    begin_instances(linker, host, holder);
  }
  compile_vars(linker, host, holder, body["vars"], false);
  compile_rules(linker, host, holder, body);
  std::vector<Value> keywords = compile_keywords(linker, host, holder, body["keywords"]);
  if (host.is_instance) {
    finish_instances(linker, host, holder);
  }

  Status& status = linker.program.statuses[index];
  const Value lowest = body["signed"].boolean().value_or(false) ? -kMaxNumber : 0;
  status.min = std::clamp<Value>(body["min"].integer().value_or(lowest), -kMaxNumber, 0);
  status.max = std::clamp<Value>(body["max"].integer().value_or(kMaxNumber), 0, kMaxNumber);
  if (body["min"].integer() > 0 || body["max"].integer().value_or(0) < 0) {
    linker.error(body[body["min"].integer() > 0 ? "min" : "max"].where(),
                 "a status's bounds must allow 0, at which it is gone");
  }
  status.keywords = std::move(keywords);
  status.rule_set = holder.rule_set;
  status.variables = std::move(holder.variables);
}

/// A keyword's rules as a card bears them. For other hosts they are compiled with the host.
void compile_card_keyword(Linker& linker, Value index) {
  const Definition& definition = *linker.program.keywords[index].definition;
  const BuiltIns& built_ins = linker.program.built_ins;
  Host host{Host::Is::card, 0, &definition, key_of(definition)};
  RuleHolder holder{Rule::HeldBy::card};
  read_zones(linker, host, definition.body,
             {built_ins.hand, built_ins.in_play, built_ins.relics, built_ins.potions});
  compile_vars(linker, host, holder, definition.body["vars"], false);
  compile_rules(linker, host, holder, definition.body);
  linker.program.keywords[index].rule_set = holder.rule_set;
}

void compile_zone(Linker& linker, const Definition& definition) {
  const Json& body = definition.body;
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing, .is_pure = true};
  const Zone zone{.definition = &definition,
                  .shown_as = definition.id,
                  .secret = body["secret"].boolean().value_or(false),
                  .playable = body["playable"].boolean().value_or(false),
                  .limit = compile_key(scope, body, "limit", kInteger),
                  .overflow = linker.require(Section::zones, body["overflow"])};
  if (zone.overflow == linker.number_of(definition)) {
    linker.error(body["overflow"].where(), "a zone cannot overflow into itself");
  }
  linker.program.zones[linker.number_of(definition)] = zone;
}

void compile_value(Linker& linker, const Definition& definition) {
  const Host host{definition.body["on"].text() == "card" ? Host::Is::card : Host::Is::unit, 0,
                  &definition};
  Scope scope{.linker = linker, .host = host, .is_pure = true};
  const Expr* base = compile_key(scope, definition.body, "base", kInteger);
  linker.action(definition).outputs = {base != nullptr ? base : constant(scope, kInteger, 0, {})};
}

void link_game_action(Linker& linker, Action& action, const NativeAction& native) {
  for (const std::string& id : native.performs) {
    const Value index = linker.require(sections_of(Kind::action), id, {});
    const Action* other = linker.program.actions[index];
    if (other == nullptr) {
      continue;
    }
    if (!is_callable(*other) || other->param_count > 1 ||
        (other->param_count == 1 && other->slots[0].type != kInteger)) {
      linker.error(
          action.definition->where,
          fmt::format(
              "a native action can perform only actions that take one number or nothing, not '{}'",
              id),
          "wrap it in an action of the pack's own");
    }
    action.performs.push_back(other);
  }
}

void compile_action(Linker& linker, const Definition& definition) {
  Action& action = linker.action(definition);
  if (const auto built_in = linker.content.built_in.find(&definition);
      built_in != linker.content.built_in.end()) {
    if (built_in->second) {
      link_game_action(linker, action, linker.content.natives[*built_in->second]);
    }
    return;
  }
  if (std::ranges::any_of(flow_forms(),
                          [&](auto& form) { return form.keys[0].name == definition.id; }) ||
      common_effect_keys().find(definition.id) != nullptr) {
    linker.error(definition.where,
                 fmt::format("'{}' already means something in an effect", definition.id),
                 "give the action another id");
  }
  const Host host{.definition = &definition};
  Scope scope{.linker = linker, .host = host, .has_target = action.aim != Aim::none};
  for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
    const Action::Parameter& param = action.at(slot);
    scope.locals.push_back({std::string{param.name}, slot, param.type});
    if (param.fallback != nullptr) {
      compile_default(scope, param);
    }
  }
  action.body = compile_body(scope, definition.body["effects"]);
  for (Slot slot = action.params_end(); slot < action.slots_end(); ++slot) {
    action.outputs.push_back(
        compile_as(scope, definition.body["results"][action.at(slot).name], kInteger));
  }
}

void compile_definition(Linker& linker, const Definition& definition) {
  switch (definition.section) {
    case Section::cards:
    case Section::relics:
    case Section::potions:
    case Section::abilities:
      compile_card(linker, definition);
      return;
    case Section::statuses:
      compile_status(linker, definition);
      return;
    case Section::heroes:
    case Section::enemies: {
      UnitDef unit = compile_unit(linker, &definition, nullptr, key_of(definition));
      linker.program.units[linker.number_of(definition)] = std::move(unit);
      return;
    }
    case Section::battles:
      compile_battle_of_run(linker, definition);
      return;
    case Section::rooms:
      compile_room(linker, definition);
      return;
    case Section::pools:
      compile_pool(linker, definition);
      return;
    case Section::zones:
      compile_zone(linker, definition);
      break;
    case Section::values:
      compile_value(linker, definition);
      break;
    case Section::actions:
      compile_action(linker, definition);
      break;
    case Section::variables:
      if (definition.id == "hp" || definition.id == "max_hp" || definition.id == "block") {
        linker.warn(definition.where,
                    fmt::format("this hides the '{}' that every unit has", definition.id),
                    "give the variable another id");
      }
      break;
    default:
      return;
  }
  RuleHolder battle;
  compile_rules(linker, {Host::Is::battle, 0, &definition, key_of(definition)}, battle,
                definition.body);
}

}  // namespace

bool link_built_ins(Linker& linker) {
  const std::size_t earlier_faults = linker.faults.size();
  const auto action = [&](std::string_view id, Section section = Section::actions) {
    return linker.program.actions[linker.require_in_std(section, id)];
  };
  const auto zone = [&](std::string_view id) { return linker.require_in_std(Section::zones, id); };
  BuiltIns& built_ins = linker.program.built_ins;
  built_ins = {.start_battle = action("start_battle"),
               .end_round = action("end_round"),
               .finish_card = action("finish_card"),
               .play_card = action("play_card"),
               .cast = action("cast"),
               .end_turn = action("end_turn"),
               .hp_loss = action("hp_loss"),
               .die = action("die"),
               .plan = action("plan"),
               .draw_card = action("draw_card"),
               .reshuffle = action("reshuffle"),
               .trigger = action("trigger"),
               .command = action("command"),
               .batch = action("batch"),
               .resize = action("resize"),
               .cost = action("cost", Section::values),
               .playable = action("playable", Section::values),
               .targetable = action("targetable", Section::values),
               .max_hp = action("max_hp", Section::values),
               .draw_pile = zone("draw_pile"),
               .hand = zone("hand"),
               .discard_pile = zone("discard_pile"),
               .in_play = zone("in_play"),
               .relics = zone("relics"),
               .potions = zone("potions")};
  if (linker.faults.size() > earlier_faults) {
    return false;
  }
  if (built_ins.finish_card->param_count != 1 || built_ins.finish_card->slots[0].type != kCard) {
    linker.error(built_ins.finish_card->definition->where,
                 "finish_card must take one parameter, a card");
  }
  return true;
}

void compile_pending(Linker& linker) {
  for (bool found_more = true; found_more;) {
    while (const Definition* definition = linker.next_pending()) {
      compile_definition(linker, *definition);
    }
    found_more = false;
    for (Value index = 1; index < linker.program.keywords.count(); ++index) {
      if (linker.program.keywords[index].on_cards && linker.card_keywords.insert(index).second) {
        compile_card_keyword(linker, index);
        found_more = true;
      }
    }
  }
}

}  // namespace cardtree::compiler
