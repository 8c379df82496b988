// The methods of CardtreeNative, and the extension's entry. A method takes the arguments of the C
// function of its name. It returns what comes through `out`, or true if nothing does, or null if
// the call fails.
#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>

#include "app/bindings/godot/extension/native_class.hpp"
#include "app/bindings/godot/extension/values.hpp"

namespace cardtree::godot {
namespace {

using Arguments = std::span<const Variant>;

thread_local cardtree_status last_status = CARDTREE_OK;

bool succeeded(cardtree_status status) {
  last_status = status;
  return status == CARDTREE_OK;
}

const Variant& expect(Arguments arguments, std::size_t place, GDExtensionVariantType type) {
  if (arguments[place].type() != type) {
    throw WrongArgument{.place = place, .expected = type};
  }
  return arguments[place];
}

/// Text for the length of one call. Godot's null is C's.
struct Text {
  std::optional<std::string> text{};

  operator const char*() const { return text ? text->c_str() : nullptr; }
};

template <typename Type>
auto read(Arguments arguments, std::size_t place) {
  if constexpr (std::is_same_v<Type, const char*>) {
    return arguments[place].type() == GDEXTENSION_VARIANT_TYPE_NIL
               ? Text{}
               : Text{expect(arguments, place, GDEXTENSION_VARIANT_TYPE_STRING).as_text()};
  } else if constexpr (std::is_pointer_v<Type>) {
    return static_cast<Type>(unwrap(arguments[place]));
  } else {
    const std::int64_t number = expect(arguments, place, GDEXTENSION_VARIANT_TYPE_INT).as_int();
    if constexpr (std::is_same_v<Type, std::int32_t>) {
      // Wrapping round could turn a number that is out of range into one that is not.
      using Limits = std::numeric_limits<std::int32_t>;
      return static_cast<Type>(std::clamp<std::int64_t>(number, Limits::min(), Limits::max()));
    } else {
      return static_cast<Type>(number);
    }
  }
}

/// What a function gives through its last parameter.
enum class Gives : std::uint8_t { nothing, number, text, json, handle, record };

template <Gives What, typename Out>
Variant take(Out out) {
  if constexpr (What == Gives::number) {
    return out;
  } else if constexpr (What == Gives::handle) {
    return wrap(out, true);
  } else {
    const std::unique_ptr<const void, decltype(&cardtree_free)> owner(out, cardtree_free);
    if constexpr (What == Gives::text) {
      return out != nullptr ? out : "";
    } else if constexpr (What == Gives::json) {
      return from_json(out);
    } else {
      return to_variant(*out);
    }
  }
}

template <typename... Types>
std::tuple<Types...> parameters_of(cardtree_status (*)(Types...));

template <auto Function, Gives What, std::size_t... Places>
Variant call(Arguments arguments, std::index_sequence<Places...>) {
  using Types = decltype(parameters_of(Function));
  const auto run = [&](auto... out) {
    return succeeded(
        Function(read<std::tuple_element_t<Places, Types>>(arguments, Places)..., out...));
  };
  if constexpr (What == Gives::nothing) {
    return run() ? Variant(true) : Variant();
  } else {
    std::remove_pointer_t<std::tuple_element_t<sizeof...(Places), Types>> out{};
    return run(&out) ? take<What>(out) : Variant();
  }
}

template <auto Function, Gives What>
constexpr Method method(const char* name) {
  constexpr std::size_t kCount =
      std::tuple_size_v<decltype(parameters_of(Function))> - (What == Gives::nothing ? 0 : 1);
  const auto run = [](Arguments arguments) {
    return call<Function, What>(arguments, std::make_index_sequence<kCount>());
  };
  return {.name = name, .run = run, .argument_count = kCount};
}

/// A native action in GDScript. It takes the call, the source, the target and the arguments, and
/// returns its results.
struct Action {
  Variant callable;
  std::int32_t param_count = 0;
  std::int32_t result_count = 0;
};

void run_action(void* user, cardtree_call* call, const char* source, const char* target,
                const std::int32_t* arguments, std::int32_t* results) {
  Action& action = *static_cast<Action*>(user);
  Variant given = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const std::int32_t argument : std::span(arguments, action.param_count)) {
    given.call("append", {argument});
  }
  Variant returned = action.callable.call(
      "call", {wrap(call, false), source ? source : "", target ? target : "", given});
  if (returned.type() != GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY ||
      returned.call("size").as_int() != action.result_count) {
    cardtree_call_fail(call, "its script failed, or did not return one number for each result");
    return;
  }
  for (std::int32_t place = 0; place < action.result_count; ++place) {
    results[place] = static_cast<std::int32_t>(returned.call("get", {place}).as_int());
  }
}

/// Takes the loader, the declaration, the Callable, and the numbers of `params` and of `results`.
Variant add_action(Arguments arguments) {
  const Text declaration = read<const char*>(arguments, 1);
  auto* action = new Action{.callable = expect(arguments, 2, GDEXTENSION_VARIANT_TYPE_CALLABLE),
                            .param_count = read<std::int32_t>(arguments, 3),
                            .result_count = read<std::int32_t>(arguments, 4)};
  const cardtree_release release = [](void* user) { delete static_cast<Action*>(user); };
  if (!succeeded(cardtree_loader_add_action(read<cardtree_loader*>(arguments, 0), declaration,
                                            run_action, action, release))) {
    release(action);
    return {};
  }
  return true;
}

constexpr std::array kMethods{
    Method{.name = "status", .run = [](Arguments) { return Variant(last_status); }},
    Method{.name = "error", .run = [](Arguments) { return Variant(cardtree_error()); }},
    method<cardtree_loader_new, Gives::handle>("loader_new"),
    method<cardtree_loader_add_folder, Gives::nothing>("loader_add_folder"),
    Method{.name = "loader_add_action", .run = add_action, .argument_count = 5},
    method<cardtree_content_load, Gives::handle>("content_load"),
    method<cardtree_content_info, Gives::json>("content_info"),
    method<cardtree_content_describe, Gives::json>("content_describe"),
    method<cardtree_content_texture, Gives::record>("content_texture"),
    method<cardtree_content_art, Gives::number>("content_art"),
    method<cardtree_call_read, Gives::number>("call_read"),
    method<cardtree_call_roll, Gives::number>("call_roll"),
    method<cardtree_call_perform, Gives::nothing>("call_perform"),
    method<cardtree_call_fail, Gives::nothing>("call_fail"),
    method<cardtree_battle_start, Gives::handle>("battle_start"),
    method<cardtree_battle_load, Gives::handle>("battle_load"),
    method<cardtree_battle_save, Gives::text>("battle_save"),
    method<cardtree_battle_state, Gives::json>("battle_state"),
    method<cardtree_battle_legal, Gives::json>("battle_legal"),
    method<cardtree_battle_apply, Gives::json>("battle_apply"),
    method<cardtree_battle_preview, Gives::json>("battle_preview"),
    method<cardtree_battle_captions, Gives::json>("battle_captions"),
    method<cardtree_bot_new, Gives::handle>("bot_new"),
    method<cardtree_bot_decide, Gives::text>("bot_decide"),
    method<cardtree_animator_new, Gives::handle>("animator_new"),
    method<cardtree_animator_advance, Gives::record>("animator_advance"),
    method<cardtree_animator_seek, Gives::nothing>("animator_seek"),
    method<cardtree_animator_shown, Gives::json>("animator_shown"),
    method<cardtree_animator_tree, Gives::json>("animator_tree"),
    method<cardtree_animator_draw, Gives::record>("animator_draw"),
};

void initialize(void* library, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    register_class(library, kMethods);
  }
}

void deinitialize(void*, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    unregister_class();
  }
}

}  // namespace
}  // namespace cardtree::godot

extern "C" GDExtensionBool cardtree_godot_start(GDExtensionInterfaceGetProcAddress find_function,
                                                GDExtensionClassLibraryPtr library,
                                                GDExtensionInitialization* initialization) {
  cardtree::godot::find_function = find_function;
  *initialization = {.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE,
                     .userdata = library,
                     .initialize = cardtree::godot::initialize,
                     .deinitialize = cardtree::godot::deinitialize};
  return 1;
}
