// Training and test error against the count of points, for a straight line and for a flexible polynomial.
#include <cmath>

#include "core/base/wording.h"
#include "core/study/learning_curve.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/sine_figures.h"

namespace reglab {
namespace {

constexpr Range kCounts{10, 1000};
constexpr Range kErrors{0, 0.6};

/// One of the two models.
struct Learner {
  /// The layer of its test curve, and its readouts.
  const char* layer;
  const char* training_key;
  const char* test_key;

  int degree = 1;
  RowMatrix x;
  LinearModel model;
  double training_error = 0;
  double test_error = 0;
  /// At each of the figure's counts.
  std::vector<ExpectedErrors> expected;
};

/// Unlike Plot::band, its edge follows a steep curve right up to where that leaves the plot.
void shade_between(Plot& plot, Points low, const Points& high, Color fill) {
  low.insert(low.end(), high.rbegin(), high.rend());
  plot.polygon(low, fill);
}

class LearningCurves : public Figure {
 public:
  LearningCurves() {
    for (const double count : geometric_grid(kCounts.low, kCounts.high, 41))
      counts_.push_back(static_cast<int>(std::lround(count)));
  }

  void update(const State& state) override {
    const double noise = state.number("noise");
    points_ = points_of(sine_midpoint_sample(sine_options(state), Stream::kData));
    y_ = targets_of(points_);
    flexible_.degree = state.integer("degree");
    const bool stale = curve_inputs_.changed(state, {"degree", "noise"});
    for (Learner* learner : {&stiff_, &flexible_}) {
      // n points settle a polynomial of degree n − 1, and no higher.
      const auto degree_for = [&](int count) { return std::min(learner->degree, count - 1); };
      learner->x = sine_features(inputs_of(points_), degree_for(count()));
      learner->model = Solver(Problem(learner->x, y_)).at({});
      learner->training_error = learner->model.mean_squared_error(learner->x, y_);
      learner->test_error = error_on_new_points(learner->model, noise);
      if (!stale) continue;
      learner->expected.clear();
      for (const int count : counts_) learner->expected.push_back(expected_errors(count, degree_for(count), noise));
    }
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"flexible", 1, 250}, {"stiff", 1, 250}, {"fit", 1, 220}});
    if (panels[0]) draw_curves(scene, *panels[0], flexible_, fill("Flexible: degree {}", {flexible_.degree}));
    if (panels[1]) draw_curves(scene, *panels[1], stiff_, "Stiff: a straight line");
    if (panels[2]) draw_fits(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    return {
        {"trainingError", "Flexible, training", flexible_.training_error, fixed(flexible_.training_error, 3),
         Role::kTrain},
        {"testError", "Flexible, test", flexible_.test_error, magnitude_text(flexible_.test_error), Role::kTest},
        {"stiffTrainingError", "Stiff, training", stiff_.training_error, fixed(stiff_.training_error, 3), Role::kTrain},
        {"stiffTestError", "Stiff, test", stiff_.test_error, fixed(stiff_.test_error, 3), Role::kTest}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    return {
        {fill("A straight line and a polynomial of degree {} are fitted to {} points.", {flexible_.x.cols(), count()})},
        {fill("The polynomial’s training error is {}.", {fixed(flexible_.training_error, 3)}), {"trainingError"}},
        {fill("The polynomial’s test error is {}.", {magnitude_text(flexible_.test_error)}), {"testError"}},
        {fill("The line’s training error is {}.", {fixed(stiff_.training_error, 3)}), {"stiffTrainingError"}},
        {fill("The line’s test error is {}.", {fixed(stiff_.test_error, 3)}), {"stiffTestError"}}};
  }

  [[nodiscard]] Sheet data() const override { return sheet_of(points_); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Points", "Flexible, mean training error", "Flexible, mean test error",
                            "Stiff, mean training error", "Stiff, mean test error"},
                .reveals = {{},
                            {"flexible", "trainingError"},
                            {"flexible", "test"},
                            {"stiff", "stiffTrainingError"},
                            {"stiff", "stiffTest"}}};
    for (std::size_t index = 0; index < counts_.size(); index += 2) {
      const ExpectedErrors& flexible = flexible_.expected[index];
      const ExpectedErrors& stiff = stiff_.expected[index];
      sheet.add({1.0 * counts_[index], flexible.training, flexible.test.total(), stiff.training, stiff.test.total()});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return sine_regression(flexible_.x, y_, 0, flexible_.model);
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(points_.size()); }

