#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/bot_flags.hpp"
#include "app/cli/flags.hpp"
#include "cardtree/bot.hpp"
#include "cardtree/content.hpp"

namespace cardtree::app {

// The flags that several commands share, so that each is spelt and explained once.
void add_pack_flag(Flags& flags, std::vector<std::filesystem::path>& packs);
void add_seed_flag(Flags& flags, std::optional<std::uint64_t>& seed);
void add_do_flag(Flags& flags, std::string& script);
void add_bot_flag(Flags& flags, std::string& bot);
void add_playouts_flag(Flags& flags, int& playouts);
void add_record_flag(Flags& flags, std::filesystem::path& record);
void add_lang_flag(Flags& flags, std::string& lang);
void add_viewer_flag(Flags& flags, std::optional<Viewer>& viewer);
void add_json_flag(Flags& flags, bool& json);

/// The values of `--bot`.
std::vector<std::string> bot_names();
/// None if `name` is "".
std::optional<BotOptions> bot_options(const std::string& name, int playouts);

/// Who plays a battle or a run, and at what level.
struct PartyOptions {
  std::vector<std::string> heroes{};
  std::optional<int> difficulty{};

  void describe(Flags& flags);
  /// For `Encounter::link`. Null if neither flag was given.
  [[nodiscard]] Json overrides() const;
};

/// Which battle to play, and how.
struct BattleOptions {
  std::string battle{};
  std::vector<std::filesystem::path> packs{};
  PartyOptions party{};
  std::optional<std::uint64_t> seed{};
  /// `--do`
  std::string script{};
  /// "" for none.
  std::string bot{};
  int playouts = BotOptions{}.playouts;
  BotFlags bot_flags{};
  std::filesystem::path record{};
  /// "" if not given.
  std::string lang{};
  bool json = false;
  /// None to show everyone's secrets.
  std::optional<Viewer> viewer{};

  /// Adds all of the above. BATTLE is required unless `battle` holds a default.
  void describe(Flags& flags);
};

/// The folder that holds `std` and `sample`: $CARDTREE_DATA, else found from the program's place.
std::filesystem::path data_folder();
/// Loads `std` and the packs; with none, `sample`.
Result<Content> load_packs(const std::vector<std::filesystem::path>& packs);
/// Refuses a `--lang` that no loaded pack has text for. "" passes.
Result<void> check_language(const Content& content, const std::string& lang);
/// Refuses a `--viewer` whose seat the encounter lacks.
Result<void> check_viewer(const Encounter& encounter, std::optional<Viewer> viewer);
/// A seed that differs from run to run.
std::uint64_t fresh_seed();

}  // namespace cardtree::app
