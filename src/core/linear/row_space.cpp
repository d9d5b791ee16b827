#include "core/linear/row_space.h"

#include <algorithm>
#include <cmath>

#include "core/linear/gram.h"

namespace reglab::linear {

Job<std::optional<RowSpace>> RowSpace::find(const System& wide) {
  const Index rows = wide.rows();
  const Index columns = wide.columns();
  if (columns < 2 * rows || static_cast<double>(columns) * rows * rows < kSmallProblem) co_return std::nullopt;
  RowSpace space;
  space.wide_ = &wide;
  space.unit_ = length(wide.lengths.data(), columns) / std::sqrt(rows);
  space.triangle_ = zeros(padded(rows), padded(rows));
  const Block gram = view(space.triangle_).first(rows, rows);
  RowMatrix transposed = zeros(kBlockRows, padded(rows));
  Vector scratch = zeros(transposed.size());
  for (Index start = 0; start < columns; start += kBlockRows) {
    const Block block = view(transposed).first(std::min(kBlockRows, columns - start), rows);
    for (Index i = 0; i < rows; ++i) {
      const double* const from = wide.table.data() + i * (columns + 1) + start;
      for (Index j = 0; j < block.rows; ++j) block[j][i] = from[j] / space.unit_;
    }
    co_await add_gram(1, block, gram, scratch.data()).until(static_cast<double>(start) / columns);
  }
  if (!co_await accurate_cholesky(gram)) co_return std::nullopt;
  co_return space;
}

System RowSpace::square_system() const {
  const Index rows = wide_->rows();
  System square{
      .table = zeros(rows, rows + 1), .lengths = zeros(rows), .noise = zeros(rows), .deviation = wide_->deviation};
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j <= i; ++j) square.table(i, j) = unit_ * triangle_(j, i);
    square.table(i, rows) = wide_->table(i, wide_->columns());
    square.lengths[i] = unit_ * length(view(triangle_)[i], rows);
  }
  return square;
}

Vector RowSpace::widen(Vector solution) const {
  const Index rows = wide_->rows();
  solve_upper(view(triangle_).first(rows, rows), solution.data());
  Vector weights = zeros(wide_->columns());
  add_rows(1 / unit_, solution.data(), 1, view(wide_->table).first(rows, weights.size()), weights.data());
  return weights;
}

}  // namespace reglab::linear
