// Splits bytes into records and cells.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/file.hpp"
#include "aimstep/io/result.hpp"
#include "aimstep/io/text.hpp"

namespace aimstep::io::detail {

inline constexpr std::size_t most_columns = 4096;
inline constexpr std::size_t longest_row_bytes = std::size_t{1} << 20U;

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

inline std::string_view CsvRecord::cell(std::size_t index) const {
  if (index >= ends.size()) return {};
  const std::size_t start = index == 0 ? 0 : ends[index - 1];
  return trimmed(std::string_view(characters).substr(start, ends[index] - start));
}

inline std::size_t CsvRecord::filled_size() const {
  std::size_t count = size();
  while (count > 0 && cell(count - 1).empty()) --count;
  return count;
}

inline CsvScanner::CsvScanner(std::string start, FileHandle rest, char separator)
    : buffer_(std::move(start)), rest_(std::move(rest)), separator_(separator) {}

inline int CsvScanner::peek() {
  if (position_ == buffer_.size() && rest_) {
    buffer_.resize(std::size_t{1} << 16U);
    buffer_.resize(std::fread(buffer_.data(), 1, buffer_.size(), rest_.get()));
    position_ = 0;
  }
  return position_ < buffer_.size() ? static_cast<unsigned char>(buffer_[position_]) : EOF;
}

/// One character, with CR and CRLF given as LF.
inline int CsvScanner::take() {
  const int character = peek();
  if (character == EOF) return EOF;
  ++position_;
  ++bytes_read_;
  if (character != '\r' && character != '\n') return character;
  if (character == '\r' && peek() == '\n') {
    ++position_;
    ++bytes_read_;
  }
  ++line_;
  return '\n';
}

/// Reads up to the closing quote; false if there is none.
inline bool CsvScanner::read_quoted(std::string& characters) {
  while (characters.size() <= longest_row_bytes) {
    const int character = take();
    if (character == EOF) return false;
    if (character == '"') {
      if (peek() != '"') return true;
      take();
    }
    characters += static_cast<char>(character);
  }
  return false;
}

inline Result<bool> CsvScanner::read_record(CsvRecord& record) {
  record.line = line_;
  record.characters.clear();
  record.ends.clear();
  const auto refuse = [&](std::string cause) {
    return Problem{"", record.line, "", std::move(cause)};
  };
  if (peek() == EOF) {
    if (rest_ && std::ferror(rest_.get()) != 0) return refuse("the file cannot be read");
    return false;
  }
  for (bool at_cell_start = true;;) {
    const int character = take();
    if (character == separator_ || character == '\n' || character == EOF) {
      record.ends.push_back(static_cast<std::uint32_t>(record.characters.size()));
      if (record.size() > most_columns) {
        return refuse(fmt::format("the row has over {} cells, the limit", most_columns));
      }
      if (character != separator_) return true;
      at_cell_start = true;
    } else if (character == '"' && at_cell_start) {
      if (!read_quoted(record.characters)) {
        return refuse(fmt::format("the quote in cell {} is never closed", record.size() + 1));
      }
      if (peek() != separator_) record.characters += ' ';  // so that "1"2 is not 12
      at_cell_start = false;
    } else {
      record.characters += static_cast<char>(character);
      at_cell_start = at_cell_start && character == ' ';
    }
    if (record.characters.size() > longest_row_bytes) {
      return refuse(fmt::format("the row is over {} MiB, the limit", longest_row_bytes >> 20U));
    }
  }
}

inline Result<bool> CsvScanner::next(CsvRecord& record) {
  // An endless stream of empty lines must end too.
  const std::uint64_t give_up_at = bytes_read_ + 16 * longest_row_bytes;
  while (bytes_read_ < give_up_at) {
    Result<bool> found = read_record(record);
    if (!found.ok() || !*found || record.filled_size() > 0) return found;
  }
  return Problem{"", line_, "", "there are over 16 MiB of empty rows, the limit"};
}

/// Whether a spreadsheet would take `text`, leading apostrophes aside, for a formula.
inline bool looks_like_formula(std::string_view text) {
  const std::size_t start = text.find_first_not_of("' \t\r\n");
  return start != std::string_view::npos &&
         std::string_view("=+-@").find(text[start]) != std::string_view::npos;
}

}  // namespace aimstep::io::detail
