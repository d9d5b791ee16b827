#include "core/table/selection.h"

#include <algorithm>
#include <cmath>

#include "core/table/cell.h"
#include "core/table/wording.h"
#include "core/text.h"

namespace reglab {

using namespace tabular;

namespace {

using Rows = std::vector<std::size_t>;

bool contains(const auto& list, const auto& item) { return std::ranges::find(list, item) != list.end(); }

/// Tells which of a column's values are missing, counting those that the reader named.
class Gaps {
 public:
  Gaps(const TableColumn& column, const std::vector<std::string>& missing) : cells_(column.values) {
    for (const std::string& text : missing) {
      if (column.is_numeric()) {
        const Cell cell = read_cell(trim(text));
        values_.push_back(std::isnan(cell.with_point) ? cell.with_comma : cell.with_point);
      } else if (const auto level = std::ranges::find(column.labels, text); level != column.labels.end()) {
        values_.push_back(static_cast<double>(level - column.labels.begin()));
      }
    }
  }
  bool operator()(double value) const { return std::isnan(value) || contains(values_, value); }

  /// Whether the column has none, which a pass in order tells sooner than one by rows.
  [[nodiscard]] bool none() const {
    bool found = false;
    for (const double *cell = cells_.data(), *end = cell + cells_.size(); cell != end; ++cell) {
      found |= std::isnan(*cell);
    }
    return !found && values_.empty();
  }

  [[nodiscard]] std::size_t count(const Rows& rows) const {
    if (none()) return 0;
    std::size_t gaps = 0;
    for (const std::size_t row : rows) gaps += (*this)(cells_[row]) ? 1 : 0;
    return gaps;
  }

 private:
  const std::vector<double>& cells_;
  std::vector<double> values_;
};

const TableColumn& column_at(const Table& table, std::size_t index) {
  if (index >= table.columns.size()) refuse("The table has no column {}.", {index + 1});
  return table.columns[index];
}

std::size_t choose_target(const Table& table, const TableSelection& selection, std::vector<std::string>& notes) {
  Listing numeric;
  std::optional<std::size_t> last;
  std::optional<std::size_t> last_unchosen;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].kind != ColumnKind::kNumber) continue;
    numeric.add(quote(table.columns[index].name));
    last = index;
    if (selection.columns && !contains(*selection.columns, index)) last_unchosen = index;
  }
  if (selection.target && column_at(table, *selection.target).is_numeric()) return *selection.target;
  if (!last) refuse("The table has no column of numbers to be the target. Add one.");
  if (selection.target) {
    refuse("The target {q} is not a column of numbers. Choose one of {}.",
           {table.columns[*selection.target].name, numeric.text()});
  }
  const std::size_t target = last_unchosen.value_or(*last);
  notes.push_back(fill("The target is {q}, the last column of numbers{}.",
                       {table.columns[target].name, target == *last ? "" : " not chosen as a feature"}));
  return target;
}

/// Removes the rows where `column` has a gap, and lists it in `gaps` if there were any.
void keep_complete(const TableColumn& column, const std::vector<std::string>& missing, Rows& rows, Listing& gaps) {
  const StrayWord* first = nullptr;
  for (const StrayWord& stray : column.strays) {
    if (!contains(missing, stray.text) && (first == nullptr || stray.row < first->row)) {
      first = &stray;
    }
  }
  if (first != nullptr) {
    refuse(
        "Row {}, column {q}: {q} is not a number like the rest of the column. Correct it, "
        "treat it as missing, or leave the column out.",
        {first->row, column.name, first->text});
  }
  const Gaps is_gap(column, missing);
  if (is_gap.none()) return;
  const std::size_t dropped = std::erase_if(rows, [&](auto row) { return is_gap(column.values[row]); });
  if (dropped > 0) gaps.add(fill("{q} ({})", {column.name, dropped}));
}

std::vector<std::size_t> choose_columns(const Table& table, const TableSelection& selection, const Rows& rows,
                                        TablePlan& data) {
  std::vector<std::size_t> chosen;
  if (selection.columns) {
    for (const std::size_t index : *selection.columns) {
      const TableColumn& column = column_at(table, index);
      if (!column.has_values()) {
        refuse("{q} cannot be a feature, because {}. Leave it out.", {column.name, reason_left_out(column)});
      }
      if (index != data.target && !contains(chosen, index)) chosen.push_back(index);
    }
    return chosen;
  }
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (index == data.target) continue;
    const TableColumn& column = table.columns[index];
    std::string reason = reason_left_out(column);
    if (reason.empty()) {
      const std::size_t gaps = Gaps(column, selection.missing).count(rows);
      if (2 * gaps > rows.size()) reason = fill("it lacks a value in {} of {} rows", {gaps, rows.size()});
    }
    if (reason.empty()) {
      chosen.push_back(index);
    } else {
      data.notes.push_back(fill("Left out {q}, because {}.", {column.name, reason}));
    }
  }
  return chosen;
}

