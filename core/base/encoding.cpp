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

std::string encoded_like(std::string_view model, std::string_view text) {
  rapidjson::MemoryStream memory{model.data(), model.size()};
  const rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> found{memory};
  if (found.GetType() == rapidjson::kUTF8) {
    return (found.HasBOM() ? "\xEF\xBB\xBF" : "") + std::string{text};
  }
  using Transcoder = rapidjson::Transcoder<rapidjson::UTF8<>, rapidjson::AutoUTF<unsigned>>;
  rapidjson::MemoryStream input{text.data(), text.size()};
  rapidjson::StringBuffer bytes;
  rapidjson::AutoUTFOutputStream<unsigned, rapidjson::StringBuffer> output{bytes, found.GetType(),
                                                                           found.HasBOM()};
  while (input.Tell() < text.size()) {
    Transcoder::Transcode(input, output);
  }
  return {bytes.GetString(), bytes.GetSize()};
}

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("“") || text.starts_with("”") || text.starts_with("‘") ||
         text.starts_with("’") || text.starts_with("„");
}

bool starts_with_odd_space(std::string_view text) {
  return text.starts_with("\xC2\xA0") || text.starts_with("\xE3\x80\x80");
}

}  // namespace cardtree
