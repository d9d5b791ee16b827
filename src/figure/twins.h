#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/network/run.h"
#include "figure/schedule.h"

namespace reglab {

/// `learningRate`; and `flipped`, the share of training labels that are wrong. Both are folded away.
Parameter learning_rate_parameter(double initial);
Parameter flipped_parameter(double initial);

/// What the second twin is trained with.
struct Method {
  /// To open a title: "Dropout".
  const char* name;
  /// Within a sentence, or beside a curve: "dropout".
  const char* word;
  Role role;
  /// The parameter that holds its strength, and what that sets. Early stopping has neither.
  const char* key = nullptr;
  double Strengths::* strength = nullptr;
};

inline constexpr Method kDropoutMethod{"Dropout", "dropout", Role::kDropout, "rate", &Strengths::dropout};

/// Pairs of classifiers that differ in one thing: the first of each is plain, and the second is regularised. It needs
/// the parameters `step`, `schedule` and `learningRate`.
class TwinFigure : public ScheduledFigure {
 public:
  bool work() final;
  [[nodiscard]] double progress() const final;
  [[nodiscard]] std::string sentence() const override;
  [[nodiscard]] Sheet table() const override;
  [[nodiscard]] int last_step(const State& state) const final;
  [[nodiscard]] Role tint(std::string_view key) const final;

 protected:
  static constexpr int kPlain = 0;
  static constexpr int kRegularized = 1;

  void add_twins(const Trial& trial);
  /// Call it from `update`, after any change to `runs`.
  void aim(const State& state, const Method& regularizer);
  /// Computes one slice of what is drawn, once training is done. Slices count from 0. Returns whether more remain.
  virtual bool portray(int slice) = 0;

  /// "Plain", or the method's name; and its colour.
  [[nodiscard]] std::string name(int twin) const { return twin == kPlain ? "Plain" : method.name; }
  [[nodiscard]] Role role(int twin) const { return twin == kPlain ? Role::kMuted : method.role; }
  /// NaN until the run has been scored.
  [[nodiscard]] double test_error(int run) const { return runs[run].test().value_or(Score{.error = NAN}).error; }
  [[nodiscard]] Readout test_readout(int twin) const;

  struct Curves {
    std::string title;
    Axis y;
    /// Of the test data, or else of the training data.
    bool test;
    double Score::* measure;
  };
  /// The first pair's history, with a tick wherever the strength was changed.
  void draw_curves(Scene& scene, Rect area, const Curves& curves) const;
  /// "Step 20 of 1,000".
  [[nodiscard]] std::string step_text() const;
  /// Empty unless a run has diverged.
  [[nodiscard]] std::string divergence() const;

  /// Pair after pair.
  std::vector<Run> runs;
  Method method = kDropoutMethod;
  /// The method's, as its control shows it.
  double strength = 0;
  int step = 0;

 private:
  Plan plan_;
  int slice_ = 0;
  bool just_aimed_ = false;
};

}  // namespace reglab
