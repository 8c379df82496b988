#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <system_error>
#include <utility>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/view_schemas.hpp"
#include "core/base/file_batch.hpp"
#include "core/base/files.hpp"
#include "core/output/terminal.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

struct NewOptions {
  fs::path folder{};

  void describe(Flags& flags) {
    flags.add("DIR", folder, "A folder that is empty or does not exist yet").required();
  }
};

struct NewFile {
  fs::path name{};
  std::string text{};
};

/// The folder's name, as far as an id can hold it.
std::string pack_id_for(const fs::path& folder) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(folder, ignored).lexically_normal();
  std::string id;
  for (const char c : (whole.has_filename() ? whole : whole.parent_path()).filename().string()) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      id += c;
    } else if (c >= 'A' && c <= 'Z') {
      id += static_cast<char>(c - 'A' + 'a');
    } else if (!id.empty() && id.back() != '_') {
      id += '_';
    }
  }
  id.erase(id.find_last_not_of('_') + 1);
  if (id.empty() || id == "std" || id == "game" || id == "sample") {
    return "my_pack";
  }
  return id.front() <= '9' ? "pack_" + id : id;
}

/// The pack `starter` under another id, with its schemas.
Result<std::vector<NewFile>> starter_files(const std::string& id) {
  const fs::path starter = data_folder() / "starter";
  const Result<Content> content = load_packs({starter});
  if (!content) {
    return content.errors();
  }
  std::vector<NewFile> files{
      {"pack.schema.json", to_string(pack_schema(*content, view_schemas()), JsonLayout::readable)},
      {"tests.schema.json",
       to_string(scenario_schema(*content, view_schemas()), JsonLayout::readable)}};
  for (const fs::path& file : json_files_under(starter)) {
    std::ifstream stream(file, std::ios::binary);
    files.push_back({file.lexically_relative(starter), {std::istreambuf_iterator(stream), {}}});
  }
  constexpr std::string_view kOldId = "starter";
  for (NewFile& file : files) {
    for (std::size_t at = file.text.find(kOldId); at != std::string::npos;
         at = file.text.find(kOldId, at + id.size())) {
      file.text.replace(at, kOldId.size(), id);
    }
  }
  return files;
}

/// Hidden entries, such as .git, do not count.
bool is_taken(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) {
    return fs::exists(folder, error);
  }
  return std::ranges::any_of(fs::directory_iterator(folder, error), [](const auto& entry) {
    return !entry.path().filename().string().starts_with('.');
  });
}

/// A failure leaves no part of a pack, so that the same command can be given again.
Result<void> write_pack(const fs::path& folder, const std::vector<NewFile>& files) {
  FileBatch batch;
  for (const NewFile& file : files) {
    const fs::path path = folder / file.name;
    Result<void> added = batch.add_folder(path.parent_path());
    if (added) {
      added = batch.add(path, file.text);
    }
    if (!added) {
      return added;
    }
  }
  return batch.commit();
}

Result<Exit> run_new(const NewOptions& options) {
  if (options.folder.empty()) {
    return wrong_usage("DIR must name a folder");
  }
  if (is_taken(options.folder)) {
    return Diagnostic{.message = "'" + options.folder.string() + "' is not an empty folder",
                      .hint = "nothing was changed; name a new one"};
  }
  const std::string id = pack_id_for(options.folder);
  const Result<std::vector<NewFile>> files = starter_files(id);
  if (!files) {
    return files.errors();
  }
  if (const Result<void> written = write_pack(options.folder, *files); !written) {
    return written.errors();
  }
  print(
      fmt::format("Made the pack '{0}'. Edit its pack.json, and try:\n"
                  "  cardtree play first --pack {1}\n  cardtree play journey --pack {1}\n"
                  "  cardtree check {1}\n  cardtree test {1}\n",
                  id, shell_word(options.folder.string())));
  return Exit::success;
}

}  // namespace

Subcommand new_subcommand() {
  return make_subcommand<NewOptions>("new", "Start a pack that plays at once",
                                     {"cardtree new my_pack"}, run_new);
}

}  // namespace cardtree::app
