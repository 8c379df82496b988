#pragma once

#include <cstddef>
#include <cstdint>

namespace cardtree {

/// The bytes of stack that the calling thread has left. Where the system cannot tell, as on a
/// coroutine's own stack, it is SIZE_MAX.
std::size_t stack_left();

/// How many levels of effects and expressions may be open at once, whatever `stack_left` says. A
/// browser keeps WebAssembly's calls on a second stack, which a program cannot measure.
#ifdef __EMSCRIPTEN__
inline constexpr std::int64_t kMostOpenLevels = 2'000;
#else
inline constexpr std::int64_t kMostOpenLevels = INT64_MAX;
#endif

}  // namespace cardtree
