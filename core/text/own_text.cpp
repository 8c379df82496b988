#include <map>
#include <utility>

#include "core/content/schema.hpp"
#include "core/text/clause_writer.hpp"

namespace cardtree::text {

void ClauseWriter::note(std::string key, const Term& amount,
                        const std::optional<LiveNumber>& live) {
  described_.push_back({.key = std::move(key), .values = {{"", brief(amount, live)}}});
}

void ClauseWriter::note_thresholds(const std::string& key, const Term& condition) {
  for (const Term& operand : condition.operands) {
    note_thresholds(key, operand);
  }
  if (condition.is_comparison() && condition.operands.back().is_number() &&
      condition.operands.back().value.numerator != 0) {
    note(key, condition.operands.back());
  }
}

Phrase ClauseWriter::brief(const Term& amount, const std::optional<LiveNumber>& live) const {
  if (amount.is_number() && amount.value.denominator != 1) {
    return value_phrase(strings_, amount);
  }
  Phrase phrase = amount_phrase(strings_, amount, live);
  if (const auto now = phrase.forms.find("now"); now != phrase.forms.end()) {
    phrase.text = now->second;
  } else if (!amount.is_number() && !amount.mentions("x")) {
    phrase.text = strings_.say("unknown").text;
  }
  return phrase;
}

Arguments ClauseWriter::template_values(const Scope& scope, std::size_t first) const {
  Arguments values;
  std::map<std::string, int> seen;
  for (const DescribedEffect& described : std::span(described_).subspan(first)) {
    const int place = ++seen[described.key];
    for (const auto& [parameter, phrase] : described.values) {
      const std::string tail = parameter.empty() ? "" : "." + parameter;
      values.insert({described.key + tail, phrase});
      values.insert({described.key + "#" + std::to_string(place) + tail, phrase});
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

Text ClauseWriter::own_text(const Template& pieces, const Scope& scope, const Text& generated,
                            const Arguments& given) {
  Arguments values = given;
  values.merge(template_values(scope, 0));
  values["auto"] = {generated};
  const Lookup lookup = [&](const Piece& piece) { return strings_.argument(piece, values); };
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
  generated_ = generated;
  filled_ = filled.text;
  return filled.complete ? filled.text : generated;
}

}  // namespace cardtree::text
