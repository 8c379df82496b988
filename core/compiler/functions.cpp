#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/content/schema.hpp"

namespace cardtree::compiler {
namespace {

/// The call's argument at this place, as a whole number or a fraction.
const Expr* number_argument(Scope& scope, const Syntax& call, std::size_t place) {
  return convert_to_number(scope, compile(scope, call.operands.at(place)));
}

/// A function of two numbers, with one operation for whole numbers and one for fractions.
template <Opcode Whole, Opcode Exact>
const Expr* compile_on_two(Scope& scope, const Syntax& call) {
  const Expr* left = number_argument(scope, call, 0);
  return apply_to_numbers(scope, Whole, Exact, call.where, left, number_argument(scope, call, 1));
}

const Expr* compile_floor(Scope& scope, const Syntax& call) {
  return convert(scope, number_argument(scope, call, 0), kInteger);
}

/// Makes a fraction whole by this operation.
template <Opcode Rounding>
const Expr* compile_rounding(Scope& scope, const Syntax& call) {
  const Expr* number = number_argument(scope, call, 0);
  return number->type == kFraction ? apply(scope, Rounding, kInteger, call.where, number) : number;
}

const Expr* compile_abs(Scope& scope, const Syntax& call) {
  const Expr* number = number_argument(scope, call, 0);
  return apply(scope, Opcode::absolute, number->type, call.where, number);
}

const Expr* compile_clamp(Scope& scope, const Syntax& call) {
  const Expr* raised = compile_on_two<Opcode::greatest, Opcode::greatest_fraction>(scope, call);
  return apply_to_numbers(scope, Opcode::least, Opcode::least_fraction, call.where, raised,
                          number_argument(scope, call, 2));
}

const Expr* compile_random(Scope& scope, const Syntax& call) {
  return secret(scope,
                {.operation = Opcode::roll,
                 .first = convert(scope, number_argument(scope, call, 0), kInteger),
                 .second = convert(scope, number_argument(scope, call, 1), kInteger),
                 .type = kInteger,
                 .where = call.where},
                {.rolls = true});
}

const Expr* compile_tile_at(Scope& scope, const Syntax& call) {
  const Expr* row = convert(scope, number_argument(scope, call, 0), kInteger);
  return apply(scope, Opcode::tile_at, {Kind::tile}, call.where, row,
               convert(scope, number_argument(scope, call, 1), kInteger));
}

const Expr* compile_history(Scope& scope, const Syntax& call) {
  const Value index = scope.linker.require(sections_of(Kind::action), call.operands[0].text,
                                           call.operands[0].where);
  if (index == 0) {
    return failed(scope, call.where);
  }
  Action& action = *scope.linker.program.actions[index];
  action.has_history = true;
  return scope.linker.add({.operation = Opcode::history,
                           .value = index,
                           .type = {Kind::past_event, true, &action},
                           .where = call.where});
}

bool lists_keyword(const Linker& linker, const Definition& definition, const Definition& keyword) {
  return std::ranges::any_of(definition.body["keywords"].items(), [&](const Json& id) {
    return linker.find(Section::keywords, id.text(), id.where()) == &keyword;
  });
}

/// The definitions of a section that have the keyword; with no keyword, those of the author's pack.
template <Section Of>
const Expr* compile_definitions(Scope& scope, const Syntax& syntax) {
  Linker& linker = scope.linker;
  const Definition* keyword = nullptr;
  if (syntax.kind == Syntax::Kind::call) {
    const Value number = linker.require(sections_of(Kind::keyword), syntax.operands[0].text,
                                        syntax.operands[0].where);
    if (number == 0) {
      return failed(scope, syntax.where);
    }
    keyword = linker.program.keywords[number].definition;
  }
  const Kind kind = Of == Section::enemies ? Kind::unit_def : Kind::card_def;
  const Pack* own = &linker.program.content.pack_of(syntax.where);
  const Expr*& pool =
      linker.pools[{Of, keyword != nullptr ? static_cast<const void*>(keyword) : own}];
  if (pool == nullptr) {
    Expr list{.operation = Opcode::list, .type = {kind, true}, .where = syntax.where};
    for (const Definition* each : linker.program.content.all(Of)) {
      if (keyword != nullptr ? lists_keyword(linker, *each, *keyword) : each->pack == own) {
        list.items.push_back(constant(scope, {kind}, linker.number(*each), syntax.where));
      }
    }
    pool = linker.add(std::move(list));
  }
  return pool;
}

/// An expression that reads the pool which the call's first argument names; none after a fault.
std::optional<Expr> reading_pool(Scope& scope, const Syntax& call, Opcode opcode) {
  const Section section = Section::pools;
  const Value pool =
      scope.linker.require({&section, 1}, call.operands[0].text, call.operands[0].where);
  if (pool == 0) {
    return std::nullopt;
  }
  return Expr{.operation = opcode,
              .value = pool,
              .type = {scope.linker.program.pools[pool].kind},
              .where = call.where};
}

const Expr* compile_pool_items(Scope& scope, const Syntax& call) {
  std::optional<Expr> items = reading_pool(scope, call, Opcode::pool_items);
  if (!items) {
    return failed(scope, call.where);
  }
  items->type.is_list = true;
  return scope.linker.add(*std::move(items));
}

const Expr* compile_pick(Scope& scope, const Syntax& call) {
  std::optional<Expr> pick = reading_pool(scope, call, Opcode::pool_pick);
  if (!pick) {
    return failed(scope, call.where);
  }
  static const Syntax kAny{Syntax::Kind::name, "true"};
  const Syntax& test = call.operands.size() > 1 ? call.operands[1] : kAny;
  pick->second = convert(scope, compile_for_item(scope, test, pick->type, pick->local), kBoolean);
  if (pick->type.kind == Kind::battle || pick->type.kind == Kind::room) {
    scope.linker.picked_pools.push_back(pick->value);
  }
  return secret(scope, *std::move(pick), {.rolls = true});
}

/// A function with no argument, which reads the state.
template <Opcode Reads, Kind Gives>
const Expr* compile_reading(Scope& scope, const Syntax& call) {
  return scope.linker.add({.operation = Reads, .type = {Gives}, .where = call.where});
}

/// A function that expressions can call. Its words are in data/std/texts_values.json.
struct Function {
  std::string_view name;
  std::size_t arguments;
  /// Is given a call with that many arguments.
  const Expr* (&compile)(Scope& scope, const Syntax& call);
  /// It can also be written with no brackets and no arguments.
  bool can_be_bare = false;
};

constexpr Function kFunctions[] = {
    {"floor", 1, compile_floor},
    {"ceil", 1, compile_rounding<Opcode::ceiling>},
    {"round", 1, compile_rounding<Opcode::round>},
    {"abs", 1, compile_abs},
    {"min", 2, compile_on_two<Opcode::least, Opcode::least_fraction>},
    {"max", 2, compile_on_two<Opcode::greatest, Opcode::greatest_fraction>},
    {"random", 2, compile_random},
    {"clamp", 3, compile_clamp},
    {"tile_at", 2, compile_tile_at},
    {"history", 1, compile_history},
    {"pool", 1, compile_pool_items},
    {"pick", 1, compile_pick},
    {"pick", 2, compile_pick},
    {"current_room", 0, compile_reading<Opcode::current_room, Kind::room>},
    {"current_battle", 0, compile_reading<Opcode::current_battle, Kind::battle>},
    {"in_battle", 0, compile_reading<Opcode::in_battle, Kind::boolean>},
    {"card_pool", 1, compile_definitions<Section::cards>, true},
    {"relic_pool", 1, compile_definitions<Section::relics>, true},
    {"potion_pool", 1, compile_definitions<Section::potions>, true},
    {"enemy_pool", 1, compile_definitions<Section::enemies>, true},
};

/// The row with this name and this many arguments; else any with the name; else null.
const Function* find_function(std::string_view name, std::size_t arguments) {
  const Function* found = nullptr;
  for (const Function& function : kFunctions) {
    if (function.name == name && (found == nullptr || function.arguments == arguments)) {
      found = &function;
    }
  }
  return found;
}

}  // namespace

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names;
  for (const Function& function : kFunctions) {
    if (names.empty() || names.back() != function.name) {
      names.push_back(function.name);
    }
  }
  return names;
}

const Expr* compile_function(Scope& scope, const Syntax& call) {
  if (const Function* function = find_function(call.text, call.operands.size())) {
    return has_arguments(scope, call, function->arguments) ? function->compile(scope, call)
                                                           : failed(scope, call.where);
  }
  if (is_unit_method(call.text)) {
    Syntax method = call;
    method.kind = Syntax::Kind::method;
    method.operands.insert(method.operands.begin(), {Syntax::Kind::name, "source", {}, call.where});
    return compile_member(scope, method, Kind::none);
  }
  const bool counts = call.text == "len" || call.text == "count" || call.text == "size";
  return failed(
      scope, call.where, fmt::format("unknown function '{}'", call.text),
      counts ? "write it after the list, as in hand.count" : suggest(call.text, function_names()));
}

const Expr* compile_bare_function(Scope& scope, const Syntax& name) {
  const Function* function = find_function(name.text, 0);
  return function != nullptr && function->can_be_bare ? function->compile(scope, name) : nullptr;
}

}  // namespace cardtree::compiler
