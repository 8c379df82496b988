#include "view/ui/hud/run_pages.hpp"

#include <algorithm>
#include <map>

#include "view/looks/art.hpp"
#include "view/ui/hud/pickers.hpp"

namespace cardtree::gui {
namespace {

int card_variable(const Snapshot::Card& card, std::string_view name) {
  const auto found = card.variables.find(name);
  return found == card.variables.end() ? 0 : found->second;
}

bool is_item(const Choice::Option& option) {
  return option.card || option.unit || option.definition != nullptr;
}

bool pays_for_removal(const Json& branch) {
  return std::ranges::any_of(branch["effects"].items(), [](const Json& effect) {
    return effect["spend_gold"].text() == "removal_price";
  });
}

/// Gathers the options of a page from those of a choice.
class PageOptions {
 public:
  PageOptions(const Scene& scene, HudCache& cache, const Choice& choice)
      : scene_(scene), cache_(cache), choice_(choice), hero_(scene.shown().heroes[choice.hero]) {}

  std::vector<RoomPage::Option> gather() && {
    add_wares();
    for (int index = 0; index < std::ssize(choice_.options); ++index) {
      add(choice_.options[index], index);
    }
    cards_.insert(cards_.end(), buttons_.begin(), buttons_.end());
    return std::move(cards_);
  }

 private:
  /// All that has a price is on show, even what the hero cannot pay for.
  void add_wares() {
    for (const CardId id : hero_.zone(scene_.theme().roles.offers)) {
      const Snapshot::Card& card = *scene_.shown().card(id);
      if (card_variable(card, "list_price") > 0 || card_variable(card, "price_tag") > 0) {
        wares_[id] = cards_.size();
        cards_.push_back({.face = cache_.faces(scene_).with_upgrade(card),
                          .price = card_variable(card, "price_tag")});
      }
    }
  }

  /// None for an option that stands on the page itself.
  std::optional<RoomPage::Option> button_that_opens(const Choice::Option& option) {
    const Json* branch = option.branch;
    if (branch == nullptr) {
      // A server sends no branches. A card of the deck must still not look like one on offer.
      const bool is_own = option.card && std::ranges::count(hero_.zone(scene_.theme().roles.deck),
                                                            *option.card) > 0;
      return is_own ? std::optional{RoomPage::Option{.label = cache_.ui("run", "own_card"),
                                                     .opens = true}}
                    : std::nullopt;
    }
    if (branch->find("for") == nullptr || branch->find("label") == nullptr) {
      return std::nullopt;
    }
    RoomPage::Option button{.label = cache_.writer().phrase((*branch)["label"]), .opens = true};
    if (pays_for_removal(*branch)) {
      button.price = hero_.variable("removal_price_tag");
    }
    return button;
  }

  void add(const Choice::Option& option, int index) {
    if (const std::optional<RoomPage::Option> button = button_that_opens(option)) {
      const auto [group, is_new] = groups_.try_emplace(option.branch, buttons_.size());
      if (is_new) {
        buttons_.push_back(*button);
      }
      buttons_[group->second].answers.push_back(index);
    } else if (option.card && wares_.contains(*option.card)) {
      cards_[wares_[*option.card]].answers = {index};
    } else if (is_item(option)) {
      cards_.push_back({.face = option_face(scene_, cache_, choice_, option), .answers = {index}});
    } else {
      const std::string label = to_string(cache_.writer().describe(option));
      buttons_.push_back({.label = label.empty() ? option.label : label, .answers = {index}});
    }
  }

