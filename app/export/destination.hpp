#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <set>
#include <string>

#include "app/export/export_files.hpp"
#include "app/window/game_file.hpp"
#include "core/base/interrupt.hpp"

namespace cardtree::app {

/// Adds the game.json that marks a folder as an export, and lists what the next one replaces.
void add_marker(const GameFile& game, ExportFiles& files);

/// The folder or zip that an export goes to. All is written to a hidden draft first, so a failure
/// or Ctrl-C leaves an earlier export whole, and nothing else behind.
class Destination {
 public:
  /// Refuses a place that holds anything but an earlier export, and a folder that holds one of the
  /// packs or lies in one.
  static Result<std::unique_ptr<Destination>> open(const std::filesystem::path& out,
                                                   const Content& content);

  explicit Destination(const std::filesystem::path& out);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  [[nodiscard]] bool is_zip() const;
  /// Writes the files to a new folder of the draft, and gives that.
  Result<std::filesystem::path> write_draft(const std::string& name, const ExportFiles& files);

  /// Takes the place of the earlier export. Whatever else lies at the top of the folder stays. The
  /// files must have had `add_marker`. In a zip they go in `zip_folder`, unless that is "".
  Result<void> commit(const ExportFiles& files, const std::string& zip_folder);

 private:
  /// A file or folder that goes again unless the export succeeds.
  struct Made {
    explicit Made(std::filesystem::path made);

    std::filesystem::path path;
    OnInterrupt removal;
  };

  Result<void> read_earlier();
  Result<void> add_folder(const std::filesystem::path& folder);
  Result<void> commit_zip(const ExportFiles& files, const std::string& zip_folder);
  Result<void> commit_folder(const ExportFiles& files);

  std::filesystem::path out_;
  std::filesystem::path draft_;
  /// The names at the top of the folder that the earlier export wrote.
  std::set<std::string> earlier_;
  std::deque<Made> made_;
};

}  // namespace cardtree::app
