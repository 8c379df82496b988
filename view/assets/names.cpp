#include "view/assets/names.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace cardtree::view {
namespace {

char lower_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string lower_case(std::string_view name) {
  std::string lowered{name};
  std::ranges::transform(lowered, lowered.begin(), lower_letter);
  return lowered;
}

bool same_in_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

std::string extension_of(const std::filesystem::path& file) {
  return lower_case(file.extension().string());
}

bool is_image_file(const std::filesystem::path& file) {
  static constexpr std::array<std::string_view, 6> kImages{".png", ".jpg", ".jpeg",
                                                           ".bmp", ".tga", ".gif"};
  return std::ranges::count(kImages, extension_of(file)) > 0;
}

std::string_view without_extension(std::string_view name) {
  static constexpr std::array<std::string_view, 10> kExtensions{
      ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".svg", ".psd", ".ase", ".aseprite"};
  const std::size_t dot = name.rfind('.');
  const bool known = dot != std::string_view::npos &&
                     std::ranges::count(kExtensions, lower_case(name.substr(dot))) > 0;
  return known ? name.substr(0, dot) : name;
}

std::string_view bare_name(std::string_view name) {
  return without_extension(name.substr(name.find_last_of("/\\") + 1));
}

std::optional<std::pair<std::string_view, int>> split_number(std::string_view name) {
  name = without_extension(name);
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  int number = 0;
  if (std::from_chars(name.data() + digits, name.data() + name.size(), number).ec != std::errc{}) {
    return std::nullopt;
  }
  const std::string_view stem = name.substr(0, digits);
  return std::pair{bare_name(stem.substr(0, stem.find_last_not_of("_- :./") + 1)), number};
}

}  // namespace cardtree::view
