#pragma once

#include <span>

#include "app/bindings/godot/extension/variant.hpp"

// The class CardtreeNative. Its static methods are the C API's functions, and each of its instances
// holds one of that API's handles.
namespace cardtree::godot {

struct Method {
  const char* name = nullptr;
  /// Throws `WrongArgument`.
  Variant (*run)(std::span<const Variant> arguments) = nullptr;
  std::size_t argument_count = 0;
};

struct WrongArgument {
  std::size_t place = 0;
  GDExtensionVariantType expected = GDEXTENSION_VARIANT_TYPE_NIL;
};

/// The methods must outlive the class.
void register_class(GDExtensionClassLibraryPtr library, std::span<const Method> methods);
void unregister_class();

/// A new instance. It frees the handle when its last reference goes, if it `owns` it.
Variant wrap(void* handle, bool owns);
/// Null unless the value is an instance.
void* unwrap(const Variant& value);

}  // namespace cardtree::godot
