#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "cardtree/cardtree.h"
#include "cardtree/output.hpp"
#include "tests/support/loading.hpp"

// What a binding is: the C API, with its failures thrown and its results freed.
namespace cardtree::test {

inline constexpr int kWhole = CARDTREE_WHOLE_BATTLE;

struct Free {
  void operator()(const void* owned) const { EXPECT_EQ(cardtree_free(owned), CARDTREE_OK); }
};
template <typename T>
using Owned = std::unique_ptr<T, Free>;

inline void ok(cardtree_status status) {
  if (status != CARDTREE_OK) {
    throw std::runtime_error{std::to_string(status) + ": " + cardtree_error()};
  }
}

MATCHER_P2(fails_with, status, words, "") {
  const std::string message = cardtree_error();
  *result_listener << "whose message is: " << message;
  return arg == status && message.find(words) != std::string::npos;
}

/// Calls a function whose last parameter is `out`, and owns its result.
template <typename T, typename Function, typename... Arguments>
Owned<T> made(Function function, Arguments... arguments) {
  T* out = nullptr;
  ok(function(arguments..., &out));
  return Owned<T>{out};
}

/// The same for a result that is JSON.
template <typename Function, typename... Arguments>
Json json_from(Function function, Arguments... arguments) {
  return must(parse_json(made<const char>(function, arguments...).get(), "result",
                         {.max_depth = kTreeJsonDepth}));
}

/// The status of a call that is meant to fail, and so to clear its result.
template <typename T, typename Function, typename... Arguments>
cardtree_status status_of(Function function, Arguments... arguments) {
  static int never_given = 0;
  T* out = reinterpret_cast<T*>(&never_given);
  const cardtree_status status = function(arguments..., &out);
  EXPECT_EQ(out, nullptr);
  return status;
}

inline std::string file_text(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{CARDTREE_SOURCE_DIR / file, std::ios::binary}.rdbuf();
  return text.str();
}

inline std::vector<std::string> strings_in(const Json& list) {
  std::vector<std::string> strings;
  for (const Json& item : list.items()) {
    strings.push_back(item.text());
  }
  return strings;
}

inline Owned<cardtree_loader> loader_of(const std::string& folder = "") {
  auto loader = made<cardtree_loader>(cardtree_loader_new, CARDTREE_DATA_DIR);
  if (!folder.empty()) {
    ok(cardtree_loader_add_folder(loader.get(), (CARDTREE_SOURCE_DIR "/" + folder).c_str()));
  }
  return loader;
}

inline Owned<cardtree_content> content_in(const std::string& folder) {
  return made<cardtree_content>(cardtree_content_load, loader_of(folder).get());
}

inline cardtree_content* sample_content() {
  static const auto content = content_in("");
  return content.get();
}

struct HostTick {
  Owned<const cardtree_tick> tick;

  const cardtree_tick* operator->() const { return tick.get(); }
  [[nodiscard]] std::span<const cardtree_marker* const> markers() const {
    return {tick->markers, static_cast<std::size_t>(tick->marker_count)};
  }
};

struct HostAnimator {
  Owned<cardtree_animator> handle;

  [[nodiscard]] HostTick advance(std::int64_t ms) const {
    return {made<const cardtree_tick>(cardtree_animator_advance, handle.get(), ms)};
  }
  void seek(std::int64_t ms) const { ok(cardtree_animator_seek(handle.get(), ms)); }
  [[nodiscard]] Json shown() const { return json_from(cardtree_animator_shown, handle.get()); }
  [[nodiscard]] Json tree(int number, const char* language = nullptr) const {
    return json_from(cardtree_animator_tree, handle.get(), number, language);
  }
  [[nodiscard]] Owned<const cardtree_draw_list> draw(const char* language = nullptr,
                                                     int flags = 0) const {
    return made<const cardtree_draw_list>(cardtree_animator_draw, handle.get(), language, flags);
  }
};

struct HostBattle {
  Owned<cardtree_battle> handle;

