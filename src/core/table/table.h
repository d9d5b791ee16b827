#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/table/row_set.h"

// A reader's table, once understood. builder.h makes one from a file's cells, selection.h turns it
// into x and y, and table_text.h packs it for a link.
namespace reglab {

inline constexpr std::size_t kMaxTableBytes = std::size_t{100} << 20U;
inline constexpr std::size_t kMaxTableCells = 10'000'000;
inline constexpr std::size_t kMaxTableColumns = 5'000;
inline constexpr std::size_t kTablePreviewRows = 8;
inline constexpr std::size_t kMaxStrayWords = 100;
/// A column of more categories is a feature only if it is asked for.
inline constexpr std::size_t kMaxDefaultLevels = 100;

/// Links store these numbers, so new kinds go at the end.
enum class ColumnKind : std::uint8_t {
  kNumber,
  kCategory,
  kRowNumber,
  kDate,
  kText,
  kEmpty,
  kYear,
  kCode,        ///< Postcodes and the like.
  kMixedUnits,  ///< Its `strays` are two cells in different units.
  kLast = kMixedUnits,
};

/// A word among a column's numbers, such as "absent". Only the reader can say that it means
/// "missing", so `plan_selection` refuses the column until they do.
struct StrayWord {
  std::string text;
  std::size_t row = 0;  ///< Where it first stands, counting the file's rows from 1.
  bool operator==(const StrayWord&) const = default;
};

/// A repeated value far from the rest of its column, such as -200 or 9999.
struct RepeatedOutlier {
  double value = 0;
  std::size_t count = 0;
  bool operator==(const RepeatedOutlier&) const = default;
};

struct TableColumn {
  std::string name;  ///< Unique and not empty. It is the reader's text: escape it.
  ColumnKind kind = ColumnKind::kEmpty;
  /// If `has_values`: a number, or an index into `labels`, for each row. NaN where missing.
  std::vector<double> values;
  /// A category's levels in alphabetical order. For dates and text, the first cells, for the preview.
  std::vector<std::string> labels;
  std::vector<StrayWord> strays;
  /// `summarize` works these out from `values`.
  RowSet filled;
  std::optional<RepeatedOutlier> outlier;
  std::uint64_t digest = 0;

  /// Whether it holds amounts, or other numbers.
  [[nodiscard]] bool is_numeric() const {
    return kind == ColumnKind::kNumber || kind == ColumnKind::kRowNumber || kind == ColumnKind::kYear ||
           kind == ColumnKind::kCode;
  }
  /// Whether it can be a feature.
  [[nodiscard]] bool has_values() const { return is_numeric() || kind == ColumnKind::kCategory; }
};

struct Table {
  std::size_t rows = 0;
  std::vector<TableColumn> columns;
  std::vector<std::string> notes;  ///< What reading skipped, renamed or reinterpreted.
};

using SharedTable = std::shared_ptr<const Table>;

/// "number", "category" and so on.
[[nodiscard]] std::string_view kind_name(ColumnKind kind);

/// Whether a column is a feature by default.
[[nodiscard]] bool is_usual_feature(const TableColumn& column);

/// A cell as it was understood, for a `row` below `kTablePreviewRows`. Empty where missing.
[[nodiscard]] std::string preview_cell(const TableColumn& column, std::size_t row);

/// The index of the column with this name. Throws an Error that lists the names if there is none.
[[nodiscard]] std::size_t find_column(const Table& table, std::string_view name);

/// Eight hexadecimal digits that tell one table from another. Links hold them. They depend on the names and values that
/// were read, and so not on a file's line ends, separator or encoding.
[[nodiscard]] std::string fingerprint_of(const Table& table);

/// Finds the rows that have a value, any repeated outlier, and a digest of the values.
Job<Done> summarize(TableColumn& column);

/// Throws if a table of this shape is past the limits.
void check_table_size(std::size_t rows, std::size_t columns);

/// A table of built-in data, with one name for each column of `values`.
[[nodiscard]] SharedTable make_table(const Matrix& values, const std::vector<std::string>& names);

}  // namespace reglab
