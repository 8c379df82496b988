#include "view/workbench/editing/edited_documents.hpp"

#include <algorithm>
#include <utility>

#include "view/workbench/editing/overrides.hpp"

namespace cardtree::view {
namespace {

using ValuePair = std::pair<const Json*, const Json*>;

/// The innermost value that holds every difference.
ValuePair narrowest_change(const Json& old, const Json& wanted) {
  if (old.items().size() != wanted.items().size() ||
      old.members().size() != wanted.members().size()) {
    return {&old, &wanted};
  }
  std::vector<ValuePair> entries;
  entries.reserve(old.items().size() + old.members().size());
  for (std::size_t place = 0; place < old.items().size(); ++place) {
    entries.emplace_back(&old.items()[place], &wanted.items()[place]);
  }
  for (const Json::Member& member : old.members()) {
    entries.emplace_back(&member.value, wanted.find(member.key));
  }
  std::erase_if(entries, [](const ValuePair& pair) {
    return pair.second != nullptr && *pair.first == *pair.second;
  });
  return entries.size() == 1 && entries[0].second != nullptr
             ? narrowest_change(*entries[0].first, *entries[0].second)
             : ValuePair{&old, &wanted};
}

/// The pack's file that has this entry, else its first with the section, else its pack.json.
const Json& home_of_entry(const PackSource& pack, Section section, const std::string& key) {
  return *std::ranges::max_element(pack.documents, {}, [&](const Json& document) {
    const Json& entries = document[to_string(section)];
    return std::pair{entries.find(key) != nullptr, entries.is_object()};
  });
}

}  // namespace

EditedDocuments::EditedDocuments(const Content& content, const std::vector<PackSource>& sources,
                                 std::set<std::string> authors)
    : content_(content), sources_(sources), authors_(std::move(authors)) {}

void EditedDocuments::write(const NewBody& wanted) {
  const auto& [section, full_id, body] = wanted;
  const Definition* definition = content_.find(section, full_id);
  if (definition == nullptr) {
    const std::size_t colon = full_id.find(':');
    const auto pack = std::ranges::find(sources_, full_id.substr(0, colon), [](const auto& source) {
      return source.documents.front()["pack"]["id"].text();
    });
    const std::string id = full_id.substr(colon + 1);
    write_entry(home_of_entry(pack == sources_.end() ? sources_.back() : *pack, section, id),
                section, id, body);
  } else if (definition->body != body) {
    // An override that is no longer needed goes, even if it could be edited in place.
    const Json entry = override_entry(content_, *definition, body);
    if (entry.is_null() || !write_in_place(definition->body, body)) {
      write_entry(home_of_entry(sources_.back(), section, full_id), section, full_id, entry);
    }
  }
}

bool EditedDocuments::write_in_place(const Json& body, const Json& wanted) {
  const auto [was, is] = narrowest_change(body, wanted);
  if (!was->where().file || !authors_.contains(content_.pack_of(was->where()).id)) {
    return false;
  }
  for (const PackSource& source : sources_) {
    for (const Json& document : source.documents) {
      const std::optional<JsonPath> path = document.where().file == was->where().file
                                               ? path_to(document, was->where())
                                               : std::nullopt;
      // A later patch may have changed something inside it.
      if (path && *find_at(document, *path) == *was) {
        set_at(copy_of(document), *path, *is);
        return true;
      }
    }
  }
  return false;
}

void EditedDocuments::drop_override(const std::string& full_id, const Drafts& drafts) {
  const Json& document = home_of_entry(sources_.back(), Section::animations, full_id);
  const Json& saved = *drafts.saved(document.where().file->name());
  write_entry(document, Section::animations, full_id, saved["animations"][full_id]);
}

void EditedDocuments::write_entry(const Json& document, Section section, const std::string& key,
                                  const Json& entry) {
  if (!entry.is_null()) {
    set_at(copy_of(document), JsonPath{std::string{to_string(section)}, key}, entry);
  } else if (Json* entries = copy_of(document).find(to_string(section))) {
    entries->erase(key);
  }
}

Json& EditedDocuments::copy_of(const Json& document) {
  return changed_.try_emplace(&document, document).first->second;
}

}  // namespace cardtree::view
