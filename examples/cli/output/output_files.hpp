// Output that appears whole or not at all.
//
//   OutputFiles outputs({scenario_path});
//   OutputFile& trace = outputs.open(trace_path);
//   trace.write(line);
//   outputs.commit();  // without this, nothing is left behind
//
// Every failure throws BadInput.
#pragma once

#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/output/temporary_file.hpp"

namespace aimstep::tool {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

/// Collects its bytes in a temporary file, so it takes constant memory.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);

 private:
  friend class OutputFiles;
  friend class OutputStream;
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail() const;
  bool shares_its_place_with(const OutputFile& other) const;
  void flush();
  void copy_to_stream();
  void move_into_place();

  std::string path_;
  std::filesystem::path target_;  ///< empty for a stream: a device or a pipe
  std::filesystem::path place_;   ///< where the bytes end up, even for a stream
  std::optional<TemporaryFile> temporary_;
  FileHandle file_;  ///< last, so that it is closed before it is removed
};

class OutputFiles {
 public:
  /// `inputs` are the files that the command reads. None may be named as an output, and no two
  /// outputs may go to one place.
  explicit OutputFiles(std::vector<std::string> inputs = {});

  /// `-` and `/dev/stdout` are standard output. The reference lasts as long as this object.
  OutputFile& open(const std::string& path);

  /// Whether an output goes to standard output, in which case a summary should not.
  bool uses_standard_output() const;

  /// Publishes the outputs, once all of them have been written without error.
  void commit();

 private:
  std::vector<std::string> inputs_;
  std::list<OutputFile> files_;
};

}  // namespace aimstep::tool
