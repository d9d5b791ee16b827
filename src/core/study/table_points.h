#pragma once

// One feature of a table against its target, as points for a polynomial to fit and to be tested on.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/study/selection.h"

namespace reglab {

class TablePoints {
 public:
  static constexpr std::size_t kMostTrainingRows = 1000;
  /// Of a longer table only this many rows are drawn, so that a slider's every move can test on all that are held out.
  static constexpr std::size_t kMostRows = 3000;

  /// Draws the rows in an order of the seed's. `selection` names one column of numbers. Throws if too few rows have
  /// both values, or the feature is the same in all.
  TablePoints(const Table& table, const TableSelection& selection, std::uint32_t seed);

  /// The first so many rows may train, which leaves at least a fifth to test. More training rows keep the earlier ones.
  [[nodiscard]] std::size_t most_training_rows() const;

  std::string feature;
  std::string target;
  std::vector<double> x;
  std::vector<double> y;
  /// Of x.
  double least = 0;
  double greatest = 0;
  /// The standard deviation of y, or 1 if it has none.
  double deviation = 1;
};

}  // namespace reglab
