#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "app/export/export_files.hpp"
#include "cardtree/looks.hpp"

namespace cardtree::app {

/// Where the loaded packs' files go in an export: under `data/`, in a folder named after each id.
class PackPlaces {
 public:
  explicit PackPlaces(const Content& content);

  /// In the order of loading, std first.
  [[nodiscard]] const std::vector<std::string>& folders() const { return folders_; }
  /// The file's path within the export. Empty if it lies in no pack.
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> sources_;
  std::vector<std::string> folders_;
};

/// The files of the packs' sounds, and of the theme's fonts.
std::set<std::filesystem::path> sounds_and_fonts(const Looks& looks);

/// The files that the game reads, and no other: content, translations, themes, sheets, sounds and
/// fonts. Fails if one of them lies outside the packs.
Result<ExportFiles> pack_contents(const Looks& looks);

/// The licences and credits that lie beside those files, or in a pack's `licences/`. Each is named
/// `licences/packs/PACK/PATH`.
ExportFiles pack_licences(const Content& content, const ExportFiles& contents);

}  // namespace cardtree::app
