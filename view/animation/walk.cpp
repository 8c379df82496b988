#include "view/animation/walk.hpp"

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <cassert>
#include <exception>
#include <optional>
#include <utility>

#include "view/animation/change_order.hpp"
#include "view/animation/virtual_clock.hpp"

namespace cardtree::view {
namespace {

// Never make an aggregate or a lambda inside a `co_await`: g++ 12 would destroy it twice.
class Walker {
 public:
  Walker(const ActionTree& actions, const AnimationTree& animations)
      : actions_(actions),
        animations_(animations),
        order_(actions, animations),
        changes_(actions.changes.size()) {
    assert(animations.nodes.size() == actions.nodes.size());
    walk_.step_ends.resize(animations.steps.size());
  }

  /// The markers are in the order in which the coroutines made them.
  Walk run() && {
    std::size_t markers = (2 * actions_.nodes.size()) + actions_.changes.size();
    for (const AnimationTree::Step& step : animations_.steps) {
      markers += 1 + step.cues.size();
    }
    walk_.markers.reserve(markers);
    spawn(walk(0));
    clock_.run();
    assert(walk_.markers.back().kind == Marker::Kind::node_end && walk_.markers.back().node == 0);
    return std::move(walk_);
  }

 private:
  using Task = boost::asio::awaitable<void>;

  /// Tasks that run alongside the coroutine that launched them. That coroutine owns the group, and
  /// must `join` it before it returns.
  struct TaskGroup {
    std::size_t running = 0;
    /// The latest time at which one of them has ended.
    Millis end = 0;
    VirtualClock::Parked owner{};
  };

  struct ShownChange {
    /// Unset until the walk has come to it.
    std::optional<Millis> at{};
    VirtualClock::Parked waiting{};
  };

  /// Plays a node's steps in order. After a step that has `hold`, it waits for the children that
  /// the step started. The node ends when all of its children have ended.
  Task walk(NodeIndex node) {
    mark(Marker::Kind::node_start, node);
    const AnimationTree::Node& animation = animations_.nodes[node];
    TaskGroup held;
    TaskGroup unheld;
    if (animation.step_count == 0) {
      show(node, unheld);
      co_await walk_in_turn(node + 1, actions_.nodes[node].end);
    }
    for (std::uint32_t index = animation.first_step;
         index < animation.first_step + animation.step_count; ++index) {
      TaskGroup& children = animations_.steps[index].part->hold ? held : unheld;
      co_await play(node, index, children, unheld);
      co_await join(held);
    }
    co_await join(unheld);
    mark(Marker::Kind::node_end, node);
  }

  /// Plays one step, and returns when it has ended. The children that its cues start run on in
  /// `children`. A cue holds until its first child may start, and the rest of the step holds with
  /// it.
  Task play(NodeIndex node, std::uint32_t index, TaskGroup& children, TaskGroup& unheld) {
    const AnimationTree::Step& step = animations_.steps[index];
    Millis start = clock_.now();
    mark(Marker::Kind::part_start, node, index);
    if (step.show) {
      co_await wait_until(start + step.paced(*step.show));
      show(node, unheld);
    }
    for (const AnimationTree::Cue& cue : step.cues) {
      co_await wait_until(start + step.paced(cue.at));
      if (cue.first < cue.end) {
        co_await wait_for(order_.before_node(cue.first));
        start = clock_.now() - step.paced(cue.at);
        launch(step.part->stagger ? walk_staggered(cue.first, cue.end, *step.part->stagger)
                                  : walk_in_turn(cue.first, cue.end),
               children);
      }
      mark(Marker::Kind::cue, node, index);
    }
    co_await wait_until(start + step.paced(step.ms));
    walk_.step_ends[index] = clock_.now();
  }

  /// Each child starts when the one before it has ended.
  Task walk_in_turn(NodeIndex first, NodeIndex end) {
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await wait_for(order_.before_node(child));
      co_await walk(child);
    }
  }

