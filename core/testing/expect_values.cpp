#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cardtree/output.hpp"
#include "core/content/schema.hpp"
#include "core/replay/definitions.hpp"
#include "core/testing/expect.hpp"

namespace cardtree {
namespace {

void collect_var_names(const Json& json, std::vector<std::string_view>& names) {
  for (const Json::Member& declared : json["vars"].members()) {
    names.push_back(declared.key);
  }
  for (const Json::Member& member : json.members()) {
    collect_var_names(member.value, names);
  }
  for (const Json& item : json.items()) {
    collect_var_names(item, names);
  }
}

using Definitions = std::vector<const Definition*>;

Json ids_of_things(const Definitions& things) {
  Json ids = Json::array();
  for (const Definition* thing : things) {
    ids.push(thing != nullptr ? thing->id : "");
  }
  return ids;
}

Json previewed_numbers(const Preview& preview) {
  Json numbers = Json::array();
  for (const Preview::Number& number : preview.numbers) {
    numbers.push(number.value);
  }
  return numbers;
}

class ValueChecker {
 public:
  ValueChecker(const Battle& battle, Diagnostics& failures)
      : battle_(battle),
        content_(battle.encounter().content()),
        state_(battle.snapshot()),
        failures_(failures) {}

  void check(const Json::Member& entry) {
    const auto& [key, expected, where] = entry;
    if (const std::optional<UnitId> id = parse_unit(key)) {
      check_unit(*id, entry);
    } else if (key.starts_with("card ")) {
      check_card(entry);
    } else if (key == "result") {
      same(key, expected, to_string(battle_.outcome()));
    } else if (key == "run" && battle_.run()) {
      same(key, expected, to_json(battle_, "")["run"]);
    } else if (key == "turn") {
      same(key, expected, state_.turn);
    } else if (key == "heroes" || key == "enemies") {
      check_row(entry, key == "heroes" ? state_.hero_row : state_.enemy_row);
    } else if (key == "choice") {
      check_choice(expected);
    } else if (key == "survivors") {
      same(key, expected, battle_.survivors());
    } else {
      check_variable(key, entry, state_.variables,
                     {"result", "turn", "heroes", "enemies", "choice", "hero 0", "enemy 0"});
    }
  }

 private:
  void fail(const Location& where, std::string message, std::string hint = {}) {
    failures_.push_back({std::move(message), where, std::move(hint)});
  }

  void differ(std::string_view what, const Json& expected, const Json& actual) {
    fail(expected.where(),
         fmt::format("{} is {}, not {}", what, to_string(actual), to_string(expected)));
  }

  /// Compares only the keys that `expected` has. A list may also be given by its length.
  void same(const std::string& what, const Json& expected, const Json& actual) {
    if (expected.is_object() && actual.is_object()) {
      for (const Json::Member& member : expected.members()) {
        same(what + ' ' + member.key, member.value, actual[member.key]);
      }
    } else if (expected.is_array() && actual.is_array() &&
               expected.items().size() == actual.items().size()) {
      for (std::size_t i = 0; i < actual.items().size(); ++i) {
        same(fmt::format("{} [{}]", what, i), expected.items()[i], actual.items()[i]);
      }
    } else if (actual.is_number()) {
      check_number(what, expected, actual.integer().value_or(0), failures_);
    } else if (actual.is_array() && (expected.is_number() || expected.is_string())) {
      check_number("the count of " + what, expected, std::ssize(actual.items()), failures_);
    } else if (!(expected == actual)) {
      differ(what, expected, actual);
    }
  }

  void count_things(const std::string& what, const Json& expected, const Definitions& actual) {
    const Definitions all = rules_definitions(content_);
    for (const Json::Member& count : expected.members()) {
      const auto fits = [&](const Definition* thing) { return is_called(thing, count.key); };
      if (std::ranges::none_of(all, fits)) {
        fail(count.where, fmt::format("nothing is called '{}'", count.key));
      }
      check_number(fmt::format("the count of {} in {}", count.key, what), count.value,
                   std::ranges::count_if(actual, fits), failures_);
    }
  }

  void check_things(const std::string& what, const Json& expected, Definitions actual,
                    bool ordered) {
    const Json ids = ids_of_things(actual);
    if (expected.is_object()) {
      count_things(what, expected, actual);
      return;
    }
    if (!expected.is_array()) {
      same(what, expected, ids);
      return;
    }
    for (const Json& id : expected.items()) {
      const auto found = std::ranges::find_if(actual, [&](const Definition* thing) {
        return is_called(thing, id.text()) || (thing == nullptr && id.text().empty());
      });
      if (found == actual.end() || (ordered && found != actual.begin())) {
        differ(what, expected, ids);
        return;
      }
      actual.erase(found);
    }
    if (!actual.empty()) {
      differ(what, expected, ids);
    }
  }

  /// `known` starts as the other keys that could have been meant.
  void check_variable(const std::string& what, const Json::Member& field, const Variables& values,
                      std::vector<std::string_view> known) {
    for (const Definition* variable : content_.all(Section::variables)) {
      known.push_back(variable->id);
    }
    for (const Definition* definition : battle_.encounter().definitions()) {
      collect_var_names(definition->body, known);
    }
    collect_var_names(battle_.encounter().setup(), known);
    const auto value = values.find(field.key);
    if (value == values.end() && std::ranges::find(known, field.key) == known.end()) {
      fail(field.where, fmt::format("'{}' is not a key or variable here", field.key),
           suggest(field.key, known));
      return;
    }
    check_number(what, field.value, value == values.end() ? 0 : value->second, failures_);
  }

