#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cardtree/looks.hpp"
#include "view/workbench/editing/watcher.hpp"

namespace cardtree::view {

/// A new length or cue for one part of an animation.
struct Retiming {
  const Definition* animation = nullptr;
  /// `Timeline::Part::source`
  const Json* part = nullptr;
  /// "ms" or "cue".
  std::string key{};
  /// A number; for a part with several cues, the whole list.
  Json value{};
};

/// The packs on the disk as they last loaded, with the retimings that are not saved yet.
class Workspace {
 public:
  /// `folders` and `options` are what `content` was loaded with.
  Workspace(Content content, Looks looks, std::vector<std::filesystem::path> folders,
            LoadOptions options);

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const Looks& looks() const { return looks_; }
  /// The last pack, which takes overrides and tests.
  [[nodiscard]] const Pack& own_pack() const { return *content_.packs().back(); }

  /// Whether any file has changed since the last `reload`, whether or not that succeeded.
  [[nodiscard]] bool changed_on_disk() const;
  /// On failure the content and looks stay as they were.
  Result<void> reload();

  /// Changes the content and looks at once, and the file only on `save`.
  Result<void> retime(const Retiming& retiming);
  /// The files with retimings to save.
  [[nodiscard]] std::vector<std::string> unsaved() const;
  /// Writes nothing if any of them has changed on the disk since it was retimed.
  Result<void> save();
  void discard() { drafts_.clear(); }

 private:
  struct Draft {
    std::string on_disk;
    std::string text;
  };
  using Drafts = std::map<std::string, Draft>;
  using LooksLoader = std::function<Result<Looks>(const Content&)>;

  struct FileText {
    std::shared_ptr<const SourceFile> file;
    std::string text;
  };

  [[nodiscard]] bool is_authors(const Location& where) const;
  [[nodiscard]] Result<FileText> retimed_text(const Retiming& retiming) const;
  [[nodiscard]] Result<FileText> overriding_text(const Retiming& retiming) const;
  Result<void> load(const Drafts& drafts, const LooksLoader& load_looks);

  Content content_;
  Looks looks_;
  std::vector<std::filesystem::path> folders_;
  LoadOptions options_;
  /// The documents of `own_pack`, drafts included. Empty until the first load.
  std::vector<Json> own_documents_;
  Drafts drafts_;
  FileStamps loaded_;
  FileStamps tried_;
};

}  // namespace cardtree::view
