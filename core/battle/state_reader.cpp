#include <fmt/core.h>

#include <charconv>

#include "core/battle/inspection.hpp"
#include "core/battle/state_json.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/keys.hpp"
#include "core/rules/runs.hpp"

namespace cardtree::rules {
namespace {

class StateReader {
 public:
  StateReader(const Program& program, const Json& json) : program_(program), json_(json) {
    interpreter_.program = &program;
  }

  State whole() && {
    const std::vector<Json>& units = json_["units"].items();
    const std::vector<Json>& cards = json_["cards"].items();
    if (units.empty() || units.size() > kMaxUnits ||
        json_["departed"].items().size() > kMaxArrivals || cards.size() > kMaxCards ||
        json_["history"].items().size() > kMaxHistory) {
      unsound(json_);
    }
    state_.reset(program_);
    for (const Json& unit : units) {
      const Value side = named(Kind::side, unit["side"]);
      add_unit(interpreter_, named(Kind::unit_def, unit["id"]), side,
               state_.rows[side == kHeroSide ? 0 : 1].size, unit.where());
    }
    for (const Json& entry : json_["departed"].items()) {
      read_departed(entry);
    }
    for (const Json& card : cards) {
      state_.add_card(program_, named(Kind::card_def, card["id"]));
    }
    for (Unit unit = kFirstUnit; unit < as_unit(state_.unit_count); ++unit) {
      read_unit(unit, units[unit - 1]);
    }
    for (Card card = kFirstCard; card < as_card(state_.cards.count()); ++card) {
      read_card(card, cards[card - 1]);
    }
    for (const Json& past : json_["history"].items()) {
      read_past_event(past);
    }
    read_battle();
    return std::move(state_);
  }

 private:
  [[nodiscard]] Value named(Kind kind, const Json& key) const {
    return value_named(program_, kind, key);
  }

  [[nodiscard]] std::int32_t value_of(Kind kind, const Json& json) const {
    if (kind == Kind::unit || kind == Kind::card) {
      return number_between(json, 0,
                            (kind == Kind::unit ? state_.unit_count : state_.cards.count()) - 1);
    }
    return kind >= Kind::card_def ? named(kind, json)
                                  : number_between(json, -kMaxNumber, kMaxNumber);
  }

  void read_values(On on, Value which, const Json& values) {
    for (const Json::Member& member : values.members()) {
      const Variable& variable = program_.variables[named(Kind::variable, member.key)];
      const std::int32_t value = value_of(variable.type, member.value);
      if (variable.on != on || value < variable.min || value > variable.max) {
        unsound(member.value);
      }
      state_.cell(variable, which) = value;
    }
  }

  void read_departed(const Json& entry) {
    const std::vector<Json>& pair = entry.items();
    const std::optional<UnitId> id = pair.size() == 2 ? parse_unit(pair[0].text()) : std::nullopt;
    if (!id) {
      unsound(entry);
    }
    state_.departed.push_back({*id, static_cast<std::uint16_t>(named(Kind::unit_def, pair[1]))});
    ++state_.rows[id->side == Side::enemy ? 1 : 0].arrivals;
  }

  void read_unit(Unit unit, const Json& json) {
    Row& row = state_.rows[state_.is_enemy(unit) ? 1 : 0];
    if (has_bit(row.members, unit)) {
      row.units.at(number_between(json["place"], 0, row.size - 1)) = unit;
    }
    if (const Json* index = json.find("index")) {
      state_.ids[unit] = {state_.public_id(unit).side,
                          static_cast<std::uint16_t>(number_between(*index, 0, row.arrivals - 1))};
    }
    state_.seats |= json["seat"].boolean().value_or(false) ? bit(unit) : 0;
    for (const Json::Member& member : json["statuses"].members()) {
      set_stacks(interpreter_, unit,
                 program_.statuses[named(Kind::status, "statuses/" + member.key)],
                 value_of(Kind::integer, member.value));
    }
    read_values(On::unit, unit, json["values"]);
    if (state_.unit(unit, kHp) == 0 || state_.unit(unit, kGone) != 0) {
      state_.fallen |= bit(unit);
    }
    for (const Json::Member& member : json["zones"].members()) {
      const Value zone = named(Kind::zone, "zones/" + member.key);
      for (const Json& item : member.value.items()) {
        const Card card = as_card(number_between(item, 1, state_.cards.count() - 1));
        if (state_.cards[card].zone != 0) {
          unsound(item);
        }
        lay_card(interpreter_, card, unit, zone, 0);
      }
    }
  }

  void read_card(Card card, const Json& json) {
    const RuleSet& rule_set = program_.cards[state_.cards[card].def].rule_set;
    if (rule_set.presence != 0) {
      bear_rules(state_, rule_set, card, true);
    }
    for (const Json& part : json["parts"].items()) {
      join_card(interpreter_, card, named(Kind::card_def, part));
    }
    for (Value keyword = 1; keyword < program_.keywords.count(); ++keyword) {
      set_keyword(interpreter_, card, keyword, false);
    }
    for (const Json& keyword : json["keywords"].items()) {
      set_keyword(interpreter_, card, named(Kind::keyword, keyword), true);
    }
    read_values(On::card, card, json["values"]);
    if (json["forgotten"].boolean().value_or(false)) {
      lay_card(interpreter_, card, kFirstUnit, 0, 0);
      drop_rules(state_, card);
    }
  }

