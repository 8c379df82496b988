#include "core/compiler/play_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/compiler/signatures.hpp"

namespace cardtree::compiler {
namespace {

FurtherCost compile_cost(Scope& scope, const Json::Member& entry) {
  Json name{entry.key};
  name.locate(entry.where);
  const Place place = compile_place(scope, name);
  const bool is_list = place.holder != nullptr && place.holder->type.is_list;
  if (place.variable != 0 &&
      (place.variable == kMaxHp || is_list ||
       scope.linker.program.variables[place.variable].type != Kind::integer)) {
    scope.linker.error(entry.where, fmt::format("a cost cannot be paid in '{}'", entry.key),
                       "name hp, block, or a whole-number variable of one unit or card");
  }
  scope.linker.read_variables.insert(place.variable);
  return {place.variable, place.holder, compile_as(scope, entry.value, kInteger)};
}

void compile_limit(Linker& linker, const Host& host, const Json& body, CardDef& card) {
  const Json& written = body["limit"];
  if (written.integer()) {
    card.limit = read_count(linker, body, "limit");
  } else if (written.is_null()) {
    card.limit = card.is_ability ? 1 : 0;
  } else if (written.text() != "unlimited") {
    linker.error(written.where(), R"('limit' takes a whole number or "unlimited")");
  }
  if (card.limit > 0) {
    card.uses = linker.add_variable(
        {.on = On::card,
         .lasts = body["per"].is_null() ? Variable::Lasts::turn : parse_lasts(body["per"].text()),
         .min = 0,
         .key = host.key + "/uses"});
  } else if (const Json* per = body.find("per")) {
    linker.error(per->where(), "'per' goes with 'limit'");
  }
}

}  // namespace

void compile_targets(Linker& linker, Host& host, const Json& body, CardDef& card) {
  const Json& written = body["targets"];
  if (!written.is_null() && body.find("target") != nullptr) {
    linker.error(written.where(), "give either 'target' or 'targets'",
                 "the first of the 'targets' that is a unit is also the card's target");
  }
  if (written.items().size() > kMaxTargets) {
    linker.error(written.where(), fmt::format("a card is limited to {} targets", kMaxTargets));
    return;
  }
  const Host plain = host;
  // The interpreter puts the earlier picks in the frame's first locals, in order.
  Scope scope{.linker = linker,
              .host = plain,
              .is_pure = true,
              .next_slot = kFirstLocal + Slot{kMaxTargets}};
  for (const Json& entry : written.items()) {
    const Expr* options = compile(scope, entry["of"]);
    Type type{options->type.kind};
    if (type.kind != Kind::unit && type.kind != Kind::card && type.kind != Kind::tile &&
        !is_failed(options)) {
      type = failed(scope, options->where,
                    fmt::format("a target is a unit, a card or a tile, but this is {}",
                                describe(options->type)))
                 ->type;
    }
    const std::string& name = entry["as"].text();
    if (host.targets.contains(name)) {
      linker.error(entry["as"].where(), fmt::format("another target is called '{}' too", name));
    }
    bind_name(scope, entry["as"], {.type = type});
    scope.locals.back().slot = kFirstLocal + static_cast<Slot>(card.targets.size());
    const Value variable = linker.add_variable(
        {.on = On::card, .type = type.kind, .key = fmt::format("{}/targets/{}", host.key, name)});
    host.targets[name] = variable;
    card.targets.push_back({convert(scope, options, {type.kind, true}), variable, type.kind});
  }
}

void compile_terms(Linker& linker, const Host& host, const Json& body, CardDef& card) {
  const Section section = host.definition->section;
  const bool is_active_relic = section == Section::relics && !body["playable"].is_null() &&
                               body["playable"].boolean() != false &&
                               !body["effects"].items().empty();
  card.is_ability = section == Section::abilities || is_active_relic;
  if (card.is_ability) {
    Program& program = linker.program;
    program.abilities_zone = linker.require_in_std(Section::zones, "abilities");
    program.built_ins.activate =
        program.actions[linker.require_in_std(Section::actions, "activate")];
    linker.require_in_std(Section::variables, "commanded_by");
  }
  Scope scope{.linker = linker, .host = host, .is_pure = true};
  for (const Json::Member* entry : members_by_key(body["costs"])) {
    card.costs.push_back(compile_cost(scope, *entry));
  }
  compile_limit(linker, host, body, card);
  card.has_terms = card.cooldown > 0 || card.limit > 0 || !card.costs.empty();
}

}  // namespace cardtree::compiler
