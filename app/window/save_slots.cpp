#include "app/window/save_slots.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/files.hpp"
#include "core/session/saves.hpp"

namespace cardtree::app {
namespace {

std::string folder_name(std::string id) {
  std::ranges::replace_if(id, [](char c) { return c == '/' || c == '\\' || c == '.'; }, '_');
  return id;
}

std::vector<std::filesystem::path> json_files_newest_first(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> dated;
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator{folder, error}) {
    if (file.path().extension() == ".json") {
      dated.emplace_back(file.last_write_time(error), file.path());
    }
  }
  std::ranges::sort(dated, std::greater{});
  std::vector<std::filesystem::path> files(dated.size());
  std::ranges::transform(dated, files.begin(), [](const auto& each) { return each.second; });
  return files;
}

}  // namespace

SaveSlots::SaveSlots(Content content, const std::filesystem::path& root)
    : content_(std::move(content)), folder_(root / folder_name(content_.packs().back()->id)) {}

std::vector<LocalBattle> SaveSlots::load(Diagnostics& refusals) const {
  std::vector<LocalBattle> saves;
  for (const std::filesystem::path& file : json_files_newest_first(folder_)) {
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
    if (local.worth_saving() && saves.size() < kMostSaves) {
      saves.push_back(std::move(local));
    } else {
      discard_save(local);
    }
  }
  return saves;
}

std::filesystem::path SaveSlots::unused_file() const {
  std::error_code reported_on_writing;
  std::filesystem::create_directories(folder_, reported_on_writing);
  return unused_json_name(folder_, "save");
}

void discard_save(LocalBattle& local) {
  std::error_code ignored;
  std::filesystem::remove(std::exchange(local.save_file, {}), ignored);
}

}  // namespace cardtree::app
