#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "core/content/data.hpp"
#include "core/rules/program.hpp"

namespace cardtree::compiler {

// The compiler writes what the interpreter runs, and so uses its words throughout.
using namespace rules;

/// Builds a Program on demand. Asking for a definition gives it a number at once and puts its
/// body on a list to compile, so a battle holds just what it can reach.
class Linker {
 public:
  Linker(Program& into, Diagnostics& faults);

  void error(const Location& where, std::string message, std::string hint = {});
  void warn(const Location& where, std::string message, std::string hint = {});

  /// Looks an id up as its author would. Null if none of the sections has it.
  [[nodiscard]] const Definition* find(std::span<const Section> sections, std::string_view id,
                                       const Location& where) const;
  [[nodiscard]] const Definition* find(Section section, std::string_view id,
                                       const Location& where) const {
    return find({&section, 1}, id, where);
  }
  /// The number of the definition that an id names; 0, with an error, if there is none.
  Value require(std::span<const Section> sections, std::string_view id, const Location& where);
  Value require(Section section, const Json& id);
  /// One of `std`'s, on which the engine relies.
  Value require_in_std(Section section, std::string_view id);

  /// The definition's place in its table of the program. Counts as a use of it.
  Value number(const Definition& definition);
  Action& action(const Definition& definition) { return *program.actions[number(definition)]; }
  Value move_name(std::string_view text);
  /// The slot that counts a move's uses, or says when it is ready; made when first asked for.
  Slot move_counter(Value name, Slot MoveName::* counter);
  /// Gives a variable its slot, and returns its index.
  Value add_variable(Variable variable);
  RuleSet add_rule_set();

  const Expr* add(Expr expr);
  std::string_view keep(std::string name) {
    return program.name_store.emplace_back(std::move(name));
  }
  [[nodiscard]] bool is_built_in(const Definition& definition) const {
    return content.built_in.contains(&definition);
  }

  /// The next definition whose body is still to be compiled, or null.
  const Definition* next_pending();
  [[nodiscard]] Value number_of(const Definition& definition) const {
    return numbers_.at(&definition);
  }
  [[nodiscard]] bool is_used(const Definition& definition) const {
    return used_.contains(&definition);
  }
  /// The number of one of `std`'s definitions if something has linked it, and else 0.
  [[nodiscard]] Value linked_in_std(Section section, std::string_view id) const;
  /// The format of the pack in which this was written.
  [[nodiscard]] Value format_at(const Location& where) const;
  /// Links a definition without counting that as a use.
  void include(const Definition& definition);

  Program& program;
  const Content::Data& content;
  Diagnostics& faults;
  /// The definition being compiled; its mentions of itself are no use of it.
  const Definition* current = nullptr;
  /// Moves named outside the unit that has them, to be checked once all units are known.
  std::vector<std::pair<std::string, Location>> foreign_moves;
  /// `card_pool` and its like, by section and by keyword or pack.
  std::map<std::pair<Section, const void*>, const Expr*> pools;
  /// The keywords whose rules have been compiled for cards.
  std::unordered_set<Value> card_keywords;
  /// Every run that has been compiled, and for each room the pools of battles and rooms that it
  /// picks from: to check that none of them is empty. `picked_pools` gathers those of the room in
  /// hand.
  std::vector<RunDef> runs;
  std::map<Value, std::vector<Value>> pools_of_rooms;
  std::vector<Value> picked_pools;
  /// Whether anything can give a card a level.
  bool has_levels = false;
  /// The most levels in any one expression or list of effects.
  int deepest = 1;
  /// The variables that some expression reads.
  std::unordered_set<Value> read_variables;
  /// Definitions' own variables, and where each was declared.
  std::vector<std::pair<Value, Location>> own_variables;

  /// The constants in the `vars` of a `summon` that may stand for a unit's own variable, by key.
  std::vector<std::pair<Expr*, std::string>> summoned_vars;

 private:
  Value add_entry(const Definition& definition);
  Value add_keyword(const Definition& definition);
  Value add_action(const Definition& definition);
  Slot add_slot(On on, Value initial);

  std::unordered_map<const Definition*, Value> numbers_;
  std::unordered_set<const Definition*> used_;
  std::map<std::string_view, Value> move_names_;
  std::size_t compiled_ = 0;
  Slot keyword_slot_ = 0;
};

/// "turn", "run", or anything else for a battle.
Variable::Lasts parse_lasts(std::string_view word);
/// Reads a variable's `type`, `default`, `lasts`, `min` and `max`, or a bare default.
Variable read_variable(Linker& linker, const Json& declaration);

/// The sections in which an id of this kind is looked for; none if the kind has no ids there.
std::span<const Section> sections_of(Kind kind);

}  // namespace cardtree::compiler
