#include "core/content/translation_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <utility>

#include "core/base/capitals.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"

namespace cardtree {

std::string standard_code(std::string_view code) {
  std::string small = lower_case(code.substr(0, code.find('.')));
  std::ranges::replace(small, '-', '_');
  const std::size_t letters = without_region(small).size();
  if (letters < 2 || letters > 3 ||
      small.find_first_not_of("abcdefghijklmnopqrstuvwxyz") < letters ||
      small.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_@") != std::string::npos) {
    return {};
  }
  // A region is in capitals, and a script has one: "zh_Hant_TW".
  std::string standard;
  for (const std::string_view part : split_at(small, '_')) {
    if (standard.empty()) {
      standard = part;
    } else if (part.substr(0, part.find('@')).size() == 2) {
      standard += "_" + with_capital(part.substr(0, 1)) + with_capital(part.substr(1));
    } else {
      standard += "_" + with_capital(part);
    }
  }
  return standard;
}

std::string_view without_region(std::string_view code) {
  return code.substr(0, code.find_first_of("_-@"));
}

TranslationFile::TranslationFile(std::filesystem::path path, std::string bytes)
    : path_(std::move(path)),
      language_(standard_code(parse_po_header(bytes).field("Language"))),
      bytes_(std::move(bytes)) {
  if (language_.empty()) {
    language_ = standard_code(display_name(path_.stem()));
  }
}

Result<std::shared_ptr<const TranslationFile>> TranslationFile::read(
    const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (const std::size_t most = JsonOptions{}.max_bytes; !error && size > most) {
    return Diagnostic{
        fmt::format("{} is larger than the limit of {} MiB", display_name(path), most >> 20U)};
  }
  std::string bytes(error ? 0 : static_cast<std::size_t>(size), '\0');
  if (error || !std::ifstream{path, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    return Diagnostic{fmt::format("cannot read {}: {}", display_name(path),
                                  error ? error.message() : "it would not open")};
  }
  return std::make_shared<const TranslationFile>(path, std::move(bytes));
}

const PoFile& TranslationFile::parsed() const {
  std::call_once(is_parsed_,
                 [this] { parsed_ = parse_po(std::exchange(bytes_, {}), display_name(path_)); });
  return parsed_;
}

bool has_po_name(std::string_view file) { return lower_case(file).ends_with(".po"); }

}  // namespace cardtree
