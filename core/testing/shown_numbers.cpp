#include "core/testing/shown_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/battle/named_targets.hpp"
#include "core/battle/preview.hpp"

namespace cardtree {
namespace {

/// One parameter of one effect: the sites of the calls that lead to it and its own, and its name.
using NumberKey = std::pair<std::vector<const Json*>, std::string>;
/// For each run of the effect, its value on each target.
using Runs = std::vector<std::vector<int>>;
using NumbersByKey = std::map<NumberKey, Runs>;

/// What the copy did.
struct Played {
  std::vector<ActionTree> trees{};
  /// It did not stop at a choice or a loss, after which a preview goes on.
  bool is_whole = true;
};

struct Observed {
  NumbersByKey numbers{};
  std::vector<UnitId> targets{};
  std::string_view move{};
  int casts = 0;
};

/// A cancelled action shows 0 and has no node, so zeros are left out. Targets that agree count
/// once.
std::vector<int> flattened(const Runs& runs) {
  std::vector<int> values;
  for (std::vector<int> run : runs) {
    std::erase(run, 0);
    const bool agree = std::ranges::adjacent_find(run, std::not_equal_to{}) == run.end();
    values.insert(values.end(), run.begin(), agree && !run.empty() ? run.begin() + 1 : run.end());
  }
  return values;
}

/// Whether the action has one node for each run, with its numbers in it.
bool has_plain_nodes(const Definition& action) {
  const bool is_signal =
      action.body["phase"].boolean().value_or(false) && action.body["effects"].items().empty();
  return !is_signal && action.full_id != "std:cast" && action.full_id != "std:play_card" &&
         action.full_id != "std:activate";
}

NumberKey key_of(const Preview::Number& number) {
  NumberKey key{number.callers, number.name};
  key.first.push_back(number.effect);
  return key;
}

NumbersByKey shown_in(const Preview& preview) {
  NumbersByKey shown;
  for (const Preview::Number& number : preview.numbers) {
    if (number.action == nullptr || !has_plain_nodes(*number.action) || number.times == 0) {
      continue;
    }
    Runs& runs = shown[key_of(number)];
    if (number.alongside) {
      runs.back().push_back(number.value);
    } else {
      runs.insert(runs.end(), static_cast<std::size_t>(number.times), {number.value});
    }
  }
  return shown;
}

/// A tile is held as a number, but is no amount.
bool is_tile(const Definition& action, std::string_view name) {
  return std::ranges::any_of(action.body["params"].items(), [&](const Json& param) {
    return param["name"].text() == name && param["type"].text() == "tile";
  });
}

void read_node(const ActionTree& tree, NodeIndex node, const std::vector<const Json*>& sites,
               Observed& observed) {
  std::map<std::string_view, std::vector<int>> run;
  std::optional<UnitId> target;
  int dealt = 0;
  for (const Datum& datum : tree.data_of(node)) {
    const int* value = std::get_if<int>(&datum.value);
    if (datum.role == Datum::Role::target) {
      target = std::get<UnitId>(datum.value);
    } else if (is_tile(*tree.nodes[node].action, datum.name)) {
      continue;
    } else if (value != nullptr && datum.role == Datum::Role::argument) {
      run[datum.name].push_back(*value);
      dealt = 0;
      if (target && *value != 0) {
        observed.targets.push_back(*target);
      }
    } else if (value != nullptr && tree.nodes[node].action->pack->id == "std") {
      // A hit that was capped shows what is left of it.
      if (datum.name == "hp_lost" || datum.name == "blocked" || datum.name == "overkill") {
        dealt += *value;
      } else if (datum.name == "prevented" && (dealt > 0 || *value > 0)) {
        run["amount"].back() = dealt;
      }
    }
  }
  for (auto& [name, values] : run) {
    observed.numbers[{sites, std::string{name}}].push_back(std::move(values));
  }
}

/// The numbers of the effects of the casts that `is_subject` picks.
Observed observe(const Played& played, const std::function<bool(const Node&)>& is_subject) {
  Observed observed;
  for (const ActionTree& tree : played.trees) {
    // For each node whose children are the subject's effects, the calls that lead to those.
    std::map<NodeIndex, std::vector<const Json*>> holders;
    for (NodeIndex place = 0; place < tree.nodes.size(); ++place) {
      const Node& node = tree.nodes[place];
      const std::string& action = node.action->full_id;
      const bool is_trigger = action == "std:trigger";
      const auto holder = holders.find(is_trigger ? node.cause : node.parent);
      if (action == "std:cast" && is_subject(node) &&
          (observed.casts == 0 || node.move == observed.move)) {
        holders[place] = {};
        observed.move = node.move;
        ++observed.casts;
      } else if (holder == holders.end() || node.site == nullptr) {
        continue;
      } else if (action == "std:batch" || (is_trigger && node.site->find("effects") == nullptr &&
                                           node.site->find("defer") != nullptr)) {
        holders[place] = holder->second;
      } else if (!is_trigger && has_plain_nodes(*node.action)) {
        std::vector<const Json*> sites = holder->second;
        sites.push_back(node.site);
        read_node(tree, place, sites, observed);
        if (!node.action->body["effects"].items().empty()) {
          holders[place] = std::move(sites);
        }
      }
    }
  }
  return observed;
}

void compare(const Preview& preview, Observed observed, bool is_whole, ShownNumbers& report) {
  NumbersByKey shown = shown_in(preview);
  for (const auto& [key, runs] : observed.numbers) {
    shown.try_emplace(key);
  }
  for (const Preview::Number& number : preview.unknown) {
    shown.erase(key_of(number));
  }
  for (const auto& [key, runs] : shown) {
    const std::vector<int> promised = flattened(runs);
    const std::vector<int> used = flattened(observed.numbers[key]);
    const auto [unused, unshown] = std::ranges::mismatch(promised, used);
    // A roll may have it cast again.
    const bool holds =
        (unused == promised.end() && (unshown == used.end() || observed.casts > 1)) ||
        (unshown == used.end() && !is_whole);
    report.compared += static_cast<int>(unused - promised.begin());
    if (!holds) {
      report.failures.push_back(
          {fmt::format("this effect's {} was shown as [{}], but came to [{}]", key.second,
                       fmt::join(promised, ", "), fmt::join(used, ", ")),
           key.first.back()->where()});
    }
  }
}

/// Nothing if the rules fault, which giving the command itself will report.
std::optional<Played> play_on(Battle copy, Command command) {
  Played played;
  const int turn = copy.turn();
  const int seats = copy.encounter().seats();
  for (int ended = 0; ended < seats; ++ended) {
    // An intent is for the heroes ending their turns in order.
    command.hero = command.kind == Command::Kind::end ? copy.next_hero().value_or(0) : command.hero;
    Result<ActionTree> tree = copy.apply(command);
    if (!tree) {
      return std::nullopt;
    }
    played.trees.push_back(*std::move(tree));
    if (command.kind != Command::Kind::end || copy.turn() != turn || copy.choice() != nullptr ||
        copy.outcome() != Outcome::ongoing) {
      break;
    }
  }
  played.is_whole = copy.choice() == nullptr && copy.outcome() != Outcome::loss;
  return played;
}

void check_intents(const Battle& battle, const Played& played, ShownNumbers& report) {
  for (const auto& [unit, forecast] : rules::forecast_turn(battle.match()).moves) {
    if (!forecast.is_sure) {
      continue;
    }
    const UnitId actor = battle.match().state().public_id(unit);
    const Preview& preview = forecast.preview;
    const Observed observed =
        observe(played, [&](const Node& cast) { return !cast.card && cast.source == actor; });
    const auto is_unshown = [&](UnitId target) {
      return target.side != actor.side && std::ranges::count(preview.targets, target) == 0;
    };
    if (played.is_whole && observed.move != preview.move) {
      report.failures.push_back({fmt::format("{} showed the move '{}', but made '{}'",
                                             to_string(actor), preview.move, observed.move)});
    } else if (observed.casts == 1 && std::ranges::any_of(observed.targets, is_unshown)) {
      report.failures.push_back(
          {fmt::format("{} reached a unit that its intent did not show", to_string(actor))});
    } else {
      compare(preview, observed, played.is_whole, report);
    }
  }
}

ShownNumbers check_once(const Battle& battle, const Command& command) {
  ShownNumbers report;
  const std::optional<Played> played = play_on(battle, command);
  if (played && command.kind == Command::Kind::end) {
    check_intents(battle, *played, report);
  } else if (played) {
    const rules::State& state = battle.match().state();
    const rules::Card card = state.find(*command.copy);
    const rules::Forecast forecast = rules::forecast_play(
        battle.match(), card, command.target ? state.find(*command.target) : rules::kNoUnit,
        rules::picks_of(battle.match(), card, command.all_targets()));
    if (forecast.is_sure) {
      compare(forecast.preview,
              observe(*played, [&](const Node& cast) { return cast.card == command.copy; }),
              played->is_whole, report);
    }
  }
  return report;
}

}  // namespace

ShownNumbers check_shown_numbers(const Battle& battle, const Command& command) {
  constexpr std::uint64_t kOtherRolls = 8;
  if (command.kind != Command::Kind::end &&
      (command.kind != Command::Kind::play || !command.copy)) {
    return {};
  }
  ShownNumbers report = check_once(battle, command);
  // A rule may look at an intent that was rolled on the way. Then other rolls give other numbers.
  for (std::uint64_t seed = 1; seed <= kOtherRolls && !report.failures.empty(); ++seed) {
    Battle other = battle;
    other.resample(seed);
    if (check_once(other, command).failures.empty()) {
      return {};
    }
  }
  return report;
}

}  // namespace cardtree
