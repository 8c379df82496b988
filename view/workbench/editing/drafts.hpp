#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/content/pack_files.hpp"

namespace cardtree::view {

/// What to do when a value has been changed both in the workbench and on the disk.
enum class OnClash : std::uint8_t { refuse, keep_edits };

/// The packs' files as they are on the disk, the edited text of those that are not saved, and the
/// steps of undo. It is cheap to copy, so a change can be tried on a copy.
class Drafts {
 public:
  /// The packs with the edited files in place.
  [[nodiscard]] std::vector<PackSource> sources() const;
  /// A file's document as it is on the disk. Null if no pack has it.
  [[nodiscard]] const Json* saved(const std::string& file) const;
  [[nodiscard]] std::vector<std::string> unsaved() const;

  /// Starts a step of undo. A step goes on instead if it has the same `gesture`, other than 0.
  void begin_step(std::string label, int gesture = 0);
  /// Makes a document of `sources` read as `wanted`, within the current step.
  void change(const Json& document, const Json& wanted);
  /// Drops every edit, as a step that can be undone.
  void discard();

  /// What `undo` would take back, or "" if nothing.
  [[nodiscard]] std::string undo_label() const { return now_ > 0 ? steps_[now_].label : ""; }
  [[nodiscard]] std::string redo_label() const;
  void undo() { now_ -= undo_label().empty() ? 0U : 1U; }
  void redo() { now_ += redo_label().empty() ? 0U : 1U; }

  /// Takes the packs as they are now on the disk, and carries the edits over to the changed files.
  /// A failure changes nothing.
  Result<void> follow_disk(std::vector<PackSource> disk, OnClash on_clash);
  /// Writes nothing if an edited file has changed since `follow_disk`. Undo goes back past a save.
  Result<void> save();

 private:
  using Texts = std::map<std::string, std::shared_ptr<const std::string>>;
  struct Step {
    std::string label{};
    int gesture = 0;
    /// Of the files that differ from the disk after this step.
    Texts texts{};
  };

  /// Rewrites each text to hold the changes from `earlier`'s disk to this one's as well.
  Diagnostics carry_over(Texts& texts, const Drafts& earlier, OnClash on_clash) const;
  void mark_saved(const std::string& file);

  std::shared_ptr<const std::vector<PackSource>> disk_ =
      std::make_shared<const std::vector<PackSource>>();
  std::vector<Step> steps_{Step{}};
  std::size_t now_ = 0;
};

}  // namespace cardtree::view
