#include "view/assets/aseprite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <span>
#include <sstream>
#include <utility>

#include "view/assets/aseprite_names.hpp"
#include "view/assets/names.hpp"
#include "view/assets/value_reader.hpp"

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

/// The sheet's frame for each of a sprite's own frames that was exported.
using FramesByNumber = std::map<std::int64_t, std::size_t>;

/// One sprite's frames, or with split tags one tag's.
struct FrameRun {
  std::string title{};
  std::string tag{};
  FramesByNumber frames{};
};

/// Reads user data such as "cue 3 7". A place counts the empty frames that were left out, which
/// `kept_before` turns into a place in the clip.
std::vector<Millis> cues_of_tag(std::string data, const Clip& clip, const auto& kept_before) {
  std::ranges::replace_if(data, [](char c) { return c == ',' || c == '=' || c == ':'; }, ' ');
  std::istringstream words{lower_case(data)};
  std::vector<Millis> cues;
  if (std::string word; words >> word && word == "cue") {
    for (std::size_t index = 0; words >> index;) {
      cues.push_back(clip.start_of(kept_before(index)));
    }
  }
  std::ranges::sort(cues);
  return cues;
}

/// `count` of the run's frames from `from` on are the tag's, if they were exported.
Result<Clip> read_tag(const Json& tag, const FramesByNumber& frames, std::int64_t from,
                      std::int64_t count, const Sheet& sheet) {
  const std::string direction = lower_case(tag["direction"].text());
  const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
  if (!bounces && !direction.empty() && direction != "forward" && direction != "reverse") {
    return Diagnostic{.message = fmt::format("unknown direction '{}'", direction),
                      .where = tag["direction"].where(),
                      .hint = "use forward, reverse, pingpong or pingpong_reverse"};
  }
  const Json& stated = tag["repeat"];
  const std::int64_t repeat = stated.is_null() ? 0 : stated.integer().value_or(-1);
  if (repeat < 0 || std::max<std::int64_t>(repeat, 1) > kMaxTagSteps / count) {
    return Diagnostic{.message = fmt::format(
                          "'repeat' must be a count that gives at most {} frames", kMaxTagSteps),
                      .where = stated.is_null() ? tag.where() : stated.where()};
  }

  std::vector<std::size_t> pass(static_cast<std::size_t>(count));
  std::iota(pass.begin(), pass.end(), static_cast<std::size_t>(from));
  if (direction.ends_with("reverse")) {
    std::ranges::reverse(pass);
  }
  Clip clip{.name = tag["name"].text()};
  std::vector<std::size_t> kept;
  for (const std::size_t number : order_of_tag(std::move(pass), bounces, repeat)) {
    kept.push_back(clip.steps.size());
    if (const auto found = frames.find(static_cast<std::int64_t>(number)); found != frames.end()) {
      clip.steps.push_back({.frame = found->second, .ms = sheet.frames[found->second].ms});
    }
  }
  if (repeat > 0) {
    clip.loop = false;
  }
  clip.cues = cues_of_tag(tag["data"].text(), clip, [&](std::size_t place) {
    return place < kept.size() ? kept[place] : clip.steps.size();
  });
  return clip;
}

Slice read_slice(const Json& json) {
  const auto point = [](const Json& object, std::string_view x, std::string_view y) {
    const auto along = [&](std::string_view key) {
      return static_cast<float>(std::clamp(object[key].real().value_or(0), -1e6, 1e6));
    };
    return Vec2{along(x), along(y)};
  };
  Slice slice{.name = json["name"].text(), .data = json["data"].text()};
  for (const Json& key : json["keys"].items()) {
    const Vec2 corner = point(key["bounds"], "x", "y");
    const Vec2 size = point(key["bounds"], "w", "h");
    slice.keys.push_back({.from = key["frame"].integer().value_or(0),
                          .bounds = {corner.x, corner.y, size.x, size.y}});
    if (key["pivot"].is_object()) {
      slice.keys.back().pivot = corner + point(key["pivot"], "x", "y");
    }
  }
  std::ranges::stable_sort(slice.keys, {}, &Slice::Key::from);
  return slice;
}

bool marks_origin(const Slice* slice) {
  constexpr std::array<std::string_view, 6> kNames{"origin", "pivot", "anchor",
                                                   "feet",   "root",  "ground"};
  return std::ranges::count(kNames, lower_case(slice->name)) > 0;
}

class AsepriteReader {
 public:
  AsepriteReader(const Json& meta, std::size_t first, Sheet& sheet, Diagnostics& warnings)
      : meta_(meta), first_(first), sheet_(sheet), warnings_(warnings) {
    for (const Json& layer : meta["layers"].items()) {
      layers_.emplace(layer["name"].text(), &layer);
    }
  }

  void read() {
    gather_runs();
    const auto& tags = meta_["frameTags"].items();
    if (std::ranges::any_of(runs_, [](const FrameRun& run) { return !run.tag.empty(); })) {
      read_split_tags(tags);
    } else {
      read_tags(tags);
    }
    read_slices();
  }

