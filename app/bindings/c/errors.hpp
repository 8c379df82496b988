#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "cardtree/cardtree.h"
#include "cardtree/result.hpp"

// Inside the C API a failure is an exception. `guarded` and `giving` turn it into a status.
namespace cardtree::c_api {

struct Failure {
  cardtree_status status = CARDTREE_FAILED;
  std::string message{};
};

[[noreturn]] void misuse(std::string message);
[[noreturn]] void fail_with(cardtree_status status, const Diagnostics& errors);

template <typename T>
T value_or_fail(Result<T> result, cardtree_status status = CARDTREE_BAD_INPUT) {
  if (!result) {
    fail_with(status, result.errors());
  }
  return *std::move(result);
}

/// Keeps the message of the exception being handled for `cardtree_error`, and returns its status.
cardtree_status report_exception(const char* function) noexcept;

/// Fails inside a native action, and on a thread with too little stack.
void require_free_thread();
/// Fails unless this thread has room for the engine's ordinary work, and for `more` bytes besides.
void require_stack(std::size_t more);

/// For the few functions that a native action may call.
inline void allow_any_thread() {}

template <auto Check = require_free_thread, typename Body>
cardtree_status guarded(const char* function, const Body& body) noexcept {
  try {
    Check();
    body();
    return CARDTREE_OK;
  } catch (...) {
    return report_exception(function);
  }
}

/// The same for a function with a result, which is null or 0 unless `body` returns one.
template <auto Check = require_free_thread, typename T, typename Body>
cardtree_status giving(const char* function, T* out, const Body& body) noexcept {
  if (out != nullptr) {
    *out = {};
  }
  return guarded<Check>(function, [&] {
    if (out == nullptr) {
      misuse("'out' is NULL");
    }
    *out = body();
  });
}

}  // namespace cardtree::c_api
