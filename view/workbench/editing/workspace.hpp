#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cardtree/looks.hpp"
#include "view/workbench/editing/drafts.hpp"
#include "view/workbench/editing/edit.hpp"
#include "view/workbench/editing/watcher.hpp"

namespace cardtree::view {

/// The packs on the disk as they last loaded, with the edits that are not saved yet. Whatever fails
/// leaves the content, the looks and the edits as they were.
class Workspace {
 public:
  /// `folders` and `options` are what `content` was loaded with.
  Workspace(Content content, Looks looks, std::vector<std::filesystem::path> folders,
            LoadOptions options);

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const Looks& looks() const { return looks_; }
  /// Those of the looks, and those of the PO files once one of them has been reloaded.
  [[nodiscard]] Diagnostics warnings() const;
  /// The last pack, which takes overrides and tests.
  [[nodiscard]] const Pack& own_pack() const { return *content_.packs().back(); }
  /// Whether its files are edited in place: it is the last, or was named on the command line.
  [[nodiscard]] bool is_authors(const Pack& pack) const;
  /// The looks, and so the content, with one more pack after the last.
  [[nodiscard]] Result<Looks> looks_with(Json pack) const;

  /// Whether any file has changed since the last `reload`, whether or not that succeeded.
  [[nodiscard]] bool changed_on_disk() const;
  Result<void> reload(OnClash on_clash = OnClash::refuse);
  /// Whether the last reload failed since it could not keep an unsaved edit.
  [[nodiscard]] bool has_clash() const { return has_clash_; }

  /// These change the content and looks at once, and the files only on `save`.
  Result<void> apply(const Edit& edit);
  Result<void> undo() { return change_drafts(&Drafts::undo); }
  Result<void> redo() { return change_drafts(&Drafts::redo); }
  Result<void> discard() { return change_drafts(&Drafts::discard); }

  [[nodiscard]] const Drafts& drafts() const { return drafts_; }
  /// The files with edits to save.
  [[nodiscard]] std::vector<std::string> unsaved() const { return drafts_.unsaved(); }
  /// The full ids of std's animations that a save would override for the first time.
  [[nodiscard]] std::vector<std::string> new_std_overrides() const;
  Result<void> save();

 private:
  using LooksLoader = std::function<Result<Looks>(const Content&)>;

  [[nodiscard]] Result<Looks> load(std::vector<PackSource> sources,
                                   const LooksLoader& load_looks) const;
  [[nodiscard]] LooksLoader same_art() const;
  /// Takes the drafts if they load.
  Result<void> adopt(Drafts drafts, const LooksLoader& load_looks);
  Result<void> change_drafts(const std::function<void(Drafts&)>& change);

  Content content_;
  Looks looks_;
  std::vector<std::filesystem::path> folders_;
  LoadOptions options_;
  Drafts drafts_;
  /// What `content_` was assembled from. Empty until the first reload has succeeded.
  std::vector<PackSource> sources_;
  bool has_clash_ = false;
  FileStamps loaded_;
  FileStamps tried_;
  Diagnostics translation_warnings_;
};

}  // namespace cardtree::view
