#include "core/share/shown_changes.hpp"

#include <cassert>

namespace cardtree::share {
namespace {

using rules::On;

/// The name as the program keeps it, since a change holds only a view of it.
std::string_view lasting_variable(const rules::Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.variables, name, &rules::Variable::shown_as);
  return found != program.variables.end() ? found->shown_as : "";
}

std::string_view lasting_zone(const rules::Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.zones, name, &rules::Zone::shown_as);
  return found != program.zones.end() ? found->shown_as : "";
}

std::string_view lasting_move(const rules::Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.move_names, name, &rules::MoveName::text);
  return found != program.move_names.end() ? found->text : "";
}

}  // namespace

ShownChanges::ShownChanges(const TreeSight& sight, Snapshot whole, Snapshot shown,
                           std::vector<CardId> ids)
    : sight_(&sight), whole_(std::move(whole)), shown_(std::move(shown)), ids_(std::move(ids)) {
  assert(ids_.size() == whole_.cards.size() && ids_.size() == shown_.cards.size());
}

const Snapshot::Card* ShownChanges::shown_card(CardId card) const {
  return static_cast<std::size_t>(card) < ids_.size() ? shown_.card(id_of(card)) : nullptr;
}

void ShownChanges::add(Change change, std::optional<CardId> card) {
  if (card) {
    change.card = id_of(*card);
  }
  shown_.apply(change);
  entries_.push_back({change, card});
}

bool ShownChanges::should_see(CardId card) const {
  return looked_at_.contains(card) || sight_->sees(*whole_.card(card));
}

bool ShownChanges::is_visible(const Change& change, On on) const {
  return !sight_->hides_variable(on, change.unit, change.field) &&
         !sight_->holds_a_card(on, change.field);
}

void ShownChanges::single_out(CardId card) {
  const Snapshot::Card& hidden = *shown_card(card);
  if (sight_->knows_order(hidden.owner, hidden.zone)) {
    return;
  }
  CardId highest = id_of(card);
  for (const CardId other : shown_.unit(hidden.owner)->zone(hidden.zone)) {
    highest = shown_.card(other)->is_hidden() ? std::max(highest, other) : highest;
  }
  std::swap(*std::ranges::find(ids_, highest), ids_[static_cast<std::size_t>(card)]);
}

void ShownChanges::show(CardId card) {
  single_out(card);
  const Snapshot::Card& face = *whole_.card(card);
  const UnitId owner = shown_card(card)->owner;
  const auto give = [&](Change::Kind kind, std::string_view field, const Definition* subject,
                        int value) {
    add({.kind = kind, .unit = owner, .to = value, .field = field, .subject = subject}, card);
  };
  give(Change::Kind::card_face, "face", face.definition, 1);
  if (face.level != 0) {
    give(Change::Kind::card_value, "level", nullptr, face.level);
  }
  for (const Definition* keyword : face.keywords) {
    give(Change::Kind::card_keyword, keyword->id, keyword, 1);
  }
  for (const Definition* part : face.parts) {
    give(Change::Kind::card_part, "part", part, 1);
  }
  for (const auto& [name, value] : face.variables) {
    if (is_visible({.unit = face.owner, .field = name}, On::card)) {
      give(Change::Kind::card_value, lasting_variable(sight_->program(), name), nullptr, value);
    }
  }
}

void ShownChanges::hide(CardId card) {
  add({.kind = Change::Kind::card_face,
       .unit = shown_card(card)->owner,
       .from = 1,
       .field = "face",
       .subject = &hidden_card()},
      card);
}

void ShownChanges::look_at(CardId card) {
  if (shown_card(card) != nullptr) {
    looked_at_.insert(card);
    if (shown_card(card)->is_hidden()) {
      show(card);
    }
  }
}

void ShownChanges::stop_looking() {
  if (!looked_at_.empty()) {
    review_cards(*sight_, {});
  }
}

void ShownChanges::review_cards(const TreeSight& sight, std::span<const CardId> looked_at) {
  sight_ = &sight;
  looked_at_ = {looked_at.begin(), looked_at.end()};
  std::vector<CardId> leaving;
  std::vector<CardId> coming;
  for (std::size_t index = 0; index < ids_.size(); ++index) {
    const auto card = static_cast<CardId>(index);
    if (const bool is_hidden = shown_card(card)->is_hidden(); is_hidden == should_see(card)) {
      (is_hidden ? coming : leaving).push_back(card);
    }
  }
  // Neither order may follow the whole battle's ids, which follow the deck lists.
  std::ranges::sort(leaving, {}, [&](CardId card) { return id_of(card); });
  std::ranges::sort(coming, {}, [&](CardId card) {
    const Snapshot::Card& face = *whole_.card(card);
    return std::tuple_cat(
        std::tie(face.owner, face.zone, face.definition->full_id, face.level, face.variables),
        std::tuple{card});
  });
  for (const CardId card : leaving) {
    hide(card);
  }
  for (const CardId card : coming) {
    show(card);
  }
}

