#pragma once

#include <cstring>

namespace reglab::linear {

/// Two doubles in one SIMD register, natively and in WebAssembly alike, so that both add in the same order.
using Pair = double __attribute__((vector_size(16)));

inline Pair load(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void store(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

inline Pair both(double value) { return Pair{value, value}; }

}  // namespace reglab::linear
