#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/compiler/party_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/schema.hpp"

namespace cardtree::compiler {
namespace {

/// The names that mean something by where they are written, and where that is.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kContextNames{{
    {"target", R"(a card needs "target": "enemy" to have one; in a rule, use event.target)"},
    {"owner", "only cards, relics, statuses and units have one; in an action, use source"},
    {"self", "only cards, relics, statuses and units have one"},
    {"stacks", "it is known in a status's rules; elsewhere, use source.status.ID"},
    {"x", "it is known in a card's effects"},
    {"level", "it is known on a card"},
    {"event", "it is known in rules, and is read by its parts, as in event.source"},
    {"it", "it is known inside .where(...) and its like, and in a \"for\""},
}};

const Expr* read_slot(Scope& scope, Slot slot, const Type& type, const Location& where,
                      Traits traits = {}) {
  return scope.linker.add(
      {.operation = Opcode::local, .local = slot, .type = type, .traits = traits, .where = where});
}

const Expr* read_self(Scope& scope, const Location& where) {
  switch (scope.host.is) {
    case Host::Is::card:
      return read_slot(scope, kSelf, kCard, where);
    case Host::Is::status:
      return constant(scope, {Kind::status}, scope.host.status, where);
    case Host::Is::unit:
      return read_slot(scope, kOwner, kUnit, where);
    default:
      return nullptr;
  }
}

const Expr* read_context(Scope& scope, const Syntax& name) {
  const std::string& text = name.text;
  const Host::Is host = scope.host.is;
  scope.target_uses += text == "target" ? 1 : 0;
  if (text == "x" && !scope.x_read.file) {
    scope.x_read = name.where;
  }
  if (text == "source" || (text == "target" && scope.has_target)) {
    return read_slot(scope, text == "source" ? kSource : kTarget, kUnit, name.where,
                     {.follows_target = text == "target"});
  }
  if (text == "owner" && host >= Host::Is::unit) {
    return read_slot(scope, kOwner, kUnit, name.where);
  }
  if ((text == "stacks" && host == Host::Is::status) || (text == "x" && scope.has_x)) {
    return read_slot(scope, kAmount, kInteger, name.where);
  }
  if (const auto pick = scope.host.targets.find(text); pick != scope.host.targets.end()) {
    return read_variable(scope, pick->second, read_self(scope, name.where), name.where);
  }
  if (text == "level" && host == Host::Is::card) {
    return find_property(scope, read_self(scope, name.where), name);
  }
  return text == "self" ? read_self(scope, name.where) : nullptr;
}

const Expr* read_global(Scope& scope, const Syntax& name) {
  const std::string& text = name.text;
  Linker& linker = scope.linker;
  if (text == "true" || text == "false" || text == "none") {
    return constant(scope, text == "none" ? Type{Kind::none} : kBoolean, text == "true",
                    name.where);
  }
  if (text == "turn") {
    return linker.add({.operation = Opcode::turn, .type = kInteger, .where = name.where});
  }
  if (text == "heroes") {
    return linker.add({.operation = Opcode::allies,
                       .first = constant(scope, kUnit, 0, name.where),
                       .type = kUnits,
                       .where = name.where});
  }
  if (text == "units" || text == "fallen") {
    return linker.add({.operation = text == "units" ? Opcode::all_units : Opcode::fallen_units,
                       .type = kUnits,
                       .where = name.where});
  }
  const Definition* variable = linker.find(Section::variables, text, name.where);
  // A pack's own value or zone hides a variable of std, as a pack's own variable does.
  constexpr std::array kOfUnits{Section::values, Section::zones};
  const bool is_hidden = variable != nullptr && variable->pack->id == "std" &&
                         linker.find(kOfUnits, text, name.where) != nullptr;
  if (variable != nullptr && variable->body["on"].text() == "battle" && !is_hidden) {
    return read_variable(scope, linker.number(*variable), nullptr, name.where);
  }
  return compile_bare_function(scope, name);
}

