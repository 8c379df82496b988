#include "view/workbench/editing/drafts.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/base/files.hpp"
#include "core/base/json_edit.hpp"
#include "view/workbench/editing/merge.hpp"

namespace cardtree::view {
namespace {

constexpr std::size_t kMostUndoSteps = 500;

const std::string& file_text(const Json& document) { return document.where().file->text(); }

/// Every draft has been loaded once, so it parses.
Json parse_draft(const std::string& text, const std::string& file) {
  return *parse_json(text, file, {.max_bytes = text.size()});
}

template <typename Sources>
auto* document_named(Sources& sources, const std::string& file) {
  for (auto& source : sources) {
    for (auto& document : source.documents) {
      if (document.where().file->name() == file) {
        return &document;
      }
    }
  }
  return static_cast<decltype(sources.data()->documents.data())>(nullptr);
}

}  // namespace

std::vector<PackSource> Drafts::sources() const {
  std::vector<PackSource> sources = *disk_;
  for (const auto& [file, text] : steps_[now_].texts) {
    *document_named(sources, file) = parse_draft(*text, file);
  }
  return sources;
}

const Json* Drafts::saved(const std::string& file) const { return document_named(*disk_, file); }

std::vector<std::string> Drafts::unsaved() const {
  std::vector<std::string> files;
  for (const auto& [file, text] : steps_[now_].texts) {
    files.push_back(file);
  }
  return files;
}

void Drafts::begin_step(std::string label, int gesture) {
  steps_.resize(now_ + 1);
  if (gesture != 0 && steps_.back().gesture == gesture) {
    return;
  }
  steps_.push_back({std::move(label), gesture, steps_.back().texts});
  if (steps_.size() > kMostUndoSteps + 1) {
    steps_.erase(steps_.begin());
  }
  now_ = steps_.size() - 1;
}

void Drafts::change(const Json& document, const Json& wanted) {
  const std::string& file = document.where().file->name();
  Texts& texts = steps_[now_].texts;
  if (wanted == *saved(file)) {
    texts.erase(file);
  } else {
    texts[file] = std::make_shared<const std::string>(edited_text(document, wanted));
  }
}

void Drafts::discard() {
  begin_step("discard");
  steps_[now_].texts.clear();
}

std::string Drafts::redo_label() const {
  return now_ + 1 < steps_.size() ? steps_[now_ + 1].label : "";
}

Diagnostics Drafts::carry_over(Texts& texts, const Drafts& earlier, OnClash on_clash) const {
  Diagnostics faults;
  for (auto& [file, text] : texts) {
    const Json& base = *earlier.saved(file);
    const Json* theirs = saved(file);
    if (theirs == nullptr) {
      faults.push_back({.message = fmt::format("{} is gone, and has unsaved edits", file),
                        .hint = "put the file back, or discard the edits"});
    } else if (file_text(*theirs) != file_text(base)) {
      std::vector<Location> clashes;
      const Json merged = merge_changes(base, parse_draft(*text, file), *theirs, clashes);
      text = std::make_shared<const std::string>(edited_text(*theirs, merged));
      if (on_clash == OnClash::refuse && !clashes.empty()) {
        faults.push_back({"this has changed on the disk, and has an unsaved edit too",
                          clashes.front(), "keep your edits, or discard them to take the file's"});
      }
    }
  }
  if (faults.empty()) {
    std::erase_if(texts,
                  [&](const auto& each) { return *each.second == file_text(*saved(each.first)); });
  }
  return faults;
}

Result<void> Drafts::follow_disk(std::vector<PackSource> disk, OnClash on_clash) {
  Drafts next = *this;
  next.disk_ = std::make_shared<const std::vector<PackSource>>(std::move(disk));
  if (Diagnostics faults = next.carry_over(next.steps_[now_].texts, *this, on_clash);
      !faults.empty()) {
    return faults;
  }
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    // Undo must not take back what was changed on the disk, so a clash ends its history.
    if (step != now_ && !next.carry_over(next.steps_[step].texts, *this, OnClash::refuse).empty()) {
      next.steps_ = {next.steps_[now_]};
      next.now_ = 0;
      break;
    }
  }
  *this = std::move(next);
  return {};
}

Result<void> Drafts::save() {
  std::map<std::string, std::string> contents;
  for (const auto& [file, text] : steps_[now_].texts) {
    Result<std::string> bytes = edited_bytes(file, file_text(*saved(file)), *text);
    if (!bytes) {
      return bytes.errors();
    }
    contents[file] = *std::move(bytes);
  }
  for (const auto& [file, bytes] : contents) {
    if (Result<void> written = write_atomically(file, bytes); !written) {
      return written;
    }
    mark_saved(file);
  }
  return {};
}

void Drafts::mark_saved(const std::string& file) {
  const auto was = std::make_shared<const std::string>(file_text(*saved(file)));
  const std::shared_ptr<const std::string> text = steps_[now_].texts.at(file);
  for (Step& step : steps_) {
    if (*step.texts.try_emplace(file, was).first->second == *text) {
      step.texts.erase(file);
    }
  }
  std::vector<PackSource> disk = *disk_;
  *document_named(disk, file) = parse_draft(*text, file);
  disk_ = std::make_shared<const std::vector<PackSource>>(std::move(disk));
}

}  // namespace cardtree::view
