#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "core/content/po_file.hpp"

namespace cardtree {

/// A language's code as gettext spells it: "pt_BR" for "pt-br" or "pt_BR.UTF-8". Empty if it is
/// no code.
std::string standard_code(std::string_view code);
/// "pt" for "pt_BR".
std::string_view without_region(std::string_view code);

/// A PO file of a pack. It is no part of the pack's definitions, so no hash or digest covers it.
/// Its messages are parsed on first use, so a language costs nothing to those who play in another.
class TranslationFile {
 public:
  TranslationFile(std::filesystem::path path, std::string bytes);
  static Result<std::shared_ptr<const TranslationFile>> read(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// From the header's `Language`, else from the file's name. Empty if neither is a code.
  [[nodiscard]] const std::string& language() const { return language_; }
  [[nodiscard]] const PoFile& parsed() const;

 private:
  std::filesystem::path path_;
  std::string language_;
  mutable std::string bytes_;
  mutable std::once_flag is_parsed_;
  mutable PoFile parsed_;
};

/// Whether it ends in `.po`, in any letter case.
bool has_po_name(std::string_view file);

}  // namespace cardtree
