// Finds a table's separator, header and decimal mark.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/csv_scanner.hpp"
#include "aimstep/io/number.hpp"
#include "aimstep/io/table_header.hpp"

namespace aimstep::io::detail {

/// The separator, header and decimal mark are judged from this much of a table's start.
inline constexpr std::size_t sample_bytes = std::size_t{256} << 10U;
inline constexpr int most_title_rows = 100;

inline bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether a cell has the form of 1.234 or 12,500, whose mark might separate thousands.
inline bool may_be_grouped(std::string_view cell, char mark) {
  if (cell.size() < 5 || cell[cell.size() - 4] != mark) return false;
  std::string_view whole = cell.substr(0, cell.size() - 4);
  if (whole[0] == '-' || whole[0] == '+') whole.remove_prefix(1);
  return !whole.empty() && whole.size() <= 3 && whole[0] != '0' && all_digits(whole) &&
         all_digits(cell.substr(cell.size() - 3));
}

/// Whether a cell is a number in which `mark` can only be the decimal mark.
inline bool shows_decimal_mark(std::string_view cell, char mark) {
  const std::size_t position = cell.find(mark);
  if (position == std::string_view::npos || may_be_grouped(cell, mark)) return false;
  std::string digits(cell);
  digits[position] = '.';
  return parse_number(digits).ok();
}

struct HeaderGuess {
  char separator = ',';
  CsvRecord record;
  std::size_t known = 0;
};

inline HeaderGuess guess_header(const std::string& sample,
                                const std::vector<std::string>& known_columns) {
  HeaderGuess best;
  for (const char separator : {',', ';', '\t'}) {
    CsvScanner scanner(sample, nullptr, separator);
    HeaderGuess guess{separator, {}, 0};
    for (int row = 0; row <= most_title_rows; ++row) {
      const Result<bool> found = scanner.next(guess.record);
      if (!found.ok() || !*found) break;
      guess.known = 0;
      for (std::size_t i = 0; i < guess.record.size(); ++i) {
        const std::string key = name_key(guess.record.cell(i));
        guess.known += std::count(known_columns.begin(), known_columns.end(), key) > 0 ? 1U : 0U;
      }
      // Among equals the wider row wins: a title may happen to be a column's name.
      if (std::pair(guess.known, guess.record.filled_size()) >
          std::pair(best.known, best.record.filled_size())) {
        best = guess;
      }
    }
  }
  return best;
}

/// Sets the decimal mark and the padding from the rows below the header.
inline void study_rows(const std::string& sample, char separator, TableHeader& header) {
  CsvScanner scanner(sample, nullptr, separator);
  bool points = false;
  bool commas = false;
  std::size_t fewest_cells = most_columns;
  for (CsvRecord record;;) {
    const Result<bool> found = scanner.next(record);
    if (!found.ok() || !*found || scanner.bytes_read() >= sample_bytes) break;
    if (record.line <= header.line) continue;
    fewest_cells = std::min<std::size_t>(fewest_cells, record.size());
    for (std::size_t i = 0; i < record.size(); ++i) {
      points = points || shows_decimal_mark(record.cell(i), '.');
      commas = commas || shows_decimal_mark(record.cell(i), ',');
    }
  }
  header.decimal_mark = (points != commas ? commas : separator == ';') ? ',' : '.';
  header.padded_cells = std::max<std::size_t>(fewest_cells, header.cells);
}

inline Result<TableHeader> name_columns(const CsvRecord& record, const std::string& file,
                                        const std::vector<std::string>& known) {
  TableHeader header;
  header.file = file;
  header.line = record.line;
  header.cells = record.size();
  const std::size_t named = record.filled_size();
  for (std::size_t i = 0; i < named; ++i) {
    const std::string& key = header.columns.emplace_back(name_key(record.cell(i)));
    header.titles.emplace_back(record.cell(i));
    if (key.empty()) continue;
    if (std::count(known.begin(), known.end(), key) == 0) header.unknown.push_back(i);
    const auto [earlier, is_new] = header.positions.emplace(key, i);
    if (is_new) continue;
    return Problem{file, record.line, printable(key),
                   fmt::format("it appears twice, as columns {} and {}; remove or rename one",
                               earlier->second + 1, i + 1)};
  }
  return header;
}

/// Why a file in which no header was found is not a table of the expected kind.
inline std::string why_no_header(std::string_view sample, const std::vector<std::string>& known) {
  if (trimmed(sample).empty()) return "the file is empty";
  if (sample.substr(0, 4) == "PK\x03\x04")
    return "this is a workbook or an archive; save it as CSV";
  if (sample.find('\0') != std::string_view::npos) {
    return "this is UTF-16 or not text; save it as CSV in UTF-8";
  }
  std::vector<std::string> shown;
  for (const std::string& column : known) {
    const bool is_new = std::count(shown.begin(), shown.end(), column) == 0;
    if (is_new && shown.size() < 6) shown.push_back(column);
  }
  return fmt::format("no header found: expected a row that names columns such as {}",
                     fmt::join(shown, ", "));
}

}  // namespace aimstep::io::detail
