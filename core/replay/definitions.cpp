#include "core/replay/definitions.hpp"

#include <algorithm>

#include "core/base/utf8.hpp"
#include "core/content/data.hpp"

namespace cardtree {
namespace {

std::string brief_json(const Json& json) {
  constexpr std::size_t kLongest = 80;
  if (json.is_null()) {
    return "nothing";
  }
  std::string text = to_string(json);
  if (text.size() > kLongest) {
    text.resize(character_start(text, kLongest));
    text += "...";
  }
  return text;
}

std::optional<JsonDifference> difference_below(const std::string& key, const Json& was,
                                               const Json& now, const Location& holder) {
  std::optional<JsonDifference> found = first_difference(was, now);
  if (found) {
    found->path = found->path.empty() ? key : key + '.' + found->path;
    if (!found->where.file) {
      found->where = holder;
    }
  }
  return found;
}

/// Takes names, texts and looks off a definition, and off the moves and units written out in it.
void undress(Json& body) {
  if (!body.is_object()) {
    return;
  }
  for (const char* key : {"name", "text", "look", "animation"}) {
    body.erase(key);
  }
  if (Json* moves = body.find("moves")) {
    for (Json::Member& move : moves->members()) {
      undress(move.value);
    }
  }
  for (const char* side : {"heroes", "enemies"}) {
    if (Json* units = body.find(side)) {
      std::ranges::for_each(units->items(), undress);
    }
  }
}

Json bare_rules(Json body) {
  undress(body);
  return body;
}

}  // namespace

bool is_native(const Definition& definition) {
  return definition.section == Section::actions && definition.full_id.starts_with("game:");
}

std::vector<const Definition*> rules_definitions(const Content& content) {
  std::vector<const Definition*> found;
  for (const Section section : kRulesSections) {
    const std::vector<const Definition*>& all = content.all(section);
    found.insert(found.end(), all.begin(), all.end());
  }
  return found;
}

std::optional<JsonDifference> first_difference(const Json& was, const Json& now) {
  if (was == now) {
    return std::nullopt;
  }
  if (was.is_object() && now.is_object()) {
    for (const Json* object : {&now, &was}) {
      for (const Json::Member& member : object->members()) {
        if (auto found =
                difference_below(member.key, was[member.key], now[member.key], now.where())) {
          return found;
        }
      }
    }
  } else if (was.is_array() && now.is_array()) {
    const Json nothing;
    const auto item = [&](const Json& list, std::size_t i) -> const Json& {
      return i < list.items().size() ? list.items()[i] : nothing;
    };
    for (std::size_t i = 0; i < std::max(was.items().size(), now.items().size()); ++i) {
      if (auto found =
              difference_below(std::to_string(i), item(was, i), item(now, i), now.where())) {
        return found;
      }
    }
  }
  return JsonDifference{.was = brief_json(was), .now = brief_json(now), .where = now.where()};
}

std::vector<DefinitionChange> changed_definitions(const Content& was, const Content& now,
                                                  std::span<const Definition* const> reached_now) {
  std::vector<DefinitionChange> changes;
  for (const Definition* old : rules_definitions(was)) {
    const Definition* current = now.find(old->section, old->full_id);
    if (current == nullptr) {
      changes.push_back(
          {old->section, old->full_id, {.was = "defined", .now = "gone", .where = old->where}});
    } else if (auto found = first_difference(bare_rules(old->body), bare_rules(current->body))) {
      changes.push_back({old->section, old->full_id, *std::move(found)});
    }
  }
  for (const Definition* current : reached_now) {
    if (was.find(current->section, current->full_id) == nullptr) {
      changes.push_back({current->section,
                         current->full_id,
                         {.was = "out of reach", .now = "in play", .where = current->where}});
    }
  }
  return changes;
}

}  // namespace cardtree
