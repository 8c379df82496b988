#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/command.hpp"
#include "view/ui/hud/card_face.hpp"
#include "view/ui/hud/widget.hpp"

namespace cardtree::gui {

/// Options laid over the battle: a pile to browse, a choice to answer or a reward to take.
struct Picker {
  enum class Purpose : std::uint8_t { browse, choice, reward };
  static constexpr int kPageSize = 14;

  Purpose purpose = Purpose::browse;
  std::string title{};
  std::string subtitle{};
  std::vector<CardFace> faces{};
  /// One for each face when browsing a pile that cards can be played from.
  std::vector<CardId> playable{};
  /// One for each face when the options are units or tiles, which are then picked on the stage.
  std::vector<Target> on_stage{};
  /// Set if the options are those of this play's next target.
  std::optional<Command> play{};
  /// For the items of a branch: the option of the choice that each face stands for.
  std::vector<int> answers{};
  int min = 0;
  int max = 0;
  /// The button that leaves without picking, if any.
  std::optional<Button> exit_button{};

  /// In the order of picking.
  std::vector<int> picked{};
  int page = 0;
  /// Hidden, so that the player can look at the battle.
  bool peeking = false;

  [[nodiscard]] int size() const { return static_cast<int>(faces.size()); }
  [[nodiscard]] int pages() const { return std::max(1, (size() + kPageSize - 1) / kPageSize); }
  /// The option of the choice that the face at this place stands for.
  [[nodiscard]] int answer(int place) const { return answers.empty() ? place : answers[place]; }
  /// One click answers it, with no Confirm.
  [[nodiscard]] bool instant() const { return min == 1 && max == 1; }
  [[nodiscard]] bool complete() const { return std::ssize(picked) >= min; }
  [[nodiscard]] bool covers_stage() const { return on_stage.empty() && !peeking; }
};

/// What a room asks between the battles of a run: an event, a rest, a reward or a shop.
struct RoomPage {
  /// A card if it has a face, and else a button.
  struct Option {
    std::optional<CardFace> face{};
    std::string label{};
    /// The options of the choice that it stands for. None if it cannot be taken.
    std::vector<int> answers{};
    /// It opens a picker of its answers.
    bool opens = false;
    std::optional<int> price{};
  };

  std::string title{};
  Text text{};
  std::string prompt{};
  const view::SpriteFrame* picture = nullptr;
  /// The cards, then the buttons.
  std::vector<Option> options{};

  [[nodiscard]] bool has_cards() const { return !options.empty() && options.front().face; }
};

/// The map of a run's act.
struct MapPage {
  /// The most floors that are on the screen at once.
  static constexpr int kFloorsShown = 15;

  /// The run waits for a way. Otherwise the player has only opened the map to look.
  bool asks = false;
  int first_floor = 1;
};

/// A card, relic, potion or ability that the player has picked up.
struct Held {
  CardId card{};
  /// The zone that it was picked up from. It is dropped if it leaves that zone.
  std::string zone{};
  /// The options for its next target. Empty if it takes none.
  std::vector<Target> targets{};
  /// The mouse button is still down, and was pressed here.
  std::optional<Vec2> grabbed_at{};
  bool dragged = false;
  /// Its earlier targets.
  std::vector<Target> picked{};
  /// The unit whose ability it is.
  std::optional<UnitId> from{};
  /// The author's words for its next target; may be empty.
  std::string prompt{};

  [[nodiscard]] bool can_aim_at(const Target& target) const {
    return std::ranges::count(targets, target) > 0;
  }
  /// Its earlier targets, and then this one.
  [[nodiscard]] std::vector<Target> with(const std::optional<Target>& next) const {
    std::vector<Target> all = picked;
    if (next) {
      all.push_back(*next);
    }
    return all;
  }
};

/// What the HUD says about the game around the battle. The screen's owner supplies it.
struct HudInfo {
  /// Under the result; the first is the default.
  std::vector<Button> result_buttons{Button::restart};
  /// Follows the battle's name: "Battle 2 of 5".
  std::string caption{};
  /// Under the result of a win, if it wins a whole gauntlet too.
  std::string victory_text{};
  /// Shows the button that continues an earlier battle.
  bool has_save = false;
  /// If not null, a button starts this run.
  const Definition* run_to_start = nullptr;
};

/// What the battle screen shows besides the battle. The default is a player who touches nothing.
struct HudState {
  HudInfo info{};
  /// Under the pointer, or where the arrow keys have got to.
  Widget focus{};
  /// None while the keyboard is in use.
  std::optional<Vec2> pointer{};
  /// The pointer is a finger, and where its slide began if it is sliding.
  bool by_touch = false;
  std::optional<Vec2> slid_from{};
  std::optional<Held> held{};
  std::optional<Picker> picker{};
  /// The map lies over the page, and a picker over both.
  std::optional<RoomPage> page{};
  std::optional<MapPage> map{};
  /// Commands that wait for the animation, or for the session's answer.
  std::vector<Command> queued{};
  std::optional<Command> hint{};

  /// The player may give commands for the hero who is shown.
  bool in_control = true;
  bool can_undo = false;
  bool autoplay = false;
  bool paused = false;
  bool log_open = false;
  float speed = 1;
  /// A message that fades after a while.
  std::string notice{};
  float notice_opacity = 1;
  /// The opacity of a picker or the result, which fades in.
  float overlay_opacity = 1;

  [[nodiscard]] bool is_queued(CardId card) const {
    return std::ranges::any_of(queued, [&](const Command& each) { return each.copy == card; });
  }
  [[nodiscard]] bool holds(CardId card) const { return held && held->card == card; }
  /// A finger cannot hover, so a card that it has only just tapped is shown as one pointed at.
  [[nodiscard]] bool reads_held() const {
    return by_touch && held && !held->dragged && held->picked.empty() && focus_is_held();
  }
  /// Whether the focus is on what is held, or on the unit whose ability that is.
  [[nodiscard]] bool focus_is_held() const {
    const bool is_card = focus.kind == Widget::Kind::card || focus.kind == Widget::Kind::item ||
                         focus.kind == Widget::Kind::ability;
    return is_card ? holds(focus.card)
                   : held && focus.kind == Widget::Kind::unit && held->from == focus.unit;
  }
  /// What the held card points at, if it can be aimed there.
  [[nodiscard]] std::optional<Target> aim() const {
    const std::optional<Target> target = focus.target();
    return held && target && held->can_aim_at(*target) ? target : std::nullopt;
  }
  [[nodiscard]] bool hints_at(const Target& target) const {
    return hint && std::ranges::count(hint->all_targets(), target) > 0;
  }
};

}  // namespace cardtree::gui
