#include "view/workbench/editing/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/files.hpp"
#include "core/base/json_edit.hpp"
#include "core/compiler/load.hpp"
#include "core/content/pack_folders.hpp"
#include "view/assets/names.hpp"
#include "view/assets/sheet.hpp"
#include "view/looks/catalog.hpp"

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

/// "parts.1." for the object written at `wanted`.
std::optional<std::string> patch_path_to(const Json& json, const Location& wanted) {
  if (json.where().file == wanted.file && json.where().offset == wanted.offset) {
    return "";
  }
  for (const Json::Member& member : json.members()) {
    if (const auto rest = patch_path_to(member.value, wanted)) {
      return member.key + '.' + *rest;
    }
  }
  for (std::size_t i = 0; i < json.items().size(); ++i) {
    if (const auto rest = patch_path_to(json.items()[i], wanted)) {
      return fmt::format("{}.{}", i, *rest);
    }
  }
  return std::nullopt;
}

std::string text_setting(const Json& object, const JsonPath& path, const Json& value) {
  Json wanted = object;
  set_at(wanted, path, value);
  return edited_text(object, wanted);
}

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

Result<void> Workspace::reload() {
  // Taken first, so that a file written during the load is seen next time.
  tried_ = FileStamps{folders_of(content_)};
  if (const Result<Content> checked = Content::load(folders_, options_); !checked) {
    return checked.errors();
  }
  if (Diagnostics faults = unreadable_assets(tried_.changed_since(loaded_)); !faults.empty()) {
    return faults;
  }
  Result<void> loaded = load(drafts_, Looks::load);
  if (loaded) {
    loaded_ = tried_;
  }
  return loaded;
}

Result<void> Workspace::load(const Drafts& drafts, const LooksLoader& load_looks) {
  Diagnostics faults;
  std::vector<PackSource> sources = read_packs(folders_, options_.data_folder, faults);
  for (PackSource& source : sources) {
    for (Json& document : source.documents) {
      const std::shared_ptr<const SourceFile> file = document.where().file;
      const auto draft = drafts.find(file->name());
      if (draft != drafts.end() && draft->second.on_disk == file->text()) {
        Result<Json> retimed = parse_json(draft->second.text, file->name());
        if (!retimed) {
          return retimed.errors();
        }
        document = *std::move(retimed);
      }
    }
  }
  if (has_errors(faults)) {
    return faults;
  }
  std::vector<Json> own_documents = sources.back().documents;
  const Content content{assemble(std::move(sources), options_, faults)};
  const Result<Looks> looks = has_errors(faults) ? faults : load_looks(content);
  if (!looks) {
    return looks.errors();
  }
  content_ = content;
  looks_ = *looks;
  own_documents_ = std::move(own_documents);
  return {};
}

bool Workspace::is_authors(const Location& where) const {
  const Pack& pack = content_.pack_of(where);
  const auto is_its_folder = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::equivalent(folder, pack.folder, ignored);
  };
  return &pack == &own_pack() || (pack.id != "std" && std::ranges::any_of(folders_, is_its_folder));
}

Result<Workspace::FileText> Workspace::retimed_text(const Retiming& retiming) const {
  if (retiming.part == nullptr || retiming.animation == nullptr || !retiming.part->where().file) {
    return Diagnostic{"this part is not written in any file"};
  }
  const Json* old = retiming.part->find(retiming.key);
  if (old == nullptr && is_authors(retiming.part->where())) {
    return FileText{retiming.part->where().file,
                    text_setting(*retiming.part, {retiming.key}, retiming.value)};
  }
  if (old != nullptr && is_authors(old->where())) {
    return FileText{old->where().file, edited_text(*old, retiming.value)};
  }
  return overriding_text(retiming);
}

Result<Workspace::FileText> Workspace::overriding_text(const Retiming& retiming) const {
  const Definition& animation = *retiming.animation;
  const std::optional<std::string> path = patch_path_to(animation.body, retiming.part->where());
  if (!path || own_documents_.empty()) {
    return Diagnostic{"this part cannot be overridden while the packs do not load"};
  }
  // The file that already patches it, else one that has animations, else pack.json.
  const auto rank = [&](const Json& document) {
    const Json& animations = document["animations"];
    return (animations.is_object() ? 1 : 0) +
           (animations.find(animation.full_id) != nullptr ? 1 : 0);
  };
  const Json& document = *std::ranges::max_element(own_documents_, {}, rank);
  const std::vector<std::string> keys{"animations", animation.full_id, "patch",
                                      *path + retiming.key};
  return FileText{document.where().file, text_setting(document, keys, retiming.value)};
}

Result<void> Workspace::retime(const Retiming& retiming) {
  Result<FileText> edited = retimed_text(retiming);
  if (!edited) {
    return edited.errors();
  }
  Drafts drafts = drafts_;
  Draft& draft = drafts[edited->file->name()];
  if (draft.text != edited->file->text()) {
    draft.on_disk = edited->file->text();
  }
  draft.text = std::move(edited->text);
  std::erase_if(drafts, [](const auto& each) { return each.second.text == each.second.on_disk; });

  Result<void> loaded =
      load(drafts, [this](const Content& content) { return load_retimed_looks(content, looks_); });
  if (loaded) {
    drafts_ = std::move(drafts);
  }
  return loaded;
}

std::vector<std::string> Workspace::unsaved() const {
  std::vector<std::string> files;
  for (const auto& [file, draft] : drafts_) {
    files.push_back(file);
  }
  return files;
}

Result<void> Workspace::save() {
  std::map<std::string, std::string> contents;
  for (const auto& [file, draft] : drafts_) {
    Result<std::string> bytes = edited_bytes(file, draft.on_disk, draft.text);
    if (!bytes) {
      return bytes.errors();
    }
    contents[file] = *std::move(bytes);
  }
  const bool was_current = !changed_on_disk();
  for (const auto& [file, bytes] : contents) {
    if (Result<void> written = write_atomically(file, bytes); !written) {
      return written;
    }
    drafts_.erase(file);
  }
  if (was_current) {
    tried_ = FileStamps{folders_of(content_)};
  }
  return {};
}

}  // namespace cardtree::view
