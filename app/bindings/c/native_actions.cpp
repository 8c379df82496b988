#include "app/bindings/c/native_actions.hpp"

#include <fmt/core.h>

#include <array>
#include <exception>
#include <utility>

#include "app/bindings/c/arguments.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "core/base/limits.hpp"
#include "core/content/schema.hpp"
#include "core/rules/interpreter.hpp"

namespace cardtree::c_api {
namespace {

/// One running call of a host's function.
struct RunningCall {
  NativeCall& native;
  const std::string& id;
  cardtree_call* handle = static_cast<cardtree_call*>(new_key());
  /// What stopped the command. It cannot pass through the host's frames, so it waits here until
  /// the function has returned.
  std::exception_ptr stop{};

  void fault(std::string_view message) {
    if (!stop) {
      stop = std::make_exception_ptr(
          rules::Fault{{fmt::format("in the native action '{}': {}", id, message)}});
    }
  }
};

thread_local RunningCall* innermost_call = nullptr;

RunningCall& running_call(cardtree_call* handle) {
  if (innermost_call == nullptr || innermost_call->handle != handle) {
    misuse("'call' is not that of the native action that is running on this thread");
  }
  return *innermost_call;
}

/// Asks the engine, unless the command has stopped or this stops it.
template <typename Request>
auto ask_engine(cardtree_call* handle, const Request& request) {
  RunningCall& call = running_call(handle);
  if (!call.stop) {
    try {
      return request(call.native);
    } catch (...) {
      call.stop = std::current_exception();
    }
  }
  throw Failure{CARDTREE_STOPPED, "the command has stopped, so the native action must return"};
}

UnitId unit_argument(const char* unit, std::string_view name) {
  const std::optional<UnitId> id = parse_unit(text_argument(unit, name));
  if (!id) {
    misuse(fmt::format(R"('{}' must be a unit, such as "enemy 0")", name));
  }
  return *id;
}

void call_host(const HostAction& host, RunningCall& call, const int32_t* arguments,
               int32_t* results) {
  const auto name_of = [](std::optional<UnitId> unit) { return unit ? to_string(*unit) : ""; };
  const auto or_null = [](const std::string& name) {
    return name.empty() ? nullptr : name.c_str();
  };
  const std::string source = name_of(call.native.source());
  const std::string target = name_of(call.native.target());
  RunningCall* const outer = std::exchange(innermost_call, &call);
  try {
    host.action(host.user, call.handle, or_null(source), or_null(target), arguments, results);
  } catch (...) {
    innermost_call = outer;
    call.fault("it threw an exception");
  }
  innermost_call = outer;
}

std::vector<std::string> names_in(const Json& list) {
  std::vector<std::string> names;
  for (const Json& name : list.items()) {
    names.push_back(name.text());
  }
  return names;
}

}  // namespace

HostAction::~HostAction() {
  if (release != nullptr) {
    release(user);
  }
}

NativeAction native_action(const char* declaration, std::shared_ptr<const HostAction> host) {
  const Schema schema{"a native action",
                      {{.name = "id", .form = Form::string, .required = true},
                       {.name = "params", .form = Form::string, .count = Count::list},
                       {.name = "results", .form = Form::string, .count = Count::list},
                       {.name = "performs", .form = Form::string, .count = Count::list}}};
  const Json json = json_argument(declaration, "declaration", schema);
  NativeAction action{json["id"].text(), names_in(json["params"]), names_in(json["results"]),
                      names_in(json["performs"])};
  action.run = [host = std::move(host), id = action.id, params = action.params.size(),
                results = action.results.size()](NativeCall& native) {
    // Loading has refused an action with more.
    std::array<int32_t, kMaxSlots> given{};
    std::array<int32_t, kMaxSlots> returned{};
    for (std::size_t place = 0; place < params; ++place) {
      given.at(place) = native.argument(place);
    }
    RunningCall call{native, id};
    call_host(*host, call, given.data(), returned.data());
    if (call.stop) {
      std::rethrow_exception(call.stop);
    }
    for (std::size_t place = 0; place < results; ++place) {
      native.set_result(place, returned.at(place));
    }
  };
  return action;
}

bool is_in_native_action() { return innermost_call != nullptr; }

}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_call_read(cardtree_call* call, const char* unit, const char* field,
                                   int32_t* out) {
  return giving<allow_any_thread>(__func__, out, [&] {
    const UnitId id = unit_argument(unit, "unit");
    const std::string_view name = text_argument(field, "field");
    return ask_engine(call, [&](NativeCall& native) { return native.read(id, name); });
  });
}

cardtree_status cardtree_call_roll(cardtree_call* call, int32_t bound, int32_t* out) {
  return giving<allow_any_thread>(__func__, out, [&] {
    if (bound < 1) {
      misuse("'bound' must be at least 1");
    }
    return ask_engine(call, [&](NativeCall& native) { return native.roll(bound); });
  });
}

cardtree_status cardtree_call_perform(cardtree_call* call, const char* action, int32_t amount,
                                      const char* target) {
  return guarded<allow_any_thread>(__func__, [&] {
    const std::string_view id = text_argument(action, "action");
    const auto unit =
        target != nullptr ? std::optional{unit_argument(target, "target")} : std::nullopt;
    ask_engine(call, [&](NativeCall& native) { native.perform(id, amount, unit); });
  });
}

cardtree_status cardtree_call_fail(cardtree_call* call, const char* message) {
  return guarded<allow_any_thread>(
      __func__, [&] { running_call(call).fault(text_argument(message, "message")); });
}
