#include "view/stage/flourishes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/generator.hpp"
#include "view/assets/placeholders.hpp"
#include "view/looks/art.hpp"

namespace cardtree::view {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

template <typename Item, typename Visit>
void for_running(const std::vector<Item>& items, Millis time, const Visit& visit) {
  for (const Item& item : items) {
    if (item.start > time) {
      return;
    }
    if (time < item.start + item.ms) {
      visit(item);
    }
  }
}

template <typename SomeFigure>
SomeFigure* figure_of(std::span<SomeFigure> figures, std::optional<UnitId> unit) {
  const auto found = std::ranges::find_if(
      figures, [&](const Figure& figure) { return figure.placement.unit == unit; });
  return found == figures.end() ? nullptr : &*found;
}

/// 1 until the last `tail` of something's life, then down to 0.
float fading(float share, float tail) { return std::min(1.0F, (1 - share) / tail); }

Sprite sized_sprite(const SpriteFrame* frame, Vec2 position, float size, Color color) {
  const float scale = size / std::max(frame->size().x, frame->size().y);
  return {.frame = frame,
          .position = position,
          .anchor = frame->pivot.value_or(Vec2{0.5F, 0.5F}),
          .scale = {scale, scale},
          .tint = color};
}

/// Draws one showing at one time.
class ShowingPainter {
 public:
  ShowingPainter(const Showing& showing, const Playing& playing, const Playback& playback,
                 const StageOptions& options, DrawList& list)
      : showing_(showing),
        scene_(*playing.scene),
        playback_(playback),
        options_(options),
        list_(list),
        elapsed_(playing.time - showing.start),
        seconds_(static_cast<float>(elapsed_) / 1000),
        share_(share_of(elapsed_, showing.ms)),
        forwards_(showing.unit ? facing(*showing.unit) : 1),
        dice_(showing.seed) {}

  void draw(const Effect::Overlay& overlay, const Figure& figure) {
    const Picture& picture = overlay.picture;
    const Millis length = picture.clip != nullptr ? picture.clip->length() : 0;
    const bool loops = picture.clip != nullptr && picture.clip->loop == true;
    const SpriteFrame* frame =
        picture.frame_at(loops ? elapsed_ : elapsed_ * length / showing_.ms, loops);
    const float grown = mix(1, overlay.grow, ease(showing_.effect->curve, share_));
    Sprite sprite = sized_sprite(frame, figure.point(overlay.spot),
                                 overlay.size * grown * figure.placement.scale, overlay.color);
    sprite.flip = forwards_ < 0;
    sprite.turn = (overlay.turn + overlay.spin * seconds_) * forwards_;
    sprite.opacity = fading(share_, picture.clip != nullptr ? 0.15F : 0.6F);
    list_.sprites.push_back(sprite);
  }

  void draw(const Effect::Projectile& projectile) {
    constexpr int kSparks = 6;
    const auto thrower = figure_at(showing_.unit, showing_.start);
    const auto target = figure_at(showing_.target, showing_.start);
    if (!thrower || !target) {
      return;
    }
    const Vec2 from = thrower->point({.offset = {thrower->role->body().x * 0.35F, -12}});
    const Vec2 to = target->point({});
    const auto path = [&](float share) {
      const float along = ease(showing_.effect->curve, share);
      return mix(from, to, along) - Vec2{0, projectile.arc * 4 * along * (1 - along)};
    };
    for (int spark = kSparks; spark > 0 && projectile.trail && !options_.reduced_motion; --spark) {
      const float left = 1 - static_cast<float>(spark) / (kSparks + 1);
      Sprite sprite =
          sized_sprite(&painted_glow(), path(share_ - 0.035F * static_cast<float>(spark)),
                       std::min(projectile.size, 48.0F) * left, projectile.color);
      sprite.opacity = 0.6F * left;
      list_.sprites.push_back(sprite);
    }
    Sprite sprite = sized_sprite(projectile.picture.frame_at(elapsed_, true), path(share_),
                                 projectile.size, projectile.color);
    const Vec2 way = path(share_ + 0.02F) - path(share_ - 0.02F);
    sprite.flip = to.x < from.x;
    const float side = sprite.flip ? -1 : 1;
    sprite.turn = std::atan2(way.y * side, way.x * side) / kRadiansPerDegree +
                  projectile.spin * seconds_ * side;
    list_.sprites.push_back(sprite);
  }

