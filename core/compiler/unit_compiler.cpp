#include "core/compiler/unit_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/deck_reader.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/compiler/settings_compiler.hpp"
#include "core/content/schema.hpp"

namespace cardtree::compiler {
namespace {

class UnitCompiler {
 public:
  UnitCompiler(Linker& linker, const Definition* definition, const Json* entry, std::string key)
      : linker_(linker),
        keys_{entry != nullptr ? *entry : kNoKeys,
              definition != nullptr ? definition->body : kNoKeys},
        host_{Host::Is::unit, 0, definition, std::move(key)} {
    unit_.definition = definition;
    unit_.entry = entry;
    unit_.key = host_.key;
    unit_.identity = definition != nullptr ? linker.number(*definition) : 0;
  }

  UnitDef compile_whole(bool has_body) && {
    unit_.has_body = has_body;
    for (const Json::Member* move : members_by_key(keys_["moves"])) {
      host_.moves.emplace_back(move->key);
    }
    for (const Json* layer : {&keys_.lower, &keys_.upper}) {
      const std::vector<InitialValue> initial_values =
          compile_vars(linker_, host_, holder_, (*layer)["vars"], true);
      unit_.initial_values.insert(unit_.initial_values.end(), initial_values.begin(),
                                  initial_values.end());
    }
    for (const Value own : holder_.variables) {
      linker_.program.variables[own].unit_def = unit_.identity;
    }
    compile_health();
    compile_place_and_pace();
    compile_cards();
    compile_moves();
    compile_rules(linker_, host_, holder_, keys_.lower, keys_.upper);
    unit_.keywords = compile_keywords(linker_, host_, holder_, keys_["keywords"]);
    unit_.rule_set = holder_.rule_set;
    return std::move(unit_);
  }

 private:
  Scope new_scope() { return {.linker = linker_, .host = host_}; }

  const Expr* compile_layered(std::string_view key, const Type& type) {
    Scope scope = new_scope();
    return compile_key(scope, keys_.with(key), key, type);
  }

  void compile_health() {
    Scope scope = new_scope();
    const Json& hp = keys_["hp"];
    if (!unit_.has_body) {
      unit_.hp = constant(scope, kInteger, 1, {});
    } else if (hp.is_null() || (hp.is_array() && hp.items().size() != 2)) {
      const Json& whole = keys_.upper.is_null() ? keys_.lower : keys_.upper;
      unit_.hp = failed(scope, (hp.is_null() ? whole : hp).where(),
                        "a unit needs 'hp': a number, or [least, most]");
    } else {
      unit_.hp = compile_range(scope, hp);
    }
    const Json& least = hp.items().empty() ? hp : hp.items().front();
    const Json& most = hp.items().empty() ? keys_["max_hp"] : hp.items().back();
    if (least.integer().value_or(1) < 1 || least.integer() > most.integer().value_or(kMaxNumber)) {
      linker_.error(least.where(), "HP must be at least 1, and no more than its maximum");
    }
    unit_.max_hp = compile_layered("max_hp", kInteger);
    unit_.block = compile_layered("block", kInteger);
    for (const Json::Member* status : members_by_key(keys_["statuses"])) {
      unit_.statuses.push_back(
          {linker_.require(sections_of(Kind::status), status->key, status->where),
           compile_as(scope, status->value, kInteger)});
    }
  }

  void compile_place_and_pace() {
    unit_.tile = read_first_tile(linker_, keys_.upper);
    unit_.size = keys_["size"].is_null() ? 1 : read_count(linker_, keys_.with("size"), "size");
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kVariablesByKey{
        {{"speed", "base_speed"}, {"delay", "delay"}, {"delay", "countdown"}}};
    for (const auto& [key, variable] : kVariablesByKey) {
      if (const Expr* value = compile_layered(key, kInteger)) {
        // They go first, so that the unit's `vars` can replace them.
        unit_.initial_values.insert(unit_.initial_values.begin(),
                                    {linker_.require_in_std(Section::variables, variable), value});
      }
    }
  }

