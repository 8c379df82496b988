#include "core/table/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/commands/check.hpp"
#include "core/base/files.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"
#include "core/table/write_back.hpp"
#include "view/platform/system/terminal.hpp"

namespace cardtree::app {
namespace {

struct TableOptions {
  std::filesystem::path folder{};
  std::vector<std::filesystem::path> packs{};
  std::filesystem::path out{};
  std::filesystem::path from{};
  std::string of{};
  std::string lang = "en";
  bool all = false;
  bool dry_run = false;
  bool yes = false;
  bool force = false;

  void describe(Flags& flags) {
    std::vector<std::string> sections;
    sections.reserve(table::kTableSections.size());
    for (const Section section : table::kTableSections) {
      sections.emplace_back(to_string(section));
    }
    flags.add("DIR", folder, "The pack").required();
    flags.add("--of", of, "What the rows are; by default cards, or what the imported file holds")
        .one_of(sections);
    flags.add("--out", out, "Write the table to this CSV file, and not to standard output");
    flags.add("--all", all, "Also write the rows of the packs that it builds on");
    flags.add("--import", from, "Write the changed cells of this CSV file into the pack");
    flags.add("--dry-run", dry_run, "Show what an import would change, and change nothing");
    flags.add("--yes", yes, "Do not ask before importing; with no terminal it never asks");
    flags.add("--force", force, "Let the file win where the pack has changed since the export");
    flags.add("--pack", packs, "Load this pack first; may be repeated").shown_as("DIR");
    add_lang_flag(flags, lang);
  }

