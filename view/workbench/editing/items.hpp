#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/content/schema.hpp"
#include "view/workbench/editing/edit.hpp"

namespace cardtree::view {

/// An object in an animation that has a schema: the animation itself, a variant, a part or an
/// effect. The editor knows no more of it than that schema says.
struct Item {
  ItemRef ref{};
  const Schema* schema = nullptr;
  /// The key that holds it. Null for the animation.
  const Key* key = nullptr;
  /// As it is written, within the animation's body. It may be a shorthand.
  const Json* written = nullptr;
  int depth = 0;
  /// Its place among the `siblings` that its key holds, itself included.
  std::size_t place = 0;
  std::size_t siblings = 1;

  /// `written`, with a shorthand spelt out.
  [[nodiscard]] Json object() const;
  /// "strike", "variant 2" or "sound".
  [[nodiscard]] std::string title() const;
  /// What tells it from its like: "260 ms", "if event.felled" or "swing".
  [[nodiscard]] std::string detail() const;
  /// The path of the item that holds it.
  [[nodiscard]] JsonPath holder() const;
  [[nodiscard]] bool is_part() const { return key != nullptr && key->name == "parts"; }
};

/// Whether the key's values are items. Any other key is a field of the inspector.
bool holds_items(const Key& key);
/// Whether the key's value is a list of items, rather than one item such as the shorthand `[x, y]`.
bool is_item_list(const Json& value, const Key& key);

/// The animation and all that it holds, in preorder.
std::vector<Item> items_of(const Definition& animation);
/// The item at this path, or else the innermost one above it. None if the animation is gone.
std::optional<Item> nearest_item(const Content& content, const ItemRef& ref);

}  // namespace cardtree::view
