#include "core/rules/machine.hpp"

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

}  // namespace

void Interpreter::recover() {
  begin_command();
  depth_limit = program->depth_limit;
  holding = 0;
  unsettled = program->has_auras ? kHasAuras : 0;
  dying = 0;
  peeked = false;
  held.clear();
  staged.clear();
  reactions.clear();
  replacing.clear();
  deferred.clear();
  kept_slots.clear();
  frozen_used = 0;
  answers_used = 0;
}

void Interpreter::exceed(const Json* site) const {
  std::vector<const Json*> open{running.begin(), running.begin() + depth};
  // A loop through the deferred queue never nests, but leaves its trail there.
  for (Value place = std::max<Value>(0, deferred.count() - kMaxDepth); place < deferred.count();
       ++place) {
    const Deferred& each = deferred[place];
    open.push_back(each.effect != nullptr ? each.effect->site : each.reaction.rule->site);
  }
  const std::vector<const Json*> looping = looping_sites(open);
  std::string message =
      actions_left < 0 ? fmt::format("one command went past the limit of {} actions", kMaxActions)
                       : fmt::format("actions nested past the depth limit of {}", depth_limit);
  for (const Json* each : looping) {
    message += each == looping.front() ? "; in the loop: " : ", ";
    message += name_of_site(*program, each);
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
