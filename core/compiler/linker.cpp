#include "core/compiler/linker.hpp"

#include <fmt/core.h>

#include "core/compiler/run_compiler.hpp"
#include "core/compiler/secret_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::compiler {
namespace {

/// Gives the engine's own slots their entries, so that they are saved and shown like variables.
void add_fixed_variables(Program& program) {
  struct Fixed {
    std::string_view key;
    bool shown = false;
    Kind type = Kind::integer;
  };
  constexpr std::array<Fixed, kKiller - kHp> kUnitSlots{{{"hp", true},
                                                         {"max_hp", true},
                                                         {"block", true},
                                                         {"dead", true},
                                                         {"gone", true},
                                                         {"ended", true},
                                                         {"base_max_hp"},
                                                         {"intent", false, Kind::move},
                                                         {"aim", false, Kind::unit},
                                                         {"last_move", false, Kind::move},
                                                         {"streak"},
                                                         {"cycle_place"},
                                                         {"phase"}}};
  program.variables.resize(kFixedUnitSlots);
  Slot slot = kHp;
  for (const auto& [key, shown, type] : kUnitSlots) {
    program.variables[slot] = {.slot = slot,
                               .type = type,
                               .min = 0,
                               .key = std::string{key},
                               .shown_as = shown ? key : ""};
    ++slot;
  }
  program.variables.push_back(
      {.on = On::card, .slot = kLevel, .key = "level", .shown_as = "level"});
  program.variables.push_back({.on = On::card, .slot = kKeptLevel, .key = "kept_level"});
  program.unit_row.resize(kFixedUnitSlots);
  program.card_row.resize(kFixedCardSlots);
}

On holder_of(const Json& declaration) {
  const std::string& on = declaration["on"].text();
  if (on == "battle") {
    return On::battle;
  }
  return on == "card" ? On::card : On::unit;
}

template <typename Entry>
Value append(Array<Entry>& table, const Definition& definition) {
  table.emplace_back().definition = &definition;
  return table.count() - 1;
}

}  // namespace

std::span<const Section> sections_of(Kind kind) {
  static const std::map<Kind, std::vector<Section>> kSections{
      {Kind::card_def, {Section::cards, Section::relics, Section::potions, Section::abilities}},
      {Kind::unit_def, {Section::enemies, Section::heroes}},
      {Kind::status, {Section::statuses}},
      {Kind::keyword, {Section::keywords}},
      {Kind::zone, {Section::zones}},
      {Kind::card_type, {Section::card_types}},
      {Kind::action, {Section::actions}},
      {Kind::variable, {Section::variables}},
      {Kind::battle, {Section::battles}},
      {Kind::room, {Section::rooms}}};
  const auto found = kSections.find(kind);
  return found == kSections.end() ? std::span<const Section>{} : found->second;
}

Variable::Lasts parse_lasts(std::string_view word) {
  if (word == "turn") {
    return Variable::Lasts::turn;
  }
  return word == "run" ? Variable::Lasts::run : Variable::Lasts::battle;
}

Variable read_variable(Linker& linker, const Json& declaration) {
  const Json& initial = declaration.is_object() ? declaration["default"] : declaration;
  const std::string& type = declaration["type"].text();

  const auto bound = [&](std::string_view key, Value otherwise) {
    return std::clamp(declaration[key].integer().value_or(otherwise), -kMaxNumber, kMaxNumber);
  };
  Variable variable{.min = bound("min", -kMaxNumber), .max = bound("max", kMaxNumber)};
  variable.lasts = parse_lasts(declaration["lasts"].text());
  variable.visible_to = parse_audience(declaration["visible_to"]).value_or(Audience::everyone);
  if (type == "tile") {
    return {.type = Kind::tile, .lasts = variable.lasts, .visible_to = variable.visible_to};
  }
  if (type == "unit" || type == "card") {
    return {.type = type == "unit" ? Kind::unit : Kind::card,
            .lasts = variable.lasts,
            .visible_to = variable.visible_to};
  }
  variable.type =
      type == "bool" || (type.empty() && initial.boolean()) ? Kind::boolean : Kind::integer;
  const auto number =
      initial.boolean() ? std::optional<Value>{*initial.boolean()} : initial.integer();
  if (variable.min > variable.max) {
    linker.error(declaration["min"].where(), "'min' is more than 'max'");
  } else if (!initial.is_null() && (!number || *number < variable.min || *number > variable.max)) {
    linker.error(initial.where(),
                 "a default must be true, false or a whole number within its bounds");
  } else {
    variable.initial = number.value_or(std::clamp<Value>(0, variable.min, variable.max));
  }
  return variable;
}

Linker::Linker(Program& into, Diagnostics& faults)
    : program(into), content(into.content.data()), faults(faults) {
  add_fixed_variables(program);
}

void Linker::error(const Location& where, std::string message, std::string hint) {
  faults.push_back({std::move(message), where, std::move(hint)});
}

void Linker::warn(const Location& where, std::string message, std::string hint) {
  faults.push_back({std::move(message), where, std::move(hint), Severity::warning});
}

const Definition* Linker::find(std::span<const Section> sections, std::string_view id,
                               const Location& where) const {
  const std::size_t author = content.author_of(where);
  const Definition* nearest = nullptr;
  for (const Section section : sections) {
    const Definition* found = content.find(section, id, author);
    if (found != nullptr && (nearest == nullptr ||
                             content.author_of(found->where) > content.author_of(nearest->where))) {
      nearest = found;
    }
  }
  return nearest;
}

Value Linker::require(std::span<const Section> sections, std::string_view id,
                      const Location& where) {
  if (const Definition* found = find(sections, id, where)) {
    return number(*found);
  }
  faults.push_back(content.unknown(sections, id, where));
  return 0;
}

