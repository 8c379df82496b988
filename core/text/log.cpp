#include "core/text/log.hpp"

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "core/text/expressions.hpp"
#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

Phrase kind_noun(const StringTable& strings, const Snapshot::Unit& unit, Side side) {
  if (!strings.translate(unit.name).empty()) {
    return strings.noun(unit.name);
  }
  if (unit.definition != nullptr) {
    return strings.noun(*unit.definition);
  }
  return strings.say(side == Side::hero ? "unit.hero" : "unit.enemy");
}

Phrase unit_noun(const StringTable& strings, const Snapshot& snapshot, UnitId id) {
  const Snapshot::Unit* unit = snapshot.unit(id);
  if (unit == nullptr) {
    return {plain(cardtree::to_string(id))};
  }
  const bool is_party = id == UnitId{} && unit->definition == nullptr && unit->name.is_null() &&
                        std::ranges::count(snapshot.hero_row, id) == 0 && !unit->gone;
  if (is_party) {
    return strings.say("unit.party");
  }
  const Phrase name = kind_noun(strings, *unit, id.side);
  int alike = 0;
  int place = 0;
  for (const Snapshot::Unit& other : id.side == Side::hero ? snapshot.heroes : snapshot.enemies) {
    alike += kind_noun(strings, other, id.side).text == name.text ? 1 : 0;
    place = &other == unit ? alike : place;
  }
  return alike > 1 ? with_suffix(name, plain(" " + std::to_string(place))) : name;
}

Phrase card_noun(const StringTable& strings, const Snapshot::Card& card) {
  Text suffix;
  if (card.level > 0) {
    suffix = plain(card.level == 1 ? "+" : "+" + std::to_string(card.level));
  }
  for (const Definition* part : card.parts) {
    append(suffix, plain(" & "));
    append(suffix, strings.noun(*part).text);
  }
  return with_suffix(card.definition != nullptr ? strings.noun(*card.definition) : Phrase{},
                     suffix);
}

/// What a log entry may say of a node, or of one of its targets.
class LogEntry {
 public:
  LogEntry(const StringTable& strings, const Snapshot& after, const Node& node)
      : strings_(strings), after_(after), node_(node) {
    arguments_["action"] = strings.mention(*node.action);
    if (node.source) {
      add("source", *node.source);
    }
    if (node.subject != nullptr) {
      add("subject", node.subject);
    }
    if (node.subject != nullptr && !node.move.empty()) {
      arguments_["move"] = strings.noun(*node.subject, node.move);
      facts_.push_back(Term::name("move"));
    }
  }

  /// A value other than 0 or none also becomes a fact, which an entry's pattern can match.
  void add(const std::string& name, const Datum::Value& value) {
    if (const auto* number = std::get_if<int>(&value)) {
      arguments_[name] = number_phrase(*number);
      arguments_.insert({"value", arguments_[name]});
      if (*number < 0) {
        arguments_["less"] = number_phrase(-static_cast<std::int64_t>(*number));
        facts_.push_back(Term::name("negative"));
      }
      if (*number == 0) {
        return;
      }
    } else if (const auto* unit = std::get_if<UnitId>(&value)) {
      arguments_[name] = unit_noun(strings_, after_, *unit);
      if (name == "target" && node_.source == *unit) {
        facts_.push_back(Term::name("own"));
      }
    } else if (const std::optional<Phrase> phrase = named(value)) {
      arguments_[name] = *phrase;
    } else {
      return;
    }
    facts_.push_back(Term::name(name));
  }

  [[nodiscard]] Text say() const {
    std::optional<StringTable::Found> found = strings_.find("log " + node_.action->full_id, facts_);
    if (!found && node_.action->pack->id != "std") {
      found = strings_.find("log.other", facts_);
    }
    if (!found) {
      return {};
    }
    const Lookup lookup = [&](const Piece& piece) { return strings_.argument(piece, arguments_); };
    const Filled line = fill(found->wording->forms.at("text"), lookup);
    return line.complete ? capitalised(line.text, strings_.language()) : Text{};
  }

 private:
  [[nodiscard]] std::optional<Phrase> named(const Datum::Value& value) const {
    if (const auto* id = std::get_if<CardId>(&value)) {
      const Snapshot::Card* card = after_.card(*id);
      // In a viewer's share, a card may have come into sight or gone out of it since.
      if (card != nullptr && node_.card == *id && node_.subject != nullptr &&
          node_.subject->section == Section::cards && node_.subject != card->definition) {
        return strings_.mention(*node_.subject);
      }
      if (card != nullptr) {
        return marked_as(card_noun(strings_, *card), card->definition);
      }
    }
    if (const auto* definition = std::get_if<const Definition*>(&value)) {
      return *definition != nullptr ? std::optional(strings_.mention(**definition)) : std::nullopt;
    }
    if (const auto* word = std::get_if<std::string_view>(&value)) {
      return value_phrase(strings_, Term::quoted(std::string(*word)));
    }
    return std::nullopt;
  }

  const StringTable& strings_;
  const Snapshot& after_;
  const Node& node_;
  Arguments arguments_;
  std::vector<Term> facts_;
};

}  // namespace

std::string unit_name(const StringTable& strings, const Snapshot& snapshot, UnitId id) {
  return cardtree::to_string(unit_noun(strings, snapshot, id).text);
}

std::string card_name(const StringTable& strings, const Snapshot::Card& card) {
  return cardtree::to_string(card_noun(strings, card).text);
}

Text log_line(const StringTable& strings, const ActionTree& tree, NodeIndex index,
              const Snapshot& after) {
  if (index >= tree.nodes.size() || tree.nodes[index].action == nullptr) {
    return {};
  }
  const Node& node = tree.nodes[index];
  std::vector<LogEntry> entries{{strings, after, node}};
  for (const Change& change : tree.changes) {
    if (change.node == index) {
      entries.front().add("now", change.to);
      break;
    }
  }
  bool has_target = false;
  for (const Datum& datum : tree.data_of(index)) {
    const bool is_target = datum.role == Datum::Role::target;
    if (is_target && std::exchange(has_target, true)) {
      entries.emplace_back(strings, after, node);
    }
    entries.back().add(is_target ? "target" : std::string(datum.name), datum.value);
  }
  Text line;
  for (const LogEntry& entry : entries) {
    const Text sentence = entry.say();
    append(line, line.empty() || sentence.empty() ? Text{} : strings.space());
    append(line, sentence);
  }
  return line;
}

}  // namespace cardtree::text
