#include "view/assets/interim.hpp"

#include <fstream>
#include <iterator>

namespace cardtree::view {
namespace {

/// One line of JSON follows it, and then the preview.
constexpr std::string_view kInterimMark = "cardtree interim 1\n";

}  // namespace

std::string encode_interim(const Interim& interim) {
  return std::string{kInterimMark} + to_string(interim.facts) + '\n' + interim.preview;
}

std::optional<Interim> decode_interim(std::string_view bytes) {
  const std::size_t end =
      bytes.starts_with(kInterimMark) ? bytes.find('\n', kInterimMark.size()) : bytes.size();
  if (end >= bytes.size()) {
    return std::nullopt;
  }
  Result<Json> facts =
      parse_json(bytes.substr(0, end).substr(kInterimMark.size()), "an interim file");
  if (!facts) {
    return std::nullopt;
  }
  return Interim{*std::move(facts), std::string{bytes.substr(end + 1)}};
}

std::optional<Interim> read_interim(const std::filesystem::path& file) {
  std::ifstream in{file, std::ios::binary};
  std::string bytes(kInterimMark.size(), '\0');
  if (!in.read(bytes.data(), std::ssize(bytes)) || bytes != kInterimMark) {
    return std::nullopt;
  }
  bytes.append(std::istreambuf_iterator<char>{in}, {});
  return decode_interim(bytes);
}

}  // namespace cardtree::view
