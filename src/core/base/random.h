#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace reglab {

/// What a sequence of random numbers is for. Each purpose has its own, so that drawing more of one never changes
/// another. Links depend on these values: add to the end only.
enum class Stream : std::uint32_t { kData, kTestData, kSplit, kWeights, kMasks, kBatches, kLabels, kAugmentation };

/// SplitMix64 (Steele, Lea and Flood, 2014) with distributions of our own, because the standard library's differ
/// between implementations. Links depend on every output, so tests freeze them.
class Random {
 public:
  /// `index` picks one of many independent sequences for a purpose: a step, an epoch or a repeat.
  Random(std::uint64_t seed, Stream stream, std::uint64_t index = 0)
      : state_(scramble(scramble(scramble(seed + kGamma) + static_cast<std::uint64_t>(stream)) + index)) {}

  std::uint64_t bits() { return scramble(state_ += kGamma); }

  /// In [0, 1), from the top 53 bits.
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// Standard normal, by Box and Muller's transform of two uniforms.
  double normal();

  /// In [0, count), from the top 32 bits.
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(((bits() >> 32) * count) >> 32); }

  /// Fisher and Yates, from the last item down.
  template <typename Items>
  void shuffle(Items& items) {
    for (auto count = static_cast<std::uint32_t>(std::size(items)); count > 1; --count) {
      std::swap(items[count - 1], items[below(count)]);
    }
  }

 private:
  static constexpr std::uint64_t kGamma = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t scramble(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace reglab
