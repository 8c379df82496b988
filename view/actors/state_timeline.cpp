#include "view/actors/state_timeline.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "view/actors/clip_timing.hpp"

namespace cardtree::view {
namespace {

/// The state for playing a clip that belongs to no state. It may follow or precede any other.
const ActorState& free_clip_state() {
  static const ActorState state{
      .name = "clip", .priority = std::numeric_limits<int>::max(), .restart = true};
  return state;
}

bool may_follow(const ActorState& from, const ActorState& to) {
  return &to == &from || &from == &free_clip_state() || &to == &free_clip_state() ||
         std::ranges::count(from.next, to.name) > 0;
}

class StateMachineRunner {
 public:
  StateMachineRunner(const Actor& actor, Vitals vitals) : actor_(actor), vitals_(vitals) {
    const ActorState& rest = actor.machine->rest(vitals);
    timeline_.spans.push_back({.state = &rest, .tracks = actor.tracks(rest)});
  }

  void add(const VitalsChange& change) { inputs_[change.at].vitals = change.vitals; }

  void add(const StateRequest& request) {
    const ActorState* state =
        actor_.machine->find(request.state.empty() ? request.clip : request.state);
    ResolvedRequest resolved{
        .request = request,
        .state = state == nullptr && !request.clip.empty() ? &free_clip_state() : state,
        .tracks = actor_.tracks(request.clip, request.state)};
    if (resolved.state == nullptr || resolved.is_held()) {
      inputs_[request.at].requests.push_back(resolved);
      return;
    }
    for (const StateRequest& piece : split_request(request, resolved.tracks)) {
      resolved.request = piece;
      inputs_[piece.at].requests.push_back(resolved);
    }
  }

  StateTimeline run() && {
    while (!inputs_.empty()) {
      const auto entry = inputs_.extract(inputs_.begin());
      process(entry.key(), entry.mapped());
    }
    finish_spans(StateSpan::kOpen - 1);
    return std::move(timeline_);
  }

 private:
  /// A request, with its state and clips looked up. `state` is null if the actor has no such state.
  struct ResolvedRequest {
    StateRequest request{};
    const ActorState* state = nullptr;
    Tracks tracks{};

    /// Whether it lasts as long as its part, and not as long as its clip.
    [[nodiscard]] bool is_held() const {
      return state->loop || (!tracks.clips.empty() && tracks.clips.front()->loop == true);
    }
  };

  /// All that reaches the state machine at one time.
  struct Inputs {
    std::optional<Vitals> vitals{};
    /// The latest request that a state's `min_ms` has delayed until now.
    std::optional<ResolvedRequest> delayed{};
    std::vector<ResolvedRequest> requests{};
  };

  StateSpan& current() { return timeline_.spans.back(); }

  void process(Millis time, const Inputs& inputs) {
    finish_spans(time - 1);
    std::erase_if(held_,
                  [&](const ResolvedRequest& resolved) { return resolved.request.until <= time; });
    if (inputs.vitals) {
      change_vitals(time, *inputs.vitals);
    }
    if (inputs.delayed) {
      ask(time, *inputs.delayed);
    }
    for (const ResolvedRequest& resolved : inputs.requests) {
      ask(time, resolved);
    }
    finish_spans(time);
  }

  void change_vitals(Millis time, Vitals vitals) {
    const bool life_changed = vitals.dead != vitals_.dead;
    vitals_ = vitals;
    const ActorState& rest = actor_.machine->rest(vitals);
    if (life_changed && (vitals.dead || current().state->when)) {
      held_.clear();
      go_to_rest(time);
    } else if (current().state->when && current().state != &rest) {
      current().end = std::max(time, current().start + current().state->min_ms);
    }
  }

