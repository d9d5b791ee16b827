#include "core/linear/hessian.h"

#include <algorithm>

#include "core/linear/gram.h"

namespace reglab::linear {

Hessian::Hessian(ConstBlock columns) : columns_(columns), slots_(columns.rows, -1), summed_(zeros(columns.rows)) {
  const Index side = std::min(columns.rows, columns.columns);
  const Index capacity = std::min(columns.rows, side + side / 4);
  inner_.resize(capacity, capacity);
}

Job<Done> Hessian::update_inner_products(const std::vector<Index>& active) {
  const auto missing = std::ranges::count_if(active, [&](Index feature) { return slots_[feature] < 0; });
  if (std::ssize(cached_) + missing > inner_.rows()) {
    cached_.clear();
    std::ranges::fill(slots_, -1);
  }
  for (const Index feature : active) {
    if (slots_[feature] >= 0) continue;
    const Index slot = slots_[feature] = std::ssize(cached_);
    cached_.push_back(feature);
    for (Index i = 0; i <= slot; ++i) {
      inner_(slot, i) = inner_(i, slot) = dot(columns_[feature], columns_[cached_[i]], columns_.columns);
    }
    co_yield {.work = 2.0 * slot * columns_.columns};
  }
  co_return {};
}

Job<Done> Hessian::update_outer_products(const std::vector<Index>& active) {
  const Index side = columns_.columns;
  if (outer_.size() == 0) outer_ = zeros(side, side);
  Vector wanted = zeros(columns_.rows);
  for (const Index feature : active) wanted[feature] = 1;
  for (Index feature = 0; feature < columns_.rows; ++feature) {
    const double change = wanted[feature] - std::exchange(summed_[feature], wanted[feature]);
    if (change == 0) continue;
    const double* const column = columns_[feature];
    for (Index i = 0; i < side; ++i) add_scaled(change * column[i], column + i, &outer_(i, i), side - i);
    co_yield {.work = 2.0 * side * side};
  }
  co_return {};
}

Job<bool> Hessian::factorize(const std::vector<Index>& active, double ridge) {
  ridge_ = ridge;
  const Index side = std::min(std::ssize(active), columns_.columns);
  if (factor_.rows() < side) factor_ = zeros(padded(side + side / 8), padded(side + side / 8));
  const Block factor = view(factor_).first(side, side);
  Job<Done> update = wide(active) ? update_outer_products(active) : update_inner_products(active);
  co_await update;
  for (Index i = 0; i < side; ++i) {
    if (wide(active)) {
      std::copy_n(&outer_(i, i), side - i, factor[i] + i);
    } else {
      const double* const products = view(inner_)[slots_[active[i]]];
      for (Index j = i; j < side; ++j) factor[i][j] = products[slots_[active[j]]];
    }
    factor[i][i] += ridge;
    if (i % 64 == 63) co_yield {.work = 256.0 * side};
  }
  co_return co_await cholesky(factor);
}

void Hessian::solve(const std::vector<Index>& active, double* values) const {
  const Index count = std::ssize(active);
  const Index side = std::min(count, columns_.columns);
  const auto solve_factor = [&](double* right) {
    solve_upper_transposed(view(factor_).first(side, side), right);
    solve_upper(view(factor_).first(side, side), right);
  };
  if (!wide(active)) return solve_factor(values);
  // Woodbury: (A'A + ridge)^-1 = (I - A'(A A' + ridge)^-1 A) / ridge.
  Vector image = zeros(side);
  for (Index i = 0; i < count; ++i) add_scaled(values[i], columns_[active[i]], image.data(), side);
  solve_factor(image.data());
  for (Index i = 0; i < count; ++i) values[i] = (values[i] - dot(columns_[active[i]], image.data(), side)) / ridge_;
}

}  // namespace reglab::linear