const Expr* unknown_name(Scope& scope, const Syntax& name, Kind hint) {
  for (const auto& [each, where_known] : kContextNames) {
    if (each == name.text) {
      return failed(scope, name.where, fmt::format("there is no '{}' here", name.text),
                    std::string{where_known});
    }
  }
  if (hint >= Kind::card_def) {
    return compile_id(scope, hint, name.text, name.where);
  }
  if (scope.host.variables.contains(name.text) ||
      scope.linker.find(Section::statuses, name.text, name.where)) {
    return failed(scope, name.where, fmt::format("unknown name '{}'", name.text),
                  fmt::format("did you mean '{}.{}'?",
                              scope.host.variables.contains(name.text) ? "self" : "source.status",
                              name.text));
  }
  if (const Scope::Local* item = scope.find("it");
      item != nullptr && std::ranges::count(property_names(scope, item->type), name.text) > 0) {
    return failed(scope, name.where, fmt::format("unknown name '{}'", name.text),
                  fmt::format("did you mean 'it.{}'?", name.text));
  }
  std::vector<std::string_view> names{"source", "turn", "heroes", "units", "fallen", "card_pool"};
  for (const Scope::Local& local : scope.locals) {
    names.insert(names.begin(), local.name);
  }
  for (const auto& [each, where_known] : kContextNames) {
    if (each != "it") {
      names.push_back(each);
    }
  }
  const std::vector<std::string_view> properties = property_names(scope, kUnit);
  names.insert(names.end(), properties.begin(), properties.end());
  return failed(scope, name.where, fmt::format("unknown name '{}'", name.text),
                suggest(name.text, names));
}

const Expr* unknown_slot(Scope& scope, const Action& action, const Syntax& member,
                         std::vector<std::string_view> names) {
  for (const Action::Parameter& slot : action.slots) {
    names.push_back(slot.name);
  }
  return failed(scope, member.where,
                fmt::format("'{}' has no '{}'", action.definition->id, member.text),
                suggest(member.text, names));
}

const Expr* read_event(Scope& scope, const Syntax& member) {
  const Action& action = *scope.event;
  const auto read = [&](Slot slot, const Type& type) {
    return scope.linker.add(
        {.operation = Opcode::event_slot, .value = slot, .type = type, .where = member.where});
  };
  const std::string& text = member.text;
  if (const Slot slot = find_slot(action, text)) {
    if (slot >= action.params_end() && !scope.sees_results) {
      return failed(scope, member.where,
                    fmt::format("'{}' is not known until the action has landed", text),
                    "read it in an \"after\" trigger");
    }
    return read(slot, action.at(slot).type);
  }
  if (text == "source" || text == "target") {
    return read(text == "source" ? kSource : kTarget, kUnit);
  }
  if (text == "via" || text == "card") {
    return read(kVia, kCard);
  }
  if (text == "action") {
    return constant(scope, {Kind::action}, action.index, member.where);
  }
  return unknown_slot(scope, action, member, {"source", "target", "card", "via", "action"});
}

const Expr* read_bound(Scope& scope, const Scope::Local& local, const Syntax& member) {
  const Slot slot = find_slot(*local.bound, member.text);
  return slot == 0 ? unknown_slot(scope, *local.bound, member, {})
                   : read_slot(scope, local.slot + slot - kFirstParam, local.bound->at(slot).type,
                               member.where, local.traits);
}

bool is_name(const Scope& scope, const Syntax& syntax, std::string_view text) {
  return syntax.kind == Syntax::Kind::name && syntax.text == text && scope.find(text) == nullptr;
}

/// The variable that `self.name` means, if the host has one of its own by that name.
std::optional<Place> own_variable(Scope& scope, const Syntax& member) {
  const auto found = scope.host.variables.find(member.text);
  if (member.kind != Syntax::Kind::member || found == scope.host.variables.end() ||
      !is_name(scope, member.operands[0], "self")) {
    return std::nullopt;
  }
  const On on = scope.linker.program.variables[found->second].on;
  return Place{found->second, on == On::battle
                                  ? nullptr
                                  : read_slot(scope, on == On::card ? kSelf : kOwner,
                                              on == On::card ? kCard : kUnit, member.where)};
}

