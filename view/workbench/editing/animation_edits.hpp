#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/tree.hpp"
#include "view/workbench/editing/items.hpp"
#include "view/workbench/editing/workspace.hpp"

// The edits that can be made to an animation. None of these changes anything: `Editor::edit` does.
// Each `Item` must be one of `content`.
namespace cardtree::view {

/// Sets these keys of an item, and removes those that are null. A part that borrowed a look by its
/// name keeps that look.
Edit set_keys(const Content& content, const Item& item, const Json& values);

/// Adds `value` to what a key of `holder` holds, at `place` or else last.
Edit add_item(const Content& content, const Item& holder, const Key& key, Json value,
              std::optional<std::size_t> place = {});
/// Values that a new item of this key could start as, the plainest first. The schema does not say
/// which keys an effect cannot do without, so take the first of these that loads.
std::vector<Json> starting_values(const Catalog& catalog, const Key& key);

/// These three take any item but the animation itself.
Edit remove_item(const Content& content, const Item& item);
Edit duplicate_item(const Content& content, const Item& item);
/// To another place among its siblings.
Edit move_item(const Content& content, const Item& item, std::size_t place);

/// What can name an animation of its own: a card, relic, potion, status or unit, or a unit's move.
struct AnimationOwner {
  Section section = Section::cards;
  std::string full_id{};
  std::string move{};
  /// The move, or else the bare id.
  std::string name{};
};

/// The owner of a `cast` or `trigger`. None for another action, or a move written inside a battle.
std::optional<AnimationOwner> owner_of(const Content& content, const ActionTree& tree,
                                       NodeIndex node);
/// The owner's name, with a number if an animation has that id already.
std::string unused_animation_id(const Content& content, const AnimationOwner& owner);
/// Adds an animation and makes the owner play it. It starts with the parts of `model`, an
/// animation or a variant, and takes over any unsaved override of that. With no model it has one.
Result<Edit> new_animation(const Workspace& workspace, const AnimationOwner& owner,
                           std::string_view id, const ItemRef& model);

}  // namespace cardtree::view
