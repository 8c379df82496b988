#include "core/compiler/secret_compiler.hpp"

#include <fmt/core.h>

#include "cardtree/snapshot.hpp"
#include "core/base/members.hpp"
#include "core/compiler/definitions.hpp"
#include "core/rules/sight.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

class SecretCompiler {
 public:
  explicit SecretCompiler(Linker& linker)
      : linker_(linker), program_(linker.program), visibility_(program_.visibility) {}

  void compile(std::span<const Json* const> setups) {
    for (const Json* setup : setups) {
      read_rules(SightRule::HeldBy::battle, 0, *setup);
    }
    // A zone or a variable that these keys name may have rules that link more.
    for (std::size_t known = 0; known != program_.definitions.size();) {
      known = program_.definitions.size();
      compile_pending(linker_);
      read_holders();
    }
    read_zones_and_variables();
    link_reveals();
    visibility_.hides = std::ranges::any_of(visibility_.secrets,
                                            [](const Secret& secret) {
                                              return secret.is != Secret::Is::order &&
                                                     secret.audience > Audience::everyone;
                                            }) ||
                        std::ranges::any_of(visibility_.limits, [&](const SightRule& rule) {
                          return visibility_.secrets[rule.secret].is != Secret::Is::order &&
                                 rule.audience != Audience::everyone;
                        });
    if (!visibility_.hides &&
        std::ranges::count(visibility_.secrets, Secret::Is::order, &Secret::is) == 0) {
      visibility_ = {.revealed = visibility_.revealed};
      return;
    }
    std::ranges::sort(visibility_.limits, {}, [&](const SightRule& rule) {
      const bool is_status = rule.held_by == SightRule::HeldBy::status;
      // Of several statuses, the one that hides most counts.
      return std::tuple{rule.held_by, is_status ? rule.audience : Audience{}, rule.holder};
    });
    if (program_.heroes.size() > 1 || program_.seats.size() > 2) {
      // A summoned unit's secrets are those of the seat that summoned it.
      linker_.require_in_std(Section::variables, "commanded_by");
      compile_pending(linker_);
    }
    link_hidden_card();
    list_discreet_actions();
  }

 private:
  Value secret_for(Secret::Is is, Value index) {
    const auto found = std::ranges::find_if(visibility_.secrets, [&](const Secret& secret) {
      return secret.is == is && secret.index == index;
    });
    if (found != visibility_.secrets.end()) {
      return found - visibility_.secrets.begin();
    }
    const Audience usual = is == Secret::Is::order ? Audience::nobody : Audience::everyone;
    visibility_.secrets.push_back({index, is, usual});
    return visibility_.secrets.count() - 1;
  }

  /// The secret that a key names. None after an error.
  std::optional<Value> secret_named(const Json::Member& entry) {
    constexpr std::string_view kOrder = ".order";
    if (entry.key == "intent") {
      return secret_for(Secret::Is::intent, 0);
    }
    const bool is_order = entry.key.ends_with(kOrder);
    const std::string id = entry.key.substr(0, entry.key.size() - (is_order ? kOrder.size() : 0));
    constexpr std::array kSections{Section::zones, Section::variables};
    const auto sections = std::span{kSections}.first(is_order ? 1 : 2);
    const Definition* definition = linker_.find(sections, id, entry.where);
    const Value index = linker_.require(sections, id, entry.where);
    if (definition == nullptr) {
      return std::nullopt;
    }
    if (definition->section == Section::variables) {
      return secret_for(Secret::Is::variable, index);
    }
    if (is_order && !definition->body["secret"].boolean().value_or(false)) {
      linker_.error(entry.where, fmt::format("the order of '{}' is no secret of its own", id),
                    fmt::format(R"(write "{}", or give the zone "secret": true)", id));
      return std::nullopt;
    }
    return secret_for(is_order ? Secret::Is::order : Secret::Is::cards, index);
  }

