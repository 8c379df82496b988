#include "app/commands/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "cardtree/battle.hpp"
#include "cardtree/looks.hpp"
#include "cardtree/text.hpp"
#include "core/base/diagnostic.hpp"
#include "core/base/json_reader.hpp"
#include "core/compiler/load.hpp"
#include "core/content/patch_history.hpp"
#include "core/content/stray_files.hpp"
#include "core/output/write_diagnostics.hpp"
#include "core/run/gauntlet.hpp"
#include "view/fonts/check_fonts.hpp"
#include "view/looks/art.hpp"

#if CARDTREE_GUI
#include "view/ui/hud/card_fit.hpp"
#endif

namespace cardtree::app {
namespace {

struct CheckOptions {
  std::vector<std::filesystem::path> folders{};
  std::vector<std::filesystem::path> packs{};
  bool strict = false;
  bool json = false;

  void describe(Flags& flags) {
    flags.add("DIR", folders, "The packs to check").required();
    flags.add("--pack", packs, "Load this pack first; may be repeated").shown_as("DIR");
    flags.add("--strict", strict, "Fail on a warning too");
    add_json_flag(flags, json);
  }
};

bool is_among(const Pack& pack, const std::vector<std::filesystem::path>& folders) {
  return std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::equivalent(folder, pack.folder, ignored);
  });
}

/// The faults that show only when a battle is set up and its first turn begins.
Diagnostics check_opening(const Content& content, const Definition& battle) {
  const Result<Encounter> encounter = Encounter::link(content, battle.full_id);
  Diagnostics faults =
      encounter ? Battle::start(*encounter, 0, Detail::none).errors() : encounter.errors();
  for (Diagnostic& fault : faults) {
    if (!fault.where.file) {
      fault.where = battle.where;
    }
  }
  return faults;
}

/// The pack in whose folder the fault lies: the innermost, if there are several.
const Pack& pack_at_fault(const Content& content, const Location& where) {
  const Pack* found = &content.pack_of(where);
  std::size_t longest = 0;
  for (const Pack* pack : content.packs()) {
    const std::string folder = display_name(pack->folder / "");
    if (where.file && where.file->name().starts_with(folder) && folder.size() > longest) {
      found = pack;
      longest = folder.size();
    }
  }
  return *found;
}

Result<Exit> check_packs(const CheckOptions& options) {
  std::vector<std::filesystem::path> folders = options.packs;
  folders.insert(folders.end(), options.folders.begin(), options.folders.end());
  const Diagnostics faults =
      find_faults(inspect_packs(folders, {.data_folder = data_folder()}), options.folders);
  const auto errors = std::ranges::count(faults, Severity::error, &Diagnostic::severity);
  const auto warnings = std::ssize(faults) - errors;
  const bool passed = errors == 0 && (warnings == 0 || !options.strict);

  report(faults);
  if (options.json) {
    print_json(Json::object({{"ok", passed},
                             {"errors", errors},
                             {"warnings", warnings},
                             {"faults", diagnostics_json(faults)}}));
  } else if (faults.empty()) {
    print("no faults\n");
  } else {
    print(fmt::format("{} error{}, {} warning{}\n", errors, errors == 1 ? "" : "s", warnings,
                      warnings == 1 ? "" : "s"));
  }
  return passed ? Exit::success : Exit::failure;
}

}  // namespace

Diagnostics find_faults(Inspection inspection, const std::vector<std::filesystem::path>& own) {
  if (!inspection.content) {
    return inspection.faults;
  }
  const Content& content = *inspection.content;
  Diagnostics& faults = inspection.faults;
  const auto add = [&](const Diagnostics& more) {
    faults.insert(faults.end(), more.begin(), more.end());
  };

  if (!has_errors(faults)) {
    for (const Section section : {Section::battles, Section::runs}) {
      for (const Definition* battle : content.all(section)) {
        add(check_opening(content, *battle));
      }
    }
  }
  add(check_looks(content));
  add(check_patch_places(content));
  add(check_texts(content));
  const Result<Looks> looks = Looks::load(content);
  const view::Theme& theme = looks ? view::theme_of(*looks) : view::standard_theme();
  add(gui::check_fonts(content, theme));
#if CARDTREE_GUI
  add(gui::check_card_fit(content, theme));
#endif
  add(check_gauntlets(content));
  std::set<const Pack*> named;
  for (const Pack* pack : content.packs()) {
    if (is_among(*pack, own)) {
      named.insert(pack);
      add(check_unread_files(content, *pack));
    }
  }
  // Another pack's warnings are not this author's to mend.
  std::erase_if(faults, [&](const Diagnostic& fault) {
    return fault.severity == Severity::warning &&
           !named.contains(&pack_at_fault(content, fault.where));
  });
  return in_file_order(std::move(faults));
}

Subcommand check_subcommand() {
  return make_subcommand<CheckOptions>(
      "check", "Report every fault in a pack",
      {"cardtree check my_pack", "cardtree check my_mod --pack my_pack --strict --json"},
      check_packs);
}

}  // namespace cardtree::app
