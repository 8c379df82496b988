#include "app/bindings/c/errors.hpp"

#include <fmt/format.h>

#include <array>
#include <exception>
#include <new>

#include "app/bindings/c/native_actions.hpp"
#include "core/base/stack.hpp"
#include "core/base/utf8.hpp"

namespace cardtree::c_api {
namespace {

constexpr std::size_t kLeastStack = std::size_t{256} << 10U;
constexpr std::size_t kMostMessageBytes = std::size_t{16} << 10U;

/// Of a fixed size, so that a failure needs no memory and a thread's end no destructor.
thread_local std::array<char, kMostMessageBytes> last_error{};

void keep_error(std::string_view function, std::string_view message) {
  const std::string_view colon = function.empty() ? "" : ": ";
  const std::size_t room = last_error.size() - 1 - function.size() - colon.size();
  if (message.size() > room) {
    message = message.substr(0, character_start(message, room));
  }
  *fmt::format_to(last_error.data(), "{}{}{}", function, colon, message) = '\0';
}

}  // namespace

void misuse(std::string message) { throw Failure{CARDTREE_MISUSE, std::move(message)}; }

void fail_with(cardtree_status status, const Diagnostics& errors) {
  const bool only_errors = has_errors(errors);
  std::string message;
  for (const Diagnostic& error : errors) {
    if (only_errors && error.severity == Severity::warning) {
      continue;
    }
    // With no place, it is fit to show to a player as it is.
    message += error.where.file
                   ? to_string(error)
                   : without_controls(error.message) +
                         (error.hint.empty() ? "" : "; " + without_controls(error.hint)) + '\n';
  }
  if (message.ends_with('\n')) {
    message.pop_back();
  }
  throw Failure{status, std::move(message)};
}

cardtree_status report_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    keep_error(failure.status == CARDTREE_MISUSE ? function : "", failure.message);
    return failure.status;
  } catch (const std::bad_alloc&) {
    keep_error(function, "out of memory");
  } catch (const std::exception& error) {
    keep_error(function, error.what());
  } catch (...) {
    keep_error(function, "an unknown exception");
  }
  return CARDTREE_FAILED;
}

void require_free_thread() {
  if (is_in_native_action()) {
    misuse("a native action may not call this; it may call the cardtree_call_ functions");
  }
  require_stack(0);
}

void require_stack(std::size_t more) {
  if (const std::size_t left = stack_left(); left < kLeastStack + more) {
    throw Failure{CARDTREE_FAILED,
                  fmt::format("this needs {} KB of free stack, and this thread has {} KB",
                              (kLeastStack + more) >> 10U, left >> 10U)};
  }
}

}  // namespace cardtree::c_api

int32_t cardtree_api_version() { return CARDTREE_API_VERSION; }
const char* cardtree_version() { return CARDTREE_VERSION; }
const char* cardtree_error() { return cardtree::c_api::last_error.data(); }
