#include "view/parts/read_animation.hpp"

#include <fmt/core.h>

#include "core/content/schema.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

Travel read_travel(const Json& part) {
  Travel travel = Travel::none;
  for (const Json& move : one_or_many(part["move"])) {
    const std::string& to = (move.is_string() ? move : move["to"]).text();
    const Json& on = move["on"].is_string() ? move["on"] : part["on"];
    if ((to == "target" || to == "home") && (!on.is_string() || on.text() == "source")) {
      travel = to == "home" ? Travel::home : Travel::to_target;
    }
  }
  return travel;
}

class AnimationReader {
 public:
  AnimationReader(const AnimationSources& sources, ValueReader& reader)
      : named_parts_(sources.named_parts),
        content_(sources.content),
        assets_(sources.assets),
        reader_(reader) {}

  Animation read(const Definition& definition, ExpressionCompiler& compiler) {
    const Json& body = definition.body;
    Animation animation{.definition = &definition,
                        .numbers = body["numbers"].boolean().value_or(true)};
    for (const Json& json : body["variants"].items()) {
      Variant& variant = animation.variants.emplace_back(read_variant(json, compiler));
      variant.condition = read_condition(json);
      variant.weight = reader_.real(json["weight"], 0, kMaxWeight).value_or(1);
      if (is_expression(json["weight"])) {
        variant.computed_weight = compiler.number(json["weight"], reader_.faults());
      }
      if (const Json* test = json.find("if")) {
        variant.condition.test = compiler.condition(*test, reader_.faults());
      }
    }
    if (body.find("parts") != nullptr) {
      animation.variants.push_back(read_variant(body, compiler));
    }
    return animation;
  }

  std::vector<Part> read_parts(const Json& list) {
    if (std::ssize(list.items()) > kMaxParts) {
      reader_.error(list.where(), fmt::format("an animation may have at most {} parts", kMaxParts));
    }
    std::vector<Part> parts;
    for (const Json& json : list.items()) {
      parts.push_back(read_part(json));
    }
    check_show(parts);
    check_staggers(parts);
    return parts;
  }

 private:
  Variant read_variant(const Json& json, ExpressionCompiler& compiler) {
    expressions_.clear();
    Variant variant{.parts = read_parts(json["parts"]), .source = &json};
    for (const Json* written : expressions_) {
      const AnimationExpression expression = compiler.number(*written, reader_.faults());
      if (std::ranges::count(variant.expressions, expression) == 0) {
        variant.expressions.push_back(expression);
      }
    }
    return variant;
  }

  void find_expressions(const Json& part) {
    for (const std::string_view key : {"ms", "show", "stagger"}) {
      if (is_expression(part[key])) {
        expressions_.push_back(&part[key]);
      }
    }
    for (const std::string_view key : {"cue", "repeat"}) {
      for (const Json& item : one_or_many(part[key])) {
        if (is_expression_among_words(item)) {
          expressions_.push_back(&item);
        }
      }
    }
    find_effect_expressions(part, expressions_);
  }

  Variant::Condition read_condition(const Json& json) {
    Variant::Condition condition{.when = word_in<Circumstance>(json["when"], kCircumstanceWords)};
    for (const Json& id : one_or_many(json["does"])) {
      if (!id.is_string()) {
        continue;
      }
      if (const auto action = content_.require(Section::actions, id)) {
        condition.does.push_back((*action)->full_id);
      } else {
        reader_.faults().push_back(action.errors().front());
      }
    }
    std::ranges::sort(condition.does);
    return condition;
  }

  Part read_part(const Json& json) {
    find_expressions(json);
    Part part{.name = json["name"].is_string() ? std::string_view{json["name"].text()} : "part",
              .ms = reader_.ms(json["ms"]),
              .show = reader_.ms(json["show"]),
              .stagger = reader_.ms(json["stagger"]),
              .hold = json["hold"].boolean().value_or(true),
              .look = {.on = word_in<ShowOn>(json["on"], kShowOnWords),
                       .state = json["state"].text(),
                       .clip = json["clip"].text(),
                       .flip = json["flip"].boolean().value_or(false),
                       .effects = read_effects(json, assets_, reader_)},
              .source = &json};
    // Only a part's own clip or state gives it a length. An inherited state does so only if the
    // part also takes its cues from the clip.
    if (!part.ms && !part.look.animates_actor() && json["cue"].text() != "clip") {
      part.ms = 0;
    }
    part.look.travel = read_travel(json);
    check_effect_times(part);
    inherit_look(part);
    read_cues(part);
    read_repeat(part);
    check_within(part, json["show"], "'show'");
    return part;
  }

  void inherit_look(Part& part) {
    const Json& like = (*part.source)["like"];
    if (!like.is_string() && !part.look.empty()) {
      return;
    }
    const auto model = std::ranges::find(
        named_parts_, like.is_string() ? std::string_view{like.text()} : part.name, &Part::name);
    if (model == named_parts_.end()) {
      if (like.is_string()) {
        std::vector<std::string_view> names;
        for (const Part& named : named_parts_) {
          names.emplace_back(named.name);
        }
        reader_.error(like.where(), fmt::format("std has no part named '{}'", like.text()),
                      suggest(like.text(), names));
      }
      return;
    }
    PartLook& own = part.look;
    if (!own.animates_actor()) {
      own.state = model->look.state;
    }
    own.on = own.on ? own.on : model->look.on;
    if (part.source->find("move") == nullptr && own.on.value_or(ShowOn::source) == ShowOn::source) {
      own.travel = model->look.travel;
    }
    own.flip = (*part.source)["flip"].boolean().value_or(model->look.flip);
    // A borrowed effect's expressions are about the action of the part that borrows it.
    find_effect_expressions(*model->source, expressions_);
    for (const PartEffect& effect : read_effects(*model->source, assets_, reader_)) {
      if (part.source->find(effect.type->name()) == nullptr) {
        own.effects.push_back(effect);
      }
    }
  }

