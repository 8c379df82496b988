#include "core/table/write_back.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/base/file_batch.hpp"

namespace cardtree::table {
namespace {

bool lies_in(const Location& inner, const Location& outer) {
  return inner.file && inner.file == outer.file && inner.offset >= outer.offset &&
         inner.offset < outer.offset + outer.length;
}

/// Changes `entry`, a copy of the `patch` that this pack has for the definition, if it has one.
void edit_patch(Json& entry, const Json* patch, const ValueEdit& edit) {
  const std::span<const std::string> path = edit.path;
  for (std::size_t steps = 0; patch != nullptr && steps <= path.size(); ++steps) {
    const Json* value = find_at(edit.definition->body, path.first(path.size() - steps));
    std::optional<JsonPath> written =
        value != nullptr ? path_to(*patch, value->where()) : std::nullopt;
    if (written) {
      const std::span<const std::string> rest = path.last(steps);
      written->insert(written->end(), rest.begin(), rest.end());
      set_at(entry, *written, edit.value);
      return;
    }
  }
  std::string key;
  for (const std::string& step : path) {
    key.append(key.empty() ? "" : ".").append(step);
  }
  set_at(entry, JsonPath{"patch", key}, edit.value);
  // The new value already holds what these did to its parts.
  std::erase_if(entry.find("patch")->members(),
                [&](const Json::Member& part) { return part.key.starts_with(key + '.'); });
}

const Json* edited_value(const ValueEdit& edit, const Content& edited, std::size_t steps) {
  const Definition* now = edited.find(edit.definition->section, edit.definition->full_id);
  return now != nullptr ? find_at(now->body, std::span{edit.path}.first(steps)) : nullptr;
}

/// The edit whose value holds the place, or else one of the same definition.
const ValueEdit* edit_at(const Location& where, std::span<const ValueEdit> edits,
                         const Content& edited) {
  for (const bool is_exact : {true, false}) {
    for (const ValueEdit& edit : edits) {
      const Json* value = edited_value(edit, edited, is_exact ? edit.path.size() : 0);
      if (value != nullptr && lies_in(where, value->where())) {
        return &edit;
      }
    }
  }
  return nullptr;
}

}  // namespace

Result<std::vector<EditedFile>> edit_files(std::span<const ValueEdit> edits, const Content& content,
                                           const Pack& pack) {
  struct OpenFile {
    std::shared_ptr<const SourceFile> source{};
    Json old{};
    Json wanted{};
  };
  std::map<std::string, OpenFile> open;
  for (const ValueEdit& edit : edits) {
    const Definition& definition = *edit.definition;
    const bool defines = definition.pack == &pack;
    const Json* patch = patch_by(content, pack, definition);
    const Json& other_home = patch != nullptr ? *patch : pack.header;
    const auto& source = (defines ? definition.where : other_home.where()).file;
    if (!open.contains(source->name())) {
      const Result<Json> parsed = parse_json(source->text(), source->name());
      if (!parsed) {
        return parsed.errors();
      }
      open[source->name()] = {source, *parsed, *parsed};
    }
    Json& document = open[source->name()].wanted;
    const JsonPath home{std::string{to_string(definition.section)},
                        defines ? definition.id : definition.full_id};
    if (find_at(document, home) == nullptr) {
      set_at(document, home, Json::object());
    }
    if (defines) {
      set_at(*find_at(document, home), edit.path, edit.value);
    } else {
      edit_patch(*find_at(document, home), patch, edit);
    }
  }
  std::vector<EditedFile> files;
  for (const auto& [name, file] : open) {
    Result<Json> document = parse_json(edited_text(file.old, file.wanted), name);
    if (!document) {
      return document.errors();
    }
    files.push_back({file.source, *std::move(document)});
  }
  return files;
}

void substitute(std::span<const EditedFile> files, std::vector<PackSource>& sources) {
  for (PackSource& source : sources) {
    for (Json& document : source.documents) {
      for (const EditedFile& file : files) {
        if (document.where().file && document.where().file->name() == file.old->name()) {
          document = file.document;
        }
      }
    }
  }
}

Diagnostics blame_cells(const Diagnostics& faults, std::span<const ValueEdit> edits,
                        const Spreadsheet& sheet, const Content& edited) {
  Diagnostics errors;
  for (const Diagnostic& fault : faults) {
    if (fault.severity == Severity::error) {
      const ValueEdit* edit = edit_at(fault.where, edits, edited);
      errors.push_back(edit != nullptr ? sheet.fault(edit->cell, fault.message, fault.hint)
                                       : fault);
    }
  }
  for (const ValueEdit& edit : edits) {
    const Json* value = edited_value(edit, edited, edit.path.size());
    if (value == nullptr || !(*value == edit.value)) {
      errors.push_back(sheet.fault(edit.cell, "a patch overrides or moves this value",
                                   "change it in the JSON of that patch"));
    }
  }
  return errors;
}

Result<void> save(std::span<const EditedFile> files) {
  FileBatch batch;
  for (const EditedFile& file : files) {
    const std::string& name = file.old->name();
    const std::filesystem::path path{std::u8string{name.begin(), name.end()}};
    const Result<std::string> bytes =
        edited_bytes(path, file.old->text(), file.document.where().file->text());
    if (!bytes) {
      return bytes.errors();
    }
    if (Result<void> added = batch.add(path, *bytes); !added) {
      return added;
    }
  }
  return batch.commit();
}

}  // namespace cardtree::table
