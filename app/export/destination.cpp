#include "app/export/destination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>
#include <vector>

#include "app/export/compress.hpp"
#include "core/base/descriptor.hpp"
#include "core/base/files.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/utf8.hpp"

namespace cardtree::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftName = ".cardtree-export";

Diagnostic cannot_write(const fs::path& path, const std::error_code& error) {
  return {fmt::format("cannot write {}: {}", display_name(path), error.message())};
}

Diagnostic not_an_export(const fs::path& path, std::string_view what) {
  return {.message = fmt::format("{} {}, so it is left as it is", display_name(path), what),
          .hint = "give --out a new name, or remove it first"};
}

std::error_code write_new_file(const fs::path& path, const std::string& bytes, bool is_program) {
  std::ofstream out{path, std::ios::binary};
  out.write(bytes.data(), std::ssize(bytes));
  out.close();
  std::error_code error{out ? 0 : errno, std::generic_category()};
  if (!error && is_program) {
    fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, error);
  }
  return error;
}

using Moves = std::vector<std::pair<fs::path, fs::path>>;

/// Makes all of the moves. If one fails, it undoes the others as far as it can.
std::error_code move_all(const Moves& moves) {
  std::error_code error;
  without_interrupt([&] {
    auto move = moves.begin();
    while (move != moves.end() && !(error = rename_over(move->first, move->second))) {
      ++move;
    }
    for (std::error_code stuck; error && !stuck && move != moves.begin();) {
      --move;
      stuck = rename_over(move->second, move->first);
    }
  });
  return error;
}

/// But for game.json, which is never moved away, so that the folder is an export at every moment.
std::set<std::string> names_at_top(const ExportFiles& files) {
  std::set<std::string> names;
  for (const auto& file : files) {
    names.insert(file.first.substr(0, file.first.find('/')));
  }
  names.erase(std::string{kGameFileName});
  return names;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  for (fs::path each = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
       each.has_relative_path(); each = each.parent_path()) {
    if (fs::equivalent(each, folder, ignored)) {
      return true;
    }
  }
  return false;
}

Result<void> check_apart(const fs::path& out, const Content& content) {
  for (const Pack* pack : content.packs()) {
    const bool is_inside = lies_within(out, pack->folder);
    if (is_inside || lies_within(pack->folder, out)) {
      return Diagnostic{.message = fmt::format("{} {} the pack '{}'", display_name(out),
                                               is_inside ? "lies in" : "holds", pack->id),
                        .hint = "give --out a folder beside the pack, or a zip"};
    }
  }
  return {};
}

}  // namespace

void add_marker(const GameFile& game, ExportFiles& files) {
  const std::set<std::string> names = names_at_top(files);
  Json marker = game_file_json(game);
  marker.set("files", Json::array({names.begin(), names.end()}));
  files[std::string{kGameFileName}] = {.bytes = to_string(marker, JsonLayout::readable)};
}

Destination::Made::Made(fs::path made)
    : path(std::move(made)), removal([this] {
        std::error_code ignored;
        fs::remove(path, ignored);
      }) {}

Destination::Destination(const fs::path& out)
    : out_(out),
      draft_(is_zip() ? out.parent_path() /
                            fmt::format("{}-{}", kDraftName, display_name(out.filename()))
                      : out / kDraftName) {}

Destination::~Destination() {
  std::error_code ignored;
  if (!made_.empty()) {
    fs::remove_all(draft_, ignored);
  }
  // Only a folder that is still empty goes.
  for (; !made_.empty(); made_.pop_back()) {
    fs::remove(made_.back().path, ignored);
  }
}

Result<std::unique_ptr<Destination>> Destination::open(const fs::path& out,
                                                       const Content& content) {
  auto destination = std::make_unique<Destination>(out);
  Result<void> ready = destination->is_zip() ? Result<void>{} : check_apart(out, content);
  ready = ready ? destination->read_earlier() : ready;
  if (ready) {
    // An export that was killed may have left one.
    std::error_code ignored;
    fs::remove_all(destination->draft_, ignored);
    ready = destination->add_folder(destination->draft_);
  }
  if (!ready) {
    return ready.errors();
  }
  return destination;
}

