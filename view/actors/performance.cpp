#include "view/actors/performance.hpp"

#include <algorithm>
#include <map>

#include "view/actors/clip_timing.hpp"

namespace cardtree::view {
namespace {

/// The state of an actor that plays a clip for which its machine has none. It is outside the table.
const State& free_clip_state() {
  static const State state{
      .name = "clip", .priority = std::numeric_limits<int>::max(), .restart = true};
  return state;
}

bool may_follow(const State& from, const State& to) {
  return &to == &from || &from == &free_clip_state() || &to == &free_clip_state() ||
         std::ranges::count(from.next, to.name) > 0;
}

class Performer {
 public:
  Performer(const Actor& actor, Vitals vitals) : actor_(actor), vitals_(vitals) {
    const State& rest = actor.machine->rest(vitals);
    done_.stints.push_back({.state = &rest, .tracks = actor.tracks(rest)});
  }

  void add(const VitalsChange& change) { moments_[change.at].vitals = change.vitals; }

  void add(const Request& request) {
    const State* state = actor_.machine->find(request.state.empty() ? request.clip : request.state);
    Wish wish{.request = request,
              .state = state == nullptr && !request.clip.empty() ? &free_clip_state() : state,
              .tracks = actor_.tracks(request.clip, request.state)};
    if (wish.state == nullptr || wish.is_held()) {
      moments_[request.at].wishes.push_back(wish);
      return;
    }
    for (const Request& paced : pace_request(request, wish.tracks)) {
      wish.request = paced;
      moments_[paced.at].wishes.push_back(wish);
    }
  }

  Performance run() && {
    while (!moments_.empty()) {
      const auto entry = moments_.extract(moments_.begin());
      live_through(entry.key(), entry.mapped());
    }
    finish_stints(Stint::kOpen - 1);
    return std::move(done_);
  }

 private:
  struct Wish {
    Request request{};
    const State* state = nullptr;
    Tracks tracks{};

    /// Whether it lasts as long as its part, and not as long as its clip.
    [[nodiscard]] bool is_held() const {
      return state->loop || (!tracks.clips.empty() && tracks.clips.front()->loop == true);
    }
  };

  struct Moment {
    std::optional<Vitals> vitals{};
    /// The latest wish that a state's `min_ms` has put off until now.
    std::optional<Wish> put_off{};
    std::vector<Wish> wishes{};
  };

  Stint& current() { return done_.stints.back(); }

  void live_through(Millis time, const Moment& moment) {
    finish_stints(time - 1);
    std::erase_if(held_, [&](const Wish& wish) { return wish.request.until <= time; });
    if (moment.vitals) {
      change_vitals(time, *moment.vitals);
    }
    if (moment.put_off) {
      ask(time, *moment.put_off);
    }
    for (const Wish& wish : moment.wishes) {
      ask(time, wish);
    }
    finish_stints(time);
  }

  void change_vitals(Millis time, Vitals vitals) {
    const bool life_changed = vitals.dead != vitals_.dead;
    vitals_ = vitals;
    const State& rest = actor_.machine->rest(vitals);
    if (life_changed && (vitals.dead || current().state->when)) {
      held_.clear();
      go_to_rest(time);
    } else if (current().state->when && current().state != &rest) {
      current().end = std::max(time, current().start + current().state->min_ms);
    }
  }

  void ask(Millis time, const Wish& wish) {
    Stint& stint = current();
    const State& from = *stint.state;
    const auto refuse = [&](std::string reason) {
      const Request& asked = wish.request;
      done_.refusals.push_back({time, from.name,
                                std::string(asked.state.empty() ? asked.clip : asked.state),
                                std::move(reason)});
    };
    // A looping state that is refused now may be the right one when the present state ends.
    if (wish.state != nullptr && wish.is_held() && !vitals_.dead &&
        may_follow(actor_.machine->rest(vitals_), *wish.state)) {
      held_.push_back(wish);
    }
    if (const std::string reason = objection(wish); !reason.empty()) {
      refuse(reason);
      return;
    }
    const State& to = *wish.state;
    if (&to == &from && !to.restart) {
      stint.end = wish.is_held() ? std::max(stint.end, wish.request.until) : stint.end;
    } else if (stint.end > time && to.priority < from.priority) {
      refuse("its priority is lower");
    } else if (const Millis free_at = stint.start + from.min_ms;
               time < free_at && to.priority <= from.priority) {
      moments_[free_at].put_off.emplace(wish).request.at = free_at;
    } else {
      grant(time, wish);
    }
  }

  /// Why the wish cannot be granted now or later, or "".
  std::string objection(const Wish& wish) {
    const State& from = *current().state;
    if (wish.state == nullptr) {
      return "the actor has no such state";
    }
    if (vitals_.dead) {
      return "only a revival leaves it";
    }
    if (wish.state == &free_clip_state()) {
      return wish.tracks.clips.empty() ? "the actor has no such clip" : "";
    }
    const bool is_over = current().end <= wish.request.at;
    const bool allowed = may_follow(is_over ? actor_.machine->rest(vitals_) : from, *wish.state);
    return allowed ? "" : "the table does not allow it";
  }

  void grant(Millis time, const Wish& wish) {
    Stint stint{
        .state = wish.state, .tracks = wish.tracks, .start = time, .end = wish.request.until};
    if (!wish.is_held()) {
      stint.knots = fit_clip(wish.request, wish.tracks);
      stint.end = stint.knots.back().at;
    }
    stint.end = std::max(stint.end, time + wish.state->min_ms);
    enter(std::move(stint));
  }

  /// Ends each stint that is over by then, for the state that is right at that moment.
  void finish_stints(Millis time) {
    while (current().end <= time) {
      const Millis end = current().end;
      std::erase_if(held_, [&](const Wish& wish) { return wish.request.until <= end; });
      const auto wanted = std::ranges::max_element(
          held_, {}, [](const Wish& wish) { return wish.state->priority; });
      if (wanted == held_.end()) {
        go_to_rest(end);
      } else {
        grant(end, *wanted);
      }
    }
  }

  void go_to_rest(Millis time) {
    const State& rest = actor_.machine->rest(vitals_);
    if (current().state == &rest) {
      current().end = Stint::kOpen;
    } else {
      enter({.state = &rest, .tracks = actor_.tracks(rest), .start = time});
    }
  }

  void enter(Stint stint) {
    current().end = stint.start;
    done_.stints.push_back(std::move(stint));
  }

  const Actor& actor_;
  Vitals vitals_;
  std::map<Millis, Moment> moments_;
  /// Looping states that running parts still ask for.
  std::vector<Wish> held_;
  Performance done_;
};

}  // namespace

Millis Stint::clip_time(Millis time) const {
  Knot last{.at = start};
  for (const Knot& knot : knots) {
    if (time < knot.at && last.at < knot.at) {
      return last.clip + (knot.clip - last.clip) * (time - last.at) / (knot.at - last.at);
    }
    last = knot;
  }
  return last.clip + time - last.at;
}

std::size_t Performance::stint_at(Millis time) const {
  const auto later = std::ranges::upper_bound(stints, time, {}, &Stint::start);
  return static_cast<std::size_t>(later - stints.begin()) - 1;
}

Performance perform(const Actor& actor, Vitals vitals, const std::vector<VitalsChange>& changes,
                    const std::vector<Request>& requests) {
  Performer performer{actor, vitals};
  for (const VitalsChange& change : changes) {
    performer.add(change);
  }
  for (const Request& request : requests) {
    performer.add(request);
  }
  return std::move(performer).run();
}

}  // namespace cardtree::view
