#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "view/ui/imgui_layer.hpp"

namespace cardtree::gui {

inline ImVec4 to_imgui(Rgba color) { return ImColor{color.r, color.g, color.b, color.a}; }

/// The room for a panel's text, in stage units.
struct TextRoom {
  /// 0 reaches to the panel's edge. Right-to-left text starts at the far end of it.
  float width = 0;
  /// Left free on the side where reading starts.
  float indent = 0;
};

/// An ImGui window that is placed and sized in stage coordinates, open for as long as this lives.
class Panel {
 public:
  enum class Kind : std::uint8_t {
    /// Dims the rest and takes the keyboard.
    dialog,
    /// Leaves the keyboard alone.
    sidebar,
    /// Takes the keyboard, and has no background.
    bare,
  };
  /// `quiet` is for the rows of a list, and `marked` for its selected row.
  enum class Tone : std::uint8_t { plain, primary, quiet, marked };

  Panel(const ImGuiLayer& imgui, const char* id, const Rect& rect, Kind kind);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

  [[nodiscard]] const view::Palette& colors() const { return imgui_.painter().theme().colors; }
  [[nodiscard]] const view::Labels& labels() const { return imgui_.painter().theme().labels; }
  /// From stage units to ImGui's.
  [[nodiscard]] float scaled(float length) const { return length * imgui_.stage().scale; }
  /// The width that is left on this line, in stage units.
  [[nodiscard]] float room() const;
  /// Puts the next item here, counted from the panel's top left.
  void move_to(Vec2 place) const;
  void gap(float height) const;

  /// Wraps within the room, and returns the number of lines.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers have no use for it
  int text(std::string_view text, const view::Label& label, const TextRoom& room = {}) const;
  /// Labels are text, never ImGui ids; `id` tells buttons apart.
  [[nodiscard]] bool button(int id, const std::string& label, Vec2 size,
                            Tone tone = Tone::plain) const;
  /// A row of buttons of which one is on. Returns the one that was pressed.
  [[nodiscard]] std::optional<std::size_t> switches(int id, std::span<const std::string> labels,
                                                    std::size_t on, Vec2 size) const;
  /// Starts a list that scrolls, and that the arrow keys can enter. End it with `ImGui::EndChild`.
  void begin_list(const char* id, Vec2 size) const;

 private:
  /// Paints the plate of the last item, as far as its window shows it.
  void paint_item(const view::Plate& plate) const;

  const ImGuiLayer& imgui_;
};

}  // namespace cardtree::gui
