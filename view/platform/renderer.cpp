#include "view/platform/renderer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "view/platform/gl.hpp"

namespace cardtree::gui {
namespace {

constexpr const char* kVertexShader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv_in;
layout(location = 2) in vec4 color_in;
layout(location = 3) in vec4 second_in;
layout(location = 4) in float kind_in;
layout(location = 5) in vec4 shape_in;
layout(location = 6) in float fade_in;
uniform vec2 pixels;
LINEAR out vec2 uv;
LINEAR out vec4 color;
flat out vec4 second, shape;
flat out float kind, fade;

void main() {
  gl_Position = vec4((position / pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  uv = uv_in;
  color = vec4(color_in.rgb * color_in.a, color_in.a);
  second = vec4(second_in.rgb * second_in.a, second_in.a);
  kind = kind_in;
  shape = shape_in;
  fade = fade_in;
})";

// Colours are premultiplied throughout.
constexpr const char* kFragmentShader = R"(
uniform sampler2D page;
LINEAR in vec2 uv;
LINEAR in vec4 color;
flat in vec4 second, shape;
flat in float kind, fade;
out vec4 result;

// shape: grey, pixelated, additive. A premultiplied colour with no alpha adds to what is behind.
vec4 picture(vec4 texel) {
  vec3 own = mix(texel.rgb, vec3(dot(texel.rgb, vec3(0.3, 0.59, 0.11))), shape.x) * color.rgb;
  float alpha = texel.a * color.a;
  return vec4(own * (1.0 - second.a) + second.rgb * alpha, alpha * (1.0 - shape.z));
}

// shape: the field's span in pixels, weight
vec4 glyph(float field) {
  return color * clamp((field - 0.5) * shape.x + shape.y + 0.5, 0.0, min(1.0, field * 8.0));
}

// shape: half width, half height, radius, border
vec4 box() {
  vec2 corner = abs(uv) - shape.xy + shape.z;
  float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
  float on_line = clamp(outside + shape.w + 0.5, 0.0, 1.0) * sign(shape.w);
  float cover = clamp(0.5 - outside / fade, 0.0, 1.0);
  cover = fade > 1.0 ? smoothstep(0.0, 1.0, cover) : cover;
  return (color * (1.0 - second.a * on_line) + second * on_line) * cover;
}

void main() {
  vec2 size = vec2(textureSize(page, 0));
  bool pixelated = kind < 0.5 && shape.y > 0.5;
  vec4 texel = texture(page, pixelated ? (floor(uv * size) + 0.5) / size : uv, -0.6);
  result = kind < 0.5 ? picture(texel) : kind < 1.5 ? glyph(texel.a) : box();
})";

void attach_shader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  const std::array parts{kShaderVersion, kShaderPrelude, source};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/// GL takes a place in a bound buffer as a pointer.
const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void describe_attribute(GLuint place, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(place);
  glVertexAttribPointer(place, count, type, type == GL_UNSIGNED_BYTE, sizeof(Canvas::Vertex),
                        buffer_offset(offset));
}

/// `level` must have an even width and height.
Pixels next_mip_level(const Pixels& level) {
  Pixels half = Pixels::blank(level.width / 2, level.height / 2);
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* upper = level.at(0, 2 * y);
    const std::uint8_t* lower = level.at(0, 2 * y + 1);
    std::uint8_t* to = half.at(0, y);
    for (int byte = 0; byte < half.width * 4; ++byte) {
      const int from = 2 * byte - byte % 4;
      to[byte] = (upper[from] + upper[from + 4] + lower[from] + lower[from + 4] + 2) / 4;
    }
  }
  return half;
}

/// Binds a framebuffer for as long as it lives.
class BoundFramebuffer {
 public:
  explicit BoundFramebuffer(GLuint framebuffer) {
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &earlier_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  }
  BoundFramebuffer(const BoundFramebuffer&) = delete;
  BoundFramebuffer& operator=(const BoundFramebuffer&) = delete;
  ~BoundFramebuffer() { glBindFramebuffer(GL_FRAMEBUFFER, earlier_); }

 private:
  GLint earlier_ = 0;
};

Result<GLuint> link_program() {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, kVertexShader);
  attach_shader(program, GL_FRAGMENT_SHADER, kFragmentShader);
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    return Diagnostic{std::string{"the graphics driver refused the shader: "} + log.data()};
  }
  return program;
}

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create() {
  auto renderer = std::make_unique<Renderer>();
  if (const Result<void> started = renderer->start(); !started) {
    return started.errors();
  }
  return renderer;
}

