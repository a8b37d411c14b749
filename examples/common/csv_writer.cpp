#include "common/csv_writer.hpp"

#include <utility>

#include "common/csv_scanner.hpp"

namespace aimstep::tool {

void CsvLine::start_cell() {
  if (has_cells_) line_ += ',';
  has_cells_ = true;
}

CsvLine& CsvLine::text(std::string_view cell) {
  start_cell();
  const bool needs_quotes = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (needs_quotes) line_ += '"';
  if (looks_like_formula(cell)) line_ += '\'';
  for (const char character : cell) line_.append(character == '"' ? 2 : 1, character);
  if (needs_quotes) line_ += '"';
  return *this;
}

std::string CsvLine::finish() {
  has_cells_ = false;
  return std::exchange(line_, {}) + '\n';
}

}  // namespace aimstep::tool
