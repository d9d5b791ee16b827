// Polynomials of every degree fitted to a noisy sine wave, or to one feature of a table, with an L2 penalty on their
// standardised powers.
#include <cmath>

#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/editable_points.h"
#include "figures/linear/own_table.h"
#include "figures/linear/sine_figures.h"
#include "figures/linear/story.h"
#include "figures/linear/table_file.h"

namespace reglab {
namespace {

constexpr Range kLambdas{1e-8, 100};
constexpr Range kErrors{0.003, 10};
constexpr Range kWeightSizes{0.01, 1e5};
constexpr Range kDegrees{0.5, kMostDegree + 0.5};

/// Only a table gives more training points.
constexpr Range kSineCounts{5, 60};
/// More would only hide the fit.
constexpr std::size_t kMostTestDots = 400;

Range scaled(Range range, double factor) { return {range.low * factor, range.high * factor}; }

/// With a title that fits the panel, since a column's name may be of any length.
Axis fitted(Axis axis, Rect area) {
  axis.title = shortened(axis.title, kSmallFont, area.width - 60);
  return axis;
}

class Overfitting : public EditablePoints {
 public:
  Overfitting() : EditablePoints(kLambdas) {}

  void update(const State& state) override {
    state_ = state;
    if (waiting()) return;
    degree_ = state.integer("degree");
    penalty_.lambda = state.number("lambda");
    std::vector<Value> source = table_values(state);
    source.push_back(state["seed"]);
    const bool new_source = source != source_;
    if (new_source) {
      std::optional<TablePoints> table;
      if (state.has_attachment()) table.emplace(*table_of(state), selection_of(state), state.seed());
      table_ = std::move(table);
      source_ = std::move(source);
    }
    story_ = table_ ? story_of(*table_) : story_of(state);
    const bool new_data = data_inputs_.changed(state, {"count", "noise", "points"}) || new_source;
    if (new_data) make_data(state);
    if (fit_inputs_.changed(state, {"lambda"}) || new_data) fits_ = fit_every_degree(penalty_.lambda);
    x_ = sine_features(training_.x, degree_);
  }

  void draw(Scene& scene, Rect area) const override {
    if (waiting()) return draw_waiting(scene, area, *state_);
    const auto panels = lay_out(scene, area, {{"fit", 6, 290}, {"degrees", 5, 220}, {"weights", 5, 120, 0.36}});
    if (panels[0]) draw_fit(scene, *panels[0]);
    if (panels[1]) draw_errors(scene, *panels[1]);
    if (panels[2]) draw_weights(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const Fit& fit = chosen();
    std::vector<Readout> all{
        {"error", "Training error", fit.training_error, training_text(), Role::kTrain},
        {"testError", "Test error", fit.test_error, size_text(fit.test_error), Role::kTest},
        {"largestWeight", "Largest weight", fit.largest_weight, size_text(fit.largest_weight), fit_role()},
        {"bestDegree", "Degree with the least test error", best().degree()}};
    if (!waiting()) return all;
    for (Readout& readout : all) {
      readout.value = NAN;
      if (!readout.text.empty()) readout.text = "–";
    }
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    if (waiting()) return {{waiting_sentence(*state_)}};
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
        {fill("Its training error is {}.", {training_text()}), {"error"}},
        {fill("Its test error is {}.", {rounded(fit.test_error)}), {"testError"}},
        {fill("Its largest weight has size {}.", {rounded(fit.largest_weight)}), {"largestWeight"}},
        {fill("The test error is least at degree {}.", {best().degree()}), {"bestDegree"}}};
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Degree", "Training error", "Test error", "Largest weight"},
                .reveals = {{}, {"trainingCurve", "error"}, {"testCurve", "testError"}, {"largestWeight"}}};
    if (waiting()) return sheet;
    for (const Fit& fit : fits_) sheet.add({fit.degree(), fit.training_error, fit.test_error, fit.largest_weight});
    return sheet;
  }

