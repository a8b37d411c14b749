// Files that vanish with their owner, or with the process if a signal ends it.
#pragma once

#include <filesystem>
#include <string>

namespace aimstep::tool {

/// Call it once. A signal still ends the process, and one that was being ignored still is.
void remove_temporary_files_on_signals();

/// A fresh hidden name in a folder. Whatever has that name in the end is removed.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::filesystem::path& folder);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// While this lives, those signals wait.
class DelayedSignals {
 public:
  DelayedSignals();
  DelayedSignals(const DelayedSignals&) = delete;
  DelayedSignals& operator=(const DelayedSignals&) = delete;
  ~DelayedSignals();
};

}  // namespace aimstep::tool
