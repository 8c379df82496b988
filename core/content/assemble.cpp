#include "core/content/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/content/patch.hpp"
#include "core/content/schema.hpp"

namespace cardtree {
namespace {

/// In these sections a key refers to something else and defines no id. So it may be a full id, and
/// another pack may have the same key.
bool is_lookup_table(Section section) {
  return section == Section::action_animations || section == Section::texts;
}

/// The signatures of a game's native actions, as a document of the pack `game`.
Json native_definitions(std::span<const NativeAction> natives) {
  Json actions = Json::object();
  for (const NativeAction& native : natives) {
    Json results = Json::object();
    for (const std::string& result : native.results) {
      results.set(result, "int");
    }
    const Json params = Json::array({native.params.begin(), native.params.end()});
    actions.members().push_back(
        {native.id, Json::object({{"params", params}, {"results", results}})});
  }
  const std::string text = to_string(Json::object({{"actions", actions}}), JsonLayout::readable);
  Result<Json> located = parse_json(text, "<game>", {.allow_repeated_keys = true});
  return located ? *std::move(located) : Json::object();
}

class Assembler {
 public:
  Assembler(Content::Data& data, Diagnostics& faults) : data_(data), faults_(faults) {}

  void add_pack(PackSource source, const Json& engine) {
    if (!begin_pack(source)) {
      return;
    }
    if (data_.packs.size() == 1) {
      add_built_in(engine);
    }
    for (Json& document : source.documents) {
      const bool is_main = &document == source.documents.data();
      add_document(std::move(document), is_main);
    }
  }

  void add_game_natives() {
    data_.packs.push_back({{"game", {}, {}}});
    add_built_in(native_definitions(data_.natives));
    for (std::size_t place = 0; place < data_.natives.size(); ++place) {
      data_.built_in[data_.find(Section::actions, data_.natives[place].id, current())] = place;
    }
  }

