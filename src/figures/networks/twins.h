#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/toy_data.h"
#include "core/network/run.h"
#include "draw/plot.h"
#include "figures/networks/schedule.h"
#include "figures/networks/twin_method.h"

namespace reglab {

/// `learningRate`; and `flipped`, the share of training labels that are wrong. Both are folded away.
Parameter learning_rate_parameter(double initial);
Parameter flipped_parameter(double initial);

/// Pairs of networks that differ in one thing: the first of each is plain, and the second is regularised. It needs
/// the parameters `step`, `schedule` and `learningRate`.
///
/// All that it shows is of one step. A step's results stay on show while those of a nearby step of the same run are
/// computed, so that playing and winding do not flicker. Otherwise it shows the step reached, and dashes.
class TwinFigure : public ScheduledFigure {
 public:
  bool work() final;
  [[nodiscard]] double progress() const final;
  [[nodiscard]] std::vector<Statement> statements() const override;
  [[nodiscard]] Sheet data() const final { return sheet_of(runs[kPlain].trial().training); }
  [[nodiscard]] std::optional<std::vector<Formula>> objective() const final;
  [[nodiscard]] Value shown(std::string_view key, const State& state) const final;
  [[nodiscard]] int last_step(const State& state) const final;
  [[nodiscard]] Timeline timeline(const State& state) const final;
  [[nodiscard]] Role tint(std::string_view key) const final;

  /// These are of the first pair.
  [[nodiscard]] std::string pytorch_script(std::string_view figure) const final;
  [[nodiscard]] std::vector<HeldOutSet> held_out() const final;

 protected:
  static constexpr int kPlain = 0;
  static constexpr int kRegularized = 1;
  /// The key of each twin's readout.
  static constexpr std::array kTestErrors{"plainTestError", "regularizedTestError"};

  void add_twins(const Trial& trial);
  /// Call it from `update`, after any change to `runs`.
  void set_targets(const State& state, Regularizer regularizer);
  /// Awaits `start_training`, then computes what is drawn. That must change only after the job's last pause.
  virtual Job<Done> start_work() = 0;
  /// Brings every run to the step that is wanted, or to the last one before any of them diverged.
  Job<Done> start_training();
  /// What the last job made no longer belongs to the runs, and must not be shown.
  virtual void clear_drawing() = 0;
  /// Examples as a CSV file holds them; and Python that turns `table`, its numbers, back into inputs and targets.
  [[nodiscard]] virtual Sheet sheet_of(const std::shared_ptr<const Examples>& examples) const = 0;
  [[nodiscard]] virtual const char* python_columns() const = 0;

  /// "Plain", or the method's name.
  [[nodiscard]] std::string name(int twin) const { return twin == kPlain ? "Plain" : method.name; }
  /// "Plain network", or "With dropout".
  [[nodiscard]] std::string title(int twin) const;
  [[nodiscard]] Role role(int twin) const { return twin == kPlain ? Role::kMuted : method.role; }

  [[nodiscard]] bool has_results() const { return results_.has_value(); }
  /// The step of the results or, without any, the step that every run has reached.
  [[nodiscard]] int step_shown() const;
  /// Both are NaN without results.
  [[nodiscard]] double test_error(int run) const { return results_ ? results_->tests[run].error : NAN; }
  [[nodiscard]] double kept_step() const { return results_ ? results_->kept_step : NAN; }
  [[nodiscard]] Readout test_readout(int twin) const;
  /// A percentage of wrong classes, or a mean squared error.
  [[nodiscard]] std::string error_text(double error) const;
  /// Whether this parameter is a strength of the method.
  [[nodiscard]] bool is_strength(std::string_view key) const;
  /// Of a twin's curves, and of the points on them.
  [[nodiscard]] CurveStyle curve_style(int twin) const;
  [[nodiscard]] SymbolStyle point_style(int twin) const;

  /// The first pair's history, for `plotted`. Each twin's training scores would give away what its key names.
  [[nodiscard]] Sheet history_sheet(const std::array<const char*, 2>& training_keys) const;

  struct Curves {
    std::string title;
    Axis y;
    /// Of the test data, or else of the training data.
    bool test = false;
    double Score::* measure;
  };
  /// The first pair's history, with a tick wherever the strength was changed.
  void draw_curves(Scene& scene, Rect area, const Curves& curves) const;
  /// If training has failed, fills `area` with why and what to lower, and returns true.
  bool draw_failure(Scene& scene, Rect area) const;
  /// The length of a full run.
  [[nodiscard]] std::size_t run_length() const { return plans_[kPlain].strengths.size(); }
  /// "Step 20 of 1,000".
  [[nodiscard]] std::string step_text() const;

  /// What the second twin would take its next step with.
  [[nodiscard]] const Strengths& next_strengths() const;

  /// Pair after pair.
  std::vector<Run> runs;
  Method method = kMethods[0];

 private:
  struct Results {
    int step = 0;
    /// Of each run.
    std::vector<Score> tests;
    int kept_step = 0;
    /// Empty unless training has failed.
    std::string failure;
  };

  [[nodiscard]] bool classifies() const { return runs[kPlain].trial().options.loss == Loss::kCrossEntropy; }
  /// Of one of the method's strengths, up to the step on show.
  [[nodiscard]] std::span<const Stretch> stretches(std::size_t strength) const;
  /// Sends every run towards the step that is wanted.
  void start();
  /// Of the runs that have yet to try `end_step`, the one at the earliest step; or none.
  Run* furthest_behind();
  void forget_results();
  [[nodiscard]] Results gather_results() const;
  /// The step that the runs are heading for, or the last one before any of them diverged.
  [[nodiscard]] int end_step() const;
  [[nodiscard]] const Plan& plan_of(std::size_t run) const { return plans_[run % 2]; }

  std::array<Plan, 2> plans_;
  /// For each of the method's strengths.
  std::array<std::vector<Stretch>, 2> stretches_;
  /// The last state, with its step set to 0.
  std::optional<State> settings_;
  int wanted_step_ = 0;
  int target_ = 0;
  std::optional<Results> results_;
  std::optional<Job<Done>> job_;
  bool just_started_ = false;
};

}  // namespace reglab
