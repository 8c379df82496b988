#include "core/replay/difference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/replay/trace.hpp"

namespace cardtree {
namespace {

Difference difference_at(const Replay& replay, std::size_t step, Difference::Kind kind,
                         Diagnostics errors = {}) {
  Difference difference{
      .kind = kind, .step = step, .edited = replay.edited, .errors = std::move(errors)};
  if (!replay.steps.empty()) {
    difference.where = replay.steps[std::min(step, replay.steps.size() - 1)].where;
  }
  if (step < replay.steps.size()) {
    const std::optional<Command>& command = replay.steps[step].command;
    difference.command = command ? to_string(*command) : "";
  } else if (replay.fault) {
    difference.command = to_string(replay.fault->command);
  }
  return difference;
}

std::optional<Difference> compare_step(const Replay& replay, std::size_t step,
                                       Recording& recording) {
  const Replay::Step& recorded = replay.steps[step];
  if (recorded.command) {
    if (const Result<ActionTree> tree = recording.apply(*recorded.command); !tree) {
      return difference_at(replay, step, Difference::Kind::refused, tree.errors());
    }
  }
  const Replay::Step& now = recording.steps().back();
  if (now.hash == recorded.hash) {
    return std::nullopt;
  }
  Difference difference = difference_at(replay, step, Difference::Kind::state);
  difference.divergence =
      first_divergence(recorded.changes, now.changes)
          .value_or(Divergence{.field = "hash", .recorded = recorded.hash, .now = now.hash});
  return difference;
}

std::optional<Difference> compare_steps(const Replay& replay, Recording& recording) {
  for (std::size_t step = 0; step < replay.steps.size(); ++step) {
    if (std::optional<Difference> difference = compare_step(replay, step, recording)) {
      return difference;
    }
  }
  if (replay.fault) {
    const Result<ActionTree> tree = recording.apply(replay.fault->command);
    if (!recording.fault()) {
      return difference_at(replay, replay.steps.size(),
                           tree ? Difference::Kind::no_fault : Difference::Kind::refused,
                           tree.errors());
    }
  }
  if (replay.edited) {
    return difference_at(replay, 0, Difference::Kind::edited);
  }
  return std::nullopt;
}

struct FullStep {
  std::vector<std::string> lines;
  Battle battle;
};

/// One step with its whole trace. A replay file keeps only the first lines of a trace.
std::optional<FullStep> play_up_to(const Replay& replay, const Content& content, std::size_t last) {
  const Result<Recording> recording = start_again(replay, content);
  if (!recording) {
    return std::nullopt;
  }
  FullStep full{trace(recording->opening(), kAllTraceLines), recording->battle()};
  for (std::size_t step = 1; step <= last; ++step) {
    const Result<ActionTree> tree = full.battle.apply(
        replay.steps[step].command.value_or(Command{}), step == last ? Detail::tree : Detail::none);
    if (!tree) {
      return std::nullopt;
    }
    full.lines = trace(*tree, kAllTraceLines);
  }
  return full;
}

/// Plays the step by the stored rules and by today's, and compares the results in full. This can
/// name a difference that the file's short trace does not show.
void compare_full_traces(Difference& difference, const Replay& replay, const Content& stored,
                         const Content& today) {
  const std::optional<FullStep> was = play_up_to(replay, stored, difference.step);
  const std::optional<FullStep> now = play_up_to(replay, today, difference.step);
  if (!was || !now) {
    return;
  }
  if (std::optional<Divergence> shown = first_divergence(was->lines, now->lines)) {
    difference.divergence = *std::move(shown);
  } else if (auto hidden = first_difference(was->battle.state(), now->battle.state())) {
    difference.divergence = {.field = hidden->path, .recorded = hidden->was, .now = hidden->now};
  }
}

void name_suspects(Difference& difference, const Replay& replay, const Content& stored,
                   const Content& today) {
  const Result<Encounter> encounter = Encounter::link(today, replay.battle, replay.overrides);
  const std::string scene =
      fmt::format(" {} {} ", difference.command, difference.divergence.action);
  std::ptrdiff_t on_the_path = 0;
  for (DefinitionChange& change : changed_definitions(
           stored, today,
           encounter ? encounter->definitions() : std::vector<const Definition*>{})) {
    const std::string id = change.full_id.substr(change.full_id.find(':') + 1);
    const bool involved = scene.find(' ' + id + ' ') != std::string::npos;
    std::vector<DefinitionChange>& listed = difference.definitions;
    listed.insert(involved ? listed.begin() + on_the_path++ : listed.end(), std::move(change));
  }
}

Result<void> as_result(const std::optional<Difference>& difference) {
  return difference ? Result<void>{describe(*difference)} : Result<void>{};
}

}  // namespace

std::optional<Divergence> first_divergence(std::span<const std::string> recorded,
                                           std::span<const std::string> now) {
  const auto [old_text, new_text] = std::ranges::mismatch(recorded, now);
  const bool cut_short = old_text == recorded.end() && recorded.size() == kStoredTraceLines;
  const TraceLine was = old_text != recorded.end() ? parse_trace_line(*old_text) : TraceLine{};
  const TraceLine is = new_text != now.end() ? parse_trace_line(*new_text) : TraceLine{};
  if (cut_short || (was.field.empty() && is.field.empty())) {
    return std::nullopt;
  }
  if (was.field == is.field && was.to != is.to) {
    return Divergence{is.action, is.field, was.to, is.to};
  }
  if (was.field == is.field && was.from != is.from) {
    return Divergence{is.action, is.field + " beforehand", was.from, is.from};
  }
  if (was.field == is.field) {
    return Divergence{is.action, "the action that changes " + is.field, was.action, is.action};
  }
  // One trace has a change that the other lacks. In the other, the field keeps its old value.
  const bool comes_later = std::any_of(new_text, now.end(), [&](const std::string& text) {
    const TraceLine later = parse_trace_line(text);
    return later.action == was.action && later.field == was.field;
  });
  if (was.field.empty() || comes_later) {
    return Divergence{is.action, is.field, is.from, is.to};
  }
  return Divergence{was.action, was.field, was.to, was.from};
}

Result<Recording> start_again(const Replay& replay, const Content& content) {
  const Result<Encounter> encounter = Encounter::link(
      content.with_rules_version(replay.rules_version), replay.battle, replay.overrides);
  if (!encounter) {
    return encounter.errors();
  }
  return Recording::start(*encounter, replay.seed);
}

Rerun rerun(const Replay& replay, const Content& content) {
  Result<Recording> recording = start_again(replay, content);
  if (!recording) {
    return {.difference =
                difference_at(replay, 0, Difference::Kind::unplayable, recording.errors())};
  }
  std::optional<Difference> difference = compare_steps(replay, *recording);
  return {*std::move(recording), std::move(difference)};
}

std::optional<Difference> find_difference(const Replay& replay, const Content* today,
                                          const LoadOptions& options) {
  if (today == nullptr) {
    const Result<Content> stored = stored_content(replay, options);
    return stored ? rerun(replay, *stored).difference
                  : difference_at(replay, 0, Difference::Kind::unplayable, stored.errors());
  }
  std::optional<Difference> difference = rerun(replay, *today).difference;
  if (!difference || difference->kind == Difference::Kind::edited) {
    return difference;
  }
  if (const Result<Content> stored = stored_content(replay, options)) {
    if (difference->kind == Difference::Kind::state) {
      compare_full_traces(*difference, replay, *stored, *today);
    }
    if (difference->kind != Difference::Kind::unplayable) {
      name_suspects(*difference, replay, *stored, *today);
    }
  }
  return difference;
}

Result<Replay> record_again(const Replay& replay, const Content& content) {
  Result<Recording> recording = start_again(replay, content);
  if (!recording) {
    return describe(difference_at(replay, 0, Difference::Kind::unplayable, recording.errors()));
  }
  for (std::size_t step = 1; step < replay.steps.size(); ++step) {
    const Command command = replay.steps[step].command.value_or(Command{});
    if (const Result<ActionTree> tree = recording->apply(command); !tree) {
      return describe(difference_at(replay, step, Difference::Kind::refused, tree.errors()));
    }
  }
  if (replay.fault) {
    // If the command no longer faults, it becomes an ordinary step. If it does, the recording keeps
    // it as its fault.
    static_cast<void>(recording->apply(replay.fault->command));
  }
  Replay renewed = recording->replay();
  renewed.progress = replay.progress;
  return renewed;
}

Result<void> verify(const Replay& replay, const LoadOptions& options) {
  return as_result(find_difference(replay, nullptr, options));
}

Result<void> verify(const Replay& replay, const Content& today, const LoadOptions& options) {
  return as_result(find_difference(replay, &today, options));
}

}  // namespace cardtree
