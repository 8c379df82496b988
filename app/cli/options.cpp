#include "app/cli/options.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include "app/cli/console.hpp"
#include "cardtree/text.hpp"
#include "core/base/environment.hpp"
#include "core/content/schema.hpp"
#include "core/text/check_texts.hpp"
#include "core/text/language.hpp"
#include "view/platform/system/program_file.hpp"

namespace cardtree::app {

void add_pack_flag(Flags& flags, std::vector<std::filesystem::path>& packs) {
  flags.add("--pack", packs, "Load this pack after std; may be repeated (default: sample)")
      .shown_as("DIR");
}

void add_seed_flag(Flags& flags, std::optional<std::uint64_t>& seed) {
  flags.add("--seed", seed, "The seed of every shuffle and roll");
}

void add_do_flag(Flags& flags, std::string& script) {
  flags.add("--do", script, "Commands to give first, such as \"play slash 0; choose 1; end\"")
      .shown_as("COMMANDS");
}

void add_bot_flag(Flags& flags, std::string& bot) {
  flags.add("--bot", bot, "Let a bot play on to the end").one_of(bot_names());
}

void add_playouts_flag(Flags& flags, int& playouts) {
  flags.add("--playouts", playouts, 1, 10'000'000, "What the search bot may spend on a plan");
}

void add_record_flag(Flags& flags, std::filesystem::path& record) {
  flags.add("--record", record, "Write a replay of the battle");
}

void add_lang_flag(Flags& flags, std::string& lang) {
  flags
      .add("--lang", lang,
           "The language of names and card text: en, ko, ja, or one that a pack adds")
      .shown_as("CODE");
}

void add_viewer_flag(Flags& flags, std::optional<Viewer>& viewer) {
  const auto store = [&viewer](const std::string& text) -> std::string {
    int seat = -1;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), seat);
    if (text != "spectator" && (stop != text.data() + text.size() || seat < 0)) {
      return "a seat's number or `spectator`";
    }
    viewer = seat < 0 ? Viewer{} : Viewer{seat};
    return "";
  };
  flags.add({.name = "--viewer",
             .help = "Show only what this seat, or a spectator, may see",
             .value_name = "SEAT|spectator",
             .store = store});
}

void add_json_flag(Flags& flags, bool& json) { flags.add("--json", json, "Print JSON"); }

std::vector<std::string> bot_names() { return {"random", "greedy", "learned", "search"}; }

std::optional<BotOptions> bot_options(const std::string& name, int playouts) {
  const std::optional<BotKind> kind = parse_bot(name);
  return kind ? std::optional{BotOptions{.kind = *kind, .playouts = playouts}} : std::nullopt;
}

void PartyOptions::describe(Flags& flags) {
  flags.add("--hero", heroes, "Play as this hero instead; repeat it for a party").shown_as("ID");
  flags.add("--difficulty", difficulty, 0, 1000, "The level of a run (default: the run's own)");
}

Json PartyOptions::overrides() const {
  Json overrides;
  if (!heroes.empty()) {
    overrides.set("heroes", Json::array({heroes.begin(), heroes.end()}));
  }
  if (difficulty) {
    overrides.set("difficulty", *difficulty);
  }
  return overrides;
}

void BattleOptions::describe(Flags& flags) {
  flags.add("BATTLE", battle, "The battle's id").is_required = battle.empty();
  add_pack_flag(flags, packs);
  party.describe(flags);
  add_seed_flag(flags, seed);
  add_do_flag(flags, script);
  add_bot_flag(flags, bot);
  add_playouts_flag(flags, playouts);
  bot_flags.describe(flags);
  add_record_flag(flags, record);
  add_lang_flag(flags, lang);
  add_json_flag(flags, json);
  add_viewer_flag(flags, viewer);
}

std::filesystem::path data_folder() {
  if (const std::string chosen = environment_variable("CARDTREE_DATA"); !chosen.empty()) {
    return chosen;
  }
  std::error_code ignored;
  const auto home = platform::program_file().parent_path();
  const auto installed = (home / CARDTREE_INSTALLED_DATA).lexically_normal();
  const auto beside = std::filesystem::weakly_canonical(home / "data", ignored);
  return std::filesystem::exists(beside / "std" / "pack.json", ignored) ? beside : installed;
}

Result<Content> load_packs(const std::vector<std::filesystem::path>& packs) {
  return Content::load(packs, {.data_folder = data_folder()});
}

Result<void> check_language(const Content& content, const std::string& lang) {
  if (lang.empty() || text::has_language(content, lang)) {
    report(text::check_translation(content, lang));
    return {};
  }
  const std::vector<std::string> codes = languages(content);
  const std::vector<std::string_view> known{codes.begin(), codes.end()};
  return Diagnostic{.message = "unknown language '" + lang + "'", .hint = suggest(lang, known)};
}

Result<void> check_viewer(const Encounter& encounter, std::optional<Viewer> viewer) {
  if (viewer && viewer->seat >= encounter.seats()) {
    return Diagnostic{.message = "--viewer names a seat that this battle lacks",
                      .hint = "its seats are 0 to " + std::to_string(encounter.seats() - 1)};
  }
  return {};
}

std::uint64_t fresh_seed() {
  std::random_device device;
  return (std::uint64_t{device()} << 32U) | device();
}

}  // namespace cardtree::app
