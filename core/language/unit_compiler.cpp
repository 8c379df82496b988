#include <fmt/core.h>

#include "core/content/rule_shapes.hpp"
#include "core/language/definitions.hpp"
#include "core/language/effect_compiler.hpp"
#include "core/rules/state_json.hpp"

namespace cardtree::rules {
namespace {

/// Two objects read as one, the upper's keys first. Their values stay where they were written.
struct Layers {
  const Json& upper;
  const Json& lower;

  /// The layer that has the key.
  [[nodiscard]] const Json& with(std::string_view key) const {
    return upper.find(key) != nullptr ? upper : lower;
  }
  const Json& operator[](std::string_view key) const { return with(key)[key]; }
};

const Json kNoKeys;

std::vector<const Json::Member*> by_key(const Json& object) {
  std::vector<const Json::Member*> members;
  for (const Json::Member& member : object.members()) {
    members.push_back(&member);
  }
  std::ranges::sort(members, {}, &Json::Member::key);
  return members;
}

/// Reads a deck, or a unit's relics, potions or one of its piles.
class StockReader {
 public:
  StockReader(Linker& linker, std::span<const Section> sections, Value zone)
      : linker_(linker), sections_(sections), zone_(zone) {}

  void read(const Json& json, std::vector<Stock>& stocks) {
    if (!json.is_null() && !json.is_object() && !json.is_array()) {
      linker_.error(json.where(),
                    R"(expected copies by id, such as {"slash": 5}, or a list of ids)");
    }
    for (const Json::Member* entry : by_key(json)) {
      if (!entry->value.integer()) {
        linker_.error(entry->value.where(), "expected a whole number of copies");
      }
      stocks.push_back({linker_.require(sections_, entry->key, entry->where),
                        copies(json, entry->key), 0, zone_});
    }
    for (const Json& entry : json.items()) {
      if (!entry.is_string()) {
        check_shape(entry, card_entry_shape(), linker_.faults);
      }
      const Json& id = entry.is_object() ? entry["id"] : entry;
      if (id.is_string()) {
        stocks.push_back({linker_.require(sections_, id.text(), id.where()),
                          entry.find("count") != nullptr ? copies(entry, "count") : 1,
                          read_count(linker_, entry, "level"), zone_});
        read_vars(entry["vars"], stocks.back());
      }
    }
  }

 private:
  Value copies(const Json& object, std::string_view key) {
    const Value count = read_count(linker_, object, key);
    if (std::cmp_greater(count, kMaxCards)) {
      linker_.error(object[key].where(), fmt::format("a battle is limited to {} cards", kMaxCards));
    }
    return count;
  }

  /// The card may not be compiled yet, so its own variables are looked up later, by their keys.
  void read_vars(const Json& vars, Stock& stock) {
    const Definition* card = linker_.program.cards[stock.card_def].definition;
    const Host nothing;
    Scope scope{.linker = linker_, .host = nothing};
    for (const Json::Member* entry : card != nullptr ? by_key(vars) : by_key(kNoKeys)) {
      const Definition* declared = linker_.find(Section::variables, entry->key, entry->where);
      const bool is_declared = declared != nullptr && declared->body["on"].text() == "card";
      if (!is_declared && card->body["vars"].find(entry->key) == nullptr) {
        linker_.error(entry->where, fmt::format("'{}' has no variable '{}'", card->id, entry->key));
        continue;
      }
      if (is_declared) {
        linker_.number(*declared);
      }
      stock.vars.emplace_back(is_declared && !card->body["vars"][entry->key].is_object()
                                  ? key_of(*declared)
                                  : fmt::format("{}/vars/{}", key_of(*card), entry->key),
                              compile_as(scope, entry->value, kInteger));
    }
  }

  Linker& linker_;
  std::span<const Section> sections_;
  Value zone_;
};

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

  UnitDef compile_whole() && {
    for (const Json::Member* move : by_key(keys_["moves"])) {
      host_.moves.emplace_back(move->key);
    }
    for (const Json* layer : {&keys_.lower, &keys_.upper}) {
      const std::vector<Start> starts =
          compile_vars(linker_, host_, holder_, (*layer)["vars"], true);
      unit_.starts.insert(unit_.starts.end(), starts.begin(), starts.end());
    }
    for (const Value own : holder_.variables) {
      linker_.program.variables[own].unit_def = unit_.identity;
    }
    compile_health();
    compile_cards();
    compile_moves();
    compile_rules(linker_, host_, holder_, keys_.lower, keys_.upper);
    unit_.keywords = compile_keywords(linker_, host_, holder_, keys_["keywords"]);
    unit_.holding = holder_.holding;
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
    if (hp.is_null() || (hp.is_array() && hp.items().size() != 2)) {
      const Json& whole = keys_.upper.is_null() ? keys_.lower : keys_.upper;
      unit_.hp = failed(scope, (hp.is_null() ? whole : hp).where(),
                        "a unit needs 'hp': a number, or [least, most]");
    } else if (hp.is_array()) {
      const Expr* least = compile_as(scope, hp.items()[0], kInteger);
      unit_.hp = linker_.add({.operation = op::roll,
                              .first = least,
                              .second = compile_as(scope, hp.items()[1], kInteger),
                              .type = kInteger,
                              .traits = {.rolls = true},
                              .where = hp.where()});
    } else {
      unit_.hp = compile_as(scope, hp, kInteger);
    }
    const Json& least = hp.items().empty() ? hp : hp.items().front();
    const Json& most = hp.items().empty() ? keys_["max_hp"] : hp.items().back();
    if (least.integer().value_or(1) < 1 || least.integer() > most.integer().value_or(kMaxNumber)) {
      linker_.error(least.where(), "HP must be at least 1, and no more than its maximum");
    }
    unit_.max_hp = compile_layered("max_hp", kInteger);
    unit_.block = compile_layered("block", kInteger);
    for (const Json::Member* status : by_key(keys_["statuses"])) {
      unit_.statuses.push_back(
          {linker_.require(sections_of(Kind::status), status->key, status->where),
           compile_as(scope, status->value, kInteger)});
    }
  }

