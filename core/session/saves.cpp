#include "core/session/saves.hpp"

#include <utility>

#include "core/replay/definitions.hpp"

namespace cardtree {

Result<Recording> reopen(const Replay& replay, const Content& today, const LoadOptions& options) {
  const Result<Content> stored = stored_content(replay, options);
  if (!stored) {
    return stored.errors();
  }
  if (changed_definitions(*stored, today, {}).empty()) {
    if (Result<Recording> recording = Recording::resume(replay, today)) {
      return recording;
    }
  }
  return Recording::resume(replay, *stored);
}

Result<Save> load_save(const std::filesystem::path& file, const Content& today,
                       const LoadOptions& options) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) {
    return replay.errors();
  }
  Result<Recording> recording = reopen(*replay, today, options);
  if (!recording) {
    return recording.errors();
  }
  return Save{*std::move(recording), replay->progress};
}

Result<ActionTree> apply_durably(Recording& recording, const Command& command, ReplayFile& file) {
  Result<ActionTree> tree = recording.apply(command);
  if (!tree) {
    return tree;
  }
  if (const Result<void> written = file.write(recording); !written) {
    recording.rewind(recording.commands() - 1);
    return written.errors();
  }
  return tree;
}

}  // namespace cardtree
