#include <fmt/core.h>

#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/compiler/party_compiler.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/compiler/summon_compiler.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

/// A whole number as it stands, or one less another.
std::optional<Value> written_number(const Expr* expr) {
  if (expr->operation == Opcode::subtract && is_constant(expr->first) &&
      is_constant(expr->second)) {
    return expr->first->value - expr->second->value;
  }
  return is_constant(expr) && expr->type == kInteger ? std::optional{expr->value} : std::nullopt;
}

class CallCompiler {
 public:
  CallCompiler(Scope& scope, const Json& effect, const Json::Member& key, const Action& action)
      : scope_(scope), linker_(scope.linker), json_(effect), key_(key), action_(action) {
    call_.prototype.action = &action;
    call_.site = &effect;
  }

  Effect compile_whole() && {
    if (!is_callable(action_)) {
      linker_.error(key_.where, fmt::format("only the engine can do '{}'", key_.key),
                    R"(rules can name it in "on", "before" or "after")");
    }
    if (has(&Verb::uses_run)) {
      link_run_built_ins(linker_);
    }
    check_keys();
    call_.from = compile_key(scope_, json_, "from", kUnit);
    if (has(&Verb::assigns)) {
      compile_assignment();
    } else {
      compile_target();
      aim_within_party();

      compile_arguments();
    }
    if (const Json* name = json_.find("as")) {
      call_.bound =
          bind_name(scope_, *name, {.traits = {.follows_target = true}, .bound = &action_},
                    static_cast<Slot>(action_.slots.size()));
    }
    call_.tests_playable = action_.verb != nullptr && json_.find("if_playable") != nullptr;
    call_.names_own_instance =
        scope_.host.is_instance && key_.value.text() == "self" && call_.from == nullptr;
    const bool is_plain = !call_.tests_playable && call_.from == nullptr &&
                          call_.cards == nullptr && call_.bound == 0 &&
                          (call_.to == nullptr || !call_.to->type.is_list);
    return {.form = is_plain ? Effect::Form::plain_call : Effect::Form::call,
            .call = std::move(call_)};
  }

 private:
  /// A trait from the action's row in the table of verbs. A pack's action has none of them.
  [[nodiscard]] bool has(bool Verb::* trait) const {
    return action_.verb != nullptr && action_.verb->*trait;
  }

  /// The targets at which the call is skipped, while they are in `State::fallen`.
  [[nodiscard]] Mask unreachable() const {
    switch (action_.verb != nullptr ? action_.verb->reach : Reach::standing) {
      case Reach::standing:
        break;
      case Reach::standing_or_none:
        return kEveryone & ~kNobody;
      case Reach::standing_or_fallen:
        return kNobody;
      case Reach::anyone:
        return 0;
    }
    return kEveryone;
  }

  void check_keys() {
    const bool assigns = has(&Verb::assigns);
    std::vector<std::string_view> names{"from", "as"};
    if (!assigns) {
      names.emplace_back("to");
    }
    for (Slot slot = kFirstParam + 1; slot < (assigns ? slot_of("set.card") : action_.params_end());
         ++slot) {
      names.insert(names.begin(), action_.at(slot).name);
    }
    for (const Json::Member& member : json_.members()) {
      if (&member == &key_ || std::ranges::count(names, member.key) > 0) {
        continue;
      }
      std::string hint = suggest(member.key, names);
      hints_ += hint;
      if (find_slot(action_, member.key) == kFirstParam) {
        hint = fmt::format("that is its first parameter: give it as the value of '{}'", key_.key);
      } else if (member.key == "target") {
        hint = "did you mean 'to'?";
      } else if (member.key == "times" || member.key == "hits") {
        hint = R"(write {"repeat": 3, "effects": [{...}]})";
      }
      linker_.error(member.where, fmt::format("'{}' takes no '{}'", key_.key, member.key), hint);
    }
  }

  void report_missing(std::string_view name) {
    if (hints_.find(fmt::format("'{}'", name)) == std::string::npos) {
      const bool is_card = action_.at(find_slot(action_, name)).type == kCard;
      linker_.error(key_.where, fmt::format("'{}' needs '{}'", key_.key, name),
                    is_card ? R"(name one, such as "self" or "hand.random")" : "");
    }
  }

  void compile_target() {
    const Aim aim = has(&Verb::follows_move_target) && scope_.in_move ? Aim::target : action_.aim;
    call_.skips_fallen = unreachable();
    if (const Json* to = json_.find("to")) {
      const Expr* target = compile(scope_, *to);
      call_.to = convert(scope_, target, target->type.is_list ? kUnits : kUnit);
    } else if (aim == Aim::none) {
      call_.aim_at_nobody();
      call_.skips_fallen = 0;
    } else if (aim == Aim::target && !scope_.has_target) {
      linker_.error(
          key_.where, fmt::format("'{}' needs a target, and there is none here", key_.key),
          scope_.event != nullptr
              ? R"(add "to", such as "to": "event.source")"
              : R"(add "to", such as "to": "enemies", or give the card "target": "enemy")");
    }
    call_.target_slot = aim != Aim::source && scope_.has_target ? kTarget : kSource;
    call_.aims_at_source = call_.to == nullptr && aim != Aim::none && call_.target_slot == kSource;
    if (call_.to == nullptr && aim != Aim::none) {
      note_default_aim();
    }
  }

  void aim_within_party() {
    const Needs needs = action_.verb != nullptr ? action_.verb->needs : Needs::nothing;
    if (!linker_.program.has_party || needs == Needs::nothing || call_.aims_at_nobody()) {
      return;
    }
    const Expr* target = call_.aims_at_source && call_.from != nullptr ? call_.from : call_.to;
    if (target == nullptr) {
      target = linker_.add({.operation = Opcode::local,
                            .local = call_.target_slot,
                            .type = kUnit,
                            .traits = {.follows_target = call_.target_slot == kTarget},
                            .where = key_.where});
    }
    call_.to = (needs == Needs::piles ? at_party_seat : at_party_body)(scope_, target);
    call_.aims_at_source = false;
  }

