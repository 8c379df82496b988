#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text/expressions.hpp"
#include "core/text/scope.hpp"
#include "core/text/signature.hpp"

namespace cardtree::text {

/// Where an effect stands.
struct Setting {
  Scope scope{};
  /// All the effects that share these names.
  const Json* body = nullptr;
  /// The card's own effect that called the action being told; null outside any action.
  const Json* call = nullptr;
  /// The actions being told, outermost first.
  std::vector<const Definition*> callers{};
  /// How often the loops around it run, if that is fixed.
  std::optional<int> times = 1;
};

/// An effect, flow form or rule that has been put into words.
struct Told {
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
};

/// Tells one definition's effects and rules, each as a clause with no capital and no full stop.
class Narrator {
 public:
  /// Without a preview, numbers are as written. Both must outlive the narrator.
  explicit Narrator(const Phrasebook& book, const Preview* preview = nullptr)
      : book_(book), preview_(preview) {}

  std::vector<Phrase> effects(const Json& list, Setting& setting);
  /// The modifiers, replacements and triggers of a definition.
  std::vector<Phrase> rules(const Definition& holder, const Setting& setting);

  [[nodiscard]] Text sentences(std::span<const Phrase> clauses) const;
  /// Fills in an author's template from the scope, from what has been told and from `given`. If it
  /// lacks a value that it needs, the result is `generated`.
  Text own_text(const Template& pieces, const Scope& scope, const Text& generated,
                const Arguments& given = {});

  [[nodiscard]] const Phrasebook& book() const { return book_; }
  [[nodiscard]] const Preview* preview() const { return preview_; }
  [[nodiscard]] const std::vector<Told>& told() const { return told_; }
  /// The names that `own_text` could not fill.
  [[nodiscard]] const Diagnostics& faults() const { return faults_; }
  /// Whether each of those stood in an optional part.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

 private:
  /// An action's arguments, as an entry's patterns and as its templates see them.
  struct Call {
    std::vector<Term> facts{};
    Arguments arguments{};
    /// For telling the action's own effects.
    Scope inside{};
  };

  // narrate_actions.cpp
  std::vector<Phrase> effect(const Json& effect, Setting& setting, const Arguments& extra = {});
  std::vector<Phrase> action(const Json& effect, const ActionCall& called, Setting& setting,
                             const Arguments& extra);
  Call read_call(const Json& effect, const ActionCall& called, const Setting& setting);
  void read_parameter(const Json& effect, const Parameter& parameter, const Json* value,
                      const Setting& setting, Call& call, Told& told) const;
  /// The clause as done by the unit that `who` names.
  [[nodiscard]] Phrase done_by(const Json& who, const Phrase& clause, const Scope& scope) const;
  std::vector<Phrase> unfold(const Json& effect, const Definition& action, const Call& call,
                             const Setting& setting);
  [[nodiscard]] const Preview::Number* previewed(const Json& effect, std::string_view name,
                                                 const Setting& setting) const;
  [[nodiscard]] std::optional<LiveNumber> live(const Json& effect, std::string_view name,
                                               const Setting& setting) const;

  // narrate_flow.cpp
  std::vector<Phrase> flow(const Json& effect, Setting& setting);
  std::vector<Phrase> branch(const Json& effect, Setting& setting);
  std::vector<Phrase> repeat(const Json& effect, Setting& setting);
  std::vector<Phrase> loop(const Json& effect, Setting& setting);
  std::vector<Phrase> let(const Json& effect, Setting& setting);
  std::vector<Phrase> choose(const Json& effect, Setting& setting);
  std::vector<Phrase> alternatives(const Json& effect, Setting& setting);
  /// Effects as one clause, under "effects"; nothing if they have no words.
  Arguments block(const Json& list, Setting& setting, std::optional<int> times);
  [[nodiscard]] Phrase compound(std::string_view head, const Arguments& arguments,
                                std::span<const Term> facts = {}) const;

  // narrate_rules.cpp
  std::optional<Phrase> reaction(const Definition& holder, const Json& rule, Setting setting);
  std::vector<Phrase> modifier(const Definition& holder, const Json& rule, const Setting& setting);

  // own_text.cpp
  void note(std::string key, const Term& amount, std::optional<LiveNumber> live = std::nullopt);
  /// Notes each number other than 0 that the condition compares with.
  void note_thresholds(const std::string& key, const Term& condition);
  /// An amount as an author's template shows it: a number, or else "X".
  [[nodiscard]] Phrase brief(const Term& amount, std::optional<LiveNumber> live) const;
  [[nodiscard]] Arguments template_values(const Scope& scope, std::size_t first) const;

  const Phrasebook& book_;
  const Preview* preview_;
  std::vector<Told> told_;
  Diagnostics faults_;
  bool is_complete_ = true;
  std::size_t letters_used_ = 0;
};

/// `name == value`, as the patterns of an entry see an argument.
Term fact(std::string name, Term value);

/// The size of an amount that is written as less than 0.
std::optional<Term> shortfall(const Term& amount);

}  // namespace cardtree::text
