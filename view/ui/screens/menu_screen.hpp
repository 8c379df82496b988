#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/battle/scene_player.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::gui {

class Panel;

/// What the player has picked. With no battle, gauntlet or save, it is to quit.
struct MenuPick {
  /// A battle or a gauntlet.
  const Definition* entry = nullptr;
  /// Null for the entry's own hero.
  const Definition* hero = nullptr;
  /// An index into the saves.
  std::optional<std::size_t> save{};
};

/// A battle that can be continued.
struct MenuSave {
  /// Its battle or gauntlet; may be null.
  const Definition* entry = nullptr;
  int turn = 0;
};

/// Picks a hero and a battle or gauntlet, over an animated preview of it.
class MenuScreen final : public Screen {
 public:
  /// `notice` is shown at the top: a save that could not be read, say. `on_pick` may change the
  /// stack.
  MenuScreen(UiContext& ui, Content content, Looks looks, std::vector<MenuSave> saves,
             std::string notice, std::function<void(const MenuPick&)> on_pick);

  /// ImGui reads the input itself.
  void handle(const Input& /*input*/) override {}
  Activity update(Millis elapsed) override;
  void draw() override;
  void draw_covered() override { paint_scene(); }
  [[nodiscard]] Json describe() const override;

 private:
  void select(const Definition* entry, const Definition* hero);
  void pick(const MenuPick& picked);
  void open_options();
  void paint_scene();
  void paint_details();
  void draw_saves(const Panel& panel);
  void draw_entries(const Panel& panel);
  void draw_details(const Panel& panel);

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
  std::optional<ScenePlayer> preview_;
  Millis ambient_ = 0;
  std::function<void(const MenuPick&)> on_pick_;
};

}  // namespace cardtree::gui