  void read_cues(Part& part) {
    const Json& cue = (*part.source)["cue"];
    if (cue.text() == "clip") {
      part.cues_from_clip = true;
      if (!part.look.animates_actor()) {
        reader_.error(cue.where(), "this part has no 'clip' or 'state' to take its cue from");
      }
      return;
    }
    if (std::ssize(cue.items()) > kMaxParts) {
      reader_.error(cue.where(), fmt::format("a part may have at most {} cues", kMaxParts));
    }
    for (const Json& item : one_or_many(cue)) {
      const auto time = reader_.ms(item);
      const Millis earlier = part.cues.empty() ? 0 : part.cues.back();
      if (is_expression_among_words(item) ||
          (time && std::ranges::any_of(cue.items(), is_expression))) {
        part.cues.push_back(std::max(time.value_or(0), earlier));
      } else if (!time) {
        reader_.error(item.where(),
                      R"('cue' must be a whole number of ms, a list of them, or "clip")");
      } else if (*time < earlier) {
        reader_.error(item.where(),
                      fmt::format("the cue at {} ms is earlier than the one before it", *time),
                      "list cues in rising order");
      } else {
        part.cues.push_back(*time);
        check_within(part, item, "the cue");
      }
    }
  }

  void read_repeat(Part& part) {
    const Json& repeat = (*part.source)["repeat"];
    if (repeat.integer() || is_expression_among_words(repeat)) {
      part.count = reader_.whole(repeat, 1, kMaxParts).value_or(1);
    } else if (repeat.text() == "each_hit" || repeat.text() == "each_child") {
      part.repeat = repeat.text() == "each_hit" ? Part::Repeat::each_hit : Part::Repeat::each_child;
      if (!part.has_cue() && part.ms) {
        part.cues.push_back(part.show.value_or(0));
      }
    } else if (!repeat.is_null()) {
      reader_.error(repeat.where(), R"('repeat' must be a count, "each_hit" or "each_child")");
    }
  }

  void check_within(const Part& part, const Json& time, std::string_view what) {
    const auto value = time.integer();
    if (value && part.ms && !is_expression((*part.source)["ms"]) && *value > *part.ms &&
        *value <= kMaxMs) {
      reader_.error(time.where(),
                    fmt::format("{} at {} ms is past the end of the part '{}', which lasts {} ms",
                                what, *value, part.name, *part.ms),
                    fmt::format("make it at most {}, or raise the part's 'ms'", *part.ms));
    }
  }

  void check_effect_times(const Part& part) {
    for (const EffectType& type : effect_types()) {
      for (const Json& effect : one_or_many((*part.source)[type.name()])) {
        check_within(part, effect["at"], fmt::format("the {}", type.name()));
      }
    }
  }

  void check_show(const std::vector<Part>& parts) {
    const auto cued = std::ranges::find_if(parts, &Part::has_cue);
    const auto first = cued == parts.end() ? parts.begin() : cued;
    bool seen = false;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
      if (!part->show) {
        continue;
      }
      const Location& where = (*part->source)["show"].where();
      // A cue from a clip is known only once the actor is. The animation tree then moves `show`
      // back to that cue if it has to.
      const bool known =
          !first->cues_from_clip &&
          std::ranges::none_of(one_or_many((*first->source)["cue"]), is_expression) &&
          (first->has_cue() || first->ms);
      const Millis first_cue = first->cues.empty() ? 0 : first->cues.front();
      if (std::exchange(seen, true)) {
        reader_.error(where, "'show' may stand on only one part");
      } else if (part > first || (part == first && known && *part->show > first_cue)) {
        reader_.error(where,
                      "'show' is after the first cue, so children would appear before their cause",
                      cued == parts.end()
                          ? "with no 'cue', children start at 0 in the first part: add one here"
                          : "move it earlier, or the cue later");
      }
    }
  }

  void check_staggers(const std::vector<Part>& parts) {
    const bool any_cue = std::ranges::any_of(parts, &Part::has_cue);
    for (const Part& part : parts) {
      const bool may_release = any_cue ? part.has_cue() : &part == parts.data() || !part.ms;
      if (part.stagger && !may_release) {
        reader_.warn((*part.source)["stagger"].where(),
                     "'stagger' does nothing on a part that releases no children",
                     "put it on the part that has the cue");
      }
    }
  }

  std::span<const Part> named_parts_;
  const Content& content_;
  const Assets& assets_;
  ValueReader& reader_;
  /// Those in the parts read so far.
  std::vector<const Json*> expressions_;
};

}  // namespace

Animation read_animation(const Definition& definition, const AnimationSources& sources,
                         ExpressionCompiler& expressions, ValueReader& reader) {
  return AnimationReader{sources, reader}.read(definition, expressions);
}

std::vector<Part> work_out_parts(const Variant& variant, std::span<const WorkedOut> values,
                                 const AnimationSources& sources) {
  // Times that turn out to disagree are no fault: the animation tree fits them together.
  Diagnostics ignored;
  ValueReader reader{ignored, values};
  return AnimationReader{sources, reader}.read_parts((*variant.source)["parts"]);
}

}  // namespace cardtree::view
