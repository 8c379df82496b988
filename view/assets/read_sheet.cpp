#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>
#include <span>

#include "cardtree/json.hpp"
#include "core/content/pack_folders.hpp"
#include "view/assets/aseprite.hpp"
#include "view/assets/names.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxFrameMs = 600'000;

/// A path written inside an export, which may come from Windows.
fs::path path_in_export(const fs::path& file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return file.parent_path() / std::u8string(written.begin(), written.end());
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// Tools have no common key for it.
std::optional<bool> says_premultiplied(const Json& about) {
  for (const std::string_view key :
       {"premultipliedAlpha", "premultiplyAlpha", "premultiplied_alpha", "premultiplied", "pma"}) {
    if (const auto stated = about[key].boolean()) {
      return stated;
    }
  }
  return std::nullopt;
}

/// Aseprite's Inner Padding is counted in a frame's rectangle, but not in its size on the canvas.
void remove_inner_padding(PixelRect& area, const Json& kept) {
  const auto spare = [&](int side, std::string_view key) {
    return side - std::clamp<std::int64_t>(kept[key].integer().value_or(side), 0, side);
  };
  if (const auto both = static_cast<int>(spare(area.w, "w"));
      both == spare(area.h, "h") && both % 2 == 0) {
    area = {area.x + both / 2, area.y + both / 2, area.w - both, area.h - both};
  }
}

/// Gathers an export and the files that it names into one sheet.
class ExportReader {
 public:
  ExportReader(Diagnostics& warnings, const PackFolders* allowed)
      : warnings_(warnings), allowed_(allowed) {}

  Result<Sheet> read(const fs::path& file) && {
    const std::string name = file.filename().string();
    sheet_.id = name.substr(0, name.find('.'));
    queue(file);
    // Reading one export may queue others.
    for (std::size_t next = 0; next < exports_.size();) {
      read_file(exports_[next++]);
    }
    if (!errors_.empty()) {
      return errors_;
    }
    sheet_.index_names();
    for (const Json::Member& animation : animations_) {
      read_pixi_animation(animation);
      sheet_.index_names();
    }
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] bool may_read(const fs::path& path) const {
    return allowed_ == nullptr || allowed_->hold(path);
  }

  /// Exports often name an image that has since been moved or renamed along with them. Empty if
  /// it may not be read.
  fs::path image_of_page(const fs::path& file, const Json& written, bool only_page) {
    const fs::path named = path_in_export(file, written.text());
    const fs::path namesake = fs::path(file).replace_extension(".png");
    for (const fs::path& path :
         {named, file.parent_path() / named.filename(), only_page ? namesake : named}) {
      if (may_read(path) && is_file(path)) {
        return path;
      }
    }
    fs::path missing = written.text().empty() ? namesake : named;
    if (may_read(missing)) {
      return missing;
    }
    warnings_.push_back(leads_outside("the path of the image", written.where()));
    return {};
  }

  void queue(const fs::path& file) {
    std::error_code ignored;
    if (queued_.insert(fs::weakly_canonical(file, ignored)).second) {
      exports_.push_back(file);
    }
  }

  void read_file(const fs::path& file) {
    sheet_.files.push_back(file);
    const auto read = read_json(file, {.allow_repeated_keys = true});
    if (!read) {
      errors_.insert(errors_.end(), read.errors().begin(), read.errors().end());
      return;
    }
    const Json& json = *read;
    const Json& meta = json["meta"];
    const std::size_t first = sheet_.frames.size();
    from_aseprite_ = is_from_aseprite(meta);
    premultiplied_ = says_premultiplied(meta);
    if (const Json& pages = json["textures"]; pages.is_array()) {
      for (const Json& page : pages.items()) {
        read_page(image_of_page(file, page["image"], pages.items().size() == 1), page, page);
      }
    } else {
      read_page(image_of_page(file, meta["image"], true), json, meta);
    }
    read_aseprite_meta(meta, first, sheet_, warnings_);
    const auto& animations = json["animations"].members();
    animations_.insert(animations_.end(), animations.begin(), animations.end());
    for (const Json& related : meta["related_multi_packs"].items()) {
      if (const fs::path sibling = path_in_export(file, related.text()); !may_read(sibling)) {
        warnings_.push_back(leads_outside("the path of the related sheet", related.where()));
      } else if (is_file(sibling)) {
        queue(sibling);
      } else {
        warn(fmt::format("the related sheet {} is missing", sibling.generic_string()),
             related.where());
      }
    }
  }

  /// `page` has the frames; `about` has the image's name and scale.
  void read_page(const fs::path& image_file, const Json& page, const Json& about) {
    const Json& frames = page["frames"];
    if (!frames.is_array() && !frames.is_object()) {
      errors_.push_back({.message = "this is not a sprite sheet: it has no 'frames'",
                         .where = page.where(),
                         .hint = "export it as JSON (hash or array), Phaser 3 or PixiJS"});
      return;
    }
    const auto probed = image_file.empty() ? Result<Image>{Diagnostics{}} : probe_image(image_file);
    if (!image_file.empty()) {
      sheet_.files.push_back(image_file);
    }
    for (const Diagnostic& fault : probed.errors()) {
      warn(fault.message, about["image"].where());
    }
    auto image = std::make_shared<Image>(probed ? *probed : Image{.file = image_file});
    image->premultiplied = says_premultiplied(about) ? says_premultiplied(about) : premultiplied_;
    const SpriteFrame common{.image = image, .unit = unit_of(about["scale"])};

    const std::size_t first = sheet_.frames.size();
    for (const Json::Member& member : frames.members()) {
      read_frame(member.key, member.value, common);
    }
    for (const Json& item : frames.items()) {
      read_frame(item["filename"].text(), item, common);
    }
    for (const SpriteFrame& frame : std::span(sheet_.frames).subspan(first)) {
      const int right = frame.area.x + (frame.rotated ? frame.area.h : frame.area.w);
      const int bottom = frame.area.y + (frame.rotated ? frame.area.w : frame.area.h);
      if (!probed) {
        // The placeholder must cover every frame.
        image->width = std::clamp(right, image->width, kMaxImageSide);
        image->height = std::clamp(bottom, image->height, kMaxImageSide);
      } else if (right > image->width || bottom > image->height) {
        warn(fmt::format("the frame '{}' reaches outside its image, which is {} by {}", frame.name,
                         image->width, image->height),
             frames.where());
      }
    }
  }

  float unit_of(const Json& scale) {
    const double factor = scale.is_null() ? 1 : scale.real().value_or(0);
    if (factor < 0.001 || factor > 1000) {
      errors_.push_back({.message = "'scale' must be from 0.001 to 1000", .where = scale.where()});
      return 1;
    }
    return static_cast<float>(1 / factor);
  }

  void read_frame(const std::string& name, const Json& json, SpriteFrame frame) {
    const Json& area = json["frame"];
    if (!area.is_object()) {
      errors_.push_back({.message = fmt::format("the frame '{}' has no 'frame' rectangle", name),
                         .where = json.where()});
      return;
    }
    frame.name = name;
    frame.area = {whole(area, "x", 0), whole(area, "y", 0), whole(area, "w", 0),
                  whole(area, "h", 0)};
    if (const Json& rotated = json["rotated"]; !rotated.is_null() && !rotated.boolean()) {
      errors_.push_back({.message = "'rotated' must be true or false", .where = rotated.where()});
    }
    frame.rotated = json["rotated"].boolean().value_or(false);
    if (const Json& kept = json["spriteSourceSize"]; kept.is_object()) {
      frame.trim_x = whole(kept, "x", -kMaxImageSide);
      frame.trim_y = whole(kept, "y", -kMaxImageSide);
      if (from_aseprite_) {
        remove_inner_padding(frame.area, kept);
      }
    }
    const Json& canvas = json["sourceSize"].is_object() ? json["sourceSize"] : area;
    frame.width = whole(canvas, "w", 1);
    frame.height = whole(canvas, "h", 1);
    if (const Json& pivot = json[json["anchor"].is_null() ? "pivot" : "anchor"]; !pivot.is_null()) {
      frame.pivot = Vec2{fraction(pivot, "x"), fraction(pivot, "y")};
    }
    if (!json["duration"].is_null()) {
      frame.ms = whole(json, "duration", 0, kMaxFrameMs);
    }
    read_triangles(json, frame);
    sheet_.frames.push_back(std::move(frame));
  }

  /// `verticesUV` are pixels of the image, and `vertices` the same points on the canvas.
  void read_triangles(const Json& json, SpriteFrame& frame) {
    const bool on_image = json["verticesUV"].is_array();
    const auto& points = json[on_image ? "verticesUV" : "vertices"].items();
    const auto corner = [&](const Json& index) -> std::optional<Vec2> {
      const auto place = static_cast<std::size_t>(index.integer().value_or(-1));
      if (place >= points.size() || points[place].items().size() != 2) {
        return std::nullopt;
      }
      const auto along = [&](std::size_t axis) {
        return static_cast<float>(
            std::clamp(points[place].items()[axis].real().value_or(0), -1e6, 1e6));
      };
      if (on_image) {
        return Vec2{along(0), along(1)};
      }
      const float u = along(0) - static_cast<float>(frame.trim_x);
      const float v = along(1) - static_cast<float>(frame.trim_y);
      return Vec2{static_cast<float>(frame.area.x), static_cast<float>(frame.area.y)} +
             (frame.rotated ? Vec2{static_cast<float>(frame.area.h) - v, u} : Vec2{u, v});
    };
    for (const Json& triangle : json["triangles"].items()) {
      std::vector<Vec2> corners;
      for (const Json& index : triangle.items()) {
        if (const std::optional<Vec2> point = corner(index)) {
          corners.push_back(*point);
        }
      }
      if (corners.size() != 3) {
        warn(fmt::format(
                 "a triangle of the frame '{}' does not name three of its vertices, so all of "
                 "its rectangle is drawn",
                 frame.name),
             triangle.where());
        frame.triangles.clear();
        return;
      }
      frame.triangles.push_back({corners[0], corners[1], corners[2]});
    }
  }

  int whole(const Json& object, std::string_view key, int least, int most = kMaxImageSide) {
    const Json* value = object.find(key);
    const auto number = object[key].integer();
    if (number && *number >= least && *number <= most) {
      return static_cast<int>(*number);
    }
    errors_.push_back(
        {.message = fmt::format("'{}' must be a whole number from {} to {}", key, least, most),
         .where = value != nullptr ? value->where() : object.where()});
    return std::max(least, 0);
  }

  float fraction(const Json& pivot, std::string_view key) {
    const auto number = pivot[key].real();
    if (number && *number >= -kMaxImageSide && *number <= kMaxImageSide) {
      return static_cast<float>(*number);
    }
    errors_.push_back(
        {.message = fmt::format("a pivot's '{}' must be a fraction of the frame", key),
         .where = pivot.where()});
    return 0;
  }

  void read_pixi_animation(const Json::Member& animation) {
    Clip clip{.name = animation.key};
    for (const Json& name : animation.value.items()) {
      if (const SpriteFrame* frame = sheet_.frame(name.text())) {
        clip.steps.push_back(
            {.frame = static_cast<std::size_t>(frame - sheet_.frames.data()), .ms = frame->ms});
      } else {
        warn(fmt::format("the clip '{}' names the frame '{}', which the sheet lacks", clip.name,
                         name.text()),
             name.where());
      }
    }
    // Each page of a multipack may repeat the same list.
    const bool repeated = sheet_.clip_names.exact.contains(clip.name);
    if (!clip.steps.empty() && !repeated) {
      sheet_.clips.push_back(std::move(clip));
    }
  }

  void warn(std::string message, const Location& where) {
    warnings_.push_back(
        {.message = std::move(message), .where = where, .severity = Severity::warning});
  }

  Diagnostics& warnings_;
  const PackFolders* allowed_;
  Diagnostics errors_;
  Sheet sheet_;
  std::deque<fs::path> exports_;
  std::set<fs::path> queued_;
  /// Of the export that is being read.
  bool from_aseprite_ = false;
  std::optional<bool> premultiplied_;
  /// These are read last, since a clip may name frames of another page.
  std::vector<Json::Member> animations_;
};

}  // namespace

bool may_be_export(const std::filesystem::path& file) {
  if (extension_of(file) != ".json") {
    return false;
  }
  const auto json = read_json(file, {.allow_repeated_keys = true});
  return !json || json->find("frames") != nullptr || json->find("textures") != nullptr;
}

Result<Sheet> read_sheet(const std::filesystem::path& file, Diagnostics& warnings,
                         const PackFolders* allowed) {
  return ExportReader{warnings, allowed}.read(file);
}

}  // namespace cardtree::view
