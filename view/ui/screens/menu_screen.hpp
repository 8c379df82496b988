#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/battle/scene_player.hpp"
#include "view/ui/screens/dialogs.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::gui {

class Panel;

/// What the player has picked. With no entry and no save, it is to quit.
struct MenuPick {
  /// A run, a gauntlet or a battle.
  const Definition* entry = nullptr;
  /// Null for the entry's own hero.
  const Definition* hero = nullptr;
  /// For a run: its hero and its level, as `Encounter::link` takes them.
  Json overrides{};
  /// An index into the saves.
  std::optional<std::size_t> save{};
};

/// A battle that can be continued.
struct MenuSave {
  /// Its run, gauntlet or battle; may be null.
  const Definition* entry = nullptr;
  int turn = 0;
  /// Set for a run.
  std::optional<int> floor{};
};

/// Picks a hero and a run, a gauntlet or a battle, over an animated preview of it.
class MenuScreen final : public Screen {
 public:
  /// `notice` is shown at the top: a save that could not be read, say. `on_pick` may change the
  /// stack.
  MenuScreen(UiContext& ui, Content content, Looks looks, std::vector<MenuSave> saves,
             std::string notice, std::function<void(const MenuPick&)> on_pick);

  void set_history(std::vector<PastRun> history) { history_ = std::move(history); }

  /// For a host that has nothing to quit to, such as a browser.
  void leave_out_quit() { may_quit_ = false; }
  void set_looks(const Looks& looks) override;

  /// ImGui reads the input itself.
  void handle(const Input& /*input*/) override {}
  Activity update(Millis elapsed) override;
  void draw() override;
  void draw_covered() override { paint_scene(); }
  [[nodiscard]] Json describe() const override;

 private:
  void select(const Definition* entry, const Definition* hero);
  void pick(const MenuPick& picked);
  void start();
  void open_options();
  void open_codex();
  void open_history();
  void paint_scene();
  void paint_title();
  void paint_details();
  void draw_saves(const Panel& panel);
  void draw_entries(const Panel& panel, float bottom);
  void draw_footer(const Panel& panel, const std::vector<view::MenuButton>& buttons);
  void press(view::MenuButton button);
  [[nodiscard]] std::vector<view::MenuButton> footer_buttons() const;
  [[nodiscard]] const view::Theme& theme() const { return view::theme_of(looks_); }
  void draw_details(const Panel& panel);
  void draw_difficulty(const Panel& panel, Vec2 corner, float width);
  /// The plate for the entry that is selected. It is taller for a run with levels.
  [[nodiscard]] Rect details() const;
  [[nodiscard]] const std::vector<Json>& levels() const {
    return entry_->body["difficulties"].items();
  }

  UiContext& ui_;
  Content content_;
  Looks looks_;
  Writer writer_;

  std::vector<MenuSave> saves_;
  std::string notice_;
  std::vector<const Definition*> entries_;

  const Definition* entry_ = nullptr;
  /// The heroes who can play `entry_`, and the one who is selected.
  std::vector<const Definition*> heroes_;
  const Definition* hero_ = nullptr;
  int difficulty_ = 0;
  bool may_quit_ = true;
  std::vector<PastRun> history_;
  std::optional<ScenePlayer> preview_;
  Millis ambient_ = 0;
  std::function<void(const MenuPick&)> on_pick_;
};

}  // namespace cardtree::gui