  void read_past_event(const Json& json) {
    const Action& action = *program_.actions[named(Kind::action, json["action"])];
    PastEvent past{static_cast<std::int32_t>(action.index),
                   value_of(Kind::integer, json["turn"]),
                   {value_of(Kind::unit, json["source"]), value_of(Kind::unit, json["target"]),
                    value_of(Kind::card, json["via"])}};
    for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
      const Action::Parameter& param = action.at(slot);
      if (const Json* value = json["with"].find(param.name);
          value != nullptr && !param.type.is_list) {
        past.slots.at(slot) = value_of(param.type.kind, *value);
      }
    }
    state_.history.push_back(past);
  }

  void read_battle() {
    read_values(On::battle, 0, json_["values"]);
    state_.turn = number_between(json_["turn"], 0, kMaxNumber);
    state_.cards_played = number_between(json_["played"], 0, kMaxNumber - 1);
    state_.last_original = number_between(json_["originals"], 0, state_.cards.count() - 1);
    for (const Outcome outcome : {Outcome::win, Outcome::loss, Outcome::draw, Outcome::fled}) {
      state_.outcome = json_["result"].text() == to_string(outcome) ? outcome : state_.outcome;
    }
    const auto generator = [&](std::size_t place) {
      return generator_from(json_["generators"].items()[place]);
    };
    state_.generators = json_["generators"].items().size() == 3
                            ? Generators{generator(0), generator(1), generator(2)}
                            : Generators::seeded(0);
    if (const Json* viewer = json_.find("viewer")) {
      state_.viewer.emplace();
      if (viewer->text() != "spectator") {
        state_.viewer->seat = static_cast<int>(number_between(*viewer, 0, kMaxUnits));
      }
    }
    if (program_.run) {
      state_.run = run_from_json(program_, state_, json_["run"]);
      hold_run_rules(program_, state_);
    }
    if (const auto broken = broken_invariants(program_, state_); !broken.empty()) {
      fail(json_.where(), "the state is not sound: " + broken.front());
    }
  }

  const Program& program_;
  const Json& json_;
  Interpreter interpreter_;
  State& state_ = interpreter_.state;
};

const Definition* definition_named(const Program& program, const Json& key) {
  const auto found = std::ranges::find_if(
      program.definitions, [&](const Definition* each) { return key_of(*each) == key.text(); });
  return found == program.definitions.end() ? nullptr : *found;
}

Choice::Option option_from_json(const Program& program, const State& state, const Json& json) {
  Choice::Option option{.unit = parse_unit(json["unit"].text()),
                        .definition = definition_named(program, json["id"]),
                        .label = json[json.find("unit") != nullptr ? "unit" : "label"].text()};
  option.tile = parse_tile(option.label);
  if (const Json* number = json.find("card")) {
    const Card card = as_card(number_between(*number, 1, state.cards.count() - 1));
    option.card = public_id(card);
    option.definition = program.cards[state.cards[card].def].definition;
  }
  if (option.definition != nullptr) {
    option.label = option.definition->id;
  }
  return option;
}

}  // namespace

void unsound(const Json& json) {
  const std::string text = to_string(json);
  fail(json.where(), fmt::format("the state does not fit this battle's rules at {}",
                                 text.size() < 80 ? text : "a list or object"));
}

Value number_between(const Json& json, Value least, Value most) {
  const auto number = json.integer();
  if (!number || *number < least || *number > most) {
    unsound(json);
  }
  return *number;
}

Value value_named(const Program& program, Kind kind, const Json& key) {
  const std::array counts{
      program.cards.count(),    program.units.count(),     program.statuses.count(),
      program.keywords.count(), program.zones.count(),     program.card_types.count(),
      program.actions.count(),  program.variables.count(), program.move_names.count(),
      kEnemySide + 1,           program.battles.count(),   program.rooms.count()};
  const Value count =
      counts.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::card_def));
  for (Value index = 1; index < count && !key.text().empty(); ++index) {
    if (key_of(program, kind, index) == key.text()) {
      return index;
    }
  }
  unsound(key);
}

Generator generator_from(const Json& hex) {
  std::uint64_t bits = 0;
  std::from_chars(hex.text().data(), hex.text().data() + hex.text().size(), bits, 16);
  return Generator{bits};
}

Result<State> state_from_json(const Program& program, const Json& json) {
  try {
    return StateReader{program, json}.whole();
  } catch (const Fault& fault) {
    return fault.diagnostic;
  }
}

Result<Choice> choice_from_json(const Program& program, const State& state, const Json& json) {
  try {
    Choice choice;
    for (const Json& option : json["options"].items()) {
      choice.options.push_back(option_from_json(program, state, option));
    }
    choice.hero = number_between(json["hero"], 0, std::popcount(state.seats) - 1);
    choice.max = number_between(json["max"], 0, std::ssize(choice.options));
    choice.min = number_between(json["min"], 0, choice.max);
    choice.asker = definition_named(program, json["asker"]);
    choice.prompt = json["prompt"];
    choice.purpose = json["purpose"].text();
    choice.can_cancel = json["can_cancel"].boolean().value_or(false);
    return choice;
  } catch (const Fault& fault) {
    return fault.diagnostic;
  }
}

}  // namespace cardtree::rules
