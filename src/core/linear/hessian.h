#pragma once

#include <vector>

#include "core/linear/kernels.h"

namespace reglab::linear {

/// Solves with A'A + ridge * I for a changing set of active columns of A. It factorises that matrix, or A A' + ridge *
/// I where that is the smaller, and keeps the products from one set to the next.
class Hessian {
 public:
  /// Each row of `columns` is a column of A. It must outlive this.
  explicit Hessian(ConstBlock columns);

  /// False if rounding has left the matrix singular.
  Job<bool> factorize(const std::vector<Index>& active, double ridge);
  /// Replaces one value for each of the same active columns by the solution.
  void solve(const std::vector<Index>& active, double* values) const;

 private:
  Job<Done> update_inner_products(const std::vector<Index>& active);
  Job<Done> update_outer_products(const std::vector<Index>& active);
  [[nodiscard]] bool wide(const std::vector<Index>& active) const { return std::ssize(active) > columns_.columns; }

  ConstBlock columns_;
  double ridge_ = 0;
  RowMatrix factor_;

  /// The products of the features in `cached_`; `slots_` says where each feature is, or -1.
  RowMatrix inner_;
  std::vector<Index> cached_;
  std::vector<Index> slots_;

  /// The upper triangle of the sum of a a' over the features that are 1 in `summed_`.
  RowMatrix outer_;
  Vector summed_;
};

}  // namespace reglab::linear
