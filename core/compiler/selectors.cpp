#include <fmt/core.h>

#include "core/compiler/expressions.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/schema.hpp"

namespace cardtree::compiler {
namespace {

struct Selector {
  /// What its argument is. A test, key or image is worked out for each item.
  enum class Takes : std::uint8_t { nothing, number, item, items, test, key, image };
  enum class Gives : std::uint8_t { item, list, number, condition };
  /// Whether it needs the list's order to mean something, or rolls.
  enum class Needs : std::uint8_t { nothing, order, dice };

  std::string_view name;
  Operation operation;
  Takes takes;
  Gives gives;
  Needs needs = Needs::nothing;
};

using Takes = Selector::Takes;
using Gives = Selector::Gives;
using Needs = Selector::Needs;

constexpr Selector kSelectors[] = {
    {"count", op::count, Takes::nothing, Gives::number},
    {"count", op::count_where, Takes::test, Gives::number},
    {"where", op::where, Takes::test, Gives::list},
    {"first", op::item_at, Takes::nothing, Gives::item, Needs::order},
    {"front", op::item_at, Takes::nothing, Gives::item, Needs::order},
    {"last", op::last_item, Takes::nothing, Gives::item, Needs::order},
    {"random", op::random_item, Takes::nothing, Gives::item, Needs::dice},
    {"reverse", op::reverse, Takes::nothing, Gives::list, Needs::order},
    {"distinct", op::distinct, Takes::nothing, Gives::list},
    {"at", op::item_at, Takes::number, Gives::item, Needs::order},
    {"take", op::take, Takes::number, Gives::list, Needs::order},
    {"skip", op::skip, Takes::number, Gives::list, Needs::order},
    {"sample", op::sample, Takes::number, Gives::list, Needs::dice},
    {"without", op::without, Takes::items, Gives::list},
    {"contains", op::contains, Takes::item, Gives::condition},
    {"any", op::any, Takes::test, Gives::condition},
    {"all", op::all, Takes::test, Gives::condition},
    {"sort", op::sort, Takes::key, Gives::list},
    {"lowest", op::lowest, Takes::key, Gives::item},
    {"highest", op::highest, Takes::key, Gives::item},
    {"sum", op::sum, Takes::key, Gives::number},
    {"min", op::min_of, Takes::key, Gives::number},
    {"max", op::max_of, Takes::key, Gives::number},
    {"map", op::map, Takes::image, Gives::list},
};

Type item_type(const Expr* list) { return {list->type.kind, false, list->type.action}; }

bool is_secret_zone(const Scope& scope, const Expr* list) {
  return list->operation == op::zone_cards &&
         scope.linker.program.zones[list->value].definition->body["secret"].boolean().value_or(
             false);
}

/// Compiles the argument that is worked out for each item, and says in which slot that item is.
void compile_per_item(Scope& scope, Expr& selection, const Syntax& argument, Takes takes) {
  const bool is_named = argument.kind == Syntax::Kind::lambda;
  const Slot first_free = scope.next_slot;
  selection.local = take_slots(scope, 1, argument.where);
  scope.locals.push_back(
      {is_named ? argument.text : "it", selection.local, item_type(selection.first)});
  const Expr* body = compile(scope, is_named ? argument.operands[0] : argument);
  scope.locals.pop_back();
  // The slot is shared with later selectors, but never with a name, which must start as 0.
  scope.scratch_end = std::max(scope.scratch_end, scope.next_slot);
  scope.next_slot = first_free;
  if (takes == Takes::test) {
    selection.second = convert(scope, body, kBoolean);
  } else if (takes == Takes::key || is_number(body->type) || body->type.is_list) {
    selection.second = convert(scope, body, kInteger);
  } else {
    selection.second = body;
  }
}

const Expr* select(Scope& scope, const Expr* list, const Syntax& member, const Selector& selector) {
  Expr selection{.operation = selector.operation, .first = list, .where = member.where};
  const Syntax& argument = member.operands.back();
  if (selector.takes >= Takes::test) {
    compile_per_item(scope, selection, argument, selector.takes);
  } else if (selector.takes == Takes::nothing) {
    selection.second = constant(scope, kInteger, 0, member.where);
  } else {
    const Type items = selector.takes == Takes::item ? item_type(list) : list->type;
    selection.second =
        compile_as(scope, argument, selector.takes == Takes::number ? kInteger : items);
  }
  if (is_failed(selection.second)) {
    return selection.second;
  }
  const Type& image = selection.second->type;
  const Type listed =
      selector.takes == Takes::image ? Type{image.kind, true, image.action} : list->type;
  selection.type = std::array{item_type(list), listed, kInteger, kBoolean}.at(
      static_cast<std::size_t>(selector.gives));
  return secret(scope, std::move(selection), {.rolls = selector.needs == Needs::dice});
}

/// What a zone or the history offers beyond any list, or can do without making the list.
const Expr* select_directly(Scope& scope, const Expr* list, const Syntax& member) {
  const bool has_argument = member.operands.size() > 1;
  Expr direct = *list;
  direct.where = member.where;
  if (list->type.kind == Kind::memory &&
      (member.text == "this_turn" || member.text == "last_turn")) {
    const Value ago = member.text == "last_turn" ? 1 : 0;
    if (list->operation != op::history) {
      return scope.linker.add({.operation = op::of_turn,
                               .value = ago,
                               .first = list,
                               .type = list->type,
                               .where = member.where});
    }
    direct.operation = op::history_of_turn;
    direct.first = constant(scope, kInteger, ago, member.where);
    return scope.linker.add(std::move(direct));
  }
  if (list->operation != op::zone_cards) {
    return nullptr;
  }
  if (member.text == "count" && !has_argument) {
    direct.operation = op::zone_count;
    direct.type = kInteger;
    return scope.linker.add(std::move(direct));
  }
  if (member.text == "top" && has_argument) {
    direct.operation = op::zone_top_many;
    direct.second = has_arguments(scope, member, 1)
                        ? compile_as(scope, member.operands[1], kInteger)
                        : failed(scope, member.where);
  } else if ((member.text == "top" || member.text == "bottom") && !has_argument) {
    direct.operation = member.text == "top" ? op::zone_top : op::zone_bottom;
    direct.type = kCard;
  } else {
    return nullptr;
  }
  return secret(scope, std::move(direct), {.peeks = is_secret_zone(scope, list)});
}

bool lists_keyword(const Linker& linker, const Definition& definition, const Definition& keyword) {
  return std::ranges::any_of(definition.body["keywords"].items(), [&](const Json& id) {
    return linker.find(Section::keywords, id.text(), id.where()) == &keyword;
  });
}

const Expr* compile_pool(Scope& scope, const Syntax& syntax, Section section) {
  Linker& linker = scope.linker;
  const Definition* keyword = nullptr;
  if (syntax.kind == Syntax::Kind::call) {
    const Value number = has_arguments(scope, syntax, 1)
                             ? linker.require(sections_of(Kind::keyword), syntax.operands[0].text,
                                              syntax.operands[0].where)
                             : 0;
    if (number == 0) {
      return failed(scope, syntax.where);
    }
    keyword = linker.program.keywords[number].definition;
  }
  const Kind kind = section == Section::enemies ? Kind::unit_def : Kind::card_def;
  const Pack* own = &linker.program.content.pack_of(syntax.where);
  const Expr*& pool =
      linker.pools[{section, keyword != nullptr ? static_cast<const void*>(keyword) : own}];
  if (pool == nullptr) {
    Expr list{.operation = op::list, .type = {kind, true}, .where = syntax.where};
    for (const Definition* each : linker.program.content.all(section)) {
      if (keyword != nullptr ? lists_keyword(linker, *each, *keyword) : each->pack == own) {
        list.items.push_back(constant(scope, {kind}, linker.number(*each), syntax.where));
      }
    }
    pool = linker.add(std::move(list));
  }
  return pool;
}

const Expr* compile_history(Scope& scope, const Syntax& call) {
  if (!has_arguments(scope, call, 1)) {
    return failed(scope, call.where);
  }
  const Value index = scope.linker.require(sections_of(Kind::action), call.operands[0].text,
                                           call.operands[0].where);
  if (index == 0) {
    return failed(scope, call.where);
  }
  Action& action = *scope.linker.program.actions[index];
  action.remembered = true;
  return scope.linker.add({.operation = op::history,
                           .value = index,
                           .type = {Kind::memory, true, &action},
                           .where = call.where});
}

}  // namespace

const Expr* compile_selector(Scope& scope, const Expr* list, const Syntax& member) {
  if (const Expr* direct = select_directly(scope, list, member)) {
    return direct;
  }
  const std::size_t given = member.operands.size() - 1;
  std::vector<std::string_view> names;
  const Selector* named = nullptr;
  for (const Selector& selector : kSelectors) {
    if (names.empty() || names.back() != selector.name) {
      names.push_back(selector.name);
    }
    if (selector.name == member.text && (named == nullptr || given > 0)) {
      named = &selector;
    }
  }
  if (named == nullptr) {
    const bool is_of_items =
        std::ranges::count(property_names(scope, item_type(list)), member.text) > 0;
    names.insert(names.end(), {"top", "bottom", "this_turn", "last_turn"});
    return failed(
        scope, member.where, fmt::format("{} has no '{}'", describe(list->type), member.text),
        is_of_items ? fmt::format("each item has it: try .first.{0} or .sum(it.{0})", member.text)
                    : suggest(member.text, names));
  }
  if (named->needs == Needs::order && is_secret_zone(scope, list)) {
    return failed(scope, member.where,
                  "a secret zone lists its cards in an order that tells nothing",
                  "use .top, .top(n) or .bottom");
  }
  if (!has_arguments(scope, member, named->takes == Takes::nothing ? 0 : 1)) {
    return failed(scope, member.where);
  }
  return select(scope, list, member, *named);
}

const Expr* compile_source(Scope& scope, const Syntax& syntax) {
  constexpr std::array<std::pair<std::string_view, Section>, 4> kPools{
      {{"card_pool", Section::cards},
       {"relic_pool", Section::relics},
       {"potion_pool", Section::potions},
       {"enemy_pool", Section::enemies}}};
  for (const auto& [name, section] : kPools) {
    if (syntax.text == name) {
      return compile_pool(scope, syntax, section);
    }
  }
  if (syntax.kind != Syntax::Kind::call) {
    return nullptr;
  }
  if (is_unit_method(syntax.text)) {
    Syntax method = syntax;
    method.kind = Syntax::Kind::method;
    method.operands.insert(method.operands.begin(),
                           {Syntax::Kind::name, "source", {}, syntax.where});
    return compile_member(scope, method, Kind::none);
  }
  return syntax.text == "history" ? compile_history(scope, syntax) : nullptr;
}

}  // namespace cardtree::compiler
