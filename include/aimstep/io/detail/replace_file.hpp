#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include "aimstep/io/detail/file.hpp"

namespace aimstep::io::detail {

/// Writes a hidden file beside `path` and renames it, so a reader gets the old text or the new, and
/// a failure leaves the old. It writes through a link, and keeps the file's permissions.
[[nodiscard]] inline std::optional<Problem> replace_file(const std::string& path,
                                                         std::string_view text) {
  namespace fs = std::filesystem;
  const auto failure = [&](const std::string& cause) {
    return Problem{printable(path), 0, "", "cannot be written: " + cause};
  };
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) return failure("it is not a regular file");
  // Renaming would get round a file's write protection.
  if (fs::exists(old) && !FileHandle(std::fopen(path.c_str(), "ab"))) {
    return failure(std::strerror(errno));
  }
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return failure(error.message());

  const std::string hidden =
      (target.parent_path() / fmt::format(".aimstep-{:08x}.tmp", std::random_device()())).string();
  FileHandle file(std::fopen(hidden.c_str(), "wbx"));
  if (!file) return failure(std::strerror(errno));
  if (fs::exists(old)) fs::permissions(hidden, old.permissions(), error);
  const bool filled = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size();
  if (std::fclose(file.release()) == 0 && filled) {
    fs::rename(hidden, target, error);
    if (!error) return std::nullopt;
  } else {
    error.assign(errno, std::generic_category());
  }
  std::remove(hidden.c_str());
  return failure(error.message());
}

}  // namespace aimstep::io::detail
