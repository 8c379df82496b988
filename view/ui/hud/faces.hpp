#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cardtree/looks.hpp"
#include "view/ui/hud/card_face.hpp"

namespace cardtree::gui {

/// The unit at which the card can be aimed, if there is just one; else nothing.
std::vector<Target> only_target(const Battle& battle, CardId card);

/// Makes the faces of cards, in one language.
struct FaceMaker {
  const Writer& writer;
  const Looks& looks;
  const Content& content;

  /// A card, relic, potion or unit outside any battle.
  [[nodiscard]] CardFace of(const Definition& definition) const;
  /// A copy, before any modifier.
  [[nodiscard]] CardFace of(const Snapshot::Card& card) const;
  /// These two add `upgraded` if an upgrade would change it.
  [[nodiscard]] CardFace with_upgrade(const Snapshot::Card& card) const;
  [[nodiscard]] CardFace with_upgrade(const Definition& definition) const;
  /// A copy with the cost and numbers that it would use now, on these targets.
  [[nodiscard]] CardFace live(const Snapshot::Card& card, CardId id, const Battle& battle,
                              std::span<const Target> targets) const;
  /// A card on offer, or a new copy of one, with the cost and numbers that it would use now.
  [[nodiscard]] CardFace offered(const Battle& battle, const Choice& choice,
                                 const Choice::Option& option) const;
  /// Any other option: a definition, a unit or a branch.
  [[nodiscard]] CardFace of(const Choice& choice, const Choice::Option& option,
                            const Snapshot& shown) const;

 private:
  [[nodiscard]] CardFace blank(const Definition& definition) const;
  [[nodiscard]] const Definition* named_by(const Definition& definition, std::string_view key,
                                           Section section) const;
};

}  // namespace cardtree::gui
