#pragma once

#include "view/assets/assets.hpp"
#include "view/parts/animation.hpp"

namespace cardtree::view {

/// What an animation's names are looked up in.
struct AnimationSources {
  /// Those of std. A part inherits the look of the one that its `like` or `name` names.
  std::span<const Part> named_parts;
  const Content& content;
  const Assets& assets;
};

Animation read_animation(const Definition& definition, const AnimationSources& sources,
                         ExpressionCompiler& expressions, ValueReader& reader);

/// Reads a variant's parts again, with what its expressions gave for one action. So any number of
/// any part effect may be an expression, and nothing that plays a part needs to know.
std::vector<Part> work_out_parts(const Variant& variant, std::span<const WorkedOut> values,
                                 const AnimationSources& sources);

}  // namespace cardtree::view