  void finish() {
    for (Content::Data::LoadedPack& pack : data_.packs) {
      for (std::size_t section = 0; section < kSectionCount; ++section) {
        const Schema* schema = schema_of(static_cast<Section>(section));
        for (const auto& [id, definition] : pack.definitions.at(section)) {
          data_.by_section.at(section).push_back(&definition);
          if (schema != nullptr && !is_engines_own(definition)) {
            check_schema(definition.body, *schema, faults_);
          }
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t current() const { return data_.packs.size() - 1; }

  [[nodiscard]] bool is_engines_own(const Definition& definition) const {
    const auto found = data_.built_in.find(&definition);
    return found != data_.built_in.end() && !found->second;
  }

  bool begin_pack(const PackSource& source) {
    const Json& main = source.documents.at(0);
    const Json& header = main["pack"];
    if (!header.is_object()) {
      if (source.whole) {
        faults_.push_back({"a pack needs a \"pack\" key", main.where(),
                           R"(add "pack": { "id": "my_pack", "format": 2 })"});
      }
      return false;
    }
    if (header["format"].integer() > kPackFormat) {
      faults_.push_back({fmt::format("this pack has format {}, and this release reads up to {}",
                                     header["format"].text(), kPackFormat),
                         header["format"].where(), "use a newer cardtree"});
      return false;
    }
    check_header(header);
    data_.packs.push_back({{header["id"].text(), source.folder, header}});
    data_.packs.back().translations = source.translations;
    return true;
  }

  void check_header(const Json& header) {
    check_schema(header, pack_header_schema(), faults_);
    const Json& id = header["id"];
    if (header["format"].integer().value_or(1) < 1) {
      faults_.push_back({"there is no such pack format", header["format"].where(), "write 1"});
    }
    if (id.is_string() && (id.text().empty() || id.text().find(':') != std::string::npos)) {
      faults_.push_back({"a pack's id cannot be empty or hold a colon", id.where()});
    }
    if (data_.packs.empty() && id.text() != "std") {
      faults_.push_back({"the first pack must be std", id.where()});
    }
    if (std::ranges::any_of(data_.packs, [&](auto& other) { return other.pack.id == id.text(); })) {
      faults_.push_back({fmt::format("another loaded pack also has the id '{}'", id.text()),
                         id.where(), "give each pack its own id"});
    }
  }

  void add_built_in(Json document) {
    add_document(std::move(document), false);
    for (auto& section : data_.packs.back().definitions) {
      for (const auto& [id, definition] : section) {
        data_.built_in[&definition] = std::nullopt;
      }
    }
  }

  void add_document(Json document, bool is_main) {
    data_.authorship.insert({document.where().file.get(), {document.where(), current()}});
    if (!document.is_object()) {
      faults_.push_back({"a pack's file must hold an object of sections", document.where(),
                         R"(for example { "cards": { ... } })"});
    }
    for (Json::Member& member : document.members()) {
      if (const auto section = parse_section(member.key)) {
        add_section(*section, member);
      } else if (member.key != "$schema" && (member.key != "pack" || !is_main)) {
        report_unknown_section(member);
      }
    }
  }

  void report_unknown_section(const Json::Member& member) {
    if (member.key == "theme") {
      faults_.push_back({"a theme cannot share a file with other sections", member.where,
                         "move it into theme.json, beside pack.json"});
      return;
    }
    std::vector<std::string_view> keys;
    keys.reserve(kSectionCount);
    for (std::size_t section = 0; section < kSectionCount; ++section) {
      keys.push_back(to_string(static_cast<Section>(section)));
    }
    faults_.push_back(
        {fmt::format("unknown section '{}'", member.key), member.where,
         member.key == "pack" ? "only pack.json has this key" : suggest(member.key, keys)});
  }

  void add_section(Section section, Json::Member& member) {
    if (!member.value.is_object()) {
      faults_.push_back({fmt::format("'{}' must be an object, with an id for each key", member.key),
                         member.value.where()});
    }
    for (Json::Member& entry : member.value.members()) {
      if (entry.key.find(':') == std::string::npos || is_lookup_table(section)) {
        define(section, entry);
      } else {
        patch_definition(section, entry);
      }
    }
  }

  void define(Section section, Json::Member& entry) {
    if (++count_ > kMaxDefinitions) {
      if (count_ == kMaxDefinitions + 1) {
        faults_.push_back(
            {fmt::format("more than the limit of {} definitions are loaded", kMaxDefinitions),
             entry.where});
      }
      return;
    }
    if (entry.key.empty()) {
      faults_.push_back({"an id cannot be empty", entry.where});
    }
    Content::Data::LoadedPack& pack = data_.packs.back();
    const auto [found, added] =
        pack.definitions.at(static_cast<std::size_t>(section))
            .try_emplace(entry.key,
                         Definition{section, &pack.pack, entry.key, pack.pack.id + ':' + entry.key,
                                    std::move(entry.value), entry.where});
    if (!added) {
      faults_.push_back({fmt::format("the {} '{}' is defined twice", singular(section), entry.key),
                         entry.where,
                         fmt::format("the other is at {}", to_string(found->second.where))});
    }
  }

  /// The definition of an earlier pack that a full id names.
  Definition* patch_target(Section section, const Json::Member& entry) {
    const Definition* found = data_.find(section, entry.key, current());
    if (found == nullptr) {
      faults_.push_back(data_.unknown({&section, 1}, entry.key, entry.where));
      return nullptr;
    }
    if (data_.built_in.contains(found) || found->pack == &data_.packs.back().pack) {
      faults_.push_back(
          {fmt::format("'{}' is built in or this pack's own, and cannot be patched", entry.key),
           entry.where, "a modifier or a replacement changes what an action does"});
      return nullptr;
    }
    const auto owner = std::ranges::find(data_.packs, found->pack->id,
                                         [](const auto& loaded) { return loaded.pack.id; });
    auto& siblings = owner->definitions.at(static_cast<std::size_t>(section));
    const auto place = siblings.find(found->id);
    return place == siblings.end() ? nullptr : &place->second;
  }

  void patch_definition(Section section, Json::Member& entry) {
    Definition* definition = patch_target(section, entry);
    if (definition == nullptr) {
      return;
    }
    const Json& patch = entry.value["patch"];
    const Json* replacement = entry.value.find("replace");
    if (entry.value.members().size() != 1 || (!patch.is_object() && replacement == nullptr)) {
      faults_.push_back({fmt::format("'{}' belongs to another pack", entry.key), entry.where,
                         R"(give it exactly one of "patch": { ... } and "replace": { ... })"});
      return;
    }
    const auto [place, is_first] = data_.patched.try_emplace(definition);
    Content::Data::PatchHistory& history = place->second;
    if (is_first) {
      history.original = definition->body;
    } else if (history.patches.back().pack == current()) {
      faults_.push_back({fmt::format("this pack changes '{}' twice", entry.key), entry.where,
                         "put all its changes in one patch"});
    }
    if (replacement != nullptr) {
      definition->body = *replacement;
      definition->where = entry.where;
    } else {
      apply_patch(definition->body, patch, faults_);
    }
    history.patches.push_back({current(), std::move(entry.value)});
  }

  Content::Data& data_;
  Diagnostics& faults_;
  std::size_t count_ = 0;
};

}  // namespace

std::shared_ptr<Content::Data> assemble(std::vector<PackSource> sources, const Json& engine,
                                        const LoadOptions& options, Diagnostics& faults) {
  auto data = std::make_shared<Content::Data>();
  data->natives = options.natives;
  data->rules_version = options.rules_version;
  if (options.rules_version < 1 || options.rules_version > kRulesVersion) {
    faults.push_back({fmt::format("rules version {} is unknown; this release has 1 to {}",
                                  options.rules_version, kRulesVersion)});
  }
  if (sources.empty() || sources.size() > kMaxPacks) {
    faults.push_back({fmt::format("there must be from 1 to {} packs, std first", kMaxPacks)});
    return data;
  }
  Assembler assembler{*data, faults};
  for (PackSource& source : sources) {
    assembler.add_pack(std::move(source), engine);
    if (data->packs.size() == 1 && !options.natives.empty()) {
      assembler.add_game_natives();
    }
  }
  assembler.finish();
  return data;
}

}  // namespace cardtree
