#include "core/base/encoding.hpp"

#include "core/base/rapidjson_stack.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

namespace cardtree {
namespace {

template <typename Encoding>
std::optional<std::string> transcode(std::string_view bytes) {
  if (bytes.size() % 2 != 0) {
    return std::nullopt;
  }
  rapidjson::MemoryStream memory{bytes.data(), bytes.size()};
  rapidjson::EncodedInputStream<Encoding, rapidjson::MemoryStream> input{memory};
  rapidjson::StringBuffer output;
  while (input.Peek() != 0) {
    if (!rapidjson::Transcoder<Encoding, rapidjson::UTF8<>>::Transcode(input, output)) {
      return std::nullopt;
    }
  }
  if (memory.Tell() != bytes.size()) {
    return std::nullopt;
  }
  return std::string{output.GetString(), output.GetSize()};
}

}  // namespace

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (const char byte : text) {
    const auto lead = static_cast<unsigned char>(byte);
    if (!is_continuation(byte)) {
      width += (lead >= 0xE3 && lead <= 0xED) || lead >= 0xF0 ? 2 : 1;
    }
  }
  return width;
}

std::optional<std::string> to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    return std::string{bytes.substr(3)};
  }
  // JSON starts with an ASCII character, so a zero beside it gives UTF-16 away without a mark.
  const bool has_pair = bytes.size() >= 2;
  if (bytes.starts_with("\xFF\xFE") || (has_pair && bytes[0] != 0 && bytes[1] == 0)) {
    return transcode<rapidjson::UTF16LE<char16_t>>(bytes);
  }
  if (bytes.starts_with("\xFE\xFF") || (has_pair && bytes[0] == 0)) {
    return transcode<rapidjson::UTF16BE<char16_t>>(bytes);
  }
  return std::string{bytes};
}

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("“") || text.starts_with("”") || text.starts_with("‘") ||
         text.starts_with("’") || text.starts_with("„");
}

bool starts_with_odd_space(std::string_view text) {
  return text.starts_with("\xC2\xA0") || text.starts_with("\xE3\x80\x80");
}

}  // namespace cardtree