bool Destination::is_zip() const { return lower_case(display_name(out_.extension())) == ".zip"; }

Result<void> Destination::read_earlier() {
  std::error_code error;
  if (!fs::exists(out_, error)) {
    return {};
  }
  if (is_zip()) {
    return is_exported_zip(out_) ? Result<void>{} : not_an_export(out_, "is not an export");
  }
  if (!fs::is_directory(out_, error)) {
    return not_an_export(out_, "is a file, and its name does not end in .zip");
  }
  const Result<Json> marker = read_json(out_ / kGameFileName);
  const bool is_export =
      marker && (*marker)["cardtree"].is_string() && (*marker)["files"].is_array();
  for (fs::directory_iterator entry{out_, error}, end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = display_name(entry->path().filename());
    if (!is_export && name != kDraftName) {
      return not_an_export(out_, "holds files and is not an export");
    }
    if (is_export && std::ranges::count((*marker)["files"].items(), name, &Json::text) > 0) {
      earlier_.insert(name);
    }
  }
  earlier_.erase(std::string{kGameFileName});
  return error ? cannot_write(out_, error) : Result<void>{};
}

Result<void> Destination::add_folder(const fs::path& folder) {
  std::vector<fs::path> missing;
  std::error_code ignored;
  for (fs::path each = folder;
       each.has_filename() && !fs::exists(fs::symlink_status(each, ignored));
       each = each.parent_path()) {
    missing.insert(missing.begin(), each);
  }
  for (const fs::path& each : missing) {
    made_.emplace_back(each);
  }
  return make_folder(folder);
}

Result<fs::path> Destination::write_draft(const std::string& name, const ExportFiles& files) {
  for (const auto& [within, file] : files) {
    const fs::path path = draft_ / name / within;
    const Result<void> has_folder = add_folder(path.parent_path());
    const Result<std::string> bytes = has_folder ? file.read() : has_folder.errors();
    if (!bytes) {
      return bytes.errors();
    }
    made_.emplace_back(path);
    if (const std::error_code error = write_new_file(path, *bytes, file.is_program)) {
      return cannot_write(out_, error);
    }
  }
  return draft_ / name;
}

Result<void> Destination::commit(const ExportFiles& files, const std::string& zip_folder) {
  return is_zip() ? commit_zip(files, zip_folder) : commit_folder(files);
}

Result<void> Destination::commit_zip(const ExportFiles& files, const std::string& zip_folder) {
  const fs::path zip = made_.emplace_back(draft_ / "new.zip").path;
  if (Result<void> written = write_zip(zip, files, zip_folder.empty() ? "" : zip_folder + '/');
      !written) {
    return written;
  }
  const std::error_code error = rename_over(zip, out_);
  return error ? cannot_write(out_, error) : Result<void>{};
}

// The folder itself stays, since a server or a shell may be running in it.
Result<void> Destination::commit_folder(const ExportFiles& files) {
  const fs::path old = draft_ / "earlier";
  const Result<void> has_folder = add_folder(old);
  const Result<fs::path> made = has_folder ? write_draft("new", files) : has_folder.errors();
  if (!made) {
    return made.errors();
  }
  Moves moves;
  for (const std::string& name : earlier_) {
    moves.emplace_back(out_ / name, old / name);
  }
  for (const std::string& name : names_at_top(files)) {
    std::error_code ignored;
    const auto is_same = [&](const std::string& earlier) {
      return earlier == name || fs::equivalent(out_ / earlier, out_ / name, ignored);
    };
    if (fs::exists(fs::symlink_status(out_ / name, ignored)) &&
        std::ranges::none_of(earlier_, is_same)) {
      return not_an_export(out_ / name, "is no part of the earlier export");
    }
    moves.emplace_back(*made / name, out_ / name);
  }
  moves.emplace_back(*made / kGameFileName, out_ / kGameFileName);
  const std::error_code error = move_all(moves);
  if (!error) {
    return {};
  }
  Diagnostic failure = cannot_write(out_, error);
  if (std::error_code ignored; !fs::is_empty(old, ignored)) {
    made_.clear();
    failure.hint = fmt::format("a part of the earlier export is now in {}", display_name(old));
  }
  return failure;
}

}  // namespace cardtree::app
