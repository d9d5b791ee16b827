#include "core/linear/gram.h"

#include "core/linear/pair.h"

namespace reglab::linear {

void pack_panels(ConstBlock block, double* panels) {
  for (Index column = 0; column < block.columns; column += kPanelWidth) {
    for (Index row = 0; row < block.rows; ++row, panels += kPanelWidth) {
      store(panels, load(block[row] + column));
      store(panels + 2, load(block[row] + column + 2));
    }
  }
}

void add_gram_rows(const double* panels, Index rows, Index first, Block gram) {
  for (Index column = first; column < gram.columns; column += kPanelWidth) {
    const double* left = panels + first * rows;
    const double* right = panels + column * rows;
    Pair sums[kPanelWidth][2] = {};
    for (Index row = 0; row < rows; ++row, left += kPanelWidth, right += kPanelWidth) {
      const Pair low = load(right);
      const Pair high = load(right + 2);
#pragma unroll
      for (int i = 0; i < kPanelWidth; ++i) {
        sums[i][0] += both(left[i]) * low;
        sums[i][1] += both(left[i]) * high;
      }
    }
#pragma unroll
    for (int i = 0; i < kPanelWidth; ++i) {
      double* const to = gram[first + i] + column;
      store(to, load(to) + sums[i][0]);
      store(to + 2, load(to + 2) + sums[i][1]);
    }
  }
}

}  // namespace reglab::linear
