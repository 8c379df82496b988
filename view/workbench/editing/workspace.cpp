#include "view/workbench/editing/workspace.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/compiler/load.hpp"
#include "core/content/pack_folders.hpp"
#include "core/text/check_texts.hpp"
#include "view/assets/names.hpp"
#include "view/assets/sheet.hpp"
#include "view/looks/catalog.hpp"
#include "view/workbench/editing/edited_documents.hpp"

namespace cardtree::view {
namespace {

/// Finds a broken or half-written sheet or image. The loader would only warn of it and show a
/// placeholder.
Diagnostics unreadable_assets(const std::vector<std::filesystem::path>& files) {
  Diagnostics faults;
  for (const std::filesystem::path& file : files) {
    Diagnostics errors;
    if (may_be_export(file)) {
      Diagnostics warned_on_loading;
      // What it names outside its own folder is left to the loader, which knows what is allowed.
      const PackFolders beside{std::vector{file.parent_path()}};
      errors = read_sheet(file, warned_on_loading, &beside).errors();
    } else if (is_image_file(file)) {
      errors = read_image(file).errors();
    }
    faults.insert(faults.end(), errors.begin(), errors.end());
  }
  return faults;
}

Diagnostic not_loaded() { return {"nothing can be edited until the packs load"}; }

}  // namespace

Workspace::Workspace(Content content, Looks looks, std::vector<std::filesystem::path> folders,
                     LoadOptions options)
    : content_(std::move(content)),
      looks_(std::move(looks)),
      folders_(std::move(folders)),
      options_(std::move(options)),
      loaded_(folders_of(content_)),
      tried_(loaded_) {}

bool Workspace::changed_on_disk() const { return FileStamps{folders_of(content_)} != tried_; }

Result<void> Workspace::reload(OnClash on_clash) {
  // Taken first, so that a file written during the load is seen next time.
  tried_ = FileStamps{folders_of(content_)};
  has_clash_ = false;
  if (const Result<Content> checked = Content::load(folders_, options_); !checked) {
    return checked.errors();
  }
  Diagnostics faults = unreadable_assets(tried_.changed_since(loaded_));
  std::vector<PackSource> disk = read_packs(folders_, options_.data_folder, faults);
  if (has_errors(faults)) {
    return faults;
  }
  Drafts drafts = drafts_;
  if (Result<void> followed = drafts.follow_disk(std::move(disk), on_clash); !followed) {
    has_clash_ = true;
    return followed;
  }
  Result<void> loaded = adopt(std::move(drafts), Looks::load);
  if (loaded) {
    const auto is_po = [](const auto& file) { return extension_of(file) == ".po"; };
    if (!translation_warnings_.empty() ||
        std::ranges::any_of(tried_.changed_since(loaded_), is_po)) {
      translation_warnings_ = text::check_translations(content_);
    }
    loaded_ = tried_;
  }
  return loaded;
}

Diagnostics Workspace::warnings() const {
  Diagnostics all = looks_.warnings();
  const Diagnostics& of_themes = looks_.catalog().theme().faults;
  all.insert(all.end(), of_themes.begin(), of_themes.end());
  all.insert(all.end(), translation_warnings_.begin(), translation_warnings_.end());
  return all;
}

Result<Looks> Workspace::load(std::vector<PackSource> sources,
                              const LooksLoader& load_looks) const {
  Diagnostics faults;
  const Content content{assemble(std::move(sources), options_, faults)};
  return has_errors(faults) ? faults : load_looks(content);
}

Workspace::LooksLoader Workspace::same_art() const {
  return [this](const Content& content) { return load_retimed_looks(content, looks_); };
}

Result<Looks> Workspace::looks_with(Json pack) const {
  if (sources_.empty()) {
    return not_loaded();
  }
  std::vector<PackSource> sources = sources_;
  sources.push_back({.documents = {std::move(pack)}});
  return load(std::move(sources), same_art());
}

Result<void> Workspace::adopt(Drafts drafts, const LooksLoader& load_looks) {
  std::vector<PackSource> sources = drafts.sources();
  const Result<Looks> looks = load(sources, load_looks);
  if (!looks) {
    return looks.errors();
  }
  looks_ = *looks;
  content_ = looks_.catalog().content();
  sources_ = std::move(sources);
  drafts_ = std::move(drafts);
  return {};
}

Result<void> Workspace::change_drafts(const std::function<void(Drafts&)>& change) {
  if (sources_.empty()) {
    return not_loaded();
  }
  Drafts drafts = drafts_;
  change(drafts);
  return adopt(std::move(drafts), same_art());
}

bool Workspace::is_authors(const Pack& pack) const {
  const auto is_its_folder = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::equivalent(folder, pack.folder, ignored);
  };
  return pack.id == own_pack().id ||
         (pack.id != "std" && std::ranges::any_of(folders_, is_its_folder));
}

Result<void> Workspace::apply(const Edit& edit) {
  if (sources_.empty()) {
    return not_loaded();
  }
  std::set<std::string> authors;
  for (const Pack* pack : content_.packs()) {
    if (is_authors(*pack)) {
      authors.insert(pack->id);
    }
  }
  EditedDocuments documents{content_, sources_, std::move(authors)};
  for (const NewBody& body : edit.bodies) {
    documents.write(body);
  }
  if (!edit.drops_override.empty()) {
    documents.drop_override(edit.drops_override, drafts_);
  }
  for (const auto& [document, wanted] : documents.changed()) {
    // A value that was typed may nest too deep for a file.
    if (const auto read = parse_json(to_string(wanted), document->where().file->name()); !read) {
      return read.errors();
    }
  }
  if (documents.changed().empty()) {
    return {};
  }
  return change_drafts([&](Drafts& drafts) {
    drafts.begin_step(edit.label, edit.gesture);
    for (const auto& [document, wanted] : documents.changed()) {
      drafts.change(*document, wanted);
    }
  });
}

std::vector<std::string> Workspace::new_std_overrides() const {
  std::vector<std::string> ids;
  for (const PackSource& source : sources_) {
    for (const Json& document : source.documents) {
      const Json& saved = (*drafts_.saved(document.where().file->name()))["animations"];
      for (const Json::Member& entry : document["animations"].members()) {
        if (entry.key.starts_with("std:") && saved.find(entry.key) == nullptr) {
          ids.push_back(entry.key);
        }
      }
    }
  }
  return ids;
}

Result<void> Workspace::save() {
  const bool was_current = !changed_on_disk();
  Result<void> saved = drafts_.save();
  if (was_current) {
    tried_ = FileStamps{folders_of(content_)};
  }
  return saved;
}

}  // namespace cardtree::view
