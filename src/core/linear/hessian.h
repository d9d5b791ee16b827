#pragma once

#include <vector>

#include "core/linear/kernels.h"

namespace reglab::linear {

/// Solves with A'A + ridge * I for a changing set of active columns of A. It factorises that matrix, or A A' + ridge *
/// I where that is clearly the smaller. It keeps the products from one set to the next, and while the ridge stays the
/// same it updates the factor as columns come and go.
class Hessian {
 public:
  /// Each row of `columns` is a column of A. It must outlive this. The diagonal of A'A grows by the share `damping`.
  explicit Hessian(ConstBlock columns, double damping = 0);

  /// False if rounding has left the matrix singular. With `roughly`, it may keep a factor with a somewhat larger ridge.
  Job<bool> prepare(const std::vector<Index>& active, double ridge, bool roughly = false);
  /// That of the factor.
  [[nodiscard]] double ridge() const { return ridge_; }
  /// Whether every active column stands clear of the span of those before it.
  [[nodiscard]] bool is_well_conditioned();
  /// How many active columns have this share of their square outside that span.
  [[nodiscard]] Index count_independent(double share);
  /// Replaces one value for each of `members` by the solution.
  void solve(double* values);
  /// The sum of s^2 / (s^2 + ridge) over the singular values s of the active columns.
  [[nodiscard]] double degrees_of_freedom();

  /// The active columns, in the order that `solve` takes them.
  [[nodiscard]] const std::vector<Index>& members() const { return members_; }

 private:
  /// The margin keeps a nearly square A from changing form at every step.
  [[nodiscard]] Index most_narrow() const { return columns_.columns + columns_.columns / 16; }
  [[nodiscard]] bool wide() const { return std::ssize(members_) > most_narrow(); }
  [[nodiscard]] Index side() const { return wide() ? columns_.columns : std::ssize(members_); }
  [[nodiscard]] Block factor() { return view(factor_).first(side(), side()); }

  Job<Done> update_outer_products();
  Job<Done> update_inner_products(const std::vector<Index>& active);
  Job<bool> factorize();
  Job<bool> update(const std::vector<Index>& active);
  bool enter(Index feature);
  Job<bool> leave(const Vector& moves);

  ConstBlock columns_;
  double damping_;
  double ridge_ = 0;
  std::vector<Index> members_;

  RowMatrix factor_;
  bool factored_ = false;
  Vector scratch_;

  /// The products of the features in `cached_`; `slots_` says where each feature is, or -1.
  RowMatrix inner_;
  std::vector<Index> cached_;
  std::vector<Index> slots_;

  /// The upper triangle of the sum of a a' over the features that are 1 in `summed_`.
  RowMatrix outer_;
  Vector summed_;
};

}  // namespace reglab::linear
