#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/native_effect.hpp"
#include "core/content/pack_folders.hpp"
#include "view/assets/sheet.hpp"
#include "view/assets/soundtrack.hpp"
#include "view/assets/value_reader.hpp"

namespace cardtree::view {

/// A still sprite frame, or a clip.
struct Picture {
  /// For a clip, its first frame.
  const SpriteFrame* frame = nullptr;
  const Sheet* sheet = nullptr;
  /// Null for a still picture.
  const Clip* clip = nullptr;

  [[nodiscard]] const SpriteFrame* frame_at(Millis elapsed, bool looping) const {
    return clip == nullptr ? frame : &sheet->frames[clip->frame_at(elapsed, looping)];
  }
};

/// The limit on a sound's `vary`.
inline constexpr float kMaxSemitones = 12;

struct Sound {
  /// Empty if the file is missing.
  std::filesystem::path file{};
  float volume = 1;
  float pitch = 1;
  /// The most semitones by which each playing is higher or lower.
  float vary = 0;
  /// Its other variants. Each playing picks among these and `file`.
  std::vector<std::filesystem::path> other_files{};
};

/// The file that a pack names, which must lie inside the loaded packs. Warns if there is none.
std::optional<std::filesystem::path> named_file(const Json& name, const Pack& pack,
                                                const PackFolders& allowed, ValueReader& reader);

/// The packs' sheets, pictures and sounds: what lies under `assets/`, and what the sections
/// `sheets` and `sounds` add. A name is looked up first in the `asker`, the pack that wrote it, and
/// then in the others from the last loaded. std always comes last, so a game can replace its art.
class Assets {
 public:
  Assets(const Content& content, ValueReader& reader);
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  /// Those that the game passed to `Looks::load_with`.
  std::vector<NativeEffect> native_effects;

  /// A bare or full id. Never a sheet with no frames. `asker` may be null.
  [[nodiscard]] const Sheet* sheet(std::string_view id, const Pack* asker) const;
  /// "sheet/frame", a name on one of `sheets`, or a picture's file.
  [[nodiscard]] std::optional<Picture> picture(
      std::string_view name, const Pack* asker,
      std::initializer_list<std::string_view> sheets) const;
  /// A name on the pack's own sheet of that id, else the pack's own picture of that name.
  [[nodiscard]] const SpriteFrame* own_frame(const Pack& pack, std::string_view sheet,
                                             std::string_view name) const;
  [[nodiscard]] const Sound* sound(std::string_view name, const Pack* asker) const;

  /// Looks up what an author wrote, and warns if it is missing.
  std::optional<Picture> require_picture(const Json& name, ValueReader& reader) const;
  /// The same, but it looks on this sheet first.
  std::optional<Picture> require_picture(const Json& name, std::string_view sheet,
                                         ValueReader& reader) const;
  const Sound* require_sound(const Json& name, ValueReader& reader) const;
  /// The same for music or ambience, where "none" is silence. Unset if it is absent or missing.
  std::optional<Loop> require_loop(const Json& name, ValueReader& reader) const;
  /// What the sounds' `music_for` and `ambience_for` choose. A later pack's choice wins.
  [[nodiscard]] Soundtrack soundtrack_for(SoundtrackUse use) const;

  [[nodiscard]] std::vector<const Sheet*> sheets() const;
  [[nodiscard]] std::vector<std::string_view> sheet_ids() const;
  [[nodiscard]] std::vector<const Sound*> sounds() const;
  [[nodiscard]] std::vector<std::string_view> sound_names() const;

 private:
  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  /// What one pack holds, by names in lower case.
  struct PackAssets {
    const Pack* pack = nullptr;
    ByName<Sheet> sheets{};
    ByName<Sound> sounds{};
  };

  void discover(PackAssets& assets, ValueReader& reader);
  void declare_sheet(const Definition& definition, ValueReader& reader);
  void declare_sound(const Definition& definition, ValueReader& reader);
  void choose_soundtracks();
  [[nodiscard]] std::string suggest_picture(std::string_view name, const Pack* asker) const;
  PackAssets& assets_of(const Pack* pack);
  /// The packs to search, in order. Removes any "pack:" from the start of the name.
  [[nodiscard]] std::vector<const PackAssets*> search_order(std::string_view& name,
                                                            const Pack* asker) const;

  Content content_;
  PackFolders allowed_;
  std::deque<PackAssets> packs_;
  /// By `SoundtrackUse`.
  std::array<Soundtrack, kSoundtrackUseWords.size()> soundtracks_;
};

}  // namespace cardtree::view
