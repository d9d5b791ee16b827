#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "draw/visibility.h"

namespace reglab {

/// Rows of numbers, for a CSV file or a screen reader. NaN is an empty cell.
struct Sheet {
  /// If the rows have labels, the first of these heads them.
  std::vector<std::string> columns;
  std::vector<std::string> labels;
  /// Row after row.
  std::vector<double> values;
  /// In place of `values`, for data too large to copy: this many rows, each made when it is asked for. `make_row` must
  /// own what it reads.
  std::size_t made_rows = 0;
  std::function<std::vector<double>(std::size_t)> make_row;
  /// For each of the first so many columns, the layers and readouts that it would give away.
  std::vector<Keys> reveals;

  void add(std::initializer_list<double> row) { values.insert(values.end(), row); }
  void add(std::string label, std::initializer_list<double> row);

  /// The count of numbers in a row.
  [[nodiscard]] std::size_t width() const { return columns.size() - (labels.empty() ? 0 : 1); }
  [[nodiscard]] std::size_t rows() const { return make_row ? made_rows : width() == 0 ? 0 : values.size() / width(); }
  [[nodiscard]] std::vector<double> row(std::size_t index) const;
};

}  // namespace reglab
