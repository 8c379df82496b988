#include "view/canvas/atlas.hpp"

#include <stb/stb_image_resize.h>

#include <algorithm>

namespace cardtree::gui {
namespace {

/// One pixel of the smallest mip level. Pictures are aligned to it and bordered by it, so that no
/// level mixes two of them.
constexpr int kCell = 1 << Atlas::kMipLevels;
constexpr int kLargestPicture = Atlas::kPageSize - 2 * kCell;

struct Extent {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

int whole_cells(int pixels) { return (pixels + kCell - 1) / kCell * kCell; }

/// The cells that hold anything visible.
Extent visible_extent(const Pixels& picture) {
  Extent extent{picture.width, picture.height, 0, 0};
  for (int y = 0; y < picture.height; ++y) {
    const std::uint8_t* alphas = picture.at(0, y) + 3;
    int left = 0;
    int right = picture.width;
    while (left < right && alphas[4 * left] == 0) {
      ++left;
    }
    while (left < right && alphas[4 * (right - 1)] == 0) {
      --right;
    }
    if (left < right) {
      extent = {std::min(extent.left, left), std::min(extent.top, y), std::max(extent.right, right),
                y + 1};
    }
  }
  if (extent.right == 0) {
    return {};
  }
  return {extent.left / kCell * kCell, extent.top / kCell * kCell, extent.right, extent.bottom};
}

Pixels premultiplied_with_border(const Pixels& picture, const Extent& extent) {
  const int width = extent.right - extent.left;
  const int height = extent.bottom - extent.top;
  Pixels result = Pixels::blank(whole_cells(width) + 2 * kCell, whole_cells(height) + 2 * kCell);
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* from = picture.at(extent.left, extent.top + y);
    std::uint8_t* to = result.at(kCell, kCell + y);
    for (int x = 0; x < width; ++x, from += 4, to += 4) {
      to[0] = from[0] * from[3] / 255;
      to[1] = from[1] * from[3] / 255;
      to[2] = from[2] * from[3] / 255;
      to[3] = from[3];
    }
  }
  return result;
}

Pixels halved_picture(const Pixels& picture) {
  Pixels half = Pixels::blank((picture.width + 1) / 2, (picture.height + 1) / 2);
  stbir_resize_uint8_srgb(picture.rgba.data(), picture.width, picture.height, 0, half.rgba.data(),
                          half.width, half.height, 0, 4, 3, 0);
  return half;
}

}  // namespace

Atlas::Slot Atlas::add(const Pixels& picture) {
  if (picture.width > kLargestPicture || picture.height > kLargestPicture) {
    return add(halved_picture(picture));
  }
  const Extent extent = visible_extent(picture);
  Pixels pixels = premultiplied_with_border(picture, extent);
  Shelf& shelf = shelf_for(pixels.width, pixels.height);

  // Half of the border is drawn, so that edges are smooth at any angle.
  const auto drawn = [&](int x, int y, Vec2 whole) {
    const float inset = kCell / 2.F;
    return Rect{(static_cast<float>(x) + inset) / whole.x,
                (static_cast<float>(y) + inset) / whole.y,
                static_cast<float>(pixels.width - kCell) / whole.x,
                static_cast<float>(pixels.height - kCell) / whole.y};
  };
  const Vec2 size{static_cast<float>(std::max(1, picture.width)),
                  static_cast<float>(std::max(1, picture.height))};
  const Slot slot{.page = shelf.page,
                  .uv = drawn(shelf.used, shelf.y, {kPageSize, kPageSize}),
                  .part = drawn(extent.left - kCell, extent.top - kCell, size),
                  .generation = generation_};

  const int x = std::exchange(shelf.used, shelf.used + pixels.width);
  uploads_.push_back({shelf.page, x, shelf.y, std::move(pixels)});
  return slot;
}

Atlas::Slot Atlas::add_mask(const Pixels& mask) {
  const Slot slot = add(mask);
  std::vector<std::uint8_t>& bytes = uploads_.back().image.rgba;
  for (std::size_t pixel = 0; pixel < bytes.size(); pixel += 4) {
    std::fill_n(&bytes[pixel], 3, 255);
  }
  return slot;
}

Atlas::Shelf& Atlas::shelf_for(int width, int height) {
  for (Shelf& shelf : shelves_) {
    const bool snug = height <= shelf.height && height * 3 >= shelf.height * 2;
    if (snug && shelf.used + width <= kPageSize) {
      return shelf;
    }
  }
  Shelf next{.height = std::min(kPageSize, whole_cells(height + height / 8))};
  if (!shelves_.empty()) {
    next.page = shelves_.back().page;
    next.y = shelves_.back().y + shelves_.back().height;
  }
  if (next.y + next.height > kPageSize) {
    next.page += 1;
    next.y = 0;
  }
  return shelves_.emplace_back(next);
}

void Atlas::begin_frame() {
  const int last_page = shelves_.empty() ? 0 : shelves_.back().page;
  if (std::exchange(just_emptied_, false)) {
    last_page_needed_ = last_page;
  }
  if (last_page > last_page_needed_) {
    clear();
  }
}

void Atlas::clear() {
  shelves_.clear();
  uploads_.clear();
  ++generation_;
  just_emptied_ = true;
}

}  // namespace cardtree::gui