Result<void> Renderer::start() {
  const Result<GLuint> program = link_program();
  if (!program) {
    return program.errors();
  }
  program_ = *program;
  pages_.clear();
  indexed_quads_ = 0;
  ++starts_;

  using Vertex = Canvas::Vertex;
  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &vertices_);
  glGenBuffers(1, &indices_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  describe_attribute(0, 2, GL_FLOAT, offsetof(Vertex, position));
  describe_attribute(1, 2, GL_FLOAT, offsetof(Vertex, uv));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
  describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, second));
  describe_attribute(4, 1, GL_FLOAT, offsetof(Vertex, shape));
  describe_attribute(5, 4, GL_FLOAT, offsetof(Vertex, shape) + sizeof(float));
  describe_attribute(6, 1, GL_FLOAT, offsetof(Vertex, shape) + 5 * sizeof(float));
  return {};
}

Renderer::~Renderer() {
  glDeleteTextures(static_cast<GLsizei>(pages_.size()), pages_.data());
  glDeleteBuffers(1, &indices_);
  glDeleteBuffers(1, &vertices_);
  glDeleteVertexArrays(1, &layout_);
  glDeleteProgram(program_);
}

int Renderer::draw(Canvas& canvas) {
  glActiveTexture(GL_TEXTURE0);
  for (const Atlas::Upload& pixels : canvas.atlas().take_uploads()) {
    upload(pixels);
  }

  const Vec2 size = canvas.pixels();
  glViewport(0, 0, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0.04F, 0.035F, 0.07F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "pixels"), size.x, size.y);

  const std::vector<Canvas::Vertex>& vertices = canvas.vertices();
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, std::ssize(vertices) * GLsizeiptr{sizeof(Canvas::Vertex)},
               vertices.data(), GL_STREAM_DRAW);
  reserve_quads(vertices.size() / 4);

  const std::vector<Canvas::Batch>& batches = canvas.batches();
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const std::size_t first = batches[i].first_quad;
    const std::size_t end =
        i + 1 < batches.size() ? batches[i + 1].first_quad : vertices.size() / 4;
    bind_page(batches[i].page);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>((end - first) * 6), GL_UNSIGNED_INT,
                   buffer_offset(first * 6 * sizeof(GLuint)));
  }
  return static_cast<int>(batches.size());
}

unsigned Renderer::page_texture(int page) {
  if (std::ssize(pages_) <= page) {
    bind_page(page);
  }
  return pages_[page];
}

void Renderer::upload(const Atlas::Upload& upload) {
  bind_page(upload.page);
  Pixels smaller;
  for (int level = 0; level <= Atlas::kMipLevels; ++level) {
    if (level > 0) {
      smaller = next_mip_level(level == 1 ? upload.image : smaller);
    }
    const Pixels& image = level == 0 ? upload.image : smaller;
    glTexSubImage2D(GL_TEXTURE_2D, level, upload.x >> level, upload.y >> level, image.width,
                    image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  }
}

void Renderer::bind_page(int page) {
  while (std::ssize(pages_) <= page) {
    glGenTextures(1, &pages_.emplace_back());
    glBindTexture(GL_TEXTURE_2D, pages_.back());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, Atlas::kMipLevels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    for (int level = 0; level <= Atlas::kMipLevels; ++level) {
      glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, Atlas::kPageSize >> level,
                   Atlas::kPageSize >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
  }
  glBindTexture(GL_TEXTURE_2D, pages_[page]);
}

void Renderer::reserve_quads(std::size_t quads) {
  if (quads <= indexed_quads_) {
    return;
  }
  indexed_quads_ = std::max<std::size_t>(2 * quads, 4096);
  constexpr std::array<GLuint, 6> kCorners{0, 1, 2, 0, 2, 3};
  std::vector<GLuint> indices(indexed_quads_ * kCorners.size());
  for (GLuint i = 0; i < indices.size(); ++i) {
    indices[i] = i / 6 * 4 + kCorners[i % 6];
  }
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(indices) * GLsizeiptr{sizeof(GLuint)},
               indices.data(), GL_STATIC_DRAW);
}

Framebuffer::~Framebuffer() {
  glDeleteTextures(1, &texture_);
  glDeleteFramebuffers(1, &framebuffer_);
}

int Framebuffer::draw(Renderer& renderer, Canvas& canvas) {
  const int width = std::max(1, static_cast<int>(canvas.pixels().x));
  const int height = std::max(1, static_cast<int>(canvas.pixels().y));
  if (std::exchange(renderer_starts_, renderer.starts()) != renderer.starts()) {
    glGenFramebuffers(1, &framebuffer_);
    glGenTextures(1, &texture_);
    width_ = 0;
  }
  const BoundFramebuffer bound{framebuffer_};
  if (width != width_ || height != height_) {
    width_ = width;
    height_ = height;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  }
  return renderer.draw(canvas);
}

Pixels Framebuffer::read() const {
  Pixels image = Pixels::blank(width_, height_);
  const BoundFramebuffer bound{framebuffer_};
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  for (int y = 0; y < height_ / 2; ++y) {
    std::swap_ranges(image.at(0, y), image.at(0, y + 1), image.at(0, height_ - 1 - y));
  }
  return image;
}

}  // namespace cardtree::gui
