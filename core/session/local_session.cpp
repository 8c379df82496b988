#include "core/session/local_session.hpp"

#include <utility>

#include "core/base/files.hpp"
#include "core/session/updates.hpp"

namespace cardtree {
namespace {

std::unique_ptr<ReplayFile> replay_file_at(const std::filesystem::path& file) {
  return file.empty() ? nullptr : std::make_unique<ReplayFile>(file);
}

}  // namespace

LocalSession::LocalSession(Recording recording, LocalOptions options)
    : recording_(std::move(recording)),
      options_(std::move(options)),
      save_file_(replay_file_at(options_.save_file)),
      record_file_(replay_file_at(options_.record_file)),
      seen_(recording_.battle()) {
  if (recording_.commands() == 0) {
    updates_.emplace_back(Reset{recording_.opening().before});
    updates_.emplace_back(Played{.tree = recording_.opening().tree});
  } else {
    updates_.emplace_back(reset_to(recording_));
  }
  refresh();
}

std::optional<Session::Update> LocalSession::poll() { return take_oldest(updates_); }

void LocalSession::request(const Command& command) {
  Result<ActionTree> tree = recording_.apply(command);
  if (tree) {
    updates_.emplace_back(Played{command, *std::move(tree), true});
    refresh();
    return;
  }
  const Diagnostic& error = tree.errors().front();
  const bool faulted = recording_.fault() && recording_.fault()->command == command;
  const bool placed = faulted && error.where.file;
  updates_.emplace_back(
      Refused{command, placed ? to_string(error.where) + ": " + error.message : error.message});
  if (faulted) {
    save();
  }
}

bool LocalSession::can_undo() const {
  return recording_.commands() > 0 &&
         (options_.free_undo || !recording_.battle().revealed_secrets());
}

void LocalSession::undo() {
  if (!can_undo()) {
    updates_.emplace_back(Notice{recording_.commands() == 0
                                     ? "There is nothing to undo."
                                     : "A draw or a roll cannot be undone."});
    return;
  }
  recording_.rewind(recording_.commands() - 1);
  updates_.emplace_back(undo_to(recording_));
  refresh();
}

void LocalSession::replace(Recording recording) {
  updates_.clear();
  recording_ = std::move(recording);
  updates_.emplace_back(reset_to(recording_));
  refresh();
}

void LocalSession::set_progress(Json progress) {
  options_.progress = std::move(progress);
  save();
}

void LocalSession::refresh() {
  seen_ = recording_.battle();
  seen_.resample(0);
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
