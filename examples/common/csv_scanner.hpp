// Splits bytes into records and cells. Use it through table.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.hpp"

namespace aimstep::tool {

inline constexpr std::size_t most_columns = 4096;
inline constexpr std::size_t longest_row_bytes = std::size_t{1} << 20U;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

struct CsvRecord {
  std::size_t line = 0;             ///< where it starts
  std::string characters;           ///< of all cells, end to end
  std::vector<std::uint32_t> ends;  ///< of each cell

  std::size_t size() const { return ends.size(); }
  /// Trimmed; empty past the last cell.
  std::string_view cell(std::size_t index) const;
  /// The number of cells up to the last that is not empty.
  std::size_t filled_size() const;
};

class CsvScanner {
 public:
  /// Scans `start`, then the rest of the file if there is one.
  CsvScanner(std::string start, FileHandle rest, char separator);

  /// The next record that is not empty; false at the end. A problem has a line but no file.
  Result<bool> next(CsvRecord& record);

  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  int peek();
  int take();
  bool read_quoted(std::string& characters);
  Result<bool> read_record(CsvRecord& record);

  std::string buffer_;
  std::size_t position_ = 0;
  FileHandle rest_;
  char separator_;
  std::size_t line_ = 1;
  std::uint64_t bytes_read_ = 0;
};

/// Whether a spreadsheet would take `text`, leading apostrophes aside, for a formula.
bool looks_like_formula(std::string_view text);

}  // namespace aimstep::tool
