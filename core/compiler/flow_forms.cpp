#include "core/compiler/flow_forms.hpp"

namespace cardtree::compiler {

std::span<const Schema> flow_forms() {
  static const Key kBody{"effects", Form::effects, "What it does.", Count::one, true};
  static const Key kBy{"by", Form::expression, "Who is asked; by default the source."};
  static const Key kPrompt{"prompt", Form::phrase, "What the player is asked."};
  static const Schema kWeighted{"a random branch",
                                {{"weight", Form::expression, "Its share; by default 1."}, kBody}};
  static const Schema kLabelled{
      "a branch to choose",
      {{"label", Form::phrase, "What the player sees."},
       {"for", Form::expression, "Offers the branch once for each item.", Count::one_or_list},
       {"as", Form::string, "A name for the item; by default \"it\"."},
       {"if", Form::expression, "It is offered only if this holds."},
       kBody}};
  static const std::vector<Schema> kForms{
      {"an \"if\"",
       {{"if", Form::expression, R"(Does "then" if this holds, else "else".)"},
        {"then", Form::effects, "What happens if it holds.", Count::one, true},
        {"else", Form::effects, "What happens if not."}}},
      {"a \"repeat\"",
       {{"repeat", Form::expression, "Does its effects this many times."},
        kBody,
        {"as", Form::string, "A name for the round, from 0."}}},
      {"a \"while\"", {{"while", Form::expression, "Does its effects while this holds."}, kBody}},
      {"a \"for\"",
       {{"for", Form::expression, "Does its effects for each item.", Count::one_or_list},
        kBody,
        {"as", Form::string, "A name for the item; by default \"it\"."}}},
      {"a \"let\"",
       {{"let", Form::string, "Names a value for the effects that follow."},
        {"be", Form::expression, "The value.", Count::one_or_list, true}}},
      {"a \"random\"",
       {{"random", Form::object, "Does one branch, by weight.", Count::list, false, &kWeighted}}},
      {"a \"batch\"", {{"batch", Form::effects, "All these land, then their reactions follow."}}},
      {"a \"defer\"", {{"defer", Form::effects, "Waits until the end of the card play or phase."}}},
      {"a \"choose\"",
       {{"choose", Form::expression, "Asks the player to pick from a list.", Count::one_or_list},
        {"as", Form::string, "A name for what was picked.", Count::one, true},
        {"count", Form::expression, "Exactly how many to pick."},
        {"min", Form::expression, "The fewest to pick; by default 0."},
        {"max", Form::expression, "The most to pick; by default all."},
        kBy,
        kPrompt}},
      {"a \"choose_one\"",
       {{"choose_one", Form::object, "Asks the player to pick a branch.", Count::list, false,
         &kLabelled},
        kBy,
        kPrompt}},
      {"a \"stop\"", {{"stop", Form::boolean, "Ends this card's, move's or rule's effects."}}},
  };
  return kForms;
}

const Schema& common_effect_keys() {
  static const Schema kKeys{
      "an effect",
      {{"to", Form::expression, "The target: a unit or a list of units.", Count::one_or_list},
       {"from", Form::expression, "The source, if not the effect's own."},
       {"as", Form::string, "A name for the action's parameters and results."}}};
  return kKeys;
}

}  // namespace cardtree::compiler
