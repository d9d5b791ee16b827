#include "core/study/learning_curve.h"

#include <cmath>
#include <utility>
#include <vector>

#include "core/data/sine_data.h"
#include "core/study/quadrature.h"

namespace reglab {

// In polynomials q_k that are orthonormal on the points, the fit is the sum of (q_k . y) q_k(x), and the noise on each
// of those coefficients is independent. So each q_k adds noise^2 * q_k(x)^2 to the variance, and takes noise^2 from the
// sum of squared residuals. On evenly spaced points the q_k are Gram's polynomials, which have a recurrence.
ExpectedErrors expected_errors(int count, int degree, double noise) {
  // The training points, and then the quadrature's nodes.
  struct Place {
    double x;
    /// The truth less the mean fit so far.
    double miss;
    double polynomial;
    double previous = 0;
  };
  std::vector<Place> places;
  for (int index = 0; index < count + kNodes; ++index) {
    const double x = index < count ? (index + 0.5) / count : quadrature()[index - count].x;
    places.push_back({x, sine_truth(x), 1 / std::sqrt(count)});
  }
  const auto coupling = [&](double k) {
    return k * std::sqrt((1.0 * count * count - k * k) / (4 * k * k - 1)) / (2 * count);
  };

  ExpectedErrors errors{.training = noise * noise * (count - degree - 1) / count, .test = {.noise = noise * noise}};
  for (int k = 0; k <= degree; ++k) {
    double coefficient = 0;
    for (int row = 0; row < count; ++row) coefficient += places[row].polynomial * places[row].miss;
    for (int node = 0; node < kNodes; ++node) {
      const double polynomial = places[count + node].polynomial;
      errors.test.variance += quadrature()[node].weight * errors.test.noise * polynomial * polynomial;
    }
    const double back = k == 0 ? 0 : coupling(k);
    const double forward = k == degree ? 1 : coupling(k + 1);
    for (Place& place : places) {
      place.miss -= coefficient * place.polynomial;
      const double next = ((place.x - 0.5) * place.polynomial - back * place.previous) / forward;
      place.previous = std::exchange(place.polynomial, next);
    }
  }
  for (int index = 0; index < count + kNodes; ++index) {
    const double square = places[index].miss * places[index].miss;
    if (index < count) {
      errors.training += square / count;
    } else {
      errors.test.squared_bias += quadrature()[index - count].weight * square;
    }
  }
  return errors;
}

double error_on_new_points(const LinearModel& model, double noise) {
  double error = noise * noise;
  for (const auto [x, weight] : quadrature()) {
    const double miss = sine_prediction(model, x) - sine_truth(x);
    error += weight * miss * miss;
  }
  return error;
}

}  // namespace reglab
