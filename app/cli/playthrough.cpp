#include "app/cli/playthrough.hpp"
#include "app/cli/console.hpp"
#include "core/bots/policies.hpp"
#include "core/bots/thinker.hpp"
#include "core/replay/replay_file.hpp"

#include <fmt/core.h>

#include <utility>

#include "cardtree/bot.hpp"
#include "cardtree/output.hpp"
#include "cardtree/replay.hpp"
#include "cardtree/share.hpp"

namespace cardtree::app {
namespace {

Result<void> give(Playthrough& played, const Command& command) {
  const Result<ActionTree> tree = played.battle.apply(command, Detail::none);
  played.given.push_back(command);
  if (!tree) {
    return blame_command(played.given.size(), command, tree.errors());
  }
  return {};
}

/// Replaces the battle, its start and its commands by the viewer's share. They have been carried
/// out once, so none can fail.
void keep_only_share(Playthrough& played, const Encounter& encounter, Viewer viewer) {
  Opening opening = *Battle::start(encounter, played.seed);
  Share share{opening, viewer};
  played.commands.clear();
  for (const Command& command : played.given) {
    ActionTree tree = *opening.battle.apply(command);
    played.commands.push_back(share.follow(command, std::move(tree), opening.battle).command);
  }
  played.viewer = viewer;
  played.before = share.opening().before;
  played.battle = share.battle();
}

Result<void> give_all(Playthrough& played, const std::vector<Command>& script,
                      const BattleOptions& options) {
  for (const Command& command : script) {
    if (Result<void> given = give(played, command); !given) {
      return given;
    }
  }
  if (const std::optional<BotOptions> chosen = bot_options(options.bot, options.playouts)) {
    const auto policy = options.bot_flags.read_policy();
    if (!policy) {
      return policy.errors();
    }
    Bot bot{options.bot_flags.added_to(*chosen), played.seed};
    bot.thinker().use(*policy);
    train_in_sight(bot, played.battle.encounter());
    while (const std::optional<Command> command = bot.next(played.battle)) {
      if (Result<void> given = give(played, *command); !given) {
        return given;
      }
    }
    if (played.battle.outcome() == Outcome::ongoing) {
      report({{.message = "the bot gave up: " + bots::why_given_up(played.battle),
               .severity = Severity::warning}});
    }
  }
  return {};
}

/// If the last command faults, it is recorded too, for `shrink`. If it is refused, the file is left
/// as it was, so that a typo in `--do` spoils no earlier recording.
Result<void> record(const Playthrough& played, const Encounter& encounter,
                    const std::filesystem::path& file) {
  Result<Recording> recording = Recording::start(encounter, played.seed);
  if (!recording) {
    return recording.errors();
  }
  for (const Command& command : played.given) {
    if (!recording->apply(command) && !recording->fault()) {
      return {};
    }
  }
  return ReplayFile{file}.write(*recording);
}

}  // namespace

Result<Playthrough> play_through(const BattleOptions& options) {
  if (options.bot.empty() && options.bot_flags.any()) {
    return Diagnostic{.message =
                          "--enemy-bot, --training, --training-seed and --policy need --bot"};
  }
  const Result<std::vector<Command>> script = parse_commands(options.script);
  if (!script) {
    return script.errors();
  }
  const Result<Content> content = load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  if (const Result<void> spoken = check_language(*content, options.lang); !spoken) {
    return spoken.errors();
  }
  const Result<Encounter> encounter =
      Encounter::link(*content, options.battle, options.party.overrides());
  if (!encounter) {
    return encounter.errors();
  }
  if (const Result<void> seated = check_viewer(*encounter, options.viewer); !seated) {
    return seated.errors();
  }
  const std::uint64_t seed = options.seed.value_or(0);
  Result<Opening> opening = Battle::start(*encounter, seed, Detail::none);
  if (!opening) {
    return opening.errors();
  }

  Playthrough played{std::move(opening->battle), seed, std::move(opening->before)};
  played.first_encounter = *encounter;
  Diagnostics errors = give_all(played, *script, options).errors();
  if (!options.record.empty()) {
    const Result<void> recorded = record(played, *encounter, options.record);
    errors.insert(errors.end(), recorded.errors().begin(), recorded.errors().end());
  }
  if (!errors.empty()) {
    return errors;
  }
  played.commands = played.given;
  if (options.viewer) {
    keep_only_share(played, *encounter, *options.viewer);
  }
  return played;
}

Result<void> for_each_tree(const Playthrough& played, Detail detail, const TreeVisitor& visit) {
  Result<Opening> opening = Battle::start(played.first_encounter.value(), played.seed, detail);
  if (!opening) {
    return opening.errors();
  }
  Battle& battle = opening->battle;
  std::optional<Share> share;
  if (played.viewer) {
    share.emplace(*opening, *played.viewer);
    opening->tree = share->opening().tree;
  }
  visit(0, std::move(opening->tree), share ? share->battle() : battle);
  std::size_t place = 0;
  for (const Command& command : played.given) {
    Result<ActionTree> tree = battle.apply(command, detail);
    if (!tree) {
      return blame_command(place + 1, command, tree.errors());
    }
    ActionTree shown =
        share ? share->follow(command, *std::move(tree), battle).tree : *std::move(tree);
    visit(++place, std::move(shown), share ? share->battle() : battle);
  }
  return {};
}

Diagnostics blame_command(std::size_t number, const Command& command, Diagnostics errors) {
  errors.front().message =
      fmt::format("command {}, '{}': {}", number, to_string(command), errors.front().message);
  return errors;
}

Json summary_json(const Playthrough& played) {
  Json json = to_json(played.battle, played.hash());
  if (!played.viewer) {
    json.set("seed", std::to_string(played.seed));
  }
  Json& commands = json.set("commands", Json::array());
  for (const Command& command : played.commands) {
    commands.push(to_string(command));
  }
  return json;
}

}  // namespace cardtree::app
