#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text/expressions.hpp"
#include "core/text/scope.hpp"
#include "core/text/signature.hpp"

namespace cardtree::text {

/// What surrounds the effect that is being described.
struct EffectContext {
  Scope scope{};
  /// All the effects that share these names.
  const Json* body = nullptr;
  /// The effects that called the actions being described, outermost first.
  std::vector<const Json*> calls{};
  /// The actions being described, outermost first.
  std::vector<const Definition*> callers{};
  /// How often the loops around it run, if that is fixed.
  std::optional<int> times = 1;
  /// In an enemy's rule: its clauses say "it gains", since "gain" would speak to the player.
  bool is_third_person = false;
  /// In the effects of a card that is played face down.
  bool is_face_down = false;
};

/// An effect, flow form or rule that has been put into words.
struct DescribedEffect {
  /// What a template calls it: "attack", "repeat" or "add".
  std::string key{};
  const Definition* action = nullptr;
  /// Its values by parameter; the first is also under "".
  Arguments values{};
  /// The first parameter, if it is a number that is known.
  std::optional<Span> amount{};
  std::optional<int> times{};
  /// Aimed at its source or its source's side.
  bool friendly = false;
  /// In a battle, how its first number will be used.
  std::optional<LiveNumber> live{};
  /// For an action: its effect, and the first of `EffectContext::calls` there, if any.
  const Json* effect = nullptr;
  const Json* call = nullptr;
};

/// Turns one definition's effects and rules into clauses, each with no capital and no full stop.
class ClauseWriter {
 public:
  /// Without a preview, numbers are as written. Both arguments must outlive this object.
  explicit ClauseWriter(const StringTable& strings, const Preview* preview = nullptr)
      : strings_(strings), preview_(preview) {}

  std::vector<Phrase> effects(const Json& list, EffectContext& context);
  /// The modifiers, replacements and triggers of a definition.
  std::vector<Phrase> rules(const Definition& holder, const EffectContext& context);

  [[nodiscard]] Text sentence(const Phrase& clause, bool is_first) const;
  [[nodiscard]] Text sentences(std::span<const Phrase> clauses) const;
  /// Fills in an author's template from the scope, from the effects described so far and from
  /// `given`. Returns `generated` if a value that the template needs is missing.
  Text own_text(const Template& pieces, const Scope& scope, const Text& generated,
                const Arguments& given = {});

  [[nodiscard]] const StringTable& strings() const { return strings_; }
  [[nodiscard]] const Preview* preview() const { return preview_; }
  [[nodiscard]] const std::vector<DescribedEffect>& described() const { return described_; }
  /// The names that `own_text` could not fill.
  [[nodiscard]] const Diagnostics& faults() const { return faults_; }
  /// Whether every name that `own_text` could not fill was in an optional part.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  /// What `own_text` last took the place of, and what it made of the template.
  [[nodiscard]] const Text& generated() const { return generated_; }
  [[nodiscard]] const Text& filled() const { return filled_; }

 private:
  /// An action's arguments, as an entry's patterns and as its templates see them.
  struct Call {
    std::vector<Term> facts{};
    Arguments arguments{};
    /// The scope in which the action's own effects are described.
    Scope inside{};
  };

  // action_clauses.cpp
  std::vector<Phrase> effect(const Json& effect, EffectContext& context,
                             const Arguments& extra = {});
  std::vector<Phrase> action(const Json& effect, const ActionCall& called, EffectContext& context,
                             const Arguments& extra);
  Call read_call(const Json& effect, const ActionCall& called, const EffectContext& context);
  void read_parameter(const Json& effect, const Parameter& parameter, const Json* value,
                      const EffectContext& context, Call& call, DescribedEffect& described) const;
  /// The clause as done by the unit that `who` names.
  [[nodiscard]] Phrase done_by(const Json& who, const Phrase& clause, const Scope& scope) const;
  std::vector<Phrase> unfold(const Json& effect, const Definition& action, const Call& call,
                             const EffectContext& context);
  [[nodiscard]] std::optional<LiveNumber> live(const Json& effect, std::string_view name,
                                               const EffectContext& context) const;

  // flow_clauses.cpp
  std::vector<Phrase> flow(const Json& effect, EffectContext& context);
  std::vector<Phrase> branch(const Json& effect, EffectContext& context);
  std::vector<Phrase> repeat(const Json& effect, EffectContext& context);
  std::vector<Phrase> loop(const Json& effect, EffectContext& context);

  std::vector<Phrase> choose(const Json& effect, EffectContext& context);
  std::vector<Phrase> alternatives(const Json& effect, EffectContext& context);
  /// Effects as one clause, under "effects"; nothing if they have no words.
  Arguments block(const Json& list, EffectContext& context, std::optional<int> times);
  [[nodiscard]] Phrase compound(std::string_view head, const Arguments& arguments,
                                std::span<const Term> facts = {}) const;

  // let_clauses.cpp
  std::vector<Phrase> let(const Json& effect, EffectContext& context);

  // rule_clauses.cpp
  std::optional<Phrase> reaction(const Definition& holder, const Json& rule, EffectContext context);
  std::vector<Phrase> modifier(const Definition& holder, const Json& rule,
                               const EffectContext& context);

  // own_text.cpp
  void note(std::string key, const Term& amount,
            const std::optional<LiveNumber>& live = std::nullopt);
  /// Notes each number other than 0 that the condition compares with.
  void note_thresholds(const std::string& key, const Term& condition);
  /// An amount as an author's template shows it: a number, or else "X".
  [[nodiscard]] Phrase brief(const Term& amount, const std::optional<LiveNumber>& live) const;
  [[nodiscard]] Arguments template_values(const Scope& scope, std::size_t first) const;

  const StringTable& strings_;
  const Preview* preview_;
  std::vector<DescribedEffect> described_;
  Diagnostics faults_;
  Text generated_;
  Text filled_;
  bool is_complete_ = true;
  std::size_t letters_used_ = 0;
};

/// `name == value`, as the patterns of an entry see an argument.
Term fact(std::string name, Term value);

/// The size of an amount that is written as less than 0.
std::optional<Term> shortfall(const Term& amount);

}  // namespace cardtree::text
