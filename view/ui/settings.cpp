#include "view/ui/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cardtree/json.hpp"
#include "core/base/files.hpp"

namespace cardtree::gui {
namespace {

Result<Json> read_settings_object(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file, error)) {
    return Json::object();
  }
  Result<Json> json = read_json(file);
  if (!json) {
    return json;
  }
  const auto format = (*json)["format"].integer();
  if (!format || *format < 1) {
    return Diagnostic{"these are not settings: they have no \"format\"", json->where()};
  }
  if (*format > kSettingsFormat) {
    return Diagnostic{fmt::format("these settings have format {}, from a later release", *format),
                      (*json)["format"].where()};
  }
  return json;
}

}  // namespace

Result<Settings> read_settings(const std::filesystem::path& file, const Settings& defaults) {
  const Result<Json> read = read_settings_object(file);
  if (!read) {
    return read.errors();
  }
  const Json& json = *read;
  const auto within = [&](std::string_view key, double otherwise, double least, double most) {
    return std::clamp(json[key].real().value_or(otherwise), least, most);
  };
  return Settings{
      .language = json["language"].is_string() ? json["language"].text() : defaults.language,
      .volume = static_cast<int>(within("volume", defaults.volume, 0, 100)),
      .speed = static_cast<float>(within("speed", defaults.speed, kSpeeds.front(), kSpeeds.back())),
      .reduced_motion = json["reduced_motion"].boolean().value_or(defaults.reduced_motion),
      .music_volume = static_cast<int>(within("music_volume", defaults.music_volume, 0, 100)),
      .ambience_volume =
          static_cast<int>(within("ambience_volume", defaults.ambience_volume, 0, 100))};
}

Result<void> write_settings(const std::filesystem::path& file, const Settings& settings) {
  Result<Json> json = read_settings_object(file);
  if (!json) {
    return json.errors();
  }
  json->set("format", kSettingsFormat);
  json->set("language", settings.language);
  json->set("volume", settings.volume);
  json->set("music_volume", settings.music_volume);
  json->set("ambience_volume", settings.ambience_volume);
  json->set("speed", Json::number(fmt::format("{}", settings.speed)));
  json->set("reduced_motion", settings.reduced_motion);
  return write_atomically(file, to_string(*json, JsonLayout::readable));
}

float faster(float speed) {
  return speed >= kSpeeds.back() ? kSpeeds.back() : *std::ranges::upper_bound(kSpeeds, speed);
}

float slower(float speed) {
  return speed <= kSpeeds.front() ? kSpeeds.front()
                                  : *(std::ranges::lower_bound(kSpeeds, speed) - 1);
}

std::string speed_label(float speed) { return fmt::format("{}×", speed); }

}  // namespace cardtree::gui
