#include "core/rules/verb_table.hpp"
#include "core/share/tree_walk.hpp"

namespace cardtree::share {
namespace {

bool defines_a_card(const Definition* definition) {
  return definition != nullptr &&
         (definition->section == Section::cards || definition->section == Section::relics ||
          definition->section == Section::potions);
}

/// A node's data, cut into one run for each of its targets or cards.
std::vector<std::span<const Datum>> events_of(std::span<const Datum> data) {
  std::vector<std::span<const Datum>> events;
  std::size_t first = 0;
  for (std::size_t place = 1; place <= data.size(); ++place) {
    if (place == data.size() || data[place].role == Datum::Role::target ||
        (data[place].role == data[first].role && data[place].name == data[first].name)) {
      events.push_back(data.subspan(first, place - first));
      first = place;
    }
  }
  return events;
}

class TreePruner {
 public:
  TreePruner(const ActionTree& whole, const TreeSight& sight, const Walked& walked)
      : whole_(whole),
        sight_(sight),
        walked_(walked),
        places_(whole.nodes.size(), kNoNode),
        is_intact_(whole.nodes.size(), true) {
    tree_.names = whole.names;
  }

  ActionTree prune(const std::vector<ShownChanges::Entry>& last) && {
    for (NodeIndex index = 0; index < whole_.nodes.size(); ++index) {
      if (index == 0 || walked_.nodes[index].is_seen || !sight_.hides_anything()) {
        add_node(index);
      }
    }
    for (Change change : walked_.changes) {
      change.node = places_[change.node];
      tree_.changes.push_back(change);
    }
    add_last_node(last);
    for (auto index = static_cast<NodeIndex>(tree_.nodes.size()); index-- > 0;) {
      Node& node = tree_.nodes[index];
      node.cause = node.cause != kNoNode ? places_[node.cause] : kNoNode;
      node.end = std::max(node.end, index + 1);
      if (node.parent != kNoNode) {
        tree_.nodes[node.parent].end = std::max(tree_.nodes[node.parent].end, node.end);
      }
    }
    add_explanations();
    return std::move(tree_);
  }

 private:
  [[nodiscard]] bool is_discreet(const Definition* action) const {
    return sight_.hides_anything() &&
           std::ranges::count(sight_.program().visibility.discreet_actions, action,
                              &rules::Action::definition) > 0;
  }

  /// Whether the event writes a variable or an intent that the viewer may not read.
  [[nodiscard]] bool writes_hidden(const rules::Verb* verb, std::span<const Datum> event) const {
    const auto* unit = std::get_if<UnitId>(&event.front().value);
    const std::optional<UnitId> target = unit != nullptr ? std::optional{*unit} : std::nullopt;
    if (verb == rules::verb_row("intend")) {
      return sight_.of(target).hides_intent;
    }
    const auto named = std::ranges::find(event, "variable", &Datum::name);
    const auto* name =
        named != event.end() ? std::get_if<std::string_view>(&named->value) : nullptr;
    if (verb == nullptr || !verb->assigns || name == nullptr) {
      return false;
    }
    // A card's owner is not at hand, so its variable counts as hidden if it can be.
    return std::ranges::any_of(
        std::array{rules::On::unit, rules::On::card, rules::On::battle}, [&](rules::On on) {
          return sight_.holds_a_card(on, *name) ||
                 sight_.hides_variable(on, on == rules::On::unit ? target : std::nullopt, *name);
        });
  }

  /// What can be told of an action whose card or numbers are hidden: who, where to and how many.
  static bool is_harmless(const Datum& datum, const rules::Verb* verb) {
    if (datum.role == Datum::Role::target) {
      return verb != rules::verb_row("play_card") && verb != rules::verb_row("cast");
    }
    const auto* definition = std::get_if<const Definition*>(&datum.value);
    return std::holds_alternative<CardId>(datum.value) ||
           (definition != nullptr && *definition != nullptr &&
            (*definition)->section == Section::zones) ||
           (verb != nullptr &&
            (datum.name == "count" || datum.name == "paid" || datum.name == "variable"));
  }

  /// Adds one event's data, unless the viewer noticed nothing of its card.
  void add_event(NodeIndex index, std::span<const Datum> event) {
    const Definition* action = whole_.nodes[index].action;
    const rules::Verb* verb = verb_of(sight_.program(), action);
    const std::map<CardId, Glimpse>& glimpses = walked_.nodes[index].cards;
    bool is_veiled = is_discreet(action) || writes_hidden(verb, event);
    for (const Datum& datum : event) {
      if (const auto* card = std::get_if<CardId>(&datum.value)) {
        if (!glimpses.contains(*card)) {
          is_intact_[index] = false;
          return;
        }
        is_veiled = is_veiled || glimpses.at(*card).is_hidden();
      }
    }
    is_intact_[index] = is_intact_[index] && !is_veiled;
    for (Datum datum : event) {
      const auto* definition = std::get_if<const Definition*>(&datum.value);
      if (const auto* card = std::get_if<CardId>(&datum.value)) {
        datum.value = glimpses.at(*card).id;
      } else if (is_veiled && definition != nullptr && defines_a_card(*definition)) {
        datum.value = &hidden_card();
      } else if (is_veiled && !is_harmless(datum, verb)) {
        continue;
      }
      tree_.data.push_back(datum);
    }
  }

