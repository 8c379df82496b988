#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/bot.hpp"
#include "cardtree/replay.hpp"
#include "core/battle/hash.hpp"
#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/check.hpp"
#include "core/compiler/definitions.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/load.hpp"
#include "core/replay/definitions.hpp"
#include "core/replay/difference.hpp"
#include "core/replay/format.hpp"

/// What each fuzz target does with one input. The tests run past findings through the same code.
namespace cardtree::fuzz {

/// Most inputs get the quick treatment: a small std, and a few commands. One in `kThoroughShare`,
/// picked by its bytes, gets the real std, previews, a recording and its verification.
enum class Depth : std::uint8_t { quick, thorough };
inline constexpr std::size_t kThoroughShare = 64;

inline Depth depth_for(std::string_view text) {
  return std::hash<std::string_view>{}(text) % kThoroughShare == 0 ? Depth::thorough : Depth::quick;
}

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const std::string& what) {
  if (!holds) {
    std::fprintf(stderr, "broken: %s\n", what.c_str());
    std::abort();
  }
}

/// Errors must be printable, whatever the input.
template <typename T>
bool accepted(const Result<T>& result) {
  require(static_cast<bool>(result) == to_string(result.errors()).empty(), "a silent failure");
  return static_cast<bool>(result);
}

inline const Json& std_rules() {
  static const Json kRules = [] {
    const std::vector<std::filesystem::path> folders{CARDTREE_DATA_DIR "/sample"};
    const Content content = *Content::load(folders, {CARDTREE_DATA_DIR});
    const Json excerpt = content.excerpt(rules_definitions(content)).front();
    return *parse_json(to_string(excerpt), "std");
  }();
  return kRules;
}

inline const Json& small_std() {
  static const Json kRules = *read_json(CARDTREE_SOURCE_DIR "/tests/fuzz/small_std.json");
  return kRules;
}

inline void check_state(const Battle& battle, const Snapshot& followed) {
  const std::vector<std::string> broken = battle.broken_invariants();
  require(broken.empty(), broken.empty() ? "" : broken.front());
  require(followed == battle.snapshot(), "the changes do not lead to the state");
}

inline void look_at_everything(const Battle& battle, const Snapshot& followed) {
  check_state(battle, followed);
  for (const CardId card : followed.heroes.front().zone("hand")) {
    const std::vector<UnitId> targets = battle.targets(card);
    static_cast<void>(
        battle.preview(card, targets.empty() ? std::nullopt : std::optional{targets[0]}));
  }
  for (const UnitId enemy : followed.enemy_row) {
    static_cast<void>(battle.preview_intent(enemy));
  }
}

inline void play_quickly(const Encounter& encounter) {
  Result<Opening> opening = Battle::start(encounter, 1);
  if (!accepted(opening)) {
    return;
  }
  Battle& battle = opening->battle;
  Battle trial = battle;
  Result<ActionTree> tree = std::move(opening->tree);
  Bot bot{{}, 1};
  for (int commands = 0; accepted(tree); ++commands) {
    for (const Change& change : tree->changes) {
      opening->before.apply(change);
    }
    const std::optional<Command> command = bot.next(battle);
    if (!command || commands >= 5 || tree->nodes.size() > 200) {
      break;
    }
    // Recording a runaway loop up to the limit would take as long as hundreds of inputs.
    if (trial = battle; !accepted(trial.apply(*command, Detail::none))) {
      break;
    }
    tree = battle.apply(*command);
  }
  check_state(battle, opening->before);
}

inline void play_thoroughly(const Encounter& encounter) {
  Result<Recording> recording = Recording::start(encounter, 1);
  if (!accepted(recording)) {
    return;
  }
  Snapshot followed = recording->opening().before;
  Result<ActionTree> tree = recording->opening().tree;
  Bot bot{{}, 1};
  while (accepted(tree)) {
    for (const Change& change : tree->changes) {
      followed.apply(change);
    }
    look_at_everything(recording->battle(), followed);
    const std::optional<Command> command = bot.next(recording->battle());
    if (!command || recording->commands() >= 10 || tree->nodes.size() > 2000) {
      break;
    }
    tree = recording->apply(*command);
  }
  require(step_hash(recording->battle()) == recording->steps().back().hash,
          "a fault changed the battle");
  const Result<void> verified = verify(recording->replay());
  require(static_cast<bool>(verified), to_string(verified.errors()));
}

inline Result<Content> load_on_std(Json pack, Depth depth) {
  std::vector<PackSource> sources(2);
  sources[0].documents.push_back(depth == Depth::quick ? small_std() : std_rules());
  sources[1].documents.push_back(std::move(pack));
  Diagnostics faults;
  const Content content{assemble(std::move(sources), {}, faults)};
  return has_errors(faults) ? Result<Content>{faults} : content;
}