  void draw(const Effect::Particles& burst) {
    const auto figure = figure_at(showing_.unit, showing_.start);
    if (!figure) {
      return;
    }
    const Vec2 origin = figure->point(burst.spot);
    const float scale = figure->placement.scale;
    for (int left = burst.count; left > 0; --left) {
      const float angle = (burst.angle + burst.spread * roll(-0.5F, 0.5F)) * kRadiansPerDegree;
      const float speed = burst.speed * roll(0.35F, 1);
      const Vec2 start{burst.radius * roll(-1, 1), burst.radius * roll(-1, 1)};
      const float age = share_ / roll(0.6F, 1);
      const float size = burst.size * roll(0.6F, 1.1F);
      const float spin = burst.spin * roll(-1, 1);
      if (age >= 1) {
        continue;
      }
      const Vec2 flown = Vec2{std::cos(angle) * forwards_, -std::sin(angle)} *
                         (speed * seconds_ * (1 - 0.35F * share_));
      const Vec2 fallen{0, burst.gravity * seconds_ * seconds_ / 2};
      Sprite sprite = sized_sprite(burst.picture.frame_at(elapsed_, true),
                                   origin + (start + flown + fallen) * scale,
                                   size * scale * (1 - 0.4F * age), burst.color);
      sprite.turn = spin * seconds_;
      sprite.opacity = fading(age, 0.5F);
      list_.sprites.push_back(sprite);
    }
  }

  void draw(const Effect::Badge& badge, const Figure& figure) {
    const Node& node = scene_.act->tree.nodes[showing_.node];
    const SpriteFrame* icon =
        node.subject != nullptr ? icon_of(playback_.looks(), *node.subject) : nullptr;
    if (icon == nullptr) {
      return;
    }
    list_.highlights.push_back({node.subject, node.source, node.card, ease(Ease::pulse, share_)});
    // Behind the shoulder, clear of the intent above the head.
    const Vec2 body = figure.role->body();
    const Vec2 position =
        figure.point({.offset = {-(body.x + badge.size) * 0.4F, -0.15F * body.y - 24 * share_}});
    const float size =
        badge.size * (options_.reduced_motion ? 1 : ease(Ease::back, share_ * 4 + 0.1F));
    for (Sprite sprite :
         {sized_sprite(&painted_glow(), position, size * 2.2F, {1, 0.9F, 0.6F, 0.75F}),
          sized_sprite(icon, position, size, {})}) {
      sprite.opacity = fading(share_, 0.3F);
      list_.sprites.push_back(sprite);
    }
  }

  void draw(const Effect::Shake& shake) {
    const float reach = shake.strength * (1 - share_);
    const float phase = roll(0, 6);
    list_.camera =
        list_.camera +
        Vec2{std::sin(seconds_ * 85 + phase), 0.6F * std::cos(seconds_ * 67 + phase)} * reach;
  }

 private:
  float roll(float least, float most) {
    constexpr std::uint32_t kFaces = 1024;
    return mix(least, most, static_cast<float>(dice_.below(kFaces)) / kFaces);
  }

  /// The unit as this scene had it at another time, so that what it let go does not follow it.
  [[nodiscard]] std::optional<Figure> figure_at(std::optional<UnitId> unit, Millis time) const {
    const std::vector<Placement> everyone = scene_.placements(time);
    for (const Placement& own : everyone) {
      if (own.unit == unit) {
        const Pose home{.position = own.home};
        return Figure{.placement = own,
                      .pose = options_.reduced_motion
                                  ? home
                                  : posed(home, scene_.scripts.at(own.unit), own, everyone, time),
                      .role = &playback_.troupe().role(own.unit)};
      }
    }
    return std::nullopt;
  }

  const Showing& showing_;
  const Scene& scene_;
  const Playback& playback_;
  const StageOptions& options_;
  DrawList& list_;
  Millis elapsed_;
  float seconds_;
  float share_;
  float forwards_;
  Generator dice_;
};

/// The phrase in the language, else in English, else in its first.
const std::string& in_language(const Json& phrase, std::string_view language) {
  if (phrase.members().empty()) {
    return phrase.text();
  }
  const Json* found = phrase.find(language) != nullptr ? phrase.find(language) : phrase.find("en");
  return (found != nullptr ? *found : phrase.members().front().value).text();
}

}  // namespace

