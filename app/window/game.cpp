#include "app/window/game.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "app/cli/options.hpp"
#include "app/window/run_history.hpp"
#include "app/window/warn.hpp"
#include "core/base/files.hpp"
#include "view/looks/art.hpp"
#include "view/ui/screens/reward_screen.hpp"
#include "view/workbench/workbench_screen.hpp"

namespace cardtree::app {
namespace {

using gui::Button;

gui::HudInfo battle_info(const LocalBattle& battle, Outcome outcome, const Writer& writer) {
  gui::HudInfo info{
      .result_buttons = {battle.has_next_battle(outcome) ? Button::proceed : Button::restart,
                         Button::main_menu}};
  if (const std::optional<GauntletRun>& run = battle.run) {
    info.caption = writer.ui("ui.gauntlet.stage", {{"n", std::to_string(run->stage() + 1)},
                                                   {"of", std::to_string(run->length())}});
    if (run->is_last()) {
      info.victory_text = writer.ui("ui.gauntlet.won", {{"name", writer.name(run->gauntlet())}});
    }
  }
  return info;
}

/// Plays each command of a replay once the one before has been shown. Undo steps back, and pauses.
gui::BattleHooks replay_hooks(ReplaySession& session, Button exit,
                              std::function<void(Button)> on_request) {
  auto follow_position = [&session, exit,
                          reached = session.position()](gui::BattleController& controller) mutable {
    if (std::exchange(reached, session.position()) > session.position()) {
      controller.pause();
    }
    controller.set_info(
        {.result_buttons = {Button::restart, exit},
         .caption = controller.writer().ui(
             "ui.replay.position", {{"n", std::to_string(reached)},
                                    {"of", std::to_string(session.recording().commands())}})});
  };
  const auto play_next = [&session]() -> std::optional<Button> {
    session.advance();
    return std::nullopt;
  };
  return {std::move(on_request), follow_position, play_next};
}

}  // namespace

Game::Game(Window& window, Content content, Looks looks, GameOptions options)
    : window_(window),
      content_(std::move(content)),
      looks_(std::move(looks)),
      options_(std::move(options)) {
  use_looks(looks_);
  if (const Result<std::filesystem::path>& folder = window_.folder()) {
    slots_.emplace(content_, *folder / "saves");
    history_file_ = *folder / "history.json";
  } else {
    notice_ = folder.errors().front().message;
  }
}

void Game::use_looks(Looks looks) {
  looks_ = std::move(looks);
  window_.use_looks(looks_, options_.tools, [this](const Looks& edited) { looks_ = edited; });
}

bool Game::has_saves() { return !load_saves().empty(); }

void Game::close_screens() {
  window_.screens().clear();
  screen_ = nullptr;
  if (battle_) {
    sync_battle();
  }
  if (replay_) {
    last_battle_ = std::move(replay_);
  }
  battle_.reset();
  session_.reset();
  replay_.reset();
  replay_session_.reset();
}

void Game::show_menu() {
  close_screens();
  saves_ = load_saves();
  std::vector<gui::MenuSave> listed;
  listed.reserve(saves_.size());
  for (const LocalBattle& save : saves_) {
    const Battle& battle = save.recording.battle();
    listed.push_back(
        {save.run ? &save.run->gauntlet() : battle.encounter().battle(), battle.turn()});
    if (const std::optional<RunStatus> run = battle.run()) {
      listed.back().floor = std::max(1, run->floors);
    }
  }
  window_.set_title("");
  auto history = read_history(history_file_, content_);
  warn(history.errors());
  auto menu = std::make_unique<gui::MenuScreen>(
      window_.ui(), content_, looks_, std::move(listed), std::exchange(notice_, {}),
      [this](const gui::MenuPick& pick) { on_menu_pick(pick); });
  if (!options_.may_quit) {
    menu->leave_out_quit();
  }
  if (history) {
    menu->set_history(*std::move(history));
  }
  window_.screens().push(std::move(menu));
}

const Definition* Game::first_listed_run() const {
  for (const auto& [section, one] : view::theme_of(looks_).menu.entries) {
    if (section == Section::runs && !content_.all(section).empty()) {
      return one != nullptr ? one : content_.all(section).front();
    }
  }
  return nullptr;
}

void Game::on_menu_pick(const gui::MenuPick& pick) {
  if (pick.save) {
    show_battle(std::move(saves_[*pick.save]));
  } else if (pick.entry != nullptr) {
    show_battle_or_menu(start_local_battle(content_, *pick.entry, pick.hero,
                                           options_.seed.value_or(fresh_seed()), pick.overrides));
  } else {
    close_screens();
  }
}

void Game::show_battle(LocalBattle battle) {
  close_screens();
  // Only the battle that the program starts with offers to continue another, or to start a run.
  const bool is_first = !last_battle_ && battle.save_file.empty();
  saves_ = is_first ? load_saves() : std::vector<LocalBattle>{};
  const bool offers_run = is_first && !battle.is_whole_run() && first_listed_run() != nullptr;
  ending_noted_ = battle.recording.battle().outcome() != Outcome::ongoing;
  if (slots_ && battle.save_file.empty()) {
    battle.save_file = slots_->unused_file(battle.recording.battle().encounter().battle());
  }
  session_ = std::make_unique<LocalSession>(
      battle.recording,
      LocalOptions{.save_file = battle.save_file,
                   .record_file = options_.record_file,
                   .progress = battle.run ? battle.run->progress() : Json::object(),
                   .has_opponent = options_.opponent.has_value()});
  battle_ = std::move(battle);

  const auto update_info = [this, offers_run](gui::BattleController& controller) {
    note_ending();
    if (session_->recording().commands() > 0) {
      saves_.clear();
    }
    gui::HudInfo info =
        battle_info(*battle_, session_->recording().battle().outcome(), controller.writer());
    info.has_save = !saves_.empty();
    if (offers_run && session_->recording().commands() == 0) {
      info.run_to_start = first_listed_run();
    }
    controller.set_info(std::move(info));
  };
  push_battle_screen(
      *session_, battle_->recording,
      {Button::restart, Button::main_menu, Button::report, Button::workbench, Button::quit},
      {.on_request = [this](Button request) { on_battle_request(request); },
       .before_update = update_info});
  if (std::exchange(options_.workbench, false)) {
    on_battle_request(Button::workbench);
  }
}

void Game::show_battle_or_menu(Result<LocalBattle> battle) {
  if (battle) {
    show_battle(*std::move(battle));
    return;
  }
  warn(battle.errors());
  notice_ = battle.errors().front().message;
  show_menu();
}

void Game::push_battle_screen(Session& session, const Recording& recording,
                              std::vector<Button> exits, gui::BattleHooks hooks) {
  const gui::BattleScreenOptions options{
      .words = content_,
      .looks = looks_,
      .bot = std::exchange(options_.bot, std::nullopt),
      .bot_seed = recording.seed(),
      .tools = options_.tools,
      .with_opponent = session_.get(),
      .opponent = options_.opponent.value_or(BotOptions{}),
      .seat = options_.viewer.value_or(Viewer{}).seat.value_or(0)};
  if (!options_.may_quit) {
    std::erase(exits, Button::quit);
  }
  auto screen = std::make_unique<gui::BattleScreen>(window_.ui(), session, options,
                                                    std::move(exits), std::move(hooks));
  screen_ = screen.get();
  window_.screens().push(std::move(screen));

  gui::BattleController& controller = screen_->controller();
  const Definition* battle = recording.battle().encounter().battle();
  window_.set_title(battle != nullptr ? controller.writer().name(*battle) : "");
  if (!notice_.empty()) {
    controller.notify(std::exchange(notice_, {}));
  }
}

void Game::on_battle_request(Button request) {
  assert(battle_);
  if (request == Button::report) {
    report_bug(session_->recording());
  } else if (request == Button::workbench) {
    show_workbench(
        session_->recording(), [this](const Recording& changed) { session_->replace(changed); },
        [this] {
          sync_battle();
          show_battle(*std::exchange(battle_, std::nullopt));
        });
  } else if (request == Button::proceed) {
    sync_battle();
    show_reward({.offers = battle_->run->offers(battle_->recording.battle())});
  } else if (request == Button::resume_save) {
    show_battle(std::move(saves_.front()));
  } else if (request == Button::start_run) {
    on_menu_pick({.entry = first_listed_run()});
  } else if (request == Button::restart) {
    restart();
  } else if (request == Button::main_menu) {
    show_menu();
  } else {
    assert(request == Button::quit);
    close_screens();
  }
}

void Game::sync_battle() {
  assert(battle_ && session_);
  note_ending();
  last_battle_ = battle_->recording = session_->recording();
  if (!battle_->worth_saving()) {
    discard_save(*battle_);
  }
}

void Game::note_ending() {
  const Recording& recording = session_->recording();
  const Encounter& encounter = recording.battle().encounter();
  if (encounter.is_run() && encounter.battle() != nullptr && !history_file_.empty() &&
      recording.battle().outcome() != Outcome::ongoing && !std::exchange(ending_noted_, true)) {
    warn(add_to_history(history_file_, recording).errors());
  }
}

void Game::restart() {
  const std::optional<GauntletRun>& run = battle_->run;
  // A run past its first room stays among the saves, so that one stray click cannot lose it.
  const std::optional<RunStatus> status = session_->recording().battle().run();
  if (status ? status->floors <= 1 : !run || run->stage() == 0) {
    discard_save(*battle_);
  }
  const std::uint64_t seed = options_.seed.value_or(fresh_seed());
  if (run) {
    show_battle_or_menu(start_local_battle(content_, run->gauntlet(), run->hero(), seed));
    return;
  }
  Result<Recording> again =
      Recording::start(session_->recording().opening().battle.encounter(), seed);
  show_battle_or_menu(again ? Result<LocalBattle>{LocalBattle{*std::move(again)}} : again.errors());
}

void Game::show_reward(const Rewards& rewards) {
  Result<LocalBattle> next = next_battle(*battle_, rewards.taken);
  if (!next || rewards.answered == rewards.offers.size()) {
    show_battle_or_menu(std::move(next));
    return;
  }
  window_.screens().push(std::make_unique<gui::RewardScreen>(
      *screen_, gui::Offer{rewards.offers[rewards.answered], starting_deck(*next)},
      [this, rewards](Button request) { on_reward_request(request, rewards); }));
}

void Game::on_reward_request(Button request, Rewards rewards) {
  if (request == Button::confirm || request == Button::decline) {
    if (request == Button::confirm) {
      rewards.taken.push_back(screen_->controller().taken());
    }
    ++rewards.answered;
    window_.screens().pop();
    show_reward(rewards);
  } else if (request != Button::workbench) {  // It could change the battle that earned the reward.
    on_battle_request(request);
  }
}

void Game::show_replay(Recording recording) {
  close_screens();
  replay_session_ = std::make_unique<ReplaySession>(recording, options_.viewer);
  replay_ = std::move(recording);
  const Button exit = options_.may_quit ? Button::quit : Button::main_menu;
  push_battle_screen(
      *replay_session_, *replay_, {Button::restart, Button::workbench, exit},
      replay_hooks(*replay_session_, exit, [this](Button request) { on_replay_request(request); }));
  if (std::exchange(options_.workbench, false)) {
    show_workbench_for_replay();
  }
}

void Game::on_replay_request(Button request) {
  assert(replay_);
  if (request == Button::report) {
    report_bug(*replay_);
  } else if (request == Button::workbench) {
    show_workbench_for_replay();
  } else if (request == Button::restart) {
    show_replay(*replay_);
  } else if (request == Button::main_menu) {
    show_menu();
  } else {
    assert(request == Button::quit);
    close_screens();
  }
}

void Game::show_workbench_for_replay() {
  const auto on_leave = [this] {
    const bool same_commands =
        std::ranges::equal(replay_session_->recording().steps(), replay_->steps(), {},
                           &Replay::Step::command, &Replay::Step::command);
    if (same_commands) {
      show_replay(*replay_);
    } else {
      show_battle(LocalBattle{*replay_});  // The player has taken over.
    }
  };
  show_workbench(*replay_, [this](const Recording& changed) { replay_ = changed; }, on_leave);
}

void Game::show_workbench(Recording recording, std::function<void(const Recording&)> keep,
                          std::function<void()> on_leave) {
  view::Editor editor{std::move(recording),
                      {content_, looks_, options_.packs, {.data_folder = data_folder()}},
                      std::move(keep)};
  window_.screens().push(std::make_unique<gui::workbench::WorkbenchScreen>(
      window_.ui(), std::move(editor),
      [this, then = std::move(on_leave)](Content content, Looks looks) {
        content_ = std::move(content);
        use_looks(std::move(looks));
        then();
      }));
}

void Game::report_bug(const Recording& recording) {
  gui::BattleController& controller = screen_->controller();
  const Result<std::filesystem::path>& folder = window_.folder();
  const auto file = folder ? write_bug_report(recording, *folder / "reports") : folder;
  controller.notify(
      file ? controller.writer().ui("ui.notice.reported", {{"file", window_.hand_over(*file)}})
           : file.errors().front().message);
}

std::vector<LocalBattle> Game::load_saves() {
  Diagnostics refusals;
  std::vector<LocalBattle> saves = slots_ ? slots_->load(refusals) : std::vector<LocalBattle>{};
  if (!refusals.empty() && !std::exchange(warned_of_saves_, true)) {
    notice_ = Writer{content_, window_.ui().settings.language}.ui(
        "ui.notice.bad_save", {{"why", refusals.front().message}});
    warn(refusals);
  }
  return saves;
}

}  // namespace cardtree::app
