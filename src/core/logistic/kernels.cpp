#include "core/logistic/kernels.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/base/simd.h"

namespace reglab::logistic {
namespace {

using linear::both;
using linear::kBand;
using linear::load;
using linear::Pair;
using linear::store;
using simd::held;
using Bits = std::uint64_t __attribute__((vector_size(16)));

/// e^-x for x >= 0, to the last digit or so. It levels off at e^-300, whose square is still a normal number.
class Decay {
 public:
  [[gnu::always_inline]] Pair operator()(Pair x) const {
    // e^-x = 2^n e^r. Adding 1.5 * 2^52 rounds to a whole number and leaves that number in the low bits.
    x = limit_ < x ? limit_ : x;
    const Pair shifted = round_ - x * log2_e_;
    const Pair n = shifted - round_;
    const Pair r = (-x - n * ln2_high_) - n * ln2_low_;
    // The Padé approximant of degree 6 is (even + odd) / (even - odd).
    const Pair r2 = r * r;
    const Pair even = terms_[0] + r2 * (terms_[2] + r2 * (terms_[4] + r2));
    const Pair odd = r * (terms_[1] + r2 * (terms_[3] + r2 * terms_[5]));
    return std::bit_cast<Pair>(std::bit_cast<Bits>((even + odd) / (even - odd)) +
                               (std::bit_cast<Bits>(shifted) << 52U));
  }

 private:
  Pair limit_ = both(held(300.0));
  Pair round_ = both(held(0x1.8p52));
  Pair log2_e_ = both(held(1.4426950408889634));
  /// ln 2 in two parts, of which the first multiplies by n exactly.
  Pair ln2_high_ = both(held(6.93147180369123816490e-01));
  Pair ln2_low_ = both(held(1.90821492927058770002e-10));
  Pair terms_[6] = {both(held(665280.0)), both(held(332640.0)), both(held(75600.0)),
                    both(held(10080.0)),  both(held(840.0)),    both(held(42.0))};
};

}  // namespace

void add_columns(linear::ConstBlock columns, std::span<const Index> features, const double* weights, double* to) {
  for (auto next = features.begin(); next != features.end();) {
    // The next band of columns that have a weight. A last band is filled up with weights of 0.
    const double* from[kBand];
    Pair factor[kBand];
#pragma unroll
    for (int k = 0; k < kBand; ++k) {
      while (next != features.end() && weights[*next] == 0) ++next;
      from[k] = columns[next == features.end() ? features.back() : *next];
      factor[k] = both(next == features.end() ? 0 : weights[*next++]);
    }
    for (Index row = 0; row < columns.columns; row += 4) {
#pragma unroll
      for (Index i = row; i != row + 4; i += 2) {
        store(to + i, load(to + i) + ((factor[0] * load(from[0] + i) + factor[1] * load(from[1] + i)) +
                                      (factor[2] * load(from[2] + i) + factor[3] * load(from[3] + i))));
      }
    }
  }
}

void add_products(double factor, linear::ConstBlock columns, std::span<const Index> features, const double* values,
                  double* to) {
  const Index count = std::ssize(features);
  for (Index first = 0; first < count; first += kBand) {
    const double* from[kBand];
#pragma unroll
    for (int k = 0; k < kBand; ++k) from[k] = columns[features[std::min(first + k, count - 1)]];
    Pair sums[kBand] = {};
    for (Index row = 0; row < columns.columns; row += 4) {
      const Pair low = load(values + row);
      const Pair high = load(values + row + 2);
#pragma unroll
      for (int k = 0; k < kBand; ++k) sums[k] += load(from[k] + row) * low + load(from[k] + row + 2) * high;
    }
#pragma unroll
    for (int k = 0; k < kBand; ++k) {
      if (first + k < count) to[features[first + k]] += factor * (sums[k][0] + sums[k][1]);
    }
  }
}

// With m = sign * log-odds and e = e^-|m|, a row's loss is max(-m, 0) + log(1 + e). One logarithm serves all the rows:
// `excess` is the product of their 1 + e, less 1 so that the smallest losses keep their digits.
RowSums score_rows(const double* log_odds, const double* signs, Index count, double* residuals, double* variances) {
  const Decay decay;
  const Pair one = both(held(1.0));
  Pair excess = {};
  Pair overshoot = {};
  Pair variance = {};
  for (Index i = 0; i < count; i += 2) {
    const Pair sign = load(signs + i);
    const Pair margin = sign * load(log_odds + i);
    const Pair size = __builtin_elementwise_abs(margin);
    const Pair e = decay(size) * (sign * sign);
    const Pair likelier = one / (one + e);
    const Pair other = e * likelier;
    store(residuals + i, sign * (margin < size ? likelier : other));
    store(variances + i, likelier * other);
    variance += likelier * other;
    overshoot += size - margin;
    excess = excess * (one + e) + e;
  }
  return {.loss = (overshoot[0] + overshoot[1]) / 2 + std::log1p(excess[0] * (1 + excess[1]) + excess[1]),
          .variance = variance[0] + variance[1]};
}

void weigh(const double* values, double shift, const double* factors, Index count, double* to) {
  for (Index i = 0; i < count; i += 2) store(to + i, load(factors + i) * (load(values + i) - shift));
}

}  // namespace reglab::logistic
