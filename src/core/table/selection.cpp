#include "core/table/selection.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/table/cell.h"
#include "core/table/wording.h"
#include "core/text.h"

namespace reglab {

using namespace tabular;

namespace {

bool contains(const auto& list, const auto& item) { return std::ranges::find(list, item) != list.end(); }

/// The values that stand for the cells which the reader named as missing.
std::vector<double> missing_codes(const TableColumn& column, const std::vector<std::string>& missing) {
  std::vector<double> codes;
  for (const std::string& text : missing) {
    if (column.is_numeric()) {
      const Cell cell = read_cell(trim(text));
      if (cell.type == CellType::kNumber)
        codes.push_back(std::isnan(cell.with_point) ? cell.with_comma : cell.with_point);
    } else if (const auto level = std::ranges::find(column.labels, text); level != column.labels.end()) {
      codes.push_back(static_cast<double>(level - column.labels.begin()));
    }
  }
  return codes;
}

RowSet rows_with_values(const TableColumn& column, const std::vector<std::string>& missing) {
  RowSet rows = column.filled;
  const double* const values = column.values.data();
  const std::size_t count = column.values.size();
  for (const double code : missing_codes(column, missing)) {
    for (std::size_t row = 0; row < count; ++row) {
      if (values[row] == code) rows.erase(row);
    }
  }
  return rows;
}

const TableColumn& column_at(const Table& table, std::size_t index) {
  if (index >= table.columns.size()) refuse("The table has no column {}.", {index + 1});
  return table.columns[index];
}

std::size_t choose_target(const Table& table, const TableSelection& selection, std::vector<std::string>& notes) {
  if (selection.target && column_at(table, *selection.target).is_numeric()) return *selection.target;
  std::vector<std::size_t> chosen(table.columns.size());
  for (const std::size_t index : selection.columns.value_or(std::vector<std::size_t>())) {
    if (index < chosen.size()) chosen[index] = 1;
  }
  Listing numeric;
  std::optional<std::size_t> last;
  std::optional<std::size_t> last_unchosen;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].kind != ColumnKind::kNumber) continue;
    numeric.add(in_quotes(table.columns[index].name));
    last = index;
    if (selection.columns && chosen[index] == 0) last_unchosen = index;
  }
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

/// Keeps only the rows in `filled`, which are those where `column` has a value, and lists it in `gaps` if any go.
void keep_complete(const TableColumn& column, const RowSet& filled, const std::vector<std::string>& missing,
                   RowSet& rows, Listing& gaps) {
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
  const std::size_t dropped = rows.size() - rows.shared_with(filled);
  rows.keep_only(filled);
  if (dropped > 0) gaps.add(fill("{q} ({})", {column.name, dropped}));
}

/// Fills `data.columns`, and narrows `data.rows` from those that have a target to those that have every feature too.
void choose_columns(const Table& table, const TableSelection& selection, TablePlan& data, Listing& gaps) {
  const auto choose = [&](std::size_t index, const RowSet& filled) {
    data.columns.push_back(index);
    keep_complete(table.columns[index], filled, selection.missing, data.rows, gaps);
  };
  if (selection.columns) {
    std::vector<std::size_t> mentions(table.columns.size());
    for (const std::size_t index : *selection.columns) {
      const TableColumn& column = column_at(table, index);
      if (!column.has_values()) {
        refuse("{q} cannot be a feature, because {}. Leave it out.", {column.name, reason_left_out(column)});
      }
      if (index != data.target && mentions[index]++ == 0) choose(index, rows_with_values(column, selection.missing));
    }
    return;
  }
  const RowSet targets = data.rows;
  const std::size_t rows = targets.size();
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (index == data.target) continue;
    const TableColumn& column = table.columns[index];
    std::string reason = reason_left_out(column);
    if (reason.empty()) {
      const RowSet filled = rows_with_values(column, selection.missing);
      const std::size_t lacking = rows - targets.shared_with(filled);
      if (2 * lacking <= rows) {
        choose(index, filled);
        continue;
      }
      reason = fill("it lacks a value in {} of {} rows", {lacking, rows});
    }
    data.notes.push_back(fill("Left out {q}, because {}.", {column.name, reason}));
  }
}

/// Names the features of a category. Returns each level's column of x: -1 for the first level,
/// which is the baseline, and for any that none of the plan's rows has.
std::vector<Index> add_indicators(const TableColumn& column, TablePlan& data) {
  std::vector<Index> places(column.labels.size(), -1);
  for (std::size_t row = 0, unseen = places.size(); unseen > 0 && row < column.values.size(); ++row) {
    if (data.rows.contains(row) && std::exchange(places[static_cast<std::size_t>(column.values[row])], 0) < 0) --unseen;
  }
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
  for (const std::string& text : selection.missing) named.add(in_quotes(text));
  if (named.size() > 0) data.notes.push_back(fill("Treated {} as missing.", {named.text()}));

  std::vector<std::size_t> used = data.columns;
  used.push_back(data.target);
  std::vector<double> codes;
  for (const std::size_t index : used) {
    const auto& outlier = table.columns[index].outlier;
    if (outlier && !contains(codes, outlier->value) &&
        !contains(missing_codes(table.columns[index], selection.missing), outlier->value)) {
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
  data.rows = RowSet(table.rows);
  Listing gaps;
  keep_complete(target, rows_with_values(target, selection.missing), selection.missing, data.rows, gaps);
  choose_columns(table, selection, data, gaps);
  const std::size_t rows = data.rows.size();
  if (rows == 0) {
    refuse("Every row lacks a value, in {}. Leave out the columns with most gaps.", {gaps.text()});
  }
  if (gaps.size() > 0) {
    data.notes.push_back(
        fill("Dropped {} {row|rows} of {} for a missing value in {}.", {table.rows - rows, table.rows, gaps.text()}));
  }

  for (const std::size_t index : data.columns) {
    const TableColumn& column = table.columns[index];
    if (column.is_numeric()) {
      data.places.emplace_back(1, static_cast<Index>(data.features.size()));
      data.features.push_back(column.name);
    } else {
      data.places.push_back(add_indicators(column, data));
    }
    check_table_size(rows, data.features.size());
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
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (data.rows.contains(row)) rows.push_back(row);
  }
  data.x.resize(std::ssize(rows), std::ssize(data.features));
  data.y.resize(std::ssize(rows));
  copy_rows(table, data, rows, data.x.data(), data.y.data());
  return data;
}

}  // namespace reglab
