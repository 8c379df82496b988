#include "cardtree/bot.hpp"

#include <fmt/core.h>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/battle_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "core/bots/policies.hpp"
#include "core/content/schema.hpp"
#include "core/replay/format.hpp"

namespace cardtree::c_api {
namespace {

struct BotObject {
  using Handle = cardtree_bot;
  static constexpr char kName[] = "a bot";

  BotObject(const BotOptions& options, std::uint64_t seed) : bot(options, seed) {}

  std::mutex mutex;
  Bot bot;
};

[[noreturn]] void bad_bot_option(const Json& value, std::string message) {
  fail_with(CARDTREE_BAD_INPUT, {{std::move(message), value.where()}});
}

BotKind bot_kind(const Json& name) {
  const std::optional<BotKind> kind = parse_bot(name.text());
  if (!kind) {
    bad_bot_option(
        name,
        fmt::format("unknown bot '{}'; there are random, greedy, learned and search", name.text()));
  }
  return *kind;
}

int number_between(const Json& value, int least, int most) {
  const std::int64_t number = value.integer().value_or(-1);
  if (number < least || number > most) {
    bad_bot_option(value, fmt::format("this must be from {} to {}", least, most));
  }
  return static_cast<int>(number);
}

BotOptions bot_options_argument(const char* kind, const char* text) {
  const Schema schema{"a bot's options",
                      {{.name = "playouts", .form = Form::integer},
                       {.name = "enemy_bot", .form = Form::string},
                       {.name = "training", .form = Form::integer},
                       {.name = "training_seed"}}};
  BotOptions options{.kind = bot_kind(text_argument(kind, "kind"))};
  const Json json = text != nullptr ? json_argument(text, "options", schema) : Json{};
  if (const Json& playouts = json["playouts"]; !playouts.is_null()) {
    options.playouts = number_between(playouts, 1, 10'000'000);
  }
  if (const Json& enemy_bot = json["enemy_bot"]; !enemy_bot.is_null()) {
    options.enemy_kind = bot_kind(enemy_bot);
  }
  if (const Json& training = json["training"]; !training.is_null()) {
    options.training = number_between(training, 0, 2'000'000'000);
  }
  if (const Json& seed = json["training_seed"]; !seed.is_null()) {
    if (!seed_from_json(seed)) {
      bad_bot_option(seed, "a seed must be a whole number from 0 to 2^64 - 1");
    }
    options.training_seed = *seed_from_json(seed);
  }
  return options;
}

/// A copy for a bot to think on, so that the battle need not stay locked.
Battle battle_for_bot(cardtree_battle* handle, std::int32_t viewer) {
  const Locked<BattleObject> object{handle};
  const Battle& seen = object->seen_by(viewer);
  // A share cannot try out the answers to a choice. They name no card by its number, and a bot
  // looks at no more of a whole battle than its seat sees.
  return seen.choice() != nullptr ? object->recording().battle() : seen;
}

std::optional<Command> command_for(Bot& bot, const Battle& battle, std::int32_t viewer) {
  if (viewer == CARDTREE_WHOLE_BATTLE || battle.next_hero() == viewer) {
    return bot.next(battle);
  }
  if (viewer == CARDTREE_SPECTATOR || battle.legal_commands(viewer).empty() ||
      bots::is_past_the_caps(battle)) {
    return std::nullopt;
  }
  return bot.decide(battle, viewer);
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_bot_new(const char* kind, const char* options, uint64_t seed,
                                 cardtree_bot** out) {
  return giving(__func__, out, [&] {
    return give_handle(std::make_shared<BotObject>(bot_options_argument(kind, options), seed));
  });
}

cardtree_status cardtree_bot_decide(cardtree_bot* bot, cardtree_battle* battle, int32_t viewer,
                                    const char** out) {
  return giving(__func__, out, [&] {
    const Locked<BotObject> object{bot};
    const std::optional<Command> command =
        command_for(object->bot, battle_for_bot(battle, viewer), viewer);
    return command ? give_text(to_string(*command)) : nullptr;
  });
}
