#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "view/effects/effect_reader.hpp"
#include "view/effects/part_effect.hpp"

namespace cardtree::view {

/// How many instances of an effect play each time that its part plays it.
enum class Instances : std::uint8_t {
  /// One on each unit that it shows on.
  per_unit,
  /// One in all, on the first of those units or else on the action's source.
  one,
  /// One from its `from` to each other unit that it shows on, by default the targets.
  per_target,
};

/// The columns of a row that have defaults.
struct EffectOptions {
  /// The default of the key `ms`. If unset, the effect lasts for the rest of its part.
  std::optional<Millis> ms{};
  /// With no `ms`, it ends at the part's next cue, if there is one.
  bool ends_at_cue = false;
  /// The default of the key `ease`.
  Ease curve = Ease::linear;
  Instances instances = Instances::per_unit;
  /// Whether an actor's state may play it in `enter`, `update` and `exit`. A state has no action,
  /// so a tween or a popup cannot set this.
  bool in_states = false;
  /// Whether a colour or draw effect is left out when the player asks for reduced motion.
  bool is_motion = false;
  /// Whether what it draws lies under all else in its layer.
  bool lies_lowest = false;
  /// The key that a bare `[x, y]` stands for. Any other shorthand stands for the first key.
  std::string_view pair_key{};
};

/// One row of the table of part effects: all that the checker, the schema, the reader and the stage
/// know of one kind of effect.
class EffectType {
 public:
  /// `key` is its key in a part, such as "flash", and `noun` names it in messages: "a flash".
  /// `keys` are its own; every effect also has `ms`, `at`, `ease`, `bezier` and `on`. `read` turns
  /// those keys into any struct, which `apply` is given together with a context of
  /// effect_context.hpp.
  template <typename Params, typename Context>
  EffectType(std::string_view key, std::string_view noun, std::string_view doc,
             std::vector<Key> keys, Params (*read)(EffectReader&),
             void (*apply)(const Params&, Context&), EffectOptions options = {})
      : key_(key),
        doc_(doc),
        schema_(schema_with_common_keys(noun, std::move(keys))),
        options_(options),
        read_([read, apply](EffectReader& reader) -> PartEffect::AnyApply {
          return PartEffect::Apply<Context>{
              [params = read(reader), apply](Context& context) { apply(params, context); }};
        }) {}

  [[nodiscard]] std::string_view name() const { return key_; }
  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const EffectOptions& options() const { return options_; }
  /// Its key in the schema of a part or a state. It points into this row.
  [[nodiscard]] Key key() const;

  /// Reads one effect of this type from its JSON object. The effect points to this row.
  PartEffect read(const Json& object, const Assets& assets, ValueReader& values) const;

 private:
  static Schema schema_with_common_keys(std::string_view noun, std::vector<Key> keys);

  std::string_view key_;
  std::string_view doc_;
  Schema schema_;
  EffectOptions options_;
  std::function<PartEffect::AnyApply(EffectReader&)> read_;
};

}  // namespace cardtree::view
