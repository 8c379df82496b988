#include "app/export/downloads.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "app/export/compress.hpp"
#include "app/export/game_fonts.hpp"
#include "app/export/opening.hpp"
#include "app/export/pack_contents.hpp"
#include "view/assets/solid_area.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::app {
namespace {

/// The bytes of each interim file, by the name of the file that it stands for.
using Interims = std::map<std::string, std::string>;

/// How many times smaller thumbnails are. Each of their pixels takes up to half a byte, so all of
/// them take about half a megabyte at most.
int shrink_for(double pixels) {
  constexpr double kMostThumbnailPixels = 1e6;
  return std::max(6, static_cast<int>(std::ceil(std::sqrt(pixels / kMostThumbnailPixels))));
}

void add_picture_interims(const view::Catalog& catalog, const ExportFiles& files,
                          Interims& interims) {
  const PackPlaces places{catalog.content()};
  std::map<std::string, std::vector<const view::SpriteFrame*>> measured;
  for (const view::Actor& actor : catalog.actors()) {
    const view::SpriteFrame& frame = actor.resting_frame();
    measured[places.name_of(frame.image->file)].push_back(&frame);
  }
  std::set<const view::Image*> images;
  for (const view::Sheet* sheet : catalog.assets().sheets()) {
    for (const view::SpriteFrame& frame : sheet->frames) {
      images.insert(frame.image.get());
    }
  }
  double area = 0;
  for (const view::Image* image : images) {
    measured.try_emplace(places.name_of(image->file));
    area += static_cast<double>(image->width) * image->height;
  }
  std::erase_if(measured, [&](const auto& picture) { return !files.contains(picture.first); });
  for (const auto& [name, frames] : measured) {
    // One that is damaged goes as it is, and is drawn as it would be anywhere.
    if (const Result<view::Pixels> pixels = view::read_image(files.at(name).source)) {
      interims[name] = encode_interim(view::interim_for(*pixels, shrink_for(area), frames));
    }
  }
}

Interims pack_interims(const Looks& looks, const ExportFiles& files) {
  const PackPlaces places{looks.catalog().content()};
  Interims interims;
  for (const std::filesystem::path& file : sounds_and_fonts(looks)) {
    if (const std::string name = places.name_of(file); files.contains(name)) {
      interims[name] = view::encode_interim({});
    }
  }
  add_picture_interims(looks.catalog(), files, interims);
  return interims;
}

/// A font that the game's own words do not need has a blank one.
Result<Interims> cut_fonts(const Content& content, const ExportFiles& files) {
  const Result<Characters> characters = characters_of(content, files);
  // A theme's fonts may come late, so the program's must be able to draw everything.
  const auto needed = characters ? needed_fonts(content, {}, *characters) : characters.errors();
  if (!needed) {
    return needed.errors();
  }
  Interims fonts;
  for (const auto& [name, file] : files) {
    if (name.starts_with("fonts/") && !name.ends_with(".json")) {
      Result<std::string> cut =
          needed->contains(name) ? cut_font(file, *characters) : view::encode_interim({});
      if (!cut) {
        return cut.errors();
      }
      fonts[name] = *std::move(cut);
    }
  }
  return fonts;
}

/// What the file adds to the first download, with its lines in the manifest.
Result<std::int64_t> cost_of(const std::string& name, const ExportFile& file) {
  constexpr std::int64_t kManifestBytes = 100;
  const Result<std::string> bytes = file.read();
  if (!bytes) {
    return bytes.errors();
  }
  return std::ssize(gzip(*bytes)) + 2 * std::ssize(name) + kManifestBytes;
}

}  // namespace

Result<Downloads> plan_downloads(const Looks& looks, ExportFiles files, std::int64_t budget,
                                 bool whole_fonts) {
  const view::Catalog& catalog = looks.catalog();
  const Result<Interims> fonts = cut_fonts(catalog.content(), files);
  if (!fonts) {
    return fonts.errors();
  }
  Downloads downloads;
  ExportFiles waiting;
  const Interims of_packs = pack_interims(looks, files);
  for (const Interims* interims : {&of_packs, &*fonts}) {
    for (const auto& [name, bytes] : *interims) {
      if (bytes.size() < files.at(name).size()) {
        waiting[name] = std::exchange(files.at(name), {.bytes = bytes});
      }
    }
  }
  for (const auto& [name, file] : files) {
    const Result<std::int64_t> cost = cost_of(name, file);
    if (!cost) {
      return cost.errors();
    }
    budget -= *cost;
  }

  const PackPlaces places{catalog.content()};
  const auto send_later = [&](const std::string& name) {
    if (auto file = waiting.extract(name)) {
      downloads.later.emplace_back(name, std::move(file.mapped()));
    }
  };
  const FileOrder order = file_order(looks);
  for (const std::filesystem::path& path : order.opening) {
    const std::string name = places.name_of(path);
    if (!waiting.contains(name)) {
      continue;
    }
    const Result<std::int64_t> whole = cost_of(name, waiting.at(name));
    if (!whole) {
      return whole.errors();
    }
    if (const std::int64_t more = *whole - *cost_of(name, files.at(name)); more <= budget) {
      budget -= more;
      files[name] = std::move(waiting.extract(name).mapped());
    } else {
      send_later(name);
    }
  }
  for (const std::filesystem::path& path : order.then) {
    send_later(places.name_of(path));
  }
  for (const auto& interim : of_packs) {
    send_later(interim.first);
  }
  if (whole_fonts) {
    downloads.later.insert(downloads.later.end(), waiting.begin(), waiting.end());
  }
  downloads.first = std::move(files);
  return downloads;
}

}  // namespace cardtree::app
