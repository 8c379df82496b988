#include "view/animation/walk.hpp"

#include <boost/asio/co_spawn.hpp>
#include <exception>
#include <optional>
#include <utility>

#include "view/animation/change_gate.hpp"
#include "view/animation/virtual_clock.hpp"

namespace cardtree::view {

// No aggregate or lambda is made inside a `co_await`: g++ 12 would destroy it twice.
class Walk::Walker {
 public:
  Walker(const ActionTree& actions, const AnimationTree& animations)
      : actions_(actions), animations_(animations), gate_(actions) {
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

  /// Children that run beside their parent. It lives in the parent's frame, which waits for them.
  struct Crowd {
    std::size_t running = 0;
    std::optional<VirtualClock::Ticket> waiter{};
  };

  Task walk(NodeIndex node) {
    mark(Marker::Kind::node_start, node);
    const AnimationTree::Node& animation = animations_.nodes[node];
    if (animation.step_count == 0) {
      show(node);
      co_await walk_in_turn(node + 1, actions_.nodes[node].end);
    }
    Crowd held;
    Crowd unheld;
    for (std::uint32_t place = animation.first_step;
         place < animation.first_step + animation.step_count; ++place) {
      Crowd& crowd = animations_.steps[place].part->hold ? held : unheld;
      co_await play(node, place, crowd);
      co_await join(held);
    }
    co_await join(unheld);
    mark(Marker::Kind::node_end, node);
  }

  /// Takes the part's own time. The children that it releases join the crowd.
  Task play(NodeIndex node, std::uint32_t place, Crowd& crowd) {
    const AnimationTree::Step& step = animations_.steps[place];
    const Millis start = clock_.now();
    mark(Marker::Kind::part_start, node, place);
    if (step.show) {
      co_await wait_until(start + *step.show);
      show(node);
    }
    for (const AnimationTree::Cue& cue : step.cues) {
      co_await wait_until(start + cue.at);
      mark(Marker::Kind::cue, node, place);
      if (cue.first < cue.end && step.part->stagger) {
        launch(walk_staggered(cue.first, cue.end, *step.part->stagger), crowd);
      } else if (cue.first < cue.end) {
        launch(walk_in_turn(cue.first, cue.end), crowd);
      }
    }
    co_await wait_until(start + step.ms);
  }

  Task walk_in_turn(NodeIndex first, NodeIndex end) {
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await walk(child);
    }
  }

  Task walk_staggered(NodeIndex first, NodeIndex end, Millis stagger) {
    Crowd crowd;
    Millis start = clock_.now();
    for (NodeIndex child = first; child < end; child = actions_.nodes[child].end) {
      co_await wait_until(start);
      launch(walk(child), crowd);
      start += stagger;
    }
    co_await join(crowd);
  }

  void launch(Task task, Crowd& crowd) {
    ++crowd.running;
    spawn(run_beside(std::move(task), crowd));
  }

  Task run_beside(Task task, Crowd& crowd) {
    // Going through the clock's queue keeps the native stack flat, however deep the tree is.
    co_await clock_.sleep_until(clock_.now());
    co_await std::move(task);
    if (--crowd.running == 0 && crowd.waiter) {
      clock_.wake(*std::exchange(crowd.waiter, std::nullopt));
    }
  }

  Task join(Crowd& crowd) {
    if (crowd.running > 0) {
      crowd.waiter = clock_.reserve();
      co_await clock_.sleep(*crowd.waiter);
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
