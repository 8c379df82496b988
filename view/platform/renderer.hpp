#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "cardtree/result.hpp"
#include "view/canvas/canvas.hpp"

namespace cardtree::gui {

/// Draws a Canvas with OpenGL 3.3 or WebGL 2. It belongs to the context that was current when it
/// was made, and holds the pages of one Canvas's atlas.
class Renderer {
 public:
  static Result<std::unique_ptr<Renderer>> create();

  Renderer() = default;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Makes its GL objects. Call it again if the context has lost them: its pages are then empty.
  Result<void> start();
  [[nodiscard]] int starts() const { return starts_; }

  /// Clears the bound framebuffer, which is as large as the canvas, and draws. Returns the number
  /// of draw calls.
  int draw(Canvas& canvas);
  /// The texture that holds a page of the atlas from the next `draw` on.
  unsigned page_texture(int page);

 private:
  void upload(const Atlas::Upload& upload);
  void bind_page(int page);
  void reserve_quads(std::size_t quads);

  int starts_ = 0;
  unsigned program_ = 0;
  unsigned layout_ = 0;
  unsigned vertices_ = 0;
  unsigned indices_ = 0;
  std::size_t indexed_quads_ = 0;
  std::vector<unsigned> pages_;
};

/// A texture to draw into.
class Framebuffer {
 public:
  Framebuffer() = default;
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;
  ~Framebuffer();

  /// Draws the canvas here, at the canvas's size. Returns the number of draw calls.
  int draw(Renderer& renderer, Canvas& canvas);
  /// What was last drawn; opaque.
  [[nodiscard]] Pixels read() const;
  /// Its rows run from the bottom, so ImGui shows it with uv0 (0, 1) and uv1 (1, 0).
  [[nodiscard]] unsigned texture() const { return texture_; }

 private:
  /// Its GL objects are made anew whenever the renderer's are.
  int renderer_starts_ = 0;
  unsigned framebuffer_ = 0;
  unsigned texture_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace cardtree::gui
