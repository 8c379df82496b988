#include "core/battle/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>

#include "core/base/members.hpp"
#include "core/battle/state_json.hpp"

namespace cardtree::rules {
namespace {

void append_word(std::string& bytes, std::uint64_t word) {
  std::array<char, 8> low_first{};
  for (char& byte : low_first) {
    byte = static_cast<char>(word & 0xFFU);
    word >>= 8U;
  }
  bytes.append(low_first.data(), low_first.size());
}

void append_text(std::string& bytes, const std::string& text) {
  append_word(bytes, text.size());
  bytes += text;
}

void append_meaning(std::string& bytes, const Json& json) {
  bytes += "0bnsao"[static_cast<std::size_t>(json.kind())];
  if (json.is_number()) {
    append_word(bytes, static_cast<std::uint64_t>(json.integer().value_or(0)));
  } else if (json.is_array() || json.is_object()) {
    append_word(bytes, json.items().size() + json.members().size());
  } else {
    append_text(bytes, json.text());
  }
  for (const Json& item : json.items()) {
    append_meaning(bytes, item);
  }
  for (const Json::Member* member : members_by_key(json)) {
    append_text(bytes, member->key);
    append_meaning(bytes, member->value);
  }
}

}  // namespace

void StateHasher::spell_history(const Program& program, const State& state) {
  spelt_.resize(std::max<std::size_t>(shared_entries(spelt_, state.history), 1));
  bytes_.resize(spelt_.back().end);
  for (Value index = std::ssize(spelt_); index < state.history.count(); ++index) {
    append_meaning(bytes_, past_event_to_json(program, state, index));
    spelt_.push_back({state.history[index].stamp, bytes_.size()});
  }
}

std::uint64_t StateHasher::digest_of_history(const Program& program, const State& state) {
  chain_.resize(std::max<std::size_t>(shared_entries(chain_, state.history), 1));
  std::string bytes;
  for (Value index = std::ssize(chain_); index < state.history.count(); ++index) {
    bytes.clear();
    append_word(bytes, chain_.back().digest);
    append_meaning(bytes, past_event_to_json(program, state, index));
    chain_.push_back({state.history[index].stamp, XXH3_64bits(bytes.data(), bytes.size())});
  }
  return chain_.back().digest;
}

std::string StateHasher::hash(Json rest, const Program& program, const State& state, Form form) {
  const bool has_history = state.history.size() > 1;
  if (has_history) {
    rest.set("history", form == Form::chained
                            ? Json{fmt::format("{:016x}", digest_of_history(program, state))}
                            : Json{});
  }
  XXH3_state_t stream;
  XXH3_64bits_reset(&stream);
  // These are the bytes of `append_meaning` for the whole state, with the history's from the cache.
  std::string bytes = "o";
  append_word(bytes, rest.members().size());
  for (const Json::Member* member : members_by_key(rest)) {
    append_text(bytes, member->key);
    if (member->key != "history" || form == Form::chained) {
      append_meaning(bytes, member->value);
      continue;
    }
    spell_history(program, state);
    bytes += 'a';
    append_word(bytes, state.history.size() - 1);
    XXH3_64bits_update(&stream, bytes.data(), bytes.size());
    XXH3_64bits_update(&stream, bytes_.data(), bytes_.size());
    bytes.clear();
  }
  XXH3_64bits_update(&stream, bytes.data(), bytes.size());
  return fmt::format("{:016x}", XXH3_64bits_digest(&stream));
}

}  // namespace cardtree::rules
