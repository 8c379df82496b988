#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cardtree/replay.hpp"
#include "core/replay/definitions.hpp"

namespace cardtree {

/// The first value that differs between two runs of a command.
struct Divergence {
  /// The action's path in the tree; empty if no action shows it.
  std::string action{};
  std::string field{};
  std::string recorded{};
  std::string now{};
};

/// Compares two traces. None if they agree, or if `recorded` was cut short before they differ.
std::optional<Divergence> first_divergence(std::span<const std::string> recorded,
                                           std::span<const std::string> now);

/// How a replay failed to play as it was recorded.
struct Difference {
  enum class Kind : std::uint8_t {
    /// Its rules or its battle do not load; see `errors`.
    unplayable,
    /// A hash differs; see `divergence`.
    state,
    /// A command is refused or faults; see `errors`.
    refused,
    /// The recorded fault is gone.
    no_fault,
    /// It plays as the file says, but the file's checksum shows an edit.
    edited,
  };

  Kind kind = Kind::state;
  /// From 1; 0 is the battle's start.
  std::size_t step = 0;
  std::string command{};
  /// The command's place in the replay's file.
  Location where{};
  /// The checksum shows that the file was edited, which is then the likely cause.
  bool edited = false;
  Divergence divergence{};
  Diagnostics errors{};
  /// The definitions that changed. Those on the path to the differing action come first.
  std::vector<DefinitionChange> definitions{};
};

Diagnostics describe(const Difference& difference);
Json to_json(const Difference& difference);

/// The result of playing a replay again: its first difference or, if it has none, the recording.
struct Rerun {
  std::optional<Recording> recording{};
  std::optional<Difference> difference{};
};

/// Starts the replay's battle, with its seed and its rules version, by this content.
Result<Recording> start_again(const Replay& replay, const Content& content);
Rerun rerun(const Replay& replay, const Content& content);

/// Plays by `today` or, if that is null, by the stored rules.
std::optional<Difference> find_difference(const Replay& replay, const Content* today,
                                          const LoadOptions& options);

/// The same commands with the hashes that `content` gives. Fails if one is no longer possible.
Result<Replay> record_again(const Replay& replay, const Content& content);

}  // namespace cardtree
