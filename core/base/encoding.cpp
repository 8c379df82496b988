#include "core/base/encoding.hpp"

#include "core/base/rapidjson_stack.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

namespace cardtree {

DecodedText to_utf8(std::string_view bytes) {
  rapidjson::MemoryStream memory{bytes.data(), bytes.size()};
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input{memory};
  if (input.GetType() == rapidjson::kUTF8) {
    constexpr std::size_t kMarkBytes = 3;
    return {std::string{bytes.substr(input.HasBOM() ? kMarkBytes : 0)}};
  }
  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  rapidjson::StringBuffer output;
  bool valid = true;
  while (valid && input.Peek() != 0) {
    valid = Transcoder::Transcode(input, output);
  }
  return {{output.GetString(), output.GetSize()}, valid && input.Tell() == bytes.size()};
}

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("“") || text.starts_with("”") || text.starts_with("‘") ||
         text.starts_with("’") || text.starts_with("„");
}

bool starts_with_odd_space(std::string_view text) {
  return text.starts_with("\xC2\xA0") || text.starts_with("\xE3\x80\x80");
}

}  // namespace cardtree
