#include "app/export/compress.hpp"

#include <minizip/zip.h>
#include <zlib.h>

#include <cassert>
#include <cerrno>
#include <ctime>
#include <fstream>
#include <new>

// Beast has a constant of this name, and may share a batch with this file.
#undef DEF_MEM_LEVEL

namespace cardtree::app {
namespace {

/// It is the last thing in the file.
constexpr std::string_view kZipComment = "Written by cardtree export";

bool add_to_zip(zipFile zip, const std::string& name, const std::string& bytes, bool is_program) {
  constexpr uLong kMadeOnUnix = 0x0314;
  constexpr uLong kNameIsUtf8 = 1U << 11U;
  const std::time_t now = std::time(nullptr);
  const std::tm& time = *std::localtime(&now);
  zip_fileinfo info{};
  info.tmz_date.tm_sec = time.tm_sec;
  info.tmz_date.tm_min = time.tm_min;
  info.tmz_date.tm_hour = time.tm_hour;
  info.tmz_date.tm_mday = time.tm_mday;
  info.tmz_date.tm_mon = time.tm_mon;
  info.tmz_date.tm_year = time.tm_year;
  info.external_fa = (is_program ? 0100755UL : 0100644UL) << 16U;
  return zipOpenNewFileInZip4_64(zip, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                 Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, MAX_MEM_LEVEL,
                                 Z_DEFAULT_STRATEGY, nullptr, 0, kMadeOnUnix, kNameIsUtf8,
                                 0) == ZIP_OK &&
         zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
         zipCloseFileInZip(zip) == ZIP_OK;
}

}  // namespace

std::string gzip(std::string_view bytes) {
  constexpr int kWithGzipHeader = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS + kWithGzipHeader,
                   MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc{};
  }
  std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  [[maybe_unused]] const int status = deflate(&stream, Z_FINISH);
  assert(status == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Result<void> write_zip(const std::filesystem::path& zip, const ExportFiles& files,
                       const std::string& prefix) {
  const auto failure = [] {
    return Diagnostic{"cannot write the zip: " + std::generic_category().message(errno)};
  };
  zipFile open = zipOpen64(zip.string().c_str(), APPEND_STATUS_CREATE);
  if (open == nullptr) {
    return failure();
  }
  Result<void> written;
  for (auto file = files.begin(); written && file != files.end(); ++file) {
    const Result<std::string> bytes = file->second.read();
    if (!bytes) {
      written = bytes.errors();
    } else if (!add_to_zip(open, prefix + file->first, *bytes, file->second.is_program)) {
      written = failure();
    }
  }
  const bool closed = zipClose(open, std::string{kZipComment}.c_str()) == ZIP_OK;
  return closed || !written ? written : failure();
}

bool is_exported_zip(const std::filesystem::path& file) {
  std::string end(kZipComment.size(), '\0');
  std::ifstream in{file, std::ios::binary};
  return in.seekg(-std::ssize(end), std::ios::end).read(end.data(), std::ssize(end)) &&
         end == kZipComment;
}

}  // namespace cardtree::app
