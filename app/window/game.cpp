#include "app/window/game.hpp"

#include <algorithm>
#include <utility>

#include "app/cli/options.hpp"
#include "app/window/run_workbench.hpp"
#include "app/window/warn.hpp"
#include "core/base/files.hpp"
#include "core/session/replay_session.hpp"
#include "view/ui/menu_screen.hpp"

namespace cardtree::app {
namespace {

using gui::Button;

std::string report_bug(const Recording& recording, const Writer& writer) {
  const Result<std::filesystem::path> folder = user_folder();
  const auto file = folder ? write_bug_report(recording, *folder / "reports") : folder;
  return file ? writer.ui("ui.notice.reported", {{"file", file->string()}})
              : file.errors().front().message;
}

/// Keeps what the HUD says about the gauntlet true.
void describe_progress(const Match& match, const Recording& recording, gui::Director& director) {
  gui::HudState& hud = director.hud();
  const bool leads_on = match.leads_on(recording.battle().outcome());
  hud.result_buttons = {leads_on ? Button::proceed : Button::restart, Button::main_menu};
  hud.has_save = hud.has_save && recording.commands() == 0;
  if (match.run) {
    hud.caption =
        director.writer().ui("ui.gauntlet.stage", {{"n", std::to_string(match.run->stage() + 1)},
                                                   {"of", std::to_string(match.run->length())}});
  }
  if (match.run && match.run->is_last()) {
    hud.triumph = director.writer().ui("ui.gauntlet.won",
                                       {{"name", director.writer().name(match.run->gauntlet())}});
  }
}

/// Plays each command of a replay once the one before has been shown. Undo steps back, and pauses.
void run_by_itself(gui::BattleScreen& screen, ReplaySession& session) {
  screen.before_update([&director = screen.director(), &session,
                        reached = session.position()]() mutable {
    gui::HudState& hud = director.hud();
    hud.paused = session.position() < std::exchange(reached, session.position()) || hud.paused;
    hud.caption = director.writer().ui(
        "ui.replay.position",
        {{"n", std::to_string(reached)}, {"of", std::to_string(session.recording().commands())}});
  });
  screen.when_idle([&session]() -> std::optional<Button> {
    session.advance();
    return std::nullopt;
  });
}

}  // namespace

Game::Game(Window& window, Content content, Looks looks, GameOptions options)
    : window_(window),
      content_(std::move(content)),
      looks_(std::move(looks)),
      options_(std::move(options)) {
  if (const Result<std::filesystem::path> folder = user_folder()) {
    shelf_.emplace(content_, *folder / "saves");
  } else {
    notice_ = folder.errors().front().message;
  }
}

bool Game::has_saves() { return !load_saves().empty(); }

void Game::play(std::optional<Match> match) {
  while (!quitting_) {
    match = match ? show_battle(*std::move(match)) : show_menu();
  }
}

void Game::watch(Recording recording) {
  while (!quitting_) {
    ReplaySession session{recording};
    gui::BattleScreen screen{window_.desk(),
                             session,
                             director_options(recording),
                             {Button::restart, Button::workbench, Button::quit}};
    gui::Director& director = screen.director();
    director.hud().result_buttons = {Button::restart, Button::quit};
    run_by_itself(screen, session);
    if (run(screen, recording) == Button::workbench) {
      const std::vector<Replay::Step> watched = recording.steps();
      open_workbench(recording, [&](const Recording& changed) { recording = changed; });
      if (!std::ranges::equal(watched, recording.steps(), {}, &Replay::Step::command,
                              &Replay::Step::command)) {
        last_battle_ = recording;
        play(Match{recording});  // The player has taken over.
        return;
      }
    }
  }
  last_battle_ = std::move(recording);
}

std::optional<Match> Game::show_menu() {
  std::vector<Match> saves = load_saves();
  std::vector<gui::MenuSave> listed;
  listed.reserve(saves.size());
  for (const Match& save : saves) {
    const Battle& battle = save.recording.battle();
    listed.push_back(
        {save.run ? &save.run->gauntlet() : battle.encounter().battle(), battle.turn()});
  }
  window_.set_title("");
  gui::MenuScreen menu{window_.desk(), content_, looks_, listed, std::exchange(notice_, {})};
  if (window_.show(menu) && menu.pick().save) {
    return std::move(saves[*menu.pick().save]);
  }
  quitting_ = !menu.finished() || menu.pick().entry == nullptr;
  if (quitting_) {
    return std::nullopt;
  }
  return or_menu(start_match(content_, *menu.pick().entry, menu.pick().hero,
                             options_.seed.value_or(fresh_seed())));
}

std::optional<Match> Game::show_battle(Match match) {
  // Only the battle that the program starts with offers to continue another.
  std::vector<Match> earlier =
      last_battle_ || !match.save_file.empty() ? std::vector<Match>{} : load_saves();
  if (shelf_ && match.save_file.empty()) {
    match.save_file = shelf_->unused_file();
  }
  LocalSession session{
      match.recording,
      {match.save_file, options_.record_file, match.run ? match.run->progress() : Json::object()}};
  gui::BattleScreen screen{
      window_.desk(),
      session,
      director_options(match.recording),
      {Button::restart, Button::main_menu, Button::report, Button::workbench, Button::quit}};
  gui::Director& director = screen.director();
  director.hud().has_save = !earlier.empty();
  screen.before_update([&] { describe_progress(match, session.recording(), director); });

  const Button request = run(screen, session.recording());
  if (request == Button::workbench) {
    open_workbench(session.recording(),
                   [&](const Recording& changed) { session.replace(changed); });
  }
  last_battle_ = match.recording = session.recording();
  if (!match.worth_saving()) {
    discard_save(match);
  }
  switch (request) {
    case Button::restart:
      return restart(match);
    case Button::workbench:
      return match;
    case Button::proceed:
      return give_rewards(match, screen);
    case Button::resume_save:
      return std::move(earlier.front());
    default:
      return std::nullopt;
  }
}

std::optional<Match> Game::restart(Match& match) {
  // A run that has come some way stays among the saves, so that one stray click cannot cost it.
  if (!match.run || match.run->stage() == 0) {
    discard_save(match);
  }
  const std::uint64_t seed = options_.seed.value_or(fresh_seed());
  if (match.run) {
    return or_menu(start_match(content_, match.run->gauntlet(), match.run->hero(), seed));
  }
  Result<Recording> again = Recording::start(match.recording.opening().battle.encounter(), seed);
  return or_menu(again ? Result<Match>{Match{*std::move(again)}} : again.errors());
}

std::optional<Match> Game::give_rewards(Match& match, gui::BattleScreen& screen) {
  std::vector<const Definition*> taken;
  Result<Match> next = next_match(match, taken);
  for (const auto& rewards : match.run->offers(match.recording.battle())) {
    if (!next) {
      break;
    }
    screen.director().offer({rewards, starting_deck(*next)});
    Button answer = run(screen, match.recording);
    while (answer == Button::workbench) {
      answer = run(screen, match.recording);
    }
    if (answer == Button::confirm) {
      taken.push_back(screen.director().taken());
      next = next_match(match, taken);
    } else if (answer != Button::decline) {
      return answer == Button::restart ? restart(match) : std::nullopt;
    }
  }
  return or_menu(std::move(next));
}

std::optional<Match> Game::or_menu(Result<Match> match) {
  if (!match) {
    warn(match.errors());
    notice_ = match.errors().front().message;
    return std::nullopt;
  }
  return *std::move(match);
}

Button Game::run(gui::BattleScreen& screen, const Recording& recording) {
  gui::Director& director = screen.director();
  const Definition* battle = recording.battle().encounter().battle();
  window_.set_title(battle != nullptr ? director.writer().name(*battle) : "");
  if (!notice_.empty()) {
    director.notify(std::exchange(notice_, {}));
  }
  if (std::exchange(options_.workbench, false)) {
    return Button::workbench;
  }
  while (true) {
    const Button request = window_.show(screen) ? screen.take_request() : Button::quit;
    if (request != Button::report) {
      quitting_ = request == Button::quit;
      return request;
    }
    director.notify(report_bug(recording, director.writer()));
  }
}

void Game::open_workbench(Recording recording, std::function<void(const Recording&)> keep) {
  WorkbenchResult result = run_workbench(
      window_, std::move(recording),
      {content_, looks_, options_.packs, {.data_folder = data_folder()}}, std::move(keep));
  content_ = std::move(result.content);
  looks_ = std::move(result.looks);
  quitting_ = result.closed;
}

std::vector<Match> Game::load_saves() {
  Diagnostics refusals;
  std::vector<Match> saves = shelf_ ? shelf_->load(refusals) : std::vector<Match>{};
  if (!refusals.empty() && !std::exchange(saves_refused_, true)) {
    notice_ = Writer{content_, window_.desk().settings.language}.ui(
        "ui.notice.bad_save", {{"why", refusals.front().message}});
    warn(refusals);
  }
  return saves;
}

gui::DirectorOptions Game::director_options(const Recording& recording) {
  return {content_, looks_, std::exchange(options_.bot, std::nullopt), recording.seed()};
}

}  // namespace cardtree::app
