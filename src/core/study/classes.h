#pragma once

// A target of classes, such as yes and no, and which of them a logistic model is to predict.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/table/table.h"

namespace reglab {

struct TargetClass {
  /// As `TableColumn::values` holds it.
  double value = 0;
  std::string name;
  std::size_t rows = 0;
};

/// The different values of a column in these rows, in rising or alphabetical order. None if they are numbers, and
/// there are more than `most_numbers` of them.
[[nodiscard]] std::vector<TargetClass> classes_in(const TableColumn& column, const RowSet& rows,
                                                  std::size_t most_numbers);

/// Numbers with more different values than this are amounts, and cannot be classes.
inline constexpr std::size_t kMostNumberedClasses = 12;

/// y is 1 in the rows of one class, and 0 in all the others.
struct Classes {
  TargetClass positive;
  /// The name of the other class, or of all the others together.
  std::string negative;
  /// How many classes the target has.
  std::size_t count = 0;
};

/// With no `positive`, it takes the later of two classes, such as 1 or yes, and the commonest of more. Throws unless
/// there are at least two, and `positive` is one of them.
[[nodiscard]] Classes choose_positive(const TableColumn& column, const std::vector<TargetClass>& classes,
                                      std::string_view positive);

}  // namespace reglab
