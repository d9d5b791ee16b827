#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/matrix.h"
#include "core/study/classes.h"
#include "core/table/table.h"

// Which of a table's rows and columns make a problem. table_data.h then copies them out.
namespace reglab {

/// What to do with a gap in a feature. A row without a target is always dropped.
enum class Gaps : std::uint8_t {
  kDrop,  ///< Drop the row.
  kFill,  ///< In a category the gap is a level, and in numbers it takes the median.
};

/// As links and the API write it.
constexpr const char* name_of(Gaps gaps) { return gaps == Gaps::kDrop ? "drop" : "fill"; }

/// What to take from a table. Columns go by their index in `Table::columns`.
struct TableSelection {
  /// By default the last column of numbers, passing over years, codes and `columns` while there is another. Failing
  /// any, the last category.
  std::optional<std::size_t> target{};
  /// The features' columns, among which the target is ignored. By default each that `is_usual_feature`, less
  /// those with gaps in over half of the rows, unless those gaps are a level.
  std::optional<std::vector<std::size_t>> columns{};
  /// More cells to treat as missing: numbers such as "-200", words or categories. See missing.h.
  std::vector<std::string> missing{};
  /// By default kDrop while that loses under a twentieth of the rows that have a target, and otherwise kFill.
  std::optional<Gaps> gaps{};
  /// Whether the target holds classes. By default, if it holds words or just two numbers, or `positive` is given.
  std::optional<bool> classify{};
  /// The class to predict. See `choose_positive`.
  std::string positive{};
};

/// A column of the table that gives features.
struct ChosenColumn {
  std::size_t index = 0;
  /// The table's rows in which it has a value, and how many of the plan's rows are not among them.
  RowSet filled;
  std::size_t gaps = 0;
  /// Its column of x. For a category, that of each level and then that of a gap, or -1 for one that has none.
  std::vector<Index> places;
};

/// Where x and y lie in a table.
struct TablePlan {
  /// A name for each column of x. A category gives "name=level" for each level but its first.
  std::vector<std::string> features;
  std::size_t target = 0;
  /// None if y is the target's own numbers.
  std::optional<Classes> classes;
  std::vector<ChosenColumn> columns;
  Gaps gaps = Gaps::kDrop;
  RowSet rows;
  /// How many rows have a target, and how many of those also have every feature.
  std::size_t rows_with_target = 0;
  std::size_t complete_rows = 0;
  /// What this step did about the columns, and about gaps. `Table::notes` come before them.
  std::vector<std::string> notes;
  std::vector<std::string> gap_notes;
};

/// Goes through the cells only to find those in `missing`. Throws an Error that says what to change if no problem
/// results.
[[nodiscard]] TablePlan plan_selection(const Table& table, const TableSelection& selection = {});

/// The target of a selection that names none, unless no column will do.
[[nodiscard]] std::optional<std::size_t> default_target(const Table& table, const TableSelection& selection);

/// The columns that a selection stands for, written out. A target that would make a feature stays among them, so that
/// it becomes one when another target is picked.
[[nodiscard]] std::vector<std::size_t> listed_columns(const Table& table, const TableSelection& selection,
                                                      const TablePlan& plan);

}  // namespace reglab
