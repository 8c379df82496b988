#include <map>
#include <utility>

#include "core/content/schema.hpp"
#include "core/text/narrator.hpp"

namespace cardtree::text {

void Narrator::note(std::string key, const Term& amount, std::optional<LiveNumber> live) {
  told_.push_back({.key = std::move(key), .values = {{"", brief(amount, live)}}});
}

void Narrator::note_thresholds(const std::string& key, const Term& condition) {
  for (const Term& operand : condition.operands) {
    note_thresholds(key, operand);
  }
  const bool compares = condition.kind == Term::Kind::binary &&
                        condition.text.find_first_of("<=>") != std::string::npos;
  if (compares && condition.operands.back().is_number() &&
      condition.operands.back().value.top != 0) {
    note(key, condition.operands.back());
  }
}

Phrase Narrator::brief(const Term& amount, std::optional<LiveNumber> live) const {
  if (amount.is_number() && amount.value.bottom != 1) {
    return value_phrase(book_, amount);
  }
  Phrase phrase = amount_phrase(book_, amount, live);
  if (const auto now = phrase.forms.find("now"); now != phrase.forms.end()) {
    phrase.text = now->second;
  } else if (!amount.is_number() && !amount.mentions("x")) {
    phrase.text = book_.say("unknown").text;
  }
  return phrase;
}

Arguments Narrator::template_values(const Scope& scope, std::size_t first) const {
  Arguments values;
  std::map<std::string, int> seen;
  for (const Told& told : std::span(told_).subspan(first)) {
    const int place = ++seen[told.key];
    for (const auto& [parameter, phrase] : told.values) {
      const std::string tail = parameter.empty() ? "" : "." + parameter;
      values.insert({told.key + tail, phrase});
      values.insert({told.key + "#" + std::to_string(place) + tail, phrase});
    }
  }
  for (const auto& [name, value] : scope.own) {
    values.insert({name, brief(Term::number({value}), std::nullopt)});
  }
  for (const char* name : {"stacks", "level"}) {
    if (scope.names.contains(name)) {
      values.insert({name, brief(scope.read_amount(Json(name)), std::nullopt)});
    }
  }
  return values;
}

Text Narrator::own_text(const Template& pieces, const Scope& scope, const Text& generated,
                        const Arguments& given) {
  Arguments values = given;
  values.merge(template_values(scope, 0));
  values["auto"] = {generated};
  const Lookup lookup = [&](const Piece& piece) { return book_.argument(piece, values); };
  for (const Piece* piece : placeholders(pieces)) {
    if (lookup(*piece)) {
      continue;
    }
    std::vector<std::string_view> names;
    for (const auto& [name, phrase] : values) {
      if (name.find("#1") == std::string::npos) {
        names.emplace_back(name);
      }
    }
    faults_.push_back(
        piece->text.starts_with('@')
            ? Diagnostic{"nothing has the id '" + piece->text.substr(1) + "'", piece->where}
            : Diagnostic{"this text has no value '" + piece->text + "'", piece->where,
                         suggest(piece->text, names)});
  }
  const Filled filled = fill(pieces, lookup);
  is_complete_ = filled.complete;
  return filled.complete ? filled.text : generated;
}

}  // namespace cardtree::text
