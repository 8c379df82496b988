#include "view/assets/check_assets.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "view/assets/names.hpp"
#include "view/assets/sound_file.hpp"

namespace cardtree::view {
namespace {

/// What to do about a file in `assets/` that nothing has loaded. Empty unless it is a finished
/// picture or sound: an artist's own files, such as a .psd, are expected there.
std::string how_to_load(const std::filesystem::path& file, const Pack& pack, const Assets& assets) {
  constexpr std::array<std::string_view, 15> kSounds{".wav",  ".ogg", ".oga", ".mp3", ".flac",
                                                     ".opus", ".m4a", ".aac", ".aif", ".aiff",
                                                     ".wma",  ".caf", ".mid", ".xm",  ".mod"};
  constexpr std::array<std::string_view, 14> kPictures{".gif",  ".bmp",  ".tga",  ".webp", ".avif",
                                                       ".heic", ".jfif", ".jxl",  ".tif",  ".tiff",
                                                       ".dds",  ".ktx",  ".ktx2", ".pvr"};
  const std::string extension = extension_of(file);
  const std::string name = file.filename().string();
  const std::string id = pack.id + ':' + name.substr(0, name.find('.'));
  // One with the same name as a loaded asset is taken for what that was converted from.
  if (std::ranges::count(kSounds, extension) > 0) {
    const Sound* namesake = assets.sound(id, &pack);
    if (namesake == nullptr) {
      return "convert it to WAV or Ogg Vorbis";
    }
    const bool is_hidden = namesake->file.filename() == file.filename();
    return is_hidden ? "another sound has the same name; rename one of them" : "";
  }
  if (std::ranges::count(kPictures, extension) > 0 && assets.sheet(id, &pack) == nullptr) {
    return "convert it to PNG";
  }
  return {};
}

}  // namespace

void check_assets(const Content& content, const Assets& assets, Diagnostics& warnings) {
  std::set<std::filesystem::path> loaded;
  const auto is_new = [&](const std::filesystem::path& file) {
    return !file.empty() && loaded.insert(file.lexically_normal()).second;
  };
  // A file that is both found and declared has two Images, of which the declared one says more.
  std::map<std::filesystem::path, const Image*> images;
  for (const Sheet* sheet : assets.sheets()) {
    const Image* last = nullptr;
    for (const SpriteFrame& frame : sheet->frames) {
      if (std::exchange(last, frame.image.get()) != frame.image.get()) {
        const Image*& image = images[last->file.lexically_normal()];
        image = image == nullptr || last->premultiplied ? last : image;
      }
    }
  }
  for (const auto& [file, image] : images) {
    if (is_new(file)) {
      check_image(*image, warnings);
    }
  }
  for (const Sound* sound : assets.sounds()) {
    std::vector<std::filesystem::path> files = sound->other_files;
    files.push_back(sound->file);
    for (const auto& file : files) {
      if (is_new(file)) {
        const Diagnostics faults = check_sound_file(file).errors();
        warnings.insert(warnings.end(), faults.begin(), faults.end());
      }
    }
  }

  const PackFolders allowed{content};
  for (const Pack* pack : content.packs()) {
    if (pack->folder.empty()) {
      continue;
    }
    Diagnostics reported_on_loading;
    for (const auto& file : allowed.files_under(pack->folder / "assets", reported_on_loading)) {
      if (std::string hint = is_new(file) ? how_to_load(file, *pack, assets) : ""; !hint.empty()) {
        warnings.push_back(
            file_warning(file, "this file is never shown or played", std::move(hint)));
      }
    }
  }
}

}  // namespace cardtree::view