  void compile_cards() {
    const Landmarks& known = linker_.program.known;
    const std::span<const Section> sections = sections_of(Kind::card_def);
    StockReader{linker_, sections.subspan(0, 1), known.draw_pile}.read(keys_["deck"], unit_.stock);
    StockReader{linker_, sections.subspan(1, 1), known.relics}.read(keys_["relics"], unit_.stock);
    StockReader{linker_, sections.subspan(2, 1), known.potions}.read(keys_["potions"], unit_.stock);
    for (const Json::Member* pile : by_key(keys_["piles"])) {
      const Value zone = linker_.require(sections_of(Kind::zone), pile->key, pile->where);
      const auto first = std::ssize(unit_.piles);
      StockReader{linker_, sections, zone}.read(pile->value, unit_.piles);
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
    for (const Json::Member* weight : by_key(weights != nullptr ? *weights : kNoKeys)) {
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
    for (const Json::Member* move : by_key(keys_["moves"])) {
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
  RuleHolder holder_{Rule::Held::unit};
  UnitDef unit_;
};

std::vector<Value> compile_row(Linker& linker, const Json& row, Section section) {
  const std::array sections{section,
                            section == Section::heroes ? Section::enemies : Section::heroes};
  std::vector<Value> units;
  for (const Json& entry : row.items()) {
    const Json& id = entry.is_object() ? entry["id"] : entry;
    const Definition* own = linker.find(section, id.text(), id.where());
    Value index = id.is_null() ? 0
                               : linker.require(std::span{sections}.first(own != nullptr ? 1 : 2),
                                                id.text(), id.where());
    if (index == 0 && !(entry.is_object() && id.is_null())) {
      continue;
    }
    // Each place of the party has its own entry, so that `adjust` can change one hero's cards.
    if (entry.is_object() || section == Section::heroes) {
      UnitDef unit = compile_unit(linker, linker.program.units[index].definition,
                                  entry.is_object() ? &entry : nullptr,
                                  fmt::format("{} {}", singular(section), units.size()));
      index = linker.program.units.count();
      linker.program.units.push_back(std::move(unit));
    }
    units.push_back(index);
  }
  if (row.is_array() && row.items().empty()) {
    linker.error(row.where(), fmt::format("a battle needs at least one {}", singular(section)));
  }
  return units;
}

void adjust_stock(Linker& linker, const Json::Member& entry) {
  Program& program = linker.program;
  const Value def = linker.require(sections_of(Kind::card_def), entry.key, entry.where);
  Value copies = std::clamp<Value>(entry.value.integer().value_or(0), -kMaxNumber, kMaxCards + 1);
  if (def == 0 || program.heroes.empty()) {
    return;
  }
  const Section section = program.cards[def].definition->section;
  const Value zone = section == Section::relics ? program.known.relics : program.known.potions;
  if (copies > 0) {
    program.units[program.heroes[0]].stock.push_back(
        {def, copies, 0, section == Section::cards ? program.known.draw_pile : zone});
  }
  for (const Value hero : program.heroes) {
    for (Stock& stock : program.units[hero].stock) {
      const Value taken = stock.card_def == def ? std::clamp<Value>(-copies, 0, stock.count) : 0;
      stock.count -= taken;
      copies += taken;
    }
  }
  if (copies < 0) {
    linker.error(entry.where,
                 fmt::format("the heroes have fewer copies of '{}' than that", entry.key));
  }
}

}  // namespace

UnitDef compile_unit(Linker& linker, const Definition* definition, const Json* entry,
                     std::string key) {
  return UnitCompiler{linker, definition, entry, std::move(key)}.compile_whole();
}

void compile_battle(Linker& linker, const Definition* battle, const Json& overrides) {
  Program& program = linker.program;
  const Layers keys{overrides, battle != nullptr ? battle->body : kNoKeys};
  Host host{Host::Is::battle, 0, battle, "battle"};
  RuleHolder holder;
  program.starts = compile_vars(linker, host, holder, keys["vars"], true);
  compile_rules(linker, host, holder, keys.lower, keys.upper);
  compile_keywords(linker, host, holder, keys["keywords"]);
  program.heroes = compile_row(linker, keys["heroes"], Section::heroes);
  program.enemies = compile_row(linker, keys["enemies"], Section::enemies);
  if (program.heroes.size() + program.enemies.size() > kMaxUnits) {
    linker.error(keys["enemies"].where(),
                 fmt::format("a battle is limited to {} units", kMaxUnits));
  }
  for (const Json::Member* entry : by_key(keys["adjust"])) {
    adjust_stock(linker, *entry);
  }
}

}  // namespace cardtree::rules
