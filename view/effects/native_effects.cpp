// The row through which a part plays an effect that the game wrote in C++.
#include <fmt/core.h>

#include <algorithm>

#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

struct NativeParams {
  /// Null if the game registered none of that name.
  const NativeEffect* effect = nullptr;
  std::vector<float> arguments{};
};

const NativeEffect* require_native_effect(const Json& name, EffectReader& reader) {
  std::vector<std::string_view> ids;
  for (const NativeEffect& effect : reader.assets().native_effects) {
    if (effect.id == name.text()) {
      return &effect;
    }
    ids.emplace_back(effect.id);
  }
  // Only a warning, so that the `cardtree` program can still check and play a game's packs.
  if (name.is_string()) {
    reader.values().warn(
        name.where(), fmt::format("this program has no native effect '{}'", name.text()),
        ids.empty() ? "a game passes its own to Looks::load_with" : suggest(name.text(), ids));
  }
  return nullptr;
}

NativeParams read_native(EffectReader& reader) {
  const NativeEffect* effect = require_native_effect(reader.json("name"), reader);
  if (effect == nullptr) {
    return {};
  }
  reader.default_ms = effect->ms;
  const std::vector<std::string_view> names(effect->params.begin(), effect->params.end());
  std::vector<float> arguments(names.size());
  for (const Json::Member& given : reader.json("with").members()) {
    if (const auto name = std::ranges::find(names, given.key); name != names.end()) {
      arguments[static_cast<std::size_t>(name - names.begin())] =
          reader.values().real(given.value).value_or(0);
    } else {
      reader.values().warn(
          given.where,
          fmt::format("the native effect '{}' has no parameter '{}'", effect->id, given.key),
          suggest(given.key, names));
    }
  }
  return {effect, std::move(arguments)};
}

void draw_native(const NativeParams& params, EffectCall& call) {
  if (params.effect != nullptr) {
    call.arguments = params.arguments;
    params.effect->draw(call);
  }
}

}  // namespace

std::vector<EffectType> native_effects() {
  return {
      EffectType("native", "a native effect", "Plays an effect that the game wrote in C++.",
                 {{"name", Form::string, "The id that the game gave it.", Count::one, true},
                  {"with", Form::real, "A number for each of its parameters.", Count::by_name}},
                 read_native, draw_native),
  };
}

}  // namespace cardtree::view
