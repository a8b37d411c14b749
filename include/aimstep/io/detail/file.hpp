// Reading files. A path goes to `fopen` as it is.
#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io::detail {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// Call it straight after the failure: the cause is `errno`.
inline Problem unreadable(const std::string& file) {
  const char* const cause = std::strerror(errno);
  return {file, 0, "", std::string("cannot be read: ") + cause};
}

inline Problem larger_than(std::size_t most_bytes, const std::string& file) {
  return {file, 0, "", fmt::format("it is larger than the limit of {} MiB", most_bytes >> 20U)};
}

/// A whole file or pipe.
inline Result<NamedText> read_file(const std::string& path, std::size_t most_bytes) {
  constexpr std::size_t block = 65536;
  NamedText content{printable(path)};
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  if (!file) return unreadable(content.name);
  std::string& text = content.text;
  for (std::size_t count = block; count == block;) {
    const std::size_t start = text.size();
    text.resize(start + block);
    count = std::fread(&text[start], 1, block, file.get());
    text.resize(start + count);
    if (text.size() > most_bytes) return larger_than(most_bytes, content.name);
  }
  if (std::ferror(file.get()) != 0) return unreadable(content.name);
  return content;
}

}  // namespace aimstep::io::detail
