// What the tests of arcs, lock-on and homing share.
#pragma once

#include <cstddef>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/scene/reference_scene.hpp"
#include "support/data.hpp"

namespace aimstep::test {

/// Visits overlaps in a new order each time, as an engine may.
template <class T>
struct ShuffledScene : ReferenceScene<T> {
  Random random{};

  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) {
    std::vector<Collider<T>> found;
    ReferenceScene<T>::overlap(query, [&](const Collider<T>& one) { found.push_back(one); });
    for (; !found.empty(); found.pop_back()) {
      const auto pick = static_cast<std::size_t>(uniform(random, 0, 1e6)) % found.size();
      std::swap(found[pick], found.back());
      visit(found.back());
    }
  }
};

using NumbersByColumn = std::map<std::string, double>;

/// A plain table's rows by their first cell; the other cells are numbers. Empty with no data.
inline std::map<std::string, NumbersByColumn> numbers_by_name(const std::string& table) {
  std::map<std::string, NumbersByColumn> rows;
  const auto path = data_file(table);
  if (!path) return rows;
  std::ifstream file(*path);
  std::string header;
  std::getline(file, header);
  for (std::string line; std::getline(file, line);) {
    std::istringstream columns(header);
    std::istringstream cells(line);
    std::string column;
    std::string name;
    std::getline(columns, column, ',');
    std::getline(cells, name, ',');
    for (std::string cell; std::getline(columns, column, ',') && std::getline(cells, cell, ',');) {
      rows[name][column] = std::stod(cell);
    }
  }
  REQUIRE_FALSE(rows.empty());
  return rows;
}

}  // namespace aimstep::test
