#include "common/trace_comparer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "aimstep/core/difference.hpp"
#include "common/bad_input.hpp"
#include "common/names.hpp"
#include "common/number.hpp"

namespace aimstep::tool {
namespace {

bool is_count(std::string_view column) {
  return column == "tick" || column == "shots" || column == "hits";
}

/// Yaws are wrapped, so 179.9 and -179.9 are close.
double gap_between(std::string_view column, double a, double b) {
  const bool wraps = column.find("yaw_deg") != std::string_view::npos;
  return std::abs(wraps ? std::remainder(a - b, 360) : a - b);
}

template <class T>
std::uint64_t ulps_between(const std::string& a, const std::string& b) {
  const Result<T> left = parse_number<T>(a);
  const Result<T> right = parse_number<T>(b);
  if (!left.ok() || !right.ok()) return 0;
  const auto found = first_difference(Real<T>::exactly(*left), Real<T>::exactly(*right));
  return found ? found->ulps : 0;
}

/// A trace does not state its precision, so a number that nine digits hold is taken for a float.
bool looks_like_float(double value) {
  return std::strtod(fmt::format("{:.9g}", value).c_str(), nullptr) == value ||
         (std::abs(value) < 1e38 && static_cast<float>(value) == value);
}

std::string distance_text(std::string_view column, const std::string& a, const std::string& b) {
  if (column == "hash") return "the columns before it agree, so the states differ elsewhere";
  const Result<double> left = parse_number(a);
  const Result<double> right = parse_number(b);
  if (!left.ok() || !right.ok()) return "";
  std::string gap = fmt::format("apart by {:.6g}", gap_between(column, *left, *right));
  if (is_count(column)) return gap;
  const bool in_float = looks_like_float(*left) && looks_like_float(*right);
  const std::uint64_t ulps = in_float ? ulps_between<float>(a, b) : ulps_between<double>(a, b);
  return fmt::format("{}: {} ulp{} in {}", gap, ulps, ulps == 1 ? "" : "s",
                     in_float ? "float" : "double");
}

TraceDifference ends_early(std::string_view tick, const std::string& shorter, std::uint64_t rows) {
  return {std::string(tick), "",
          fmt::format("first difference at tick {}: {} ends before it, after {} rows\n",
                      printable(tick), shorter, rows)};
}

}  // namespace

TableReader open_trace(const std::string& path) {
  TableReader reader = or_throw(TableReader::open(
      path, {{"tick", "hash", "shots", "stance"}, std::uint64_t{1} << 38U, 1'000'000'000}));
  if (!reader.header().has("tick")) throw BadInput(reader.header().missing("tick"));
  // Every row looks its cells up by name, so a huge name would make the time quadratic.
  constexpr std::size_t longest_name = 256;
  for (const std::string& column : reader.header().columns) {
    if (column.size() <= longest_name) continue;
    throw BadInput(Problem{path, reader.header().line, "",
                           fmt::format("the column name {} is over {} bytes, the limit",
                                       in_quotes(column), longest_name)});
  }
  return reader;
}

TraceComparer::TraceComparer(const std::string& expected_path, std::string name,
                             std::vector<std::string> columns, std::optional<double> tolerance)
    : expected_(open_trace(expected_path)),
      name_(std::move(name)),
      columns_(std::move(columns)),
      tolerance_(tolerance) {
  for (std::string& column : columns_) column = name_key(column);
  const TableHeader& header = expected_.header();
  for (const std::string& column : header.columns) {
    if (column.empty() || (tolerance_ && column == "hash")) continue;
    const auto found = std::find(columns_.begin(), columns_.end(), column);
    if (found == columns_.end()) {
      throw BadInput(Problem{header.file, header.line, printable(column),
                             name_ + " has no such column to compare it with"});
    }
    compared_.push_back(static_cast<std::size_t>(found - columns_.begin()));
  }
  if (compared_.size() < 2) {
    throw BadInput(Problem{header.file, header.line, "", "it has no column to compare but 'tick'"});
  }
  const auto rank = [&](std::size_t i) {
    return std::pair(columns_[i] != "tick", columns_[i] == "hash");
  };
  std::stable_sort(compared_.begin(), compared_.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

bool TraceComparer::agree(const std::string& column, const std::string& expected,
                          const std::string& actual) {
  if (expected == actual) return true;
  if (column == "hash") return name_key(expected) == name_key(actual);
  const Result<double> left = parse_number(expected);
  const Result<double> right = parse_number(actual);
  if (!left.ok() || !right.ok()) {
    const auto is_word = [](const std::string& cell) { return !cell.empty() && cell[0] >= 'A'; };
    return is_word(expected) && is_word(actual) && name_key(expected) == name_key(actual);
  }
  // A spreadsheet saves -0 as 0, so the two agree; the hash tells them apart.
  if (!tolerance_ || is_count(column)) return *left == *right;
  const double gap = gap_between(column, *left, *right);
  if (gap > largest_gap_) {
    largest_gap_ = gap;
    largest_gap_place_ = fmt::format("tick {}, column {}", row_.text("tick"), printable(column));
  }
  return gap <= *tolerance_;
}

TraceDifference TraceComparer::describe(std::size_t index, const std::string& actual) const {
  const std::string& column = columns_[index];
  const std::string expected = or_throw(row_.neutral_text(column));
  const std::string place = fmt::format("{}:{}", row_.header().file, row_.line());
  const std::size_t width = std::max(place.size(), name_.size());
  const auto side = [&](const std::string& source, const std::string& cell) {
    return fmt::format("  {:{}}  {}\n", source, width, cell.empty() ? "(empty)" : printable(cell));
  };
  const std::string tick(row_.text("tick"));
  const std::string distance = distance_text(column, expected, actual);
  return {tick, column,
          fmt::format("first difference at tick {}, column {}\n{}{}{}", tick, printable(column),
                      side(place, expected), side(name_, actual),
                      distance.empty() ? "" : "  " + distance + "\n")};
}

std::optional<TraceDifference> TraceComparer::compare(const std::vector<std::string>& cells) {
  if (!or_throw(expected_.next(row_))) {
    return ends_early(cells.at(compared_.front()), expected_.header().file, rows_);
  }
  or_throw(row_.integer("tick"));
  ++rows_;
  for (const std::size_t i : compared_) {
    const std::string expected = or_throw(row_.neutral_text(columns_[i]));
    if (!agree(columns_[i], expected, cells.at(i))) return describe(i, cells[i]);
  }
  return std::nullopt;
}

std::optional<TraceDifference> TraceComparer::finish() {
  if (or_throw(expected_.next(row_))) return ends_early(row_.text("tick"), name_, rows_);
  const TableHeader& header = expected_.header();
  if (rows_ == 0)
    throw BadInput(Problem{header.file, header.line, "", "there are no rows to compare"});
  return std::nullopt;
}

std::optional<TraceDifference> TraceComparer::compare_all(TableReader& trace) {
  std::vector<std::string> cells;
  for (Row row; or_throw(trace.next(row));) {
    or_throw(row.integer("tick"));
    cells.clear();
    for (const std::string& column : columns_) cells.push_back(or_throw(row.neutral_text(column)));
    if (auto difference = compare(cells)) return difference;
  }
  return finish();
}

std::string TraceComparer::summary() const {
  std::string text = fmt::format("{}: {} ticks, {} columns\n",
                                 tolerance_ ? fmt::format("the traces agree within {}", *tolerance_)
                                            : "the traces are the same",
                                 rows_, compared_.size());
  if (largest_gap_ > 0)
    text += fmt::format("largest gap: {:.6g} at {}\n", largest_gap_, largest_gap_place_);
  std::vector<std::string> skipped;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const bool compared = std::find(compared_.begin(), compared_.end(), i) != compared_.end();
    if (!compared && !columns_[i].empty()) skipped.push_back(printable(columns_[i]));
  }
  if (!skipped.empty()) text += fmt::format("not compared: {}\n", fmt::join(skipped, ", "));
  return text;
}

}  // namespace aimstep::tool
