#include <algorithm>
#include <limits>
#include <utility>

#include "cardtree/output.hpp"
#include "core/output/field_reader.hpp"
#include "core/output/vocabulary.hpp"

namespace cardtree::output {
namespace {

class TreeReader {
 public:
  explicit TreeReader(const Content& content) : read_(content) {}

  Result<ActionTree> read(const Json& root) {
    read_node(root, kNoNode, 0);
    for (const auto& [node, cause] : causes_) {
      tree_.nodes[node].cause = read_index(*cause);
    }
    read_changes();
    for (const Json& json : read_.list(root["derivations"])) {
      tree_.derivations.push_back(read_derivation(json));
    }
    for (const Json& json : read_.list(root["silences"])) {
      tree_.silences.push_back({.node = read_index(json["node"]),
                                .holder = read_.definition(json["holder"]),
                                .owner = read_.unit(json["owner"]),
                                .reason = json["reason"].text()});
    }
    if (read_.error()) {
      return *read_.error();
    }
    return std::move(tree_);
  }

 private:
  /// Values that can be checked only once all nodes are known.
  using Postponed = std::vector<std::pair<NodeIndex, const Json*>>;

  void read_node(const Json& json, NodeIndex parent, int depth) {
    if (!json.is_object() || depth > kTreeJsonDepth / 2) {
      read_.fail(json, json.is_object() ? "a tree that is less deep" : "a node");
    }
    if (read_.error()) {
      return;
    }
    const auto index = static_cast<NodeIndex>(tree_.nodes.size());
    add_node(json, parent);
    causes_.emplace_back(index, &json["cause"]);
    for (const Json& change : read_.list(json["changes"])) {
      changes_.emplace_back(index, &change);
    }
    for (const Json& child : read_.list(json["children"])) {
      read_node(child, index, depth + 1);
    }
    tree_.nodes[index].end = static_cast<NodeIndex>(tree_.nodes.size());
  }

  void add_node(const Json& json, NodeIndex parent) {
    const auto first = static_cast<std::uint32_t>(tree_.data.size());
    if (const Json* each = json.find("each")) {
      for (const Json& share : read_.list(*each)) {
        read_share(share, share.find("target"));
      }
    } else {
      const std::vector<Json>& targets = read_.list(json["targets"]);
      read_share(json, targets.empty() ? nullptr : &targets.front());
    }
    tree_.nodes.push_back({.action = read_.action(json["full_id"]),
                           .subject = read_.definition(json["subject"]),
                           .move = json["move"].is_null() ? "" : read_.name(json["move"]),
                           .parent = parent,
                           .source = read_.unit(json["source"]),
                           .card = read_.card(json["card"]),
                           .first_datum = first,
                           .datum_count = static_cast<std::uint32_t>(tree_.data.size()) - first});
  }

  void read_share(const Json& share, const Json* target) {
    if (target != nullptr) {
      const Datum::Value value =
          target->is_string() ? read_.unit(*target).value_or(UnitId{}) : read_.value(*target);
      tree_.data.push_back({Datum::Role::target, "target", value});
    }
    read_values(share["arguments"], Datum::Role::argument);
    read_values(share["results"], Datum::Role::result);
  }

  void read_values(const Json& values, Datum::Role role) {
    for (const Json::Member& member : values.members()) {
      const std::string_view name = read_.name(member.key);
      for (const Json& item :
           member.value.is_array() ? member.value.items() : std::span{&member.value, 1}) {
        tree_.data.push_back({role, name, read_.value(item)});
      }
    }
  }

  void read_changes() {
    tree_.changes.resize(changes_.size());
    std::vector<bool> taken(changes_.size());
    for (const auto& [node, json] : changes_) {
      const Json& order = (*json)["order"];
      const auto place = static_cast<std::size_t>(read_.integer(order, 0, std::ssize(taken) - 1));
      if (taken[place]) {
        read_.fail(order, "an order that no other change has");
      }
      taken[place] = true;
      tree_.changes[place] = read_change(*json, node);
    }
  }

  Change read_change(const Json& json, NodeIndex node) {
    Change change{.kind = static_cast<Change::Kind>(read_.word(json["kind"], kChangeKinds)),
                  .node = node,
                  .field = read_.name(json["field"]),
                  .subject = read_.definition(json["subject"])};
    read_holder(json, change);
    const bool named = changes_a_name(change.kind);
    change.from = read_.integer(json[named ? "from_place" : "from"]);
    change.to = read_.integer(json[named ? "to_place" : "to"]);
    if (named) {
      change.from_name = read_.name(json["from"]);
      change.to_name = read_.name(json["to"]);
    }

    using enum Change::Kind;
    const auto among = [&](std::initializer_list<Change::Kind> kinds) {
      return std::ranges::count(kinds, change.kind) > 0;
    };
    if (change.subject == nullptr &&
        among({status, card_move, card_keyword, card_part, card_face})) {
      read_.fail(json, "a change with a subject");
    }
    return change;
  }

  void read_holder(const Json& json, Change& change) {
    constexpr std::string_view kCard = "card ";
    const Json& holder = json["unit"];
    if (change.kind == Change::Kind::battle_value || change.kind == Change::Kind::scene) {
      return;
    }
    if (changes_a_card(change.kind)) {
      change.unit = read_.unit(json["owner"]);
      change.card = read_.card(holder.text().starts_with(kCard) ? holder.text().substr(kCard.size())
                                                                : std::string{});
    } else {
      change.unit = read_.unit(holder);
    }
    if (!change.unit) {
      read_.fail(json, "a change that names a unit");
    }
  }

  Derivation read_derivation(const Json& json) {
    constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
    Derivation derivation{.node = read_index(json["node"]),
                          .of = read_.definition(json["of"]),
                          .name = json["name"].text(),
                          .target = read_.unit(json["target"]),
                          .result = read_.integer(json["result"])};
    for (const Json& step : read_.list(json["steps"])) {
      derivation.steps.push_back(
          {.op = static_cast<Derivation::Step::Op>(read_.word(step["op"], kStepOps)),
           .numerator = read_.integer(step["numerator"], -kMost, kMost),
           .denominator = read_.integer(step["denominator"], 1, kMost),
           .holder = read_.definition(step["holder"])});
    }
    return derivation;
  }

  NodeIndex read_index(const Json& json) {
    return json.is_null()
               ? kNoNode
               : static_cast<NodeIndex>(read_.integer(json, 0, std::ssize(tree_.nodes) - 1));
  }

  FieldReader read_;
  ActionTree tree_;
  Postponed causes_;
  Postponed changes_;
};

}  // namespace
}  // namespace cardtree::output

namespace cardtree {

Result<ActionTree> tree_from_json(const Json& json, const Content& content) {
  if (json.is_null()) {
    return ActionTree{};
  }
  return output::TreeReader{content}.read(json);
}

}  // namespace cardtree
