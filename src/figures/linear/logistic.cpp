// Penalised logistic regression on polynomials of two coordinates: its boundary, its confidence and its weights' size.
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/conversions.h"
#include "core/linear/kernels.h"
#include "core/study/plane_classes.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/regions.h"
#include "figures/linear/labelled_points.h"
#include "formats/regression_code.h"

namespace reglab {
namespace {

constexpr Range kLambdas{1e-6, 10};
constexpr int kLambdasPerDecade = 5;
/// About a millisecond's work, at the highest degree.
constexpr int kLambdasPerSlice = 6;
constexpr int kTestPoints = 500;
constexpr Range kLosses{0, 1};

Regions regions_of(const LinearModel& model) {
  constexpr int kSide = Regions::kSide;
  Regions regions{.margins = std::vector<float>(kSide * kSide), .shades = std::vector<float>(kSide * kSide)};
  float* const log_odds = regions.margins.data();
  const float* const centres = Regions::centres().data();
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    log_odds[cell] = static_cast<float>(predict_in_plane(model, centres[2 * cell], centres[2 * cell + 1]));
  }
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    // A shade takes at least a cell to fill from the boundary, or a sure model's edge would show the grid.
    const double across = log_odds[cell ^ 1] - log_odds[cell];
    const double down = log_odds[cell < kSide ? cell + kSide : cell - kSide] - log_odds[cell];
    const double most = std::abs(log_odds[cell]) / (1e-9 + std::sqrt(across * across + down * down));
    regions.shades[cell] = static_cast<float>(std::clamp(2 * probability(log_odds[cell]) - 1, -most, most));
  }
  return regions;
}

class Logistic : public LabelledPoints {
 public:
  Logistic() : LabelledPoints(kLambdas) {}

  void update(const State& state) override {
    added_class_ = state.choice("adds");
    penalty_ = penalty_of(state);
    if (data_inputs_.changed(state, {"seed", "shape", "count", "noise", "points", "degree", "penalty", "mix"})) {
      start_path(state);
    }
    // Where λ = 0 has no fit, the plane shows the one that comes nearest.
    endless_ = penalty_.lambda == 0 && solver_->start_separable().finish();
    model_ = solver_->at({penalty_.kind, endless_ ? kLambdas.low : penalty_.lambda, penalty_.mix});
    fit_ = endless_ ? Fit{0, NAN, NAN, {NAN, NAN}} : assess(penalty_.lambda, model_);
    regions_ = regions_of(model_);
  }

  bool work() override {
    if (!descent_) return false;
    for (int count = 0; count < kLambdasPerSlice; ++count) {
      const double lambda = lambdas_[lambdas_.size() - 1 - next_path_.size()];
      if (lambda > 0 || !solver_->start_separable().finish()) {
        next_path_.push_back(assess(lambda, descent_->start_next(lambda).finish()));
      }
      if (lambda > 0) continue;
      path_.swap(next_path_);
      descent_.reset();
      return false;
    }
    return true;
  }

  [[nodiscard]] double progress() const override { return 1.0 * next_path_.size() / lambdas_.size(); }

