#pragma once

#include <string>
#include <utility>
#include <vector>

#include "view/ui/hud/hud_cache.hpp"
#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// One box of a tooltip.
struct Tip {
  std::string title{};
  Text text{};
  const view::SpriteFrame* icon = nullptr;
  /// Shown in place of the text.
  const CardFace* card = nullptr;
};

inline Text plain_text(std::string text) { return {{.text = std::move(text)}}; }

/// Collects the boxes of one widget's tooltip, and adds one for each keyword that they mention.
class TooltipBuilder {
 public:
  TooltipBuilder(const Scene& of_scene, const HudState& of_hud, HudCache& with_cache)
      : scene(of_scene), hud(of_hud), cache(with_cache) {}

  [[nodiscard]] const Snapshot& shown() const { return scene.shown(); }
  [[nodiscard]] const Looks& looks() const { return scene.animator.looks(); }
  [[nodiscard]] const Writer& writer() const { return cache.writer(); }

  /// `subject` is what the box explains. It then gets no second box as a keyword.
  void add(Tip tip, const Definition* subject = nullptr);
  /// Adds a card's upgrade, its keywords, and its whole text if that was cut off on the card.
  void add_card(const CardFace& face);
  std::vector<Tip> finish() &&;

  const Scene& scene;
  const HudState& hud;
  HudCache& cache;

 private:
  void note_keywords(const Text& text);

  std::vector<Tip> tips_;
  std::vector<const Definition*> mentioned_;
  std::vector<const Definition*> explained_;
};

}  // namespace cardtree::gui
