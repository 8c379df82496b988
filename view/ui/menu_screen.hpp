#pragma once

#include <optional>
#include <string>
#include <vector>

#include "view/ui/battle/feed.hpp"
#include "view/ui/dialogs.hpp"

namespace cardtree::gui {

class Panel;

/// What the player has picked. With no battle, gauntlet or save, it is to quit.
struct MenuPick {
  /// A battle or a gauntlet.
  const Definition* entry = nullptr;
  /// Null for the entry's own.
  const Definition* hero = nullptr;
  /// A place among the saves.
  std::optional<std::size_t> save{};
};

/// A battle that can be continued.
struct MenuSave {
  /// Its battle or gauntlet; may be null.
  const Definition* entry = nullptr;
  int turn = 0;
};

/// Picks a hero and a battle or gauntlet, over a living picture of it.
class MenuScreen final : public Screen {
 public:
  /// `notice` is shown at the top: a save that could not be read, say.
  MenuScreen(Desk& desk, Content content, Looks looks, std::vector<MenuSave> saves,
             std::string notice);

  void handle(const Input& input) override { dialogs_.handle(input); }
  Pace update(Millis elapsed) override;
  void draw() override;
  [[nodiscard]] bool finished() const override { return pick_.has_value(); }
  [[nodiscard]] Json describe() const override;

  [[nodiscard]] const MenuPick& pick() const { return *pick_; }

 private:
  void select(const Definition* entry, const Definition* hero);
  void paint_scene();
  void paint_details();
  void draw_saves(const Panel& panel);
  void draw_entries(const Panel& panel);
  void draw_details(const Panel& panel);

  Desk& desk_;
  Content content_;
  Looks looks_;
  Writer writer_;
  Dialogs dialogs_;
  std::vector<MenuSave> saves_;
  std::string notice_;
  std::vector<const Definition*> entries_;

  const Definition* entry_ = nullptr;
  /// Those who can play it, and the one who will.
  std::vector<const Definition*> heroes_;
  const Definition* hero_ = nullptr;
  std::optional<Feed> preview_;
  Millis ambient_ = 0;
  std::optional<MenuPick> pick_;
};

}  // namespace cardtree::gui
