#include "view/ui/hud/hud_cache.hpp"

#include <algorithm>
#include <utility>

#include "core/base/capitals.hpp"
#include "core/base/utf8.hpp"
#include "core/battle/preview.hpp"
#include "core/output/captions.hpp"
#include "view/ui/hud/sides.hpp"

namespace cardtree::gui {
namespace {

/// The least time for which a move's name is shown.
constexpr Millis kMoveLabelMs = 700;

/// While a tree plays, cards keep the numbers that they had, so that none changes before its cause.
const Battle& battle_for_card(const Scene& scene, CardId card) {
  const Animator& animator = scene.animator;
  if (!animator.busy() || animator.current_tree() == 0) {
    return scene.after;
  }
  const Snapshot& earlier = animator.after(animator.current_tree() - 1);
  const bool known_earlier = earlier.card(card) != nullptr && earlier.turn == scene.shown().turn &&
                             earlier.enemies.empty() == scene.shown().enemies.empty();
  return known_earlier ? scene.before : scene.after;
}

}  // namespace

void HudCache::follow(const Scene& scene) {
  const Animator& animator = scene.animator;
  const decltype(key_) key{&animator, animator.current_tree(), animator.end(), animator.busy(),
                           scene.shown().turn};
  if (key == key_) {
    return;
  }
  key_ = key;
  std::erase_if(faces_, [](const auto& entry) { return !entry.second.checked; });
  for (auto& [card, written] : faces_) {
    written.checked = false;
  }
  playable_.clear();
  terms_.clear();
  intents_.clear();
  threats_.reset();
  counters_.clear();
  turn_ = writer_.ui("ui.turn", {{"n", std::to_string(std::max(1, scene.shown().turn))}});
  run_ = scene.after.run();
  read_encounter(scene);
  read_tree(scene);
}

void HudCache::read_encounter(const Scene& scene) {
  const Encounter& encounter = scene.after.encounter();
  const Looks& looks = scene.animator.looks();
  title_ = encounter.battle() != nullptr ? writer_.name(*encounter.battle()) : "";
  piles_.clear();
  resources_.clear();
  badge_variables_.clear();
  turn_order_ = nullptr;
  for (const Definition* definition : encounter.definitions()) {
    if (definition->section == Section::variables) {
      const Definition& own = view::own_version(looks, *definition);
      if (own.body["badge"].boolean().value_or(false)) {
        badge_variables_.push_back(&own);
      }
      turn_order_ = own.body["turn_order"].boolean().value_or(false) ? definition : turn_order_;
    }
    if (definition->section == Section::zones) {
      if (view::PileStyle style = scene.theme().pile(*definition); style.shown) {
        if (style.icon == nullptr &&
            view::own_version(looks, *definition).body["look"]["icon"].is_string()) {
          style.icon = view::icon_of(looks, *definition);
        }
        for (const char* name : {definition->id.c_str(), "pile"}) {
          style.icon = style.icon != nullptr ? style.icon : view::icon_named(looks, name);
        }
        piles_.push_back({definition, style});
      }
    } else if (definition->section == Section::variables &&
               definition->body["on"].text() != "card") {
      if (view::ResourceStyle style = scene.theme().resource(*definition); style.shown) {
        style.icon = style.icon != nullptr ? style.icon : view::icon_of(looks, *definition);
        resources_.push_back({definition, style});
      }
    }
  }
}

void HudCache::read_tree(const Scene& scene) {
  const Animator& animator = scene.animator;
  played_at_.clear();
  move_labels_.clear();
  planned_at_.clear();
  passes_turn_ = false;
  hp_losses_.clear();
  if (animator.tree_count() == 0) {
    return;
  }
  const std::size_t place = animator.current_tree();
  const ActionTree& tree = animator.tree(place);
  const Timeline& timeline = animator.timeline(place);
  const Millis origin = animator.start_of(place);
  for (std::size_t i = 0; i < tree.changes.size(); ++i) {
    const Change& change = tree.changes[i];
    if (change.kind == Change::Kind::intent) {
      planned_at_[*change.unit] = origin + timeline.shown_at[i];
    } else if (change.kind == Change::Kind::unit_value && change.field == "hp" &&
               change.to < change.from &&
               tree.nodes[change.node].action->full_id != "std:leave_battle") {
      hp_losses_.push_back({*change.unit, origin + timeline.shown_at[i], change.from});
    }
  }
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const Node& node = tree.nodes[i];
    const Timeline::Node& times = timeline.nodes[i];
    const std::string& action = node.action->full_id;
    if (action == "std:cast" && !node.move.empty() && node.source) {
      move_labels_.push_back({*node.source, origin + times.start,
                              origin + std::max(times.end, times.start + kMoveLabelMs),
                              writer_.intent(scene.after, *node.source, node.move).name});
    } else if (action == "std:cast" && node.card && animator.busy()) {
      for (const UnitId target : tree.targets(static_cast<NodeIndex>(i))) {
        played_at_.try_emplace(*node.card, target);
      }
    } else if (action == "std:activate" && node.subject != nullptr && node.source &&
               seat_of(scene.after.encounter(), *node.source)) {
      move_labels_.push_back({*node.source, origin + times.start,
                              origin + std::max(times.end, times.start + kMoveLabelMs),
                              name(*node.subject)});
    } else if (action == "std:hero_turn" || action == "std:enemy_phase" ||
               action == "std:open_turn") {
      passes_turn_ = true;
    }
  }
}

FaceMaker HudCache::faces(const Scene& scene) const {
  return {writer_, scene.animator.looks(), scene.after.encounter().content()};
}