/// Whether `left.name` looks a keyword or status up. An event's `status` is a parameter instead.
bool is_lookup(const Scope& scope, const Syntax& left, std::string_view name) {
  const bool is_word = left.kind == Syntax::Kind::member || is_name(scope, left, left.text);
  return is_word &&
         (left.text == "has" || (left.text == "status" && name != "has" && name != "id"));
}

/// `x.has.name` and `x.status.name` are `x.has('name')` and `x.stacks('name')`.
Syntax as_method(const Syntax& member) {
  Syntax method = member.operands[0];
  method.kind = Syntax::Kind::method;
  method.text = method.text == "has" ? "has" : "stacks";
  if (method.operands.empty()) {
    method.operands.push_back({Syntax::Kind::name, "source", {}, method.where});
  }
  method.operands.push_back({Syntax::Kind::quoted, member.text, {}, member.where});
  return method;
}

/// A variable by its name, `hp`, `max_hp` and `block` included; else 0.
Value find_variable(Scope& scope, std::string_view name, const Location& where) {
  if (const Definition* declared = scope.linker.find(Section::variables, name, where)) {
    return scope.linker.number(*declared);
  }
  for (const Value fixed : {kHp, kMaxHp, kBlock}) {
    if (scope.linker.program.variables[fixed].key == name) {
      return fixed;
    }
  }
  return 0;
}

const Expr* compile_move(Scope& scope, std::string_view name, const Location& where, bool quietly) {
  const std::vector<std::string_view>& own = scope.host.moves;
  if (std::ranges::count(own, name) == 0) {
    if (quietly) {
      return nullptr;
    }
    scope.linker.foreign_moves.emplace_back(name, where);
  }
  return constant(scope, {Kind::move}, scope.linker.move_name(name), where);
}

}  // namespace

const Expr* compile_id(Scope& scope, Kind kind, std::string_view id, const Location& where,
                       bool quietly) {
  Linker& linker = scope.linker;
  if (kind == Kind::move) {
    return compile_move(scope, id, where, quietly);
  }
  Value value = kind == Kind::variable ? find_variable(scope, id, where) : 0;
  if (kind == Kind::side && (id == "hero" || id == "enemy")) {
    value = id == "hero" ? kHeroSide : kEnemySide;
  } else if (const Definition* found = linker.find(sections_of(kind), id, where)) {
    value = linker.number(*found);
  }
  if (value != 0) {
    if (kind == Kind::keyword) {
      linker.program.keywords[value].on_cards = true;
    }
    return constant(scope, {kind}, value, where);
  }
  if (quietly) {
    return nullptr;
  }
  if (kind == Kind::side) {
    return failed(scope, where, fmt::format("'{}' is no side", id), "write 'hero' or 'enemy'");
  }
  if (!sections_of(kind).empty()) {
    linker.require(sections_of(kind), id, where);
  } else if (kind != Kind::error) {
    linker.error(where, fmt::format("nothing here says what '{}' is the id of", id),
                 kind == Kind::none ? "compare it with something, as in event.status == 'weak'"
                                    : fmt::format("{} is expected", describe({kind})));
  }
  return failed(scope, where);
}

const Expr* compile_name(Scope& scope, const Syntax& name, Kind hint) {
  if (const Scope::Local* local = scope.find(name.text)) {
    local->is_read = true;
    if (local->bound != nullptr) {
      const auto& slots = local->bound->slots;
      return failed(
          scope, name.where, fmt::format("'{}' stands for a whole action", name.text),
          slots.empty()
              ? ""
              : fmt::format(
                    "read a part of it, such as {}.{}", name.text,
                    slots[std::min<std::size_t>(local->bound->param_count, slots.size() - 1)]
                        .name));
    }
    return read_slot(scope, local->slot, local->type, name.where, local->traits);
  }
  const Expr* found = read_context(scope, name);
  if (found == nullptr && hint >= Kind::card_def) {
    found = compile_id(scope, hint, name.text, name.where, true);
  }
  if (found == nullptr) {
    found = read_global(scope, name);
  }
  if (found == nullptr) {
    found = find_property(scope, read_slot(scope, kSource, kUnit, name.where), name);
  }
  return found != nullptr ? found : unknown_name(scope, name, hint);
}

