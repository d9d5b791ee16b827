#include "core/network/augmentation.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/data/digits.h"
#include "core/data/handwriting.h"
#include "core/network/network.h"

namespace reglab {
namespace {

using Picture = std::vector<float>;

float at(const Picture& picture, int x, int y) {
  return x < 0 || y < 0 || x >= kDigitSide || y >= kDigitSide ? 0 : picture[y * kDigitSide + x];
}

double ink_in(const Picture& picture) { return std::accumulate(picture.begin(), picture.end(), 0.0); }

Picture speckled(int seed) {
  Random random(seed, Stream::kData);
  Picture picture(kDigitPixels);
  for (float& pixel : picture) pixel = static_cast<float>(random.uniform());
  return picture;
}

Picture altered(const Picture& picture, const Alteration& alteration) {
  Picture result(kDigitPixels);
  alter(picture, alteration, result);
  return result;
}

template <typename Expected>
void expect_pixels(const Picture& picture, Expected expected) {
  for (int pixel = 0; pixel < kDigitPixels; ++pixel) {
    ASSERT_NEAR(picture[pixel], expected(pixel % kDigitSide, pixel / kDigitSide), 2e-5) << pixel;
  }
}

std::shared_ptr<const Examples> speckled_examples() {
  Examples examples{kDigitPixels};
  for (int row = 0; row < 6; ++row) {
    for (const float pixel : speckled(row)) examples.inputs.push_back(pixel);
    examples.targets.push_back(static_cast<float>(row % 2));
  }
  return std::make_shared<const Examples>(std::move(examples));
}

const NetworkOptions kOptions{.layers = {kDigitPixels, 4, 2}, .loss = Loss::kCrossEntropy, .batch_size = 4, .seed = 5};
constexpr Strengths kAugmented{.shift = 2, .rotation = 20};

TEST(Augmentation, AWholeShiftMovesEveryPixelAndBringsInBlanks) {
  const Picture picture = speckled(1);
  EXPECT_EQ(altered(picture, {}), picture);
  expect_pixels(altered(picture, {.right = 3, .down = -2}), [&](int x, int y) { return at(picture, x - 3, y + 2); });
  EXPECT_EQ(ink_in(altered(picture, {.right = -500, .down = 500})), 0);
}

TEST(Augmentation, AFractionalShiftSharesAPixelAmongFour) {
  Picture dot(kDigitPixels);
  dot[5 * kDigitSide + 10] = 1;
  const Picture moved = altered(dot, {.right = 0.25, .down = 0.5});
  for (const int y : {5, 6}) {
    EXPECT_EQ(at(moved, 10, y), 0.375);
    EXPECT_EQ(at(moved, 11, y), 0.125);
  }
  EXPECT_EQ(ink_in(moved), 1);
}

TEST(Augmentation, AQuarterTurnTakesTheLeftEdgeToTheTopAndComesBeforeTheShift) {
  const Picture picture = speckled(2);
  expect_pixels(altered(picture, {.degrees_clockwise = 90}), [&](int x, int y) { return at(picture, y, 27 - x); });
  expect_pixels(altered(picture, {.right = 4, .degrees_clockwise = 180}),
                [&](int x, int y) { return at(picture, 31 - x, 27 - y); });
}

TEST(Augmentation, ATurnOfThirtyDegreesTurnsARampsSlope) {
  // Bilinear interpolation is exact on a ramp. This one rises to the right, so afterwards along (cos 30°, sin 30°).
  Picture ramp(kDigitPixels);
  for (int pixel = 0; pixel < kDigitPixels; ++pixel) ramp[pixel] = static_cast<float>(pixel % kDigitSide - 13.5);
  const Picture turned = altered(ramp, {.degrees_clockwise = 30});
  for (int pixel = 0; pixel < 16 * 16; ++pixel) {
    const int x = 6 + pixel % 16;
    const int y = 6 + pixel / 16;
    EXPECT_NEAR(at(turned, x, y), (x - 13.5) * std::numbers::sqrt3 / 2 + (y - 13.5) / 2, 1e-5);
  }
}

TEST(Augmentation, DrawsAreUniformWithinTheirStrengths) {
  constexpr int kDraws = 4000;
  for (const auto& [member, most] :
       {std::pair{&Alteration::right, 2.0}, {&Alteration::down, 2.0}, {&Alteration::degrees_clockwise, 20.0}}) {
    double sum = 0;
    double squares = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      const double fraction = alteration_of(kAugmented, 9, draw / 50, draw % 50).*member / most;
      ASSERT_LE(std::abs(fraction), 1);
      sum += fraction;
      squares += fraction * fraction;
    }
    // Four standard errors of each mean.
    EXPECT_NEAR(sum / kDraws, 0, 0.037);
    EXPECT_NEAR(squares / kDraws, 1.0 / 3, 0.019);
  }
}

TEST(Augmentation, DrawsAreFrozenBecauseLinksDependOnThem) {
  Random random(9, Stream{7}, 3 * (1ULL << 32) + 11);
  const Alteration drawn = alteration_of(kAugmented, 9, 3, 11);
  EXPECT_EQ(drawn.right, 4 * random.uniform() - 2);
  EXPECT_EQ(drawn.down, 4 * random.uniform() - 2);
  EXPECT_EQ(drawn.degrees_clockwise, 40 * random.uniform() - 20);
}

TEST(Augmentation, EachStepTrainsOnTheBatchThatItShowed) {
  Network network(kOptions, speckled_examples());
  network.set_strengths(kAugmented);
  // Two epochs, each with a short last batch.
  for (int step = 0; step < 4; ++step) {
    const Examples batch = network.next_batch(kAugmented);
    EXPECT_NE(batch.inputs, network.next_batch({}).inputs);
    Network plain(kOptions, std::make_shared<const Examples>(batch));
    plain.set_parameters(network.parameters());
    EXPECT_EQ(plain.train(1), network.train(1));
    EXPECT_TRUE(plain.parameters() == network.parameters());
  }
}

TEST(Augmentation, LeavesTheOrderOfTheRowsAlone) {
  Network plain(kOptions, speckled_examples());
  Network twin = plain;
  twin.set_strengths(kAugmented);
  for (Network* network : {&plain, &twin}) network->train(5);
  EXPECT_EQ(twin.next_batch({}).inputs, plain.next_batch({}).inputs);
}

TEST(Augmentation, RefusesInputsThatAreNotDigits) {
  Network network({.layers = {2, 1}, .strengths = kAugmented},
                  std::make_shared<const Examples>(Examples{2, {1, 2}, {3}}));
  EXPECT_THROW(network.train(1), Error);
}

TEST(Handwriting, ALineIsTwoAndAHalfPixelsThickAndALiftedPenLeavesNothing) {
  // From pixel 6.5 to 20.5 across, half-way between rows 6 and 7.
  const std::vector<PenMove> moves{{25, 75, false}, {75, 75, true}, {75, 10, false}};
  const Picture picture = ink_of(moves);
  for (const auto& [y, ink] : {std::pair{4, 0.0}, {5, 0.25}, {6, 1.0}, {7, 1.0}, {8, 0.25}, {9, 0.0}}) {
    EXPECT_EQ(at(picture, 12, y), ink) << y;
  }
  EXPECT_EQ(at(picture, 20, 15), 0);
  // A dot in the corner keeps the quarter of its ink that is on the pad: 1, and twice 1.75 − √2.5.
  EXPECT_NEAR(ink_in(ink_of(std::vector<PenMove>{{0, 0, true}})), 1 + 2 * (1.75 - std::sqrt(2.5)), 1e-6);
}

}  // namespace
}  // namespace reglab
