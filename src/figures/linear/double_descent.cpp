// Test error against the count of random features: it peaks where they can only just fit every point, and falls again.
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "core/study/random_features.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/sine_figures.h"
#include "figures/shared/working_figure.h"

namespace reglab {
namespace {

constexpr Range kFeatures{1, RandomFeatures::kMost};
constexpr Range kLambdas{1e-8, 1};
constexpr Range kErrors{0.01, 100};
constexpr int kMostPoints = 25;
/// For each feature of one fit, counting the pauses of the solver's own jobs.
constexpr double kWorkPerFeature = 4000;
constexpr double kWorkPerFit = 2e5;

/// Every count of features as far as the peak can be, and then ever longer strides.
std::vector<int> swept_counts() {
  constexpr int kFirstStride = kMostPoints + 5;
  std::vector<int> counts;
  for (int count = 1; count < kFirstStride; ++count) counts.push_back(count);
  for (const double count : geometric_grid(kFirstStride, kFeatures.high, 14)) counts.push_back(static_cast<int>(count));
  return counts;
}

/// Training and test error against the count of features, at one λ.
struct Sweep {
  Points training;
  Points test;
};

/// All that is drawn. What a new state leaves as it was is shared with the old one.
struct Outcome {
  int features = 1;
  double lambda = 0;
  std::shared_ptr<const RandomFeatures> data;
  /// With no penalty, and at `lambda`.
  std::array<std::shared_ptr<const Sweep>, 2> sweeps;
  WaveFit fit;
};

class DoubleDescent : public WorkingFigure {
 public:
  void update(const State& state) override {
    if (data_inputs_.changed(state, {"seed", "count", "noise"})) next_ = {};
    if (next_.lambda != state.number("lambda")) next_.sweeps[1] = nullptr;
    next_.lambda = state.number("lambda");
    next_.features = state.integer("features");
    start(complete(sine_options(state)));
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"errors", 6, 280}, {"fit", 5, 240}});
    if (!now_.data) return;
    if (panels[0]) draw_errors(scene, *panels[0]);
    if (panels[1]) draw_fit(scene, *panels[1]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double training = now_.data ? now_.fit.training_error : NAN;
    const double test = now_.data ? now_.fit.test_error : NAN;
    const double size = now_.data ? std::sqrt(Penalty{}.value(now_.fit.model.weights)) : NAN;
    return {{"trainingError", "Training error", training, fixed(training, 3), Role::kTrain},
            {"testError", "Test error", test, magnitude_text(test), Role::kTest},
            {"size", "Weights’ size", size, magnitude_text(size)}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    if (!now_.data) return {{"The features are being made."}};
    return {{fill("The model has {} random {feature|features} for {} points, and λ = {}.",
                  {now_.features, count(), rounded(now_.lambda)})},
            {fill("Its training error is {}.", {fixed(now_.fit.training_error, 3)}), {"trainingError"}},
            {fill("Its test error is {}.", {magnitude_text(now_.fit.test_error)}), {"testError"}}};
  }

  [[nodiscard]] Sheet data() const override { return now_.data ? samples_sheet(*regression()) : Sheet{}; }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Features", "Training error", "Test error"},
                .reveals = {{}, {"errors", "trainingError"}, {"errors", "test", "testError"}}};
    if (!now_.data) return sheet;
    const auto& [training, test] = *now_.sweeps[1];
    for (std::size_t index = 0; index < test.size(); ++index)
      sheet.add({test[index].x, training[index].y, test[index].y});
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    if (!now_.data) return nullptr;
    std::vector<std::string> features;
    for (int number = 1; number <= now_.features; ++number) features.push_back("wave" + std::to_string(number));
    return std::make_shared<Regression>(Regression{.samples = {now_.fit.columns, now_.data->training.y},
                                                   .features = std::move(features),
                                                   .penalty = {PenaltyKind::kL2, now_.lambda},
                                                   .standardize = false,
                                                   .model = now_.fit.model});
  }

  [[nodiscard]] Role tint(std::string_view key) const override { return tint_under(PenaltyKind::kL2, key); }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(now_.data->training.x.size()); }

  /// Works out whatever `next_` lacks, and then shows it.
  Job<Done> complete(SineOptions options) {
    if (!next_.data) next_.data = std::make_shared<RandomFeatures>(co_await RandomFeatures::start(options).until(0.3));
    for (const int index : {0, 1}) {
      if (index == 1 && next_.lambda == 0) next_.sweeps[1] = next_.sweeps[0];
      if (next_.sweeps[index]) continue;
      auto sweep = std::make_shared<Sweep>();
      for (const int features : swept_counts()) {
        const WaveFit fit = next_.data->fit(features, index * next_.lambda);
        sweep->training.push_back({1.0 * features, fit.training_error});
        sweep->test.push_back({1.0 * features, fit.test_error});
        co_yield {.work = kWorkPerFit + kWorkPerFeature * features};
      }
      next_.sweeps[index] = std::move(sweep);
    }
    next_.fit = next_.data->fit(next_.features, next_.lambda);
    now_ = next_;
    co_return {};
  }

  void draw_errors(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "As features are added",
               .x = {.title = "Random features", .range = kFeatures, .scale = Scale::kLog, .measures = "features"},
               .y = {.title = "Mean squared error",
                     .range = kErrors,
                     .scale = Scale::kLogWithZero,
                     .measures = "trainingError testError"},
               .x_name = "Features",
               .sketch = "test"});
    const double features = now_.features;
    // The intercept is one more weight.
    plot.vertical(count() - 1, {.color = Role::kAxis,
                                .width = 1.2,
                                .dash = 4,
                                .label = "one weight for each point",
                                .label_at = 1,
                                .layer = "threshold"});
    plot.cursor(features);
    if (now_.lambda > 0) {
      plot.curve(now_.sweeps[0]->test, {.color = {Role::kTest, 0.45},
                                        .width = 1.4,
                                        .dash = 4,
                                        .label = "test, no penalty",
                                        .label_at = 0.55,
                                        .layer = "test"});
    }
    plot.curve(now_.sweeps[1]->training,
               {.color = Role::kTrain, .label = "training", .label_at = 0.9, .readout = "trainingError"});
    plot.curve(
        now_.sweeps[1]->test,
        {.color = Role::kTest, .width = 3, .label = "test", .label_at = 0.9, .layer = "test", .readout = "testError"});
    if (scene.shows("trainingError"))
      plot.marker({features, now_.fit.training_error}, {Role::kTrain, Symbol::kDot, 4.5});
    plot.reading("testError", {features, now_.fit.test_error}, {Role::kTest, Symbol::kDot, 5},
                 magnitude_text(now_.fit.test_error));
    plot.finish();
  }

  void draw_fit(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = fill("The fit with {} {feature|features}", {now_.features}),
               .x = {"x", kSineInputs},
               .y = {"y", {-3, 3}}});
    draw_truth(plot);
    // The test points stop just short of both ends, where there are training points.
    const Vector ends = now_.fit.model.predict(now_.fit.columns);
    Points curve{{0, ends[0]}};
    const Vector& x = now_.data->test.x;
    for (Index row = 0; row < x.size(); ++row) curve.push_back({x[row], now_.fit.predictions[row]});
    curve.push_back({1, ends[count() - 1]});
    plot.curve(curve,
               {.color = now_.lambda > 0 ? Role::kL2 : Role::kInk, .width = 2.4, .name = "fit", .layer = "curve"});
    plot.dots(points_of(now_.data->training), {Role::kTrain, Symbol::kDot, 4}, "Training point");
    plot.finish();
  }

  Inputs data_inputs_;
  Outcome next_;
  Outcome now_;
};

