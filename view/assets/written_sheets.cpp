#include "view/assets/written_sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "core/content/schema.hpp"
#include "core/content/suggestions.hpp"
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
    return Diagnostic{
        .message = fmt::format("the grid must cut {}, which is {} by {}, into 1 to {} cells",
                               file.generic_string(), image->width, image->height, kMaxCells)};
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
  for (std::size_t index = 0; index < sheet.frames.size(); ++index) {
    if (const auto split = split_number(sheet.frames[index].name); split && !split->first.empty()) {
      runs[split->first].emplace(split->second, index);
    }
  }
  for (const auto& [name, run] : runs) {
    if (sheet.clip(name) == nullptr && sheet.frame(name) == nullptr) {
      Clip& clip = sheet.clips.emplace_back(Clip{.name = std::string(name)});
      for (const auto& [number, index] : run) {
        clip.steps.push_back({.frame = index, .ms = sheet.frames[index].ms});
      }
      sheet.index_names();
    }
  }
}

std::vector<Clip::Step> written_steps(const Sheet& sheet, const Json& frames, ValueReader& reader) {
  std::vector<Clip::Step> steps;
  for (const Json& item : frames.items()) {
    const SpriteFrame* named = item.is_string() ? sheet.frame(item.text()) : nullptr;
    const std::int64_t index =
        named != nullptr ? named - sheet.frames.data() : item.integer().value_or(-1);
    if (index >= 0 && index < std::ssize(sheet.frames)) {
      const auto frame = static_cast<std::size_t>(index);
      steps.push_back({.frame = frame, .ms = sheet.frames[frame].ms});
      continue;
    }
    std::vector<std::string_view> names;
    for (std::size_t place = 0; item.is_string() && can_suggest() && place < sheet.frames.size();
         ++place) {
      names.push_back(bare_name(sheet.frames[place].name));
    }
    reader.warn(item.where(),
                fmt::format("the sheet '{}' has no frame {}", sheet.id, to_string(item)),
                item.is_string() ? suggest(item.text(), names)
                                 : fmt::format("it has {}, counted from 0", sheet.frames.size()));
  }
  return steps;
}

/// Rounds each frame's end, not its length, so that the rate does not drift. An export puts
/// each cue at the start of a frame or at the clip's end, and the cue moves with that point.
void retime_clip(Clip& clip, float fps) {
  const auto time_of = [fps](std::size_t index) -> Millis {
    return std::llround(static_cast<double>(index) * 1000 / fps);
  };
  for (Millis& cue : clip.cues) {
    std::size_t index = 0;
    for (Millis start = 0; start < cue && index < clip.steps.size(); ++index) {
      start += clip.steps[index].ms;
    }
    cue = time_of(index);
  }
  for (std::size_t index = 0; index < clip.steps.size(); ++index) {
    clip.steps[index].ms = time_of(index + 1) - time_of(index);
  }
}

void read_clip_cues(Clip& clip, const Json& json, ValueReader& reader) {
  std::vector<Millis> cues;
  for (const Json& cue : one_or_many(json["cue"])) {
    cues.push_back(reader.ms(cue).value_or(0));
    if (cues.back() > clip.length()) {
      reader.error(cue.where(), fmt::format("the cue at {} ms is past the clip's end at {} ms",
                                            cues.back(), clip.length()));
    }
  }
  for (const Json& cue : one_or_many(json["cue_frames"])) {
    const auto index = reader.whole(cue, 0, static_cast<int>(clip.steps.size()) - 1);
    cues.push_back(clip.start_of(static_cast<std::size_t>(index.value_or(0))));
  }
  if (!cues.empty()) {
    std::ranges::sort(cues);
    clip.cues = std::move(cues);
  }
}

void write_clip(Sheet& sheet, const Json::Member& entry, ValueReader& reader) {
  const Json& json = entry.value;
  const Clip* exported = sheet.clip(entry.key);
  Clip clip = exported != nullptr ? *exported : Clip{.name = entry.key};
  if (json.find("frames") != nullptr) {
    clip.steps = written_steps(sheet, json["frames"], reader);
    clip.cues.clear();
  }
  if (clip.steps.empty()) {
    reader.warn(entry.where, fmt::format("the clip '{}' has no frames", entry.key),
                list_clips(sheet));
    return;
  }
  if (const auto fps = reader.real(json["fps"], 0.01F, 1000)) {
    retime_clip(clip, *fps);
  }
  if (const auto loop = json["loop"].boolean()) {
    clip.loop = loop;
  }
  clip.motion = reader.pair(json["motion"]).value_or(clip.motion);
  read_clip_cues(clip, json, reader);
  if (exported != nullptr) {
    sheet.clips[static_cast<std::size_t>(exported - sheet.clips.data())] = std::move(clip);
  } else {
    sheet.clips.push_back(std::move(clip));
    sheet.index_names();
  }
}

}  // namespace

std::optional<Sheet> load_sheet(const std::filesystem::path& file, std::optional<Vec2> grid,
                                const Location& where, const PackFolders& allowed,
                                ValueReader& reader) {
  const bool exported = extension_of(file) == ".json";
  auto sheet = exported ? read_sheet(file, reader.faults(), &allowed) : cut_image(file, grid);
  for (const Diagnostic& fault : sheet.errors()) {
    reader.warn(fault.where.file ? fault.where : where, fault.message, fault.hint);
  }
  if (sheet && sheet->frames.empty()) {
    reader.warn(where, fmt::format("the sheet {} has no frames", file.generic_string()));
  }
  if (!sheet || sheet->frames.empty()) {
    return std::nullopt;
  }
  sheet->index_names();
  if (exported) {
    add_numbered_clips(*sheet);
  }
  return *std::move(sheet);
}

void amend_sheet(Sheet& sheet, const Json& body, ValueReader& reader) {
  std::map<std::shared_ptr<const Image>, std::shared_ptr<Image>> amended;
  for (SpriteFrame& frame : sheet.frames) {
    std::shared_ptr<Image>& image = amended[frame.image];
    if (!image) {
      image = std::make_shared<Image>(*frame.image);
      image->smooth = body["smooth"].boolean().value_or(true);
      if (const auto premultiplied = body["premultiplied"].boolean()) {
        image->premultiplied = premultiplied;
      }
    }
    frame.image = image;
  }
  for (const Json::Member& entry : body["clips"].members()) {
    write_clip(sheet, entry, reader);
  }
}

std::string list_clips(const Sheet& sheet) {
  constexpr std::size_t kMostListed = 40;
  std::string names;
  for (const Clip& clip : std::span(sheet.clips).first(std::min(sheet.clips.size(), kMostListed))) {
    names += (names.empty() ? "" : ", ") + clip.name;
  }
  names += sheet.clips.size() > kMostListed ? " and more" : "";
  return fmt::format("the sheet '{}' has {}", sheet.id, names.empty() ? "no clips" : names);
}

}  // namespace cardtree::view
