#include "core/study/selection.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/study/missing.h"
#include "core/table/names.h"

namespace reglab {

using namespace tabular;

namespace {

/// By default, rows are dropped for their gaps only while that loses less than one in this many.
constexpr std::size_t kRowsPerDroppedRow = 20;

const TableColumn& column_at(const Table& table, std::size_t index) {
  if (index >= table.columns.size()) refuse("The table has no column {}.", {index + 1});
  return table.columns[index];
}

/// Fills a pattern with the name of a column of mixed units, and then the text and row of each of two cells that
/// differ.
std::string about_units(std::string_view pattern, const TableColumn& column) {
  const std::vector<StrayWord>& cells = column.strays;
  return fill(pattern, {column.name, cells[1].text, cells[1].row, cells[0].text, cells[0].row});
}

/// For a column that is no usual feature.
std::string left_out_note(const TableColumn& column) {
  switch (column.kind) {
    case ColumnKind::kCategory:
      return fill("Left out {q}, because it has {} categories.", {column.name, column.labels.size()});
    case ColumnKind::kRowNumber:
      return fill("Left out {q}, because it only numbers the rows.", {column.name});
    case ColumnKind::kCode:
      return fill("Left out {q}, because it holds postcodes or other codes, and not amounts.", {column.name});
    case ColumnKind::kMixedUnits:
      return about_units(
          "Left out {q}, because {q} in row {} is not in the same unit as {q} in row {}; write the whole column in one "
          "unit.",
          column);
    case ColumnKind::kDate:
      return fill("Left out {q}, because it holds dates or times.", {column.name});
    case ColumnKind::kText:
      return fill("Left out {q}, because it holds names or other text that seldom repeats.", {column.name});
    default:
      return fill("Left out {q}, because it has no values.", {column.name});
  }
}

/// For a column that keeps no values.
[[noreturn]] void refuse_as_feature(const TableColumn& column) {
  switch (column.kind) {
    case ColumnKind::kMixedUnits:
      throw Error(
          about_units("{q} cannot be a feature, because {q} in row {} is not in the same unit as {q} in row {}; write "
                      "the whole column in one unit. Leave it out.",
                      column));
    case ColumnKind::kDate:
      refuse("{q} cannot be a feature, because it holds dates or times. Leave it out.", {column.name});
    case ColumnKind::kText:
      refuse("{q} cannot be a feature, because it holds names or other text that seldom repeats. Leave it out.",
             {column.name});
    default:
      refuse("{q} cannot be a feature, because it has no values. Leave it out.", {column.name});
  }
}

bool can_be_target(const TableColumn& column, const TableSelection& selection) {
  return selection.classify == false ? column.is_numeric() : column.has_values();
}

std::size_t choose_target(const Table& table, const TableSelection& selection, std::vector<std::string>& notes) {
  const std::optional<std::size_t> target = selection.target ? selection.target : default_target(table, selection);
  if (!target) refuse("The table has no column of numbers or of classes to be the target. Add one.");
  const TableColumn& column = column_at(table, *target);
  if (column.kind == ColumnKind::kMixedUnits) {
    throw Error(
        about_units("{q} cannot be the target, because {q} in row {} is not in the same unit as {q} in row {}; write "
                    "the whole column in one unit.",
                    column));
  }
  if (!can_be_target(column, selection)) {
    WordList fitting;
    for (const TableColumn& other : table.columns) {
      if (can_be_target(other, selection)) fitting.add(in_quotes(other.name));
    }
    refuse(column.has_values() ? "The target {q} is not a column of numbers. Choose one of {}."
                               : "The target {q} is not a column of numbers or of classes. Choose one of {}.",
           {column.name, fitting.text()});
  }
  if (!selection.target) notes.push_back(fill("The target is {q}, which is only a guess.", {column.name}));
  return *target;
}

/// Settles `plan.classes`, once the rows are known.
void find_classes(const TableColumn& target, const TableSelection& selection, TablePlan& plan) {
  if (selection.classify == false) return;
  const bool must = selection.classify || !target.is_numeric() || !selection.positive.empty();
  const std::vector<TargetClass> classes = classes_in(target, plan.rows, must ? kMostNumberedClasses : 2);
  if (!must && classes.size() != 2) return;
  plan.classes = choose_positive(target, classes, selection.positive);
  const TargetClass& positive = plan.classes->positive;
  plan.notes.push_back(fill("The model predicts whether {q} is {q}, as it is in {} of {} rows.",
                            {target.name, positive.name, positive.rows, plan.rows.size()}));
}

/// A column as a feature of the plan's rows.
ChosenColumn candidate(const Table& table, std::size_t index, const TablePlan& plan, MissingWords& missing) {
  ChosenColumn chosen{.index = index, .filled = missing.rows_with_values(table.columns[index])};
  chosen.gaps = plan.rows_with_target - plan.rows.shared_with(chosen.filled);
  return chosen;
}

void take_named_columns(const Table& table, const std::vector<std::size_t>& named, TablePlan& plan,
                        MissingWords& missing) {
  std::vector<std::size_t> mentions(table.columns.size());
  for (const std::size_t index : named) {
    const TableColumn& column = column_at(table, index);
    if (!column.has_values()) refuse_as_feature(column);
    if (index != plan.target && mentions[index]++ == 0) plan.columns.push_back(candidate(table, index, plan, missing));
  }
}

void take_usual_columns(const Table& table, const TableSelection& selection, TablePlan& plan, MissingWords& missing) {
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (index == plan.target) continue;
    const TableColumn& column = table.columns[index];
    if (!is_usual_feature(column)) {
      plan.notes.push_back(left_out_note(column));
      continue;
    }
    ChosenColumn chosen = candidate(table, index, plan, missing);
    const bool gap_is_level = !column.is_numeric() && selection.gaps != Gaps::kDrop;
    if (gap_is_level || 2 * chosen.gaps <= plan.rows_with_target) {
      plan.columns.push_back(std::move(chosen));
    } else {
      plan.notes.push_back(fill("Left out {q}, because it lacks a value in {} of {} rows.",
                                {column.name, chosen.gaps, plan.rows_with_target}));
    }
  }
}

/// Settles `plan.gaps`, and under kDrop narrows `plan.rows` to those that have every feature.
void deal_with_gaps(const Table& table, std::optional<Gaps> wanted, TablePlan& plan) {
  WordList costly;
  WordList numbers;
  WordList categories;
  std::size_t rows = plan.rows_with_target;
  if (rows < table.rows) costly.add(fill("{q} ({})", {table.columns[plan.target].name, table.rows - rows}));
  const WordList target_alone = costly;
  RowSet complete = plan.rows;
  for (const ChosenColumn& chosen : plan.columns) {
    if (chosen.gaps == 0) continue;
    const TableColumn& column = table.columns[chosen.index];
    (column.is_numeric() ? numbers : categories).add(fill("{q} ({})", {column.name, chosen.gaps}));
    complete.keep_only(chosen.filled);
    const std::size_t before = std::exchange(rows, complete.size());
    if (rows < before) costly.add(fill("{q} ({})", {column.name, before - rows}));
  }
  plan.complete_rows = rows;
  const std::size_t lost = plan.rows_with_target - rows;
  plan.gaps = wanted.value_or(kRowsPerDroppedRow * lost < plan.rows_with_target ? Gaps::kDrop : Gaps::kFill);
  if (plan.gaps == Gaps::kDrop) {
    plan.rows = std::move(complete);
    for (ChosenColumn& chosen : plan.columns) chosen.gaps = 0;
  }

  const std::string culprits = (plan.gaps == Gaps::kDrop ? costly : target_alone).text();
  const std::size_t dropped = table.rows - plan.rows.size();
  if (plan.rows_with_target == 0) refuse("Every row lacks a value, in {}. Choose another target.", {culprits});
  if (dropped == table.rows) {
    refuse("Every row lacks a value, in {}. Fill the gaps, or leave out the columns with most of them.", {culprits});
  }
  std::vector<std::string>& notes = plan.gap_notes;
  if (dropped > 0) {
    notes.push_back(fill("Dropped {} {row|rows} of {} for a missing value in {}.", {dropped, table.rows, culprits}));
  }
  if (plan.gaps == Gaps::kDrop || lost == 0) return;
  notes.push_back(fill("Filled the gaps. Dropping their rows would lose {} of {}.", {lost, plan.rows_with_target}));
  if (numbers.size() > 0) notes.push_back(fill("A gap takes its column's median in {}.", {numbers.text()}));
  if (categories.size() > 0) notes.push_back(fill("A gap is a category of its own in {}.", {categories.text()}));
}

/// Names the features of a category, and gives each level its place. The first level is the baseline and has none,
/// like any that is in none of the plan's rows.
void add_indicators(const TableColumn& column, ChosenColumn& chosen, TablePlan& plan) {
  std::vector<Index>& places = chosen.places;
  places.assign(column.labels.size(), -1);
  for (std::size_t row = 0, unseen = places.size(); unseen > 0 && row < column.values.size(); ++row) {
    if (!plan.rows.contains(row) || !chosen.filled.contains(row)) continue;
    if (std::exchange(places[static_cast<std::size_t>(column.values[row])], 0) < 0) --unseen;
  }
  places.push_back(chosen.gaps > 0 ? 0 : -1);
  const std::size_t before = plan.features.size();
  std::optional<std::string_view> baseline;
  for (std::size_t level = 0; level < places.size(); ++level) {
    if (places[level] < 0) continue;
    const std::string_view label = level < column.labels.size() ? std::string_view(column.labels[level]) : "(missing)";
    if (baseline) {
      places[level] = std::ssize(plan.features);
      plan.features.push_back(fill("{}={}", {column.name, label}));
    } else {
      baseline = label;
      places[level] = -1;
    }
  }
  const std::size_t added = plan.features.size() - before;
  const std::string_view first = baseline.value_or("");
  plan.notes.push_back(added == 0 ? fill("Left out {q}, because it is {q} in every row.", {column.name, first})
                                  : fill("The categories of {q} became {} indicator {column|columns}, with {q} as "
                                         "the baseline.",
                                         {column.name, added, first}));
}

}  // namespace

