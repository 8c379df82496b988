#include "view/animation/walk.hpp"

#include <boost/asio/co_spawn.hpp>
#include <cassert>
#include <exception>
#include <optional>
#include <utility>

#include "view/animation/change_gate.hpp"
#include "view/animation/virtual_clock.hpp"

namespace cardtree::view {

// Never make an aggregate or a lambda inside a `co_await`: g++ 12 would destroy it twice.
class Walk::Walker {
 public:
  Walker(const ActionTree& actions, const AnimationTree& animations)
      : actions_(actions), animations_(animations), gate_(actions) {
    assert(animations.nodes.size() == actions.nodes.size());
    if (!actions.nodes.empty()) {
      spawn(walk(0));
    }
  }

  void advance_to(Millis time, std::vector<Marker>& passed) {
    passed_.swap(passed);
    clock_.advance_to(time);
    passed_.swap(passed);
  }

 private:
  using Task = boost::asio::awaitable<void>;

  /// Tasks that run alongside the coroutine that launched them. That coroutine owns the group, and
  /// must `join` it before it returns.
  struct TaskGroup {
    std::size_t running = 0;
    std::optional<VirtualClock::Ticket> waiter{};
  };

  /// Plays a node's steps in order. After a step that has `hold`, it waits for the children that
  /// the step started. The node ends when all of its children have ended.
  Task walk(NodeIndex node) {
    mark(Marker::Kind::node_start, node);
    const AnimationTree::Node& animation = animations_.nodes[node];
    if (animation.step_count == 0) {
      show(node);
      co_await walk_in_turn(node + 1, actions_.nodes[node].end);
    }
    TaskGroup held;
    TaskGroup unheld;
    for (std::uint32_t index = animation.first_step;
         index < animation.first_step + animation.step_count; ++index) {
      TaskGroup& group = animations_.steps[index].part->hold ? held : unheld;
      co_await play(node, index, group);
      co_await join(held);
    }
    co_await join(unheld);
    mark(Marker::Kind::node_end, node);
  }

  /// Plays one step, and returns when its own length has passed. The children that its cues start
  /// run on in `group`.
  Task play(NodeIndex node, std::uint32_t index, TaskGroup& group) {
    const AnimationTree::Step& step = animations_.steps[index];
    const Millis start = clock_.now();
    mark(Marker::Kind::part_start, node, index);
    if (step.show) {
      co_await wait_until(start + *step.show);
      show(node);
    }
    for (const AnimationTree::Cue& cue : step.cues) {
      co_await wait_until(start + cue.at);
      mark(Marker::Kind::cue, node, index);
      if (cue.first < cue.end && step.part->stagger) {
        launch(walk_staggered(cue.first, cue.end, *step.part->stagger), group);
      } else if (cue.first < cue.end) {
        launch(walk_in_turn(cue.first, cue.end), group);
      }
    }
    co_await wait_until(start + step.ms);
  }

  /// Each child starts when the one before it has ended.
  Task walk_in_turn(NodeIndex first, NodeIndex end) {
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await walk(child);
    }
  }

  /// Each child starts `stagger` ms after the one before it started.
  Task walk_staggered(NodeIndex first, NodeIndex end, Millis stagger) {
    TaskGroup group;
    Millis start = clock_.now();
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await wait_until(start);
      launch(walk(child), group);
      start += stagger;
    }
    co_await join(group);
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
    if (--group.running == 0 && group.waiter) {
      clock_.wake(*std::exchange(group.waiter, std::nullopt));
    }
  }

  Task join(TaskGroup& group) {
    if (group.running > 0) {
      assert(!group.waiter);
      group.waiter = clock_.reserve();
      co_await clock_.sleep(*group.waiter);
    }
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

  void show(NodeIndex node) {
    for (const std::uint32_t change : gate_.open(node)) {
      mark(Marker::Kind::change, actions_.changes[change].node, change);
    }
  }

  void mark(Marker::Kind kind, NodeIndex node, std::uint32_t index = 0) {
    passed_.push_back({.kind = kind, .at = clock_.now(), .node = node, .index = index});
  }

  const ActionTree& actions_;
  const AnimationTree& animations_;
  ChangeGate gate_;
  std::vector<Marker> passed_;
  VirtualClock clock_;
};

Walk::Walk(const ActionTree& actions, const AnimationTree& animations)
    : walker_(std::make_unique<Walker>(actions, animations)) {}

Walk::~Walk() = default;

void Walk::advance_to(Millis time, std::vector<Marker>& passed) {
  walker_->advance_to(time, passed);
}

}  // namespace cardtree::view
