#include "view/stage/popups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "cardtree/text.hpp"
#include "core/text/messages.hpp"

namespace cardtree::view {
namespace {

/// A unit shows no more popups than this at once. The oldest give way.
constexpr std::size_t kMostPopups = 6;
constexpr std::size_t kCrowdOfPopups = 3;

/// The popup as it would be if it were alone on the stage.
FloatingText text_of_popup(const Popup& popup, Millis time, const StageUnit& unit,
                           const StageOptions& options) {
  FloatingText text = popup.text;
  if (popup.phrase != nullptr) {
    const std::string words = options.writer != nullptr
                                  ? options.writer->phrase(*popup.phrase)
                                  : cardtree::text::source_words(*popup.phrase);
    text.text = words + (text.text.empty() ? "" : " ") + text.text;
  }
  Millis latest = popup.start;
  float swell = 1.35F;
  if (const auto later = std::ranges::upper_bound(popup.repeats, time);
      later != popup.repeats.begin()) {
    text.text += fmt::format(" ×{}", 1 + (later - popup.repeats.begin()));
    latest = *std::prev(later);
    swell = 1.15F;
  }
  const float scale = std::max(unit.placement.scale, 0.6F);
  const float rise = kPopupRise * progress_of(time - popup.start, kPopupMs) * scale;
  text.position = unit.transform.position - Vec2{0, unit.placement.bounds.h * 0.72F + rise};
  text.size *=
      scale * (options.reduced_motion ? 1 : mix(swell, 1, progress_of(time - latest, 140)));
  text.color.a *= fade_out(progress_of(time - latest, popup.end() - latest), 0.3F);
  return text;
}

/// The stage has no fonts, so this is a generous guess from the number of bytes.
float width_of_popup(const FloatingText& text) {
  const std::size_t bytes =
      text.text.size() + (text.named != nullptr ? text.named->id.size() + 1 : 0);
  return text.size * (0.5F * static_cast<float>(bytes) + (text.icon != nullptr ? 1.0F : 0.0F));
}

/// Raises the text until it is clear of `placed`, which are in order from the lowest.
void raise_clear(FloatingText& text, std::span<const FloatingText> placed) {
  for (const FloatingText& other : placed) {
    const Vec2 room{(width_of_popup(text) + width_of_popup(other)) / 2,
                    (text.size + other.size) / 2};
    if (std::abs(text.position.x - other.position.x) < room.x &&
        std::abs(text.position.y - other.position.y) < room.y) {
      text.position.y = other.position.y - room.y;
    }
  }
}

}  // namespace

void merge_popups(std::vector<Popup>& popups, bool always) {
  std::vector<Popup> merged;
  // For each unit, the places in `merged` of the popups that it shows, oldest first.
  std::map<UnitId, std::vector<std::size_t>> showing_on;
  for (Popup& popup : popups) {
    std::vector<std::size_t>& showing = showing_on[popup.unit];
    std::erase_if(showing, [&](std::size_t index) { return merged[index].end() <= popup.start; });
    const auto same = std::ranges::find_if(showing, [&](std::size_t index) {
      return merged[index].text == popup.text && merged[index].phrase == popup.phrase;
    });
    if (same != showing.end() && (always || showing.size() >= kCrowdOfPopups)) {
      Popup& first = merged[*same];
      first.repeats.push_back(popup.start);
      first.ms = std::max(first.end(), popup.end()) - first.start;
      continue;
    }
    if (showing.size() == kMostPopups) {
      merged[showing.front()].gives_way_at = popup.start;
      showing.erase(showing.begin());
    }
    showing.push_back(merged.size());
    merged.push_back(std::move(popup));
  }
  popups = std::move(merged);
}

void draw_popups(std::span<const ActiveScene> scenes, std::span<const StageUnit> units,
                 const StageOptions& options, DrawList& list) {
  std::vector<FloatingText> texts;
  for (const auto& [scene, time] : scenes) {
    for (const Popup& popup : scene->popups) {
      if (time < popup.start || time >= std::min(popup.end(), popup.gives_way_at)) {
        continue;
      }
      const auto unit = std::ranges::find(units, popup.unit,
                                          [](const StageUnit& on) { return on.placement.unit; });
      if (unit != units.end()) {
        texts.push_back(text_of_popup(popup, time, *unit, options));
      }
    }
  }
  std::vector<FloatingText> placed;
  for (std::size_t left = texts.size(); left > 0; --left) {
    FloatingText& text = texts[left - 1];
    raise_clear(text, placed);
    const auto height = [](const FloatingText& other) { return -other.position.y; };
    placed.insert(std::ranges::upper_bound(placed, height(text), {}, height), text);
  }
  list.texts.insert(list.texts.end(), texts.begin(), texts.end());
}

}  // namespace cardtree::view
