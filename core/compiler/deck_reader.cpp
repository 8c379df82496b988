#include "core/compiler/deck_reader.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/content/rule_schemas.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::compiler {
namespace {

class DeckReader {
 public:
  DeckReader(Linker& linker, std::span<const Section> sections, Value zone)
      : linker_(linker), sections_(sections), zone_(zone) {}

  void read(const Json& json, std::vector<DeckEntry>& entries) {
    if (!json.is_null() && !json.is_object() && !json.is_array()) {
      linker_.error(json.where(),
                    R"(expected copies by id, such as {"slash": 5}, or a list of ids)");
    }
    for (const Json::Member* entry : members_by_key(json)) {
      if (!entry->value.integer()) {
        linker_.error(entry->value.where(), "expected a whole number of copies");
      }
      entries.push_back({linker_.require(sections_, entry->key, entry->where),
                         copies(json, entry->key), 0, zone_});
    }
    for (const Json& entry : json.items()) {
      if (!entry.is_string()) {
        check_schema(entry, card_entry_schema(), linker_.faults);
      }
      const Json& id = entry.is_object() ? entry["id"] : entry;
      if (id.is_string()) {
        entries.push_back({linker_.require(sections_, id.text(), id.where()),
                           entry.find("count") != nullptr ? copies(entry, "count") : 1,
                           read_count(linker_, entry, "level"), zone_});
        linker_.has_levels |= entries.back().level != 0;
        read_vars(entry["vars"], entries.back());
      }
    }
  }

 private:
  Value copies(const Json& object, std::string_view key) {
    const Value count = read_count(linker_, object, key);
    if (std::cmp_greater(count, kMaxCards)) {
      linker_.error(object[key].where(), fmt::format("a battle is limited to {} cards", kMaxCards));
    }
    return count;
  }

  /// The card may not be compiled yet, so its own variables are looked up later, by their keys.
  void read_vars(const Json& vars, DeckEntry& copies) {
    const Definition* card = linker_.program.cards[copies.card_def].definition;
    if (card == nullptr) {
      return;
    }
    const Host nothing;
    Scope scope{.linker = linker_, .host = nothing};
    for (const Json::Member* entry : members_by_key(vars)) {
      const Definition* declared = linker_.find(Section::variables, entry->key, entry->where);
      const bool is_declared = declared != nullptr && declared->body["on"].text() == "card";
      if (!is_declared && card->body["vars"].find(entry->key) == nullptr) {
        linker_.error(entry->where, fmt::format("'{}' has no variable '{}'", card->id, entry->key));
        continue;
      }
      if (is_declared) {
        linker_.number(*declared);
      }
      copies.vars.emplace_back(is_declared && !card->body["vars"][entry->key].is_object()
                                   ? key_of(*declared)
                                   : fmt::format("{}/vars/{}", key_of(*card), entry->key),
                               compile_as(scope, entry->value, kInteger));
    }
  }

  Linker& linker_;
  std::span<const Section> sections_;
  Value zone_;
};

}  // namespace

void read_deck(Linker& linker, std::span<const Section> sections, Value zone, const Json& json,
               std::vector<DeckEntry>& entries) {
  DeckReader{linker, sections, zone}.read(json, entries);
}

}  // namespace cardtree::compiler