  const std::vector<Json::Member>& fields_of(const Json::Member& entry) {
    if (!entry.value.is_object()) {
      fail(entry.value.where(), fmt::format("'{}' takes an object of values", entry.key));
    }
    return entry.value.members();
  }

  void check_unit(UnitId id, const Json::Member& entry) {
    const Snapshot::Unit* unit = state_.unit(id);
    if (unit == nullptr) {
      fail(entry.where, fmt::format("there is no {} in this battle", entry.key));
      return;
    }
    for (const Json::Member& field : fields_of(entry)) {
      check_unit_field(id, *unit, field);
    }
  }

  void check_unit_field(UnitId id, const Snapshot::Unit& unit, const Json::Member& field) {
    const std::string what = to_string(id) + ' ' + field.key;
    const Json plain = Json::object({{"id", unit.definition != nullptr ? unit.definition->id : ""},
                                     {"hp", unit.hp},
                                     {"max_hp", unit.max_hp},
                                     {"block", unit.block},
                                     {"dead", unit.dead},
                                     {"gone", unit.gone},
                                     {"ended", unit.ended},
                                     {"intent", unit.intent}});
    if (const Json* value = plain.find(field.key)) {
      same(what, field.value, *value);
    } else if (field.key == "preview") {
      same(what, field.value, previewed_numbers(battle_.preview_intent(id)));
    } else if (field.key == "statuses") {
      check_statuses(id, unit, field);
    } else if (const Definition* zone = content_.find(Section::zones, field.key)) {
      Definitions cards;
      for (const CardId card : unit.zone(zone->id)) {
        cards.push_back(state_.card(card)->definition);
      }
      check_things(what, field.value, cards, !zone->body["secret"].boolean().value_or(false));
    } else {
      check_variable(what, field, unit.variables,
                     {"hp", "max_hp", "block", "dead", "intent", "statuses", "hand", "draw_pile",
                      "discard_pile", "exhaust_pile"});
    }
  }

  void check_statuses(UnitId id, const Snapshot::Unit& unit, const Json::Member& field) {
    if (field.value.members().empty() && !unit.statuses.empty()) {
      fail(field.value.where(), fmt::format("{} has {}, but {{}} expects no status", to_string(id),
                                            unit.statuses.front().definition->id));
    }
    for (const auto& [name, stacks, where] : fields_of(field)) {
      Json status_id{name};
      status_id.locate(where);
      const Result<const Definition*> status = content_.require(Section::statuses, status_id);
      if (!status) {
        failures_.push_back(status.errors().front());
        continue;
      }
      const auto held = std::ranges::find_if(
          unit.statuses, [&](const auto& one) { return one.definition == *status; });
      check_number(to_string(id) + ' ' + name, stacks,
                   held == unit.statuses.end() ? 0 : held->stacks, failures_);
    }
  }

  void check_card(const Json::Member& entry) {
    const std::string name = entry.key.substr(entry.key.find(' ') + 1);
    const std::size_t mark = name.find('#');
    for (std::size_t copy = 0; copy < state_.cards.size(); ++copy) {
      if (is_called(state_.cards[copy].definition, name.substr(0, mark)) &&
          (mark == std::string::npos || name.substr(mark + 1) == std::to_string(copy))) {
        for (const Json::Member& field : fields_of(entry)) {
          check_card_field(name + ' ' + field.key, static_cast<CardId>(copy), field);
        }
        return;
      }
    }
    fail(entry.where, fmt::format("there is no {} in this battle", entry.key));
  }

  void check_card_field(const std::string& what, CardId id, const Json::Member& field) {
    const Snapshot::Card& card = *state_.card(id);
    const Json plain = Json::object(
        {{"zone", card.zone}, {"owner", to_string(card.owner)}, {"level", card.level}});
    if (const Json* value = plain.find(field.key)) {
      same(what, field.value, *value);
    } else if (field.key == "cost") {
      same(what, field.value, battle_.cost(id).result);
    } else if (field.key == "preview") {
      const std::vector<UnitId> targets = battle_.targets(id);
      const auto target = targets.empty() ? std::nullopt : std::optional{targets.front()};
      same(what, field.value, previewed_numbers(battle_.preview(id, target)));
    } else if (field.key == "keywords") {
      check_things(what, field.value, card.keywords, false);
    } else if (field.key == "parts") {
      check_things(what, field.value, card.parts, true);
    } else {
      check_variable(what, field, card.variables,
                     {"zone", "owner", "level", "cost", "preview", "keywords", "parts"});
    }
  }

  void check_row(const Json::Member& entry, const std::vector<UnitId>& row) {
    Definitions standing;
    for (const UnitId id : row) {
      if (const Snapshot::Unit* unit = state_.unit(id); !unit->dead && !unit->gone) {
        standing.push_back(unit->definition);
      }
    }
    check_things(entry.key, entry.value, standing, true);
  }

  void check_choice(const Json& expected) {
    Json actual;
    if (const Choice* choice = battle_.choice()) {
      actual = Json::object({{"hero", choice->hero},
                             {"min", choice->min},
                             {"max", choice->max},
                             {"can_cancel", choice->can_cancel}});
      Json& options = actual.set("options", Json::array());
      for (const Choice::Option& option : choice->options) {
        options.push(option.label);
      }
    }
    same("choice", expected, actual);
  }

  const Battle& battle_;
  const Content& content_;
  Snapshot state_;
  Diagnostics& failures_;
};

}  // namespace

void check_values(const Json& expect, const Battle& battle, Diagnostics& failures) {
  ValueChecker checker{battle, failures};
  for (const Json::Member& entry : expect.members()) {
    checker.check(entry);
  }
}

}  // namespace cardtree
