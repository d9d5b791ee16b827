#pragma once

#include <array>

namespace reglab {

/// Enough to integrate a polynomial of degree 39 exactly: the square of any fit, and sin 2πx to rounding.
inline constexpr int kNodes = 20;

struct Node {
  double x;
  double weight;
};

/// Gauss-Legendre quadrature on [0, 1], from the largest x down: the integral of f is the sum of weight * f(x).
const std::array<Node, kNodes>& quadrature();

}  // namespace reglab
