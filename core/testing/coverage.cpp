#include "core/testing/coverage.hpp"

#include <fmt/core.h>

#include <array>

#include "core/replay/definitions.hpp"

namespace cardtree {
namespace {

std::string trigger_name(const Definition& holder, const Json& trigger) {
  const char* when = trigger.find("after") != nullptr ? "after" : "before";
  const Json& action = trigger[when];
  return fmt::format("{} {} {}", holder.id, when,
                     action.is_string() ? action.text() : to_string(action));
}

}  // namespace

void Coverage::add(const ActionTree& tree) {
  for (const Node& node : tree.nodes) {
    if (node.action->full_id == "std:cast" || node.action->full_id == "std:visit") {
      casts_.emplace(node.subject, node.move);
    } else if (node.action->full_id == "std:trigger" && node.site != nullptr) {
      rules_.emplace(node.site->where().file.get(), node.site->where().offset);
    }
  }
}

std::vector<Coverage::Item> Coverage::items(const Content& content, const Pack& pack) const {
  std::vector<Item> items;
  for (const Definition* holder : rules_definitions(content)) {
    if (holder->pack != &pack) {
      continue;
    }
    const Json& body = holder->body;
    if (holder->section != Section::actions && !body["effects"].items().empty()) {
      items.push_back({holder->section == Section::rooms ? Item::Kind::room : Item::Kind::card,
                       holder, holder->id, holder->where, casts_.contains({holder, ""})});
    }
    for (const Json& trigger : body["triggers"].items()) {
      const Location& where = trigger.where();
      items.push_back({Item::Kind::trigger, holder, trigger_name(*holder, trigger), where,
                       rules_.contains({where.file.get(), where.offset})});
    }
    for (const Json::Member& move : body["moves"].members()) {
      items.push_back({Item::Kind::move, holder, holder->id + ' ' + move.key, move.where,
                       casts_.contains({holder, move.key})});
    }
  }
  return items;
}

std::string_view to_string(Coverage::Item::Kind kind) {
  constexpr std::array<std::string_view, 4> kWords{"card", "trigger", "move", "room"};
  return kWords.at(static_cast<std::size_t>(kind));
}

}  // namespace cardtree
