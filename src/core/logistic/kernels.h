#pragma once

// The loops of one pass over a Design. Each takes a stretch of its rows, of a `padded` length. They use only operations
// that IEEE 754 rounds exactly, so every browser computes the same bits.

#include <span>

#include "core/linear/kernels.h"

namespace reglab::logistic {

/// `score_rows` takes at most this many, so that a product of as many factors of up to 2 cannot overflow.
constexpr Index kRowsPerPass = 512;

/// to += the sum of weights[j] * columns[j], over these features.
void add_columns(linear::ConstBlock columns, std::span<const Index> features, const double* weights, double* to);
/// to[j] += factor * the dot product of columns[j] and `values`, for each of these features.
void add_products(double factor, linear::ConstBlock columns, std::span<const Index> features, const double* values,
                  double* to);

struct RowSums {
  double loss = 0;
  double variance = 0;
};

/// From each row's log-odds and sign, finds its residual y - p and its variance p (1 - p). A row of sign 0 adds
/// nothing.
RowSums score_rows(const double* log_odds, const double* signs, Index count, double* residuals, double* variances);

/// to = factors * (values - shift)
void weigh(const double* values, double shift, const double* factors, Index count, double* to);

}  // namespace reglab::logistic
