#include "core/study/table_data.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace reglab {
namespace {

/// How many values are gone over between pauses, and the work on each in the units of Step::work.
constexpr std::size_t kSlice = 20'000;
constexpr double kWorkPerValue = 20;

/// The value with `rank` others before it in order. Like std::nth_element it reorders them, but in slices.
Job<double> ranked(std::vector<double>& values, std::size_t rank) {
  std::size_t first = 0;
  std::size_t end = values.size();
  while (end - first > kSlice) {
    // A pivot from a sample keeps sorted and patterned columns from being slow.
    std::vector<double> sample;
    for (std::size_t at = first; at < end; at += (end - first) / 101) sample.push_back(values[at]);
    std::ranges::nth_element(sample, sample.begin() + 50);
    const double pivot = sample[50];
    std::size_t less = first;
    std::size_t greater = end;
    for (std::size_t at = first, seen = 1; at < greater; ++seen) {
      if (values[at] > pivot) {
        std::swap(values[at], values[--greater]);
      } else if (values[at++] < pivot) {
        std::swap(values[at - 1], values[less++]);
      }
      if (seen % kSlice == 0) co_yield {.work = kSlice * kWorkPerValue};
    }
    if (rank >= less && rank < greater) co_return pivot;
    if (rank < less) {
      end = less;
    } else {
      first = greater;
    }
  }
  std::nth_element(values.data() + first, values.data() + rank, values.data() + end);
  co_yield {.work = 3 * kWorkPerValue * static_cast<double>(end - first)};
  co_return values[rank];
}

bool takes_median(const Table& table, const ChosenColumn& chosen) {
  return chosen.gaps > 0 && table.columns[chosen.index].is_numeric();
}

/// The table lies in columns and x in rows, so callers go by blocks that stay in the cache.
void copy_column(const TableColumn& column, const ChosenColumn& chosen, double median,
                 std::span<const std::size_t> rows, double* x, std::size_t width) {
  const double* const values = column.values.data();
  const Index* const places = chosen.places.data();
  const bool numeric = column.is_numeric();
  const bool complete = chosen.gaps == 0;
  for (const std::size_t row : rows) {
    const bool filled = complete || chosen.filled.contains(row);
    if (numeric) {
      x[*places] = filled ? values[row] : median;
    } else if (const Index place = places[filled ? static_cast<std::size_t>(values[row]) : column.labels.size()];
               place >= 0) {
      x[place] = 1;
    }
    x += width;
  }
}

}  // namespace

Job<std::vector<double>> start_medians(const Table& table, const TablePlan& plan, std::span<const std::size_t> rows) {
  std::vector<double> medians(plan.columns.size());
  std::vector<double> values;
  for (std::size_t index = 0; index < medians.size(); ++index) {
    const ChosenColumn& chosen = plan.columns[index];
    if (!takes_median(table, chosen)) continue;
    values.clear();
    values.reserve(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (chosen.filled.contains(rows[at])) values.push_back(table.columns[chosen.index].values[rows[at]]);
      if (at % kSlice == kSlice - 1) co_yield {.work = kSlice * kWorkPerValue};
    }
    if (values.empty()) continue;
    const double lower = co_await ranked(values, (values.size() - 1) / 2);
    medians[index] = std::midpoint(lower, co_await ranked(values, values.size() / 2));
  }
  co_return medians;
}

std::vector<std::string> median_notes(const Table& table, const TablePlan& plan, std::span<const double> medians) {
  std::vector<std::string> notes;
  for (std::size_t index = 0; index < medians.size(); ++index) {
    const ChosenColumn& chosen = plan.columns[index];
    if (!takes_median(table, chosen)) continue;
    notes.push_back(fill("The median of {q} in the training rows is {}.",
                         {table.columns[chosen.index].name, exact_text(medians[index])}));
  }
  return notes;
}

Job<Done> start_copy(const Table& table, const TablePlan& plan, std::span<const double> medians,
                     std::span<const std::size_t> rows, RowMatrix& x, Vector& y) {
  const std::size_t width = plan.features.size();
  const std::size_t block = std::min<std::size_t>(256, 1 + 50'000 / width);
  x.resize(std::ssize(rows), static_cast<Index>(width));
  y.resize(x.rows());
  for (std::size_t first = 0; first < rows.size(); first += block) {
    const auto some = rows.subspan(first, std::min(block, rows.size() - first));
    double* const cells = x.data() + (first * width);
    std::fill_n(cells, some.size() * width, 0.0);
    double* target = y.data() + first;
    for (const std::size_t row : some) *target++ = target_in(table, plan, row);
    for (std::size_t index = 0; index < plan.columns.size(); ++index) {
      const ChosenColumn& chosen = plan.columns[index];
      copy_column(table.columns[chosen.index], chosen, medians[index], some, cells, width);
    }
    co_yield {.work = kWorkPerValue * static_cast<double>(some.size() * (width + 1)),
              .done = static_cast<double>(first) / static_cast<double>(rows.size())};
  }
  co_return {};
}

TableData select_data(const Table& table, const TableSelection& selection) {
  TableData data{plan_selection(table, selection)};
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (data.rows.contains(row)) rows.push_back(row);
  }
  const std::vector<double> medians = start_medians(table, data, rows).finish();
  start_copy(table, data, medians, rows, data.x, data.y).finish();
  return data;
}

}  // namespace reglab
