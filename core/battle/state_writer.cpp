#include <fmt/core.h>

#include "core/battle/state_json.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::rules {
namespace {

/// Adds a key unless its list or object is empty.
void put(Json& object, std::string key, Json value) {
  if (!value.items().empty() || !value.members().empty()) {
    std::ranges::sort(value.members(), {}, &Json::Member::key);
    object.members().push_back({std::move(key), std::move(value)});
  }
}

class StateWriter {
 public:
  StateWriter(const Program& program, const State& state, Secrets secrets)
      : program_(program), state_(state), secrets_(secrets) {}

  [[nodiscard]] Json whole(Past past) const {
    Json json = Json::object({{"turn", state_.turn},
                              {"result", to_string(state_.outcome)},
                              {"played", state_.cards_played},
                              {"originals", state_.last_original}});
    put(json, "values", values(On::battle, 0));
    put(json, "units", each(state_.unit_count, &StateWriter::unit));
    put(json, "cards", each(state_.cards.count(), &StateWriter::card));
    Json departed = Json::array();
    for (const auto& [id, def] : state_.departed) {
      departed.push(Json::array({to_string(id), program_.units[def].key}));
    }
    put(json, "departed", std::move(departed));
    if (past == Past::written) {
      put(json, "history", each(state_.history.count(), &StateWriter::past_event));
    }
    if (state_.run) {
      json.set("run", run_to_json(program_, *state_.run, secrets_));
    }
    if (state_.viewer) {
      json.set("viewer", state_.viewer->seat ? Json{*state_.viewer->seat} : Json{"spectator"});
    }
    if (secrets_ == Secrets::kept) {
      const auto& [shuffles, heroes, enemies] = state_.generators;
      const auto hex = [](const Generator& each) { return fmt::format("{:016x}", each.state()); };
      put(json, "generators", Json::array({hex(shuffles), hex(heroes), hex(enemies)}));
    }
    std::ranges::sort(json.members(), {}, &Json::Member::key);
    return json;
  }

  [[nodiscard]] Json past_event(Value index) const {
    const PastEvent& past = state_.history[index];
    const Action& action = *program_.actions[past.action];
    Json slots = Json::object();
    for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
      if (const Value value = past.slots[slot]; value != 0) {
        slots.set(std::string{action.at(slot).name}, written(action.at(slot).type.kind, value));
      }
    }
    Json json = Json::object({{"action", key_of(*action.definition)},
                              {"source", past.slots[kSource]},
                              {"target", past.slots[kTarget]},
                              {"turn", past.turn},
                              {"via", past.slots[kVia]}});
    put(json, "with", std::move(slots));
    return json;
  }

 private:
  [[nodiscard]] Json each(Value end, Json (StateWriter::*write)(Value) const) const {
    Json list = Json::array();
    list.items().reserve(static_cast<std::size_t>(end));
    for (Value index = 1; index < end; ++index) {
      list.push((this->*write)(index));
    }
    return list;
  }

  [[nodiscard]] Json written(Kind kind, Value value) const {
    return kind >= Kind::card_def ? Json{key_of(program_, kind, value)} : Json{value};
  }

  [[nodiscard]] Json values(On on, Value which) const {
    Json object = Json::object();
    for (const Variable& variable : program_.variables) {
      if (variable.on == on && !variable.key.empty()) {
        if (const Value value = state_.cell(variable, which); value != variable.initial) {
          object.members().push_back({variable.key, written(variable.type, value)});
        }
      }
    }
    return object;
  }

  [[nodiscard]] Json zones(Unit owner) const {
    Json object = Json::object();
    for (Value zone = 1; zone < state_.zone_count; ++zone) {
      const auto pile = state_.piles[state_.pile(owner, zone)];
      std::vector<Value> cards{pile.begin(), pile.end()};
      if (secrets_ == Secrets::hidden && program_.zones[zone].secret && !state_.viewer) {
        std::ranges::sort(cards);
      }
      put(object, program_.zones[zone].definition->full_id,
          Json::array({cards.begin(), cards.end()}));
    }
    return object;
  }

  [[nodiscard]] Json unit(Value index) const {
    const Unit which = as_unit(index);
    const auto row = state_.allies_of(which).all();
    Json json = Json::object({{"id", program_.units[state_.unit(which, kUnitDef)].key},
                              {"place", std::ranges::find(row, which) - row.begin()},
                              {"seat", has_bit(state_.seats, which)},
                              {"side", written(Kind::side, state_.unit(which, kSide))}});
    if (!state_.departed.empty()) {
      json.set("index", state_.public_id(which).index);
    }
    Json statuses = Json::object();
    for (const Value each : program_.statuses_in_order) {
      const Status& status = program_.statuses[each];
      if (const Value stacks = state_.unit(which, status.slot); stacks != 0) {
        statuses.members().push_back({status.definition->full_id, stacks});
      }
    }
    put(json, "statuses", std::move(statuses));
    put(json, "values", values(On::unit, which));
    put(json, "zones", zones(which));
    return json;
  }

  [[nodiscard]] Json card(Value index) const {
    const Card which = as_card(index);
    Json json = Json::object();
    json.members().push_back({"id", written(Kind::card_def, state_.cards[which].def)});
    if (state_.cards[which].zone == 0) {
      json.set("forgotten", true);
    }
    Json keywords = Json::array();
    for (const Keyword& keyword : program_.keywords) {
      if (state_.has(which, keyword)) {
        keywords.push(key_of(*keyword.definition));
      }
    }
    std::ranges::sort(keywords.items(), {}, &Json::text);
    Json parts = Json::array();
    for (const JoinedCard& joined : state_.joined_cards) {
      if (joined.card == which) {
        parts.push(written(Kind::card_def, joined.def));
      }
    }
    put(json, "keywords", std::move(keywords));
    put(json, "parts", std::move(parts));
    put(json, "values", values(On::card, which));
    return json;
  }

  const Program& program_;
  const State& state_;
  Secrets secrets_;
};

}  // namespace

Json state_to_json(const Program& program, const State& state, Secrets secrets, Past past) {
  return StateWriter{program, state, secrets}.whole(past);
}

Json past_event_to_json(const Program& program, const State& state, Value index) {
  return StateWriter{program, state, Secrets::hidden}.past_event(index);
}

Json choice_to_json(const Choice& choice) {
  Json options = Json::array();
  for (const Choice::Option& option : choice.options) {
    Json& json = options.push(Json::object());
    if (option.card) {
      json.set("card", static_cast<int>(*option.card) + 1);
    } else if (option.definition != nullptr) {
      json.set("id", key_of(*option.definition));
    } else {
      json.set(option.unit ? "unit" : "label", option.label);
    }
  }
  Json json = Json::object({{"asker", choice.asker != nullptr ? key_of(*choice.asker) : ""},
                            {"can_cancel", choice.can_cancel},
                            {"hero", choice.hero},
                            {"max", choice.max},
                            {"min", choice.min},
                            {"options", std::move(options)},
                            {"prompt", choice.prompt}});
  if (!choice.purpose.empty()) {
    json.set("purpose", choice.purpose);
  }
  return json;
}

}  // namespace cardtree::rules