std::vector<Showing> running_showings(const Playing& playing) {
  std::vector<Showing> running;
  for_running(playing.scene->showings, playing.time,
              [&](const Showing& showing) { running.push_back(showing); });
  return running;
}

void add_resting_showings(const Figure& figure, Millis time, Millis ambient,
                          std::vector<Showing>& showings) {
  constexpr Millis kMostRounds = 32;
  const State& state = *figure.stint().state;
  if (!state.when || state.update_every == 0 || figure.placement.opacity == 0) {
    return;
  }
  const Millis latest = ambient / state.update_every;
  for (const Effect& effect : state.update) {
    for (Millis round = latest - kMostRounds; round <= latest; ++round) {
      const Millis age = ambient - round * state.update_every - effect.at;
      if (age >= 0 && age < effect.ms) {
        showings.push_back({.effect = &effect,
                            .start = time - age,
                            .ms = *effect.ms,
                            .unit = figure.placement.unit,
                            .seed = Generator::stream(figure.placement.unit.index,
                                                      static_cast<std::uint64_t>(round))
                                        .next()});
      }
    }
  }
}

void flash_figure(const Showing& showing, Millis time, std::span<Figure> figures) {
  const auto* flash = showing.effect->as<Effect::Flash>();
  if (Figure* figure = flash != nullptr ? figure_of(figures, showing.unit) : nullptr) {
    figure->flash = flash->color;
    figure->flash.a *=
        0.7F * (1 - ease(showing.effect->curve, share_of(time - showing.start, showing.ms)));
  }
}

void draw_showing(const Showing& showing, const Playing& playing, std::span<const Figure> figures,
                  const Playback& playback, const StageOptions& options, DrawList& list) {
  ShowingPainter painter{showing, playing, playback, options, list};
  const Effect& effect = *showing.effect;
  const Figure* figure = figure_of(figures, showing.unit);
  if (const auto* overlay = effect.as<Effect::Overlay>(); overlay && figure) {
    painter.draw(*overlay, *figure);
  } else if (const auto* badge = effect.as<Effect::Badge>(); badge && figure) {
    painter.draw(*badge, *figure);
  } else if (const auto* projectile = effect.as<Effect::Projectile>()) {
    painter.draw(*projectile);
  } else if (const auto* burst = effect.as<Effect::Particles>(); burst && !options.reduced_motion) {
    painter.draw(*burst);
  } else if (const auto* shake = effect.as<Effect::Shake>(); shake && !options.reduced_motion) {
    painter.draw(*shake);
  }
}

void draw_changes(const Playing& playing, std::span<const Figure> figures,
                  const StageOptions& options, DrawList& list) {
  for_running(playing.scene->popups, playing.time, [&](const Popup& popup) {
    const Figure* figure = figure_of(figures, popup.unit);
    if (figure == nullptr) {
      return;
    }
    const Millis elapsed = playing.time - popup.start;
    const float scale = std::max(figure->placement.scale, 0.6F);
    FloatingText text = popup.text;
    if (popup.phrase != nullptr) {
      text.text =
          in_language(*popup.phrase, options.language) + (text.text.empty() ? "" : " ") + text.text;
    }
    const float height = figure->placement.bounds.h * 0.72F;
    const float rise = kPopupRise * share_of(elapsed, kPopupMs) - text.position.y;
    text.position = figure->pose.position - Vec2{0, height + rise * scale};
    text.size *= scale * (options.reduced_motion ? 1 : mix(1.35F, 1, share_of(elapsed, 140)));
    text.color.a *= fading(share_of(elapsed, popup.ms), 0.3F);
    list.texts.push_back(std::move(text));
  });
  const auto& flights = playing.scene->flights;
  for (auto flight =
           std::ranges::upper_bound(flights, playing.time - kFlightMs, {}, &Scene::Flight::start);
       flight != flights.end() && flight->start <= playing.time; ++flight) {
    list.flights.push_back(flight->card);
    list.flights.back().progress =
        ease(Ease::out, share_of(playing.time - flight->start, kFlightMs));
  }
}

}  // namespace cardtree::view
