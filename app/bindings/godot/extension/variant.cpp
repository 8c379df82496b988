#include "app/bindings/godot/extension/variant.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

namespace cardtree::godot {
namespace {

/// A Variant's address is that of its data.
std::vector<GDExtensionConstVariantPtr> addresses(std::initializer_list<Variant> values) {
  std::vector<GDExtensionConstVariantPtr> list;
  for (const Variant& value : values) {
    list.push_back(&value);
  }
  return list;
}

void destroy(GDExtensionVariantType type, void* value) {
  engine<GDExtensionInterfaceVariantGetPtrDestructor, "variant_get_ptr_destructor">()(type)(value);
}

void construct(GDExtensionVariantPtr variant, GDExtensionVariantType type, void* value) {
  engine<GDExtensionInterfaceGetVariantFromTypeConstructor, "get_variant_from_type_constructor">()(
      type)(variant, value);
}

/// The value inside a Variant of that type.
void* inside(GDExtensionVariantPtr variant, GDExtensionVariantType type) {
  return engine<GDExtensionInterfaceGetVariantGetInternalPtrFunc,
                "variant_get_ptr_internal_getter">()(type)(variant);
}

}  // namespace

Name::Name(const char* literal) {
  engine<GDExtensionInterfaceStringNameNewWithLatin1Chars, "string_name_new_with_latin1_chars">()(
      get(), literal, 0);
}

Name::~Name() { destroy(GDEXTENSION_VARIANT_TYPE_STRING_NAME, get()); }

Variant::Variant(bool value) { construct(this, GDEXTENSION_VARIANT_TYPE_BOOL, &value); }

Variant::Variant(std::int64_t value) { construct(this, GDEXTENSION_VARIANT_TYPE_INT, &value); }

Variant::Variant(double value) { construct(this, GDEXTENSION_VARIANT_TYPE_FLOAT, &value); }

Variant::Variant(std::string_view text) {
  void* storage = nullptr;
  void* string = static_cast<void*>(&storage);
  engine<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2,
         "string_new_with_utf8_chars_and_len2">()(string, text.data(),
                                                  static_cast<GDExtensionInt>(text.size()));
  construct(this, GDEXTENSION_VARIANT_TYPE_STRING, string);
  destroy(GDEXTENSION_VARIANT_TYPE_STRING, string);
}

Variant::Variant(const Variant& other) { other.copy_to(this); }

Variant::~Variant() { engine<GDExtensionInterfaceVariantDestroy, "variant_destroy">()(this); }

Variant Variant::copy_of(GDExtensionConstVariantPtr other) {
  Variant copy;
  engine<GDExtensionInterfaceVariantNewCopy, "variant_new_copy">()(&copy, other);
  return copy;
}

Variant Variant::make(GDExtensionVariantType type, std::initializer_list<Variant> arguments) {
  Variant made;
  GDExtensionCallError error{};
  engine<GDExtensionInterfaceVariantConstruct, "variant_construct">()(
      type, &made, addresses(arguments).data(), static_cast<std::int32_t>(arguments.size()),
      &error);
  assert(error.error == GDEXTENSION_CALL_OK);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
  Variant made = make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
  for (const auto& [key, value] : entries) {
    made.set(key, value);
  }
  return made;
}

Variant Variant::bytes(std::span<const std::uint8_t> bytes) {
  constexpr auto kType = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
  Variant made = make(kType);
  if (!bytes.empty()) {
    made.call("resize", {static_cast<std::int64_t>(bytes.size())});
    std::ranges::copy(bytes, engine<GDExtensionInterfacePackedByteArrayOperatorIndex,
                                    "packed_byte_array_operator_index">()(inside(&made, kType), 0));
  }
  return made;
}

Variant Variant::object(GDExtensionObjectPtr object) {
  Variant made;
  construct(&made, GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object));
  return made;
}

GDExtensionVariantType Variant::type() const {
  return engine<GDExtensionInterfaceVariantGetType, "variant_get_type">()(this);
}

void* Variant::value(GDExtensionVariantType expected) const {
  assert(type() == expected);
  return inside(data_.data(), expected);
}

std::int64_t Variant::as_int() const {
  return *static_cast<std::int64_t*>(value(GDEXTENSION_VARIANT_TYPE_INT));
}

std::string Variant::as_text() const {
  const auto encode = engine<GDExtensionInterfaceStringToUtf8Chars, "string_to_utf8_chars">();
  const void* string = value(GDEXTENSION_VARIANT_TYPE_STRING);
  const GDExtensionInt size = encode(string, nullptr, 0);
  std::string text(static_cast<std::size_t>(size), '\0');
  encode(string, text.data(), size);
  return text;
}

GDExtensionObjectPtr Variant::as_object() const {
  return *static_cast<GDExtensionObjectPtr*>(value(GDEXTENSION_VARIANT_TYPE_OBJECT));
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) {
  Variant result;
  GDExtensionCallError error{};
  engine<GDExtensionInterfaceVariantCall, "variant_call">()(
      this, Name(method).get(), addresses(arguments).data(),
      static_cast<GDExtensionInt>(arguments.size()), &result, &error);
  return result;
}

void Variant::set(const Variant& key, const Variant& value) {
  GDExtensionBool valid = 0;
  engine<GDExtensionInterfaceVariantSet, "variant_set">()(this, &key, &value, &valid);
  assert(valid);
}

void Variant::copy_to(GDExtensionUninitializedVariantPtr other) const {
  engine<GDExtensionInterfaceVariantNewCopy, "variant_new_copy">()(other, this);
}

}  // namespace cardtree::godot