  static HostBattle start(cardtree_content* content, const char* id, std::uint64_t seed = 0,
                          const char* overrides = nullptr) {
    return {made<cardtree_battle>(cardtree_battle_start, content, id, overrides, seed)};
  }
  static HostBattle load(cardtree_content* content, const std::string& replay,
                         int commands = CARDTREE_ALL_COMMANDS) {
    return {made<cardtree_battle>(cardtree_battle_load, content, replay.c_str(), commands)};
  }

  [[nodiscard]] cardtree_battle* get() const { return handle.get(); }
  [[nodiscard]] Json state(int viewer = kWhole) const {
    return json_from(cardtree_battle_state, get(), viewer);
  }
  [[nodiscard]] std::string hash() const { return state()["hash"].text(); }
  [[nodiscard]] std::vector<std::string> legal(int viewer = kWhole) const {
    return strings_in(json_from(cardtree_battle_legal, get(), viewer));
  }
  [[nodiscard]] cardtree_status attempt(const std::string& command, int viewer = kWhole) const {
    return cardtree_battle_apply(get(), viewer, command.c_str(), nullptr);
  }
  void apply(const std::string& command, int viewer = kWhole) const {
    ok(attempt(command, viewer));
  }
  [[nodiscard]] Json tree_of(const std::string& command, int viewer = kWhole) const {
    return json_from(cardtree_battle_apply, get(), viewer, command.c_str());
  }
  [[nodiscard]] Json preview(const std::string& play, int viewer = kWhole,
                             const char* language = nullptr) const {
    return json_from(cardtree_battle_preview, get(), viewer, play.c_str(), language);
  }
  [[nodiscard]] Json captions(int viewer = kWhole, const char* language = nullptr) const {
    return json_from(cardtree_battle_captions, get(), viewer, language);
  }
  [[nodiscard]] std::string save() const {
    return made<const char>(cardtree_battle_save, get()).get();
  }
  [[nodiscard]] HostBattle copy() const {
    return {made<cardtree_battle>(cardtree_battle_copy, get())};
  }
  [[nodiscard]] HostAnimator animator(int viewer = kWhole) const {
    return {made<cardtree_animator>(cardtree_animator_new, get(), viewer)};
  }
  /// "play jab#0", for the first copy of that card.
  [[nodiscard]] std::string play(const std::string& card, int viewer = kWhole) const {
    const Json cards = state(viewer)["cards"];
    const auto found =
        std::ranges::find(cards.items(), card, [](const Json& each) { return each["id"].text(); });
    return "play " + card + "#" + std::to_string(found - cards.items().begin());
  }
  [[nodiscard]] int number(const char* side, std::size_t unit, const char* key) const {
    return static_cast<int>(state()[side].items().at(unit)[key].integer().value());
  }
};

/// The bot's command, or "".
inline std::string decision(cardtree_bot* bot, const HostBattle& battle, int viewer) {
  const auto command = made<const char>(cardtree_bot_decide, bot, battle.get(), viewer);
  return command ? command.get() : "";
}

/// The battle of pack/, whose native action `hook` runs `body`.
struct Rig {
  struct Call {
    cardtree_call* handle;
    const char* source;
    const char* target;
    const int32_t* arguments;
    int32_t* results;
  };

  std::function<void(const Call&)> body = [](const Call&) {};
  int releases = 0;
  Owned<cardtree_content> content = load();
  HostBattle battle = HostBattle::start(content.get(), "rig");

  Owned<cardtree_content> load() {
    const auto loader = loader_of("tests/c_api/pack");
    ok(cardtree_loader_add_action(
        loader.get(),
        R"({"id": "hook", "params": ["times"], "results": ["total"], "performs": ["attack", "rig:ask", "hook"]})",
        [](void* user, cardtree_call* call, const char* source, const char* target,
           const int32_t* arguments, int32_t* results) {
          static_cast<Rig*>(user)->body({call, source, target, arguments, results});
        },
        this, [](void* user) { ++static_cast<Rig*>(user)->releases; }));
    return made<cardtree_content>(cardtree_content_load, loader.get());
  }
};

}  // namespace cardtree::test
