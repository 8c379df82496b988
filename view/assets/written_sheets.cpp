#include "view/assets/written_sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/content/schema.hpp"
#include "view/assets/names.hpp"

namespace cardtree::view {
namespace {

constexpr int kMaxCells = 65'536;

Result<Sheet> cut_image(const std::filesystem::path& file, std::optional<Vec2> grid) {
  const auto probed = probe_image(file);
  if (!probed) {
    return probed.errors();
  }
  const auto image = std::make_shared<const Image>(*probed);
  const int width = grid ? static_cast<int>(grid->x) : image->width;
  const int height = grid ? static_cast<int>(grid->y) : image->height;
  if (width < 1 || height < 1 || width > image->width || height > image->height ||
      (image->width / width) * (image->height / height) > kMaxCells) {
    return Diagnostic{.message =
                          fmt::format("the grid must cut {}, which is {} by {}, into 1 to {} cells",
                                      file.string(), image->width, image->height, kMaxCells)};
  }
  Sheet sheet{.id = file.stem().string(), .files = {file}};
  for (int y = 0; y + height <= image->height; y += height) {
    for (int x = 0; x + width <= image->width; x += width) {
      sheet.frames.push_back({.name = grid ? std::to_string(sheet.frames.size()) : sheet.id,
                              .image = image,
                              .area = {x, y, width, height},
                              .width = width,
                              .height = height});
    }
  }
  return sheet;
}

void add_numbered_clips(Sheet& sheet) {
  std::map<std::string_view, std::map<int, std::size_t>> runs;
  for (std::size_t place = 0; place < sheet.frames.size(); ++place) {
    if (const auto split = split_number(sheet.frames[place].name); split && !split->first.empty()) {
      runs[split->first].emplace(split->second, place);
    }
  }
  for (const auto& [name, run] : runs) {
    if (sheet.clip(name) == nullptr && sheet.frame(name) == nullptr) {
      Clip& clip = sheet.clips.emplace_back(Clip{.name = std::string(name)});
      for (const auto& [number, place] : run) {
        clip.steps.push_back({.frame = place, .ms = sheet.frames[place].ms});
      }
    }
  }
}

std::vector<Clip::Step> written_steps(const Sheet& sheet, const Json& frames, Reading& reading) {
  std::vector<Clip::Step> steps;
  for (const Json& item : frames.items()) {
    const SpriteFrame* named = item.is_string() ? sheet.frame(item.text()) : nullptr;
    const std::int64_t place =
        named != nullptr ? named - sheet.frames.data() : item.integer().value_or(-1);
    if (place >= 0 && place < std::ssize(sheet.frames)) {
      const auto frame = static_cast<std::size_t>(place);
      steps.push_back({.frame = frame, .ms = sheet.frames[frame].ms});
      continue;
    }
    std::vector<std::string_view> names;
    names.reserve(sheet.frames.size());
    for (const SpriteFrame& frame : sheet.frames) {
      names.push_back(bare_name(frame.name));
    }
    reading.warn(item.where(),
                 fmt::format("the sheet '{}' has no frame {}", sheet.id, to_string(item)),
                 item.is_string() ? suggest(item.text(), names)
                                  : fmt::format("it has {}, counted from 0", names.size()));
  }
  return steps;
}

/// Rounds each frame's end, not its length, so that the rate does not drift. The cues, which an
/// export puts at the start of a frame or at the clip's end, stay there.
void retime_clip(Clip& clip, float fps) {
  const auto time_of = [fps](std::size_t place) -> Millis {
    return std::llround(static_cast<double>(place) * 1000 / fps);
  };
  for (Millis& cue : clip.cues) {
    std::size_t place = 0;
    for (Millis start = 0; start < cue && place < clip.steps.size(); ++place) {
      start += clip.steps[place].ms;
    }
    cue = time_of(place);
  }
  for (std::size_t place = 0; place < clip.steps.size(); ++place) {
    clip.steps[place].ms = time_of(place + 1) - time_of(place);
  }
}

void read_clip_cues(Clip& clip, const Json& json, Reading& reading) {
  std::vector<Millis> cues;
  for (const Json& cue : one_or_many(json["cue"])) {
    cues.push_back(reading.ms(cue).value_or(0));
    if (cues.back() > clip.length()) {
      reading.error(cue.where(), fmt::format("the cue at {} ms is past the clip's end at {} ms",
                                             cues.back(), clip.length()));
    }
  }
  for (const Json& cue : one_or_many(json["cue_frames"])) {
    const auto place = reading.whole(cue, 0, static_cast<int>(clip.steps.size()) - 1);
    cues.push_back(clip.start_of(static_cast<std::size_t>(place.value_or(0))));
  }
  if (!cues.empty()) {
    std::ranges::sort(cues);
    clip.cues = std::move(cues);
  }
}

void write_clip(Sheet& sheet, const Json::Member& entry, Reading& reading) {
  const Json& json = entry.value;
  const Clip* exported = sheet.clip(entry.key);
  Clip clip = exported != nullptr ? *exported : Clip{.name = entry.key};
  if (json.find("frames") != nullptr) {
    clip.steps = written_steps(sheet, json["frames"], reading);
    clip.cues.clear();
  }
  if (clip.steps.empty()) {
    reading.warn(entry.where, fmt::format("the clip '{}' has no frames", entry.key),
                 list_clips(sheet));
    return;
  }
  if (const auto fps = reading.real(json["fps"], 0.01F, 1000)) {
    retime_clip(clip, *fps);
  }
  if (const auto loop = json["loop"].boolean()) {
    clip.loop = loop;
  }
  clip.motion = reading.pair(json["motion"]).value_or(clip.motion);
  read_clip_cues(clip, json, reading);
  if (exported != nullptr) {
    sheet.clips[static_cast<std::size_t>(exported - sheet.clips.data())] = std::move(clip);
  } else {
    sheet.clips.push_back(std::move(clip));
  }
}

}  // namespace

std::optional<Sheet> load_sheet(const std::filesystem::path& file, std::optional<Vec2> grid,
                                const Location& where, Reading& reading) {
  const bool exported = extension_of(file) == ".json";
  auto sheet = exported ? read_sheet(file, reading.faults()) : cut_image(file, grid);
  for (const Diagnostic& fault : sheet.errors()) {
    reading.warn(fault.where.file ? fault.where : where, fault.message, fault.hint);
  }
  if (!sheet || sheet->frames.empty()) {
    return std::nullopt;
  }
  if (exported) {
    add_numbered_clips(*sheet);
  }
  return *std::move(sheet);
}

void amend_sheet(Sheet& sheet, const Json& body, Reading& reading) {
  if (!body["smooth"].boolean().value_or(true)) {
    std::map<std::filesystem::path, std::shared_ptr<Image>> sharp;
    for (SpriteFrame& frame : sheet.frames) {
      std::shared_ptr<Image>& image = sharp[frame.image->file];
      if (!image) {
        image = std::make_shared<Image>(*frame.image);
        image->smooth = false;
      }
      frame.image = image;
    }
  }
  for (const Json::Member& entry : body["clips"].members()) {
    write_clip(sheet, entry, reading);
  }
}

std::string list_clips(const Sheet& sheet) {
  std::string names;
  for (const Clip& clip : sheet.clips) {
    names += (names.empty() ? "" : ", ") + clip.name;
  }
  return fmt::format("the sheet '{}' has {}", sheet.id, names.empty() ? "no clips" : names);
}

}  // namespace cardtree::view
