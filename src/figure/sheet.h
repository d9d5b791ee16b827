#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace reglab {

/// A table of numbers, for a CSV file or a screen reader. NaN is an empty cell.
struct Sheet {
  /// If the rows have labels, the first of these heads them.
  std::vector<std::string> columns;
  std::vector<std::string> labels;
  /// Row after row.
  std::vector<double> values;

  void add(std::initializer_list<double> row) { values.insert(values.end(), row); }
  void add(std::string label, std::initializer_list<double> row);

  /// The count of numbers in a row.
  [[nodiscard]] std::size_t width() const { return columns.size() - (labels.empty() ? 0 : 1); }
  [[nodiscard]] std::size_t rows() const { return width() == 0 ? 0 : values.size() / width(); }
};

/// RFC 4180, at full precision. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string to_csv(const Sheet& sheet);

}  // namespace reglab
