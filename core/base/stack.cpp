#include "core/base/stack.hpp"

#if defined(__EMSCRIPTEN__)
#include <emscripten/stack.h>
#elif defined(_WIN32)
// As in <windows.h>, whose macros would reach the rest of this folder's unity batch.
extern "C" __declspec(dllimport) void __stdcall GetCurrentThreadStackLimits(std::uintptr_t*,
                                                                            std::uintptr_t*);
#elif defined(__linux__)
#include <pthread.h>
#endif

namespace cardtree {
namespace {

/// The stack grows down from `high` to `low`. Both are 0 if they are not known.
struct StackBounds {
  std::uintptr_t low = 0;
  std::uintptr_t high = 0;
};

[[maybe_unused]] StackBounds stack_bounds() {
  StackBounds bounds;
#if defined(_WIN32)
  GetCurrentThreadStackLimits(&bounds.low, &bounds.high);
#elif defined(__linux__)
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* low = nullptr;
    std::size_t size = 0;
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    bounds.low = reinterpret_cast<std::uintptr_t>(low);
    bounds.high = bounds.low + size;
  }
#endif
  return bounds;
}

}  // namespace

std::size_t stack_left() {
#ifdef __EMSCRIPTEN__
  return emscripten_stack_get_free();
#else
  thread_local const StackBounds bounds = stack_bounds();
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return here > bounds.low && here <= bounds.high ? here - bounds.low : SIZE_MAX;
#endif
}

}  // namespace cardtree
