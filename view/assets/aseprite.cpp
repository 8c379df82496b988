#include "view/assets/aseprite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

constexpr std::int64_t kMaxTagSteps = 100'000;

/// A tag's frames in playing order: as many passes as its `repeat` says, or else one cycle.
std::vector<std::size_t> order_of_tag(std::vector<std::size_t> pass, bool bounces,
                                      std::int64_t repeat) {
  std::vector<std::size_t> order = pass;
  if (bounces && repeat == 0) {
    if (pass.size() > 2) {
      order.insert(order.end(), pass.rbegin() + 1, pass.rend() - 1);
    }
    return order;
  }
  for (std::int64_t done = 1; done < repeat; ++done) {
    if (bounces) {
      std::ranges::reverse(pass);
    }
    order.insert(order.end(), pass.begin() + (bounces ? 1 : 0), pass.end());
  }
  return order;
}

/// Reads user data such as "cue 3 7".
std::vector<Millis> cues_of_tag(std::string data, const Clip& clip) {
  std::ranges::replace_if(data, [](char c) { return c == ',' || c == '=' || c == ':'; }, ' ');
  std::istringstream words{lower_case(data)};
  std::vector<Millis> cues;
  if (std::string word; words >> word && word == "cue") {
    for (std::size_t index = 0; words >> index;) {
      cues.push_back(clip.start_of(index));
    }
  }
  std::ranges::sort(cues);
  return cues;
}

Result<Clip> read_tag(const Json& tag, std::size_t first, const Sheet& sheet) {
  Clip clip{.name = tag["name"].text()};
  const auto count = static_cast<std::int64_t>(sheet.frames.size() - first);
  const std::int64_t from = tag["from"].integer().value_or(-1);
  const std::int64_t to = tag["to"].integer().value_or(-1);
  if (from < 0 || to < from || to >= count) {
    return Diagnostic{
        .message = fmt::format("the tag '{}' runs from frame {} to {}, but the sheet has {} frames",
                               clip.name, tag["from"].text(), tag["to"].text(), count),
        .where = tag.where(),
        .hint = "export it again without \"Ignore Empty\", which shifts the frames under the tags"};
  }
  const std::string direction = lower_case(tag["direction"].text());
  const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
  if (!bounces && !direction.empty() && direction != "forward" && direction != "reverse") {
    return Diagnostic{.message = fmt::format("unknown direction '{}'", direction),
                      .where = tag["direction"].where(),
                      .hint = "use forward, reverse, pingpong or pingpong_reverse"};
  }
  const Json& stated = tag["repeat"];
  const std::int64_t repeat = stated.is_null() ? 0 : stated.integer().value_or(-1);
  if (repeat < 0 || repeat > kMaxTagSteps / (to - from + 1)) {
    return Diagnostic{.message = fmt::format(
                          "'repeat' must be a count that gives at most {} frames", kMaxTagSteps),
                      .where = stated.where()};
  }

  std::vector<std::size_t> pass(static_cast<std::size_t>(to - from + 1));
  std::iota(pass.begin(), pass.end(), first + static_cast<std::size_t>(from));
  if (direction.ends_with("reverse")) {
    std::ranges::reverse(pass);
  }
  for (const std::size_t frame : order_of_tag(std::move(pass), bounces, repeat)) {
    clip.steps.push_back({.frame = frame, .ms = sheet.frames[frame].ms});
  }
  if (repeat > 0) {
    clip.loop = false;
  }
  clip.cues = cues_of_tag(tag["data"].text(), clip);
  return clip;
}

/// A slice's key applies from its own frame onwards. Its pivot is relative to the slice's bounds.
void read_slice_key(const Json& key, std::size_t first, Sheet& sheet) {
  const auto along = [&](std::string_view axis) {
    return static_cast<float>(key["bounds"][axis].real().value_or(0) +
                              key["pivot"][axis].real().value_or(0));
  };
  const auto from = static_cast<std::size_t>(
      std::clamp<std::int64_t>(key["frame"].integer().value_or(0), 0, kMaxTagSteps));
  for (std::size_t index = first + from; index < sheet.frames.size(); ++index) {
    SpriteFrame& frame = sheet.frames[index];
    frame.pivot = Vec2{along("x") / static_cast<float>(frame.width),
                       along("y") / static_cast<float>(frame.height)};
  }
}

}  // namespace

void read_aseprite_meta(const Json& meta, std::size_t first, Sheet& sheet, Diagnostics& warnings) {
  for (const Json& tag : meta["frameTags"].items()) {
    if (auto clip = read_tag(tag, first, sheet)) {
      sheet.clips.push_back(*std::move(clip));
    } else {
      warnings.push_back(clip.errors().front());
      warnings.back().severity = Severity::warning;
    }
  }
  for (const Json& slice : meta["slices"].items()) {
    for (const Json& key : slice["keys"].items()) {
      if (key["pivot"].is_object()) {
        read_slice_key(key, first, sheet);
      }
    }
  }
}

}  // namespace cardtree::view
