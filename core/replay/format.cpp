#include "core/replay/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <utility>

#include "cardtree/replay.hpp"
#include "core/base/json_reader.hpp"
#include "core/base/members.hpp"
#include "core/content/schema.hpp"
#include "core/replay/checksum.hpp"

namespace cardtree {
namespace {

const Schema& replay_schema() {
  static const Schema step{"a step",
                           {{.name = "do", .form = Form::string},
                            {.name = "hash", .form = Form::string},
                            {.name = "changes", .form = Form::string, .count = Count::list}}};
  static const Schema fault{"a fault",
                            {{.name = "do", .form = Form::string, .required = true},
                             {.name = "message", .form = Form::string}}};
  static const Schema replay{
      "a replay",
      {{.name = "cardtree", .form = Form::word, .required = true, .words = {"replay", "save"}},
       {.name = "format", .form = Form::integer, .required = true},
       {.name = "rules_version", .form = Form::integer, .required = true},
       {.name = "checksum", .form = Form::string},
       {.name = "natives", .form = Form::string, .count = Count::list},
       {.name = "battle", .form = Form::string},
       {.name = "overrides"},
       {.name = "seed", .required = true},
       {.name = "progress"},
       {.name = "start", .form = Form::object, .required = true, .schema = &step},
       {.name = "commands",
        .form = Form::object,
        .count = Count::list,
        .required = true,
        .schema = &step},
       {.name = "fault", .form = Form::object, .schema = &fault},
       {.name = "packs", .count = Count::list, .required = true}}};
  return replay;
}

Json strings_to_json(const std::vector<std::string>& strings) {
  return Json::array({strings.begin(), strings.end()});
}

std::vector<std::string> strings_from_json(const Json& list) {
  std::vector<std::string> strings;
  for (const Json& item : list.items()) {
    strings.push_back(item.text());
  }
  return strings;
}

Replay::Step step_from_json(const Json& json) {
  return {.hash = json["hash"].text(),
          .changes = strings_from_json(json["changes"]),
          .where = json.find("do") != nullptr ? json["do"].where() : json.where()};
}

Command command_from_json(const Json& holder, Diagnostics& faults) {
  const Json* text = holder.find("do");
  if (text == nullptr) {
    faults.push_back({.message = "a command needs 'do'", .where = holder.where()});
    return {};
  }
  Result<Command> command = parse_command(text->text());
  if (!command) {
    faults.push_back({.message = command.errors().front().message, .where = text->where()});
    return {};
  }
  return *std::move(command);
}

/// Comes before any other check, since a newer file may differ in every key.
Result<void> check_replay_version(const Json& json, std::string_view key, int newest) {
  const std::optional<std::int64_t> version = json[key].integer();
  if (version && *version > newest) {
    return Diagnostic{.message = fmt::format("this {} has {} {}, but this release reads up to {}",
                                             json["cardtree"].text(), key, *version, newest),
                      .where = json[key].where(),
                      .hint = "it comes from a newer cardtree; open it with that"};
  }
  if (version && *version < 1) {
    return Diagnostic{.message = fmt::format("{} counts from 1", key), .where = json[key].where()};
  }
  return {};
}

std::string too_many_commands() {
  return fmt::format("a replay holds at most {} commands", kMaxReplayCommands);
}

Diagnostics check_replay_document(const Json& json) {
  if (!is_replay(json)) {
    return {{.message = "this is not a cardtree replay or save",
             .where = json.where(),
             .hint = R"(one has "cardtree": "replay"; make it with --record FILE)"}};
  }
  for (const auto& [key, newest] :
       {std::pair{"format", kReplayFormat}, std::pair{"rules_version", kRulesVersion}}) {
    if (const Result<void> known = check_replay_version(json, key, newest); !known) {
      return known.errors();
    }
  }
  Diagnostics faults;
  check_schema(json, replay_schema(), faults);
  if (json.find("seed") != nullptr && !seed_from_json(json["seed"])) {
    faults.push_back({.message = "'seed' must be a whole number from 0 to 2^64 - 1, in a string",
                      .where = json["seed"].where()});
  }
  if (json["commands"].items().size() > kMaxReplayCommands) {
    faults.push_back({.message = too_many_commands(), .where = json["commands"].where()});
  }
  return faults;
}

}  // namespace

bool is_replay(const Json& json) {
  return json["cardtree"].text() == "replay" || json["cardtree"].text() == "save";
}

std::string replay_checksum(const Json& json) {
  std::string spelling;
  spell_word(spelling, "{");
  for (const Json::Member* member : members_by_key(json)) {
    if (member->key != "checksum") {
      spell_word(spelling, member->key);
      spell_value(spelling, member->value);
    }
  }
  spell_word(spelling, "}");
  Checksum checksum;
  checksum.add(spelling);
  return checksum.digits();
}

std::optional<std::uint64_t> seed_from_json(const Json& json) {
  const std::string& digits = json.text();
  const char* const end = digits.data() + digits.size();
  std::uint64_t seed = 0;
  const std::from_chars_result read = std::from_chars(digits.data(), end, seed);
  return read.ec == std::errc{} && read.ptr == end ? std::optional{seed} : std::nullopt;
}

Json step_to_json(const Replay::Step& step) {
  Json json = Json::object();
  if (step.command) {
    json.set("do", to_string(*step.command));
  }
  json.set("hash", step.hash);
  if (!step.changes.empty()) {
    json.set("changes", strings_to_json(step.changes));
  }
  return json;
}

Json keys_before_commands(const Replay& replay) {
  Json json = Json::object({{"cardtree", replay.progress.is_null() ? "replay" : "save"},
                            {"format", kReplayFormat},
                            {"rules_version", replay.rules_version},
                            {"natives", strings_to_json(replay.natives)},
                            {"battle", replay.battle}});
  if (!replay.overrides.is_null()) {
    json.set("overrides", replay.overrides);
  }
  json.set("seed", std::to_string(replay.seed));
  json.set("packs", Json::array(replay.packs));
  for (const Replay::Step& step : replay.steps) {
    if (!step.command) {
      json.set("start", step_to_json(step));
    }
  }
  return json;
}

Json keys_after_commands(const std::optional<Replay::Fault>& fault, const Json& progress) {
  Json json = Json::object();
  if (fault) {
    json.set("fault",
             Json::object({{"do", to_string(fault->command)}, {"message", fault->message}}));
  }
  if (!progress.is_null()) {
    json.set("progress", progress);
  }
  return json;
}

Json to_json(const Replay& replay) {
  Json json = keys_before_commands(replay);
  Json& commands = json.set("commands", Json::array());
  for (const Replay::Step& step : replay.steps) {
    if (step.command) {
      commands.push(step_to_json(step));
    }
  }
  Json rest = keys_after_commands(replay.fault, replay.progress);
  std::ranges::move(rest.members(), std::back_inserter(json.members()));
  json.set("checksum", replay_checksum(json));
  return json;
}

Result<Json> read_replay_json(const std::filesystem::path& file) {
  return read_json(file, kReplayJson,
                   {.most = kMaxReplayCommands,
                    .counts = [](std::string_view holder,
                                 std::string_view /*key*/) { return holder == "commands"; },
                    .message = too_many_commands()});
}

Result<Replay> replay_from_json(const Json& json) {
  Diagnostics faults = check_replay_document(json);
  if (has_errors(faults)) {
    return faults;
  }
  Replay replay{.rules_version = static_cast<int>(json["rules_version"].integer().value_or(1)),
                .natives = strings_from_json(json["natives"]),
                .packs = json["packs"].items(),
                .battle = json["battle"].text(),
                .overrides = json["overrides"],
                .seed = seed_from_json(json["seed"]).value_or(0),
                .steps = {step_from_json(json["start"])},
                .progress = json["progress"],
                .edited = json["checksum"].text() != replay_checksum(json)};
  for (const Json& step : json["commands"].items()) {
    replay.steps.push_back(step_from_json(step));
    replay.steps.back().command = command_from_json(step, faults);
  }
  if (json["fault"].is_object()) {
    replay.fault = {command_from_json(json["fault"], faults), json["fault"]["message"].text()};
  }
  if (has_errors(faults)) {
    return faults;
  }
  return replay;
}

Result<Replay> read_replay(const std::filesystem::path& file) {
  const Result<Json> json = read_replay_json(file);
  if (json) {
    return replay_from_json(*json);
  }
  Diagnostics errors = json.errors();
  if (errors.back().where.file && errors.back().hint.empty() &&
      errors.back().message != too_many_commands()) {
    errors.back().hint = "the file is cut short, damaged or not a replay; it was left as it is";
  }
  return errors;
}

Result<Content> stored_content(const Replay& replay, const LoadOptions& options) {
  // Load only the native actions that the replay used. Another might call an action that the replay
  // does not include.
  LoadOptions own{.rules_version = replay.rules_version};
  for (const std::string& id : replay.natives) {
    const auto native = std::ranges::find_if(
        options.natives, [&](const NativeAction& action) { return action.id == id; });
    if (native == options.natives.end()) {
      return Diagnostic{.message = fmt::format("this replay needs the native action '{}'", id),
                        .where = replay.steps.empty() ? Location{} : replay.steps.front().where,
                        .hint = "only the game that registers that action from C++ can play it"};
    }
    own.natives.push_back(*native);
  }
  return Content::from_json(replay.packs, own);
}

}  // namespace cardtree
