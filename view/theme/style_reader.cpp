#include "view/theme/style_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/content/schema.hpp"
#include "view/assets/draw_list.hpp"

namespace cardtree::view {
namespace {

constexpr float kFarthestPlace = 4000;
constexpr float kSmallestPlace = 8;
constexpr int kLongestLikeness = 8;
constexpr std::size_t kMostShapes = 32;

}  // namespace

void merge_theme(Json& earlier, const Json& later) {
  if (!earlier.is_object() || !later.is_object() || later["like"].is_string()) {
    earlier = later;
    return;
  }
  if (later["fill"].is_string()) {
    earlier.erase("to");
  }
  if (later["picture"].is_string()) {
    for (const char* key : {"slice", "scale", "fit"}) {
      earlier.erase(key);
    }
  }
  for (const Json::Member& member : later.members()) {
    if (Json* known = earlier.find(member.key)) {
      merge_theme(*known, member.value);
    } else {
      earlier.members().push_back(member);
    }
  }
}

StyleReader::StyleReader(const Json& theme, const Json& colors, const Assets* assets,
                         ValueReader& reader, std::set<std::filesystem::path>& files)
    : plates_(theme["plates"]),
      labels_(theme["labels"]),
      assets_(assets),
      reader_(reader),
      files_(files),
      colors_(colors, reader),
      roundness_(reader.real(theme["roundness"], 0, 4).value_or(1)) {}

bool StyleReader::is_shown(const Json& json) {
  if (!json.is_object() && !json.is_null() && !is_switched_off(json)) {
    reader_.error(json.where(), "this must be an object, or false to leave it out");
  }
  return json.is_object();
}

Json StyleReader::with_likeness(const Json& style, const Json& table, std::string_view noun,
                                int depth) {
  const Json& name = style["like"];
  if (!name.is_string()) {
    return style;
  }
  const Json* model = table.find(name.text());
  Json own = style;
  own.erase("like");
  if (model == nullptr) {
    std::vector<std::string_view> names;
    for (const Json::Member& member : table.members()) {
      names.emplace_back(member.key);
    }
    reader_.error(name.where(), fmt::format("there is no {} '{}'", noun, name.text()),
                  suggest(name.text(), names));
    return own;
  }
  if (depth > kLongestLikeness) {
    reader_.error(
        name.where(),
        fmt::format("this {} is like itself, or its 'like' leads past the limit of {} others", noun,
                    kLongestLikeness));
    return own;
  }
  // A plate that is like a hidden one is hidden too.
  Json whole = with_likeness(*model, table, noun, depth + 1);
  if (whole.is_object()) {
    merge_theme(whole, own);
  }
  return whole;
}

Plate StyleReader::plate(const Json& json) {
  Plate shapes;
  const Json whole = is_shown(json) ? with_likeness(json, plates_, "plate") : Json{};
  if (!whole.is_object()) {
    return shapes;
  }
  const auto add = [&](const Json& each) {
    const PlateShape read = shape(each);
    if (read.picture != nullptr || read.fill != ThemeColor{} || read.to || read.border > 0) {
      shapes.push_back(read);
    }
  };
  std::ranges::for_each(whole["under"].items(), add);
  add(whole);
  std::ranges::for_each(whole["over"].items(), add);
  if (shapes.size() > kMostShapes) {
    reader_.error(whole[whole["over"].items().empty() ? "under" : "over"].where(),
                  fmt::format("this plate has more than the limit of {} shapes", kMostShapes));
  }
  return shapes;
}

PlateShape StyleReader::shape(const Json& json) {
  const auto optional_color = [&](std::string_view key) {
    return json[key].is_string() ? std::optional{colors_.read(json[key])} : std::nullopt;
  };
  PlateShape shape{.picture = picture(json["picture"]),
                   .scale = reader_.real(json["scale"], 0.01F, 100).value_or(1),
                   .color = optional_color("color"),
                   .flash = colors_.read(json["flash"]),
                   .fill = colors_.read(json["fill"]),
                   .to = optional_color("to"),
                   .line = colors_.read(json["line"]),
                   .radius = reader_.real(json["radius"], 0, 1000).value_or(0) * roundness_,
                   .border = reader_.real(json["border"], 0, 1000).value_or(0),
                   .blur = reader_.real(json["blur"], 0, 1000).value_or(0),
                   .anchor = reader_.pair(json["anchor"]).value_or(Vec2{0.5F, 0.5F}),
                   .size = reader_.pair(json["size"]).value_or(Vec2{}),
                   .move = reader_.pair(json["move"]).value_or(Vec2{}),
                   .turn = reader_.real(json["turn"], -360, 360).value_or(0),
                   .fit = word_in<Fit>(json["fit"], kFitWords).value_or(Fit::stretch)};
  const float all_round = reader_.real(json["grow"]).value_or(0);
  shape.grow = reader_.pair(json["grow"]).value_or(Vec2{all_round, all_round});
  read_slice(json["slice"], shape);
  return shape;
}

void StyleReader::read_slice(const Json& json, PlateShape& shape) {
  const std::span<const Json> written = one_or_many(json);
  if (json.is_null() || shape.picture == nullptr) {
    return;
  }
  if (written.size() != 1 && written.size() != 4) {
    reader_.error(json.where(), "this must be one number, or four: [left, top, right, bottom]");
    return;
  }
  std::array<float, 4> borders{};
  for (std::size_t side = 0; side < borders.size(); ++side) {
    borders.at(side) = reader_.real(written[side % written.size()], 0).value_or(0);
  }
  const Vec2 size = shape.picture->size();
  if (borders[0] + borders[2] >= size.x || borders[1] + borders[3] >= size.y) {
    reader_.error(
        json.where(),
        fmt::format("these borders leave no middle in a picture of {:g} by {:g}", size.x, size.y));
    return;
  }
  shape.slice = borders;
}

Label StyleReader::label(const Json& json) {
  const Json whole = with_likeness(json, labels_, "label");
  return {.size = reader_.real(whole["size"], 4, 200).value_or(Label{}.size),
          .color = colors_.read(whole["color"]),
          .outline = colors_.read(whole["outline"]),
          .font = word_in<FontRole>(whole["font"], kFontRoleWords).value_or(FontRole::body)};
}

std::optional<Rect> StyleReader::rect(const Json& json) {
  if (json.is_null()) {
    return std::nullopt;
  }
  const std::vector<Json>& items = json.items();
  if (items.size() != 4 ||
      !std::ranges::all_of(items, [](const Json& item) { return item.real().has_value(); })) {
    reader_.error(json.where(), "this must be four numbers, [x, y, width, height]");
    return std::nullopt;
  }
  const auto number = [&](std::size_t index, float least) {
    return reader_.real(items[index], least, kFarthestPlace).value_or(kSmallestPlace);
  };
  return Rect{number(0, -kFarthestPlace), number(1, -kFarthestPlace), number(2, kSmallestPlace),
              number(3, kSmallestPlace)};
}

std::optional<Rect> StyleReader::rect_on_stage(const Json& json) {
  const std::optional<Rect> read = rect(json);
  if (read && !Rect{0, 0, kStageWidth, kStageHeight}.contains(read->centre())) {
    reader_.error(json.where(), "the middle of this place is off the stage",
                  fmt::format("the stage is {:g} by {:g}, whatever the window's size", kStageWidth,
                              kStageHeight));
  }
  return read;
}

Place StyleReader::place(const Json& json, bool may_hide) {
  if (is_switched_off(json)) {
    if (!may_hide) {
      reader_.error(json.where(), "this place cannot be left out", "move it instead");
    }
    return {};
  }
  Json corner_and_size = json;
  Vec2 step;
  if (std::vector<Json>& items = corner_and_size.items(); items.size() == 6) {
    step = {reader_.real(items[4]).value_or(0), reader_.real(items[5]).value_or(0)};
    items.resize(4);
  }
  return {rect_on_stage(corner_and_size).value_or(Rect{}), step};
}

const SpriteFrame* StyleReader::picture(const Json& name) {
  if (assets_ == nullptr || name.text() == "none") {
    return nullptr;
  }
  const std::optional<Picture> found = assets_->require_picture(name, "theme", reader_);
  if (!found) {
    return nullptr;
  }
  files_.insert(found->sheet->files.begin(), found->sheet->files.end());
  return found->frame;
}

}  // namespace cardtree::view