  [[nodiscard]] Sheet data() const override {
    if (waiting()) return {};
    if (!table_) return EditablePoints::data();
    Sheet sheet{{table_->feature, table_->target}};
    for (std::size_t row = 0; row < points.size(); ++row) sheet.add({table_->x[row], table_->y[row]});
    return sheet;
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& state) const override {
    const bool simulated = key == "noise" || key == "add" || key == "remove";
    return !(simulated && (table_ || waiting())) && EditablePoints::enabled(key, state);
  }

  [[nodiscard]] const Parameter& offered(std::string_view key, const State& state) const override {
    return table_ && key == "count" ? table_count_ : EditablePoints::offered(key, state);
  }

  /// While a file is awaited, `points` are those of an earlier state.
  [[nodiscard]] Value shown(std::string_view key, const State& state) const override {
    return waiting() ? state[key] : EditablePoints::shown(key, state);
  }

  [[nodiscard]] Changes drag(int handle, Point to) const override {
    return EditablePoints::drag(handle, {story_.place(to.x), to.y});
  }

  [[nodiscard]] Changes click(Point at) const override { return EditablePoints::click({story_.place(at.x), at.y}); }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    if (waiting()) return nullptr;
    auto fit = sine_regression(x_, training_.y, penalty_.lambda, chosen().model);
    if (!table_) return fit;
    auto named = std::make_shared<Regression>(*fit);
    named->target = table_->target;
    named->notes = {
        fill("x is 0 where {q} is {}, and 1 where it is {}.", {table_->feature, table_->least, table_->greatest})};
    return named;
  }

 private:
  struct Fit {
    LinearModel model;
    double training_error;
    double test_error;
    double largest_weight = 0;

    [[nodiscard]] double degree() const { return static_cast<double>(model.weights.size()); }
  };

  [[nodiscard]] bool waiting() const { return awaits_file(*state_); }

  /// A table's numbers may be on any scale, so they get significant figures and not decimal places.
  [[nodiscard]] std::string size_text(double value) const {
    return table_ ? rounded(value, Range{1e-3, 1e5}.contains(value) ? 4 : 2) : magnitude_text(value);
  }
  [[nodiscard]] std::string training_text() const {
    return table_ ? size_text(chosen().training_error) : fixed(chosen().training_error, 3);
  }

  [[nodiscard]] const Fit& chosen() const { return fits_[degree_ - 1]; }
  [[nodiscard]] const Fit& best() const { return *std::ranges::min_element(fits_, {}, &Fit::test_error); }

  /// Whether the fit with no penalty is drawn faintly behind the one on show.
  [[nodiscard]] bool compares(const Scene& scene) const { return penalty_.lambda > 0 && scene.shows("unpenalized"); }

  void take_sine_points(const State& state) {
    SineOptions options = sine_options(state);
    options.count = static_cast<int>(kSineCounts.clamp(options.count));
    points = state.points("points");
    if (points.empty()) points = points_of(sine_sample(options));
    test_points_ = points_of(test_ = sine_test_sample(state.seed(), state.number("noise")));
  }

  void take_table_points(const State& state) {
    const std::size_t most = table_->most_training_rows();
    const std::size_t count = std::min<std::size_t>(state.integer("count"), most);
    points.clear();
    test_points_.clear();
    for (std::size_t row = 0; row < table_->x.size(); ++row) {
      (row < count ? points : test_points_).push_back({story_.place(table_->x[row]), table_->y[row]});
    }
    test_ = {inputs_of(test_points_), targets_of(test_points_)};
    test_points_.resize(std::min(test_points_.size(), kMostTestDots));
    table_count_ = state.parameter("count");
    table_count_.range.high = std::max(kSineCounts.low + 1, static_cast<double>(most));
  }

