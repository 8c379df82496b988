#include <fmt/core.h>

#include <algorithm>

#include "core/replay/difference.hpp"

namespace cardtree {
namespace {

std::string step_in_words(const Difference& difference) {
  return difference.step == 0
             ? "the battle's start"
             : fmt::format("command {}, '{}',", difference.step, difference.command);
}

Diagnostic headline(const Difference& difference) {
  const Divergence& divergence = difference.divergence;
  const std::string step = step_in_words(difference);
  switch (difference.kind) {
    case Difference::Kind::unplayable:
      return {.message = "this replay's battle cannot be started"};
    case Difference::Kind::refused:
      return {.message = fmt::format("{} is no longer possible", step)};
    case Difference::Kind::no_fault:
      return {.message = fmt::format("{} no longer faults", step),
              .hint = "if that is the mend, accept it with `cardtree verify --update`"};
    case Difference::Kind::edited:
      return {.message = "this file was edited after it was recorded: its checksum does not fit",
              .hint = "if that was meant, accept it with `cardtree verify --update`"};
    case Difference::Kind::state:
      break;
  }
  return {.message = fmt::format("{} differs{}{}: {} was {}, now {}", step,
                                 divergence.action.empty() ? "" : " at ", divergence.action,
                                 divergence.field, divergence.recorded, divergence.now),
          .hint = "if that is intended, accept it with `cardtree verify --update`"};
}

std::string_view kind_in_words(Difference::Kind kind) {
  switch (kind) {
    case Difference::Kind::unplayable:
      return "unplayable";
    case Difference::Kind::refused:
      return "refused";
    case Difference::Kind::no_fault:
      return "no_fault";
    case Difference::Kind::edited:
      return "edited";
    case Difference::Kind::state:
      break;
  }
  return "state";
}

}  // namespace

Diagnostics describe(const Difference& difference) {
  Diagnostics report{headline(difference)};
  report.front().where = difference.where;
  if (difference.edited && difference.kind != Difference::Kind::edited) {
    report.front().message += " (the file was edited after it was recorded)";
  }
  report.insert(report.end(), difference.errors.begin(), difference.errors.end());

  constexpr std::size_t kMostListed = 5;
  const std::size_t listed = std::min(kMostListed, difference.definitions.size());
  for (std::size_t i = 0; i < listed; ++i) {
    const auto& [section, id, change] = difference.definitions[i];
    report.push_back(
        {.message = fmt::format("{} '{}' has changed: {} was {}, now {}", to_string(section), id,
                                change.path.empty() ? "it" : change.path, change.was, change.now),
         .where = change.where,
         .severity = Severity::warning});
  }
  if (listed < difference.definitions.size()) {
    report.back().hint = fmt::format("so have {} more definitions; --json lists them",
                                     difference.definitions.size() - listed);
  }
  return report;
}

Json to_json(const Difference& difference) {
  Json json = Json::object({{"kind", kind_in_words(difference.kind)},
                            {"step", difference.step},
                            {"command", difference.command}});
  if (difference.kind == Difference::Kind::state) {
    json.set("action", difference.divergence.action);
    json.set("field", difference.divergence.field);
    json.set("recorded", difference.divergence.recorded);
    json.set("now", difference.divergence.now);
  }
  Json& definitions = json.set("definitions", Json::array());
  for (const auto& [section, id, change] : difference.definitions) {
    definitions.push(Json::object({{"section", to_string(section)},
                                   {"id", id},
                                   {"path", change.path},
                                   {"recorded", change.was},
                                   {"now", change.now},
                                   {"file", change.where.file ? change.where.file->name() : ""},
                                   {"line", change.where.line()}}));
  }
  return json;
}

}  // namespace cardtree