  void ask(Millis time, const ResolvedRequest& resolved) {
    StateSpan& span = current();
    const ActorState& from = *span.state;
    const auto refuse = [&](std::string reason) {
      const StateRequest& asked = resolved.request;
      timeline_.refusals.push_back({time, from.name,
                                    std::string(asked.state.empty() ? asked.clip : asked.state),
                                    std::move(reason)});
    };
    // A looping state that is refused now may be the right one when the present state ends.
    if (resolved.state != nullptr && resolved.is_held() && !vitals_.dead &&
        may_follow(actor_.machine->rest(vitals_), *resolved.state)) {
      held_.push_back(resolved);
    }
    if (const std::string reason = refusal_reason(resolved); !reason.empty()) {
      refuse(reason);
      return;
    }
    const ActorState& to = *resolved.state;
    if (&to == &from && !to.restart) {
      span.end = resolved.is_held() ? std::max(span.end, resolved.request.until) : span.end;
    } else if (span.end > time && to.priority < from.priority) {
      refuse("its priority is lower");
    } else if (const Millis free_at = span.start + from.min_ms;
               time < free_at && to.priority <= from.priority) {
      inputs_[free_at].delayed.emplace(resolved).request.at = free_at;
    } else {
      grant(time, resolved);
    }
  }

  /// Why the request cannot be granted now or later, or "".
  std::string refusal_reason(const ResolvedRequest& resolved) {
    const ActorState& from = *current().state;
    if (resolved.state == nullptr) {
      return "the actor has no such state";
    }
    if (vitals_.dead) {
      return "only a revival leaves it";
    }
    if (resolved.state == &free_clip_state()) {
      return resolved.tracks.clips.empty() ? "the actor has no such clip" : "";
    }
    const bool is_over = current().end <= resolved.request.at;
    const bool allowed =
        may_follow(is_over ? actor_.machine->rest(vitals_) : from, *resolved.state);
    return allowed ? "" : "the table does not allow it";
  }

  void grant(Millis time, const ResolvedRequest& resolved) {
    StateSpan span{.state = resolved.state,
                   .tracks = resolved.tracks,
                   .start = time,
                   .end = resolved.request.until};
    if (!resolved.is_held()) {
      span.keyframes = fit_clip(resolved.request, resolved.tracks);
      span.end = span.keyframes.back().at;
    }
    span.end = std::max(span.end, time + resolved.state->min_ms);
    enter(std::move(span));
  }

  /// Ends each span that is over by `time`. The actor goes on to the looping state of the highest
  /// priority that a part still asks for, or else to its rest state.
  void finish_spans(Millis time) {
    while (current().end <= time) {
      const Millis end = current().end;
      std::erase_if(held_,
                    [&](const ResolvedRequest& resolved) { return resolved.request.until <= end; });
      const auto wanted = std::ranges::max_element(
          held_, {}, [](const ResolvedRequest& resolved) { return resolved.state->priority; });
      if (wanted == held_.end()) {
        go_to_rest(end);
      } else {
        grant(end, *wanted);
      }
    }
  }

  void go_to_rest(Millis time) {
    const ActorState& rest = actor_.machine->rest(vitals_);
    if (current().state == &rest) {
      current().end = StateSpan::kOpen;
    } else {
      enter({.state = &rest, .tracks = actor_.tracks(rest), .start = time});
    }
  }

  void enter(StateSpan span) {
    assert(span.start >= current().start);
    current().end = span.start;
    timeline_.spans.push_back(std::move(span));
  }

  const Actor& actor_;
  Vitals vitals_;
  std::map<Millis, Inputs> inputs_;
  /// Looping states that running parts still ask for.
  std::vector<ResolvedRequest> held_;
  StateTimeline timeline_;
};

}  // namespace

Millis StateSpan::clip_time(Millis time) const {
  Keyframe last{.at = start};
  for (const Keyframe& keyframe : keyframes) {
    if (time < keyframe.at && last.at < keyframe.at) {
      return last.clip + (keyframe.clip - last.clip) * (time - last.at) / (keyframe.at - last.at);
    }
    last = keyframe;
  }
  return last.clip + time - last.at;
}

std::size_t StateTimeline::span_at(Millis time) const {
  const auto later = std::ranges::upper_bound(spans, time, {}, &StateSpan::start);
  assert(later != spans.begin());
  return static_cast<std::size_t>(later - spans.begin()) - 1;
}

StateTimeline run_state_machine(const Actor& actor, Vitals vitals,
                                const std::vector<VitalsChange>& changes,
                                const std::vector<StateRequest>& requests) {
  StateMachineRunner runner{actor, vitals};
  for (const VitalsChange& change : changes) {
    runner.add(change);
  }
  for (const StateRequest& request : requests) {
    runner.add(request);
  }
  return std::move(runner).run();
}

}  // namespace cardtree::view
