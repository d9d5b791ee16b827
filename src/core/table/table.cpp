#include "core/table/table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/table/names.h"

namespace reglab {

using namespace tabular;

namespace {

/// The greatest of sign * value, how often it occurs, and the range of the others.
struct Extreme {
  double value = -std::numeric_limits<double>::infinity();
  double next = value;
  double least = -value;
  std::size_t count = 0;

  void add(double x) {
    least = std::min(least, x);
    if (x > value) {
      next = value;
      value = x;
      count = 1;
    } else if (x == value) {
      ++count;
    } else if (x > next) {
      next = x;
    }
  }
  /// Codes for "missing" are whole numbers, and a column of two values has no outlier.
  [[nodiscard]] bool could_be_code() const { return count >= 2 && next > least && value == std::floor(value); }
  [[nodiscard]] bool is_far() const { return value - next > next - least; }
};

/// One step of a hash that detects accidents, and is no defence against forgery.
void mix(std::uint64_t& digest, std::uint64_t value) {
  digest = (std::rotl(digest, 29) + value + 1) * 0x9E3779B97F4A7C15;
  digest ^= digest >> 32U;
}

}  // namespace

std::string_view kind_name(ColumnKind kind) {
  static constexpr std::array kNames{"number", "category", "row number", "date",       "text",
                                     "empty",  "year",     "code",       "mixed units"};
  return kNames.at(static_cast<std::size_t>(kind));
}

bool is_usual_feature(const TableColumn& column) {
  if (column.kind == ColumnKind::kCategory) return column.labels.size() <= kMaxDefaultLevels;
  return column.kind == ColumnKind::kNumber || column.kind == ColumnKind::kYear;
}

std::string preview_cell(const TableColumn& column, std::size_t row) {
  if (!column.has_values()) return row < column.labels.size() ? column.labels[row] : "";
  if (row >= column.values.size() || std::isnan(column.values[row])) return {};
  const double value = column.values[row];
  return column.is_numeric() ? exact_text(value) : column.labels[static_cast<std::size_t>(value)];
}

std::size_t find_column(const Table& table, std::string_view name) {
  WordList names;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].name == name) return index;
    names.add(in_quotes(table.columns[index].name));
  }
  refuse("The table has no column named {q}. Its columns are {}.", {name, names.text()});
}

std::string fingerprint_of(const Table& table) {
  std::uint64_t digest = 0;
  const auto mix_text = [&](const std::string& text) {
    for (const char byte : text) mix(digest, static_cast<unsigned char>(byte));
    mix(digest, text.size());
  };
  for (const TableColumn& column : table.columns) {
    mix_text(column.name);
    mix(digest, column.digest);
    if (column.kind == ColumnKind::kCategory) std::ranges::for_each(column.labels, mix_text);
  }
  return in_hexadecimal(static_cast<std::uint32_t>(digest), 8);
}

Job<Done> summarize(TableColumn& column) {
  constexpr std::size_t kBlock = 4096;
  const std::size_t rows = column.values.size();
  column.filled = RowSet(rows);
  Extreme high;
  Extreme low;  // Of the negated values.
  for (std::size_t first = 0; first < rows; first += kBlock) {
    const std::size_t end = std::min(rows, first + kBlock);
    for (std::size_t row = first; row < end; ++row) {
      const double value = column.values[row];
      mix(column.digest, std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0));
      if (std::isnan(value)) {
        column.filled.erase(row);
      } else {
        high.add(value);
        low.add(-value);
      }
    }
    co_yield {.work = 30.0 * static_cast<double>(end - first)};
  }
  if (column.kind != ColumnKind::kNumber && column.kind != ColumnKind::kYear) co_return {};
  const bool only_negative_value = low.next <= 0 && high.value > 10;
  if (low.could_be_code() && low.value > 0 && (low.is_far() || only_negative_value)) {
    column.outlier = RepeatedOutlier{.value = -low.value, .count = low.count};
  } else if (high.could_be_code() && high.value >= 99 && high.is_far()) {
    column.outlier = RepeatedOutlier{.value = high.value, .count = high.count};
  }
  co_return {};
}

void check_table_size(std::size_t rows, std::size_t columns) {
  if (columns > kMaxTableColumns) {
    refuse("The table comes to {} columns, and the limit is {}. Use fewer columns.", {columns, kMaxTableColumns});
  }
  if (columns > 0 && rows > kMaxTableCells / columns) {
    refuse(
        "The table comes to more than 10 million cells, which is the limit. "
        "Use fewer rows or columns.");
  }
}

SharedTable make_table(const Matrix& values, const std::vector<std::string>& names) {
  if (names.size() != static_cast<std::size_t>(values.cols()) || values.size() == 0) {
    refuse("A table needs rows, and one name for each column.");
  }
  if (values.array().isInf().any()) refuse("A table cannot hold an infinite value.");
  auto table = std::make_shared<Table>();
  table->rows = static_cast<std::size_t>(values.rows());
  check_table_size(table->rows, names.size());
  table->columns.resize(names.size());
  UniqueNames unique;
  for (std::size_t index = 0; index < names.size(); ++index) {
    TableColumn& column = table->columns[index];
    const auto source = values.col(static_cast<Index>(index));
    column.name = unique.claim(names[index].empty() ? default_name(index) : names[index]);
    column.kind = ColumnKind::kNumber;
    column.values.assign(source.begin(), source.end());
    summarize(column).finish();
  }
  return table;
}

}  // namespace reglab
