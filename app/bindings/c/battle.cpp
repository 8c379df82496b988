#include <fmt/core.h>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/battle_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "app/bindings/c/state_json.hpp"
#include "app/bindings/c/words_json.hpp"
#include "cardtree/output.hpp"
#include "core/replay/format.hpp"

namespace cardtree::c_api {
namespace {

void keep_first_commands(Replay& replay, std::int32_t commands) {
  const auto stored = std::ssize(replay.steps) - 1;
  if (commands < 0 || commands > stored) {
    misuse(fmt::format("'commands' is {}, and the replay has {}", commands, stored));
  }
  replay.steps.resize(static_cast<std::size_t>(commands) + 1);
  replay.fault.reset();
}

std::string replay_file_text(const Recording& recording) {
  std::string text = to_string(to_json(recording.replay()), JsonLayout::readable);
  if (recording.commands() > kMaxReplayCommands || text.size() > kReplayJson.max_bytes) {
    throw Failure{CARDTREE_FAULT,
                  fmt::format("the battle is past a replay's limit of {} commands or {} MiB",
                              kMaxReplayCommands, kReplayJson.max_bytes >> 20U)};
  }
  return text;
}

Json legal_json(const Battle& seen, std::int32_t viewer) {
  Json legal = Json::array();
  for (int seat = 0; seat < seen.encounter().seats(); ++seat) {
    if (viewer == seat || viewer == CARDTREE_WHOLE_BATTLE) {
      for (const Command& command : seen.legal_commands(seat)) {
        legal.push(to_string(command));
      }
    }
  }
  return legal;
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_battle_start(cardtree_content* content, const char* id,
                                      const char* overrides, uint64_t seed, cardtree_battle** out) {
  return giving(__func__, out, [&] {
    const auto packs = object_of<ContentObject>(content);
    const std::string_view name = text_argument(id, "id");
    const Encounter encounter = packs->encounter(
        name, overrides != nullptr ? json_argument(overrides, "overrides") : Json{});
    return give_handle(std::make_shared<BattleObject>(
        packs, packs->writers(), value_or_fail(Recording::start(encounter, seed), CARDTREE_FAULT)));
  });
}

cardtree_status cardtree_battle_load(cardtree_content* content, const char* replay,
                                     int32_t commands, cardtree_battle** out) {
  return giving(__func__, out, [&] {
    const auto packs = object_of<ContentObject>(content);
    Replay read = value_or_fail(replay_from_json(json_argument(replay, "replay", kReplayJson)));
    if (commands != CARDTREE_ALL_COMMANDS) {
      keep_first_commands(read, commands);
    }
    const Content rules = value_or_fail(stored_content(read, {.natives = packs->natives()}));
    return give_handle(
        std::make_shared<BattleObject>(packs, std::make_shared<Writers>(rules, packs->content()),
                                       value_or_fail(Recording::resume(read, rules))));
  });
}

cardtree_status cardtree_battle_save(cardtree_battle* battle, const char** out) {
  return giving(__func__, out, [&] {
    return give_text(replay_file_text(Locked<BattleObject> { battle } -> recording()));
  });
}

cardtree_status cardtree_battle_copy(cardtree_battle* battle, cardtree_battle** out) {
  return giving(__func__, out, [&] {
    return give_handle(std::make_shared<BattleObject>(*Locked<BattleObject>{battle}));
  });
}

cardtree_status cardtree_battle_state(cardtree_battle* battle, int32_t viewer, const char** out) {
  return giving(__func__, out, [&] {
    const Locked<BattleObject> object{battle};
    const Battle& seen = object->seen_by(viewer);
    const std::string hash = viewer == CARDTREE_WHOLE_BATTLE ? seen.hash() : seen.seen_hash();
    return give_json(state_json(seen, hash, object->recording().commands()));
  });
}

cardtree_status cardtree_battle_legal(cardtree_battle* battle, int32_t viewer, const char** out) {
  return giving(__func__, out, [&] {
    return give_json(legal_json(Locked<BattleObject> { battle } -> seen_by(viewer), viewer));
  });
}

cardtree_status cardtree_battle_apply(cardtree_battle* battle, int32_t viewer, const char* command,
                                      const char** out) {
  const char* unwanted = nullptr;
  return giving(__func__, out != nullptr ? out : &unwanted, [&] {
    const Locked<BattleObject> object{battle};
    const ActionTree tree = object->apply(viewer, command_argument(command, "command", viewer));
    // Making a tree takes more stack than its JSON does, so this needs no check of its own.
    return out != nullptr ? give_json(to_json(tree)) : nullptr;
  });
}

cardtree_status cardtree_battle_preview(cardtree_battle* battle, int32_t viewer, const char* play,
                                        const char* language, const char** out) {
  return giving(__func__, out, [&] {
    const Locked<BattleObject> object{battle};
    const Battle& seen = object->seen_by(viewer);
    return give_json(
        preview_json(seen, command_argument(play, "play", viewer), object->writer(language)));
  });
}

cardtree_status cardtree_battle_captions(cardtree_battle* battle, int32_t viewer,
                                         const char* language, const char** out) {
  return giving(__func__, out, [&] {
    const Locked<BattleObject> object{battle};
    return give_json(captions_json(object->seen_by(viewer), object->writer(language)));
  });
}
