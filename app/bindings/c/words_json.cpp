#include "app/bindings/c/words_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/bindings/c/battle_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "core/output/captions.hpp"
#include "core/output/description.hpp"
#include "core/output/write_tree.hpp"
#include "view/stage/intent_icons.hpp"

namespace cardtree::c_api {
namespace {

template <typename Targets>
Json targets_json(const Targets& targets) {
  Json names = Json::array();
  for (const auto& target : targets) {
    names.push(to_string(target));
  }
  return names;
}

Json numbers_json(const Preview& preview) {
  Json numbers = Json::array();
  for (const auto* list : {&preview.numbers, &preview.unknown}) {
    const bool is_known = list == &preview.numbers;
    for (const Preview::Number& number : *list) {
      numbers.push(
          Json::object({{"action", number.action != nullptr ? Json{number.action->id} : Json{}},
                        {"name", number.name},
                        {"base", is_known ? Json{number.base} : Json{}},
                        {"value", is_known ? Json{number.value} : Json{}},
                        {"times", number.times},
                        {"by_chance", number.by_chance}}));
    }
  }
  return numbers;
}

const Snapshot::Card& previewed_card(const Snapshot& snapshot, const Command& play) {
  if (play.kind != Command::Kind::play || !play.copy) {
    throw Failure{CARDTREE_BAD_INPUT,
                  R"(a preview needs a play that names its copy, such as "play slash#7")"};
  }
  const Snapshot::Card* card = snapshot.card(*play.copy);
  if (card == nullptr || card->definition == nullptr || card->is_hidden() || card->zone.empty() ||
      (card->definition->id != play.card && card->definition->full_id != play.card)) {
    throw Failure{CARDTREE_REFUSED, fmt::format("there is no {}#{} in sight", play.card,
                                                static_cast<int>(*play.copy))};
  }
  return *card;
}

void check_targets(const Battle& seen, const Command& play) {
  Command so_far = play;
  so_far.target.reset();
  so_far.targets.clear();
  for (const Target& target : play.all_targets()) {
    if (std::ranges::count(seen.next_targets(so_far), target) == 0) {
      throw Failure{CARDTREE_REFUSED,
                    fmt::format("{} cannot be aimed at {}", play.card, to_string(target))};
    }
    so_far.add_target(target);
  }
}

/// Why the play could not be made, whichever targets it is still given.
std::optional<std::string> refusal_of_any_aim(const Battle& seen, const Command& play) {
  Command aimed = play;
  for (auto next = seen.next_targets(aimed); !next.empty(); next = seen.next_targets(aimed)) {
    aimed.add_target(next.front());
  }
  const std::optional<std::string> refusal = refusal_of(seen, aimed);
  const std::vector<Target> given = play.all_targets();
  const auto completes = [&](const Command& legal) {
    return legal.copy == play.copy &&
           std::ranges::mismatch(given, legal.all_targets()).in1 == given.end();
  };
  const bool has_other_aim =
      refusal && aimed != play && std::ranges::any_of(seen.legal_commands(play.hero), completes);
  return has_other_aim ? std::nullopt : refusal;
}

Caption option_caption(const Snapshot& snapshot, const Choice::Option& option,
                       const Writer& writer) {
  Caption caption{
      .kind = "option", .name = to_string(writer.describe(option)), .subject = option.definition};
  if (const Snapshot::Card* card = option.card ? snapshot.card(*option.card) : nullptr) {
    caption.text = to_string(writer.describe(*card));
    caption.subject = card->definition;
  } else if (option.definition != nullptr) {
    caption.text = to_string(writer.describe(*option.definition));
  }
  return caption;
}

void add_choice_captions(std::vector<Caption>& all, const Battle& seen, const Snapshot& snapshot,
                         const Writer& writer) {
  const Choice* choice = seen.choice();
  if (choice == nullptr) {
    return;
  }
  // A run's reward is asked for after the battle, which then has no captions.
  if (all.empty()) {
    all.push_back(choice_caption(seen, writer));
  }
  const UnitId chooser = all.back().unit;
  for (const Choice::Option& option : choice->options) {
    all.emplace_back(option_caption(snapshot, option, writer)).unit = chooser;
  }
}

void add_unit_captions(std::vector<Caption>& all, const Snapshot& snapshot, const Writer& writer) {
  for (const auto* row : {&snapshot.hero_row, &snapshot.enemy_row}) {
    for (const UnitId unit : *row) {
      all.push_back({.unit = unit,
                     .kind = "unit",
                     .name = writer.name(snapshot, unit),
                     .subject = snapshot.unit(unit)->definition});
    }
  }
}

void add_intent(Json& caption, const Intent& intent) {
  caption.set("kinds", kinds_json(intent));
  Json& icons = caption.set("icons", Json::array());
  for (const Intent::Kind kind : intent.kinds) {
    icons.push(view::icon_name(kind));
  }
  caption.set("amount", to_string(intent.amount));
}

}  // namespace

Json spans_json(const Text& text) {
  constexpr std::array kKinds{"plain", "number", "raised", "lowered", "keyword"};
  Json spans = Json::array();
  for (const Span& span : text) {
    Json& json = spans.push(Json::object(
        {{"kind", kKinds.at(static_cast<std::size_t>(span.kind))}, {"text", span.text}}));
    if (span.subject != nullptr) {
      json.set("subject", output::definition_json(*span.subject));
    }
  }
  return spans;
}

Json preview_json(const Battle& seen, const Command& play, const Writer& writer) {
  const Snapshot snapshot = seen.snapshot();
  const Snapshot::Card& card = previewed_card(snapshot, play);
  check_targets(seen, play);
  const Text text = writer.describe(seen, play);
  const Preview preview = seen.preview(play);
  const std::optional<std::string> refusal = refusal_of_any_aim(seen, play);
  return Json::object({{"card", static_cast<int>(*play.copy)},
                       {"id", card.definition->id},
                       {"name", writer.name(card)},
                       {"text", to_string(text)},
                       {"spans", spans_json(text)},
                       {"cost", seen.cost(*play.copy).result},
                       {"numbers", numbers_json(preview)},
                       {"targets", targets_json(preview.targets)},
                       {"next_targets", targets_json(seen.next_targets(play))},
                       {"refusal", refusal ? Json{*refusal} : Json{}}});
}

Json captions_json(const Battle& seen, const Writer& writer) {
  const Snapshot snapshot = seen.snapshot();
  std::vector<Caption> all = captions(seen, writer);
  add_choice_captions(all, seen, snapshot, writer);
  add_unit_captions(all, snapshot, writer);
  Json json = to_json(all);
  for (std::size_t place = 0; place < all.size(); ++place) {
    const Caption& caption = all[place];
    Json& entry = json.items()[place];
    if (caption.subject != nullptr) {
      entry.set("id", caption.subject->id);
      entry.set("full_id", caption.subject->full_id);
      entry.set("section", to_string(caption.subject->section));
    }
    if (caption.kind == "intent") {
      add_intent(entry, writer.intent(seen, caption.unit));
    }
  }
  return json;
}

}  // namespace cardtree::c_api
