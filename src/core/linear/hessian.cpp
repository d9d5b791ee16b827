#include "core/linear/hessian.h"

#include <algorithm>
#include <cmath>

#include "core/linear/gram.h"

namespace reglab::linear {
namespace {

/// A new factor costs about as much as one update for every this many of its rows.
constexpr Index kRowsPerUpdate = 14;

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

Hessian::Hessian(ConstBlock columns)
    : columns_(columns), scratch_(zeros(most_narrow())), slots_(columns.rows, -1), summed_(zeros(columns.rows)) {
  const Index side = std::min(columns.rows, columns.columns);
  const Index capacity = std::min(columns.rows, side + side / 4);
  inner_.resize(padded(capacity), padded(capacity));
}

Job<Done> Hessian::add_products(double sign, const std::vector<Index>& features, Block gram) {
  const Index terms = wide() ? std::ssize(features) : columns_.columns;
  RowMatrix rows = zeros(std::min(kBlockRows, terms), padded(gram.rows));
  Vector panels = zeros(rows.size());
  const bool outer = wide();
  for (Index start = 0; start < terms; start += kBlockRows) {
    const Block block = view(rows).first(std::min(kBlockRows, terms - start), gram.rows);
    for (Index i = 0; i < block.rows; ++i) {
      for (Index j = 0; j < block.columns; ++j) {
        block[i][j] = outer ? columns_[features[start + i]][j] : columns_[features[j]][start + i];
      }
    }
    co_await add_gram(sign, block, gram, panels.data());
  }
  co_return {};
}

Job<Done> Hessian::update_inner_products(const std::vector<Index>& active) {
  const Index count = std::ssize(active);
  const Block products = view(inner_);
  const auto missing = std::ranges::count_if(active, [&](Index feature) { return slots_[feature] < 0; });
  // Many products are quicker to find all together.
  const bool afresh = std::ssize(cached_) + missing > products.rows || missing > kRowsPerUpdate + count / 4;
  if (afresh) {
    cached_.clear();
    std::ranges::fill(slots_, -1);
    std::fill_n(products.data, padded(count) * products.stride, 0);
    co_await add_products(1, active, products.first(count, count));
  }
  for (const Index feature : active) {
    if (slots_[feature] >= 0) continue;
    const Index slot = slots_[feature] = std::ssize(cached_);
    cached_.push_back(feature);
    for (Index i = 0; i <= slot; ++i) {
      if (!afresh) products[i][slot] = dot(columns_[feature], columns_[cached_[i]], columns_.columns);
      products[slot][i] = products[i][slot];
    }
    co_yield {.work = 2.0 * slot * (afresh ? 8 : columns_.columns)};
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
  if (wide()) {
    if (outer_.size() == 0) outer_ = zeros(padded(count), padded(count));
    Vector changes = std::exchange(summed_, zeros(columns_.rows));
    for (const Index feature : members_) changes[feature] -= summed_[feature] = 1;
    for (int sign = 1; sign >= -1; sign -= 2) {
      std::vector<Index> features;
      for (Index j = 0; j < columns_.rows; ++j) {
        if (changes[j] == -sign) features.push_back(j);
      }
      co_await add_products(sign, features, view(outer_).first(count, count));
    }
  } else {
    co_await update_inner_products(members_);
  }
  for (Index i = 0; i < count; ++i) {
    if (wide()) {
      std::copy_n(&outer_(i, i), count - i, matrix[i] + i);
    } else {
      const double* const products = view(inner_)[slots_[members_[i]]];
      for (Index j = i; j < count; ++j) matrix[i][j] = products[slots_[members_[j]]];
    }
    matrix[i][i] += ridge_;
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
  v[count] = std::sqrt(v[count] + ridge_ - dot(v, v, count));
  for (Index i = 0; i <= count; ++i) factor_(i, count) = v[i];
  return v[count] > 0;
}

bool Hessian::leave(Index feature) {
  double* const v = scratch_.data();
  const Block before = factor();
  const bool was_wide = wide();
  const Index position = std::ranges::find(members_, feature) - members_.begin();
  members_.erase(members_.begin() + position);
  if (was_wide) {
    std::copy_n(columns_[feature], before.rows, v);
    return add_square(-1, v, before);
  }
  std::copy(before[position] + position + 1, before[position] + before.rows, v);
  for (Index i = 0; i + 1 < before.rows; ++i) {
    const double* const from = before[i < position ? i : i + 1];
    const Index first = std::max(i, position);
    std::copy(from + first + 1, from + before.rows, before[i] + first);
  }
  return add_square(1, v, factor().from(position, position));
}

Job<bool> Hessian::prepare(const std::vector<Index>& active, double ridge) {
  // 1 for a feature that enters, and -1 for one that leaves.
  Vector moves = zeros(columns_.rows);
  for (const Index feature : active) moves[feature] = 1;
  for (const Index feature : members_) moves[feature] -= 1;
  const Index count = std::ssize(active);
  factored_ = factored_ && ridge == ridge_ && wide() == (count > most_narrow()) &&
              (wide() || count <= factor_.rows()) &&
              dot(moves.data(), moves.data(), moves.size()) * kRowsPerUpdate <= side();
  ridge_ = ridge;
  if (factored_ && !wide()) co_await update_inner_products(active);
  // In this order the set never crosses from wide to narrow or back on the way.
  for (int pass = 0, move = wide() ? 1 : -1; pass < 2; ++pass, move = -move) {
    for (Index feature = 0; factored_ && feature < columns_.rows; ++feature) {
      if (moves[feature] != move) continue;
      factored_ = move > 0 ? enter(feature) : leave(feature);
      co_yield {.work = 3 * factor().cells()};
    }
  }
  if (!factored_) {
    members_.clear();
    for (const Index feature : active) members_.push_back(feature);
    factored_ = co_await factorize();
  }
  co_return factored_;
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

// The size of the matrix, less the ridge times the trace of its inverse, which is the sum of the squares in R^-1.
double Hessian::degrees_of_freedom() {
  double* const row = scratch_.data();
  double sum = 0;
  for (Index i = 0; i < side(); ++i) {
    const Block rest = factor().from(i, i);
    std::fill_n(row, rest.rows, 0);
    row[0] = std::sqrt(ridge_);
    solve_upper_transposed(rest, row);
    sum += 1 - dot(row, row, rest.rows);
  }
  return std::max(sum, 0.0);
}

}  // namespace reglab::linear