void ShownChanges::follow_move(const Change& change) {
  const CardId card = change.card.value_or(CardId{});
  const UnitId owner = change.unit.value_or(UnitId{});
  looked_at_.erase(card);
  const bool will_be_seen = should_see(card);
  const bool is_ordered = sight_->knows_order(owner, change.to_name);
  Change move = change;
  if (const Snapshot::Card* before = shown_card(card); before == nullptr) {
    ids_.push_back(card);
    move.subject = will_be_seen ? change.subject : &hidden_card();
  } else if (before->is_hidden() && will_be_seen) {
    show(card);
  } else if (before->is_hidden()) {
    if (before->owner == owner && before->zone == change.to_name && !is_ordered) {
      return;
    }
    single_out(card);
    move.subject = &hidden_card();
  }
  if (!is_ordered) {
    move.to = -1;
  } else if (move.to < 0) {
    // The tree does not say where in a secret zone. `catch_up_with` corrects it.
    move.to = static_cast<int>(shown_.unit(owner)->zone(change.to_name).size());
  }
  add(move, card);
  if (!will_be_seen && !shown_card(card)->is_hidden()) {
    hide(card);
  }
}

void ShownChanges::follow_card_change(const Change& change) {
  const CardId card = change.card.value_or(CardId{});
  if (shown_card(card)->is_hidden()) {
    if (should_see(card)) {
      show(card);
    }
  } else if (!should_see(card)) {
    hide(card);
  } else if (change.kind != Change::Kind::card_value || is_visible(change, On::card)) {
    add(change, card);
  }
}

void ShownChanges::follow(const Change& change) {
  using Kind = Change::Kind;
  whole_.apply(change);
  if (change.kind == Kind::scene && change.field == "clear") {
    ids_.clear();
    looked_at_.clear();
  }
  if (change.kind == Kind::card_move) {
    follow_move(change);
  } else if (change.card) {
    follow_card_change(change);
  } else if ((change.kind != Kind::unit_value || is_visible(change, On::unit)) &&
             (change.kind != Kind::battle_value || is_visible(change, On::battle)) &&
             (change.kind != Kind::intent || !sight_->of(change.unit).hides_intent)) {
    add(change);
  }
}

void ShownChanges::catch_up_values(const Change& model, Variables from, const Variables& to) {
  for (const auto& [name, value] : to) {
    from.try_emplace(name, 0);
  }
  for (const auto& [name, value] : from) {
    const auto wanted = to.find(name);
    Change change = model;
    change.from = value;
    change.to = wanted != to.end() ? wanted->second : 0;
    if (change.from != change.to) {
      change.field = lasting_variable(sight_->program(), name);
      add(change);
    }
  }
}

void ShownChanges::catch_up_unit(UnitId id, const Snapshot::Unit& target) {
  const rules::Program& program = sight_->program();
  const Snapshot::Unit& unit = *shown_.unit(id);
  catch_up_values({.kind = Change::Kind::unit_value, .unit = id}, unit.variables, target.variables);
  if (unit.intent != target.intent || unit.aim != target.aim) {
    add({.kind = Change::Kind::intent,
         .unit = id,
         .from = unit.aim,
         .to = target.aim,
         .field = "intent",
         .from_name = lasting_move(program, unit.intent),
         .to_name = lasting_move(program, target.intent)});
  }
  for (const auto& [zone, cards] : target.zones) {
    assert(unit.zone(zone).size() == cards.size());
    for (std::size_t place = 0; place < cards.size(); ++place) {
      if (unit.zone(zone).at(place) != cards[place]) {
        add({.kind = Change::Kind::card_move,
             .unit = id,
             .card = cards[place],
             .to = static_cast<int>(place),
             .field = "zone",
             .subject = shown_.card(cards[place])->definition,
             .from_name = lasting_zone(program, zone),
             .to_name = lasting_zone(program, zone)});
      }
    }
  }
}

void ShownChanges::catch_up_with(const Snapshot& target) {
  for (const Side side : {Side::hero, Side::enemy}) {
    UnitId id{side, 0};
    for (const Snapshot::Unit& unit : side == Side::hero ? target.heroes : target.enemies) {
      catch_up_unit(id, unit);
      ++id.index;
    }
  }
  for (std::size_t index = 0; index < target.cards.size(); ++index) {
    const Snapshot::Card& card = target.cards[index];
    catch_up_values(
        {.kind = Change::Kind::card_value, .unit = card.owner, .card = static_cast<CardId>(index)},
        shown_.cards.at(index).variables, card.variables);
  }
  catch_up_values({.kind = Change::Kind::battle_value}, shown_.variables, target.variables);
}

}  // namespace cardtree::share
