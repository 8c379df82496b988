#include "core/session/local_session.hpp"

#include <utility>

#include "core/base/files.hpp"
#include "core/battle/shared_battle.hpp"
#include "core/session/updates.hpp"

namespace cardtree {
namespace {

std::unique_ptr<ReplayFile> replay_file_at(const std::filesystem::path& file) {
  return file.empty() ? nullptr : std::make_unique<ReplayFile>(file);
}

std::string why_no_undo(const Recording& recording) {
  if (recording.commands() == 0) {
    return "There is nothing to undo.";
  }
  if (!recording.battle().revealed_secrets()) {
    return "The opponent's command cannot be undone.";
  }
  return recording.battle().encounter().has_secrets()
             ? "What may have shown a secret cannot be undone."
             : "A draw or a roll cannot be undone.";
}

}  // namespace

LocalSession::LocalSession(Recording recording, LocalOptions options)
    : recording_(std::move(recording)),
      options_(std::move(options)),
      save_file_(replay_file_at(options_.save_file)),
      record_file_(replay_file_at(options_.record_file)),
      shown_(recording_, Viewer{0}) {
  if (recording_.commands() == 0) {
    shown_.open(recording_, updates_);
  } else {
    updates_.emplace_back(shown_.reset(recording_));
  }
  pass_screen_on();
  save();
}

std::optional<Session::Update> LocalSession::poll() { return take_oldest(updates_); }

bool LocalSession::controls(int hero) const {
  const Encounter& encounter = recording_.battle().encounter();
  return !options_.has_opponent || hero < 0 || hero >= encounter.seats() ||
         encounter.seat(hero).side == Side::hero;
}

void LocalSession::request(const Command& command) {
  const Result<Command> resolved =
      controls(command.hero) ? shown_.resolve(command) : Diagnostic{"that seat is the opponent's"};
  if (const Result<void> done = resolved ? carry_out(*resolved, true) : resolved.errors(); !done) {
    updates_.emplace_back(Refused{command, done.errors().front().message});
  }
}

std::optional<int> LocalSession::opponent_to_move() const {
  const std::optional<int> seat = recording_.battle().next_hero();
  return seat && !controls(*seat) ? seat : std::nullopt;
}

Battle LocalSession::battle_for(int seat) const {
  Battle guess = recording_.battle();
  guess.resample(0, {seat});
  return guess;
}

Result<void> LocalSession::play_for_opponent(const Command& command) {
  return carry_out(command, false);
}

Result<void> LocalSession::carry_out(const Command& command, bool requested) {
  Result<ActionTree> tree = recording_.apply(command);
  if (tree) {
    Played played = shown_.follow(command, *std::move(tree), recording_.battle());
    played.requested = requested;
    updates_.emplace_back(std::move(played));
    pass_screen_on();
    save();
    return {};
  }
  const Diagnostic& error = tree.errors().front();
  const bool faulted = recording_.fault() && recording_.fault()->command == command;
  if (faulted) {
    save();
  }
  return Diagnostic{faulted && error.where.file ? to_string(error.where) + ": " + error.message
                                                : error.message};
}

void LocalSession::pass_screen_on() {
  const Battle& battle = recording_.battle();
  const std::optional<Viewer> viewer = shown_.viewer();
  const std::optional<int> seat = battle.next_hero();
  if (!viewer || !seat || viewer->seat == seat || !controls(*seat) ||
      rules::can_stand_in(battle, *viewer, *seat)) {
    return;
  }
  shown_ = ShownBattle{recording_, Viewer{seat}};
  updates_.emplace_back(shown_.reset(recording_));
}

bool LocalSession::can_undo() const {
  return recording_.commands() > 0 &&
         controls(recording_.steps().back().command.value_or(Command{}).hero) &&
         (options_.free_undo || !recording_.battle().revealed_secrets());
}

void LocalSession::undo() {
  if (!can_undo()) {
    updates_.emplace_back(Notice{why_no_undo(recording_)});
    return;
  }
  recording_.rewind(recording_.commands() - 1);
  shown_ = ShownBattle{recording_, shown_.viewer()};
  updates_.emplace_back(shown_.undo());
  pass_screen_on();
  save();
}

void LocalSession::replace(Recording recording) {
  updates_.clear();
  recording_ = std::move(recording);
  shown_ = ShownBattle{recording_, Viewer{0}};
  updates_.emplace_back(shown_.reset(recording_));
  pass_screen_on();
  save();
}

void LocalSession::set_progress(Json progress) {
  options_.progress = std::move(progress);
  save();
}

void LocalSession::save() {
  std::string failure;
  const auto write = [&](ReplayFile* file, const Json& progress) {
    if (const Result<void> written =
            file != nullptr ? file->write(recording_, progress) : Result<void>{};
        !written) {
      failure = written.errors().front().message;
    }
  };
  write(record_file_.get(), {});
  write(save_file_.get(), options_.progress.is_null() ? Json::object() : options_.progress);

  if (!failure.empty() && failure != last_failure_) {
    updates_.emplace_back(Notice{"Not saved: " + failure});
  }
  last_failure_ = failure;
}

Result<std::filesystem::path> write_bug_report(const Recording& recording,
                                               const std::filesystem::path& folder) {
  if (const Result<void> made = make_folder(folder); !made) {
    return made.errors();
  }
  std::filesystem::path file = unused_json_name(folder, "replay");
  if (const Result<void> written = write_replay(file, recording.replay()); !written) {
    return written.errors();
  }
  return file;
}

}  // namespace cardtree
