#include "common/output_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>
#include <system_error>
#include <utility>

#include "common/bad_input.hpp"

namespace aimstep::tool {
namespace {

namespace fs = std::filesystem;

/// These are written through the open stream: reopening one would undo a shell's `>>`.
std::FILE* standard_stream(const std::string& path) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/fd/1") return stdout;
  return path == "/dev/stderr" || path == "/dev/fd/2" ? stderr : nullptr;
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
    file_.reset(std::tmpfile());
  } else {
    target_ = fs::weakly_canonical(fs::absolute(path), error);  // writes through a link
    if (error) fail(error.message());
    // Renaming would get round a file's write protection.
    if (fs::exists(status) && !FileHandle(std::fopen(path.c_str(), "ab"))) fail();
    temporary_ = target_.parent_path() / fmt::format(".aimstep-{:08x}.tmp", std::random_device()());
    file_.reset(std::fopen(temporary_.string().c_str(), "wbx"));
    if (file_ && fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  if (!file_) fail();
}

OutputFile::~OutputFile() {
  file_.reset();
  std::error_code already_moved;
  if (!temporary_.empty()) fs::remove(temporary_, already_moved);
}

void OutputFile::fail(const std::string& cause) const {
  throw BadInput(Problem{path_, 0, "", "cannot be written: " + cause});
}

void OutputFile::fail() const {
  fail(std::strerror(errno));
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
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
  fs::rename(temporary_, target_, error);
  if (error) fail(error.message());
}

OutputFiles::OutputFiles(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

OutputFile& OutputFiles::open(const std::string& path) {
  std::list<OutputFile> added;
  OutputFile& file = added.emplace_back(path);
  if (!file.target_.empty()) {
    for (const std::string& input : inputs_) {
      if (same_file(file.target_, input)) file.fail("it is also an input");
    }
    for (const OutputFile& other : files_) {
      if (same_file(file.target_, other.target_)) file.fail("it is named for two outputs");
    }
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
  for (OutputFile& file : files_) {
    if (!file.target_.empty()) file.move_into_place();
  }
}

}  // namespace aimstep::tool
