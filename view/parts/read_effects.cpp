#include "view/parts/read_effects.hpp"

#include "view/assets/placeholders.hpp"
#include "view/parts/effect_schemas.hpp"

namespace cardtree::view {
namespace {

constexpr int kMaxParticles = 500;

/// Reads one effect's object, and gives each kind its defaults.
class EffectReader {
 public:
  EffectReader(const Json& json, const Assets& assets, Reading& reading)
      : json_(json), assets_(assets), reading_(reading) {}

  Effect read(std::size_t kind) {
    static constexpr std::array kKinds{
        &EffectReader::move,       &EffectReader::scale,     &EffectReader::turn,
        &EffectReader::fade,       &EffectReader::flash,     &EffectReader::overlay,
        &EffectReader::projectile, &EffectReader::particles, &EffectReader::floating,
        &EffectReader::badge,      &EffectReader::shake,     &EffectReader::sound};
    static_assert(kKinds.size() == std::variant_size_v<Effect::Form>);

    Effect effect = (this->*kKinds.at(kind))();
    if (const auto ms = reading_.ms(json_["ms"])) {
      effect.ms = ms;
    }
    effect.curve = word_in<Ease>(json_["ease"], kEaseWords).value_or(effect.curve);
    effect.on = word_in<Whom>(json_["on"], kWhomWords);
    read_moment(effect);
    return effect;
  }

 private:
  void read_moment(Effect& effect) {
    const Json& at = json_["at"];
    if (const auto time = reading_.ms(at)) {
      effect.at = *time;
    } else if (at.text() == "cue") {
      effect.moment = Effect::Moment::cue;
    } else if (at.text() == "show") {
      effect.moment = Effect::Moment::show;
    } else if (!at.is_null()) {
      reading_.error(at.where(), R"('at' must be a whole number of ms, "cue" or "show")");
    }
  }

  Effect move() {
    if (json_["to"].is_null() && json_["by"].is_null() && json_["arc"].is_null()) {
      reading_.error(json_.where(), "a move needs 'to', 'by' or 'arc'");
    }
    return {.form = Effect::Move{.to = word_in<Effect::Move::Goal>(json_["to"], kGoalWords),
                                 .by = reading_.pair(json_["by"]).value_or(Vec2{}),
                                 .arc = number("arc", 0)},
            .curve = Ease::in_out};
  }

  Effect scale() {
    const float both = number("to", 1);
    return {.form = Effect::Scale{reading_.pair(json_["to"]).value_or(Vec2{both, both})},
            .curve = Ease::in_out};
  }

  Effect turn() { return {.form = Effect::Turn{number("to", 0)}, .curve = Ease::in_out}; }

  Effect fade() {
    return {.form = Effect::Fade{reading_.real(json_["to"], 0, 1).value_or(1)},
            .curve = Ease::in_out};
  }

  Effect flash() { return {.form = Effect::Flash{color()}, .ms = 180}; }

  Effect overlay() {
    const Picture shown = picture("ring");
    return {.form = Effect::Overlay{.picture = shown,
                                    .size = size(natural_size(shown)),
                                    .grow = number("grow", 1),
                                    .turn = number("turn", 0),
                                    .spin = number("spin", 0),
                                    .color = color(),
                                    .spot = spot()},
            .ms = shown.clip != nullptr ? std::min(shown.clip->length(), kMaxMs) : 300,
            .curve = Ease::out};
  }

  Effect projectile() {
    const Picture thrown = picture("dot");
    return {.form = Effect::Projectile{
                .picture = thrown,
                .size = size(json_["picture"].is_null() ? 28 : natural_size(thrown)),
                .arc = number("arc", 0),
                .spin = number("spin", 0),
                .color = color(),
                .trail = json_["trail"].boolean().value_or(false)}};
  }

  Effect particles() {
    return {
        .form = Effect::Particles{.picture = picture("dot"),
                                  .count =
                                      reading_.whole(json_["count"], 1, kMaxParticles).value_or(12),
                                  .size = size(14),
                                  .speed = number("speed", 220),
                                  .angle = number("angle", 90),
                                  .spread = number("spread", 360),
                                  .gravity = number("gravity", 0),
                                  .radius = number("radius", 0),
                                  .spin = number("spin", 0),
                                  .color = color(),
                                  .spot = spot()},
        .ms = 500};
  }

  Effect floating() {
    if (json_["text"].is_null() && json_["number"].is_null()) {
      reading_.error(json_.where(), "a floating text needs 'text' or 'number'");
    }
    return {.form = Effect::Float{.text = json_["text"],
                                  .number = json_["number"].text(),
                                  .color = color(),
                                  .size = reading_.real(json_["size"], 1, 400).value_or(30)},
            .ms = 900};
  }

  Effect badge() { return {.form = Effect::Badge{size(56)}, .ms = 700}; }

  Effect shake() {
    return {.form = Effect::Shake{reading_.real(json_["strength"], 0, 100).value_or(6)}, .ms = 220};
  }

  Effect sound() {
    const Effect::Sound* named = assets_.require_sound(json_["name"], reading_);
    Effect::Sound played = named != nullptr ? *named : Effect::Sound{};
    played.volume *= reading_.real(json_["volume"], 0, 4).value_or(1);
    played.pitch *= reading_.real(json_["pitch"], 0.25F, 4).value_or(1);
    return {.form = played, .ms = 0};
  }

  Picture picture(std::string_view otherwise) {
    const Json& name = json_["picture"];
    const auto found = name.is_null() ? std::nullopt : assets_.require_picture(name, reading_);
    return found.value_or(Picture{.frame = painted_shapes().frame(otherwise)});
  }

  static float natural_size(const Picture& shown) {
    return std::max(shown.frame->size().x, shown.frame->size().y);
  }

  Spot spot() {
    return {word_in<Spot::Place>(json_["place"], kPlaceWords).value_or(Spot::Place::body),
            reading_.pair(json_["offset"]).value_or(Vec2{})};
  }

  float number(std::string_view key, float otherwise) {
    return reading_.real(json_[key]).value_or(otherwise);
  }
  float size(float otherwise) { return reading_.real(json_["size"], 0, 4000).value_or(otherwise); }
  Color color() { return reading_.color(json_["color"]).value_or(Color{}); }

  const Json& json_;
  const Assets& assets_;
  Reading& reading_;
};

/// Writes a shorthand out as an object, and checks it as one. A pair stands for a move's `by`.
Json spelt_out(const Json& shorthand, const Schema& schema, Reading& reading) {
  const bool is_offset = shorthand.is_array() && schema.find("by") != nullptr;
  Json object = Json::object(
      {{std::string(is_offset ? "by" : schema.keys.front().name), shorthand, shorthand.where()}});
  object.locate(shorthand.where());
  check_schema(object, schema, reading.faults());
  return object;
}

}  // namespace

std::vector<Effect> read_effects(const Json& holder, const Assets& assets, Reading& reading) {
  std::vector<Effect> effects;
  for (std::size_t kind = 0; kind < effect_keys().size(); ++kind) {
    const Key& key = effect_keys()[kind];
    const Json& value = holder[key.name];
    const bool is_pair =
        !value.items().empty() && std::ranges::all_of(value.items(), &Json::is_number);
    for (const Json& item : is_pair ? std::span(&value, 1) : one_or_many(value)) {
      if (is_pair || item.is_object() || item.is_string() || item.is_number()) {
        const Json object = item.is_object() ? item : spelt_out(item, *key.schema, reading);
        effects.push_back(EffectReader{object, assets, reading}.read(kind));
      }
    }
  }
  return effects;
}

}  // namespace cardtree::view
