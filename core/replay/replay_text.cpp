#include "core/replay/replay_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/json_writer.hpp"
#include "core/base/members.hpp"
#include "core/replay/format.hpp"

namespace cardtree {
namespace {

void spell_member(std::string& spelling, const Json::Member& member) {
  spell_word(spelling, member.key);
  spell_value(spelling, member.value);
}

std::string spelling_of_word(std::string_view word) {
  std::string spelling;
  spell_word(spelling, word);
  return spelling;
}

}  // namespace

ReplayText::ReplayText(const Replay& start) {
  const Json keys = keys_before_commands(start);
  text_ = text_up_to_list(keys, "commands");
  std::string spelling = spelling_of_word("{");
  for (const Json::Member* member : members_by_key(keys)) {
    spell_member(member->key < "commands" ? spelling : later_keys_[member->key], *member);
  }
  spell_word(spelling, "commands");
  spell_word(spelling, "[");
  marks_.push_back({.bytes = text_.size()});
  marks_.back().checksum.add(spelling);
}

std::size_t ReplayText::rewind(std::size_t commands) {
  marks_.resize(std::min(marks_.size(), commands + 1));
  return marks_.back().bytes;
}

void ReplayText::add(const Replay::Step& step) {
  const Json json = step_to_json(step);
  Mark mark = marks_.back();
  text_.resize(mark.bytes);
  text_.append(marks_.size() > 1 ? "," : "").append(item_text(json));
  mark.bytes = text_.size();
  std::string spelling;
  spell_value(spelling, json);
  mark.checksum.add(spelling);
  marks_.push_back(mark);
}

Result<std::string_view> ReplayText::finish(const std::optional<Replay::Fault>& fault,
                                            const Json& progress,
                                            const std::filesystem::path& file) {
  text_.resize(marks_.back().bytes);
  text_ += kListEnd;
  const Json last_keys = keys_after_commands(fault, progress);
  for (const Json::Member& member : last_keys.members()) {
    text_.append(",").append(member_text(member.key, member.value));
    spell_member(later_keys_[member.key], member);
  }
  Checksum checksum = marks_.back().checksum;
  checksum.add(spelling_of_word("]"));
  for (const auto& [key, spelling] : later_keys_) {
    checksum.add(spelling);
  }
  checksum.add(spelling_of_word("}"));
  for (const Json::Member& member : last_keys.members()) {
    later_keys_.erase(member.key);
  }
  text_.append(",").append(member_text("checksum", checksum.digits())).append(kDocumentEnd);

  if (marks_.size() > kMaxReplayCommands + 1 || text_.size() > kReplayJson.max_bytes) {
    return Diagnostic{
        .message = fmt::format("cannot write {}: a replay holds at most {} commands and {} MiB",
                               file.string(), kMaxReplayCommands, kReplayJson.max_bytes >> 20U)};
  }
  return std::string_view{text_};
}

Result<void> write_replay(const std::filesystem::path& file, const Replay& replay) {
  ReplayText text{replay};
  for (const Replay::Step& step : replay.steps) {
    if (step.command) {
      text.add(step);
    }
  }
  const Result<std::string_view> bytes = text.finish(replay.fault, replay.progress, file);
  return bytes ? write_atomically(file, *bytes) : bytes.errors();
}

}  // namespace cardtree
