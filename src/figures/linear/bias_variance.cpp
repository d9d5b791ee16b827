// L2 fits to fifty samples of one noisy sine wave, beside the exact parts of their expected test error.
#include <cmath>

#include "core/base/wording.h"
#include "core/study/sine_ridge.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/linear_figure.h"
#include "figures/linear/sine_figures.h"

namespace reglab {
namespace {

constexpr Range kLambdas{1e-10, 100};
constexpr Range kErrors{0, 0.8};
constexpr int kSamples = 50;
constexpr int kLambdasPerSlice = 16;

class BiasVariance : public LinearFigure {
 public:
  BiasVariance() : LinearFigure(kLambdas) {}

  void update(const State& state) override {
    penalty_.lambda = state.number("lambda");
    noise_ = state.number("noise");
    if (data_inputs_.changed(state, {"seed", "count", "noise"})) {
      samples_.clear();
      for (SineOptions options = sine_options(state); options.repeat < kSamples; ++options.repeat) {
        samples_.push_back(sine_sample(options));
      }
    }
    if (design_inputs_.changed(state, {"count", "degree", "noise"})) {
      x_ = sine_features(samples_[0].x, state.integer("degree"));
      ridge_ = std::make_unique<SineRidge>(samples_[0].x, state.integer("degree"));
      // The fit to one point's y stands for them all, and does not depend on the seed.
      slider_.cover(Solver(Problem(x_, Vector::Unit(x_.rows(), 0))), {PenaltyKind::kL2});
      lambdas_ = lambdas_across(slider_.range(), 5);
      sweep_.clear();
    }
    const SineRidge::Influences influences = ridge_->influences(penalty_.lambda);
    parts_ = ridge_->decompose(influences, noise_);
    first_fit_ = SineRidge::fit(influences, samples_[0].y);
    curves_.clear();
    Vector mean_y = Vector::Zero(x_.rows());
    for (const SineSample& sample : samples_) {
      curves_.push_back(polynomial_curve(SineRidge::fit(influences, sample.y), 72));
      for (Index row = 0; row < mean_y.size(); ++row) mean_y[row] += sample.y[row] / kSamples;
    }
    mean_fit_ = SineRidge::fit(influences, mean_y);
  }

  bool work() override {
    for (int turn = 0; turn < kLambdasPerSlice && sweep_.size() < lambdas_.size(); ++turn) {
      sweep_.push_back(ridge_->decompose(ridge_->influences(lambdas_[sweep_.size()]), noise_));
    }
    return sweep_.size() < lambdas_.size();
  }

