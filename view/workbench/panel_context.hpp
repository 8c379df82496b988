#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"
#include "view/ui/ui_context.hpp"
#include "view/workbench/editing/editor.hpp"
#include "view/workbench/editing/items.hpp"

namespace cardtree::gui::workbench {

inline constexpr ImU32 kGold = IM_COL32(240, 196, 104, 255);
inline constexpr ImU32 kText = IM_COL32(236, 230, 214, 255);
inline constexpr ImU32 kDim = IM_COL32(150, 150, 176, 255);
inline constexpr ImU32 kFaint = IM_COL32(255, 255, 255, 22);
inline constexpr ImU32 kAlarm = IM_COL32(255, 128, 120, 255);
inline constexpr ImU32 kChanged = IM_COL32(112, 224, 176, 255);
inline constexpr ImU32 kEffect = IM_COL32(140, 190, 236, 255);
inline constexpr ImU32 kWell = IM_COL32(16, 16, 30, 255);

/// What the panels share.
struct PanelContext {
  view::Editor& editor;
  UiContext& ui;
  Writer writer;
  /// The selected action. It is shown only while the playhead is in its tree.
  std::optional<view::ActionRef> selection{};
  /// What the inspector edits.
  view::ItemRef item{};
  bool opens_inspector = false;
  /// The last number given to an `Edit::gesture`.
  int gestures = 0;
  /// Whose hand, intent and actor the panels show, and whom the sandbox acts on.
  UnitId unit{};
  /// The status line: the result of the last thing that the user did.
  Diagnostic message{};
  /// The middle of each control that a program may want to click, by name.
  Json points = Json::object();
  /// Changes to the editor wait here until no panel holds a reference into it.
  std::vector<std::function<void()>> pending{};

  void later(std::function<void()> change) { pending.push_back(std::move(change)); }
  /// Shows the first error, or else `success`.
  void tell(const Diagnostics& errors, std::string success);
  void give(const Command& command);
  void seek(view::Playhead playhead);
  /// Selects an item, and opens the inspector.
  void inspect(view::ItemRef ref);
  /// Selects an action of this command that plays the item's animation. False if there is none.
  bool find_action_of_item();
  /// Makes an edit after this frame.
  void edit(view::Edit change) { edit_any({std::move(change)}); }
  /// The same for the first of these that is not refused.
  void edit_any(std::vector<view::Edit> changes);
  /// Makes an edit at once, and selects what it says. Call between frames.
  bool apply(const view::Edit& change);

  [[nodiscard]] std::size_t tree() const { return editor.playhead().tree; }
  /// The battle as the playhead's command leaves it.
  [[nodiscard]] const Battle& battle() const { return editor.history().after(tree()); }
  [[nodiscard]] const Snapshot& real() const { return editor.animator().after(tree()); }
  [[nodiscard]] std::optional<NodeIndex> selected_node() const;
  [[nodiscard]] std::optional<view::Item> selected_item() const {
    return view::nearest_item(editor.workspace().content(), item);
  }

  void mark_point(std::string name, ImVec2 at);
  /// A button whose middle is added to `points`.
  bool button(const char* label, const char* tip = nullptr);
  void mark_last_item(std::string name);
};

// Text from packs is never taken as a format.
void text(std::string_view words, ImU32 color = kText);
void wrapped(std::string_view words, ImU32 color = kText);
void heading(std::string_view words);
/// A row of a menu, named `spot` in `points`. True if it was clicked.
bool pick(PanelContext& context, const std::string& words, std::string spot, ImU32 color = kText);
/// For the last item.
void tooltip(std::string_view words);
/// "cards.json:12" at the right of the line. Hovering shows the line; a click copies the place.
void place_link(const Location& where);
/// The first twenty, each with its place and hint.
void list_faults(const Diagnostics& faults);
/// "1.250 s"
std::string seconds(Millis time);

/// The font's height, which all sizes follow.
inline float em() { return ImGui::GetFontSize(); }

}  // namespace cardtree::gui::workbench
