#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "view/fonts/shaper.hpp"

namespace cardtree {
class Writer;
}

namespace cardtree::gui {

enum class Typeface : std::uint8_t { body, title };

/// The fonts of the theme and of the program, and the texts that have been shaped with them. Each
/// letter comes from the first font that has it, and a file is read when it is first tried.
/// Glyphs live as long as this does.
class Fonts {
 public:
  /// Those in a folder with a fonts.json, such as the one that the build makes.
  static Result<std::unique_ptr<Fonts>> in_folder(const std::filesystem::path& folder);
  /// The folder of those that come with the program.
  static Result<std::filesystem::path> shipped_folder();
  static Result<std::unique_ptr<Fonts>> shipped();
  /// The same, after the player's own choice in $CARDTREE_FONT.
  static Result<std::unique_ptr<Fonts>> find();

  explicit Fonts(const view::FontLists& shipped);
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;

  /// Puts a theme's fonts before the program's, in place of the last theme's. If they are the
  /// same, what has been shaped is kept.
  void use(const view::FontLists& theme);
  /// The language decides the order of fonts, the forms of letters and the direction. It is cheap
  /// to change.
  void set_language(std::string_view code);
  /// The same, with the direction that the packs declare for the language.
  void set_language(const Writer& writer);
  [[nodiscard]] bool right_to_left() const { return language_->right_to_left; }
  /// Changes whenever the same text might be shaped differently in the same language.
  [[nodiscard]] int version() const { return version_; }

  /// One paragraph. It is shaped once, and kept for as long as it is asked for now and then.
  std::shared_ptr<const ShapedText> shape(Typeface typeface, std::string_view text);
  /// The first font that has all of these characters, or else the first of them. Null if none has.
  FontFile* font_for(Typeface typeface, std::u32string_view letter);

  /// The files of those among these fonts that come with the program.
  [[nodiscard]] std::set<std::filesystem::path> shipped_files_among(
      const std::set<const FontFile*>& fonts) const;

  /// Fonts that could not be used, since the last call. Each is reported once.
  Diagnostics take_warnings() { return std::exchange(warnings_, {}); }
  /// The files that text has asked for since the last call and that are not there, or are
  /// interim files. A host that downloads fonts fetches them to these paths, then calls
  /// `look_again`.
  std::vector<std::filesystem::path> take_absent_files() { return std::exchange(absent_, {}); }
  /// Reads the files that have been written since they were tried.
  void look_again();

 private:
  /// A source, and its font once that has been tried.
  struct Entry {
    view::FontSource source{};
    FontFile* font = nullptr;
    bool tried = false;
    /// The time of the file that was tried.
    std::filesystem::file_time_type written{};
    bool absent = false;
    bool asked_for = false;
  };
  struct Entries {
    std::vector<Entry> body{};
    std::vector<Entry> title{};
    std::vector<Entry> fallback{};
  };
  struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const {
      return std::hash<std::string_view>{}(text);
    }
  };
  using Shapes =
      std::unordered_map<std::string, std::shared_ptr<const ShapedText>, TextHash, std::equal_to<>>;
  /// One typeface in one language.
  struct Family {
    std::vector<Entry*> order{};
    /// When `recent` is full it becomes `older`, from which a text that is still in use moves back.
    Shapes recent{};
    Shapes older{};
  };
  struct Language {
    std::string code{};
    bool right_to_left = false;
    std::array<Family, 2> families{};
  };

  static Entries entries_of(const view::FontLists& lists);
  std::vector<Entry*> order_of(Typeface typeface, std::string_view language);
  FontFile* open(Entry& entry);
  void forget_shapes();

  std::vector<Entry> players_;
  Entries theme_;
  std::string theme_stamp_;
  Entries shipped_;
  /// By path, index and time of writing, so that a reload reads only the files that changed.
  std::map<std::tuple<std::filesystem::path, int, std::filesystem::file_time_type>,
           std::unique_ptr<FontFile>>
      files_;
  std::map<std::string, Language, std::less<>> languages_;
  Language* language_ = nullptr;
  int version_ = 0;
  Diagnostics warnings_;
  std::vector<std::filesystem::path> absent_;
};

}  // namespace cardtree::gui