/// Names the features of a category. Returns each level's column of x: -1 for the first level,
/// which is the baseline, and for any that none of `rows` has.
std::vector<Index> add_indicators(const TableColumn& column, const Rows& rows, TablePlan& data) {
  std::vector<Index> places(column.labels.size(), -1);
  for (const std::size_t row : rows) places[static_cast<std::size_t>(column.values[row])] = 0;
  const std::size_t before = data.features.size();
  const std::string* baseline = nullptr;
  for (std::size_t level = 0; level < places.size(); ++level) {
    if (places[level] < 0) continue;
    if (baseline == nullptr) {
      baseline = &column.labels[level];
      places[level] = -1;
    } else {
      places[level] = static_cast<Index>(data.features.size());
      data.features.push_back(fill("{}={}", {column.name, column.labels[level]}));
    }
  }
  const std::size_t added = data.features.size() - before;
  const std::string_view first = baseline != nullptr ? std::string_view(*baseline) : "";
  data.notes.push_back(added == 0 ? fill("Left out {q}, because it is {q} in every row.", {column.name, first})
                                  : fill("The categories of {q} became {} indicator {column|columns}, with {q} as "
                                         "the baseline.",
                                         {column.name, added, first}));
  return places;
}

void note_missing_codes(const Table& table, const TableSelection& selection, TablePlan& data) {
  Listing named;
  for (const std::string& text : selection.missing) named.add(quote(text));
  if (named.size() > 0) data.notes.push_back(fill("Treated {} as missing.", {named.text()}));

  std::vector<std::size_t> used = data.columns;
  used.push_back(data.target);
  std::vector<double> codes;
  for (const std::size_t index : used) {
    const auto& outlier = table.columns[index].outlier;
    if (outlier && !contains(codes, outlier->value) && !Gaps(table.columns[index], selection.missing)(outlier->value)) {
      codes.push_back(outlier->value);
    }
  }
  for (const double code : codes) {
    Listing places;
    for (const std::size_t index : used) {
      const TableColumn& column = table.columns[index];
      if (!column.outlier || column.outlier->value != code) continue;
      places.add(fill("{q} ({} cells)", {column.name, column.outlier->count}));
    }
    data.notes.push_back(
        fill("{} recurs far from the other values of {}. It was kept as a number; "
             "if it stands for no value, treat it as missing.",
             {exact_text(code), places.text()}));
  }
}

}  // namespace

TablePlan plan_selection(const Table& table, const TableSelection& selection) {
  TablePlan data;
  data.target = choose_target(table, selection, data.notes);
  const TableColumn& target = table.columns[data.target];
  Rows& rows = data.rows;
  rows.resize(table.rows);
  for (std::size_t row = 0; row < table.rows; ++row) rows[row] = row;
  Listing gaps;
  keep_complete(target, selection.missing, rows, gaps);
  data.columns = choose_columns(table, selection, rows, data);
  for (const std::size_t index : data.columns) {
    keep_complete(table.columns[index], selection.missing, rows, gaps);
  }
  if (rows.empty()) {
    refuse("Every row lacks a value, in {}. Leave out the columns with most gaps.", {gaps.text()});
  }
  if (gaps.size() > 0) {
    data.notes.push_back(fill("Dropped {} {row|rows} of {} for a missing value in {}.",
                              {table.rows - rows.size(), table.rows, gaps.text()}));
  }

  for (const std::size_t index : data.columns) {
    const TableColumn& column = table.columns[index];
    if (column.is_numeric()) {
      data.places.emplace_back(1, static_cast<Index>(data.features.size()));
      data.features.push_back(column.name);
    } else {
      data.places.push_back(add_indicators(column, rows, data));
    }
    check_table_size(rows.size(), data.features.size());
  }
  if (data.features.empty()) {
    refuse("No column is left to predict {q} from. Choose or add one of numbers or categories.{}{}",
           {target.name, data.notes.empty() ? "" : " ", data.notes.empty() ? "" : data.notes.back().c_str()});
  }
  UniqueNames unique;
  for (std::string& feature : data.features) feature = unique.claim(feature);
  note_missing_codes(table, selection, data);
  return data;
}

void copy_rows(const Table& table, const TablePlan& plan, std::span<const std::size_t> rows, double* x, double* y) {
  // The table lies in columns and x in rows, so go by blocks that stay in the cache.
  constexpr std::size_t kBlock = 64;
  const std::size_t width = plan.features.size();
  for (std::size_t first = 0; first < rows.size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, rows.size() - first);
    const std::size_t* const block = &rows[first];
    std::fill_n(x, count * width, 0.0);
    for (std::size_t at = 0; at < count; ++at) *y++ = table.columns[plan.target].values[block[at]];
    for (std::size_t chosen = 0; chosen < plan.columns.size(); ++chosen) {
      const TableColumn& column = table.columns[plan.columns[chosen]];
      const double* const values = column.values.data();
      const Index* const places = plan.places[chosen].data();
      const bool numeric = column.is_numeric();
      for (std::size_t at = 0; at < count; ++at) {
        const double value = values[block[at]];
        const Index place = places[numeric ? 0 : static_cast<std::size_t>(value)];
        if (place >= 0) x[at * width + place] = numeric ? value : 1;
      }
    }
    x += count * width;
  }
}

TableData select_data(const Table& table, const TableSelection& selection) {
  TableData data{plan_selection(table, selection)};
  data.x.resize(std::ssize(data.rows), std::ssize(data.features));
  data.y.resize(std::ssize(data.rows));
  copy_rows(table, data, data.rows, data.x.data(), data.y.data());
  return data;
}

}  // namespace reglab