  [[nodiscard]] double progress() const override { return 1.0 * sweep_.size() / lambdas_.size(); }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"fits"}, {"parts"}});
    if (panels[0]) draw_fits(scene, *panels[0]);
    if (panels[1]) draw_parts(scene, *panels[1]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const std::vector<std::string> sum = printed_sum();
    const double best = least_total().x;
    return {
        {"squaredBias", "Bias²", parts_.squared_bias, sum[0], Role::kBias},
        {"variance", "Variance", parts_.variance, sum[1], Role::kVariance, "+"},
        {"noiseVariance", "Noise²", parts_.noise, sum[2], Role::kMuted, "+"},
        {"testError", "Expected test error", parts_.total(), sum[3], Role::kTest, "="},
        {.key = "bestLambda", .label = "λ with the least expected error", .value = best, .drawn = rounded(best, 1)}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const std::vector<std::string> sum = printed_sum();
    return {{fill("L2 with λ = {} is fitted to each of {} samples.", {rounded(penalty_.lambda), kSamples})},
            {fill("The squared bias is {}.", {sum[0]}), {"squaredBias"}},
            {fill("The variance is {}.", {sum[1]}), {"variance"}},
            {fill("The squared noise is {}.", {sum[2]}), {"noiseVariance"}},
            {fill("Bias, variance and noise add up to an expected test error of {}.", {sum[3]}), {"testError"}}};
  }

  /// The first of the samples, as is `regression`.
  [[nodiscard]] Sheet data() const override {
    Sheet sheet{{"x", "y"}};
    for (Index row = 0; row < x_.rows(); ++row) sheet.add({samples_[0].x[row], samples_[0].y[row]});
    return sheet;
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"λ", "Bias²", "Variance", "Noise²", "Expected test error"},
                .reveals = {{},
                            {"biasCurve", "squaredBias"},
                            {"varianceCurve", "variance"},
                            {"parts", "noiseVariance"},
                            {"totalCurve", "testError"}}};
    for (const double lambda : lambdas_across(slider_.range(), 1)) {
      const Decomposition parts = ridge_->decompose(ridge_->influences(lambda), noise_);
      sheet.add({lambda, parts.squared_bias, parts.variance, parts.noise, parts.total()});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return sine_regression(x_, samples_[0].y, penalty_.lambda, first_fit_);
  }

 private:
  [[nodiscard]] std::vector<std::string> printed_sum() const {
    return sum_texts({parts_.squared_bias, parts_.variance, parts_.noise}, 3);
  }

  /// The λ of the sweep with the least expected error, and that error. Both are NaN until the sweep is done.
  [[nodiscard]] Point least_total() const {
    if (sweep_.size() < lambdas_.size()) return {NAN, NAN};
    const auto least = std::ranges::min_element(sweep_, {}, &Decomposition::total);
    return {lambdas_[least - sweep_.begin()], least->total()};
  }

  void draw_fits(Scene& scene, Rect area) const {
    const bool gap = scene.shows("meanFit") && scene.shows("truth");
    std::vector<KeyEntry> key{{"spread: variance", {{Role::kVariance, 0.45}, Symbol::kSquare, 5}}};
    if (gap) key.push_back({"gap: bias", {{Role::kBias, 0.6}, Symbol::kSquare, 5}});
    Plot plot(scene, area,
              {.title = "Fifty samples, fifty fits", .x = {"x", kSineInputs}, .y = {"y", kSineOutputs}, .key = key});
    for (const Points& curve : curves_) plot.curve(curve, {.color = {Role::kVariance, 0.12}, .width = 1});
    if (gap) {
      for (const double x : plot.frame().x.samples(static_cast<int>(area.width / 6))) {
        plot.curve({{x, sine_truth(x)}, {x, sine_prediction(mean_fit_, x)}},
                   {.color = {Role::kBias, 0.6}, .width = 1.4});
      }
    }
    draw_polynomial(plot, mean_fit_,
                    {.color = fit_role(), .width = 3, .label = "mean fit", .label_at = 0.55, .layer = "meanFit"});
    draw_truth(plot);
    plot.finish();
  }

  void draw_parts(Scene& scene, Rect area) const {
    Points bias;
    Points variance;
    Points total;
    for (std::size_t index = 0; index < sweep_.size(); ++index) {
      bias.push_back({lambdas_[index], sweep_[index].squared_bias});
      variance.push_back({lambdas_[index], sweep_[index].variance});
      total.push_back({lambdas_[index], sweep_[index].total()});
    }
    Axis lambdas = lambda_axis(slider_.range());
    lambdas.measures = "lambda bestLambda";
    Plot plot(scene, area,
              {.title = "Where the test error comes from",
               .x = lambdas,
               .y = {.title = "Mean squared error", .range = kErrors, .measures = "squaredBias variance testError"},
               .gutter = 66,
               .x_name = "λ",
               .sketch = "biasCurve varianceCurve totalCurve"});
    plot.cursor(penalty_.lambda);
    plot.horizontal(parts_.noise,
                    {.color = Role::kMuted, .width = 1.5, .dash = 5, .label = "noise²", .layer = "noiseVariance"});
    plot.curve(bias, {.color = Role::kBias, .label = "bias²", .layer = "biasCurve", .readout = "squaredBias"});
    plot.curve(variance,
               {.color = Role::kVariance, .label = "variance", .layer = "varianceCurve", .readout = "variance"});
    plot.curve(total,
               {.color = Role::kTest, .width = 3, .label = "total", .layer = "totalCurve", .readout = "testError"});
    if (const Point least = least_total(); !std::isnan(least.x)) {
      plot.reading("bestLambda", least, {Role::kTest, Symbol::kRing, 3.5}, fill("λ ≈ {}", {rounded(least.x, 1)}));
    }
    plot.reading("squaredBias", {penalty_.lambda, parts_.squared_bias}, {Role::kBias, Symbol::kSquare}, "");
    plot.reading("variance", {penalty_.lambda, parts_.variance}, {Role::kVariance, Symbol::kDiamond}, "");
    plot.reading("testError", {penalty_.lambda, parts_.total()}, {Role::kTest, Symbol::kDot, 5}, "");
    plot.finish();
  }

  Inputs data_inputs_;
  Inputs design_inputs_;
  double noise_ = 0;
  std::vector<SineSample> samples_;
  RowMatrix x_;
  std::unique_ptr<SineRidge> ridge_;
  LinearModel first_fit_;
  std::vector<Points> curves_;
  LinearModel mean_fit_;
  Decomposition parts_;
  std::vector<double> lambdas_;
  /// The parts at each of `lambdas_`, as far as `work` has come.
  std::vector<Decomposition> sweep_;
};

const Listing kListing{[] {
  return Definition{
      .name = "bias-variance",
      .title = "Bias against variance",
      .height = {.wide = 360, .narrow = 540},
      .parameters = {lambda_parameter(0.05, kLambdas), degree_parameter(Place::kFolded),
                     sample_size_parameter(15, {10, 30}), sine_noise_parameter(), seed_parameter(1)},
      .layers =
          {{"fits", "The fifty fits", {"meanFit"}, {.narrow = 280}},
           {"parts", "Error against λ", {"biasCurve", "varianceCurve", "totalCurve"}, {.narrow = 280}},
           {"meanFit", "The mean fit"},
           {"truth", "The true curve"},
           {.key = "biasCurve", .label = "Bias² at each λ", .sketchable = true},
           {.key = "varianceCurve", .label = "Variance at each λ", .sketchable = true},
           {.key = "totalCurve", .label = "Expected error at each λ", .includes = {"bestLambda"}, .sketchable = true}},
      .weight_layers = {"fits"},
      .actions = {{"reseed", "New samples"}},
      .presets = {{"all-variance", "No penalty: right on average, wrong each time", "lambda=0"},
                  {"all-bias", "A strong penalty: all alike, all wrong", "lambda=10"},
                  {"balanced", "The least expected error", "lambda=0.004"}},
      .make = make<BiasVariance>};
}};

}  // namespace
}  // namespace reglab