  void draw(Scene& scene, Rect area) const override {
    const auto panels =
        lay_out(scene, area,
                {{"plane", 6, 16}, {"sizes", 5, 8}, {.layer = "errors", .across = 5, .stacked = 8, .beneath = 0.5}});
    if (panels[0]) draw_plane(scene, *panels[0]);
    if (panels[1]) draw_sizes(scene, *panels[1]);
    if (panels[2]) draw_errors(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    Readout size{"size", "Size of weights", fit_.size, rounded(fit_.size), fit_role()};
    if (endless_) size = {"endless", size.label, 1, "no limit", fit_role(), "", "size"};
    const double c = to_logistic(penalty_, training_.y.size()).c;
    Readout inverse{"c", "scikit-learn’s C", c, rounded(c)};
    if (!std::isfinite(c)) inverse = {"unpenalized", inverse.label, 1, "∞", Role::kInk, "", "c"};
    std::vector<Readout> all{
        inverse,
        size,
        {"testError", "Test log-loss", fit_.test.loss, endless_ ? "–" : fixed(fit_.test.loss, 3), Role::kTest}};
    if (endless_) return all;
    all.push_back({.key = "error", .label = "Training log-loss", .value = fit_.loss, .drawn = fixed(fit_.loss, 3)});
    const double rate = fit_.test.error_rate;
    all.push_back(
        {.key = "testErrorRate", .label = "Test points misclassified", .value = rate, .drawn = percent(rate)});
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all{{fill("A logistic regression of degree {} is fitted to {} points, with λ = {}.",
                                     {degree_, points.size(), rounded(penalty_.lambda)})}};
    if (endless_) {
      all.push_back({"The classes are separable, so there is no best fit: the weights grow without end.", {"size"}});
    } else {
      all.push_back({fill("Its weights have size {}.", {rounded(fit_.size)}), {"size"}});
      all.push_back({fill("Its test log-loss is {}.", {fixed(fit_.test.loss, 3)}), {"testError"}});
    }
    return all;
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{{"λ", "Size of weights", "Training log-loss", "Test log-loss"}};
    sheet.reveals = {{}, {"sizes", "size"}, {"errors", "error"}, {"errors", "testError"}};
    for (const Fit& fit : path_) sheet.add({fit.lambda, fit.size, fit.loss, fit.test.loss});
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    if (endless_) return nullptr;
    const auto power = [](const char* name, int exponent) {
      return exponent == 0 ? "" : exponent == 1 ? name : name + superscript(exponent);
    };
    std::vector<std::string> features;
    for (int total = 1; total <= degree_; ++total) {
      for (int second = 0; second <= total; ++second)
        features.push_back(power("x₁", total - second) + power("x₂", second));
    }
    const Problem& problem = solver_->problem();
    const double at_means = model_.predict(std::span(problem.means().data(), problem.columns()));
    return std::make_shared<Regression>(
        Regression{.samples = {training_.x, training_.y},
                   .features = features,
                   .target = "class",
                   .penalty = penalty_,
                   .model = model_,
                   .standardized = LinearModel{at_means, problem.penalized_weights(model_)},
                   .basis = fill("PolynomialFeatures({}, include_bias=False) of x₁ and x₂", {degree_}),
                   .family = Family::kBinomial});
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    if (endless_) return {{Formula{"Objective", "log-loss, which has no minimum on separable classes", {"size"}}}};
    std::vector<Formula> formulas = objective_of(*regression());
    for (Formula& formula : formulas) {
      if (formula.label == "scikit-learn") formula.reveals = {"c"};
    }
    return formulas;
  }

 private:
  struct Fit {
    double lambda;
    /// The Euclidean length of the standardised weights.
    double size;
    double loss;
    Misfit test;
  };

  void start_path(const State& state) {
    degree_ = state.integer("degree");
    PlaneOptions options{.shape = static_cast<PlaneShape>(state.choice("shape")),
                         .count = state.integer("count"),
                         .noise = state.number("noise"),
                         .seed = state.seed()};
    take(state["points"].numbers.empty() ? plane_sample(options) : state["points"].numbers);
    training_ = plane_features(labelled_, degree_);
    options.count = kTestPoints;
    options.sample = Sample::kTest;
    test_ = plane_features(plane_sample(options), degree_);
    solver_.emplace(Problem(training_.x, training_.y, {.family = Family::kBinomial}));
    descent_.emplace(*solver_, penalty_);
    next_path_.clear();
  }

  [[nodiscard]] Fit assess(double lambda, const LinearModel& model) const {
    const Vector weights = solver_->problem().penalized_weights(model);
    return {.lambda = lambda,
            .size = linear::length(weights.data(), weights.size()),
            .loss = start_score(Family::kBinomial, model, {training_.x, training_.y}).finish().loss,
            .test = start_score(Family::kBinomial, model, {test_.x, test_.y}).finish()};
  }

  void draw_plane(Scene& scene, Rect area) const {
    draw_title(scene, area,
               endless_                    ? fill("λ = 0 has no best fit, so this is λ = {}", {rounded(kLambdas.low)})
               : scene.shows("confidence") ? "The stronger the colour, the surer the model"
                                           : "Two classes");
    Regions regions = regions_;
    const double tint = scene.shows("confidence") ? 0.3 : 0;
    regions.negative = {Role::kClassZero, tint};
    regions.positive = {Role::kClassOne, tint};
    if (!scene.shows("boundary")) regions.margins.clear();
    Plot plot = plot_regions(scene, area, regions, key());
    draw_points(scene, plot);
    plot.finish();
    if (const auto at = plot.hovered(); at && scene.shows("confidence")) {
      const double chance = probability(predict_in_plane(model_, at->x, at->y));
      scene.tooltip(*scene.pointer, {{"chance of class 1", percent(chance), Role::kClassOne}});
    }
  }

  [[nodiscard]] Plot plot_against_lambda(Scene& scene, Rect area, Axis y) const {
    Plot plot(scene, area, {.x = lambda_axis(kLambdas), .y = std::move(y), .margin = 30});
    plot.cursor(penalty_.lambda);
    return plot;
  }

  void draw_sizes(Scene& scene, Rect area) const {
    Points sizes;
    double largest = 1;
    for (const Fit& fit : path_) {
      sizes.push_back({fit.lambda, fit.size});
      largest = std::max(largest, fit.size);
    }
    Plot plot = plot_against_lambda(
        scene, area, {.title = "Size of the weights", .range = round_range(0, 1.25 * largest), .measures = "size"});
    const Role role = role_of(penalty_.kind);
    plot.curve(sizes, {.color = role, .name = "size", .readout = "size"});
    // Beyond the axis, a marker is an arrowhead.
    if (!sizes.empty() && sizes.back().x > 0)
      plot.marker({0, 1e3 * largest}, {role, Symbol::kDot, 4.5}, "no limit at λ = 0");
    if (!endless_) plot.marker({penalty_.lambda, fit_.size}, {fit_role(), Symbol::kDot, 4.5});
    plot.finish();
  }

  void draw_errors(Scene& scene, Rect area) const {
    Points training;
    Points test;
    for (const Fit& fit : path_) {
      training.push_back({fit.lambda, fit.loss});
      test.push_back({fit.lambda, fit.test.loss});
    }
    Plot plot =
        plot_against_lambda(scene, area, {.title = "Log-loss", .range = kLosses, .measures = "error testError"});
    plot.curve(training, {.color = Role::kTrain, .label = "training", .label_at = 0.45, .readout = "error"});
    plot.curve(test,
               {.color = Role::kTest, .label = "test", .label_at = 0.75, .layer = "test", .readout = "testError"});
    if (!endless_) {
      plot.reading("error", {penalty_.lambda, fit_.loss}, {Role::kTrain, Symbol::kDot, 4.5}, "");
      plot.reading("testError", {penalty_.lambda, fit_.test.loss}, {Role::kTest, Symbol::kRing, 4.5}, "");
    }
    plot.finish();
  }

  /// From 0 up.
  const std::vector<double> lambdas_ = lambdas_across(kLambdas, kLambdasPerDecade);
  Inputs data_inputs_;
  int degree_ = 1;
  PlaneFeatures training_;
  PlaneFeatures test_;
  std::optional<Solver> solver_;

  /// Whether λ is 0 and the classes are separable.
  bool endless_ = false;
  LinearModel model_;
  Fit fit_{};
  Regions regions_;

  /// At falling λ. The last path stays on show until the next is whole.
  std::vector<Fit> path_, next_path_;
  std::optional<Descent> descent_;
};

const Listing kListing{[] {
  Parameter degree = count_parameter("degree", "Degree", 1, {1, kMostPlaneDegree});
  degree.place = Place::kMain;
  Parameter penalty = penalty_parameter("l2");
  penalty.place = Place::kFolded;
  Parameter shape = choice_parameter("shape", "Data", Place::kFolded,
                                     {{"sides", "Two sides"}, {"moons", "Moons"}, {"circles", "Circles"}});
  shape.resets = {"points"};
  return Definition{
      .name = "logistic",
      .title = "Logistic regression needs a penalty",
      .hint = EditablePoints::hint(),
      .height = {.wide = 370, .narrow = 680},
      .parameters = {lambda_parameter(0.03, kLambdas), degree, LabelledPoints::adds_parameter(), penalty,
                     mix_parameter(), shape, sample_size_parameter(20, {4, 100}, {"points"}),
                     noise_parameter(0, 0.6, 0.05, {"points"}), seed_parameter(0, {"points"}),
                     LabelledPoints::labelled_points_parameter()},
      .layers = {{"plane", "The points in the plane", {"boundary", "confidence", "hint"}, {.narrow = 340}},
                 {"boundary", "The boundary"},
                 {"confidence", "The model’s confidence"},
                 {"sizes", "The size of the weights at every λ", {"size"}, {.narrow = 180}},
                 {"errors", "The log-loss at every λ", {"error"}, {.narrow = 180}},
                 {"test", "The test log-loss", {"testError", "testErrorRate"}}},
      .weight_layers = {"sizes"},
      .actions = EditablePoints::actions(Place::kFolded),
      .presets = {{"certain", "Almost no penalty: certain everywhere", "lambda=0.000001"},
                  {"overlap", "Classes that overlap need no penalty", "noise=0.5&count=60&lambda=0"},
                  {"overconfident", "A flexible boundary is sure and wrong",
                   "shape=moons&noise=0.3&count=50&degree=6&lambda=0.000001"},
                  {"circles", "L1 finds the circle",
                   "shape=circles&noise=0.15&count=60&degree=4&penalty=l1&lambda=0.03"}},
      .make = make<Logistic>};
}};

}  // namespace
}  // namespace reglab
