#include "cardtree/content.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/json_reader.hpp"
#include "core/content/data.hpp"
#include "core/content/schema.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/suggestions.hpp"

namespace cardtree {
namespace {

void add_entry(Json& pack, Section section, const std::string& key, const Json& body) {
  Json* entries = pack.find(to_string(section));
  if (entries == nullptr) {
    entries = &pack.set(std::string{to_string(section)}, Json::object());
  }
  entries->members().push_back({key, body});
}

}  // namespace

std::size_t Content::Data::author_of(const Location& where) const {
  for (auto [each, end] = authorship.equal_range(where.file.get()); each != end; ++each) {
    const Location& span = each->second.span;
    if (where.offset >= span.offset && where.offset < span.offset + span.length) {
      return each->second.pack;
    }
  }
  return packs.size() - 1;
}

const Definition* Content::Data::find(Section section, std::string_view id,
                                      std::size_t from_pack) const {
  const std::size_t colon = id.find(':');
  const bool is_full = colon != std::string_view::npos;
  for (std::size_t place = from_pack + 1; place-- > 0;) {
    if (is_full && packs[place].pack.id != id.substr(0, colon)) {
      continue;
    }
    const auto& definitions = packs[place].definitions.at(static_cast<std::size_t>(section));
    const auto found = definitions.find(is_full ? id.substr(colon + 1) : id);
    if (found != definitions.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

Diagnostic Content::Data::unknown(std::span<const Section> sections, std::string_view id,
                                  const Location& where) const {
  const std::size_t author = author_of(where);
  const bool is_full = id.find(':') != std::string_view::npos;
  Diagnostic error{fmt::format("unknown {} '{}'", singular(sections[0]), id), where};
  std::vector<std::string_view> ids;
  for (const Section section : sections) {
    if (const Definition* later = find(section, id, packs.size() - 1)) {
      error.hint = fmt::format("the pack '{}' has it, but loads later; add it to \"depends\"",
                               later->pack->id);
      return error;
    }
    for (std::size_t place = author + 1; can_suggest() && place-- > 0;) {
      for (const auto& [key, each] : packs[place].definitions.at(static_cast<size_t>(section))) {
        ids.emplace_back(is_full ? each.full_id : each.id);
      }
    }
  }
  error.hint = suggest(id, ids);
  for (std::size_t other = 0; other < kSectionCount; ++other) {
    const auto section = static_cast<Section>(other);
    if (holds_rules(section) && find(section, id, author) != nullptr) {
      error.hint = fmt::format(R"('{}' is in "{}", not "{}")", id, to_string(section),
                               to_string(sections[0]));
    }
  }
  return error;
}

Content::Content(std::shared_ptr<const Data> data)
    : data_(std::move(data)), rules_version_(data_->rules_version) {}

std::vector<const Pack*> Content::packs() const {
  std::vector<const Pack*> packs;
  for (const Data::LoadedPack& loaded : data_->packs) {
    packs.push_back(&loaded.pack);
  }
  return packs;
}

const std::vector<const Definition*>& Content::all(Section section) const {
  return data_->by_section.at(static_cast<std::size_t>(section));
}

const Definition* Content::find(Section section, std::string_view id) const {
  return data_->find(section, id, data_->packs.size() - 1);
}

const Definition* Content::find(Section section, std::string_view id, const Location& where) const {
  return data_->find(section, id, data_->author_of(where));
}

Result<const Definition*> Content::require(Section section, const Json& id) const {
  if (const Definition* found = find(section, id.text(), id.where())) {
    return found;
  }
  return data_->unknown({&section, 1}, id.text(), id.where());
}

const Pack& Content::pack_of(const Location& where) const {
  // A theme is read apart from the definitions, so only its file's name tells whose it is.
  if (where.file && where.file->name().ends_with(kThemeFile)) {
    for (const Data::LoadedPack& loaded : data_->packs) {
      if (where.file->name() == display_name(loaded.pack.folder / kThemeFile)) {
        return loaded.pack;
      }
    }
  }
  return data_->packs[data_->author_of(where)].pack;
}

const Diagnostics& Content::warnings() const { return data_->warnings; }

int Content::rules_version() const { return rules_version_; }

Content Content::with_rules_version(int version) const {
  Content same = *this;
  same.rules_version_ = version;
  return same;
}

std::vector<Json> Content::excerpt(std::span<const Definition* const> definitions) const {
  std::vector<Json> packs;
  for (const Data::LoadedPack& loaded : data_->packs) {
    // The pace is for the view alone, like the sections that an excerpt leaves out.
    Json header = loaded.pack.header;
    if (header.is_object()) {
      std::erase_if(header.members(), [](const Json::Member& key) { return key.key == "pace"; });
    }
    packs.push_back(Json::object({{"pack", header}}));
  }
  const auto by_name = [](const Definition* left, const Definition* right) {
    return std::tie(left->section, left->full_id) < std::tie(right->section, right->full_id);
  };
  const std::set<const Definition*, decltype(by_name)> sorted{definitions.begin(),
                                                              definitions.end()};
  for (const Definition* definition : sorted) {
    if (data_->built_in.contains(definition)) {
      continue;
    }
    const auto owner = std::ranges::find(data_->packs, definition->pack,
                                         [](const auto& loaded) { return &loaded.pack; });
    const auto history = data_->patched.find(definition);
    const bool is_patched = history != data_->patched.end();
    add_entry(packs.at(static_cast<std::size_t>(owner - data_->packs.begin())), definition->section,
              definition->id, is_patched ? history->second.original : definition->body);
    if (is_patched) {
      for (const Data::Patch& patch : history->second.patches) {
        add_entry(packs[patch.pack], definition->section, definition->full_id, patch.entry);
      }
    }
  }
  // Leave out the pack of the game's native actions, which has no `pack` key. Whoever loads the
  // excerpt supplies them through LoadOptions.
  std::erase_if(packs, [](const Json& pack) { return pack["pack"].is_null(); });
  return packs;
}

}  // namespace cardtree
