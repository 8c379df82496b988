#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// Godot's values, through the C interface that `godot --dump-gdextension-interface` writes.
namespace cardtree::godot {

/// Set once, when Godot loads the extension.
inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

/// A string as a template's argument.
template <std::size_t Size>
struct Literal {
  constexpr Literal(const char (&literal)[Size]) : text(std::to_array(literal)) {}
  std::array<char, Size> text;
};

/// One function of the interface, looked up on first use.
template <typename Function, Literal Name>
Function engine() {
  static const auto kFunction = reinterpret_cast<Function>(find_function(Name.text.data()));
  return kFunction;
}

/// Owns one StringName.
class Name {
 public:
  explicit Name(const char* literal);
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;
  ~Name();

  GDExtensionStringNamePtr get() { return static_cast<void*>(&data_); }

 private:
  void* data_ = nullptr;
};

/// Owns one Variant.
class Variant {
 public:
  Variant() = default;
  Variant(bool value);
  Variant(std::int32_t value) : Variant(std::int64_t{value}) {}
  Variant(std::int64_t value);
  Variant(double value);
  Variant(std::string_view text);
  Variant(const char* text) : Variant(std::string_view(text)) {}
  Variant(const Variant& other);
  Variant& operator=(const Variant&) = delete;
  ~Variant();

  static Variant copy_of(GDExtensionConstVariantPtr other);
  /// As GDScript's `Type(arguments...)`.
  static Variant make(GDExtensionVariantType type, std::initializer_list<Variant> arguments = {});
  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
  static Variant bytes(std::span<const std::uint8_t> bytes);
  static Variant object(GDExtensionObjectPtr object);

  [[nodiscard]] GDExtensionVariantType type() const;
  /// Each of these needs a value of its type.
  [[nodiscard]] std::int64_t as_int() const;
  [[nodiscard]] std::string as_text() const;
  [[nodiscard]] GDExtensionObjectPtr as_object() const;

  /// Null if the call fails.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {});
  void set(const Variant& key, const Variant& value);
  void copy_to(GDExtensionUninitializedVariantPtr other) const;

 private:
  [[nodiscard]] void* value(GDExtensionVariantType expected) const;

  /// Zeros are null. Large enough for a Godot that was built with double precision.
  alignas(8) mutable std::array<std::byte, 40> data_{};
};

}  // namespace cardtree::godot