  void check_audience(const Variable& variable, Audience audience, const Location& where) {
    if (variable.on == On::battle && (audience == Audience::owner || audience == Audience::side)) {
      linker_.error(where, "a variable of the battle has no owner and no side",
                    R"(write "nobody", or put the variable on a unit)");
    }
  }

  void read_rules(SightRule::HeldBy held_by, Value holder, const Json& body) {
    constexpr std::array<std::string_view, 4> kWhose{"owner", "allies", "enemies", "units"};
    for (const Json::Member* entry : members_by_key(body["visible_to"])) {
      const std::optional<Value> secret = secret_named(*entry);
      const std::optional<Audience> audience = parse_audience(entry->value);
      if (!secret || !audience) {
        continue;
      }
      if (const Secret& named = visibility_.secrets[*secret]; named.is == Secret::Is::variable) {
        check_audience(program_.variables[named.index], *audience, entry->value.where());
      }
      // A battle's entry for a unit overrides that unit's definition.
      std::erase_if(visibility_.limits, [&](const SightRule& rule) {
        return rule.held_by == held_by && rule.holder == holder && rule.secret == *secret;
      });
      visibility_.limits.push_back({holder, *secret, held_by, *audience});
    }
    for (const Json::Member* entry : members_by_key(body["sees"])) {
      const auto whose = std::ranges::find(kWhose, entry->value.text()) - kWhose.begin();
      if (const std::optional<Value> secret = secret_named(*entry);
          secret && whose < std::ssize(kWhose)) {
        visibility_.grants.push_back(
            {holder, *secret, held_by, Audience::everyone, static_cast<SightRule::Whose>(whose)});
      }
    }
  }

  /// Reads the entries of a table that have come since the last call.
  template <typename Table>
  void read_table(SightRule::HeldBy held_by, const Table& table) {
    for (Value& index = unread_.at(static_cast<std::size_t>(held_by)); index < table.count();
         ++index) {
      const Definition* definition = table[index].definition;
      if (definition != nullptr &&
          (held_by != SightRule::HeldBy::relic || definition->section == Section::relics)) {
        read_rules(held_by, index, definition->body);
      }
      if constexpr (std::is_same_v<Table, Array<UnitDef>>) {
        if (table[index].entry != nullptr) {
          read_rules(held_by, index, *table[index].entry);
        }
      }
    }
  }

  void read_holders() {
    read_table(SightRule::HeldBy::battle, program_.battles);
    read_table(SightRule::HeldBy::unit, program_.units);
    read_table(SightRule::HeldBy::status, program_.statuses);
    read_table(SightRule::HeldBy::relic, program_.cards);
  }

  void read_zones_and_variables() {
    for (Value index = 1; index < program_.variables.count(); ++index) {
      const Variable& variable = program_.variables[index];
      if (variable.visible_to == Audience::everyone) {
        continue;
      }
      visibility_.secrets[secret_for(Secret::Is::variable, index)].audience = variable.visible_to;
      const auto own =
          std::ranges::find(linker_.own_variables, index, &std::pair<Value, Location>::first);
      check_audience(variable, variable.visible_to,
                     own != linker_.own_variables.end()
                         ? own->second
                         : variable.definition->body["visible_to"].where());
    }
    for (Value zone = 1; zone < program_.zones.count(); ++zone) {
      if (const auto audience =
              parse_audience(program_.zones[zone].definition->body["visible_to"])) {
        visibility_.secrets[secret_for(Secret::Is::cards, zone)].audience = audience;
      }
    }
    // A hand could be worked out from the draw pile that it came from.
    for (Value zone = 1; zone < program_.zones.count() && !visibility_.secrets.empty(); ++zone) {
      if (const Zone& linked = program_.zones[zone];
          linked.secret && linked.definition->body.find("visible_to") == nullptr) {
        visibility_.secrets[secret_for(Secret::Is::cards, zone)].audience.reset();
      }
    }
  }

