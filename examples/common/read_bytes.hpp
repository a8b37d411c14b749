#pragma once

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <string>

#include "common/bad_input.hpp"
#include "common/csv_scanner.hpp"
#include "common/names.hpp"

namespace aimstep::tool {

/// A whole file or pipe. Throws BadInput if it cannot be read or has more than `most` bytes.
inline std::string read_bytes(const std::string& path, std::size_t most) {
  const auto refuse_if = [&](bool failed, const std::string& cause) {
    if (failed) throw BadInput(Problem{printable(path), 0, "", cause});
  };
  const auto unreadable = [] { return std::string("cannot be read: ") + std::strerror(errno); };
  const std::string too_large = fmt::format("it is larger than the limit of {} MiB", most >> 20U);
  std::error_code size_unknown;
  const std::uintmax_t size = std::filesystem::file_size(path, size_unknown);
  refuse_if(!size_unknown && size > most, too_large);

  const FileHandle file(std::fopen(path.c_str(), "rb"));
  refuse_if(!file, unreadable());
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    refuse_if(bytes.size() + count > most, too_large);
    bytes.append(block.data(), count);
  }
  refuse_if(std::ferror(file.get()) != 0, unreadable());
  return bytes;
}

}  // namespace aimstep::tool
