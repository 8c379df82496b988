#include <glad/gl.h>
// glad comes before any other header that knows of GL.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "view/platform/headless.hpp"

namespace cardtree::gui {

// Windows gives a context only to a window, so this is one that is never shown.
Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
  GLFWwindow* window = nullptr;
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    window = glfwCreateWindow(1, 1, "cardtree", nullptr, nullptr);
    glfwDefaultWindowHints();
  }
  if (window != nullptr) {
    auto result = std::make_unique<HeadlessContext>(window);
    glfwMakeContextCurrent(window);
    if (gladLoadGL(glfwGetProcAddress) != 0) {
      return result;
    }
  }
  const char* reason = nullptr;
  glfwGetError(&reason);
  return Diagnostic{.message = fmt::format("cannot draw with OpenGL 3.3 ({})",
                                           reason != nullptr ? reason : "no reason given"),
                    .hint = "install the driver of this computer's graphics card"};
}

// GLFW is left initialised, since other contexts may share it.
HeadlessContext::~HeadlessContext() { glfwDestroyWindow(static_cast<GLFWwindow*>(display_)); }

}  // namespace cardtree::gui
