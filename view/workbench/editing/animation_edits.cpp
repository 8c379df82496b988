#include "view/workbench/editing/animation_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <functional>
#include <utility>

#include "view/animation/tree_facts.hpp"
#include "view/workbench/editing/fields.hpp"

namespace cardtree::view {
namespace {

constexpr int kNewPartMs = 300;

Json plain_part() { return Json::object({{"name", "part"}, {"ms", kNewPartMs}}); }

bool has_own_look(const Json& part, const Schema& schema) {
  return std::ranges::any_of(part.members(), [&](const Json::Member& member) {
    const Key* key = schema.find(member.key);
    return member.key == "state" || member.key == "clip" ||
           (member.key == "flip" && member.value.boolean() == true) ||
           (key != nullptr && holds_items(*key));
  });
}

/// A part stops borrowing by its name once it draws anything, so it then has to say `like`.
void keep_borrowed_look(const Content& content, const Item& part, Json& changed) {
  const Json& was = *part.written;
  if (was.find("like") == nullptr && !has_own_look(was, *part.schema) &&
      has_own_look(changed, *part.schema) &&
      std::ranges::count(std_part_names(content), was["name"].text()) > 0) {
    changed.set("like", was["name"].text());
  }
}

Edit change_item(const Content& content, const Item& item, std::string label,
                 const std::function<void(Json&)>& change) {
  Json object = item.object();
  const Json before = object;
  change(object);
  if (item.is_part()) {
    keep_borrowed_look(content, item, object);
  }
  // A shorthand stays one while only its value changes.
  if (!item.written->is_object() && object.members().size() == 1) {
    const Json& value = object[before.members()[0].key];
    if (value.kind() == item.written->kind() && !is_item_list(value, *item.key)) {
      object = Json{value};
    }
  }
  object.locate(item.written->where());
  Json body = content.find(Section::animations, item.ref.animation)->body;
  set_at(body, item.ref.path, std::move(object));
  return {std::move(label), {{Section::animations, item.ref.animation, std::move(body)}}, item.ref};
}

/// Changes what a key holds as if it were a list, and selects the place that `change` returns.
Edit change_items(const Content& content, const Item& holder, const Key& key, std::string label,
                  const std::function<std::size_t(std::vector<Json>&)>& change) {
  JsonPath selected;
  Edit edit = change_item(content, holder, std::move(label), [&](Json& object) {
    const std::string name{key.name};
    const Json& value = object[name];
    const bool was_list = is_item_list(value, key);
    Json list = was_list ? value : Json::array();
    if (!was_list && !value.is_null()) {
      list.push(value);
    }
    const std::size_t place = change(list.items());
    if (list.items().empty()) {
      object.erase(name);
    } else if (list.items().size() == 1 && key.count != Count::list && !was_list) {
      object.set(name, list.items().front());
      selected = {name};
    } else {
      // Bare numbers in a list would read as one pair.
      if (!is_item_list(list, key)) {
        for (Json& item : list.items()) {
          item = Json::object({{std::string{key.schema->keys.front().name}, item}});
        }
      }
      selected = {name, std::to_string(std::min(place, list.items().size() - 1))};
      object.set(name, std::move(list));
    }
  });
  edit.selects.path.insert(edit.selects.path.end(), selected.begin(), selected.end());
  return edit;
}

Item holder_of(const Content& content, const Item& item) {
  assert(item.key != nullptr);
  return nearest_item(content, {item.ref.animation, item.holder()}).value();
}

auto item_at(std::vector<Json>& items, std::size_t place) {
  return items.begin() + static_cast<std::ptrdiff_t>(place);
}

Json sample_value(const Catalog& catalog, const Schema& schema, const Key& key) {
  if (const std::vector<std::string> choices = field_choices(catalog, schema, key);
      !choices.empty()) {
    return *parse_field(choices.front(), key);
  }
  if (key.count == Count::list) {
    return Json::array({0, 0});
  }
  if (key.form == Form::string || key.form == Form::phrase) {
    return key.name == "color" ? "#ffffff" : "text";
  }
  return key.form == Form::integer ? kNewPartMs : 1;
}

}  // namespace

Edit set_keys(const Content& content, const Item& item, const Json& values) {
  assert(!values.members().empty());
  const std::string label = fmt::format("set {} of {}", values.members()[0].key, item.title());
  return change_item(content, item, label, [&](Json& object) {
    for (const Json::Member& member : values.members()) {
      if (member.value.is_null()) {
        object.erase(member.key);
      } else {
        object.set(member.key, member.value);
      }
    }
  });
}

Edit add_item(const Content& content, const Item& holder, const Key& key, Json value,
              std::optional<std::size_t> place) {
  return change_items(content, holder, key, fmt::format("add {}", key.schema->name),
                      [&](std::vector<Json>& items) {
                        const std::size_t at = std::min(place.value_or(items.size()), items.size());
                        items.insert(item_at(items, at), std::move(value));
                        return at;
                      });
}

std::vector<Json> starting_values(const Catalog& catalog, const Key& key) {
  const Schema& schema = *key.schema;
  if (key.name == "parts") {
    return {plain_part()};
  }
  if (schema.find("parts") != nullptr) {
    return {Json::object({{"parts", Json::array({plain_part()})}})};
  }
  Json required = Json::object();
  for (const Key& field : schema.keys) {
    if (field.required) {
      required.set(std::string{field.name}, sample_value(catalog, schema, field));
    }
  }
  std::vector<Json> values{required};
  for (const Key& field : schema.keys) {
    if (!field.required && !holds_items(field)) {
      values.push_back(required);
      values.back().set(std::string{field.name}, sample_value(catalog, schema, field));
    }
  }
  return values;
}

Edit remove_item(const Content& content, const Item& item) {
  return change_items(content, holder_of(content, item), *item.key, "remove " + item.title(),
                      [&](std::vector<Json>& items) {
                        items.erase(item_at(items, item.place));
                        return item.place;
                      });
}

Edit duplicate_item(const Content& content, const Item& item) {
  Json copy = *item.written;
  if (item.is_part()) {
    copy.erase("show");  // Only one part may have it.
  }
  Edit edit = add_item(content, holder_of(content, item), *item.key, copy, item.place + 1);
  edit.label = "duplicate " + item.title();
  return edit;
}

Edit move_item(const Content& content, const Item& item, std::size_t place) {
  assert(place < item.siblings);
  return change_items(content, holder_of(content, item), *item.key, "move " + item.title(),
                      [&](std::vector<Json>& items) {
                        items.erase(item_at(items, item.place));
                        items.insert(item_at(items, place), *item.written);
                        return place;
                      });
}

std::optional<AnimationOwner> owner_of(const Content& content, const ActionTree& tree,
                                       NodeIndex node) {
  const Node& action = tree.nodes[node];
  const Definition* subject = holds_effects(action) && action.subject != nullptr
                                  ? content.find(action.subject->section, action.subject->full_id)
                                  : nullptr;
  // A card's animation does not play for its triggers.
  if (subject == nullptr || (subject->section == Section::cards && !is_action(action, "cast")) ||
      (!action.move.empty() && subject->body["moves"].find(action.move) == nullptr)) {
    return std::nullopt;
  }
  const std::string move{action.move};
  return AnimationOwner{subject->section, subject->full_id, move,
                        move.empty() ? subject->id : move};
}

std::string unused_animation_id(const Content& content, const AnimationOwner& owner) {
  std::string id = owner.name;
  for (int number = 2; content.find(Section::animations, id) != nullptr; ++number) {
    id = fmt::format("{}_{}", owner.name, number);
  }
  return id;
}

Result<Edit> new_animation(const Workspace& workspace, const AnimationOwner& owner,
                           std::string_view id, const ItemRef& model) {
  const Content& content = workspace.content();
  if (id.empty() || id.find_first_of(": ") != std::string_view::npos) {
    return Diagnostic{"an animation needs an id, with no colon or space"};
  }
  if (const Definition* taken = content.find(Section::animations, id)) {
    return Diagnostic{fmt::format("there is already an animation '{}'", id), taken->where};
  }
  const Definition* holder = content.find(owner.section, owner.full_id);
  if (holder == nullptr) {
    return Diagnostic{fmt::format("'{}' is no longer in the packs", owner.full_id)};
  }
  Json body = holder->body;
  set_at(body,
         owner.move.empty() ? JsonPath{"animation"} : JsonPath{"moves", owner.move, "animation"},
         id);
  const std::optional<Item> copied = nearest_item(content, model);
  Json parts = copied ? (*copied->written)["parts"] : Json{};
  if (parts.items().empty()) {
    parts = Json::array({plain_part()});
  }
  // An id is looked up from the pack that names it, so the animation cannot be in a later one.
  const Pack& pack = workspace.is_authors(*holder->pack) ? *holder->pack : workspace.own_pack();
  const std::string full_id = fmt::format("{}:{}", pack.id, id);
  return Edit{.label = fmt::format("add the animation {}", id),
              .bodies = {{Section::animations, full_id, Json::object({{"parts", parts}})},
                         {owner.section, owner.full_id, body}},
              .selects = {full_id},
              .drops_override = model.animation.starts_with("std:") ? model.animation : ""};
}

}  // namespace cardtree::view
