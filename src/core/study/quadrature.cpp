#include "core/study/quadrature.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace reglab {
namespace {

/// The nodes are the roots of a Legendre polynomial, found by Newton's method.
std::array<Node, kNodes> find_nodes() {
  std::array<Node, kNodes> nodes{};
  for (int index = 0; index < kNodes; ++index) {
    double root = std::cos(std::numbers::pi * (index + 0.75) / (kNodes + 0.5));
    double slope = 0;
    for (int step = 0; step < 6; ++step) {
      double previous = 1;
      double value = root;
      for (int order = 2; order <= kNodes; ++order) {
        previous = std::exchange(value, ((2 * order - 1) * root * value - (order - 1) * previous) / order);
      }
      slope = kNodes * (root * value - previous) / (root * root - 1);
      root -= value / slope;
    }
    nodes[index] = {(1 + root) / 2, 1 / ((1 - root * root) * slope * slope)};
  }
  return nodes;
}

}  // namespace

const std::array<Node, kNodes>& quadrature() {
  static const std::array<Node, kNodes> kRule = find_nodes();
  return kRule;
}

}  // namespace reglab
