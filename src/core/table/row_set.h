#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reglab {

/// Some of a table's rows, at a bit each, so that the largest columns are compared in a moment.
class RowSet {
 public:
  RowSet() = default;
  /// All the rows below `rows`.
  explicit RowSet(std::size_t rows) : words_((rows / kBits) + 1, ~Word{0}) { words_.back() = bit(rows) - 1; }

  [[nodiscard]] bool contains(std::size_t row) const { return (words_[row / kBits] & bit(row)) != 0; }
  void erase(std::size_t row) { words_[row / kBits] &= ~bit(row); }

  [[nodiscard]] std::size_t size() const { return shared_with(*this); }
  /// `other` must be of the same table, here and below.
  [[nodiscard]] std::size_t shared_with(const RowSet& other) const {
    std::size_t count = 0;
    for (std::size_t index = 0; index < words_.size(); ++index) {
      count += std::popcount(words_[index] & other.words_[index]);
    }
    return count;
  }
  void keep_only(const RowSet& other) {
    for (std::size_t index = 0; index < words_.size(); ++index) words_[index] &= other.words_[index];
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t kBits = 64;
  static Word bit(std::size_t row) { return Word{1} << (row % kBits); }

  std::vector<Word> words_;
};

}  // namespace reglab