inline void exercise_pack(std::string_view text, Depth depth) {
  Result<Json> pack = parse_json(text, "pack.json");
  const Result<Content> content = pack ? load_on_std(*std::move(pack), depth) : pack.errors();
  if (!accepted(content)) {
    return;
  }
  // Linking compiles what a battle reaches, and the check all the rest too.
  const std::vector<const Definition*>& battles = content->all(Section::battles);
  if (depth == Depth::thorough || battles.empty()) {
    Diagnostics faults;
    check_rules(*content, faults);
    static_cast<void>(to_string(faults));
  }
  // A replay's rules are linked whatever that check would say, so these are too.
  if (!battles.empty()) {
    if (const auto encounter = Encounter::link(*content, battles.back()->full_id);
        accepted(encounter)) {
      depth == Depth::quick ? play_quickly(*encounter) : play_thoroughly(*encounter);
    }
  }
}

/// A pack with a card that has these keys.
inline std::string pack_with_card(const std::string& keys) {
  return R"({"pack": {"id": "p", "format": 1}, "variables": {"rage": {}},
    "statuses": {"thorns": {}}, "keywords": {"exhaust": {}},
    "cards": {"jab": {"type": "attack", "target": "enemy", "effects": [{"attack": 2}]},
              "it": {"target": "enemy", )" +
         keys + R"(}},
    "enemies": {"rat": {"hp": 9, "statuses": {"thorns": 1}, "moves": {"bite": {"effects": [{"attack": 3}]}}}},
    "battles": {"b": {"heroes": [{"hp": 20, "deck": ["it", "it", "jab", "it"]}], "enemies": ["rat", "rat"]}}})";
}

/// Compiles expressions alone, where nearly every name is in reach, and with std linked only once.
class ExpressionChecker {
 public:
  static bool accepts(std::string_view text) {
    // A program only grows, so a new one is made now and then.
    static std::unique_ptr<ExpressionChecker> checker;
    if (!checker || checker->program_.expression_store.size() > 20'000) {
      checker = std::make_unique<ExpressionChecker>();
    }
    return checker->check(text);
  }

  ExpressionChecker() { require(compiler::link_built_ins(linker_), "std does not link"); }

 private:
  static const Content& content() {
    static const Content kContent =
        *load_on_std(*parse_json(pack_with_card(""), "pack.json"), Depth::thorough);
    return kContent;
  }

  bool check(std::string_view text) {
    const Result<Json> value = parse_json(to_string(Json{text}), "expression");
    if (!accepted(value)) {
      return false;
    }
    faults_.clear();
    const compiler::Host host{.is = compiler::Host::Is::card};
    compiler::Scope scope{.linker = linker_, .host = host};
    scope.event = &linker_.action(*content().find(Section::actions, "attack"));
    scope.sees_results = scope.has_target = scope.has_x = true;
    compiler::compile(scope, *value);
    static_cast<void>(to_string(faults_));
    return !has_errors(faults_);
  }

  Diagnostics faults_;
  rules::Program program_{content()};
  compiler::Linker linker_{program_, faults_};
};

/// The first byte picks where the expression stands.
inline void exercise_expression(std::string_view text, Depth depth) {
  static const std::vector<std::string> kPlaces{
      R"("effects": [{"attack": @}])",
      R"("effects": [{"damage": 1, "to": @}])",
      R"("effects": [{"for": @, "effects": [{"block": 1}]}])",
      R"("effects": [{"choose": @, "as": "pick"}, {"upgrade": "pick"}])",
      R"("effects": [{"let": "n", "be": @}, {"if": "n", "then": [{"block": 1}]}])",
      R"("cost": @)",
      R"("modifiers": [{"on": "attack", "multiply": @}])",
      R"("triggers": [{"after": "attack", "if": @, "effects": [{"block": 1}]}])"};
  if (text.empty() || !ExpressionChecker::accepts(text.substr(1))) {
    return;
  }
  std::string keys = kPlaces[static_cast<unsigned char>(text.front()) % kPlaces.size()];
  keys.replace(keys.find('@'), 1, to_string(Json{text.substr(1)}));
  exercise_pack(pack_with_card(keys), depth);
}

inline void exercise_replay(std::string_view text) {
  const Result<Json> json = parse_json(text, "replay.json", kReplayJson);
  const Result<Replay> replay = json ? replay_from_json(*json) : json.errors();
  if (!accepted(replay)) {
    return;
  }
  accepted(verify(*replay));
  // A changed replay seldom keeps its hashes, so also play it as `verify --update` does.
  const Result<Content> content = stored_content(*replay);
  const Result<Replay> renewed = content ? record_again(*replay, *content) : content.errors();
  if (accepted(renewed)) {
    const Result<Json> written = parse_json(to_string(to_json(*renewed)), "again", kReplayJson);
    const Result<Replay> read = written ? replay_from_json(*written) : written.errors();
    const Result<void> verified = read ? verify(*read) : read.errors();
    require(static_cast<bool>(verified), to_string(verified.errors()));
  }
}

}  // namespace cardtree::fuzz
