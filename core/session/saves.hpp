#pragma once

#include <filesystem>

#include "cardtree/replay.hpp"
#include "core/replay/replay_file.hpp"

namespace cardtree {

/// Plays a replay or save to its end, so that it can be shown or continued. If its stored rules
/// equal those of `today`, the recording uses `today`. If not, it uses the stored rules, and the
/// caller should still take art and text from `today`. Refuses a file that was edited or that plays
/// differently.
Result<Recording> reopen(const Replay& replay, const Content& today,
                         const LoadOptions& options = {});

struct Save {
  Recording recording;
  /// The `progress` that it was saved with.
  Json progress{};
};

/// Reads a file and reopens it. Never writes.
Result<Save> load_save(const std::filesystem::path& file, const Content& today,
                       const LoadOptions& options = {});

/// Applies a command and has it on the disk before returning. If the file cannot be written, the
/// command is taken back and refused.
Result<ActionTree> apply_durably(Recording& recording, const Command& command, ReplayFile& file);

}  // namespace cardtree