const Listing kListing{[] {
  Parameter features = count_parameter("features", "Features", 6, kFeatures);
  features.place = Place::kMain;
  features.scale = Scale::kLog;
  return Definition{
      .name = "double-descent",
      .title = "Double descent",
      .height = {.wide = 360, .narrow = 540},
      .parameters = {features, lambda_parameter(0, kLambdas), sample_size_parameter(15, {10, kMostPoints}),
                     sine_noise_parameter(), seed_parameter(5)},
      .layers = {{.key = "errors", .label = "The errors as features are added", .room = {.narrow = 300}},
                 {.key = "fit", .label = "The points and the fit", .includes = {"curve"}, .room = {.narrow = 260}},
                 {.key = "test", .label = "The test error", .includes = {"testError"}, .sketchable = true},
                 {.key = "threshold", .label = "The line at one weight for each point"},
                 {.key = "curve", .label = "The fitted curve"},
                 {.key = "truth", .label = "The true curve"}},
      .weight_layers = {"curve", "size"},
      .actions = {{"reseed", "New data"}},
      .presets = {{"peak", "Just enough features to fit every point", "features=14"},
                  {"beyond", "Far more features than points", "features=400"},
                  {"tamed", "A little L2 removes the peak", "features=14&lambda=0.01"}},
      .make = make<DoubleDescent>};
}};

}  // namespace
}  // namespace reglab
