#include "cli/output/output_files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <utility>

#include "cli/bad_input.hpp"

namespace aimstep::tool {
namespace {

namespace fs = std::filesystem;

/// These are written through the open stream: reopening one would undo a shell's `>>`.
std::FILE* standard_stream(const std::string& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1") {
    return stdout;
  }
  const bool is_error = path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2";
  return is_error ? stderr : nullptr;
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return a == b || fs::equivalent(a, b, absent);
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path) {
  if (path.empty()) throw BadInput("an output's file name is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) fail("it is a folder");
  if (standard_stream(path) != nullptr || fs::is_other(status)) {
    place_ = path == "-" ? fs::path("/dev/stdout") : fs::absolute(path).lexically_normal();
    file_.reset(std::tmpfile());
  } else {
    place_ = target_ = fs::weakly_canonical(fs::absolute(path), error);  // writes through a link
    if (error) fail(error.message());
    // Renaming would get round a file's write protection.
    if (fs::exists(status) && !FileHandle(std::fopen(path.c_str(), "ab"))) fail();
    const std::string& hidden = temporary_.emplace(target_.parent_path()).path();
    file_.reset(std::fopen(hidden.c_str(), "w+bx"));
    if (file_ && fs::exists(status)) fs::permissions(hidden, status.permissions(), error);
  }
  if (!file_) fail();
}

void OutputFile::fail(const std::string& cause) const {
  throw BadInput(io::Problem{path_, 0, "", "cannot be written: " + cause});
}

void OutputFile::fail() const {
  fail(std::strerror(errno));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

/// A device such as /dev/null may take any number of outputs.
bool OutputFile::shares_its_place_with(const OutputFile& other) const {
  if (standard_stream(path_) != nullptr && standard_stream(other.path_) != nullptr) {
    return standard_stream(path_) == standard_stream(other.path_);
  }
  std::error_code absent;
  return same_file(place_, other.place_) && !fs::is_character_file(place_, absent);
}

void OutputFile::flush() {
  if ((target_.empty() ? std::fflush(file_.get()) : std::fclose(file_.release())) != 0) fail();
}

void OutputFile::copy_to_stream() {
  std::FILE* stream = standard_stream(path_);
  const FileHandle opened(stream == nullptr ? std::fopen(path_.c_str(), "wb") : nullptr);
  if (stream == nullptr) stream = opened.get();
  if (stream == nullptr || std::fseek(file_.get(), 0, SEEK_SET) != 0) fail();
  std::array<char, 16384> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get())) {
    if (std::fwrite(block.data(), 1, size, stream) != size) fail();
  }
  if (std::ferror(file_.get()) != 0 || std::fflush(stream) != 0) fail();
}

void OutputFile::move_into_place() {
  std::error_code error;
  fs::rename(temporary_->path(), target_, error);
  if (error) fail(error.message());
}

OutputFiles::OutputFiles(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

OutputFile& OutputFiles::open(const std::string& path) {
  std::list<OutputFile> added;
  OutputFile& file = added.emplace_back(path);
  std::error_code absent;
  for (const std::string& input : inputs_) {
    if (fs::is_regular_file(input, absent) && same_file(file.place_, input))
      file.fail("it is also an input");
  }
  for (const OutputFile& other : files_) {
    if (file.shares_its_place_with(other)) file.fail("it is named for two outputs");
  }
  files_.splice(files_.end(), added);
  return file;
}

bool OutputFiles::uses_standard_output() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const OutputFile& file) { return standard_stream(file.path_) == stdout; });
}

void OutputFiles::commit() {
  // From the step most likely to fail to the least.
  for (OutputFile& file : files_) file.flush();
  for (OutputFile& file : files_) {
    if (file.target_.empty()) file.copy_to_stream();
  }
  const DelayedSignals so_that_all_appear;
  for (OutputFile& file : files_) {
    if (!file.target_.empty()) file.move_into_place();
  }
}

}  // namespace aimstep::tool
