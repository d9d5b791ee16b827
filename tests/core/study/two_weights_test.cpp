#include "core/study/two_weights.h"

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/linear/solver.h"

namespace reglab {
namespace {

TEST(TwoWeights, ItsRowsHaveTheErrorThatItsContoursShow) {
  Random random(1, Stream::kData);
  for (int trial = 0; trial < 50; ++trial) {
    const TwoWeights surface{{random.normal(), random.normal()}, random.uniform(-0.95, 0.95)};
    const TwoWeights::Pair weights{random.normal(), random.normal()};
    LinearModel model{0, Vector(2)};
    for (const int which : {0, 1}) model.weights[which] = weights[which];
    EXPECT_NEAR(model.mean_squared_error(surface.x(), surface.y()), TwoWeights::kLeastError + surface.excess(weights),
                1e-12);
  }
}

TEST(TwoWeights, L1GivesAZeroInsideEachStripAndNoneJustOutside) {
  Random random(2, Stream::kData);
  for (int trial = 0; trial < 100; ++trial) {
    const double correlation = random.uniform(-0.95, 0.95);
    const double lambda = random.uniform(0.1, 3);
    const TwoWeights::Pair signs{random.below(2) == 0 ? 1.0 : -1, random.below(2) == 0 ? 1.0 : -1};
    const int along = trial % 2;
    const int across = 1 - along;
    for (const double outward : {-1e-4, 1e-4}) {
      TwoWeights surface{.correlation = correlation};
      surface.optimum = surface.zero_corner(lambda, signs);
      surface.optimum[along] += signs[along];
      surface.optimum[across] += signs[across] * outward;
      const Vector weights = Solver(Problem(surface.x(), surface.y())).at({PenaltyKind::kL1, lambda}).weights;
      EXPECT_NE(weights[along], 0);
      EXPECT_EQ(weights[across] == 0, outward < 0);
    }
  }
}

}  // namespace
}  // namespace reglab