  void note_default_aim() {
    if (call_.aims_at_source) {
      scope_.aimed_at_source = scope_.aimed_at_source != nullptr ? scope_.aimed_at_source : &key_;
      return;
    }
    ++scope_.target_uses;
    const Definition* status = scope_.in_move && action_.verb == verb_row("apply")
                                   ? linker_.find(Section::statuses, key_.value.text(), key_.where)
                                   : nullptr;
    if (status != nullptr && !json_["stacks"].text().starts_with('-') &&
        std::ranges::count(status->body["keywords"].items(), "buff", &Json::text) > 0) {
      linker_.warn(key_.where,
                   fmt::format("this gives the buff '{}' to the move's target", status->id),
                   R"(add "to": "source" for the unit itself, or "to": "target" if it is meant)");
    }
  }

  void compile_arguments() {
    const bool is_left_out =
        key_.value.kind() == Json::Kind::boolean && key_.value.text() == "true";
    if (action_.param_count == 0 && !is_left_out) {
      linker_.error(key_.value.where(), fmt::format("'{}' takes no parameter", key_.key),
                    "write true");
    }
    for (Slot slot = kFirstParam; slot < action_.params_end(); ++slot) {
      const Action::Parameter& param = action_.at(slot);
      const bool is_first = slot == kFirstParam;
      const Json* given = is_first ? &key_.value : json_.find(param.name);
      if (is_first && is_left_out && param.type != kBoolean) {
        given = nullptr;
      }
      if (given != nullptr && is_first && param.type == kCard) {
        compile_cards(*given);
      } else if (given != nullptr && param.type == Type{Kind::integer, true}) {
        set_argument(slot, compile_summoned_vars(scope_, *given, key_.value));
      } else if (given != nullptr) {
        set_argument(slot, compile_as(scope_, *given, param.type));
        // A tile that is asked for and turns out none does not mean any tile.
        if (action_.verb != nullptr && param.type == Type{Kind::tile}) {
          call_.needed.push_back(slot);
        }
      } else if (param.fallback != nullptr) {
        set_argument(slot, compile_default(scope_, param));
      } else {
        report_missing(param.name);
      }
    }
  }

  void compile_cards(const Json& given) {
    const Expr* cards = compile(scope_, given);
    if (cards->type == kCards) {
      call_.cards = cards;
    } else {
      set_argument(kFirstParam, convert(scope_, cards, kCard));
    }
  }

  void compile_assignment() {
    const Place place = compile_place(scope_, key_.value);
    const std::string_view key = action_.at(slot_of("set.value")).name;
    const Json* value = json_.find(key);
    if (value == nullptr) {
      report_missing(key);
      return;
    }
    const Variable& variable = linker_.program.variables[place.variable];
    const Type type{place.variable != 0 ? variable.type : Kind::error};
    const On on = variable.on;
    if (action_.verb == verb_row("change") && type != kInteger && place.variable != 0) {
      linker_.error(key_.value.where(), fmt::format("{} cannot be added to", describe(type)),
                    "use \"set\"");
    }
    call_.prototype[kFirstParam] = place.variable;
    set_argument(slot_of("set.value"), compile_as(scope_, *value, type));
    call_.to = on == On::unit ? place.holder : nullptr;
    if (on == On::unit) {
      // A fallen unit's variables can still be set, but not its HP or its block.
      call_.skips_fallen = place.variable <= kBlock ? kEveryone : kNobody;
    } else {
      call_.aim_at_nobody();
    }
    if (on == On::card) {
      set_argument(slot_of("set.card"), place.holder);
      call_.needed.push_back(slot_of("set.card"));
    }
  }

  void set_argument(Slot slot, const Expr* value) {
    const Action::Parameter& param = action_.at(slot);
    call_.arguments.push_back({slot, value});
    if (action_.verb != nullptr && param.name.starts_with("level")) {
      // Passing a card's own level on gives no card a level that none had.
      const bool is_zero = is_constant(value) && value->value == 0;
      linker_.has_levels |=
          action_.verb == verb_row("upgrade") || (!is_zero && !reads_level(*value));
    }
    if (const auto number = written_number(value); number && *number < param.min) {
      linker_.warn(
          value->where,
          fmt::format("this is {}, and '{}' is never less than {}", *number, param.name, param.min),
          value->operation == Opcode::subtract ? "for a range, write random(2, 6)" : "");
    }
    if (param.fallback == nullptr && !param.type.is_list && param.type.kind >= Kind::unit) {
      call_.needed.push_back(slot);
    }
  }

  Scope& scope_;
  Linker& linker_;
  const Json& json_;
  /// The member of the effect that names the action.
  const Json::Member& key_;
  const Action& action_;
  Call call_;
  /// The suggestions so far, so that a misspelt key is not also reported as missing.
  std::string hints_;
};

}  // namespace

Effect compile_call(Scope& scope, const Json& effect, const Json::Member& key,
                    const Action& action) {
  return CallCompiler{scope, effect, key, action}.compile_whole();
}

const Expr* compile_default(Scope& scope, const Action::Parameter& param) {
  const Host nothing;
  Scope own{
      .linker = scope.linker, .host = nothing, .has_target = true, .next_slot = scope.next_slot};
  const Expr* value = compile_as(own, *param.fallback, param.type);
  scope.scratch_end = std::max(scope.scratch_end, own.scratch_end);
  return value;
}

}  // namespace cardtree::compiler