const std::string& HudCache::ui(std::string_view group, std::string_view name) {
  const auto [entry, is_new] =
      ui_.try_emplace("ui." + std::string{group} + "." + std::string{name});
  if (is_new) {
    entry->second = writer_.ui(entry->first);
  }
  return entry->second;
}

const std::string& HudCache::name(const Definition& definition) {
  const auto [entry, is_new] = names_.try_emplace(&definition);
  if (is_new) {
    entry->second = with_capital(writer_.name(definition), writer_.language());
  }
  return entry->second;
}

const Text& HudCache::describe(const Definition& definition) {
  const auto [entry, is_new] = descriptions_.try_emplace({&definition, std::nullopt});
  if (is_new) {
    entry->second = writer_.describe(definition);
  }
  return entry->second;
}

const Text& HudCache::describe(const Snapshot::Status& status) {
  const auto [entry, is_new] = descriptions_.try_emplace({status.definition, status.stacks});
  if (is_new) {
    entry->second = writer_.describe(status);
  }
  return entry->second;
}

const CardFace& HudCache::printed(const Scene& scene, const Snapshot::Card& card) {
  Snapshot::Card anywhere = card;
  anywhere.zone.clear();
  for (auto [known, end] = printed_.equal_range(card.definition); known != end; ++known) {
    if (known->second.first == anywhere) {
      return known->second.second;
    }
  }
  return printed_.emplace(card.definition, std::pair{std::move(anywhere), faces(scene).of(card)})
      ->second.second;
}

const CardFace& HudCache::face(const Scene& scene, CardId card, std::vector<Target> targets) {
  const Snapshot::Card& copy = *scene.shown().card(card);
  if (copy.is_hidden()) {
    return printed(scene, copy);
  }
  Written& written = faces_[{card, targets, copy.level}];
  if (std::exchange(written.checked, true)) {
    return written.face;
  }
  // Writing costs far more than a preview, and most commands change no card's numbers.
  const Battle& battle = battle_for_card(scene, card);
  const Snapshot known = battle.snapshot();
  const Snapshot::Card& described = known.card(card) != nullptr ? *known.card(card) : copy;
  if (described.definition != copy.definition) {
    // That battle has only its back.
    written = {.face = printed(scene, copy), .checked = true};
    return written.face;
  }
  if (targets.empty()) {
    const auto played = played_at_.find(card);
    targets = played != played_at_.end() ? std::vector<Target>{played->second}
                                         : only_target(battle, card);
  }
  decltype(written.numbers) numbers{{nullptr, 0, battle.cost(card).result, 0, false}};
  for (const rules::PlayTerms::Cost& cost : rules::terms_of(battle, card).costs) {
    numbers.emplace_back(nullptr, 0, cost.amount, 0, cost.can_pay);
  }
  const Preview preview = battle.preview(play_command(battle, scene.shown(), card, targets));
  for (const auto* some : {&preview.numbers, &preview.others, &preview.unknown}) {
    for (const Preview::Number& number : *some) {
      numbers.emplace_back(number.effect, number.base, number.value, number.times,
                           some == &preview.unknown);
    }
  }
  if (written.copy != described || written.numbers != numbers) {
    written = {described, std::move(numbers), faces(scene).live(copy, card, battle, targets), true};
  }
  return written.face;
}

bool HudCache::playable(const Scene& scene, CardId card) {
  const auto [entry, is_new] = playable_.try_emplace(card);
  if (is_new) {
    const Command play = play_command(scene.after, scene.shown(), card);
    entry->second = static_cast<bool>(scene.after.allows(with_any_targets(scene.after, play)));
  }
  return entry->second;
}

const rules::PlayTerms& HudCache::terms(const Scene& scene, CardId card) {
  const auto [entry, is_new] = terms_.try_emplace(card);
  if (is_new) {
    entry->second = rules::terms_of(scene.after, card);
  }
  return entry->second;
}

const Intent& HudCache::intent(const Scene& scene, UnitId unit) {
  const auto planned = planned_at_.find(unit);
  const bool is_current = !scene.animator.busy() ||
                          (planned != planned_at_.end() && planned->second <= scene.animator.now());
  const auto [entry, is_new] = intents_.try_emplace({unit, is_current});
  if (is_new) {
    entry->second = writer_.intent(is_current ? scene.after : scene.before, unit);
  }
  return entry->second;
}

const HudCache::Threat* HudCache::threat(const Scene& scene, UnitId hero) {
  if (!threats_) {
    threats_.emplace();
    if (scene.between_battles() || (run_ && run_->stage != RunStage::battle)) {
      return nullptr;
    }
    const bool is_busy = scene.animator.busy();
    const rules::Match& match = (is_busy ? scene.before : scene.after).match();
    if (is_busy && (passes_turn_ || !move_labels_.empty())) {
      return nullptr;
    }
    for (const auto& [unit, incoming] : rules::forecast_turn(match).incoming) {
      const std::string certain = std::to_string(incoming.damage);
      const std::string open = incoming.damage > 0 ? certain + "+X" : "X";
      (*threats_)[match.state().public_id(unit)] = {
          incoming.may_grow ? open : certain, incoming_text(writer_, incoming),
          incoming.unblocked == 0 && !incoming.may_grow,
          incoming.unblocked >= match.state().unit(unit, rules::kHp)};
    }
  }
  const auto found = threats_->find(hero);
  return found == threats_->end() ? nullptr : &found->second;
}

std::optional<rules::Counter> HudCache::counter(const Scene& scene, CardId card) {
  const auto [entry, is_new] = counters_.try_emplace(card);
  if (is_new) {
    entry->second = rules::counter_on(battle_for_card(scene, card), card);
  }
  return entry->second;
}

}  // namespace cardtree::gui
