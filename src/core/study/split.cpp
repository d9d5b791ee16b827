#include "core/study/split.h"

#include <cmath>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/linear/folds.h"
#include "core/study/table_data.h"

namespace reglab {
namespace {

constexpr std::size_t kFewestTrainingRows = 3;
/// With fewer, some fold would train on one class alone.
constexpr std::size_t kFewestOfAClass = 2;

/// The plan's rows, counted as in HeldOut.
HeldOut class_sizes(const TablePlan& plan) {
  const std::size_t positives = plan.classes ? plan.classes->positive.rows : 0;
  return {plan.rows.size() - positives, positives};
}

}  // namespace

HeldOut held_out_counts(const TablePlan& plan, double share) {
  const std::size_t rows = plan.rows.size();
  const auto count = static_cast<std::size_t>(share * static_cast<double>(rows) + 1e-9);
  if (rows - count < kFewestTrainingRows) {
    refuse(count > 0 ? "That leaves {} {row|rows} to fit, and cross-validation needs {}. Hold out fewer."
                     : "That leaves {} {row|rows} to fit, and cross-validation needs {}. Add rows, or fill their gaps.",
           {rows - count, kFewestTrainingRows});
  }
  const HeldOut sizes = class_sizes(plan);
  const auto positives = static_cast<std::size_t>(std::lround(1.0 * count * sizes[1] / rows));
  const HeldOut counts{count - positives, positives};
  for (std::size_t y = 0; plan.classes && y < 2; ++y) {
    if (sizes[y] - counts[y] >= kFewestOfAClass) continue;
    refuse(counts[y] > 0
               ? "That leaves {} {row|rows} of the class {q} to fit, and cross-validation needs {}. Hold out fewer."
               : "The table has {} {row|rows} of the class {q}, and cross-validation needs {}. Add rows, or predict "
                 "something else.",
           {sizes[y] - counts[y], y == 1 ? plan.classes->positive.name : plan.classes->negative, kFewestOfAClass});
  }
  return counts;
}

Job<SharedSplit> start_split(SharedTable table, TablePlan plan, HeldOut held_out, std::uint32_t seed) {
  const auto split = std::make_shared<Split>();
  // Selection sampling (Knuth's Algorithm S) draws exactly `held_out` rows of each class, and keeps their order.
  Random random(seed, Stream::kTestData);
  HeldOut left = class_sizes(plan);
  split->test_rows = held_out[0] + held_out[1];
  std::vector<std::size_t> training;
  std::vector<std::size_t> test;
  training.reserve(plan.rows.size() - split->test_rows);
  test.reserve(split->test_rows);
  for (std::size_t row = 0; row < table->rows; ++row) {
    if (plan.rows.contains(row)) {
      const std::size_t y = plan.classes && target_in(*table, plan, row) == 1 ? 1 : 0;
      const bool held = random.below(left[y]--) < held_out[y];
      if (held) --held_out[y];
      (held ? test : training).push_back(row);
    }
    if (row % linear::kRowsPerPause == 0) co_yield {.work = linear::kRowsPerPause * linear::kWorkPerRow};
  }
  const std::vector<double> medians = co_await start_medians(*table, plan, training);
  split->gap_notes = plan.gap_notes;
  for (std::string& note : median_notes(*table, plan, medians)) split->gap_notes.push_back(std::move(note));
  if (plan.classes) {
    co_await start_copy(*table, plan, medians, test, split->test_x, split->test_y).until(0.2);
  } else if (!test.empty()) {
    co_await start_copy(*table, plan, medians, test, split->x, split->y).until(0.1);
    split->test_summary = co_await start_problem({split->x, split->y}, {}).until(0.2);
  }
  co_await start_copy(*table, plan, medians, training, split->x, split->y).until(0.5);
  split->target = table->columns[plan.target].name;
  split->plan = std::move(plan);
  split->solver.emplace(co_await start_problem({split->x, split->y}, {.family = split->family()}).until(1));
  co_return split;
}

}  // namespace reglab