 private:
  void gather_runs() {
    const std::vector<AsepriteName> names =
        read_aseprite_names(std::span(sheet_.frames).subspan(first_), meta_);
    has_default_names_ = names.front().has_default_format;
    const bool is_layered = std::ranges::any_of(
        names, [&](const AsepriteName& name) { return name.layer != names.front().layer; });
    std::map<std::pair<std::string, std::string>, std::size_t> run_of;
    for (std::size_t place = 0; place < names.size(); ++place) {
      const AsepriteName& name = names[place];
      const std::string title = has_default_names_ ? name.title : "";
      const auto [known, is_new_run] = run_of.try_emplace({title, name.tag}, runs_.size());
      if (is_new_run) {
        runs_.push_back({title, name.tag});
      }
      const int number = name.number.value_or(0);
      const std::size_t index = first_ + place;
      sheet_.frames[index].number = number;
      const auto [entry, is_new] = runs_[known->second].frames.try_emplace(number, index);
      if (is_layered) {
        entry->second = is_new ? start_stack(index, name) : entry->second;
        stack_layer(entry->second, index, name.layer);
      } else if (!is_new && !std::exchange(has_twins_, true)) {
        warn(fmt::format("several frames are named '{}', and tags use the first",
                         sheet_.frames[index].name),
             meta_.where(), "export it with the default Item Filename, and without Split Grid");
      }
    }
    if (!has_default_names_ && !is_layered && seems_layered()) {
      warn(
          "the frames' numbers start again and again, as if layers were split, but only the first "
          "run is played",
          meta_.where(), "export it with the default Item Filename, or with Layers in its Meta");
    }
    if (is_layered && first_ == 0) {
      sheet_.first_whole_frame = runs_.front().frames.begin()->second;
    }
  }

  /// Whether the number in the first frame's name comes back after the last frame of any tag.
  [[nodiscard]] bool seems_layered() const {
    std::int64_t last_tagged = -1;
    for (const Json& tag : meta_["frameTags"].items()) {
      last_tagged = std::max(last_tagged, tag["to"].integer().value_or(-1));
    }
    const auto frames = std::span(sheet_.frames).subspan(first_);
    const auto start = split_number(frames.front().name);
    return start && last_tagged > 0 && last_tagged < std::ssize(frames) && runs_.size() == 1 &&
           std::any_of(
               frames.begin() + last_tagged + 1, frames.end(),
               [&](const SpriteFrame& frame) {
                 const auto split = split_number(frame.name);
                 return split && split->second == start->second && !split->first.empty();
               });
  }

  /// Adds a frame with no layers yet, named as if they were not split.
  std::size_t start_stack(std::size_t lowest, const AsepriteName& name) {
    SpriteFrame stack = sheet_.frames[lowest];
    stack.name = name.title;
    stack.name += has_default_names_ && !name.tag.empty() ? " #" + name.tag : "";
    stack.name += name.number ? fmt::format(" {}", *name.number) : "";
    stack.area = {0, 0, stack.width, stack.height};
    stack.trim_x = stack.trim_y = 0;
    stack.triangles.clear();
    sheet_.frames.push_back(std::move(stack));
    return sheet_.frames.size() - 1;
  }

  /// The export lists layers from the bottom up, each with its opacity applied.
  void stack_layer(std::size_t stack, std::size_t index, const std::string& layer) {
    const auto listed = layers_.find(layer);
    std::optional<LayerBlend> blend = LayerBlend::normal;
    if (listed != layers_.end() && (*listed->second)["blendMode"].is_string()) {
      const Json& mode = (*listed->second)["blendMode"];
      blend = word_in<LayerBlend>(mode, kLayerBlendNames);
      if (!blend) {
        warn(fmt::format("the layer '{}' is drawn as normal, not as {}", layer, mode.text()),
             mode.where(), "export it without Split Layers");
        layers_.erase(listed);
      }
    }
    const SpriteFrame& part = sheet_.frames[index];
    sheet_.frames[stack].layers.push_back(
        {part.area, part.trim_x, part.trim_y, blend.value_or(LayerBlend::normal)});
  }

  /// Each tag has frames of its own. One with none was left out on purpose.
  void read_split_tags(const std::vector<Json>& tags) {
    std::multimap<std::string_view, const FrameRun*> unclaimed;
    for (const FrameRun& run : runs_) {
      unclaimed.emplace(run.tag, &run);
    }
    const auto add = [&](const Json& tag, const FrameRun& run) {
      const std::int64_t from =
          std::clamp<std::int64_t>(tag["from"].integer().value_or(0), 0, kMaxTagSteps);
      for (const auto& [number, index] : run.frames) {
        sheet_.frames[index].number = from + number;
      }
      const std::int64_t to =
          std::clamp<std::int64_t>(tag["to"].integer().value_or(0), 0, kMaxTagSteps);
      add_clip(read_tag(tag, run.frames, 0, std::max(run.frames.rbegin()->first, to - from) + 1,
                        sheet_));
    };
    for (const Json& tag : tags) {
      const auto found = unclaimed.lower_bound(tag["name"].text());
      if (found != unclaimed.end() && found->first == tag["name"].text()) {
        add(tag, *found->second);
        unclaimed.erase(found);
      }
    }
    // `meta` need not list the tags.
    for (const auto& [name, run] : unclaimed) {
      if (!name.empty()) {
        add(Json::object({{"name", name}}), *run);
      }
    }
  }

