// Five-fold cross-validation of an L2 polynomial on a noisy sine wave. The test sample is not even drawn until the
// reader has committed to a λ and asked for it.
#include "core/linear/cross_validation.h"

#include <algorithm>

#include "core/base/wording.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/linear_figure.h"
#include "figures/linear/sine_figures.h"
#include "figures/linear/validation_curve.h"

namespace reglab {
namespace {

constexpr Range kLambdas{1e-6, 10};
constexpr Range kErrors{0.01, 10};
constexpr int kFolds = 5;
/// The choice that follows the folds themselves.
constexpr int kAllFolds = kFolds;

class CrossValidationFigure : public LinearFigure {
 public:
  CrossValidationFigure() : LinearFigure(kLambdas) {}

  void update(const State& state) override {
    penalty_.lambda = state.number("lambda");
    fold_ = state.choice("fold");
    committed_ = state.flag("committed");
    revealed_ = committed_ && state.flag("revealed");
    if (data_inputs_.changed(state, {"seed", "count", "noise", "degree"})) make_data(state);
    here_ = cross_validate(x_, y_, {.path = {.lambdas = {penalty_.lambda}}, .folds = folds_, .keep_models = true});
    model_ = solver_->at(penalty_);
    if (test_inputs_.changed(state, {"seed", "count", "noise", "degree", "committed", "revealed"})) make_test(state);
  }

