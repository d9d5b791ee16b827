#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/data/digits.h"
#include "figures/networks/twins.h"

namespace reglab {

/// The length of a full run.
inline constexpr int kDigitSteps = 1200;

/// `count`, of training digits. It is folded away.
Parameter digit_count_parameter();

/// Twins that read handwritten digits. The test labels are MNIST's own.
class DigitTwins : public TwinFigure {
 public:
  [[nodiscard]] Sheet plotted() const override { return history_sheet({"curves", "curves"}); }

 protected:
  static constexpr int kClasses = 10;
  /// The test digits are classified in parts, one to a slice of work.
  static constexpr int kParts = 4;
  static constexpr int kPartRows = kTestDigits / kParts;

  /// Each twin's answer to each test digit.
  using Answers = std::array<std::vector<int>, 2>;

  /// The digits that `count` and `seed` choose.
  static Examples training_of(const State& state);
  /// Replaces the twins.
  void make_twins(Examples training, std::uint32_t seed);

  [[nodiscard]] static int truth(int row);
  /// A twin's answers to one part of the test digits.
  [[nodiscard]] std::vector<int> classify(int twin, int part, const Pass& pass = {}) const;
  Job<Answers> start_answers() const;
  /// NaN without answers.
  [[nodiscard]] static Readout disagreements_readout(const Answers& answers);

  /// Draws the credit and the curves of test error, which are the layer `curves`. Returns the place of the layer
  /// `detail`, unless that is out of sight or has to say why training failed.
  std::optional<Rect> draw_frame(Scene& scene, Rect area, bool detail_first) const;
  void draw_disagreements(Scene& scene, Rect area, const Answers& answers) const;

 private:
  [[nodiscard]] Sheet sheet_of(const std::shared_ptr<const Examples>& examples) const final;
  [[nodiscard]] const char* python_columns() const final { return "table[:, 1:] / 255, table[:, 0].long()"; }
};

/// Of the drawing of any DigitTwins.
inline constexpr Height kDigitsHeight{.wide = 360, .narrow = 600};
inline constexpr Height kDigitDetailRoom{.narrow = 360};
FigureLayer digit_curves_layer();

}  // namespace reglab
