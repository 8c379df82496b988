#include "app/bindings/godot/extension/native_class.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "cardtree/cardtree.h"

namespace cardtree::godot {
namespace {

constexpr const char* kClassName = "CardtreeNative";
constexpr const char* kParentName = "RefCounted";

GDExtensionClassLibraryPtr own_library = nullptr;

struct Instance {
  void* handle = nullptr;
  bool owns = false;
};

Instance* instance_of(GDExtensionObjectPtr object) {
  return static_cast<Instance*>(
      engine<GDExtensionInterfaceObjectGetInstanceBinding, "object_get_instance_binding">()(
          object, own_library, nullptr));
}

void post_initialize(GDExtensionObjectPtr object) {
  // The hash of the signature of Object.notification, from `godot --dump-extension-api`.
  constexpr GDExtensionInt kHash = 4023243586;
  static const GDExtensionMethodBindPtr kNotification =
      engine<GDExtensionInterfaceClassdbGetMethodBind, "classdb_get_method_bind">()(
          Name("Object").get(), Name("notification").get(), kHash);
  const std::int64_t what = 0;
  const GDExtensionBool reversed = 0;
  const std::array<GDExtensionConstTypePtr, 2> arguments{&what, &reversed};
  engine<GDExtensionInterfaceObjectMethodBindPtrcall, "object_method_bind_ptrcall">()(
      kNotification, object, arguments.data(), nullptr);
}

GDExtensionObjectPtr create_instance(void*, GDExtensionBool notify) {
  static constexpr GDExtensionInstanceBindingCallbacks kNoCallbacks{};
  GDExtensionObjectPtr object =
      engine<GDExtensionInterfaceClassdbConstructObject2, "classdb_construct_object2">()(
          Name(kParentName).get());
  auto* instance = new Instance;
  engine<GDExtensionInterfaceObjectSetInstance, "object_set_instance">()(
      object, Name(kClassName).get(), instance);
  engine<GDExtensionInterfaceObjectSetInstanceBinding, "object_set_instance_binding">()(
      object, own_library, instance, &kNoCallbacks);
  if (notify != 0) {
    post_initialize(object);
  }
  return object;
}

void free_instance(void*, GDExtensionClassInstancePtr data) {
  const std::unique_ptr<Instance> instance(static_cast<Instance*>(data));
  if (instance->owns) {
    cardtree_free(instance->handle);
  }
}

void call_method(void* data, GDExtensionClassInstancePtr, const GDExtensionConstVariantPtr* given,
                 GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(data);
  if (std::cmp_not_equal(count, method.argument_count)) {
    error->error = std::cmp_less(count, method.argument_count)
                       ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
    error->expected = static_cast<std::int32_t>(method.argument_count);
    return;
  }
  std::vector<Variant> arguments;
  for (GDExtensionConstVariantPtr argument : std::span(given, method.argument_count)) {
    arguments.push_back(Variant::copy_of(argument));
  }
  try {
    method.run(arguments).copy_to(result);
  } catch (const WrongArgument& wrong) {
    *error = {.error = GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT,
              .argument = static_cast<std::int32_t>(wrong.place),
              .expected = wrong.expected};
  }
}

/// Each takes and returns Variants. The add-on's scripts give them their types.
void register_method(const Method& method) {
  constexpr std::uint32_t kNilIsVariant = 1U << 17U;
  Name name(method.name);
  Name no_name("");
  void* empty_string = nullptr;
  GDExtensionPropertyInfo result{};
  result.name = result.class_name = no_name.get();
  result.hint_string = static_cast<void*>(&empty_string);
  result.usage = kNilIsVariant;

  GDExtensionClassMethodInfo info{};
  info.name = name.get();
  info.method_userdata = const_cast<Method*>(&method);
  info.call_func = call_method;
  info.method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG;
  info.has_return_value = 1;
  info.return_value_info = &result;
  engine<GDExtensionInterfaceClassdbRegisterExtensionClassMethod,
         "classdb_register_extension_class_method">()(own_library, Name(kClassName).get(), &info);
}

}  // namespace

void register_class(GDExtensionClassLibraryPtr library, std::span<const Method> methods) {
  own_library = library;
  GDExtensionClassCreationInfo4 info{};
  info.is_exposed = 1;
  info.create_instance_func = create_instance;
  info.free_instance_func = free_instance;
  engine<GDExtensionInterfaceClassdbRegisterExtensionClass4, "classdb_register_extension_class4">()(
      library, Name(kClassName).get(), Name(kParentName).get(), &info);
  for (const Method& method : methods) {
    register_method(method);
  }
}

void unregister_class() {
  engine<GDExtensionInterfaceClassdbUnregisterExtensionClass,
         "classdb_unregister_extension_class">()(own_library, Name(kClassName).get());
}

Variant wrap(void* handle, bool owns) {
  GDExtensionObjectPtr object = create_instance(nullptr, 1);
  *instance_of(object) = {.handle = handle, .owns = owns};
  return Variant::object(object);
}

void* unwrap(const Variant& value) {
  GDExtensionObjectPtr object =
      value.type() == GDEXTENSION_VARIANT_TYPE_OBJECT ? value.as_object() : nullptr;
  const Instance* instance = object != nullptr ? instance_of(object) : nullptr;
  return instance != nullptr ? instance->handle : nullptr;
}

}  // namespace cardtree::godot