std::optional<std::size_t> default_target(const Table& table, const TableSelection& selection) {
  std::vector<bool> unchosen(table.columns.size(), true);
  for (const std::size_t index : selection.columns.value_or(std::vector<std::size_t>())) {
    if (index < unchosen.size()) unchosen[index] = false;
  }
  std::optional<std::size_t> best;
  std::pair<bool, bool> best_merit;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const TableColumn& column = table.columns[index];
    // Unless the features are named, passing over amounts in mixed units would quietly predict something else.
    const bool amounts =
        column.kind == ColumnKind::kNumber || (column.kind == ColumnKind::kMixedUnits && !selection.columns);
    if (!amounts && column.kind != ColumnKind::kYear && column.kind != ColumnKind::kCode) continue;
    const std::pair<bool, bool> merit{unchosen[index], amounts};
    if (merit < best_merit) continue;
    best = index;
    best_merit = merit;
  }
  for (std::size_t index = table.columns.size(); !best && index > 0; --index) {
    const TableColumn& column = table.columns[index - 1];
    if (column.kind == ColumnKind::kCategory && can_be_target(column, selection)) best = index - 1;
  }
  return best;
}

std::vector<std::size_t> listed_columns(const Table& table, const TableSelection& selection, const TablePlan& plan) {
  if (selection.columns) return *selection.columns;
  std::vector<std::size_t> indices;
  indices.reserve(plan.columns.size() + 1);
  for (const ChosenColumn& chosen : plan.columns) indices.push_back(chosen.index);
  if (is_usual_feature(table.columns[plan.target])) {
    indices.insert(std::ranges::upper_bound(indices, plan.target), plan.target);
  }
  return indices;
}

