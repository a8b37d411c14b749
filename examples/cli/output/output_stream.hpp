#pragma once

#include <cstddef>
#include <cstdio>
#include <istream>
#include <streambuf>

#include "cli/output/output_files.hpp"

namespace aimstep::tool {

/// An output as the stream that a `RecordingWriter` needs. A failed write throws BadInput.
class OutputStream : std::streambuf {
 public:
  explicit OutputStream(OutputFile& output) : output_(output) {
    stream_.exceptions(std::ios::badbit);
  }

  std::iostream& stream() { return stream_; }

  /// Throws BadInput with the system's last error.
  [[noreturn]] void fail() const { output_.fail(); }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    output_.write({bytes, static_cast<std::size_t>(count)});
    return count;
  }

  std::streamsize xsgetn(char* bytes, std::streamsize count) override {
    return static_cast<std::streamsize>(
        std::fread(bytes, 1, static_cast<std::size_t>(count), output_.file_.get()));
  }

  int_type underflow() override {
    return std::ungetc(std::fgetc(output_.file_.get()), output_.file_.get());
  }

  /// It goes to either end, and does not tell where that is: a `long` may be too small.
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode /*mode*/) override {
    const int origin = from == std::ios::beg ? SEEK_SET : SEEK_END;
    if (from == std::ios::cur) return {-1};
    if (std::fseek(output_.file_.get(), static_cast<long>(offset), origin) != 0) fail();
    return {offset};
  }

  pos_type seekpos(pos_type position, std::ios::openmode mode) override {
    return seekoff(position, std::ios::beg, mode);
  }

  OutputFile& output_;
  std::iostream stream_{this};
};

}  // namespace aimstep::tool
