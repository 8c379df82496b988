#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "app/bindings/c/content_object.hpp"
#include "app/bindings/c/follower.hpp"
#include "cardtree/replay.hpp"

namespace cardtree::c_api {

/// What a cardtree_battle stands for. Each `viewer` is the caller's argument, and is checked.
class BattleObject {
 public:
  using Handle = cardtree_battle;
  static constexpr char kName[] = "a battle";

  BattleObject(std::shared_ptr<ContentObject> content, std::shared_ptr<Writers> writers,
               Recording recording);
  BattleObject(const BattleObject& other);
  BattleObject& operator=(const BattleObject&) = delete;
  ~BattleObject() = default;

  /// These two never change, and need no lock.
  [[nodiscard]] const std::shared_ptr<ContentObject>& content() const { return content_; }
  [[nodiscard]] Writer writer(const char* language) const { return writers_->in(language); }

  [[nodiscard]] const Recording& recording() const { return recording_; }
  void check_viewer(std::int32_t viewer) const;
  /// All that the viewer may know. Whatever is worked out from it may be handed over.
  const Battle& seen_by(std::int32_t viewer);
  /// The viewer's share of the command's tree.
  ActionTree apply(std::int32_t viewer, const Command& command);

  std::mutex mutex;

 private:
  /// Up to date with the recording.
  Follower& follower(std::int32_t viewer);
  ActionTree apply_for_seat(std::int32_t seat, const Command& command);

  std::shared_ptr<ContentObject> content_;
  std::shared_ptr<Writers> writers_;
  Recording recording_;
  std::map<std::int32_t, Follower> followers_;
};

/// The caller's text as a command. One that names no seat is the viewer's own.
Command command_argument(const char* text, std::string_view name, std::int32_t viewer);

/// Why the command would be refused now, in words that are fit for any viewer of `seen`.
std::optional<std::string> refusal_of(const Battle& seen, const Command& command);

}  // namespace cardtree::c_api
