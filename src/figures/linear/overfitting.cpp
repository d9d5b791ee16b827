// Polynomials of every degree fitted to a noisy sine wave, with an L2 penalty on their standardised powers.
#include <array>
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/editable_points.h"
#include "figures/linear/sine_figures.h"

namespace reglab {
namespace {

constexpr Range kLambdas{1e-8, 100};
constexpr Range kErrors{0.003, 10};
constexpr Range kWeightSizes{0.01, 1e5};
constexpr Range kDegrees{0.5, kMostDegree + 0.5};

/// What the points are said to be. It changes how the fit's panel looks, and none of the numbers.
struct Story {
  /// A pattern that may take the degree.
  const char* title;
  const char* x;
  const char* y;
  const char* training;
  const char* test;
  const char* truth;
  /// The x axis runs from 0 to this.
  double span;
  /// The y axis holds at least this.
  Range outputs;
  /// Whether the fit is the surface of water, which is tinted.
  bool water;
};

/// In the order of the parameter's choices.
constexpr std::array kStories{
    Story{"A polynomial of degree {}", "x", "y", "training", "test", "truth", 1, kSineOutputs, false},
    Story{"A harbour’s tide (simulated)",
          "Hours after midnight",
          "Water level (m)",
          "readings",
          "unseen",
          "true tide",
          12,
          {-3, 3},
          true}};

class Overfitting : public EditablePoints {
 public:
  Overfitting() : EditablePoints(kLambdas) {}

  void update(const State& state) override {
    degree_ = state.integer("degree");
    story_ = &kStories[state.choice("story")];
    penalty_.lambda = state.number("lambda");
    if (data_inputs_.changed(state, {"seed", "count", "noise", "points"})) make_data(state);
    if (fit_inputs_.changed(state, {"seed", "count", "noise", "points", "lambda"}))
      fits_ = fit_every_degree(penalty_.lambda);
    x_ = sine_features(training_.x, degree_);
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"fit", 6, 290}, {"degrees", 5, 220}, {"weights", 5, 120, 0.36}});
    if (panels[0]) draw_fit(scene, *panels[0]);
    if (panels[1]) draw_errors(scene, *panels[1]);
    if (panels[2]) draw_weights(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const Fit& fit = chosen();
    return {{"error", "Training error", fit.training_error, fixed(fit.training_error, 3), Role::kTrain},
            {"testError", "Test error", fit.test_error, magnitude_text(fit.test_error), Role::kTest},
            {"largestWeight", "Largest weight", fit.largest_weight, magnitude_text(fit.largest_weight), fit_role()},
            {"bestDegree", "Degree with the least test error", best().degree()}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const Fit& fit = chosen();
    Range reach{INFINITY, -INFINITY};
    for (const Point point : polynomial_curve(fit.model)) {
      reach = {std::min(reach.low, point.y), std::max(reach.high, point.y)};
    }
    return {
        {fill(penalty_.lambda == 0 ? "A polynomial of degree {} is fitted to {} {point|points} with no penalty."
                                   : "A polynomial of degree {} is fitted to {} {point|points} under L2 with λ = {}.",
              {degree_, points.size(), rounded(penalty_.lambda)})},
        {fill("Its curve goes as low as {} and as high as {}.", {rounded(reach.low, 2), rounded(reach.high, 2)}),
         {"fit"}},
        {fill("Its training error is {}.", {fixed(fit.training_error, 3)}), {"error"}},
        {fill("Its test error is {}.", {rounded(fit.test_error)}), {"testError"}},
        {fill("Its largest weight has size {}.", {rounded(fit.largest_weight)}), {"largestWeight"}},
        {fill("The test error is least at degree {}.", {best().degree()}), {"bestDegree"}}};
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Degree", "Training error", "Test error", "Largest weight"},
                .reveals = {{}, {"trainingCurve", "error"}, {"testCurve", "testError"}, {"largestWeight"}}};
    for (const Fit& fit : fits_) sheet.add({fit.degree(), fit.training_error, fit.test_error, fit.largest_weight});
    return sheet;
  }

  [[nodiscard]] Changes drag(int handle, Point to) const override {
    return EditablePoints::drag(handle, {to.x / story_->span, to.y});
  }