const Expr* compile_member(Scope& scope, const Syntax& member, Kind hint) {
  const Syntax& left = member.operands[0];
  const bool is_plain = member.kind == Syntax::Kind::member;
  if (is_plain && is_lookup(scope, left, member.text)) {
    return compile_member(scope, as_method(member), hint);
  }
  if (is_plain && scope.event != nullptr && is_name(scope, left, "event")) {
    return read_event(scope, member);
  }
  const Scope::Local* local = left.kind == Syntax::Kind::name ? scope.find(left.text) : nullptr;
  if (is_plain && local != nullptr && local->bound != nullptr) {
    return read_bound(scope, *local, member);
  }
  if (const auto own = own_variable(scope, member)) {
    return read_variable(scope, own->variable, own->holder, member.where);
  }
  const Expr* object = compile(scope, left, left.kind == Syntax::Kind::list ? hint : Kind::none);
  if (is_failed(object) || object->type.is_list) {
    return is_failed(object) ? object : compile_selector(scope, object, member);
  }
  if (const Expr* property = find_property(scope, object, member)) {
    return property;
  }
  std::vector<std::string_view> names = property_names(scope, object->type);
  for (const auto& [own, index] : scope.host.variables) {
    names.insert(names.begin(), own);
  }
  const bool is_status =
      object->type == kUnit && scope.linker.find(Section::statuses, member.text, member.where);
  return failed(scope, member.where,
                fmt::format("{} has no '{}'", describe(object->type), member.text),
                is_status ? fmt::format("did you mean '.status.{}'?", member.text)
                          : suggest(member.text, names));
}

Place compile_place(Scope& scope, const Json& value) {
  const Result<Syntax> syntax = parse_expression(value);
  if (!syntax || (syntax->kind != Syntax::Kind::name && syntax->kind != Syntax::Kind::member)) {
    scope.linker.error(value.where(),
                       R"(expected a variable here, such as "energy" or "self.count")");
    return {};
  }
  if (const auto own = own_variable(scope, *syntax)) {
    return *own;
  }
  const Value index = find_variable(scope, syntax->text, syntax->where);
  if (index == 0) {
    if (!is_failed(compile(scope, *syntax))) {
      scope.linker.error(syntax->where, fmt::format("'{}' cannot be set", syntax->source),
                         "only variables, hp, max_hp and block can; use \"apply\" for a status, a "
                         "modifier for a value, and \"let\" for a local name");
    }
    return {};
  }
  if (scope.linker.program.variables[index].key == "variables/std:tile") {
    scope.linker.error(syntax->where, "a unit's tile cannot be set", R"(use "move_to")");
    return {};
  }
  const On on = scope.linker.program.variables[index].on;
  const bool is_bare = syntax->kind == Syntax::Kind::name;
  if (on == (is_bare ? On::card : On::battle)) {
    scope.linker.error(syntax->where,
                       fmt::format(fmt::runtime(is_bare ? "say whose '{}' it is, as in self.{}"
                                                        : "'{}' is the battle's; write just {}"),
                                   syntax->text, syntax->text));
    return {};
  }
  if (is_bare) {
    return {index, on == On::unit ? holder_in_party(scope, index,
                                                    read_slot(scope, kSource, kUnit, syntax->where))
                                  : nullptr};
  }
  const Expr* holder = compile(scope, syntax->operands[0]);
  if (holder->type != kUnits || on != On::unit) {
    holder = convert(scope, holder, on == On::unit ? kUnit : kCard);
  }
  return {index, holder_in_party(scope, index, holder)};
}

}  // namespace cardtree::compiler
