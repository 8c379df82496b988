#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/native_effect.hpp"
#include "cardtree/result.hpp"

namespace cardtree {

namespace view {
class Catalog;
}

/// The animations, actors, sheets and sounds of some packs. Immutable, cheap to copy and safe to
/// share between threads. Definitions are matched by full id, so it also serves a battle whose
/// rules came from elsewhere, such as a replay; whatever it lacks gets std's defaults.
class Looks {
 public:
  /// Fails with every error in the sections that the view reads. Decodes no image.
  static Result<Looks> load(const Content& content);
  /// The same, with effects that the game wrote in C++. Each needs `draw` and an id of its own.
  static Result<Looks> load_with(const Content& content, std::vector<NativeEffect> effects);

  /// What is missing or unused but stops nothing: a clip, an image, an animation.
  [[nodiscard]] const Diagnostics& warnings() const;

  /// For the engine's own use.
  explicit Looks(std::shared_ptr<const view::Catalog> catalog) : catalog_(std::move(catalog)) {}
  [[nodiscard]] const view::Catalog& catalog() const { return *catalog_; }

 private:
  std::shared_ptr<const view::Catalog> catalog_;
};

/// Every error and warning about the content's looks. Unlike `Looks::load`, it decodes each image.
Diagnostics check_looks(const Content& content);

}  // namespace cardtree
