// b + w₁x + w₂x² fitted to a noisy straight line. The columns are not standardised, so every sum can be checked from
// the screen.
#include <array>
#include <cmath>
#include <utility>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "draw/bars.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "draw/scorecard.h"
#include "figures/linear/editable_points.h"
#include "model/regression.h"

namespace reglab {
namespace {

constexpr Range kInputs{-1.5, 1.5};
constexpr Range kOutputs{-3, 3};
constexpr Range kLambdas{0.001, 10};
constexpr int kHeldOut = 200;
constexpr std::array kWeightKeys{"w1", "w2"};
constexpr std::array kWeightNames{"Weight 1 (Slope)", "Weight 2 (Quadratic)"};

Readout drawn_readout(const char* key, std::string label, double value) {
  return {.key = key, .label = std::move(label), .value = value, .drawn = weight_text(value)};
}

/// One point in each of `count` equal stretches of x, so that no sample leaves a wide gap.
Points sample(const State& state, Stream stream, int count) {
  Random random(state.seed(), stream);
  Points points;
  for (int index = 0; index < count; ++index) {
    const double x = kInputs.at((index + random.uniform()) / count);
    points.push_back(snapped({x, 0.8 * x + state.number("noise") * random.normal()}));
  }
  return points;
}

class L1VsL2 : public EditablePoints {
 public:
  L1VsL2() : EditablePoints(kLambdas) {}

  void update(const State& state) override {
    penalty_ = penalty_of(state);
    if (data_inputs_.changed(state, {"seed", "count", "noise", "points"})) make_data(state);
    if (path_inputs_.changed(state, {"seed", "count", "noise", "points", "mix", "penalty"})) trace_paths();
    model_ = solver_->at(penalty_);
  }