TablePlan plan_selection(const Table& table, const TableSelection& selection) {
  TablePlan plan;
  MissingWords missing(selection.missing);
  plan.target = choose_target(table, selection, plan.notes);
  const TableColumn& target = table.columns[plan.target];
  missing.check_strays(target);
  plan.rows = missing.rows_with_values(target);
  plan.rows_with_target = plan.rows.size();
  if (selection.columns) {
    take_named_columns(table, *selection.columns, plan, missing);
  } else {
    take_usual_columns(table, selection, plan, missing);
  }
  for (const ChosenColumn& chosen : plan.columns) missing.check_strays(table.columns[chosen.index]);
  deal_with_gaps(table, selection.gaps, plan);
  find_classes(target, selection, plan);

  const std::size_t rows = plan.rows.size();
  for (ChosenColumn& chosen : plan.columns) {
    const TableColumn& column = table.columns[chosen.index];
    if (column.is_numeric()) {
      chosen.places = {std::ssize(plan.features)};
      plan.features.push_back(column.name);
    } else {
      add_indicators(column, chosen, plan);
    }
    check_table_size(rows, plan.features.size());
  }
  if (plan.features.empty()) {
    const std::string message =
        fill("No column is left to predict {q} from. Choose or add one of numbers or categories.", {target.name});
    throw Error(plan.notes.empty() ? message : message + " " + plan.notes.back());
  }
  UniqueNames unique;
  for (std::string& feature : plan.features) feature = unique.claim(feature);
  missing.write_notes(plan.notes);
  return plan;
}

}  // namespace reglab
