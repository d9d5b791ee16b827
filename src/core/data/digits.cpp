#include "core/data/digits.h"

#include <array>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/base/random.h"
#include "core/base/wording.h"

namespace reglab {
namespace {

constexpr int kRecordSize = 1 + kDigitPixels / 2;

Examples decode(std::span<const std::uint8_t> records, std::span<const int> rows) {
  if (std::ssize(records) != (kTestDigits + kTrainingDigits) * kRecordSize)
    refuse("reglab-digits.js is damaged, or belongs to another release of reglab.js");
  Examples examples{kDigitPixels, std::vector<float>(rows.size() * kDigitPixels)};
  std::array<std::array<float, 2>, 256> shades{};
  for (int pair = 0; pair < 256; ++pair)
    shades[pair] = {static_cast<float>(pair >> 4) / 15, static_cast<float>(pair & 15) / 15};
  float* pixel = examples.inputs.data();
  for (const int row : rows) {
    const auto record = records.subspan(row * kRecordSize, kRecordSize);
    examples.targets.push_back(record[0]);
    for (const std::uint8_t pair : record.subspan(1)) {
      std::memcpy(pixel, &shades[pair], sizeof shades[pair]);
      pixel += 2;
    }
  }
  return examples;
}

}  // namespace

Examples test_digits(std::span<const std::uint8_t> records) {
  std::vector<int> rows(kTestDigits);
  std::iota(rows.begin(), rows.end(), 0);
  return decode(records, rows);
}

Examples training_digits(std::span<const std::uint8_t> records, int count, std::uint32_t seed) {
  check_between("count", count, 1, kTrainingDigits);
  std::vector<int> rows(kTrainingDigits);
  std::iota(rows.begin(), rows.end(), kTestDigits);
  Random(seed, Stream::kData).shuffle(rows);
  return decode(records, std::span(rows).first(count));
}

}  // namespace reglab