  /// The node's card and subject: those of the first of its cards that the viewer noticed.
  void name_card(NodeIndex index, Node& node) const {
    const std::map<CardId, Glimpse>& glimpses = walked_.nodes[index].cards;
    std::vector<CardId> cards{node.card.value_or(CardId{})};
    for (const Datum& datum : whole_.data_of(index)) {
      const auto* card = std::get_if<CardId>(&datum.value);
      if (card != nullptr && datum.role == Datum::Role::argument) {
        cards.push_back(*card);
      }
    }
    const auto first =
        std::ranges::find_if(cards, [&](CardId card) { return glimpses.contains(card); });
    if (first == cards.end()) {
      node.card.reset();
      node.subject = &hidden_card();
      return;
    }
    const Glimpse& glimpse = glimpses.at(*first);
    node.card = glimpse.id;
    if (glimpse.is_hidden() || defines_a_card(node.subject)) {
      // A joined card's rule is that of its own definition, on the card that took it in.
      const bool is_own = !glimpse.is_hidden() && first == cards.begin();
      node.subject = is_own ? node.subject : glimpse.definition;
    }
  }

  void add_node(NodeIndex index) {
    Node node = whole_.nodes[index];
    node.parent = index != 0 ? places_[node.parent] : kNoNode;
    node.end = 0;
    node.first_datum = static_cast<std::uint32_t>(tree_.data.size());
    if (walked_.nodes[index].is_hidden_rule) {
      is_intact_[index] = false;
      node.cause = kNoNode;
    } else {
      for (const std::span<const Datum> event : events_of(whole_.data_of(index))) {
        add_event(index, event);
      }
    }
    node.datum_count = static_cast<std::uint32_t>(tree_.data.size()) - node.first_datum;
    if (node.card) {
      name_card(index, node);
    } else if (!is_intact_[index] && node.subject != nullptr &&
               node.subject->section != Section::variables) {
      node.subject = defines_a_card(node.subject) ? &hidden_card() : nullptr;
    }
    node.site = sight_.hides_anything() ? nullptr : node.site;
    places_[index] = static_cast<NodeIndex>(tree_.nodes.size());
    tree_.nodes.push_back(node);
  }

  void add_last_node(const std::vector<ShownChanges::Entry>& last) {
    if (last.empty()) {
      return;
    }
    for (const ShownChanges::Entry& entry : last) {
      tree_.changes.push_back(entry.change);
      tree_.changes.back().node = static_cast<NodeIndex>(tree_.nodes.size());
    }
    tree_.nodes.push_back({.action = sight_.program().built_ins.batch->definition,
                           .parent = 0,
                           .first_datum = static_cast<std::uint32_t>(tree_.data.size())});
  }

  /// A card's or a keyword's modifier may be at work from a hidden zone, and a variable's in
  /// secret.
  [[nodiscard]] bool may_be_hidden(const Definition* holder, NodeIndex node) const {
    if (holder == nullptr || !sight_.hides_anything()) {
      return false;
    }
    const rules::Program& program = sight_.program();
    const auto is_secret = [&](const rules::Secret& secret) {
      return secret.is == rules::Secret::Is::variable &&
             program.variables[secret.index].definition == holder;
    };
    const auto is_in_sight = [&](const auto& entry) { return entry.second.definition == holder; };
    const bool is_on_card = defines_a_card(holder) || holder->section == Section::keywords;
    const bool is_open_relic =
        holder->section == Section::relics &&
        !rules::has_bit(sight_.of({}).hidden_zones, program.built_ins.relics);
    return std::ranges::any_of(program.visibility.secrets, is_secret) ||
           (is_on_card && !is_open_relic &&
            std::ranges::none_of(walked_.nodes[node].cards, is_in_sight));
  }

  void add_explanations() {
    for (Derivation derivation : whole_.derivations) {
      const NodeIndex node = derivation.node;
      if (node == kNoNode || places_[node] == kNoNode || !is_intact_[node] ||
          (sight_.hides_anything() && derivation.of != whole_.nodes[node].action)) {
        continue;
      }
      std::erase_if(derivation.steps,
                    [&](const Derivation::Step& step) { return may_be_hidden(step.holder, node); });
      derivation.node = places_[node];
      tree_.derivations.push_back(std::move(derivation));
    }
    // Why a rule did not fire may be anything that is hidden.
    if (!sight_.hides_anything()) {
      tree_.silences = whole_.silences;
    }
  }

  const ActionTree& whole_;
  const TreeSight& sight_;
  const Walked& walked_;
  ActionTree tree_;
  /// By node of the whole tree: its place in the viewer's, and whether it keeps all of its data.
  std::vector<NodeIndex> places_;
  std::vector<bool> is_intact_;
};

}  // namespace

ActionTree prune_tree(const ActionTree& tree, const TreeSight& sight, const Walked& walked,
                      const std::vector<ShownChanges::Entry>& last) {
  return TreePruner{tree, sight, walked}.prune(last);
}

}  // namespace cardtree::share
