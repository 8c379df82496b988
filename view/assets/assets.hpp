#pragma once

#include <deque>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/content.hpp"
#include "view/assets/value_reader.hpp"
#include "view/parts/effect.hpp"

namespace cardtree::view {

/// The packs' sheets, pictures and sounds: what lies under `assets/`, and what the sections
/// `sheets` and `sounds` add. A name is looked for in the asking pack, then in the others from the
/// latest. std's own comes last even for std, so that a game can give it another skin.
class Assets {
 public:
  Assets(const Content& content, Reading& reading);
  Assets(const Assets&) = delete;
  Assets& operator=(const Assets&) = delete;

  /// A bare or full id. Never a sheet with no frames. `asker` may be null.
  [[nodiscard]] const Sheet* sheet(std::string_view id, const Pack* asker) const;
  /// "sheet/frame", a name on one of `sheets`, or a picture's file.
  [[nodiscard]] std::optional<Picture> picture(
      std::string_view name, const Pack* asker,
      std::initializer_list<std::string_view> sheets) const;
  /// A name on the pack's own sheet of that id, else the pack's own picture of that name.
  [[nodiscard]] const SpriteFrame* own_frame(const Pack& pack, std::string_view sheet,
                                             std::string_view name) const;
  [[nodiscard]] const Effect::Sound* sound(std::string_view name, const Pack* asker) const;

  /// Looks up what an author wrote, and warns if it is missing.
  std::optional<Picture> require_picture(const Json& name, Reading& reading) const;
  const Effect::Sound* require_sound(const Json& name, Reading& reading) const;

  [[nodiscard]] std::vector<const Sheet*> sheets() const;
  [[nodiscard]] std::vector<std::string_view> sheet_ids() const;

 private:
  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  /// One pack's. Names are in lower case.
  struct Shelf {
    const Pack* pack = nullptr;
    ByName<Sheet> sheets{};
    ByName<Effect::Sound> sounds{};
  };

  static void discover(Shelf& shelf, Reading& reading);
  void declare_sheet(const Definition& definition, Reading& reading);
  void declare_sound(const Definition& definition, Reading& reading);
  [[nodiscard]] std::string suggest_picture(std::string_view name, const Pack* asker) const;
  Shelf& shelf_of(const Pack* pack);
  /// The shelves to search, in order. Takes any "pack:" off the name.
  [[nodiscard]] std::vector<const Shelf*> search_order(std::string_view& name,
                                                       const Pack* asker) const;

  Content content_;
  std::deque<Shelf> shelves_;
};

}  // namespace cardtree::view
