#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "app/cli/subcommand.hpp"
#include "core/base/file_batch.hpp"
#include "core/content/pack_folders.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::app {
namespace {

struct AtlasOptions {
  std::filesystem::path file{};
  std::filesystem::path unpack{};
  bool json = false;

  void describe(Flags& flags) {
    flags.add("FILE", file, "A sheet's JSON, as an artist's tool exported it").required();
    flags.add("--unpack", unpack, "Write each frame upright and untrimmed, as 0.png, 1.png, ...")
        .shown_as("DIR");
    add_json_flag(flags, json);
  }
};

Json frame_json(const view::SpriteFrame& frame) {
  Json json =
      Json::object({{"name", frame.name},
                    {"width", frame.width},
                    {"height", frame.height},
                    {"ms", frame.ms},
                    {"image", frame.image->file.filename().string()},
                    {"area", Json::array({frame.area.x, frame.area.y, frame.area.w, frame.area.h})},
                    {"trim", Json::array({frame.trim_x, frame.trim_y})},
                    {"rotated", frame.rotated}});
  if (!frame.layers.empty()) {
    json.set("layers", frame.layers.size());
  }
  if (frame.pivot) {
    json.set("pivot", Json::array({Json::number(fmt::format("{}", frame.pivot->x)),
                                   Json::number(fmt::format("{}", frame.pivot->y))}));
  }
  return json;
}

Json clip_json(const view::Clip& clip) {
  Json frames = Json::array();
  Json times = Json::array();
  Json cues = Json::array();
  for (const view::Clip::Step& step : clip.steps) {
    frames.push(step.frame);
    times.push(step.ms);
  }
  for (const Millis cue : clip.cues) {
    cues.push(cue);
  }
  return Json::object({{"name", clip.name}, {"frames", frames}, {"ms", times}, {"cues", cues}});
}

Json sheet_json(const view::Sheet& sheet) {
  Json frames = Json::array();
  Json clips = Json::array();
  for (const view::SpriteFrame& frame : sheet.frames) {
    frames.push(frame_json(frame));
  }
  for (const view::Clip& clip : sheet.clips) {
    clips.push(clip_json(clip));
  }
  return Json::object({{"frames", frames}, {"clips", clips}});
}

std::string frame_notes(const view::SpriteFrame& frame) {
  std::string notes;
  if (frame.area.w != frame.width || frame.area.h != frame.height) {
    notes += fmt::format("  trimmed to {}x{}", frame.area.w, frame.area.h);
  }
  if (frame.rotated) {
    notes += "  rotated";
  }
  if (!frame.triangles.empty()) {
    notes += "  polygon";
  }
  if (!frame.layers.empty()) {
    notes += fmt::format("  stacked from {}", frame.layers.size());
  }
  if (frame.pivot) {
    notes += fmt::format("  pivot {:g}, {:g}", frame.pivot->x, frame.pivot->y);
  }
  return notes;
}

template <typename Named>
std::size_t longest_name(const std::vector<Named>& items) {
  std::size_t longest = 0;
  for (const Named& item : items) {
    longest = std::max(longest, item.name.size());
  }
  return longest;
}

std::string sheet_text(const view::Sheet& sheet) {
  std::string text = fmt::format("Frames: {}\n", sheet.frames.size());
  std::size_t width = longest_name(sheet.frames);
  for (std::size_t place = 0; const view::SpriteFrame& frame : sheet.frames) {
    text += fmt::format("{:>5}  {:<{}}  {:>4}x{:<4} {:>5} ms{}\n", place++, frame.name, width,
                        frame.width, frame.height, frame.ms, frame_notes(frame));
  }
  text += fmt::format("Clips: {}\n", sheet.clips.size());
  width = longest_name(sheet.clips);
  for (const view::Clip& clip : sheet.clips) {
    text += fmt::format("  {:<{}} {:>6} ms  frames", clip.name, width, clip.length());
    if (!sheet.frames[clip.steps.front().frame].layers.empty()) {
      text += fmt::format(" all layers\n{:>{}}", "stacked as", width + 20);
    }
    for (const view::Clip::Step& step : clip.steps) {
      text += fmt::format(" {}", step.frame);
    }
    for (const Millis cue : clip.cues) {
      text += fmt::format("  cue at {} ms", cue);
    }
    text += '\n';
  }
  return text;
}

/// A broken image or a full disk leaves the folder as it was.
Result<void> unpack_sheet(const view::Sheet& sheet, const std::filesystem::path& folder) {
  FileBatch batch;
  if (auto made = batch.add_folder(folder); !made) {
    return made;
  }
  std::map<const view::Image*, view::Pixels> images;
  for (std::size_t place = 0; const view::SpriteFrame& frame : sheet.frames) {
    if (!images.contains(frame.image.get())) {
      auto pixels = frame.image->file.empty()
                        ? Diagnostic{fmt::format("the frame '{}' has no image", frame.name)}
                        : view::read_image(frame.image->file);
      if (!pixels) {
        return pixels.errors();
      }
      images.emplace(frame.image.get(), *std::move(pixels));
    }
    const std::string png = view::encode_png(view::unpack(frame, images.at(frame.image.get())));
    if (auto added = batch.add(folder / fmt::format("{}.png", place++), png); !added) {
      return added;
    }
  }
  return batch.commit();
}

/// A sheet that lies in a pack may read only what that pack may.
std::optional<PackFolders> pack_around(const std::filesystem::path& file) {
  std::error_code ignored;
  for (auto folder = std::filesystem::absolute(file, ignored).lexically_normal();
       folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::filesystem::exists(folder / "pack.json", ignored)) {
      return PackFolders{std::vector{folder}};
    }
  }
  return std::nullopt;
}

Result<Exit> run_atlas(const AtlasOptions& options) {
  Diagnostics warnings;
  const std::optional<PackFolders> allowed = pack_around(options.file);
  if (allowed && !allowed->hold(options.file)) {
    Diagnostic outside = leads_outside(options.file.string(), {});
    outside.severity = Severity::error;
    return outside;
  }
  const auto sheet = view::read_sheet(options.file, warnings, allowed ? &*allowed : nullptr);
  if (!sheet) {
    return sheet.errors();
  }
  std::set<const view::Image*> checked;
  for (const view::SpriteFrame& frame : sheet->frames) {
    if (checked.insert(frame.image.get()).second) {
      view::check_image(*frame.image, warnings);
    }
  }
  report(warnings);
  if (!options.unpack.empty()) {
    if (const auto unpacked = unpack_sheet(*sheet, options.unpack); !unpacked) {
      return unpacked.errors();
    }
  }
  if (options.json) {
    print_json(sheet_json(*sheet));
  } else {
    print(sheet_text(*sheet));
  }
  return Exit::success;
}

}  // namespace

Subcommand atlas_subcommand() {
  return make_subcommand<AtlasOptions>(
      "atlas", "List a sprite sheet's frames and clips, or unpack it",
      {"cardtree atlas knight.json", "cardtree atlas knight.json --unpack frames"}, run_atlas);
}

}  // namespace cardtree::app