  void draw_curves(Scene& scene, Rect area, const Learner& learner, std::string title) const {
    const SymbolStyle bias{{Role::kBias, 0.22}, Symbol::kSquare, 5};
    const SymbolStyle variance{{Role::kVariance, 0.26}, Symbol::kSquare, 5};
    const bool parts = scene.shows("parts") && scene.shows(learner.layer);
    const std::string_view measured =
        &learner == &stiff_ ? "stiffTrainingError stiffTestError" : "trainingError testError";
    Plot plot(scene, area,
              {.title = std::move(title),
               .x = {.title = "Training points", .range = kCounts, .scale = Scale::kLog, .measures = "count"},
               .y = {.title = "Error", .range = kErrors, .measures = measured},
               .key = parts ? std::vector<KeyEntry>{{"variance", variance}, {"bias²", bias}} : std::vector<KeyEntry>{},
               .x_name = "Points",
               .sketch = learner.layer});
    Points training;
    Points floor;
    Points biased;
    Points test;
    for (std::size_t index = 0; index < counts_.size(); ++index) {
      const ExpectedErrors& errors = learner.expected[index];
      const double count = counts_[index];
      training.push_back({count, errors.training});
      floor.push_back({count, errors.test.noise});
      biased.push_back({count, errors.test.noise + errors.test.squared_bias});
      test.push_back({count, errors.test.total()});
    }
    if (parts) {
      shade_between(plot, floor, biased, bias.color);
      shade_between(plot, biased, test, variance.color);
    }
    plot.cursor(count());
    plot.curve(test, {.color = Role::kTest,
                      .width = 3,
                      .label = "test",
                      .label_at = 0.6,
                      .layer = learner.layer,
                      .readout = learner.test_key});
    plot.curve(training,
               {.color = Role::kTrain, .label = "training", .label_at = 0.25, .readout = learner.training_key});
    plot.horizontal(floor[0].y, {.color = Role::kMuted, .width = 1.2, .dash = 4, .label = "noise²", .label_at = 0.95});
    if (scene.shows(learner.training_key))
      plot.marker({1.0 * count(), learner.training_error}, {Role::kTrain, Symbol::kDot, 4.5});
    if (scene.shows(learner.test_key)) plot.marker({1.0 * count(), learner.test_error}, {Role::kTest, Symbol::kDot, 5});
    plot.finish();
  }

  void draw_fits(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = fill("Both, on {} points", {count()}), .x = {"x", kSineInputs}, .y = {"y", kSineOutputs}});
    // A crowd of points fades, so that the curves show through it.
    const double crowding = std::sqrt(std::min(1.0, 25.0 / count()));
    plot.dots(points_, {{Role::kTrain, crowding}, Symbol::kDot, 1.2 + 2.6 * crowding});
    draw_truth(plot);
    draw_polynomial(plot, stiff_.model, {.color = Role::kMuted, .label = "stiff", .label_at = 0.95});
    draw_polynomial(plot, flexible_.model, {.width = 2.6, .label = "flexible", .label_at = 0.7});
    plot.finish();
  }

  Inputs curve_inputs_;
  std::vector<int> counts_;
  Points points_;
  Vector y_;
  Learner stiff_{"stiffTest", "stiffTrainingError", "stiffTestError"};
  Learner flexible_{"test", "trainingError", "testError"};
};

const Listing kListing{[] {
  Parameter count = sample_size_parameter(14, kCounts);
  count.place = Place::kMain;
  count.scale = Scale::kLog;
  Parameter degree = degree_parameter(Place::kMain);
  degree.label = "Flexible degree";
  degree.initial = 9;
  return Definition{.name = "learning-curves",
                    .title = "Learning curves",
                    .hint = "The lines are averages over every possible sample. The dots are this sample’s errors.",
                    .height = {.wide = 350, .narrow = 760},
                    .parameters = {count, degree, sine_noise_parameter(), seed_parameter(2)},
                    .layers = {{.key = "flexible",
                                .label = "The flexible model’s errors",
                                .includes = {"trainingError", "test"},
                                .room = {.narrow = 270}},
                               {.key = "stiff",
                                .label = "The stiff model’s errors",
                                .includes = {"stiffTrainingError", "stiffTest"},
                                .room = {.narrow = 270}},
                               {.key = "fit", .label = "The points and both fits", .room = {.narrow = 240}},
                               {.key = "test",
                                .label = "The flexible model’s test error",
                                .includes = {"testError"},
                                .sketchable = true},
                               {.key = "stiffTest",
                                .label = "The stiff model’s test error",
                                .includes = {"stiffTestError"},
                                .sketchable = true},
                               {.key = "parts", .label = "Bias and variance"},
                               {.key = "truth", .label = "The true curve"}},
                    .weight_layers = {"fit"},
                    .actions = {{"reseed", "New data"}},
                    .presets = {{"plenty", "Plenty of data cures variance, but not bias", "count=1000"},
                                {"very-flexible", "A more flexible model needs more data", "degree=15&count=32"}},
                    .make = make<LearningCurves>};
}};

}  // namespace
}  // namespace reglab
