#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace reglab {

/// A row-major matrix of floats that starts as zeros. Its rows and columns are padded to whole
/// vectors, and each row is aligned.
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int columns);

  [[nodiscard]] float* row(int index) { return first() + (index * stride_); }
  [[nodiscard]] const float* row(int index) const { return first() + (index * stride_); }
  /// Floats from one row to the next.
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  void clear();

 private:
  static constexpr int kLineFloats = 16;
  struct alignas(kLineFloats * sizeof(float)) CacheLine {
    std::array<float, kLineFloats> values;
  };

  [[nodiscard]] float* first() { return reinterpret_cast<float*>(lines_.data()); }
  [[nodiscard]] const float* first() const { return reinterpret_cast<const float*>(lines_.data()); }

  std::vector<CacheLine> lines_;
  std::ptrdiff_t stride_ = 0;
};

/// The top left corner of a Grid. Kernels round it up to whole vectors where they need to.
struct Extent {
  int rows = 0;
  int columns = 0;
};

void transpose(const Grid& from, Extent extent, Grid& to);

/// What a product is added to: rows `stride` floats apart, so a stride of 0 repeats one row.
struct Addend {
  const float* first = nullptr;
  std::ptrdiff_t stride = 0;
};

/// Multiplies matrices, and does no work for the zeros of the left one: four fifths of a digit's
/// pixels, and three quarters of a layer after ReLU and dropout at rate 0.5. The forward pass, the
/// backward pass and the gradient are all this one product.
class SparseProduct {
 public:
  SparseProduct() = default;
  /// Makes room for a left matrix of this extent, or of its transpose.
  explicit SparseProduct(Extent largest);

  struct Terms {
    const Grid& left;
    Extent extent;  ///< Of `left`, which is zero in the padding of its columns.
    const Grid& right;
    int columns;  ///< Of `right` and the result.
    float scale = 1.0F;
    Addend addend;  ///< May be the result itself.
  };

  /// result = addend + scale * left * right. Each sum runs in the order of `left`'s columns.
  void operator()(const Terms& terms, Grid& result);

 private:
  void find_nonzeros(const Grid& left, Extent extent);
  template <int kVectors>
  void multiply_strip(const Terms& terms, int column, Grid& result) const;

  std::vector<std::uint16_t> nonzeros_;  ///< The columns of each row's non-zeros, row after row.
  std::vector<int> row_ends_;            ///< Where each row's list ends.
};

}  // namespace reglab
