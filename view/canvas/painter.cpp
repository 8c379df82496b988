#include "view/canvas/painter.hpp"

#include <algorithm>

#include "view/assets/interim.hpp"
#include "view/looks/art.hpp"

namespace cardtree::gui {
namespace {

/// The share of the rectangle that the frame takes along each axis, at the given scale.
Vec2 share_filled(const view::SpriteFrame& frame, const Rect& rect, float scale) {
  return {frame.size().x * scale / rect.w, frame.size().y * scale / rect.h};
}

}  // namespace

void Painter::use(const Looks& looks) {
  if (!looks_ || &looks_->catalog() != &looks.catalog()) {
    painted_.clear();
    slots_.clear();
    looks_ = looks;
    theme_ = &view::theme_of(looks);
    for (const Diagnostic& fault : theme_->faults) {
      warnings_.emplace_back(fault).severity = Severity::warning;
    }
    fonts_->use(theme_->fonts);
  }
}

Diagnostics Painter::take_warnings() {
  const Diagnostics of_fonts = fonts_->take_warnings();
  warnings_.insert(warnings_.end(), of_fonts.begin(), of_fonts.end());
  return std::exchange(warnings_, {});
}

void Painter::look_again() {
  const auto has_come = [](const auto& file) {
    return file.second.is_interim && !view::read_interim(file.first);
  };
  // The frames may be gone, so their slots cannot be told apart. Those in use are made again.
  if (std::erase_if(files_, has_come) > 0) {
    slots_.clear();
  }
}

void Painter::label_in(std::string_view text, const Rect& rect, TextStyle style) {
  Vec2 at{rect.x, rect.centre().y};
  if (style.align == Align::centre || style.align == Align::right) {
    at.x = style.align == Align::centre ? rect.centre().x : rect.right();
  }
  style.width = style.width > 0 ? style.width : rect.w;
  label(text, at, style);
}

void Painter::frame(const view::SpriteFrame& frame, const Rect& rect, PictureStyle style) {
  style.pixelated = !frame.image->smooth;
  canvas_.picture(slot_of(frame), rect, style);
}

void Painter::icon(const view::SpriteFrame& frame, const Rect& rect, const PictureStyle& style) {
  const Vec2 size = frame.size();
  const float scale = std::min(rect.w / size.x, rect.h / size.y);
  this->frame(frame, Rect::around(rect.centre(), size * scale), style);
}

void Painter::cover(const view::SpriteFrame& frame, const Rect& rect, PictureStyle style) {
  const Vec2 size = frame.size();
  const Vec2 filled = share_filled(frame, rect, std::max(rect.w / size.x, rect.h / size.y));
  const Rect window = Rect::around({0.5F, 0.5F}, {1 / filled.x, 1 / filled.y});
  style.pixelated = !frame.image->smooth;
  canvas_.picture(cropped(slot_of(frame), window), rect, style);
}

Atlas::Slot Painter::cropped(Atlas::Slot slot, const Rect& window) {
  const float left = std::max(slot.part.x, window.x);
  const float top = std::max(slot.part.y, window.y);
  const float width = std::max(0.F, std::min(slot.part.right(), window.right()) - left);
  const float height = std::max(0.F, std::min(slot.part.bottom(), window.bottom()) - top);
  const Vec2 to_uv{slot.uv.w / slot.part.w, slot.uv.h / slot.part.h};
  slot.uv = {slot.uv.x + (left - slot.part.x) * to_uv.x, slot.uv.y + (top - slot.part.y) * to_uv.y,
             width * to_uv.x, height * to_uv.y};
  slot.part = {(left - window.x) / window.w, (top - window.y) / window.h, width / window.w,
               height / window.h};
  return slot;
}

void Painter::sprite(const view::Sprite& sprite) {
  const Vec2 natural = sprite.frame->size();
  const Vec2 size{natural.x * sprite.scale.x * (sprite.flip ? -1.F : 1.F),
                  natural.y * sprite.scale.y};
  const Canvas::Layer layer{canvas_, {sprite.position, sprite.turn * kPi / 180}, sprite.opacity};
  frame(*sprite.frame, {-sprite.anchor.x * size.x, -sprite.anchor.y * size.y, size.x, size.y},
        {.tint = Rgba::of(sprite.tint),
         .flash = Rgba::of(sprite.flash),
         .additive = sprite.blend == view::Blend::add});
}

// Frames go onto the atlas upright and untrimmed, so how a sheet was packed cannot show.
const Atlas::Slot& Painter::slot_of(const view::SpriteFrame& frame) {
  Atlas::Slot& slot = slots_[&frame];
  if (!canvas_.atlas().holds(slot)) {
    slot = canvas_.atlas().add(view::unpack(frame, pixels_of(*frame.image)));
  }
  return slot;
}

const Pixels& Painter::pixels_of(const view::Image& image) {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(image.file, error);
  if (error) {
    const auto [entry, is_new] = painted_.try_emplace(&image);
    if (is_new) {
      entry->second = view::load_pixels(image, warnings_);
    }
    return entry->second;
  }
  DecodedFile& decoded = files_[image.file];
  // Only `look_again` replaces an interim picture, since it also forgets the slots made from it.
  if (decoded.pixels.rgba.empty() || (decoded.written != written && !decoded.is_interim)) {
    decoded = {written, view::load_pixels(image, warnings_),
               view::read_interim(image.file).has_value()};
    if (decoded.is_interim) {
      absent_.push_back(image.file);
    }
  }
  return decoded.pixels;
}

}  // namespace cardtree::gui