  [[nodiscard]] Changes click(Point at) const override { return EditablePoints::click({at.x / story_->span, at.y}); }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return sine_regression(x_, training_.y, penalty_.lambda, chosen().model);
  }

 private:
  struct Fit {
    LinearModel model;
    double training_error;
    double test_error;
    double largest_weight = 0;

    [[nodiscard]] double degree() const { return static_cast<double>(model.weights.size()); }
  };

  [[nodiscard]] const Fit& chosen() const { return fits_[degree_ - 1]; }
  [[nodiscard]] const Fit& best() const { return *std::ranges::min_element(fits_, {}, &Fit::test_error); }

  /// Whether the fit with no penalty is drawn faintly behind the one on show.
  [[nodiscard]] bool compares(const Scene& scene) const { return penalty_.lambda > 0 && scene.shows("unpenalized"); }

  [[nodiscard]] Points in_story_units(Points all) const {
    for (Point& point : all) point.x *= story_->span;
    return all;
  }

  void make_data(const State& state) {
    points = state.points("points");
    if (points.empty()) points = points_of(sine_sample(sine_options(state)));
    training_ = {inputs_of(points), targets_of(points)};
    test_ = sine_test_sample(state.seed(), state.number("noise"));
    solvers_.clear();
    for (int degree = 1; degree <= kMostDegree; ++degree) {
      solvers_.emplace_back(Problem(sine_features(training_.x, degree), training_.y));
    }
    // For the highest degree, so that the thumb holds still while the degree changes.
    slider_.cover(solvers_.back(), {PenaltyKind::kL2});
    unpenalized_ = fit_every_degree(0);
  }

  [[nodiscard]] std::vector<Fit> fit_every_degree(double lambda) const {
    std::vector<Fit> fits;
    for (const Solver& solver : solvers_) {
      const LinearModel model = solver.at({PenaltyKind::kL2, lambda});
      Fit& fit = fits.emplace_back(Fit{model, sine_error(model, training_), sine_error(model, test_)});
      for (const double weight : model.weights) fit.largest_weight = std::max(fit.largest_weight, std::abs(weight));
    }
    return fits;
  }

  static Points by_degree(const std::vector<Fit>& fits, double Fit::* error) {
    Points curve;
    for (const Fit& fit : fits) curve.push_back({fit.degree(), fit.*error});
    return curve;
  }

  void draw_fit(Scene& scene, Rect area) const {
    const Story& story = *story_;
    std::vector<KeyEntry> key{{story.training, {Role::kTrain}}};
    if (scene.shows("test")) key.push_back({story.test, test_points_key().style});
    const Range outputs = range_holding(training_.y, story.outputs);
    Plot plot(
        scene, area,
        {.title = fill(story.title, {degree_}), .x = {story.x, {0, story.span}}, .y = {story.y, outputs}, .key = key});
    const auto draw_model = [&](const LinearModel& model, const CurveStyle& style) {
      plot.curve(in_story_units(polynomial_curve(model)), style,
                 [&](double x) { return sine_prediction(model, x / story.span); });
    };
    if (story.water) {
      plot.band({{0, outputs.low}, {story.span, outputs.low}}, in_story_units(polynomial_curve(chosen().model)),
                {Role::kL2, 0.1});
    }
    if (scene.shows("test")) draw_test_points(scene, plot, in_story_units(points_of(test_)));
    const Plot::Function truth = [&](double x) { return sine_truth(x / story.span); };
    plot.function(truth, truth_style(story.truth));
    if (compares(scene)) {
      draw_model(unpenalized_[degree_ - 1].model,
                 {.color = {Role::kAxis, 0.7}, .width = 1, .label = "no penalty", .label_at = 0.9});
    }
    draw_model(chosen().model, {.color = fit_role(), .width = 2.6, .label = "fit", .label_at = 0.5});
    plot.draggable(in_story_units(points), {Role::kTrain, Symbol::kDot, scene.narrow() ? 4.0 : 5}, "Training point");
    plot.clickable();
    plot.finish();
  }

  void draw_errors(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "Every degree",
               .x = {.title = "Degree", .range = kDegrees, .least_step = 1, .measures = "degree bestDegree"},
               .y = {.title = "Mean squared error",
                     .range = kErrors,
                     .scale = Scale::kLogWithZero,
                     .measures = "testError error"},
               .sketch = "testCurve trainingCurve"});
    plot.cursor(degree_);
    if (scene.shows("trainingCurve")) {
      plot.curve(by_degree(fits_, &Fit::training_error),
                 {.color = Role::kTrain, .label = "training", .label_at = 0.6, .readout = "error"});
      plot.marker({chosen().degree(), chosen().training_error}, {Role::kTrain, Symbol::kDot, 4.5});
    }
    if (scene.shows("testCurve")) {
      if (compares(scene)) {
        plot.curve(by_degree(unpenalized_, &Fit::test_error),
                   {.color = Role::kAxis, .width = 1.2, .dash = 4, .label = "test, no penalty", .label_at = 0.9});
      }
      plot.curve(by_degree(fits_, &Fit::test_error),
                 {.color = Role::kTest, .label = "test", .label_at = 1, .readout = "testError"});
      plot.reading("bestDegree", {best().degree(), best().test_error}, {Role::kTest, Symbol::kDiamond, 3.5}, "lowest");
      plot.marker({chosen().degree(), chosen().test_error}, {Role::kTest, Symbol::kRing, 4.5});
    }
    plot.finish();
  }

  void draw_weights(Scene& scene, Rect area) const {
    const Color faint{Role::kAxis, 0.25};
    std::vector<KeyEntry> key;
    if (compares(scene)) key.push_back({"no penalty", {faint, Symbol::kSquare, 5.5}});
    Plot plot(scene, area,
              {.x = {.range = kDegrees, .least_step = 1},
               .y = {.title = "Weight size by power (log scale)",
                     .range = kWeightSizes,
                     .scale = Scale::kLog,
                     .measures = "largestWeight"},
               .key = key});
    const auto bar = [&](int power, const Fit& fit, Color fill) {
      const double size = kWeightSizes.clamp(std::abs(fit.model.weights[power - 1]));
      plot.band({{power - 0.3, 0}, {power + 0.3, 0}}, {{power - 0.3, size}, {power + 0.3, size}}, fill);
    };
    for (int power = 1; power <= degree_; ++power) {
      if (compares(scene)) bar(power, unpenalized_[degree_ - 1], faint);
      bar(power, chosen(), penalty_.lambda == 0 ? Role::kMuted : Role::kL2);
    }
    plot.finish();
    const auto hovered = plot.hovered();
    const int power = hovered ? static_cast<int>(std::lround(hovered->x)) : 0;
    if (power < 1 || power > degree_ || !scene.shows("largestWeight")) return;
    std::vector<TooltipRow> rows{{"w" + subscript(power), rounded(chosen().model.weights[power - 1]), fit_role()}};
    if (compares(scene)) {
      rows.push_back({"with no penalty", rounded(unpenalized_[degree_ - 1].model.weights[power - 1]), Role::kMuted});
    }
    scene.tooltip(*scene.pointer, std::move(rows));
  }

  Inputs data_inputs_;
  Inputs fit_inputs_;
  int degree_ = 1;
  const Story* story_ = kStories.data();
  SineSample training_;
  SineSample test_;
  RowMatrix x_;
  /// These three have an entry for each degree.
  std::vector<Solver> solvers_;
  std::vector<Fit> unpenalized_;
  std::vector<Fit> fits_;
};

