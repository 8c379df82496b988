#include "cardtree/share.hpp"

#include "core/battle/legality.hpp"
#include "core/battle/shared_battle.hpp"
#include "core/share/tree_walk.hpp"

namespace cardtree {
namespace share {
namespace {

std::vector<CardId> options_of(const Battle& whole, Viewer viewer) {
  std::vector<CardId> cards;
  if (const Choice* choice = whole.choice(); choice != nullptr && viewer.seat == choice->hero) {
    for (const Choice::Option& option : choice->options) {
      if (option.card) {
        cards.push_back(*option.card);
      }
    }
  }
  return cards;
}

/// Takes what is hidden out of the snapshot from before a battle's start. Its cards keep their ids,
/// since they are numbered pile by pile.
Snapshot share_of_setup(Snapshot snapshot, const TreeSight& sight) {
  const rules::Program& program = sight.program();
  rules::drop_hidden(snapshot.variables, program, sight.of({}), rules::On::battle);
  for (const Side side : {Side::hero, Side::enemy}) {
    UnitId id{side, 0};
    for (Snapshot::Unit& unit : side == Side::hero ? snapshot.heroes : snapshot.enemies) {
      rules::drop_hidden(unit.variables, program, sight.of(id), rules::On::unit);
      ++id.index;
    }
  }
  for (Snapshot::Card& card : snapshot.cards) {
    if (!sight.sees(card)) {
      card = {&hidden_card(), card.owner, card.zone};
    }
    rules::drop_hidden(card.variables, program, sight.of(card.owner), rules::On::card);
  }
  return snapshot;
}

/// With no tree to follow: a card in sight keeps its id, and the others get the rest pile by pile.
std::vector<CardId> ids_by_pile(const Battle& whole, const TreeSight& sight, Viewer viewer) {
  const Snapshot snapshot = whole.snapshot();
  const std::vector<CardId> options = options_of(whole, viewer);
  std::vector<CardId> ids;
  std::vector<CardId> spare;
  for (const Snapshot::Card& card : snapshot.cards) {
    const CardId id = ids.emplace_back(static_cast<CardId>(ids.size()));
    if (!sight.sees(card) && std::ranges::count(options, id) == 0) {
      spare.push_back(id);
    }
  }
  std::vector<CardId> hidden = spare;
  std::ranges::sort(hidden, {}, [&](CardId id) {
    return std::tuple{snapshot.card(id)->owner, snapshot.card(id)->zone, id};
  });
  for (std::size_t place = 0; place < hidden.size(); ++place) {
    ids[static_cast<std::size_t>(hidden[place])] = spare[place];
  }
  return ids;
}

Battle battle_with_ids(const Battle& whole, Viewer viewer, const std::vector<CardId>& ids) {
  std::vector<rules::Card> numbers{rules::kNoCard};
  for (const CardId id : ids) {
    numbers.push_back(rules::as_card(static_cast<rules::Value>(id) + 1));
  }
  return rules::shared_battle(whole, viewer, numbers);
}

/// What one command leads to, for one viewer.
struct Followed {
  Battle battle;
  std::vector<CardId> ids{};
  ActionTree tree{};
  /// The cards that moved or came into sight, by the whole battle's ids.
  std::map<CardId, Glimpse> glimpses{};
};

/// `start` holds the viewer's share from before the tree, as `sight` allows it.
Followed follow_tree(const ShownChanges& start, const TreeSight& sight, const ActionTree& tree,
                     const Battle& after, Viewer viewer) {
  ShownChanges shown = start;
  Walked walked = walk_tree(tree, sight, shown, {});
  // Showing one card can bring the rule of another into the open.
  for (std::set<NodeIndex> sprung; !walked.sprung.empty();) {
    sprung.merge(walked.sprung);
    shown = start;
    walked = walk_tree(tree, sight, shown, sprung);
  }
  const TreeSight sight_after{viewer, {&after}};
  shown.review_cards(sight_after, options_of(after, viewer));
  Battle battle = battle_with_ids(after, viewer, shown.ids());
  shown.catch_up_with(battle.snapshot());
  return {std::move(battle), shown.ids(), prune_tree(tree, sight, walked, shown.take()),
          std::move(walked.nodes.front().cards)};
}

/// The copy that a legal `play` plays.
std::optional<CardId> copy_played(const Battle& battle, const Command& command) {
  if (command.kind != Command::Kind::play) {
    return std::nullopt;
  }
  const Result<rules::Order> order = rules::check_command(battle.match(), command);
  return order && order->card != rules::kNoCard ? std::optional{rules::public_id(order->card)}
                                                : std::nullopt;
}

}  // namespace
}  // namespace share

Share::Share(const Opening& opening, Viewer viewer)
    : viewer_(viewer), opening_(opening), battle_(opening.battle) {
  if (!rules::holds_secrets(opening.battle)) {
    battle_.resample(0);
    opening_.battle = battle_;
    return;
  }
  const share::TreeSight sight{viewer, {&opening.battle}};
  whole_ = opening.battle;
  if (opening.tree.nodes.empty()) {
    ids_ = share::ids_by_pile(opening.battle, sight, viewer);
    opening_.battle = battle_ = share::battle_with_ids(opening.battle, viewer, ids_);
    opening_.before = battle_.snapshot();
    return;
  }
  opening_.before = share::share_of_setup(opening.before, sight);
  for (std::size_t card = 0; card < opening.before.cards.size(); ++card) {
    ids_.push_back(static_cast<CardId>(card));
  }
  share::Followed followed = share::follow_tree({sight, opening.before, opening_.before, ids_},
                                                sight, opening.tree, opening.battle, viewer);
  ids_ = std::move(followed.ids);
  opening_.tree = std::move(followed.tree);
  opening_.battle = battle_ = std::move(followed.battle);
}

Share::Step Share::follow(const Command& command, ActionTree tree, const Battle& after) {
  if (!whole_) {
    battle_ = after;
    battle_.resample(0);
    return {command, std::move(tree)};
  }
  if (tree.nodes.empty()) {
    tree = *Battle{*whole_}.apply(command);
  }
  const share::TreeSight sight{viewer_, {&*whole_, &after}};
  share::ShownChanges start{sight, whole_->snapshot(), battle_.snapshot(), ids_};
  start.review_cards(sight, share::options_of(*whole_, viewer_));
  share::Followed followed = share::follow_tree(start, sight, tree, after, viewer_);

  Step step{command, std::move(followed.tree)};
  const auto glimpse_of = [&](CardId card) -> std::optional<share::Glimpse> {
    if (const Snapshot::Card* shown = start.shown_card(card); !shown->is_hidden()) {
      return share::Glimpse{start.id_of(card), shown->definition};
    }
    const auto found = followed.glimpses.find(card);
    return found != followed.glimpses.end() ? std::optional{found->second} : std::nullopt;
  };
  if (const std::optional<CardId> copy = share::copy_played(*whole_, command)) {
    const std::optional<share::Glimpse> played = glimpse_of(*copy);
    if (!played || played->is_hidden()) {
      step.command = {.kind = command.kind, .hero = command.hero, .card = hidden_card().id};
    }
    std::erase_if(step.command.targets, [&](const Target& target) {
      return std::holds_alternative<CardId>(target) && !glimpse_of(std::get<CardId>(target));
    });
    for (Target& target : step.command.targets) {
      if (auto* card = std::get_if<CardId>(&target)) {
        *card = glimpse_of(*card).value_or(share::Glimpse{}).id;
      }
    }
    step.command.copy = played ? std::optional{played->id} : std::nullopt;
  } else if (command.kind == Command::Kind::sandbox && sight.hides_anything()) {
    step.command.effect = Json::array();
  } else if (!rules::sees_choice(*whole_, viewer_)) {
    step.command.picks.clear();
    step.tree.nodes.front().subject = nullptr;
  }
  whole_ = after;
  ids_ = std::move(followed.ids);
  battle_ = std::move(followed.battle);
  return step;
}

Result<Command> Share::resolve(const Command& command) const {
  if (const Result<void> allowed = battle_.allows(command); !allowed) {
    return allowed.errors();
  }
  if (!whole_) {
    return command;
  }
  const auto whole_id = [&](CardId card) {
    return static_cast<CardId>(std::ranges::find(ids_, card) - ids_.begin());
  };
  Command resolved = command;
  if (const std::optional<CardId> copy = share::copy_played(battle_, command)) {
    resolved.copy = whole_id(*copy);
  }
  for (Target& target : resolved.targets) {
    if (auto* card = std::get_if<CardId>(&target)) {
      *card = whole_id(*card);
    }
  }
  if (!whole_->allows(resolved)) {
    return Diagnostic{"something that you cannot see forbids it"};
  }
  return resolved;
}

}  // namespace cardtree