  void make_data(const State& state) {
    if (table_) {
      take_table_points(state);
    } else {
      take_sine_points(state);
    }
    training_ = {inputs_of(points), targets_of(points)};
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
    const Story& story = story_;
    std::vector<KeyEntry> key{{story.training, {Role::kTrain}}};
    if (scene.shows("test")) key.push_back({story.test, test_points_key().style});
    const Range outputs = range_holding(training_.y, story.y.range);
    Plot plot(scene, area,
              {.title = fill(story.title, {degree_}),
               .x = fitted(story.x, area),
               .y = fitted({story.y.title, outputs}, area),
               .key = key});
    const auto draw_model = [&](const LinearModel& model, const CurveStyle& style) {
      plot.curve(story.in_units(polynomial_curve(model)), style,
                 [&](double x) { return sine_prediction(model, story.place(x)); });
    };
    if (story.water) {
      plot.band(story.in_units({{0, outputs.low}, {1, outputs.low}}), story.in_units(polynomial_curve(chosen().model)),
                {Role::kL2, 0.1});
    }
    if (scene.shows("test")) draw_test_points(scene, plot, story.in_units(test_points_));
    const Plot::Function truth = [&](double x) { return sine_truth(story.place(x)); };
    if (!table_) plot.function(truth, truth_style(story.truth));
    if (compares(scene)) {
      draw_model(unpenalized_[degree_ - 1].model,
                 {.color = {Role::kAxis, 0.7}, .width = 1, .label = "no penalty", .label_at = 0.9});
    }
    draw_model(chosen().model, {.color = fit_role(), .width = 2.6, .label = "fit", .label_at = 0.5});
    const SymbolStyle dot{Role::kTrain, Symbol::kDot, points.size() > kMostPoints ? 2.2 : scene.narrow() ? 4.0 : 5};
    if (table_) {
      plot.dots(story.in_units(points), dot, "Training row");
    } else {
      plot.draggable(story.in_units(points), dot, "Training point");
      plot.clickable();
    }
    plot.finish();
  }

  void draw_errors(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "Every degree",
               .x = {.title = "Degree", .range = kDegrees, .least_step = 1, .measures = "degree bestDegree"},
               .y = {.title = "Mean squared error",
                     .range = scaled(kErrors, story_.unit * story_.unit),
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
    const Range sizes = scaled(kWeightSizes, story_.unit);
    const Color faint{Role::kAxis, 0.25};
    std::vector<KeyEntry> key;
    if (compares(scene)) key.push_back({"no penalty", {faint, Symbol::kSquare, 5.5}});
    Plot plot(scene, area,
              {.x = {.range = kDegrees, .least_step = 1},
               .y = {.title = "Weight size by power (log scale)",
                     .range = sizes,
                     .scale = Scale::kLog,
                     .measures = "largestWeight"},
               .key = key});
    const auto bar = [&](int power, const Fit& fit, Color fill) {
      const double size = sizes.clamp(std::abs(fit.model.weights[power - 1]));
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
  std::optional<State> state_;
  Story story_;
  /// The table's rows, if there is one; what they were drawn from; and the slider for how many of them train.
  std::optional<TablePoints> table_;
  std::vector<Value> source_;
  Parameter table_count_;
  Points test_points_;
  SineSample training_;
  SineSample test_;
  RowMatrix x_;
  /// These three have an entry for each degree.
  std::vector<Solver> solvers_;
  std::vector<Fit> unpenalized_;
  std::vector<Fit> fits_;
};

std::vector<Parameter> parameters() {
  Parameter count = sample_size_parameter(15, kSineCounts, {"points"});
  count.limit = TablePoints::kMostTrainingRows;
  std::vector<Parameter> all{degree_parameter(Place::kMain),
                             lambda_parameter(0, kLambdas),
                             count,
                             sine_noise_parameter({"points"}),
                             seed_parameter(0, {"points"}),
                             points_parameter(kSineInputs, {-10, 10}, EditablePoints::kMostPoints),
                             story_parameter()};
  for (Parameter& parameter : one_feature_parameters({"count", "points"})) all.push_back(std::move(parameter));
  return all;
}

const Listing kListing{[] {
  return Definition{.name = "overfitting",
                    .title = "A polynomial learns the noise",
                    .hint = EditablePoints::hint(),
                    .height = {.wide = 360, .narrow = 670},
                    .parameters = parameters(),
                    .layers = {{"fit", "The points and the fit", {"hint"}, {.narrow = 310}},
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