  /// With several sprites on a sheet, the tags of each follow in order, and count from its start.
  void read_tags(const std::vector<Json>& tags) {
    const auto order = [](const Json& tag) {
      return std::pair{tag["from"].integer(), -tag["to"].real().value_or(0)};
    };
    std::size_t run = 0;
    for (std::size_t place = 0; place < tags.size(); ++place) {
      if (place > 0 && order(tags[place]) <= order(tags[place - 1])) {
        run = std::min(run + 1, runs_.size() - 1);
      }
      // A Tag Name format may hold the title.
      const std::string& name = tags[place]["name"].text();
      if (run + 1 < runs_.size() && name.starts_with(runs_[run + 1].title) &&
          !name.starts_with(runs_[run].title)) {
        ++run;
      }
      read_numbered_tag(tags[place], runs_[run].frames);
    }
    if (!tags.empty() && run + 1 < runs_.size()) {
      warn("this sheet holds several sprites, and does not tell which has which tags",
           meta_["frameTags"].where(), "export each sprite to a sheet of its own");
    }
  }

  void read_numbered_tag(const Json& tag, const FramesByNumber& frames) {
    const std::int64_t from = tag["from"].integer().value_or(-1);
    const std::int64_t to = tag["to"].integer().value_or(-1);
    const std::int64_t count = frames.rbegin()->first + 1;
    const bool has_gaps = count > std::ssize(frames);
    // Empty frames that were left out at the end leave no gap in the numbers.
    const bool has_frames = from >= 0 && to >= from && to - from < kMaxTagSteps && from < count &&
                            (to < count || has_gaps || has_default_names_);
    if (!has_frames || (to >= count && !has_gaps)) {
      warn(fmt::format("the tag '{}' runs from frame {} to {}, but the sheet has {} frames",
                       tag["name"].text(), tag["from"].text(), tag["to"].text(), count),
           tag.where(), "export all the frames, without Ignore Empty");
    }
    if (has_frames) {
      add_clip(read_tag(tag, frames, from, to - from + 1, sheet_));
      if (frames.lower_bound(from) == frames.upper_bound(to)) {
        warn(fmt::format("every frame of the tag '{}' is empty", tag["name"].text()), tag.where(),
             "export it without Ignore Empty");
      }
    }
  }

  void add_clip(Result<Clip> clip) {
    if (!clip) {
      const Diagnostic& fault = clip.errors().front();
      warn(fault.message, fault.where, fault.hint);
    } else if (!clip->steps.empty()) {
      sheet_.clips.push_back(*std::move(clip));
    }
  }

  void read_slices() {
    const std::size_t earlier = sheet_.slices.size();
    for (const Json& slice : meta_["slices"].items()) {
      sheet_.slices.push_back(read_slice(slice));
    }
    std::vector<const Slice*> with_pivots;
    for (const Slice& slice : std::span(sheet_.slices).subspan(earlier)) {
      if (std::ranges::any_of(slice.keys, [](auto& key) { return key.pivot.has_value(); })) {
        with_pivots.push_back(&slice);
      }
    }
    if (with_pivots.empty()) {
      return;
    }
    const auto named = std::ranges::find_if(with_pivots, marks_origin);
    const Slice& origin = named != with_pivots.end() ? **named : *with_pivots.back();
    if (named == with_pivots.end() && with_pivots.size() > 1) {
      warn(fmt::format("several slices have a pivot, and that of '{}' is taken", origin.name),
           meta_["slices"].where(), "name the one that marks the feet 'origin'");
    }
    for (SpriteFrame& frame : std::span(sheet_.frames).subspan(first_)) {
      if (const Slice::Key* key = origin.key_on(frame); key != nullptr && key->pivot) {
        frame.pivot = Vec2{key->pivot->x / static_cast<float>(frame.width),
                           key->pivot->y / static_cast<float>(frame.height)};
      }
    }
  }

  void warn(std::string message, const Location& where, std::string hint) {
    warnings_.push_back({std::move(message), where, std::move(hint), Severity::warning});
  }

  const Json& meta_;
  std::size_t first_;
  Sheet& sheet_;
  Diagnostics& warnings_;
  std::map<std::string_view, const Json*> layers_;
  std::vector<FrameRun> runs_;
  bool has_default_names_ = false;
  bool has_twins_ = false;
};

}  // namespace

bool is_from_aseprite(const Json& meta) {
  const std::string app = lower_case(meta["app"].text());
  return app.find("aseprite") != std::string::npos ||
         app.find("libresprite") != std::string::npos || meta["frameTags"].is_array() ||
         meta["slices"].is_array();
}

void read_aseprite_meta(const Json& meta, std::size_t first, Sheet& sheet, Diagnostics& warnings) {
  if (is_from_aseprite(meta) && first < sheet.frames.size()) {
    AsepriteReader{meta, first, sheet, warnings}.read();
  }
}

}  // namespace cardtree::view
