#pragma once

#include <utility>
#include <vector>

#include "view/assets/image.hpp"
#include "view/canvas/geometry.hpp"

namespace cardtree::gui {

using view::Pixels;

/// Packs every picture and glyph in use onto large pages, so that a frame is one draw call
/// whatever sheets it draws from. Uses no GL: the renderer takes the uploads.
class Atlas {
 public:
  static constexpr int kPageSize = 4096;
  /// Smaller copies of a page, for pictures shown at under half their size.
  static constexpr int kMipLevels = 2;

  /// Where a picture lies on the atlas. It is valid while `holds` returns true for it.
  struct Slot {
    int page = 0;
    /// Its texture coordinates on the page.
    Rect uv{};
    /// The part of the picture that this is, from 0 to 1: empty margins are cut off, and a
    /// transparent border reaches past its edges.
    Rect part{};
    unsigned generation = 0;
  };

  /// Premultiplied pixels that a page lacks.
  struct Upload {
    int page = 0;
    int x = 0;
    int y = 0;
    Pixels image{};
  };

  /// Takes straight alpha. A picture too large for a page is halved until it fits.
  Slot add(const Pixels& picture);
  /// The same for a glyph, whose colour stays white whatever its alpha, as ImGui blends it.
  Slot add_mask(const Pixels& mask);
  [[nodiscard]] bool holds(const Slot& slot) const { return slot.generation == generation_; }

  /// Call between frames. Once the pictures of earlier frames have spilled onto another page, all
  /// are forgotten, and those still in use are added again.
  void begin_frame();
  /// Call between frames. Forgets every picture.
  void clear();
  std::vector<Upload> take_uploads() { return std::exchange(uploads_, {}); }

 private:
  struct Shelf {
    int page = 0;
    int y = 0;
    int height = 0;
    int used = 0;
  };

  Shelf& shelf_for(int width, int height);

  std::vector<Shelf> shelves_;
  std::vector<Upload> uploads_;
  unsigned generation_ = 1;
  /// The highest page that a single frame has needed. Only pages beyond it make the atlas start
  /// over.
  int last_page_needed_ = 0;
  bool just_emptied_ = false;
};

}  // namespace cardtree::gui
