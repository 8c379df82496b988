#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "view/workbench/editing/drafts.hpp"
#include "view/workbench/editing/edit.hpp"

namespace cardtree::view {

/// Works out which files an edit changes, and how. A value that the author wrote changes where it
/// stands. Any other becomes an override in the last pack.
class EditedDocuments {
 public:
  /// `content` was assembled from `sources`. `authors` has the ids of the packs that may change.
  EditedDocuments(const Content& content, const std::vector<PackSource>& sources,
                  std::set<std::string> authors);

  void write(const NewBody& wanted);
  /// Makes the last pack's override of an animation what it is on the disk.
  void drop_override(const std::string& full_id, const Drafts& drafts);

  /// What each changed document of `sources` is to be.
  [[nodiscard]] const std::map<const Json*, Json>& changed() const { return changed_; }

 private:
  /// False if the author did not write all that has to change.
  bool write_in_place(const Json& body, const Json& wanted);
  /// Null removes the entry.
  void write_entry(const Json& document, Section section, const std::string& key,
                   const Json& entry);
  Json& copy_of(const Json& document);

  const Content& content_;
  const std::vector<PackSource>& sources_;
  std::set<std::string> authors_;
  std::map<const Json*, Json> changed_;
};

}  // namespace cardtree::view
