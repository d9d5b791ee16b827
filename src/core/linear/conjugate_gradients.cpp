#include "core/linear/conjugate_gradients.h"

#include <cmath>

namespace reglab::linear {

ConjugateGradients::ConjugateGradients(const Vector& b)
    : solution(zeros(b.size())), residual(b), direction(b), image(b), squares_(dot(b.data(), b.data(), b.size())) {}

void ConjugateGradients::step() {
  const Index count = solution.size();
  const double distance = squares_ / dot(direction.data(), image.data(), count);
  add_scaled(distance, direction.data(), solution.data(), count);
  add_scaled(-distance, image.data(), residual.data(), count);
  const double before = std::exchange(squares_, dot(residual.data(), residual.data(), count));
  scale(squares_ / before, direction.data(), count);
  add_scaled(1, residual.data(), direction.data(), count);
  left *= std::sqrt(squares_ / before);
}

}  // namespace reglab::linear
