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
  Opcode operation;
  Takes takes;
  Gives gives;
  Needs needs = Needs::nothing;
};

using Takes = Selector::Takes;
using Gives = Selector::Gives;
using Needs = Selector::Needs;

constexpr Selector kSelectors[] = {
    {"count", Opcode::count, Takes::nothing, Gives::number},
    {"count", Opcode::count_where, Takes::test, Gives::number},
    {"where", Opcode::where, Takes::test, Gives::list},
    {"first", Opcode::item_at, Takes::nothing, Gives::item, Needs::order},
    {"front", Opcode::item_at, Takes::nothing, Gives::item, Needs::order},
    {"last", Opcode::last_item, Takes::nothing, Gives::item, Needs::order},
    {"random", Opcode::random_item, Takes::nothing, Gives::item, Needs::dice},
    {"reverse", Opcode::reverse, Takes::nothing, Gives::list, Needs::order},
    {"distinct", Opcode::distinct, Takes::nothing, Gives::list},
    {"at", Opcode::item_at, Takes::number, Gives::item, Needs::order},
    {"take", Opcode::take, Takes::number, Gives::list, Needs::order},
    {"skip", Opcode::skip, Takes::number, Gives::list, Needs::order},
    {"sample", Opcode::sample, Takes::number, Gives::list, Needs::dice},
    {"without", Opcode::without, Takes::items, Gives::list},
    {"contains", Opcode::contains, Takes::item, Gives::condition},
    {"any", Opcode::any, Takes::test, Gives::condition},
    {"all", Opcode::all, Takes::test, Gives::condition},
    {"sort", Opcode::sort, Takes::key, Gives::list},
    {"lowest", Opcode::lowest, Takes::key, Gives::item},
    {"highest", Opcode::highest, Takes::key, Gives::item},
    {"sum", Opcode::sum, Takes::key, Gives::number},
    {"min", Opcode::min_of, Takes::key, Gives::number},
    {"max", Opcode::max_of, Takes::key, Gives::number},
    {"map", Opcode::map, Takes::image, Gives::list},
};

Type item_type(const Expr* list) { return {list->type.kind, false, list->type.action}; }

bool is_secret_zone(const Scope& scope, const Expr* list) {
  return list->operation == Opcode::zone_cards &&
         scope.linker.program.zones[list->value].definition->body["secret"].boolean().value_or(
             false);
}

/// Compiles the argument that is worked out for each item, and says in which slot that item is.
void compile_per_item(Scope& scope, Expr& selection, const Syntax& argument, Takes takes) {
  const Expr* body = compile_for_item(scope, argument, item_type(selection.first), selection.local);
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
  if (list->type.kind == Kind::past_event &&
      (member.text == "this_turn" || member.text == "last_turn")) {
    const Value ago = member.text == "last_turn" ? 1 : 0;
    if (list->operation != Opcode::history) {
      return scope.linker.add({.operation = Opcode::of_turn,
                               .value = ago,
                               .first = list,
                               .type = list->type,
                               .where = member.where});
    }
    direct.operation = Opcode::history_of_turn;
    direct.first = constant(scope, kInteger, ago, member.where);
    return scope.linker.add(std::move(direct));
  }
  if (list->operation != Opcode::zone_cards) {
    return nullptr;
  }
  if (member.text == "count" && !has_argument) {
    direct.operation = Opcode::zone_count;
    direct.type = kInteger;
    return scope.linker.add(std::move(direct));
  }
  if (member.text == "top" && has_argument) {
    direct.operation = Opcode::zone_top_many;
    direct.second = has_arguments(scope, member, 1)
                        ? compile_as(scope, member.operands[1], kInteger)
                        : failed(scope, member.where);
  } else if ((member.text == "top" || member.text == "bottom") && !has_argument) {
    direct.operation = member.text == "top" ? Opcode::zone_top : Opcode::zone_bottom;
    direct.type = kCard;
  } else {
    return nullptr;
  }
  return secret(scope, std::move(direct), {.peeks = is_secret_zone(scope, list)});
}

}  // namespace

const Expr* compile_for_item(Scope& scope, const Syntax& argument, const Type& item, Slot& local) {
  const bool is_named = argument.kind == Syntax::Kind::lambda;
  const Slot first_free = scope.next_slot;
  local = take_slots(scope, 1, argument.where);
  scope.locals.push_back({is_named ? argument.text : "it", local, item});
  const Expr* body = compile(scope, is_named ? argument.operands[0] : argument);
  scope.locals.pop_back();
  // The slot is shared with later selectors, but never with a name, which must start as 0.
  scope.scratch_end = std::max(scope.scratch_end, scope.next_slot);
  scope.next_slot = first_free;
  return body;
}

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

}  // namespace cardtree::compiler