const Listing kListing{[] {
  return Definition{.name = "overfitting",
                    .title = "A polynomial learns the noise",
                    .hint = EditablePoints::hint(),
                    .height = {.wide = 360, .narrow = 670},
                    .parameters = {degree_parameter(Place::kMain), lambda_parameter(0, kLambdas),
                                   sample_size_parameter(15, {5, 60}, {"points"}), sine_noise_parameter({"points"}),
                                   seed_parameter(0, {"points"}),
                                   points_parameter(kSineInputs, {-10, 10}, EditablePoints::kMostPoints),
                                   choice_parameter("story", "What the axes say that the points are", Place::kNowhere,
                                                    {{"none", "None"}, {"tide", "A harbour’s tide"}})},
                    .layers = {{"fit", "The points and the fit", {}, {.narrow = 310}},
                               {"degrees", "Error against degree", {"trainingCurve", "testCurve"}, {.narrow = 240}},
                               {"weights", "The weights", {"largestWeight"}, {.narrow = 140}},
                               {"test", "Test points and their error", {"testCurve", "testError"}},
                               {"truth", "The true curve"},
                               {"unpenalized", "The fit with no penalty"},
                               {.key = "trainingCurve", .label = "Training error at each degree", .sketchable = true},
                               {.key = "testCurve",
                                .label = "Test error at each degree",
                                .includes = {"bestDegree"},
                                .sketchable = true}},
                    .actions = EditablePoints::actions(),
                    .presets = {{"cubic", "Degree 3 is about right", "degree=3"},
                                {"every-point", "Degree 14 passes through every point", "degree=14"},
                                {"more-data", "More data holds the curve down", "count=60"},
                                {"tamed", "A small penalty tames the weights", "lambda=0.01"}},
                    .make = make<Overfitting>};
}};

}  // namespace
}  // namespace reglab