  void draw(Scene& scene, Rect area) const override {
    // On a phone the errors come first, next to the slider that they guide.
    const int fits = scene.narrow() ? 1 : 0;
    std::vector<Panel> order{{"errors", 6, 290}};
    order.insert(order.begin() + fits, {"fits", 5, 240});
    const auto panels = lay_out(scene, area, order);
    if (panels[fits]) draw_fits(scene, *panels[fits]);
    if (panels[1 - fits]) draw_errors(scene, *panels[1 - fits]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double held_out = held_out_error();
    const double best = best_lambda();
    const double cautious = cautious_lambda();
    const double test = revealed_ ? sine_error(model_, test_) : 0;
    return {
        {"chosenLambda", committed_ ? "Committed λ" : "λ in use", penalty_.lambda, rounded(penalty_.lambda), Role::kL2},
        {"heldOutError", fold_ == kAllFolds ? "CV error" : fill("Fold {} error", {fold_ + 1}), held_out,
         magnitude_text(held_out), Role::kTest},
        revealed_ ? Readout{"testError", "Test error", test, magnitude_text(test), Role::kTest}
                  : Readout{.key = "testRevealed",
                            .label = "Test error",
                            .value = 0,
                            .text = "hidden",
                            .role = Role::kMuted,
                            .stands_for = "testError"},
        {.key = "bestLambda", .label = "λ at the CV minimum", .value = best, .drawn = rounded(best, 2)},
        {.key = "oneStandardErrorLambda",
         .label = "λ by the 1 SE rule",
         .value = cautious,
         .drawn = rounded(cautious, 2)},
        {"standardError", "Standard error of the CV error", here_.standard_error[0]}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const std::string error = rounded(held_out_error());
    return {
        {fill("L2 with λ = {} is cross-validated on {} points.", {rounded(penalty_.lambda), points_.size()})},
        {fold_ == kAllFolds ? fill("The cross-validation error is {}.", {error})
                            : fill("Fold {} has a held-out error of {}.", {fold_ + 1, error}),
         {"heldOutError"}},
        {fill(best_lambda() == 0 ? "The cross-validation error is least with no penalty."
                                 : "The cross-validation error is least at λ = {}.",
              {rounded(best_lambda(), 2)}),
         {"bestLambda"}},
        {fill("The one-standard-error rule picks λ = {}.", {rounded(cautious_lambda(), 2)}),
         {"oneStandardErrorLambda"}},
        {revealed_ ? fill("The test error is {}.", {rounded(sine_error(model_, test_))}) : "The test error is hidden.",
         {"testError"}}};
  }

  [[nodiscard]] Sheet data() const override {
    Sheet sheet{{"x", "y", "fold"}};
    for (std::size_t row = 0; row < points_.size(); ++row)
      sheet.add({points_[row].x, points_[row].y, folds_[row] + 1.0});
    return sheet;
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"λ", "CV error", "Standard error"},
                .reveals = {{}, {"meanCurve", "heldOutError"}, {"standardError"}}};
    if (revealed_) {
      sheet.columns.emplace_back("Test error");
      sheet.reveals.push_back({"errors", "testError"});
    }
    for (Index index = 1; index < sweep_.mean_error.size(); index += 5) {
      sheet.add({sweep_.lambdas[index], sweep_.mean_error[index], sweep_.standard_error[index]});
      if (revealed_) sheet.add({test_curve_[index].y});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return sine_regression(x_, y_, penalty_.lambda, model_);
  }

  [[nodiscard]] Changes press(std::string_view action, const State& /*state*/) const override {
    if (action == "commit") return {{"committed", 1}, {"fold", "all"}};
    if (action == "reveal" && committed_) return {{"revealed", 1}, {"fold", "all"}};
    return {};
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    if (key == "reveal") return committed_ && !revealed_;
    // Any slider could be tuned to the same test points, so all are locked.
    return !committed_ || key == "fold" || key == "reseed";
  }

 private:
  [[nodiscard]] double best_lambda() const { return sweep_.lambdas[sweep_.best]; }
  [[nodiscard]] double cautious_lambda() const { return sweep_.lambdas[sweep_.one_standard_error]; }

  /// On the fold that is held out, or the mean over all of them.
  [[nodiscard]] double held_out_error() const {
    return fold_ == kAllFolds ? here_.mean_error[0] : here_.fold_errors(fold_, 0);
  }

  void make_data(const State& state) {
    SineOptions options = sine_options(state);
    options.scattered = true;
    points_ = points_of(sine_sample(options));
    x_ = sine_features(inputs_of(points_), state.integer("degree"));
    y_ = targets_of(points_);
    solver_ = std::make_unique<Solver>(Problem(x_, y_));
    folds_ = assign_folds(x_.rows(), kFolds, state.seed());
    // The axis must reach the best λ, wherever that is.
    slider_.cover(*solver_, {PenaltyKind::kL2});
    LambdaSlider widest = slider_;
    const LambdaRange whole = solver_->start_lambda_range({PenaltyKind::kL2}).finish();
    for (const double end : {whole.first, whole.last}) widest.hold(end);
    const CrossValidation survey = sweep(widest.range());
    slider_.hold(survey.lambdas[survey.best]);
    sweep_ = sweep(slider_.range());
  }

  [[nodiscard]] CrossValidation sweep(Range range) const {
    return cross_validate(x_, y_, {.path = {.lambdas = lambdas_across(range, 10)}, .folds = folds_});
  }

  void make_test(const State& state) {
    test_ = revealed_ ? sine_test_sample(state.seed(), state.number("noise")) : SineSample{};
    test_curve_.clear();
    if (!revealed_) return;
    for (const double lambda : sweep_.lambdas) {
      test_curve_.push_back({lambda, sine_error(solver_->at({PenaltyKind::kL2, lambda}), test_)});
    }
  }

  void draw_fits(Scene& scene, Rect area) const {
    const bool all = fold_ == kAllFolds;
    const SymbolStyle held_out{Role::kTest, Symbol::kDiamond, 4.5};
    std::vector<KeyEntry> key{{"training", {Role::kTrain}}};
    if (!all) key.push_back({"held out", {held_out.color, held_out.symbol, 3.5}});
    if (revealed_ && scene.shows("test")) key.push_back(test_points_key());
    Plot plot(scene, area,
              {.title = !all         ? fill("Fold {} of {} is held out", {fold_ + 1, kFolds})
                        : committed_ ? "This λ, refitted to every point"
                                     : "Five fits, each without one fold",
               .x = {"x", kSineInputs},
               .y = {"y", range_holding(y_, kSineOutputs)},
               .key = key});
    if (scene.shows("test")) draw_test_points(scene, plot, points_of(test_));
    if (all && committed_) {
      draw_polynomial(plot, model_, {.color = fit_role(), .width = 3, .name = "fit"});
    } else if (all) {
      for (const Path& path : here_.fold_paths) {
        plot.curve(polynomial_curve(path.models[0], 100), {.color = {fit_role(), 0.65}, .width = 1.5});
      }
    } else {
      draw_polynomial(plot, here_.fold_paths[fold_].models[0], {.color = fit_role(), .width = 2.6, .name = "fit"});
    }
    for (std::size_t row = 0; row < points_.size(); ++row) {
      const Point point = points_[row];
      const bool out = folds_[row] == fold_;
      if (out) {
        const double predicted = sine_prediction(here_.fold_paths[fold_].models[0], point.x);
        plot.curve({point, {point.x, predicted}}, {.color = Role::kTest, .width = 1.5});
      }
      plot.dots({&point, 1}, out ? held_out : SymbolStyle{}, fill("In fold {}", {folds_[row] + 1}));
    }
    plot.finish();
  }

  void draw_errors(Scene& scene, Rect area) const {
    const bool all = fold_ == kAllFolds;
    std::vector<KeyEntry> key;
    if (fold_ > 0 && scene.shows("foldCurves")) {
      key.push_back({all ? "one fold" : "earlier folds", {{Role::kAxis, 0.6}, Symbol::kLine}});
    }
    Axis lambdas = lambda_axis(slider_.range());
    lambdas.measures = "lambda chosenLambda bestLambda oneStandardErrorLambda";
    Plot plot(scene, area,
              {.title = all ? "The folds’ mean, ± one standard error" : "The error on each fold so far",
               .x = lambdas,
               .y = {.title = "Mean squared error",
                     .range = kErrors,
                     .scale = Scale::kLogWithZero,
                     .measures = "heldOutError testError"},
               .key = key,
               .x_name = "λ",
               .sketch = "meanCurve"});
    plot.cursor(penalty_.lambda);
    for (int fold = 0; fold < std::min(fold_ + 1, kFolds) && scene.shows("foldCurves"); ++fold) {
      Points curve;
      for (Index index = 0; index < sweep_.mean_error.size(); ++index) {
        curve.push_back({sweep_.lambdas[index], sweep_.fold_errors(fold, index)});
      }
      plot.curve(curve, fold == fold_ ? CurveStyle{.color = Role::kTest,
                                                   .width = 2.6,
                                                   .label = fill("Fold {}", {fold + 1}),
                                                   .readout = "heldOutError"}
                                      : CurveStyle{.color = {Role::kAxis, all ? 0.28 : 0.6}, .width = 1});
    }
    if (all) draw_summary(scene, plot);
    plot.reading("heldOutError", {penalty_.lambda, held_out_error()}, {Role::kTest, Symbol::kDiamond, 4.5}, "");
    plot.finish();
  }

  void draw_summary(const Scene& scene, Plot& plot) const {
    const ValidationCurve curve(sweep_);
    if (scene.shows("meanCurve")) {
      curve.draw(plot,
                 {.color = Role::kTest, .width = 2.6, .label = "CV error", .label_at = 0.3, .readout = "heldOutError"});
    }
    if (revealed_) {
      plot.curve(test_curve_, {.color = Role::kTest,
                               .width = 2,
                               .dash = 5,
                               .label = "test error",
                               .label_at = 0.2,
                               .layer = "test",
                               .readout = "testError"});
      plot.reading("testError", {penalty_.lambda, sine_error(model_, test_)}, {Role::kTest, Symbol::kRing, 4.5}, "");
    }
    // The two choices lie close together, so their labels hang below the curve, at different heights.
    const auto hang = [&](const char* readout, Point choice, const KeyEntry& mark, double height) {
      if (!scene.shows(readout)) return;
      plot.curve({choice, {choice.x, height}}, {.color = Role::kInk, .width = 1});
      plot.marker(choice, mark.style);
      plot.label({choice.x, height}, fill("{}: λ = {}", {mark.label, rounded(choice.x, 2)}), Role::kInk);
    };
    const std::vector<KeyEntry> marks = ValidationCurve::key();
    hang("oneStandardErrorLambda", curve.mean[curve.one_standard_error], marks[1], 0.014);
    hang("bestLambda", curve.mean[curve.best], marks[0], 0.035);
  }

  Inputs data_inputs_;
  Inputs test_inputs_;
  int fold_ = kAllFolds;
  bool committed_ = false;
  bool revealed_ = false;
  Points points_;
  RowMatrix x_;
  Vector y_;
  std::vector<int> folds_;
  std::unique_ptr<Solver> solver_;
  /// Across the axis, and at the reader's λ alone.
  CrossValidation sweep_;
  CrossValidation here_;
  LinearModel model_;
  /// Empty until revealed.
  SineSample test_;
  Points test_curve_;
};

const Listing kListing{[] {
  Parameter fold{.key = "fold", .label = "Fold held out", .kind = Kind::kChoice, .initial = "all"};
  for (int number = 1; number <= kFolds; ++number)
    fold.choices.push_back({std::to_string(number), std::to_string(number)});
  fold.choices.push_back({"all", "All"});
  return Definition{
      .name = "cross-validation",
      .title = "Choosing λ by cross-validation",
      .hint = "Committing locks the sliders. New data unlocks them, and brings new test points.",
      .height = {.wide = 340, .narrow = 550},
      .parameters = {fold,
                     lambda_parameter(0.0001, kLambdas),
                     degree_parameter(Place::kFolded),
                     sample_size_parameter(30, {10, 60}),
                     sine_noise_parameter(),
                     seed_parameter(18, {"committed", "revealed"}),
                     {.key = "committed",
                      .label = "Committed to λ",
                      .kind = Kind::kFlag,
                      .place = Place::kNowhere,
                      .resets = {"revealed"}},
                     {.key = "revealed",
                      .label = "Test error shown, once committed",
                      .kind = Kind::kFlag,
                      .place = Place::kNowhere}},
      .layers = {{"fits", "The points and the fits", {}, {.narrow = 260}},
                 {"errors", "Error against λ", {"foldCurves", "meanCurve"}, {.narrow = 310}},
                 {"foldCurves", "Each fold’s error"},
                 {.key = "meanCurve",
                  .label = "The folds’ mean error",
                  .includes = {"choices", "standardError"},
                  .sketchable = true},
                 {"choices", "The minimum and the 1 SE rule", {"bestLambda", "oneStandardErrorLambda"}},
                 {"test", "Test points and their error", {"testError"}}},
      .weight_layers = {"fits"},
      .actions = {{"commit", "Commit to this λ"}, {"reveal", "Reveal test error"}, {"reseed", "New data"}},
      .presets = {{"first-fold", "One fold held out", "fold=1&lambda=0.01"},
                  {"one-standard-error", "The one-standard-error choice", "lambda=0.025"},
                  {"committed", "Committed to the minimum", "lambda=0.01&committed=true"},
                  {"revealed", "The test error revealed", "lambda=0.01&committed=true&revealed=true"}},
      .make = make<CrossValidationFigure>};
}};

}  // namespace
}  // namespace reglab
