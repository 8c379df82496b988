#include "app/net/server/keys.hpp"

#include <fstream>
#include <random>

#include "cardtree/json.hpp"
#include "core/base/files.hpp"

namespace cardtree::net {
namespace {

constexpr int kKeysFormat = 1;

}  // namespace

std::filesystem::path keys_file(const std::filesystem::path& replay) {
  return std::filesystem::path{replay} += ".keys";
}

Result<Keys> read_keys(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::file_size(file, error) == 0 || error) {
    return Keys{};
  }
  const Result<Json> json = read_json(file);
  if (!json) {
    return json.errors();
  }
  if ((*json)["format"].integer() != kKeysFormat) {
    return Diagnostic{.message = "this release cannot read these keys",
                      .where = json->where(),
                      .hint = "remove the file to free every seat"};
  }
  Keys keys{.code = (*json)["code"].text()};
  for (const Json& token : (*json)["tokens"].items()) {
    keys.tokens.push_back(token.text());
  }
  return keys;
}

Result<void> write_keys(const std::filesystem::path& file, const Keys& keys) {
  // Made empty and private first; the write that follows keeps the permissions, or says what
  // failed.
  using std::filesystem::perms;
  std::ofstream{file, std::ios::app}.close();
  std::error_code ignored;
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write, ignored);
  const Json json =
      Json::object({{"format", kKeysFormat},
                    {"code", keys.code},
                    {"tokens", Json::array({keys.tokens.begin(), keys.tokens.end()})}});
  return write_atomically(file, to_string(json, JsonLayout::readable));
}

std::string random_key(std::size_t length) {
  constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  std::random_device device;
  std::string key;
  while (key.size() < length) {
    key += kAlphabet[device() % kAlphabet.size()];
  }
  return key;
}

bool same_key(std::string_view known, std::string_view offered) {
  unsigned difference = known.size() == offered.size() ? 0U : 1U;
  for (std::size_t place = 0; place < known.size(); ++place) {
    difference |=
        static_cast<unsigned char>(known[place] ^ (place < offered.size() ? offered[place] : '\0'));
  }
  return difference == 0;
}

}  // namespace cardtree::net
