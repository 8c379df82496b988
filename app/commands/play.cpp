#include <algorithm>

#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "app/window/game.hpp"
#include "core/session/saves.hpp"
#include "core/text/check_texts.hpp"
#include "view/looks/art.hpp"
#include "view/ui/screens/menu_entries.hpp"

namespace cardtree::app {
namespace {

struct PlayOptions {
  BattleOptions battle{};
  std::filesystem::path replay{};
  std::string opponent = "search";
  bool menu = false;
  bool workbench = false;

  void describe(Flags& flags) {
    flags.add("BATTLE", battle.battle,
              "A battle, run or gauntlet; without one, `sample` or the menu");
    add_pack_flag(flags, battle.packs);
    battle.party.describe(flags);
    add_seed_flag(flags, battle.seed);
    add_do_flag(flags, battle.script);
    add_bot_flag(flags, battle.bot);
    std::vector<std::string> opponents = bot_names();
    opponents.emplace_back("person");
    flags.add("--opponent", opponent, "Who plays the other side of a duel; search by default")
        .one_of(opponents);
    add_playouts_flag(flags, battle.playouts);
    add_record_flag(flags, battle.record);
    add_lang_flag(flags, battle.lang);
    add_json_flag(flags, battle.json);
    flags.add("--replay", replay, "Show this replay instead of playing");
    add_viewer_flag(flags, battle.viewer);
    flags.add("--menu", menu, "Start at the menu");
    flags.add("--workbench", workbench, "Start in the workbench");
  }

  /// Whether any flag says how a battle is to go.
  [[nodiscard]] bool directs_a_battle() const {
    return !battle.battle.empty() || !battle.script.empty() || !battle.bot.empty() ||
           !battle.party.overrides().is_null();
  }
};

/// `sample` if there is one, else the only battle if there is but one and no run.
const Definition* default_battle(const Content& content) {
  const std::vector<const Definition*>& all = content.all(Section::battles);
  const Definition* sample = content.find(Section::battles, "sample");
  return sample == nullptr && all.size() == 1 && content.all(Section::runs).empty() ? all.front()
                                                                                    : sample;
}

Result<const Definition*> find_entry(const Content& content, const std::string& id) {
  if (id.empty()) {
    const Definition* battle = default_battle(content);
    return battle != nullptr ? Result<const Definition*>{battle}
                             : Diagnostic{"name the battle to play"};
  }
  for (const Section section : {Section::battles, Section::runs, Section::gauntlets}) {
    if (const Definition* found = content.find(section, id)) {
      return found;
    }
  }
  return Encounter::link(content, id).errors();
}

/// The battle that the command line names, after its `--do` commands.
Result<LocalBattle> first_battle(const Content& content, const BattleOptions& options) {
  const Result<const Definition*> entry = find_entry(content, options.battle);
  const auto commands = entry ? parse_commands(options.script) : entry.errors();
  Result<LocalBattle> local =
      commands ? start_local_battle(content, **entry, nullptr, options.seed.value_or(fresh_seed()),
                                    options.party.overrides())
               : commands.errors();
  for (std::size_t i = 0; local && i < commands->size(); ++i) {
    if (const auto applied = local->recording.apply((*commands)[i]); !applied) {
      Diagnostics errors = applied.errors();
      errors.front().message = "command " + std::to_string(i + 1) + ", '" +
                               to_string((*commands)[i]) + "': " + errors.front().message;
      return errors;
    }
  }
  return local;
}

/// What the window starts with: a replay, a battle, or the menu if it has neither.
struct Start {
  std::optional<Recording> replay{};
  std::optional<LocalBattle> local{};
};

Result<Start> prepare_start(const Content& content, const Looks& looks,
                            const PlayOptions& options) {
  if (!options.replay.empty()) {
    Result<Save> save = load_save(options.replay, content);
    const Result<void> seated =
        save ? check_viewer(save->recording.battle().encounter(), options.battle.viewer)
             : save.errors();
    return seated ? Result<Start>{Start{.replay = std::move(save->recording)}} : seated.errors();
  }
  const bool needs_battle = options.directs_a_battle() || options.workbench;
  const auto listed = gui::menu_entries(content, view::theme_of(looks).menu);
  if (options.menu || (!needs_battle && std::ranges::count(listed, default_battle(content)) == 0)) {
    return Start{};
  }
  Result<LocalBattle> local = first_battle(content, options.battle);
  return local ? Result<Start>{Start{.local = *std::move(local)}} : local.errors();
}

Result<Content> load_for_play(const BattleOptions& options) {
  Result<Content> content = load_packs(options.packs);
  if (!content) {
    return content;
  }
  const Result<void> spoken = check_language(*content, options.lang);
  const Diagnostics faults = spoken ? check_gauntlets(*content) : spoken.errors();
  return faults.empty() ? content : faults;
}

void print_last_battle(const Recording& recording) {
  Playthrough played{.battle = recording.battle(), .seed = recording.seed()};
  for (const Replay::Step& step : std::span{recording.steps()}.subspan(1)) {
    played.commands.push_back(*step.command);
  }
  print_json(summary_json(played));
}

Result<Exit> run_play(const PlayOptions& options) {
  const BattleOptions& battle = options.battle;
  if (!options.replay.empty() &&
      (options.directs_a_battle() || options.menu || battle.seed || !battle.record.empty())) {
    return wrong_usage(
        "--replay cannot go with BATTLE, --hero, --difficulty, --do, --bot, --seed, --record or "
        "--menu");
  }
  if (battle.viewer && options.replay.empty()) {
    return wrong_usage("--viewer goes with --replay; a player sees the share of its own seat");
  }
  if (options.menu && options.directs_a_battle()) {
    return wrong_usage("--menu cannot go with BATTLE, --hero, --difficulty, --do or --bot");
  }
  const Result<Content> content = load_for_play(battle);
  const Result<Looks> looks = content ? Looks::load(*content) : content.errors();
  Result<Start> start = looks ? prepare_start(*content, *looks, options) : looks.errors();
  const auto window = start ? Window::open(battle.lang) : start.errors();
  if (!window) {
    return window.errors();
  }
  report(looks->warnings());
  if (battle.lang.empty()) {
    report(text::check_translation(*content, (*window)->ui().settings.language));
  }

  const auto bot = parse_bot(battle.bot);
  const auto opponent = parse_bot(options.opponent);
  Game game{**window,
            *content,
            *looks,
            {.packs = battle.packs,
             .seed = battle.seed,
             .bot = bot ? std::optional{BotOptions{*bot, battle.playouts}} : std::nullopt,
             .record_file = battle.record,
             .workbench = options.workbench,
             .viewer = battle.viewer,
             .opponent =
                 opponent ? std::optional{BotOptions{*opponent, battle.playouts}} : std::nullopt}};
  const bool just_play = !options.directs_a_battle() && !options.workbench && !battle.seed;
  if (start->replay) {
    game.show_replay(*std::move(start->replay));
  } else if ((just_play && game.has_saves()) || !start->local) {
    game.show_menu();
  } else {
    game.show_battle(*std::move(start->local));
  }
  (*window)->run();
  game.close_screens();
  if (battle.json && game.last_battle()) {
    print_last_battle(*game.last_battle());
  }
  return Exit::success;
}

}  // namespace

Subcommand play_subcommand() {
  return make_subcommand<PlayOptions>(
      "play", "Play in a window",
      {"cardtree play", "cardtree play --menu --lang ko",
       "cardtree play sample --seed 7 --record win.json", "cardtree play --replay win.json"},
      run_play);
}

}  // namespace cardtree::app
