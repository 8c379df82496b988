#include "core/output/write_tree.hpp"

#include <variant>

#include "cardtree/output.hpp"
#include "core/output/vocabulary.hpp"

namespace cardtree::output {
namespace {

struct DatumToJson {
  Json operator()(std::monostate) const { return {}; }
  Json operator()(int number) const { return number; }
  Json operator()(bool flag) const { return flag; }
  Json operator()(std::string_view name) const { return name; }
  Json operator()(UnitId unit) const { return Json::object({{"unit", to_string(unit)}}); }
  Json operator()(CardId card) const { return Json::object({{"card", static_cast<int>(card)}}); }
  Json operator()(const Definition* definition) const {
    return definition != nullptr ? definition_json(*definition) : Json{};
  }
};

Json target_json(const Datum& datum) {
  const auto* unit = std::get_if<UnitId>(&datum.value);
  return unit != nullptr ? Json{to_string(*unit)} : std::visit(DatumToJson{}, datum.value);
}

const char* role_key(Datum::Role role) {
  return role == Datum::Role::argument ? "arguments" : "results";
}

/// Whether `datum`, which follows `last`, belongs to the next target or card.
bool starts_a_share(const Json& share, const Datum& last, const Datum& datum) {
  if (datum.role == Datum::Role::target || datum.role < last.role) {
    return true;
  }
  return datum.name != last.name && share[role_key(datum.role)].find(datum.name) != nullptr;
}

/// Values in a row that have the same name become a list.
void add_datum(Json& share, const Datum& datum) {
  if (datum.role == Datum::Role::target) {
    share.set("target", target_json(datum));
    return;
  }
  Json* values = share.find(role_key(datum.role));
  if (values == nullptr) {
    values = &share.set(role_key(datum.role), Json::object());
  }
  Json value = std::visit(DatumToJson{}, datum.value);
  Json* earlier = values->find(datum.name);
  if (earlier == nullptr) {
    values->set(std::string{datum.name}, std::move(value));
    return;
  }
  if (!earlier->is_array()) {
    *earlier = Json::array({*earlier});
  }
  earlier->push(std::move(value));
}

/// Sets `targets`, then `arguments` and `results`, or `each` if they differ from target to target.
void add_data(Json& node, std::span<const Datum> data) {
  std::vector<Json> shares;
  Json targets = Json::array();
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (i == 0 || starts_a_share(shares.back(), data[i - 1], data[i])) {
      shares.push_back(Json::object());
    }
    add_datum(shares.back(), data[i]);
    if (data[i].role == Datum::Role::target) {
      targets.push(target_json(data[i]));
    }
  }
  if (!targets.items().empty()) {
    node.set("targets", std::move(targets));
  }
  if (shares.size() > 1) {
    node.set("each", Json::array(std::move(shares)));
  } else if (!shares.empty()) {
    shares.front().erase("target");
    for (Json::Member& member : shares.front().members()) {
      node.set(member.key, std::move(member.value));
    }
  }
}

void add_holder(Json& json, const Definition* holder, const Location& where) {
  if (holder != nullptr) {
    json.set("holder", definition_json(*holder));
  }
  if (where.file) {
    json.set("where", to_string(where));
  }
}

Json index_json(NodeIndex node) { return node == kNoNode ? Json{} : Json{node}; }

Json derivation_json(const Derivation& derivation) {
  Json json = Json::object({{"node", index_json(derivation.node)},
                            {"of", DatumToJson{}(derivation.of)},
                            {"name", derivation.name},
                            {"result", derivation.result}});
  if (derivation.target) {
    json.set("target", to_string(*derivation.target));
  }
  Json& steps = json.set("steps", Json::array());
  for (const Derivation::Step& step : derivation.steps) {
    add_holder(steps.push(Json::object({{"op", kStepOps.at(static_cast<std::size_t>(step.op))},
                                        {"numerator", step.numerator},
                                        {"denominator", step.denominator}})),
               step.holder, step.where);
  }
  return json;
}

Json silence_json(const Silence& silence) {
  Json json = Json::object({{"node", index_json(silence.node)}, {"reason", silence.reason}});
  if (silence.owner) {
    json.set("owner", to_string(*silence.owner));
  }
  add_holder(json, silence.holder, silence.where);
  return json;
}

template <typename Item>
void add_list(Json& json, const char* key, const std::vector<Item>& items,
              Json (*write)(const Item&)) {
  if (items.empty()) {
    return;
  }
  Json& list = json.set(key, Json::array());
  for (const Item& item : items) {
    list.push(write(item));
  }
}

}  // namespace

Json definition_json(const Definition& definition) {
  return Json::object({{"id", definition.id},
                       {"full_id", definition.full_id},
                       {"section", to_string(definition.section)}});
}

Json change_json(const Change& change, std::size_t order) {
  const bool named = changes_a_name(change.kind);
  Json json = Json::object({{"unit", holder_name(change)},
                            {"field", change.field},
                            {"from", named ? Json{change.from_name} : Json{change.from}},
                            {"to", named ? Json{change.to_name} : Json{change.to}},
                            {"kind", kChangeKinds.at(static_cast<std::size_t>(change.kind))},
                            {"order", order}});
  if (named) {
    json.set("from_place", change.from);
    json.set("to_place", change.to);
  }
  if (changes_a_card(change.kind) && change.unit) {
    json.set("owner", to_string(*change.unit));
  }
  if (change.subject != nullptr) {
    json.set("subject", definition_json(*change.subject));
  }
  return json;
}

Json node_json(const ActionTree& tree, NodeIndex index) {
  const Node& node = tree.nodes[index];
  Json json = Json::object(
      {{"action", node.action->id}, {"full_id", node.action->full_id}, {"index", index}});
  if (node.subject != nullptr) {
    json.set("subject", definition_json(*node.subject));
  }
  if (!node.move.empty()) {
    json.set("move", node.move);
  }
  if (node.card) {
    json.set("card", static_cast<int>(*node.card));
  }
  if (node.cause != kNoNode) {
    json.set("cause", node.cause);
  }
  if (node.source) {
    json.set("source", to_string(*node.source));
  }
  add_data(json, tree.data_of(index));
  return json;
}

}  // namespace cardtree::output

namespace cardtree {

Json to_json(const ActionTree& tree, const TreeNotes& notes) {
  if (tree.nodes.empty()) {
    return {};
  }
  std::vector<Json> nodes;
  nodes.reserve(tree.nodes.size());
  for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
    Json& node = nodes.emplace_back(output::node_json(tree, index));
    if (notes.node) {
      notes.node(index, node);
    }
    node.set("changes", Json::array());
  }
  for (std::size_t order = 0; order < tree.changes.size(); ++order) {
    const Change& change = tree.changes[order];
    Json& json = nodes[change.node].find("changes")->push(output::change_json(change, order));
    if (notes.change) {
      notes.change(order, json);
    }
  }
  // Go backwards, so that each child is complete before it moves into its parent.
  for (auto index = static_cast<NodeIndex>(nodes.size()); index-- > 0;) {
    Json& children = nodes[index].set("children", Json::array());
    for (const NodeIndex child : tree.children(index)) {
      children.push(std::move(nodes[child]));
    }
  }
  output::add_list(nodes.front(), "derivations", tree.derivations, output::derivation_json);
  output::add_list(nodes.front(), "silences", tree.silences, output::silence_json);
  return std::move(nodes.front());
}

}  // namespace cardtree
