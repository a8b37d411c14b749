// The one CSV reader. It takes tables as spreadsheets save them (docs/tables.md).
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aimstep/io/detail/file.hpp"
#include "aimstep/io/table_row.hpp"

namespace aimstep::io {

struct TableOptions {
  /// Columns that this kind of table may have. The header is the row that names most of them.
  std::vector<std::string> known_columns;
  std::uint64_t most_bytes = std::uint64_t{64} << 20U;
  std::uint64_t most_rows = 1'000'000;
  /// Hand over a row with too few or too many cells, for its `defect()` to be dealt with later.
  bool keep_ragged_rows = false;
};

/// Reads one row at a time, in constant memory.
class TableReader {
 public:
  static Result<TableReader> open(const std::string& path, TableOptions options);
  static Result<TableReader> from_text(NamedText table, TableOptions options);

  const TableHeader& header() const { return *header_; }

  /// Fills `row` with the next row that is not empty; false at the end.
  Result<bool> next(Row& row);

 private:
  TableReader(detail::CsvScanner scanner, TableHeader header, TableOptions options);
  static Result<TableReader> start(std::string text, detail::FileHandle rest,
                                   const std::string& name, TableOptions options);

  detail::CsvScanner scanner_;
  std::shared_ptr<const TableHeader> header_;
  TableOptions options_;
  std::uint64_t rows_ = 0;
};

struct Table {
  TableHeader header;
  std::vector<Row> rows;
};

namespace detail {

inline Problem too_large(const std::string& file, const TableOptions& options) {
  return {file, 0, "",
          fmt::format("the table is over {} MiB, the limit", options.most_bytes >> 20U)};
}

}  // namespace detail

inline TableReader::TableReader(detail::CsvScanner scanner, TableHeader header,
                                TableOptions options)
    : scanner_(std::move(scanner)),
      header_(std::make_shared<const TableHeader>(std::move(header))),
      options_(std::move(options)) {}

inline Result<TableReader> TableReader::open(const std::string& path, TableOptions options) {
  detail::FileHandle file(std::fopen(path.c_str(), "rb"));
  if (!file) return detail::unreadable(path);
  long size = 0;  // a pipe has none, and is measured as it is read
  if (std::fseek(file.get(), 0, SEEK_END) == 0) {
    size = std::ftell(file.get());
    if (std::fseek(file.get(), 0, SEEK_SET) != 0) return detail::unreadable(path);
  }
  std::string text(detail::sample_bytes, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (std::ferror(file.get()) != 0) return detail::unreadable(path);
  if (size > 0 && static_cast<std::uint64_t>(size) > options.most_bytes) {
    return detail::too_large(path, options);
  }
  return start(std::move(text), std::move(file), path, std::move(options));
}

inline Result<TableReader> TableReader::from_text(NamedText table, TableOptions options) {
  if (table.text.size() > options.most_bytes) return detail::too_large(table.name, options);
  return start(std::move(table.text), nullptr, table.name, std::move(options));
}

inline Result<TableReader> TableReader::start(std::string text, detail::FileHandle rest,
                                              const std::string& name, TableOptions options) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  // Spaces in its place keep the sample's length, which tells whether it is the whole table.
  if (text.rfind(byte_order_mark, 0) == 0) text.replace(0, byte_order_mark.size(), "   ");
  const std::string sample = text.substr(0, detail::sample_bytes);

  detail::HeaderGuess guess = detail::guess_header(sample, options.known_columns);
  if (guess.known == 0)
    return Problem{name, 1, "", detail::why_no_header(sample, options.known_columns)};
  const std::size_t header_line = guess.record.line;
  detail::CsvScanner scanner(std::move(text), std::move(rest), guess.separator);
  do {
    const Result<bool> found = scanner.next(guess.record);
    if (!found.ok()) return Problem{name, found.problem().line, "", found.problem().cause};
  } while (guess.record.line < header_line);

  Result<TableHeader> header = detail::name_columns(guess.record, name, options.known_columns);
  if (!header.ok()) return header.problem();
  detail::study_rows(sample, guess.separator, *header);
  return TableReader(std::move(scanner), std::move(*header), std::move(options));
}

inline Result<bool> TableReader::next(Row& row) {
  row.header_ = header_;
  const Result<bool> found = scanner_.next(row.record_);
  if (!found.ok()) return Problem{header_->file, found.problem().line, "", found.problem().cause};
  if (scanner_.bytes_read() > options_.most_bytes)
    return detail::too_large(header_->file, options_);
  if (!*found) return false;
  if (++rows_ > options_.most_rows) {
    return row.problem("",
                       fmt::format("the table has over {} rows, the limit", options_.most_rows));
  }
  if (auto ragged = row.defect(); ragged && !options_.keep_ragged_rows) return *ragged;
  return true;
}

/// All the rows: `read_table(TableReader::open(path, options))`.
inline Result<Table> read_table(Result<TableReader> reader) {
  if (!reader.ok()) return reader.problem();
  Table table{reader->header(), {}};
  for (Row row;;) {
    const Result<bool> found = reader->next(row);
    if (!found.ok()) return found.problem();
    if (!*found) return table;
    table.rows.push_back(row);
  }
}

}  // namespace aimstep::io
