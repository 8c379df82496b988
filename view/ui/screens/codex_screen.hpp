#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/hud/card_face.hpp"
#include "view/ui/ui_context.hpp"

namespace cardtree::gui {

/// Every card, relic, potion and enemy of the loaded packs, to read. Closing it pops it.
class CodexScreen final : public Screen {
 public:
  CodexScreen(UiContext& ui, Looks looks, Content content);

  void handle(const Input& input) override;
  Activity update(Millis /*elapsed*/) override { return Activity::still; }
  void draw() override;
  void set_looks(const Looks& looks) override;
  [[nodiscard]] Json describe() const override;

 private:
  struct Entry {
    std::string name{};
    const Definition* definition = nullptr;
  };

  void open_tab(std::size_t tab);
  void select(std::size_t entry);
  void close();
  void paint_entry();

  UiContext& ui_;
  Looks looks_;
  Content content_;
  Writer writer_;
  std::size_t tab_ = 0;
  /// The tab's, by name.
  std::vector<Entry> entries_;
  std::size_t selected_ = 0;
  CardFace face_;
  /// What the face has no room for: an enemy's moves, or what a card's keywords mean.
  std::vector<TextRun> notes_;
};

}  // namespace cardtree::gui
