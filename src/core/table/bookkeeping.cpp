#include "core/table/bookkeeping.h"

#include <cmath>

#include "core/table/cell.h"

namespace reglab::tabular {
namespace {

constexpr std::string_view kCounterNames =
    "#|no|no.|nr|nr.|row|rows|rownum|row_number|index|idx|obs|observation|case|s.no|s.no.|"
    "serial|serial no.|sl no|sr. no.";

bool is_identifier_name(std::string_view name) {
  if (is_one_of(name, "id|rownames|row.names|...1") || name.starts_with("Unnamed: 0")) return true;
  if (name.size() < 4) return false;
  const char before = name[name.size() - 3];
  const bool camel_case = before >= 'a' && before <= 'z' && (name.ends_with("Id") || name.ends_with("ID"));
  return camel_case || is_one_of(name.substr(name.size() - 3), "_id| id|.id");
}

}  // namespace

bool numbers_the_rows(const TableColumn& column, const ColumnPlace& place) {
  if (column.kind != ColumnKind::kNumber) return false;
  bool rises = true;
  double previous = -1;
  for (const double value : column.values) {
    if (std::isnan(value)) continue;
    if (value < 0 || value != std::floor(value)) return false;
    rises = rises && value > previous;
    previous = value;
  }
  const bool unnamed_first = place.first && place.heading.empty();
  if (is_identifier_name(place.heading) || (unnamed_first && place.has_header)) return true;

  const double start = column.values.front();
  const auto rows = static_cast<double>(column.values.size());
  const bool counts = rises && start <= 1 && previous - start + 1 == rows && rows >= 3;
  if (is_one_of(place.heading, kCounterNames)) return counts || (rises && place.first);
  return counts && unnamed_first && place.table_columns >= 3;
}

bool ends_with_totals(const Table& table) {
  if (table.rows < 4) return false;
  std::size_t totals = 0;
  for (const TableColumn& column : table.columns) {
    if (column.kind != ColumnKind::kNumber || std::isnan(column.values.back())) continue;
    const double last = column.values.back();
    double sum = 0;
    std::size_t terms = 0;
    for (std::size_t row = 0; row + 1 < table.rows; ++row) {
      if (std::isnan(column.values[row]) || column.values[row] == 0) continue;
      sum += column.values[row];
      ++terms;
    }
    if (std::abs(sum - last) > 1e-6 * std::abs(last)) return false;
    if (terms >= 3 && last != 0) ++totals;
  }
  return totals >= 2;
}

}  // namespace reglab::tabular