Value Linker::require(Section section, const Json& id) {
  // Anything but a string has been reported against its schema.
  return id.is_string() ? require({&section, 1}, id.text(), id.where()) : 0;
}

Value Linker::require_in_std(Section section, std::string_view id) {
  if (const Definition* found = content.find(section, id, 0)) {
    return number(*found);
  }
  error({}, fmt::format("std lacks the {} '{}', which the engine needs", singular(section), id));
  return 0;
}

Value Linker::linked_in_std(Section section, std::string_view id) const {
  const Definition* found = content.find(section, id, 0);
  return found != nullptr && is_used(*found) ? number_of(*found) : 0;
}

Value Linker::format_at(const Location& where) const {
  return program.content.pack_of(where).header["format"].integer().value_or(1);
}

Value Linker::number(const Definition& definition) {
  if (&definition != current) {
    used_.insert(&definition);
  }
  include(definition);
  return numbers_.at(&definition);
}

void Linker::include(const Definition& definition) {
  if (!numbers_.contains(&definition)) {
    program.definitions.push_back(&definition);
    const Value number = add_entry(definition);
    numbers_[&definition] = number;
  }
}

Value Linker::add_entry(const Definition& definition) {
  switch (definition.section) {
    case Section::cards:
    case Section::relics:
    case Section::potions:
    case Section::abilities:
      return append(program.cards, definition);
    case Section::heroes:
    case Section::enemies:
      return append(program.units, definition);
    case Section::zones:
      return append(program.zones, definition);
    case Section::battles:
      return append(program.battles, definition);
    case Section::rooms:
      return append(program.rooms, definition);
    case Section::pools:
      program.pools.push_back({&definition, kind_of_pool(definition)});
      return program.pools.count() - 1;
    case Section::keywords:
      return add_keyword(definition);
    case Section::actions:
    case Section::values:
      return add_action(definition);
    case Section::card_types:
      program.card_types.push_back(&definition);
      return program.card_types.count() - 1;
    case Section::statuses: {
      const Value index = append(program.statuses, definition);
      program.statuses[index].slot = add_slot(On::unit, 0);
      return index;
    }
    case Section::variables: {
      Variable variable = read_variable(*this, definition.body);
      variable.on = holder_of(definition.body);
      variable.key = key_of(definition);
      variable.shown_as = definition.id;
      variable.definition = &definition;
      return add_variable(std::move(variable));
    }
    default:
      return 0;
  }
}

Value Linker::add_keyword(const Definition& definition) {
  constexpr Value kFlagsInSlot = 31;
  const Value index = append(program.keywords, definition);
  if ((index - 1) % kFlagsInSlot == 0) {
    keyword_slot_ = add_slot(On::card, 0);
  }
  program.keywords[index].slot = keyword_slot_;
  program.keywords[index].flag = static_cast<std::int32_t>(bit((index - 1) % kFlagsInSlot));
  return index;
}

Value Linker::add_action(const Definition& definition) {
  Action& action = program.action_store.emplace_back();
  action.definition = &definition;
  action.index = program.actions.count();
  program.actions.push_back(&action);
  read_signature(*this, action);
  return action.index;
}

Slot Linker::add_slot(On on, Value initial) {
  Array<std::int32_t>& own_row = on == On::card ? program.card_row : program.unit_row;
  Array<std::int32_t>& row = on == On::battle ? program.battle_row : own_row;
  row.push_back(static_cast<std::int32_t>(initial));
  return static_cast<Slot>(row.count() - 1);
}

Value Linker::add_variable(Variable variable) {
  variable.slot = add_slot(variable.on, variable.initial);
  if (variable.lasts == Variable::Lasts::turn) {
    program.turn_variables.push_back(program.variables.count());
  } else if (variable.lasts == Variable::Lasts::run) {
    program.run_variables.push_back(program.variables.count());
  }
  program.variables.push_back(std::move(variable));
  return program.variables.count() - 1;
}

Value Linker::move_name(std::string_view text) {
  if (const auto found = move_names_.find(text); found != move_names_.end()) {
    return found->second;
  }
  program.move_names.push_back({keep(std::string{text})});
  return move_names_[program.move_names.back().text] = program.move_names.count() - 1;
}

Slot Linker::move_counter(Value name, Slot MoveName::* counter) {
  if (program.move_names[name].*counter == kAlwaysZero) {
    const Value index =
        add_variable({.min = 0,
                      .key = fmt::format("moves/{}/{}", program.move_names[name].text,
                                         counter == &MoveName::uses ? "uses" : "ready_turn")});
    program.move_names[name].*counter = program.variables[index].slot;
  }
  return program.move_names[name].*counter;
}

RuleSet Linker::add_rule_set() {
  const Value index = program.rule_set_count++;
  return {index, index < std::countr_zero(kSharedPresence) ? bit(index) : kSharedPresence};
}

const Expr* Linker::add(Expr expr) {
  const auto take_in = [&](const Expr* operand) {
    if (operand != nullptr) {
      expr.traits |= operand->traits;
      expr.height = std::max(expr.height, operand->height + 1);
    }
  };
  std::ranges::for_each(std::array{expr.first, expr.second, expr.third}, take_in);
  std::ranges::for_each(expr.items, take_in);
  deepest = std::max(deepest, expr.height);
  return &program.expression_store.emplace_back(std::move(expr));
}

const Definition* Linker::next_pending() {
  current = compiled_ < program.definitions.size() ? program.definitions[compiled_++] : nullptr;
  return current;
}

}  // namespace cardtree::compiler