  const Scene& scene_;
  HudCache& cache_;
  const Choice& choice_;
  const Snapshot::Unit& hero_;
  std::vector<RoomPage::Option> cards_;
  std::vector<RoomPage::Option> buttons_;
  /// Places in `cards_` and in `buttons_`.
  std::map<CardId, std::size_t> wares_;
  std::map<const Json*, std::size_t> groups_;
};

/// Whose page it is: the room's, unless a relic or the run itself asks. May be null.
const Definition* page_owner(const Scene& scene, const Choice& choice) {
  if (choice.asker != nullptr && choice.asker->section != Section::actions) {
    return choice.asker;
  }
  return scene.shown().room != nullptr ? scene.shown().room : scene.after.encounter().battle();
}

}  // namespace

std::optional<RoomPage> room_page(const Scene& scene, HudCache& cache) {
  const Choice* choice = scene.after.choice();
  const auto is_branch = [](const Choice::Option& option) {
    return option.branch != nullptr || !is_item(option);
  };
  if (choice == nullptr || !scene.between_battles() || choice->min != 1 || choice->max != 1 ||
      std::ranges::none_of(choice->options, is_branch)) {
    return std::nullopt;
  }
  const Writer& writer = cache.writer();
  RoomPage page{.prompt = choice->prompt.is_null() ? "" : writer.prompt(*choice),
                .options = PageOptions{scene, cache, *choice}.gather()};
  const Definition* owner = page_owner(scene, *choice);
  const bool is_reward = page.has_cards() && !page.options.front().price && owner != nullptr &&
                         owner->body.find("rewards") != nullptr;
  if (is_reward) {
    page.title = cache.ui("run", "rewards");
  } else if (owner != nullptr) {
    const Looks& looks = scene.animator.looks();
    page.title = cache.name(*owner);
    page.picture = view::picture_of(looks, *owner);
    if (const Json& text = view::own_version(looks, *owner).body["text"]; !text.is_null()) {
      const bool is_place = owner->section == Section::rooms || owner->section == Section::runs;
      page.text = is_place ? Text{{.text = writer.phrase(text)}} : cache.describe(*owner);
    }
  }
  if (scene.after.encounter().seats() > 1) {
    const UnitId chooser = scene.after.encounter().seat(choice->hero);
    page.title += "  ·  " + writer.name(scene.shown(), chooser);
  }
  return page;
}

Picker branch_picker(const Scene& scene, HudCache& cache, const RoomPage::Option& branch) {
  const Choice& choice = *scene.after.choice();
  Picker picker{.purpose = Picker::Purpose::choice,
                .title = branch.label,
                .answers = branch.answers,
                .min = 1,
                .max = 1,
                .exit_button = Button::close};
  if (branch.price) {
    picker.subtitle = cache.writer().ui("ui.run.costs", {{"n", std::to_string(*branch.price)}});
  }
  for (const int answer : branch.answers) {
    const Choice::Option& option = choice.options[answer];
    picker.faces.push_back(option_face(scene, cache, choice, option));
    if (!is_item(option)) {
      picker.faces.back().name = option.label;
    }
  }
  return picker;
}

MapPage map_page(const RunStatus& run) {
  MapPage map;
  scroll_map(map, run, run.place ? run.map[*run.place].floor - 3 : 0);
  return map;
}

void scroll_map(MapPage& map, const RunStatus& run, int floors) {
  const int last = run.map.empty() ? 1 : run.map.back().floor;
  map.first_floor =
      std::clamp(map.first_floor + floors, 1, std::max(1, last - MapPage::kFloorsShown + 1));
}

bool waits_for_way(const Scene& scene, const HudCache& cache) {
  return cache.run() && cache.run()->stage == RunStage::map && !scene.animator.busy() &&
         scene.after.outcome() == Outcome::ongoing && scene.after.choice() == nullptr;
}

std::string act_name(const Scene& scene, const HudCache& cache) {
  const RunStatus& run = *cache.run();
  if (const Definition* definition = scene.after.encounter().battle()) {
    const auto& acts = view::own_version(scene.animator.looks(), *definition).body["acts"].items();
    if (run.act < std::ssize(acts) && !acts[run.act]["name"].is_null()) {
      return cache.writer().phrase(acts[run.act]["name"]);
    }
  }
  return run.acts > 1 ? cache.writer().ui("ui.run.act", {{"n", std::to_string(run.act + 1)}})
                      : cache.title();
}

std::vector<Snapshot::Card> run_deck(const Scene& scene) {
  std::vector<Snapshot::Card> deck = scene.shown().cards;
  std::erase_if(deck, [&](const Snapshot::Card& card) {
    // A variable holds a hero as its index plus one.
    return card.zone == scene.theme().roles.deck ? card.owner != scene.hero_id()
                                                 : card_variable(card, "in_deck") != scene.hero + 1;
  });
  return deck;
}

}  // namespace cardtree::gui
