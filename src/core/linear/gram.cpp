#include "core/linear/gram.h"

#include <algorithm>
#include <cmath>

#include "core/linear/pair.h"
#include "core/random.h"

namespace reglab::linear {
namespace {

/// The rows that Cholesky finishes before it updates the rest of the matrix with them: at least this many, and
/// more as the matrix outgrows the cache.
constexpr Index kCholeskyRows = 16;
/// A Gram matrix loses as many digits as its smallest eigenvalue has zeros.
constexpr double kSmallestEigenvalue = 1e-4;

/// Copies a block into panels of kTile columns, each contiguous.
void pack_panels(ConstBlock block, double* panels) {
  for (Index column = 0; column < block.columns; column += kTile) {
    for (Index row = 0; row < block.rows; ++row, panels += kTile) {
      store(panels, load(block[row] + column));
      store(panels + 2, load(block[row] + column + 2));
    }
  }
}

/// The tiles of one row, from the diagonal on. The loop holds its sums in eight of x86's sixteen SIMD registers.
[[gnu::noinline]] void add_tiles(double sign, const double* panels, Index rows, Index first, Block gram) {
  for (Index column = first; column < gram.columns; column += kTile) {
    const double* left = panels + first * rows;
    const double* right = panels + column * rows;
    Pair sums[kTile][2] = {};
    for (Index row = 0; row < rows; ++row, left += kTile, right += kTile) {
      const Pair low = load(right);
      const Pair high = load(right + 2);
#pragma unroll
      for (int i = 0; i < kTile; ++i) {
        sums[i][0] += both(left[i]) * low;
        sums[i][1] += both(left[i]) * high;
      }
    }
#pragma unroll
    for (int i = 0; i < kTile; ++i) {
      double* const to = gram[first + i] + column;
      store(to, load(to) + sign * sums[i][0]);
      store(to + 2, load(to + 2) + sign * sums[i][1]);
    }
  }
}

/// An estimate, by inverse iteration, of the smallest eigenvalue of R'R.
double smallest_eigenvalue(ConstBlock triangle) {
  Vector probe = zeros(triangle.rows);
  Random random(0, Stream::kData);
  for (double& value : probe) value = random.uniform(-1, 1);
  double before = 0;
  for (int round = 0; round < 3; ++round) {
    before = length(probe.data(), probe.size());
    solve_upper_transposed(triangle, probe.data());
    solve_upper(triangle, probe.data());
  }
  return before / length(probe.data(), probe.size());
}

}  // namespace

Job<Done> add_gram(double sign, ConstBlock block, Block gram, double* scratch) {
  pack_panels(block, scratch);
  for (Index first = 0; first < gram.rows; first += kTile) {
    add_tiles(sign, scratch, block.rows, first, gram);
    if (first % (4 * kTile) == 0) co_yield {.work = 4 * kTile * block.from(0, first).cells()};
  }
  co_return {};
}

Job<bool> cholesky(Block matrix) {
  const Index height = std::clamp(padded(matrix.rows / 20), kCholeskyRows, 3 * kCholeskyRows);
  Vector scratch = zeros(matrix.rows > height ? height * padded(matrix.columns) : 0);
  for (Index start = 0; start < matrix.rows; start += height) {
    const Index end = std::min(start + height, matrix.rows);
    for (Index k = start; k < end; ++k) {
      const Block above = matrix.from(start, k).first(k - start, matrix.columns - k);
      double* const row = matrix[k] + k;
      add_rows(-1, above.data, above.stride, above, row);
      if (!(row[0] > 0)) co_return false;
      scale(1 / std::sqrt(row[0]), row, above.columns);
    }
    if (end == matrix.rows) break;
    co_await add_gram(-1, matrix.from(start, end).first(end - start, matrix.columns - end), matrix.from(end, end),
                      scratch.data());
  }
  co_return true;
}

Job<bool> accurate_cholesky(Block matrix) {
  if (!co_await cholesky(matrix)) co_return false;
  for (Index i = 0; i < matrix.rows; ++i) std::fill_n(matrix[i], i, 0);
  co_return smallest_eigenvalue(matrix) >= kSmallestEigenvalue;
}

}  // namespace reglab::linear
