#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "view/assets/value_reader.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::view {

/// Reads a theme's colours: "#rrggbb", a name from `colors`, "none", "tint", "mix(a, b, 0.5)" and
/// "fade(a, 0.5)". A fault is reported where it was written, and gives a transparent colour.
class ColorReader {
 public:
  /// `names` is a `colors` object. It and the reader must outlive this.
  ColorReader(const Json& names, ValueReader& reader) : names_(names), reader_(reader) {}

  ThemeColor read(const Json& json);
  /// For a place that has no tint.
  Rgba read_fixed(const Json& json);
  /// Also checks the names that nothing uses.
  Palette palette();

 private:
  /// These take what they read off the front of `rest`. None once they have reported a fault.
  std::optional<ThemeColor> take_color(std::string_view& rest, const Json& whole, int depth);
  std::optional<ThemeColor> take_call(bool mixes, std::string_view& rest, const Json& whole,
                                      int depth);
  std::optional<ThemeColor> parse(const Json& json, int depth);
  std::optional<ThemeColor> named(std::string_view name, const Json& whole, int depth);
  std::nullopt_t refuse(const Json& whole);

  const Json& names_;
  ValueReader& reader_;
  std::map<std::string, std::optional<ThemeColor>, std::less<>> known_;
};

}  // namespace cardtree::view
