#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/json.hpp"
#include "cardtree/native.hpp"
#include "cardtree/result.hpp"

namespace cardtree {

/// The newest pack format that this release reads.
inline constexpr int kPackFormat = 2;
/// The newest behaviour of the engine's own actions. Older ones stay selectable.
inline constexpr int kRulesVersion = 2;

/// The top-level keys of a pack. Those from `animations` to `texts` never affect a battle.
enum class Section : std::uint8_t {
  actions,
  battles,
  card_types,
  cards,
  enemies,
  heroes,
  keywords,
  potions,
  relics,
  statuses,
  values,
  variables,
  zones,
  animations,
  action_animations,
  actors,
  state_machines,
  sheets,
  sounds,
  texts,
  gauntlets,
  pools,
  rooms,
  runs,
  abilities,

};

std::string_view to_string(Section section);
std::optional<Section> parse_section(std::string_view key);

struct Pack {
  std::string id{};
  /// Empty for a pack that came from memory, which can then name no file.
  std::filesystem::path folder{};
  /// The `pack` object of its pack.json.
  Json header{};
};

/// One entry of a section, with every patch applied. Lives as long as its Content.
struct Definition {
  Section section = Section::actions;
  const Pack* pack = nullptr;
  /// "weak"
  std::string id{};
  /// "std:weak"
  std::string full_id{};
  Json body{};
  /// Its key in its file.
  Location where{};
};

struct LoadOptions {
  /// Where `std` and `sample` are, and where a pack's dependency is looked for last.
  std::filesystem::path data_folder{};
  std::vector<NativeAction> natives{};
  int rules_version = kRulesVersion;
};

/// Loaded packs. Immutable, cheap to copy and safe to share between threads.
class Content {
 public:
  /// Loads `std`, then each folder and what it depends on; with no folder, `sample`. Fails with
  /// every error that it finds in the files and in their rules.
  static Result<Content> load(std::span<const std::filesystem::path> folders,
                              const LoadOptions& options);
  /// Takes whole packs from memory, `std` first, as `excerpt` writes them. Reads no file, and
  /// leaves faults in their rules for `Encounter::link` to find.
  static Result<Content> from_json(std::span<const Json> packs, const LoadOptions& options = {});

  /// In the order of loading.
  [[nodiscard]] std::vector<const Pack*> packs() const;
  /// By pack, then by id.
  [[nodiscard]] const std::vector<const Definition*>& all(Section section) const;
  /// Looks a bare or full id up as the last pack would. Null if there is none.
  [[nodiscard]] const Definition* find(Section section, std::string_view id) const;
  /// Looks an id up as the pack that wrote `where` would.
  [[nodiscard]] const Definition* find(Section section, std::string_view id,
                                       const Location& where) const;
  /// The same for an id that is a JSON string, with an error that suggests a close one.
  Result<const Definition*> require(Section section, const Json& id) const;
  /// The pack that wrote a value; a patch's values belong to the patching pack. Else the last.
  [[nodiscard]] const Pack& pack_of(const Location& where) const;

  /// Unused definitions and likely trigger loops.
  [[nodiscard]] const Diagnostics& warnings() const;
  [[nodiscard]] int rules_version() const;
  /// Every pack as one JSON object, cut down to these definitions and their patches.
  [[nodiscard]] std::vector<Json> excerpt(std::span<const Definition* const> definitions) const;

  struct Data;
  /// For the engine's own use.
  explicit Content(std::shared_ptr<const Data> data);
  [[nodiscard]] Content with_rules_version(int version) const;
  [[nodiscard]] const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
  int rules_version_;
};

}  // namespace cardtree
