#include "view/platform/headless.hpp"

#include <glad/gl.h>
// glad comes first, since it brings its own copy of the Khronos types.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <array>

namespace cardtree::gui {
namespace {

Diagnostic egl_failure(const char* step) {
  return {.message = fmt::format("cannot draw without a display: {} (EGL error {:#x})", step,
                                 eglGetError()),
          .hint = "install Mesa's EGL driver; on Debian, libegl-mesa0 and libgl1-mesa-dri"};
}

}  // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
  EGLDisplay display =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  if (display == EGL_NO_DISPLAY) {
    display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  }
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
    return egl_failure("no driver answered");
  }
  auto result = std::make_unique<HeadlessContext>(display);

  constexpr std::array<EGLint, 7> kCore33{EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  result->context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
  if (result->context_ == EGL_NO_CONTEXT ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, result->context_) == EGL_FALSE ||
      gladLoadGL(eglGetProcAddress) == 0) {
    return egl_failure("the driver has no OpenGL 3.3");
  }
  return result;
}

// The display is left initialised: it is the process's only one, and other contexts may share it.
HeadlessContext::~HeadlessContext() {
  if (context_ != EGL_NO_CONTEXT) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }
}

}  // namespace cardtree::gui
