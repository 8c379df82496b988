#pragma once

#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// What one viewer may know of a battle. It follows the whole battle from its opening, and gives a
/// Battle and trees that can be handed to that viewer as they are. Its card ids are its own: they
/// tell nothing of a hidden card. The Share itself holds the secrets, and stays with the host.
class Share {
 public:
  /// A command and its tree, as the viewer sees them.
  struct Step {
    Command command{};
    ActionTree tree{};
  };

  /// An opening with no tree gives one whose `before` is how the battle stands.
  Share(const Opening& opening, Viewer viewer);

  /// Call it for each command that the whole battle carries out. Where the encounter has secrets,
  /// a tree that was not recorded is worked out again.
  Step follow(const Command& command, ActionTree tree, const Battle& after);
  /// The command to give the whole battle for one that names cards by this share's ids, or why it
  /// is refused, in words that tell no secret.
  [[nodiscard]] Result<Command> resolve(const Command& command) const;

  [[nodiscard]] Viewer viewer() const { return viewer_; }
  [[nodiscard]] const Opening& opening() const { return opening_; }
  /// For snapshots, previews, legal commands, the choice, `seen_state`, `seen_hash` and bots.
  [[nodiscard]] const Battle& battle() const { return battle_; }

 private:
  Viewer viewer_;
  Opening opening_;
  Battle battle_;
  /// Only if the encounter has secrets: the whole battle, and by its card ids those of the share.
  std::optional<Battle> whole_;
  std::vector<CardId> ids_;
};

}  // namespace cardtree
