#include "app/window/save_slots.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "core/base/files.hpp"
#include "core/session/saves.hpp"

namespace cardtree::app {
namespace {

std::string folder_name(std::string id) {
  std::ranges::replace_if(id, [](char c) { return c == '/' || c == '\\' || c == '.'; }, '_');
  return id;
}

std::vector<std::filesystem::path> saves_newest_first(const Content& content,
                                                      const std::filesystem::path& root) {
  std::set<std::filesystem::path> folders;
  for (const Pack* pack : content.packs()) {
    folders.insert(root / folder_name(pack->id));
  }
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> dated;
  std::error_code error;
  for (const std::filesystem::path& folder : folders) {
    for (const auto& file : std::filesystem::directory_iterator{folder, error}) {
      if (file.path().extension() == ".json") {
        dated.emplace_back(file.last_write_time(error), file.path());
      }
    }
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<std::filesystem::path> files(dated.size());
  std::ranges::transform(dated, files.begin(), [](const auto& each) { return each.second; });
  return files;
}

}  // namespace

SaveSlots::SaveSlots(Content content, std::filesystem::path root)
    : content_(std::move(content)), root_(std::move(root)) {}

std::vector<LocalBattle> SaveSlots::load(Diagnostics& refusals) const {
  std::vector<LocalBattle> saves;
  // Runs are counted apart, so that a few short battles cannot push a long game out.
  std::map<std::pair<std::filesystem::path, bool>, std::size_t> kept_by_folder;
  std::map<bool, std::size_t> listed;
  for (const std::filesystem::path& file : saves_newest_first(content_, root_)) {
    Result<Save> save = load_save(file, content_);
    if (!save) {
      refusals.push_back(save.errors().front());
      continue;
    }
    LocalBattle local{.recording = std::move(save->recording), .save_file = file};
    if (save->progress.find("gauntlet") != nullptr) {
      Result<GauntletRun> run = GauntletRun::resume(content_, save->progress);
      if (!run) {
        refusals.push_back(
            {"cannot continue " + file.string() + ": " + run.errors().front().message});
        continue;
      }
      local.run = *std::move(run);
    }
    if (!local.worth_saving() ||
        ++kept_by_folder[{file.parent_path(), local.is_whole_run()}] > kMostSaves) {
      discard_save(local);
    } else if (++listed[local.is_whole_run()] <= kMostSaves) {
      saves.push_back(std::move(local));
    }
  }
  return saves;
}

std::filesystem::path SaveSlots::unused_file(const Definition* battle) const {
  // A battle taken over from a replay may come from a pack that is not loaded.
  const bool is_loaded =
      battle != nullptr && content_.find(battle->section, battle->full_id) != nullptr;
  const Pack* pack = is_loaded ? battle->pack : content_.packs().back();
  const std::filesystem::path folder = root_ / folder_name(pack->id);
  std::error_code reported_on_writing;
  std::filesystem::create_directories(folder, reported_on_writing);
  return unused_json_name(folder, "save");
}

void discard_save(LocalBattle& local) {
  std::error_code ignored;
  std::filesystem::remove(std::exchange(local.save_file, {}), ignored);
}

}  // namespace cardtree::app
