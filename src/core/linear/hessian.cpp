#include "core/linear/hessian.h"

#include <algorithm>
#include <cmath>

#include "core/linear/gram.h"

namespace reglab::linear {
namespace {

/// A new factor costs about as much as one update for every this many of its rows.
constexpr Index kRowsPerUpdate = 14;
/// How many times too large the ridge of a rough factor may be.
constexpr double kRoughestRidge = 3;
/// The share of a column's square that must be its own.
constexpr double kSmallestPivot = 1e-6;

/// Turns R into the factor of R'R + sign * v v', and uses up v. False if that is not positive definite.
bool add_square(double sign, double* v, Block triangle) {
  for (Index i = 0; i < triangle.rows; ++i) {
    double* const row = triangle[i] + i;
    const double radius = std::sqrt(row[0] * row[0] + sign * v[i] * v[i]);
    if (!(radius > 0)) return false;
    rotate(row[0] / radius, v[i] / radius, row, v + i, triangle.rows - i, sign);
  }
  return true;
}

}  // namespace

Hessian::Hessian(ConstBlock columns, double damping)
    : columns_(columns),
      damping_(damping),
      scratch_(zeros(most_narrow())),
      slots_(columns.rows, -1),
      summed_(zeros(columns.rows)) {
  const Index side = std::min(columns.rows, columns.columns);
  const Index capacity = std::min(columns.rows, side + side / 4);
  inner_.resize(capacity + kTile, padded(capacity + 1));
}

Job<Done> Hessian::update_outer_products() {
  const Index count = side();
  if (outer_.size() == 0) outer_ = zeros(padded(count), padded(count));
  Vector changes = std::exchange(summed_, zeros(columns_.rows));
  for (const Index feature : members_) changes[feature] -= summed_[feature] = 1;
  const Index height = std::min(kBlockRows, columns_.rows);
  RowMatrix rows(2 * height, padded(count));
  for (int sign = 1; sign >= -1; sign -= 2) {
    Block block = view(rows).first(0, count);
    for (Index j = 0; j < columns_.rows; ++j) {
      if (changes[j] == -sign) {
        std::fill(std::copy_n(columns_[j], count, block[block.rows]), block[block.rows + 1], 0);
        ++block.rows;
      }
      if (block.rows < (j + 1 == columns_.rows ? 1 : height)) continue;
      co_await add_gram(sign, block, view(outer_).first(count, count), block[height]);
      block.rows = 0;
    }
  }
  co_return {};
}

Job<Done> Hessian::update_inner_products(const std::vector<Index>& active) {
  const Block products = view(inner_);
  const auto missing = std::ranges::count_if(active, [&](Index feature) { return slots_[feature] < 0; });
  if (std::ssize(cached_) + missing + kTile > products.rows) {
    cached_.clear();
    std::ranges::fill(slots_, -1);
  }
  Index first = std::ssize(cached_);
  for (const Index feature : active) {
    if (slots_[feature] >= 0) continue;
    slots_[feature] = std::ssize(cached_);
    cached_.push_back(feature);
  }
  const Index last = std::ssize(cached_) - 1;
  const auto column = [&](Index slot) { return columns_[cached_[std::min(slot, last)]]; };
  for (; first <= last; first += kTile) {
    const double* const tile[] = {column(first), column(first + 1), column(first + 2), column(first + 3)};
    Index height = 0;
    for (const double* const values : tile) height = std::max(height, without_last_zeros(values, columns_.columns));
    const Index end = std::min(first + kTile, last + 1);
    for (Index slot = 0; slot < end; slot += 2) {
      find_products(tile, {column(slot), column(slot + 1)}, height, products.from(first, slot));
    }
    for (Index slot = 0; slot < first; ++slot) {
      for (Index i = first; i < end; ++i) products[slot][i] = products[i][slot];
    }
    co_yield {.work = 2.0 * kTile * end * height};
  }
  co_return {};
}

Job<bool> Hessian::factorize() {
  const Index count = side();
  if (factor_.rows() < count) {
    const Index room = padded(std::min(count + count / 4 + kTile, most_narrow()));
    factor_ = zeros(room, room);
  }
  const Block matrix = factor();
  co_await (wide() ? update_outer_products() : update_inner_products(members_));
  std::vector<Index> order = members_;
  for (Index& slot : order) slot = slots_[slot];
  for (Index i = 0; i < count; ++i) {
    if (wide()) {
      std::copy_n(&outer_(i, i), count - i, matrix[i] + i);
    } else {
      gather(view(inner_)[order[i]], order, i, matrix[i]);
    }
    matrix[i][i] += ridge_ + damping_ * matrix[i][i];
    if (i % 64 == 63) co_yield {.work = 256.0 * count};
  }
  co_return co_await cholesky(matrix);
}

bool Hessian::enter(Index feature) {
  double* const v = scratch_.data();
  const Index count = side();
  members_.push_back(feature);
  if (wide()) {
    std::copy_n(columns_[feature], count, v);
    return add_square(1, v, factor());
  }
  for (Index i = 0; i <= count; ++i) v[i] = inner_(slots_[feature], slots_[members_[i]]);
  solve_upper_transposed(factor().first(count, count), v);
  v[count] = std::sqrt(v[count] * (1 + damping_) + ridge_ - dot(v, v, count));
  for (Index i = 0; i <= count; ++i) factor_(i, count) = v[i];
  return v[count] > 0;
}

// Takes out the members whose move is -1. A narrow factor folds each one's row into the rows below, and then closes all
// the gaps in one pass.
Job<bool> Hessian::leave(const Vector& moves) {
  const Block before = factor();
  const bool was_wide = wide();
  std::vector<Index> kept;
  for (Index i = 0; i < std::ssize(members_); ++i) {
    const Index feature = members_[i];
    if (moves[feature] >= 0) {
      members_[kept.size()] = feature;
      kept.push_back(i);
      continue;
    }
    if (was_wide) std::copy_n(columns_[feature], before.rows, scratch_.data());
    const Block rest = was_wide ? before : before.from(i + 1, i + 1);
    if (!add_square(was_wide ? -1 : 1, was_wide ? scratch_.data() : before[i] + i + 1, rest)) co_return false;
    co_yield {.work = 3 * rest.cells()};
  }
  members_.resize(kept.size());
  Index gap = 0;
  while (gap < std::ssize(kept) && kept[gap] == gap) ++gap;
  for (Index i = 0; i < std::ssize(kept) && !was_wide; ++i) {
    gather(before[kept[i]], kept, std::max(i, gap), before[i]);
    if (i % 256 == 255) co_yield {.work = 1024.0 * (before.rows - gap)};
  }
  co_return true;
}

Job<bool> Hessian::prepare(const std::vector<Index>& active, double ridge, bool roughly) {
  const Index count = std::ssize(active);
  const bool near = ridge == ridge_ || (roughly && !wide() && ridge < ridge_ && ridge_ <= kRoughestRidge * ridge);
  factored_ = factored_ && near && wide() == (count > most_narrow()) && (wide() || count <= factor_.rows());
  if (factored_) factored_ = co_await update(active);
  if (!factored_ && (ridge > 0 || count <= columns_.columns)) {
    ridge_ = ridge;
    members_ = active;
    factored_ = co_await factorize();
  }
  co_return factored_;
}

// False if a new factor would be quicker, or is needed.
Job<bool> Hessian::update(const std::vector<Index>& active) {
  // 1 for a feature that enters, and -1 for one that leaves.
  Vector moves = zeros(columns_.rows);
  for (const Index feature : active) moves[feature] = 1;
  for (const Index feature : members_) moves[feature] -= 1;
  if (dot(moves.data(), moves.data(), moves.size()) * kRowsPerUpdate > side()) co_return false;
  if (!wide()) co_await update_inner_products(active);
  // In this order the set never crosses from wide to narrow or back on the way.
  const bool was_wide = wide();
  if (!was_wide && !co_await leave(moves)) co_return false;
  for (const Index feature : active) {
    if (moves[feature] <= 0) continue;
    if (!enter(feature)) co_return false;
    co_yield {.work = 3 * factor().cells()};
  }
  co_return !was_wide || co_await leave(moves);
}

bool Hessian::is_well_conditioned() { return count_independent(kSmallestPivot) == std::ssize(members_); }

Index Hessian::count_independent(double share) {
  Index count = 0;
  for (Index i = 0; const Index feature : members_) {
    const double pivot = factor_(i, i);
    if (pivot * pivot >= share * inner_(slots_[feature], slots_[feature])) ++count;
    ++i;
  }
  return count;
}

void Hessian::solve(double* values) {
  const Index count = side();
  double* const right = wide() ? scratch_.data() : values;
  // Woodbury: (A'A + ridge)^-1 = (I - A'(A A' + ridge)^-1 A) / ridge.
  const Index widened = wide() ? std::ssize(members_) : 0;
  if (wide()) std::fill_n(right, count, 0);
  for (Index i = 0; i < widened; ++i) add_scaled(values[i], columns_[members_[i]], right, count);
  solve_upper_transposed(factor(), right);
  solve_upper(factor(), right);
  for (Index i = 0; i < widened; ++i) values[i] = (values[i] - dot(columns_[members_[i]], right, count)) / ridge_;
}

double Hessian::degrees_of_freedom() { return std::max(side() - inverse_trace(factor(), ridge_).finish(), 0.0); }

}  // namespace reglab::linear