  void link_reveals() {
    if (std::ranges::count(program_.action_store, verb_row("reveal"), &Action::verb) > 0) {
      visibility_.revealed = linker_.add_variable(
          {.on = On::card, .min = 0, .key = "std:revealed", .shown_as = "revealed"});
    }
  }

  void link_hidden_card() {
    visibility_.hidden_card = program_.cards.count();
    CardDef& card = program_.cards.emplace_back();
    card.definition = &hidden_card();
    card.home_zone = program_.built_ins.hand;
    card.playable = linker_.add({.operation = Opcode::constant, .type = {Kind::boolean}});
  }

  [[nodiscard]] bool has_secret(Secret::Is is) const {
    return std::ranges::count(visibility_.secrets, is, &Secret::is) > 0;
  }

  [[nodiscard]] bool writes_secret(const Call& call) const {
    const Action& action = call.action();
    if (action.verb == nullptr) {
      return std::ranges::count(visibility_.discreet_actions, &action) > 0;
    }
    if (!action.verb->assigns) {
      constexpr std::array kOnCards{verb_row("create"),  verb_row("gain_card"), verb_row("upgrade"),
                                    verb_row("grant"),   verb_row("revoke"),    verb_row("join"),
                                    verb_row("set_cost")};
      return (action.verb == verb_row("intend") && has_secret(Secret::Is::intent)) ||
             (std::ranges::count(kOnCards, action.verb) > 0 && has_secret(Secret::Is::cards));
    }
    const auto given = std::ranges::find(call.arguments, kFirstParam, &Call::Argument::slot);
    const Value index =
        given != call.arguments.end() ? given->value->value : call.prototype[kFirstParam];
    return (program_.variables[index].on == On::card && has_secret(Secret::Is::cards)) ||
           std::ranges::any_of(visibility_.secrets, [&](const Secret& secret) {
             return secret.is == Secret::Is::variable && secret.index == index;
           });
  }

  [[nodiscard]] bool writes_secrets(const Block& effects) const {
    return std::ranges::any_of(effects, [&](const Effect& effect) {
      return (effect.is_call() && effect.call.prototype.action != nullptr &&
              writes_secret(effect.call)) ||
             writes_secrets(effect.body) || writes_secrets(effect.otherwise) ||
             std::ranges::any_of(effect.branches, [&](const Branch& branch) {
               return writes_secrets(branch.effects);
             });
    });
  }

  void list_discreet_actions() {
    std::vector<const Action*>& discreet = visibility_.discreet_actions;
    for (bool found_more = !has_errors(linker_.faults); found_more;) {
      found_more = false;
      for (const Action& action : program_.action_store) {
        if (std::ranges::count(discreet, &action) == 0 && writes_secrets(action.body.effects)) {
          discreet.push_back(&action);
          found_more = true;
        }
      }
    }
  }

  Linker& linker_;
  Program& program_;
  Visibility& visibility_;
  /// By `SightRule::HeldBy`: the first entry of that table that has not been read.
  std::array<Value, 4> unread_{1, 1, 1, 1};
};

}  // namespace

std::optional<Audience> parse_audience(const Json& word) {
  constexpr std::array<std::string_view, 4> kWords{"everyone", "side", "owner", "nobody"};
  const auto place = std::ranges::find(kWords, word.text()) - kWords.begin();
  return place < std::ssize(kWords) ? std::optional{static_cast<Audience>(place)} : std::nullopt;
}

void compile_secrets(Linker& linker, std::span<const Json* const> setups) {
  SecretCompiler{linker}.compile(setups);
}

void hook_reveals(Program& program) {
  constexpr std::array kMovers{verb_row("move_card"), verb_row("draw_card"), verb_row("shuffle"),
                               verb_row("reshuffle")};
  for (Action& action : program.action_store) {
    if (program.visibility.revealed != 0 && std::ranges::count(kMovers, action.verb) > 0) {
      action.run = run_and_end_reveals;
      // A fast path would not call `run`.
      action.heard_after |= kAlwaysPresent;
    }
  }
}

}  // namespace cardtree::compiler
