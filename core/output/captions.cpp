#include "core/output/captions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/battle/counters.hpp"
#include "core/battle/preview.hpp"
#include "core/model/instances.hpp"

namespace cardtree::output {
namespace {

Caption card_caption(const Battle& battle, const Writer& writer, const Snapshot::Card& card,
                     CardId copy) {
  const std::vector<UnitId> targets = battle.targets(copy);
  const auto target = targets.empty() ? std::nullopt : std::optional{targets.front()};
  Caption caption{card.owner, card.zone, card.definition->id, writer.name(card),
                  to_string(writer.describe(battle, copy, target))};
  caption.subject = card.definition;
  if (card.zone == "hand") {
    caption.cost = battle.cost(copy).result;
  }
  if (const std::optional<rules::Counter> counter = rules::counter_on(battle, copy)) {
    caption.counter = fmt::format("{}/{}", counter->count, counter->every);
  }
  return caption;
}

void add_captions(std::vector<Caption>& all, const Battle& battle, const Writer& writer,
                  const Snapshot& snapshot, UnitId id) {
  const Snapshot::Unit& unit = *snapshot.unit(id);
  if (unit.dead || unit.gone) {
    return;
  }
  if (!unit.intent.empty()) {
    const Intent intent = writer.intent(battle, id);
    all.push_back({id, "intent", unit.intent, intent.name, to_string(intent.text), std::nullopt,
                   intent.targets});
  }
  for (const auto& [status, instance] : shown_statuses(snapshot, unit)) {
    all.push_back({id, "status", status.definition->id, writer.name(*status.definition),
                   to_string(writer.describe(status))});
    all.back().subject = status.definition;
  }
  for (const char* zone : {"hand", "relics", "potions"}) {
    for (const CardId copy : unit.zone(zone)) {
      if (snapshot.card(copy)->is_hidden()) {
        continue;
      }
      Caption caption = card_caption(battle, writer, *snapshot.card(copy), copy);
      if (std::ranges::find(all, caption) == all.end()) {
        all.push_back(std::move(caption));
      }
    }
  }
}

}  // namespace
}  // namespace cardtree::output

namespace cardtree {

std::vector<Caption> captions(const Battle& battle, const Writer& writer) {
  std::vector<Caption> all;
  const Snapshot snapshot = battle.snapshot();
  if (snapshot.outcome != Outcome::ongoing) {
    return all;
  }
  for (const auto* row : {&snapshot.hero_row, &snapshot.enemy_row}) {
    for (const UnitId unit : *row) {
      output::add_captions(all, battle, writer, snapshot, unit);
    }
  }
  for (const auto& [hero, incoming] : rules::forecast_turn(battle.match()).incoming) {
    const UnitId id = battle.match().state().public_id(hero);
    all.push_back({id, "incoming", "", writer.name(snapshot, id), incoming_text(writer, incoming)});
  }
  if (battle.choice() != nullptr) {
    all.push_back(choice_caption(battle, writer));
  }
  return all;
}

Caption choice_caption(const Battle& battle, const Writer& writer) {
  const Choice& choice = *battle.choice();
  const Definition* asker = choice.asker;
  return {.unit = battle.encounter().seat(choice.hero),
          .kind = "choice",
          .id = asker != nullptr ? asker->id : "",
          .name = asker != nullptr ? writer.name(*asker) : "",
          .text = writer.prompt(choice),
          .subject = asker};
}

std::string incoming_text(const Writer& writer, const rules::Incoming& incoming) {
  const std::string more = incoming.may_grow ? "+X" : "";
  const auto shown = [&](rules::Value amount) {
    return amount == 0 && incoming.may_grow ? "X" : std::to_string(amount) + more;
  };
  return writer.ui(incoming.unblocked < incoming.damage ? "incoming.blocked" : "incoming",
                   {{"damage", shown(incoming.damage)}, {"unblocked", shown(incoming.unblocked)}});
}

Json to_json(const std::vector<Caption>& captions) {
  Json list = Json::array();
  for (const Caption& caption : captions) {
    Json& json = list.push(Json::object({{"unit", to_string(caption.unit)},
                                         {"kind", caption.kind},
                                         {"id", caption.id},
                                         {"name", caption.name},
                                         {"text", caption.text}}));
    if (caption.cost) {
      json.set("cost", *caption.cost);
    }
    if (!caption.counter.empty()) {
      json.set("counter", caption.counter);
    }
    if (!caption.targets.empty()) {
      Json& targets = json.set("targets", Json::array());
      for (const UnitId target : caption.targets) {
        targets.push(to_string(target));
      }
    }
  }
  return list;
}

std::string to_string(const std::vector<Caption>& captions) {
  std::string text;
  for (const Caption& caption : captions) {
    std::string words = caption.text;
    std::ranges::replace(words, '\n', ' ');
    std::string name = caption.name + (caption.counter.empty() ? "" : " [" + caption.counter + "]");
    for (const UnitId target : caption.targets) {
      name += (target == caption.targets.front() ? " -> " : ", ") + to_string(target);
    }
    text += fmt::format("{:<8} {:<8} {}{}: {}\n", to_string(caption.unit), caption.kind, name,
                        caption.cost ? fmt::format(" ({})", *caption.cost) : "", words);
  }
  return text;
}

}  // namespace cardtree
