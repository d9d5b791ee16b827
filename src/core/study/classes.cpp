#include "core/study/classes.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/table/cell.h"

namespace reglab {

std::vector<TargetClass> classes_in(const TableColumn& column, const RowSet& rows, std::size_t most_numbers) {
  const bool numeric = column.is_numeric();
  std::vector<TargetClass> classes;
  for (std::size_t level = 0; !numeric && level < column.labels.size(); ++level) {
    classes.push_back({.value = static_cast<double>(level), .name = column.labels[level]});
  }
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    if (!rows.contains(row)) continue;
    const double value = column.values[row];
    auto place = std::ranges::lower_bound(classes, value, {}, &TargetClass::value);
    if (place == classes.end() || place->value != value) {
      if (classes.size() == most_numbers) return {};
      place = classes.insert(place, {.value = value, .name = exact_text(value)});
    }
    ++place->rows;
  }
  std::erase_if(classes, [](const TargetClass& one) { return one.rows == 0; });
  return classes;
}

Classes choose_positive(const TableColumn& column, const std::vector<TargetClass>& classes, std::string_view positive) {
  if (classes.empty()) {
    refuse("The target {q} has over {} different numbers, so they are not classes. Predict its value instead.",
           {column.name, kMostNumberedClasses});
  }
  if (classes.size() == 1) {
    refuse("The target {q} is {q} in every row. Choose another target.", {column.name, classes[0].name});
  }
  const bool two = classes.size() == 2;
  auto chosen = two ? classes.end() - 1 : std::ranges::max_element(classes, {}, &TargetClass::rows);
  if (!positive.empty()) {
    chosen = std::ranges::find_if(classes, [&](const TargetClass& one) {
      return column.is_numeric() ? parse_number(positive) == one.value
                                 : tabular::level_key(positive) == tabular::level_key(one.name);
    });
  }
  if (chosen == classes.end()) {
    WordList names;
    for (const TargetClass& one : classes) names.add(in_quotes(one.name));
    refuse("The target {q} has no class {q}. Its classes are {}.", {column.name, positive, names.text()});
  }
  return {.positive = *chosen,
          .negative = two ? classes[chosen == classes.begin() ? 1 : 0].name : fill("not {}", {chosen->name}),
          .count = classes.size()};
}

}  // namespace reglab