  /// Each child starts `stagger` ms after the one before it started, at that one's pace.
  Task walk_staggered(NodeIndex first, NodeIndex end, Millis stagger) {
    TaskGroup group;
    Millis next = clock_.now();
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await wait_until(next);
      co_await wait_for(order_.before_node(child));
      launch(walk(child), group);
      const auto steps = animations_.steps_of(child);
      next = clock_.now() + (steps.empty() ? stagger : steps.front().paced(stagger));
    }
    co_await join(group);
  }

  /// Cause before effect: waits for earlier changes. It takes no time if they come early enough.
  Task wait_for(const ChangeOrder::Waits& waits) {
    for (const ChangeOrder::Wait& wait : waits) {
      ShownChange& earlier = changes_[wait.change];
      if (!earlier.at) {
        co_await clock_.park(earlier.waiting);
      }
      co_await wait_until(earlier.at.value_or(0) + wait.offset);
    }
  }

  void show(NodeIndex node, TaskGroup& group) {
    for (const std::uint32_t change : order_.changes_of(node)) {
      if (order_.before_change(change).empty()) {
        show_change(change);
      } else {
        launch(show_after_descendants(change), group);
      }
    }
  }

  Task show_after_descendants(std::uint32_t change) {
    co_await wait_for(order_.before_change(change));
    show_change(change);
  }

  void show_change(std::uint32_t change) {
    mark(Marker::Kind::change, actions_.changes[change].node, change);
    changes_[change].at = clock_.now();
    clock_.unpark(changes_[change].waiting);
  }

  void launch(Task task, TaskGroup& group) {
    ++group.running;
    spawn(run_in_group(std::move(task), group));
  }

  Task run_in_group(Task task, TaskGroup& group) {
    // Going through the clock's queue keeps the native stack flat, however deep the tree is.
    co_await clock_.sleep_until(clock_.now());
    co_await std::move(task);
    assert(group.running > 0);
    group.end = std::max(group.end, clock_.now());
    if (--group.running == 0) {
      clock_.unpark(group.owner);
    }
  }

  Task join(TaskGroup& group) {
    if (group.running > 0) {
      co_await clock_.park(group.owner);
    }
    co_await wait_until(group.end);
  }

  Task wait_until(Millis time) {
    if (time > clock_.now()) {
      co_await clock_.sleep_until(time);
    }
  }

  void spawn(Task task) {
    boost::asio::co_spawn(clock_.executor(), std::move(task), [](const std::exception_ptr& fault) {
      if (fault) {
        std::rethrow_exception(fault);
      }
    });
  }

  void mark(Marker::Kind kind, NodeIndex node, std::uint32_t index = 0) {
    walk_.markers.push_back({.kind = kind, .at = clock_.now(), .node = node, .index = index});
  }

  const ActionTree& actions_;
  const AnimationTree& animations_;
  ChangeOrder order_;
  VirtualClock clock_;
  std::vector<ShownChange> changes_;
  Walk walk_;
};

/// Keeps the order of the markers that have the same time.
void sort_by_time(std::vector<Marker>& markers) {
  if (std::ranges::is_sorted(markers, {}, &Marker::at)) {
    return;
  }
  std::vector<std::pair<Marker, std::size_t>> numbered;
  numbered.reserve(markers.size());
  for (const Marker& marker : markers) {
    numbered.emplace_back(marker, numbered.size());
  }
  std::ranges::sort(numbered, {},
                    [](const auto& entry) { return std::pair{entry.first.at, entry.second}; });
  std::ranges::transform(numbered, markers.begin(), [](const auto& entry) { return entry.first; });
}

}  // namespace

Walk walk_tree(const ActionTree& actions, const AnimationTree& animations) {
  if (actions.nodes.empty()) {
    return {};
  }
  Walk walk = Walker{actions, animations}.run();
  sort_by_time(walk.markers);
  return walk;
}

}  // namespace cardtree::view
