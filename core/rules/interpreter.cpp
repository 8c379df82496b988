#include "core/rules/interpreter.hpp"
#include "core/base/stack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cardtree::rules {
namespace {

const Location kNowhere;

bool contains_site(const Json& json, const Json* site) {
  return &json == site ||
         std::ranges::any_of(json.items(), [&](auto& item) { return contains_site(item, site); }) ||
         std::ranges::any_of(json.members(),
                             [&](auto& member) { return contains_site(member.value, site); });
}

std::string name_of_site(const Program& program, const Json* site) {
  const auto home = std::ranges::find_if(program.definitions, [&](const Definition* definition) {
    return contains_site(definition->body, site);
  });
  const std::string place = to_string(site->where());
  return home == program.definitions.end() ? place : fmt::format("'{}' ({})", (*home)->id, place);
}

/// The rules and actions that are running more than once, each inside itself.
std::vector<const Json*> looping_sites(std::span<const Json* const> running) {
  std::map<const Json*, int> times;
  std::vector<const Json*> looping;
  for (const Json* site : running) {
    if (site != nullptr && ++times[site] == 2) {
      looping.push_back(site);
    }
  }
  return looping;
}

/// Throws a Fault that names the rules of the loop in hand, if there is one.
[[noreturn]] void fail_in_loop(const Interpreter& interpreter, const Json* site,
                               std::string message) {
  const Array<Deferred>& deferred = interpreter.deferred;
  std::vector<const Json*> open{interpreter.running.begin(),
                                interpreter.running.begin() + interpreter.depth};
  // A loop through the deferred queue never nests, but its rules stand in the queue again and
  // again.
  for (Value place = std::max<Value>(0, deferred.count() - kMaxDepth); place < deferred.count();
       ++place) {
    const Deferred& each = deferred[place];
    open.push_back(each.effect != nullptr ? each.effect->site : each.reaction.rule->site);
  }
  const std::vector<const Json*> looping = looping_sites(open);
  for (const Json* each : looping) {
    message += each == looping.front() ? "; in the loop: " : ", ";
    message += name_of_site(*interpreter.program, each);
  }
  std::erase(open, nullptr);
  if (!looping.empty()) {
    site = looping.front();
  } else if (site == nullptr && !open.empty()) {
    site = open.back();
  }
  fail(site != nullptr ? site->where() : kNowhere, std::move(message),
       looping.empty() ? "" : R"(give one of them an "if" or a "limit" that ends it)");
}

/// The stack that one more level of depth may take before the next check, with enough to spare for
/// a native action and for reporting a fault.
std::size_t stack_for_one_level(const Program& program) {
  constexpr std::size_t kSpare = std::size_t{48} * 1024;
  // A level holds effects nested `deepest` deep, and inside them an expression as deep.
  constexpr std::size_t kForEachNesting = std::size_t{2} * 256;
#ifdef NDEBUG
  constexpr std::size_t kScale = 1;
#else
  constexpr std::size_t kScale = 3;  // Debug and sanitizer builds have larger frames.
#endif
  return kScale * (kSpare + kForEachNesting * static_cast<std::size_t>(program.deepest));
}

}  // namespace

void Interpreter::recover() {
  depth = 0;
  is_paused = false;
  begin_command();
  checked_depth = program->checked_depth;
  open_batches = 0;
  unsettled = program->has_auras ? kHasAuras : 0;
  dying = 0;
  verdict = Outcome::ongoing;
  peeked = false;
  held_events.clear();
  staged.clear();
  reactions.clear();
  replacing.clear();
  deferred.clear();
  kept_slots.clear();
  frozen_used = 0;
  answers_used = 0;
}

void Interpreter::exceed_actions(const Json* site) const {
  fail_in_loop(*this, site,
               fmt::format("one command went past the limit of {} actions", kMaxActions));
}

void Interpreter::check_depth(const Json* site) const {
  if (depth == program->depth_limit) {
    fail_in_loop(*this, site, fmt::format("actions nested past the depth limit of {}", depth));
  }
  if (stack_left() < stack_for_one_level(*program) || depth * program->deepest > kMostOpenLevels) {
    fail_in_loop(
        *this, site,
        fmt::format("actions nested {} deep, which is all that this thread's stack can hold",
                    depth));
  }
}

void Interpreter::exceed_steps(const Location& where) {
  fail(where, fmt::format("one command went past the limit of {} loop rounds and selector steps",
                          kMaxSteps));
}

void Interpreter::grow_lists() {
  lists_room = lists_used * 2;
  lists.resize(static_cast<std::size_t>(lists_room));
}

void fail(const Location& where, std::string message, std::string hint) {
  throw Fault{{std::move(message), where, std::move(hint)}};
}

const Location& place_of(const Event& event) {
  return event.call != nullptr ? event.call->site->where() : event.action->definition->where;
}

void overflow(const Location& where) {
  fail(where, "overflow: a number went past the limit of ±2,147,483,647");
}

}  // namespace cardtree::rules
