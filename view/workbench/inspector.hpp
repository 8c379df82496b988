#pragma once

#include <optional>
#include <string>
#include <vector>

#include "view/workbench/panel_context.hpp"

namespace cardtree::gui::workbench {

/// A field for each key that the selected item's schema has.
class Inspector {
 public:
  void draw(PanelContext& context, const view::Item& item);
  /// Call at the end of each frame, drawn or not. It applies the text of a field that was left.
  void end_frame(PanelContext& context);
  /// Applies the text that is being typed. Call between frames.
  void commit(PanelContext& context);

 private:
  /// A field's text until it has been applied. Text that is refused stays, to be mended.
  struct Typed {
    view::ItemRef item{};
    const Key* key = nullptr;
    std::string text{};
    Diagnostics refusal{};
  };

  void draw_field(PanelContext& context, const view::Item& item, const Key& key, const Json& value);
  void draw_choices(PanelContext& context, const view::Item& item, const Key& key);
  void draw_color(PanelContext& context, const view::Item& item, const Key& key, const Json& value);

  std::optional<Typed> typed_;
  bool typing_ = false;
  int color_gesture_ = 0;
};

}  // namespace cardtree::gui::workbench