  [[nodiscard]] std::vector<std::filesystem::path> folders() const {
    std::vector<std::filesystem::path> loaded = packs;
    loaded.push_back(folder);
    return loaded;
  }
};

std::string with_count(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Result<Exit> export_table(const TableOptions& options, const Content& content, const Pack& pack) {
  const Section section = parse_section(options.of).value_or(Section::cards);
  std::vector<table::Row> rows = table::rows_of(content, pack, section, options.lang);
  std::erase_if(rows, [&](const table::Row& row) { return !row.is_own && !options.all; });
  const std::string csv = table::to_csv(rows, section);
  if (options.out.empty()) {
    print(csv);
    return Exit::success;
  }
  // Without the byte order mark, Excel reads the file in the system's code page.
  if (const Result<void> written = write_atomically(options.out, "\xEF\xBB\xBF" + csv); !written) {
    return written.errors();
  }
  print(fmt::format("wrote {} of {} to {}\n", with_count(rows.size(), "row"), to_string(section),
                    display_name(options.out)));
  return Exit::success;
}

Result<table::Spreadsheet> open_spreadsheet(const std::filesystem::path& file) {
  std::error_code ignored;
  std::ifstream in{file, std::ios::binary};
  if (!in || std::filesystem::is_directory(file, ignored)) {
    return Diagnostic{fmt::format("cannot read the file {}", display_name(file))};
  }
  const std::string bytes{std::istreambuf_iterator<char>{in}, {}};
  return table::read_spreadsheet(bytes, display_name(file));
}

/// The pack's files with the changes made, if the pack then passes `check`.
Result<std::vector<table::EditedFile>> checked_files(const TableOptions& options,
                                                     const Content& content, const Pack& pack,
                                                     const table::Spreadsheet& sheet,
                                                     std::span<const table::CellChange> changes) {
  const Result<std::vector<table::ValueEdit>> edits = table::edits_for(changes, sheet, content);
  if (!edits) {
    return edits.errors();
  }
  Result<std::vector<table::EditedFile>> files = table::edit_files(*edits, content, pack);
  if (!files) {
    return files;
  }
  Diagnostics faults;
  std::vector<PackSource> sources = read_packs(options.folders(), data_folder(), faults);
  table::substitute(*files, sources);
  const Inspection inspection =
      inspect_sources(std::move(sources), {.data_folder = data_folder()}, std::move(faults));
  faults = find_faults(inspection);
  if (inspection.content) {
    faults = table::blame_cells(faults, *edits, sheet, *inspection.content);
  }
  if (has_errors(faults)) {
    return faults;
  }
  return files;
}

void print_changes(std::span<const table::CellChange> changes) {
  const auto shown = [](const std::string& value) {
    return value.empty() ? "(empty)" : without_controls(value);
  };
  for (const table::CellChange& change : changes) {
    print(fmt::format("{}: {} {} → {}\n", change.row->id, change.field->column,
                      shown(change.field->value), shown(change.value)));
  }
}

/// Asks only if a person is there to answer.
bool is_confirmed() {
  if (!platform::can_ask_at_terminal()) {
    return true;
  }
  print("Write these changes? [y/N] ");
  std::fflush(stdout);
  std::string answer;
  std::getline(std::cin, answer);
  return lower_case(answer) == "y" || lower_case(answer) == "yes";
}

Result<Exit> import_table(const TableOptions& options, const Content& content, const Pack& pack) {
  const Result<table::Spreadsheet> sheet = open_spreadsheet(options.from);
  if (!sheet) {
    return sheet.errors();
  }
  const Section section = parse_section(options.of).value_or(table::section_of(*sheet, content));
  const std::vector<table::Row> rows = table::rows_of(content, pack, section, options.lang);
  const table::Comparison found = table::compare(*sheet, rows, section, options.force);
  report(found.faults);
  if (found.changes.empty() && !has_errors(found.faults)) {
    print("nothing to change\n");
    return Exit::success;
  }
  // The good cells are checked even beside bad ones, so that one run reports all that is wrong.
  const auto files = checked_files(options, content, pack, *sheet, found.changes);
  if (!files || has_errors(found.faults)) {
    report(files.errors());
    print_error("nothing was changed\n");
    return Exit::failure;
  }
  print_changes(found.changes);
  std::string summary = with_count(found.changes.size(), "cell") + " in";
  for (const table::EditedFile& file : *files) {
    summary += (&file == files->data() ? " " : ", ") + file.old->name();
  }
  if (options.dry_run) {
    print("would change " + summary + "\n");
    return Exit::success;
  }
  if (!options.yes && !is_confirmed()) {
    print_error("nothing was changed\n");
    return Exit::failure;
  }
  if (const Result<void> saved = table::save(*files); !saved) {
    return saved.errors();
  }
  print("changed " + summary + "\n");
  return Exit::success;
}

Result<Exit> run_table(const TableOptions& options) {
  const bool imports = !options.from.empty();
  if (imports && (!options.out.empty() || options.all)) {
    return wrong_usage("--import does not go with --out or --all");
  }
  if (!imports && (options.dry_run || options.yes || options.force)) {
    return wrong_usage("--dry-run, --yes and --force need --import");
  }
  const std::string extension = lower_case(display_name(options.out.extension()));
  if (extension == ".json" || extension == ".ods" || extension.starts_with(".xls")) {
    return wrong_usage("--out writes CSV, so give it a name that ends in .csv");
  }
  const Result<Content> content = load_packs(options.folders());
  if (!content) {
    return content.errors();
  }
  if (const Result<void> known = check_language(*content, options.lang); !known) {
    return known.errors();
  }
  const std::vector<const Pack*> packs = content->packs();
  const auto named = std::ranges::find_if(packs, [&](const Pack* pack) {
    std::error_code ignored;
    return std::filesystem::equivalent(options.folder, pack->folder, ignored);
  });
  const Pack& pack = named != packs.end() ? **named : *packs.back();
  return imports ? import_table(options, *content, pack) : export_table(options, *content, pack);
}

}  // namespace

Subcommand table_subcommand() {
  return make_subcommand<TableOptions>(
      "table", "Write cards, relics, potions or enemies as CSV, or import the changed cells",
      {"cardtree table my_pack --out cards.csv", "cardtree table my_pack --of enemies --out e.csv",
       "cardtree table my_pack --import cards.csv --dry-run"},
      run_table);
}

}  // namespace cardtree::app
