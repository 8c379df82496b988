#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/bot.hpp"
#include "cardtree/replay.hpp"
#include "core/compiler/check.hpp"
#include "core/replay/definitions.hpp"
#include "core/replay/difference.hpp"
#include "core/replay/format.hpp"

/// What each fuzz target does with one input. The tests run past findings through the same code.
namespace cardtree::fuzz {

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

inline void look_at_everything(const Battle& battle, const Snapshot& followed) {
  const std::vector<std::string> broken = battle.broken_invariants();
  require(broken.empty(), broken.empty() ? "" : broken.front());
  require(followed == battle.snapshot(), "the changes do not lead to the state");
  for (const CardId card : followed.heroes.front().zone("hand")) {
    const std::vector<UnitId> targets = battle.targets(card);
    static_cast<void>(
        battle.preview(card, targets.empty() ? std::nullopt : std::optional{targets[0]}));
  }
  for (const UnitId enemy : followed.enemy_row) {
    static_cast<void>(battle.preview_intent(enemy));
  }
}

inline void play_briefly(const Encounter& encounter) {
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
  require(recording->battle().hash() == recording->steps().back().hash,
          "a fault changed the battle");
  const Result<void> verified = verify(recording->replay());
  require(static_cast<bool>(verified), to_string(verified.errors()));
}

inline void load_and_play(const Json& pack) {
  const Result<Content> content = Content::from_json(std::vector{std_rules(), pack});
  if (!accepted(content)) {
    return;
  }
  Diagnostics faults;
  check_rules(*content, faults);
  static_cast<void>(to_string(faults));
  // A replay's rules are linked without that check, so these are too.
  const std::vector<const Definition*>& battles = content->all(Section::battles);
  if (!battles.empty()) {
    if (const auto encounter = Encounter::link(*content, battles.back()->full_id);
        accepted(encounter)) {
      play_briefly(*encounter);
    }
  }
}

inline void exercise_pack(std::string_view text) {
  if (const Result<Json> pack = parse_json(text, "pack.json"); accepted(pack)) {
    load_and_play(*pack);
  }
}

/// The first byte picks where the expression stands.
inline void exercise_expression(std::string_view text) {
  static const std::vector<std::string> kPlaces{
      R"("effects": [{"attack": @}])",
      R"("effects": [{"damage": 1, "to": @}])",
      R"("effects": [{"for": @, "effects": [{"block": 1}]}])",
      R"("effects": [{"choose": @, "as": "pick"}, {"discard": "pick"}])",
      R"("effects": [{"let": "n", "be": @}, {"if": "n", "then": [{"block": 1}]}])",
      R"("cost": @)",
      R"("modifiers": [{"on": "attack", "multiply": @}])",
      R"("triggers": [{"after": "attack", "if": @, "effects": [{"block": 1}]}])"};
  if (text.empty()) {
    return;
  }
  std::string keys = kPlaces[static_cast<unsigned char>(text.front()) % kPlaces.size()];
  keys.replace(keys.find('@'), 1, to_string(Json{text.substr(1)}));
  exercise_pack(R"({"pack": {"id": "p", "format": 1}, "variables": {"rage": {}},
    "cards": {"jab": {"type": "attack", "target": "enemy", "effects": [{"attack": 2}]},
              "it": {"target": "enemy", )" +
                keys + R"(}},
    "enemies": {"rat": {"hp": 9, "statuses": {"thorns": 1}, "moves": {"bite": {"effects": [{"attack": 3}]}}}},
    "battles": {"b": {"heroes": [{"hp": 20, "deck": {"it": 3, "jab": 3}}], "enemies": ["rat", "rat"]}}})");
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