  void compile_cards() {
    const BuiltIns& built_ins = linker_.program.built_ins;
    const std::span<const Section> sections = sections_of(Kind::card_def);
    read_deck(linker_, sections.subspan(0, 1), built_ins.draw_pile, keys_["deck"], unit_.deck);
    read_deck(linker_, sections.subspan(1, 1), built_ins.relics, keys_["relics"], unit_.deck);
    read_deck(linker_, sections.subspan(2, 1), built_ins.potions, keys_["potions"], unit_.deck);
    if (!keys_["abilities"].is_null()) {
      read_deck(linker_, sections.subspan(3, 1),
                linker_.require_in_std(Section::zones, "abilities"), keys_["abilities"],
                unit_.deck);
    }
    for (const Json::Member* pile : members_by_key(keys_["piles"])) {
      const Value zone = linker_.require(sections_of(Kind::zone), pile->key, pile->where);
      const auto first = std::ssize(unit_.piles);
      read_deck(linker_, sections, zone, pile->value, unit_.piles);
      if (zone != 0 &&
          linker_.program.zones[zone].definition->body["secret"].boolean().value_or(false)) {
        std::reverse(unit_.piles.begin() + first, unit_.piles.end());
      }
    }
  }

  /// A move's place among the unit's own; 0, with an error, if it has none of that name.
  Value own_move(std::string_view name, const Location& where) {
    const auto found = std::ranges::find(host_.moves, name);
    if (found == host_.moves.end()) {
      linker_.error(where, fmt::format("this unit has no move '{}'", name),
                    suggest(name, host_.moves));
      return 0;
    }
    return found - host_.moves.begin();
  }

  /// For `first` and `next`, whose moves must be the unit's own.
  const Expr* compile_own_move(const Json& object, std::string_view key) {
    Scope scope = new_scope();
    const std::size_t earlier = linker_.foreign_moves.size();
    const Expr* move = compile_key(scope, object, key, {Kind::move});
    while (linker_.foreign_moves.size() > earlier) {
      own_move(linker_.foreign_moves.back().first, linker_.foreign_moves.back().second);
      linker_.foreign_moves.pop_back();
    }
    return move;
  }

  Move compile_move(const Json::Member& entry) {
    const Json& json = entry.value;
    Scope planning = new_scope();
    Scope acting{.linker = linker_, .host = host_, .has_target = true, .in_move = true};
    Move move{linker_.move_name(entry.key),
              compile_body(acting, json["effects"]),
              json["fixed"].boolean().value_or(false),
              compile_weight(planning, json.find("weight")),
              compile_key(planning, json, "if", kBoolean),
              compile_key(planning, json, "target", kUnit),
              compile_own_move(json, "next"),
              read_count(linker_, json, "max_streak"),
              read_count(linker_, json, "limit"),
              read_count(linker_, json, "cooldown")};
    move.may_aim_at_none = json["target"].text() == "none" || linker_.format_at(entry.where) >= 2;
    if (move.limit > 0) {
      linker_.move_counter(move.name, &MoveName::uses);
    }
    if (move.cooldown > 0) {
      linker_.move_counter(move.name, &MoveName::ready_turn);
    }
    return move;
  }

  Behaviour compile_behaviour(const Json& cycle, const Json* weights) {
    Behaviour behaviour;
    for (const Json& name : cycle.items()) {
      behaviour.cycle.push_back(own_move(name.text(), name.where()));
    }
    for (const Json::Member* weight : members_by_key(weights != nullptr ? *weights : kNoKeys)) {
      Scope scope = new_scope();
      behaviour.weights.push_back(
          {own_move(weight->key, weight->where), compile_weight(scope, &weight->value)});
    }
    for (Value place = 0; place < unit_.moves.count() && weights == nullptr; ++place) {
      behaviour.weights.push_back({place, unit_.moves[place].weight});
    }
    return behaviour;
  }

  void compile_moves() {
    for (const Json::Member* move : members_by_key(keys_["moves"])) {
      unit_.moves.push_back(compile_move(*move));
    }
    unit_.first = compile_own_move(keys_.with("first"), "first");
    unit_.behaviours.push_back(compile_behaviour(keys_["cycle"], nullptr));
    for (const Json& phase : keys_["phases"].items()) {
      Scope scope = new_scope();
      unit_.behaviours.push_back(compile_behaviour(phase["cycle"], phase.find("weights")));
      unit_.behaviours.back().condition = compile_key(scope, phase, "if", kBoolean);
    }
  }

  Linker& linker_;
  Layers keys_;
  Host host_;
  RuleHolder holder_{Rule::HeldBy::unit};
  UnitDef unit_;
};

}  // namespace

UnitDef compile_unit(Linker& linker, const Definition* definition, const Json* entry,
                     std::string key) {
  return UnitCompiler{linker, definition, entry, std::move(key)}.compile_whole(true);
}

UnitDef compile_bodiless_unit(Linker& linker, const Json& entry, std::string key) {
  return UnitCompiler{linker, nullptr, &entry, std::move(key)}.compile_whole(false);
}

}  // namespace cardtree::compiler