  void draw(Scene& scene, Rect area) const override {
    // On a phone the weights come first, next to the slider that moves them.
    const int fit = scene.narrow() ? 1 : 0;
    std::vector<Panel> order{{"weights", 5, 120}, {"paths", 5, 220, 0.66}};
    order.insert(order.begin() + fit, {"fit", 6, 260});
    const auto panels = lay_out(scene, area, order);
    if (panels[fit]) draw_fit(scene, *panels[fit]);
    if (panels[1 - fit]) draw_weights(scene, *panels[1 - fit]);
    if (panels[2]) draw_paths(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double error = model_.mean_squared_error(x_, y_);
    const double size = penalty_.value(model_.weights);
    const double cost = penalty_.lambda * size;
    const std::vector<std::string> sum = sum_texts({error, cost}, 3);
    return {{"error", "Training error", error, sum[0], Role::kTrain},
            {"penaltyTerm", "Penalty λ·R", cost, sum[1], role_of(penalty_.kind), "+"},
            {"loss", "Loss", error + cost, sum[2], Role::kInk, "="},
            drawn_readout(
                "size", penalty_.kind == PenaltyKind::kElastic ? "R, mixed" : "R = " + penalty_formula(penalty_), size),
            drawn_readout("testError", "Test error", held_out_error(model_)),
            drawn_readout("unpenalizedTestError", "Test, no penalty", held_out_error(unpenalized_)),
            drawn_readout("w1", kWeightNames[0], model_.weights[0]),
            drawn_readout("w2", kWeightNames[1], model_.weights[1]),
            {"intercept", "Intercept", model_.intercept},
            {"w1ZeroLambda", "λ from which L1 holds weight 1 at 0", zero_from(0)},
            {"w2ZeroLambda", "λ from which L1 holds weight 2 at 0", zero_from(1)}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const auto spoken = [](double weight) { return weight == 0 ? "exactly zero" : rounded(weight); };
    return {{fill("{} with λ = {} is fitted to {} {point|points}.",
                  {name_of(penalty_.kind), rounded(penalty_.lambda), points.size()})},
            {fill("The slope weight is {}.", {spoken(model_.weights[0])}), {"w1"}},
            {fill("The quadratic weight is {}.", {spoken(model_.weights[1])}), {"w2"}},
            {fill("The test error is {}.", {rounded(held_out_error(model_))}), {"testError"}},
            {fill("With no penalty the test error is {}.", {rounded(held_out_error(unpenalized_))}),
             {"unpenalizedTestError"}}};
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet = l1_and_l2_sheet(*solver_, {0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10});
    sheet.reveals = {{}};
    for (const PenaltyKind kind : {PenaltyKind::kL1, PenaltyKind::kL2}) {
      for (const char* weight : kWeightKeys) sheet.reveals.push_back({paths_layer(kind), weight});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return std::make_shared<Regression>(Regression{.samples = {x_, y_},
                                                   .features = {"x", "x^2"},
                                                   .penalty = penalty_,
                                                   .standardize = false,
                                                   .model = model_,
                                                   .basis = "x and x² at each point"});
  }

 private:
  struct Trace {
    PenaltyKind kind;
    std::array<Points, 2> weights;
  };

  void make_data(const State& state) {
    points = state.points("points");
    if (points.empty()) points = sample(state, Stream::kData, state.integer("count"));
    held_out_ = sample(state, Stream::kTestData, kHeldOut);
    x_ = polynomial_features(inputs_of(points), 2);
    y_ = targets_of(points);
    solver_.emplace(Problem(x_, y_, {.standardize = false}));
    slider_.cover(*solver_, {PenaltyKind::kL1, PenaltyKind::kL2});
    unpenalized_ = solver_->at({});
  }

  /// The chosen penalty comes last, so that it is drawn on top.
  void trace_paths() {
    const std::vector<double> lambdas = lambdas_across(slider_.range(), 30, solver_->knots());
    std::vector<PenaltyKind> kinds{PenaltyKind::kL2, PenaltyKind::kL1};
    std::erase(kinds, penalty_.kind);
    kinds.push_back(penalty_.kind);

    traces_.clear();
    Range reach{0, 0};
    for (const PenaltyKind kind : kinds) {
      Trace& trace = traces_.emplace_back(Trace{kind});
      const Path path = solver_->path({kind, penalty_.mix, lambdas});
      for (std::size_t index = 0; index < lambdas.size(); ++index) {
        const Vector& weights = path.models[index].weights;
        for (const int which : {0, 1}) trace.weights[which].push_back({path.lambdas[index], weights[which]});
        reach = {std::min(reach.low, weights.minCoeff()), std::max(reach.high, weights.maxCoeff())};
      }
    }
    weight_range_ = round_range(std::min(reach.low, -0.1), std::max(reach.high, 1.0));
  }

  [[nodiscard]] double held_out_error(const LinearModel& model) const {
    return model.mean_squared_error(polynomial_features(inputs_of(held_out_), 2), targets_of(held_out_));
  }

  /// The λ at which this weight first enters the lasso's model, or 0 if it never does.
  [[nodiscard]] double zero_from(Index which) const {
    for (const Knot& knot : solver_->knots()) {
      if (knot.feature == which) return knot.lambda;
    }
    return 0;
  }

  [[nodiscard]] const char* paths_layer(PenaltyKind kind) const {
    return kind == penalty_.kind ? "pathCurves" : "otherPaths";
  }

  void draw_fit(Scene& scene, Rect area) const {
    std::vector<KeyEntry> key{{"training", {Role::kTrain}}};
    if (scene.shows("test")) key.push_back(test_points_key());
    Plot plot(scene, area,
              {.title = "The fit: b + w₁x + w₂x²",
               .x = {"x", range_holding(inputs_of(points), kInputs)},
               .y = {"y", range_holding(y_, kOutputs)},
               .key = key});
    if (scene.shows("test")) draw_test_points(scene, plot, held_out_);
    const bool plain = penalty_.lambda == 0;
    if (!plain) {
      plot.function([&](double x) { return unpenalized_.predict_polynomial(x); }, {.color = Role::kAxis,
                                                                                   .width = 1.5,
                                                                                   .dash = 5,
                                                                                   .label = "no penalty",
                                                                                   .label_at = 0.93,
                                                                                   .layer = "unpenalized"});
    }
    plot.function(
        [&](double x) { return model_.predict_polynomial(x); },
        {.color = fit_role(), .width = 3, .label = plain ? "no penalty" : name_of(penalty_.kind), .label_at = 0.97});
    draw_scorecard(
        scene, plot.frame().area,
        {{"testError", "Test error", weight_text(held_out_error(model_)), Role::kTest},
         {"unpenalizedTestError", "With no penalty", weight_text(held_out_error(unpenalized_)), Role::kMuted}});
    plot.draggable(points, {Role::kTrain, Symbol::kDot, scene.narrow() ? 4.0 : 5}, "Training point");
    plot.clickable();
    plot.finish();
  }

  void draw_weights(Scene& scene, Rect area) const {
    std::vector<Bar> bars;
    for (const int which : {0, 1}) {
      bars.push_back({.label = kWeightNames[which],
                      .value = model_.weights[which],
                      .color = penalty_.lambda == 0 ? Role::kMuted : fit_role(),
                      .readout = kWeightKeys[which]});
      if (scene.shows("unpenalized")) bars.back().reference = unpenalized_.weights[which];
    }
    const char* const title = !scene.shows("size")                ? "The weights"
                              : penalty_.kind == PenaltyKind::kL1 ? "Weights: R = Σ|w| = {}"
                              : penalty_.kind == PenaltyKind::kL2 ? "Weights: R = Σw² = {}"
                                                                  : "Weights: R = {}";
    weight_bars(scene, area, bars,
                {.title = fill(title, {weight_text(penalty_.value(model_.weights))}), .range = weight_range_});
  }

  void draw_paths(Scene& scene, Rect area) const {
    Axis lambdas = lambda_axis(slider_.range());
    lambdas.measures = "lambda w1ZeroLambda w2ZeroLambda";
    Plot plot(scene, area,
              {.title = "As λ grows",
               .x = lambdas,
               .y = {.title = "Weight", .range = weight_range_, .measures = "w1 w2"},
               .x_name = "λ"});
    plot.cursor(penalty_.lambda);
    for (const Trace& trace : traces_) {
      const std::string name = name_of(trace.kind);
      const bool chosen = trace.kind == penalty_.kind;
      for (const int which : {0, 1}) {
        const std::string weight = fill("w{}, {}", {subscript(which + 1), name});
        plot.curve(trace.weights[which], {.color = role_of(trace.kind),
                                          .width = chosen ? 2.8 : 1.3,
                                          .dash = 5.0 * which,
                                          .label = chosen       ? weight
                                                   : which == 0 ? name
                                                                : "",
                                          .label_at = chosen ? 0.15 : 0.85,
                                          .name = weight,
                                          .layer = paths_layer(trace.kind),
                                          .readout = kWeightKeys[which]});
      }
    }
    if (scene.shows("pathCurves")) {
      for (const double weight : model_.weights) {
        plot.marker({penalty_.lambda, weight},
                    {role_of(penalty_.kind), weight == 0 ? Symbol::kRing : Symbol::kDot, 4.5});
      }
    }
    plot.finish();
  }

  Inputs data_inputs_;
  Inputs path_inputs_;
  Points held_out_;
  RowMatrix x_;
  Vector y_;
  std::optional<Solver> solver_;
  LinearModel unpenalized_;
  LinearModel model_;
  std::vector<Trace> traces_;
  Range weight_range_;
};

const Listing kListing{[] {
  return Definition{.name = "l1-vs-l2",
                    .title = "L1 against L2",
                    .hint = EditablePoints::hint(),
                    .height = {.wide = 360, .narrow = 640},
                    .parameters = {penalty_parameter("l1"), lambda_parameter(0.05, kLambdas), mix_parameter(),
                                   sample_size_parameter(12, {1, 60}, {"points"}),
                                   noise_parameter(0.6, 1, 0.05, {"points"}), seed_parameter(252, {"points"}),
                                   points_parameter({-10, 10}, {-100, 100}, EditablePoints::kMostPoints)},
                    .layers = {{"fit", "The points and the fit", {"hint"}, {.narrow = 280}},
                               {"weights", "The two weights", {"w1", "w2", "size", "intercept"}, {.narrow = 140}},
                               {"paths", "Weights against λ", {"pathCurves"}, {.narrow = 240}},
                               {"pathCurves", "The weights’ paths", {"otherPaths", "w1ZeroLambda", "w2ZeroLambda"}},
                               {"otherPaths", "The other penalties’ paths"},
                               {"test", "Test points and their error", {"testError", "unpenalizedTestError"}},
                               {"unpenalized", "The fit with no penalty", {"unpenalizedTestError"}}},
                    .actions = EditablePoints::actions(),
                    .presets = {{"exact-zero", "L1 sets a weight to exactly zero", "penalty=l1&lambda=0.5"},
                                {"never-zero", "L2 only shrinks it", "penalty=l2&lambda=0.5"},
                                {"too-strong", "Too strong a penalty underfits", "penalty=l1&lambda=3"},
                                {"elastic", "The elastic net does some of each", "penalty=elastic&lambda=1"}},
                    .make = make<L1VsL2>};
}};

}  // namespace
}  // namespace reglab
