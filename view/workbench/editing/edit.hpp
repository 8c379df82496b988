#pragma once

#include <string>
#include <vector>

#include "cardtree/content.hpp"
#include "core/base/json_edit.hpp"

namespace cardtree::view {

/// An animation, or one of its variants, parts or effects. It names the same thing after a reload.
struct ItemRef {
  /// A full id.
  std::string animation{};
  /// Within its body.
  JsonPath path{};

  bool operator==(const ItemRef&) const = default;
};

/// What a definition is to be. If there is none of this id, it is added to the pack that the id
/// names.
struct NewBody {
  Section section = Section::animations;
  std::string full_id{};
  Json body{};
};

/// One step of undo. It says what the definitions become, and not in which files.
struct Edit {
  /// "set ms"
  std::string label{};
  std::vector<NewBody> bodies{};
  /// What to select afterwards.
  ItemRef selects{};
  /// The full id of an animation whose unsaved override is dropped in the same step.
  std::string drops_override{};
  /// Edits in a row with the same number, other than 0, are one step. A drag makes such edits.
  int gesture = 0;
};

}  // namespace cardtree::view
