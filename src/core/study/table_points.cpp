#include "core/study/table_points.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/linear/problem.h"

namespace reglab {
namespace {

constexpr std::size_t kFewestRows = 7;

}  // namespace

TablePoints::TablePoints(const Table& table, const TableSelection& selection, std::uint32_t seed) {
  const TablePlan plan = plan_selection(table, selection);
  const TableColumn& inputs = table.columns[plan.columns.front().index];
  const TableColumn& outputs = table.columns[plan.target];
  feature = inputs.name;
  target = outputs.name;
  std::size_t left = plan.rows.size();
  if (left < kFewestRows) {
    refuse("The table has {} {row|rows} with both {q} and {q}, and this figure needs {}. Add rows.",
           {left, feature, target, kFewestRows});
  }
  // Selection sampling (Knuth's Algorithm S), which takes every row of a short table.
  Random random(seed, Stream::kTestData);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (plan.rows.contains(row) && random.below(left--) < kMostRows - rows.size()) rows.push_back(row);
  }
  random.shuffle(rows);
  for (const std::size_t row : rows) {
    x.push_back(inputs.values[row]);
    y.push_back(outputs.values[row]);
  }
  least = std::ranges::min(x);
  greatest = std::ranges::max(x);
  if (least == greatest) refuse("The feature {q} is the same in every row. Choose another.", {feature});
  // This also refuses values that are too large to fit.
  const double spread = start_problem({x, std::ssize(x), 1, y}, {}).finish().target_deviation();
  if (spread > 0) deviation = spread;
}

std::size_t TablePoints::most_training_rows() const { return std::min(kMostTrainingRows, 4 * x.size() / 5); }

}  // namespace reglab
