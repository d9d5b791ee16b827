#include "core/study/remarks.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "core/study/missing.h"
#include "core/study/table_data.h"

namespace reglab {

using namespace tabular;

namespace {

/// The search for a target's parts is one least-squares fit, and these keep it to a few milliseconds.
constexpr std::size_t kMostParts = 100;
constexpr std::size_t kSampleRows = 200;
/// As a share of the target's standard deviation.
constexpr double kNegligible = 1e-6;

void warn_of_codes(const Table& table, const TableSelection& selection, const TablePlan& plan,
                   std::vector<std::string>& notes) {
  const MissingWords missing(selection.missing);
  std::map<double, WordList> places;
  const auto look_at = [&](const TableColumn& column) {
    if (!column.outlier || missing.has(column.outlier->value)) return;
    places[column.outlier->value].add(fill("{q} ({} cells)", {column.name, column.outlier->count}));
  };
  for (const ChosenColumn& chosen : plan.columns) look_at(table.columns[chosen.index]);
  look_at(table.columns[plan.target]);
  for (const auto& [code, columns] : places) {
    notes.push_back(
        fill("{} recurs far from the other values of {}. It was kept as a number; "
             "if it stands for no value, treat it as missing.",
             {exact_text(code), columns.text()}));
  }
}

/// The columns of numbers from which the target follows exactly, in rows spread over the table; or none.
WordList parts_of_target(const Table& table, const TablePlan& plan) {
  std::vector<const TableColumn*> columns;
  for (const ChosenColumn& chosen : plan.columns) {
    if (chosen.gaps == 0 && table.columns[chosen.index].is_numeric()) columns.push_back(&table.columns[chosen.index]);
  }
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (!plan.rows.contains(row)) continue;
    rows.push_back(row);
    row += table.rows / kSampleRows;
  }
  // With one row more than there are columns, any target would fit.
  if (columns.empty() || columns.size() > kMostParts || rows.size() < columns.size() + 2) return {};

  RowMatrix x(std::ssize(rows), std::ssize(columns));
  Vector y(x.rows());
  bool fittable = true;
  for (Index row = 0; row < x.rows(); ++row) {
    for (Index column = 0; column <= x.cols(); ++column) {
      const bool target = column == x.cols();
      const double value = target ? target_in(table, plan, rows[row]) : columns[column]->values[rows[row]];
      (target ? y[row] : x(row, column)) = value;
      fittable = fittable && std::abs(value) <= Problem::kMaxValue;
    }
  }
  if (!fittable) return {};
  const Solver solver(Problem(x, y));
  const LinearModel model = solver.at({});
  const double least = kNegligible * solver.problem().target_deviation();
  if (model.mean_squared_error({x, y}) >= least * least) return {};
  const Vector weights = solver.problem().penalized_weights(model);
  WordList parts;
  for (Index column = 0; column < x.cols(); ++column) {
    if (std::abs(weights[column]) > 100 * least) parts.add(in_quotes(columns[column]->name));
  }
  return parts;
}

}  // namespace

std::vector<std::string> remarks_on(const Table& table, const TableSelection& selection, const TablePlan& plan) {
  std::vector<std::string> notes;
  // What may make the whole fit worthless comes first.
  if (const WordList parts = parts_of_target(table, plan); parts.size() > 0) {
    notes.push_back(
        fill("{q} appears to be worked out from {}: the fit is exact. If so, a model has nothing to learn, so choose "
             "another target or other features.",
             {table.columns[plan.target].name, parts.text()}));
  }
  for (const auto* some : {&plan.gap_notes, &table.notes, &plan.notes}) {
    for (const std::string& note : *some) notes.push_back(note);
  }
  warn_of_codes(table, selection, plan, notes);
  return notes;
}

}  // namespace reglab
