// Prior × likelihood = posterior on the plane of two weights, and curves drawn from that posterior.
#include <cmath>

#include "core/base/wording.h"
#include "core/study/posterior.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/bend_figures.h"
#include "figures/linear/editable_points.h"
#include "formats/regression_code.h"

namespace reglab {
namespace {

constexpr BendSource kSource{.truth = {1.5, 0.4}};
constexpr Range kInputs{kSource.least_x, kSource.most_x};
constexpr Range kOutputs{-3, 4};
constexpr Range kFirstWeights{-0.7, 2.5};
constexpr Range kSecondWeights{-0.9, 1.9};
constexpr int kDraws = 24;

class Priors : public EditablePoints {
 public:
  // λ follows from the prior, so it has no slider.
  Priors() : EditablePoints({1, 1}) {}

  void update(const State& state) override {
    if (inputs_.changed(state, {"seed", "count", "noise", "points"})) {
      points = state.points("points");
      if (points.empty()) points = points_of(kSource.sample(sine_options(state)));
      problem_ = bend_problem(points);
    }
    const PenaltyKind kind = state.text("prior") == "laplace" ? PenaltyKind::kL1 : PenaltyKind::kL2;
    posterior_.emplace(problem_, Prior{kind, state.number("width"), state.number("noise")});
    penalty_ = posterior_->penalty();
    draws_.clear();
    for (int index = 0; index < kDraws; ++index) draws_.push_back(posterior_->draw(state.seed(), index));
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"factors", 0.5, 140}, {"posterior", 1.1, 280}, {"curves", 1, 230}});
    if (panels[0]) draw_factors(scene, *panels[0]);
    if (panels[1]) draw_posterior(scene, *panels[1]);
    if (panels[2]) draw_curves(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const WeightPair mode = posterior_->mode();
    const WeightPair mean = posterior_->mean();
    const double lambda = points.empty() ? NAN : penalty_.lambda;
    return {{"lambda", laplace() ? "Matching L1 λ" : "Matching L2 λ", lambda, rounded(lambda), role()},
            {"modeW2", "w₂ at the peak", mode[1], exact_weight_text(mode[1]), role()},
            {"meanW2", "Mean of w₂", mean[1], fixed(mean[1], 3)},
            {"modeW1", "w₁ at the peak", mode[0]},
            {"meanW1", "Mean of w₁", mean[0]}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const WeightPair mode = posterior_->mode();
    const WeightPair mean = posterior_->mean();
    return {{fill(laplace() ? "The prior is Laplace, with {} {point|points} seen."
                            : "The prior is Gaussian, with {} {point|points} seen.",
                  {points.size()})},
            {fill("At the posterior’s peak, w₁ is {} and w₂ is {}.",
                  {exact_weight_text(mode[0]), exact_weight_text(mode[1])}),
             {"modeW1", "modeW2"}},
            {fill("Their means are {} and {}.", {fixed(mean[0], 3), fixed(mean[1], 3)}), {"meanW1", "meanW2"}}};
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Curve drawn from the posterior", "b", "w₁", "w₂"},
                .reveals = {{}, {"draws"}, {"draws"}, {"draws"}}};
    for (const LinearModel& model : draws_)
      sheet.add({sheet.rows() + 1.0, model.intercept, model.weights[0], model.weights[1]});
    return sheet;
  }

  /// The peak.
  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return points.empty() ? nullptr : bend_regression(problem_, penalty_);
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    std::vector<Formula> all;
    if (!points.empty()) all = objective_of(*regression());
    for (Formula& formula : all) formula.reveals = {"lambda"};
    all.push_back({"Prior", laplace() ? "exp(−|w| / width) for each weight, so λ = 2 · noise² / (n · width)"
                                      : "exp(−w² / (2 · width²)) for each weight, so λ = noise² / (n · width²)"});
    return all;
  }

  /// "add" brings the next of the seeded points.
  [[nodiscard]] Changes press(std::string_view action, const State& state) const override {
    if (action != "add") return points.empty() ? Changes{} : EditablePoints::press(action, state);
    SineOptions options = sine_options(state);
    options.count = static_cast<int>(points.size()) + 1;
    return click(points_of(kSource.sample(options)).back());
  }

  [[nodiscard]] Role tint(std::string_view key) const override { return key == "width" ? role() : Role::kInk; }

 private:
  [[nodiscard]] bool laplace() const { return penalty_.kind == PenaltyKind::kL1; }
  [[nodiscard]] Role role() const { return role_of(penalty_.kind); }

  /// `cost` is minus the logarithm of the density. The contours are a Gaussian's first three standard deviations.
  static void draw_density(Plot& plot, const Bowl& cost, Role role) {
    cost.shade(plot, {role, 0.55}, 0.7);
    plot.vertical(0, {.color = {Role::kAxis, 0.5}, .width = 1});
    for (const double deviations : {1, 2, 3}) {
      plot.curve(cost.contour(deviations * deviations / 2), {.color = {role, 0.9 - 0.22 * deviations}, .width = 1.2});
    }
  }

  void draw_factors(Scene& scene, Rect area) const {
    const std::vector<Rect> parts = scene.narrow() ? columns(area, {1, 1}, 16) : rows(area, {1, 1}, 14);
    const auto draw_factor = [&](Rect part, const char* title, const Bowl& cost, Role role) {
      Plot plot(scene, part,
                {.title = title,
                 .x = {.range = kFirstWeights, .bare = true},
                 .y = {.range = kSecondWeights, .bare = true},
                 .equal_units = true});
      draw_density(plot, cost, role);
      plot.horizontal(0, {.color = {Role::kAxis, 0.5}, .width = 1});
      plot.finish();
    };
    draw_factor(parts[0], "Prior", {[&](WeightPair weights) { return posterior_->prior_cost(weights); }}, role());
    draw_factor(parts[1], "× Likelihood",
                {[&](WeightPair weights) { return posterior_->data_cost(weights); }, problem_.best({})}, Role::kAxis);
  }

  void draw_posterior(Scene& scene, Rect area) const {
    const SymbolStyle drawn{{Role::kInk, 0.45}, Symbol::kDot, 1.8};
    const WeightPair mode = posterior_->mode();
    const SymbolStyle peak = solution_style(role(), mode);
    const SymbolStyle mean{Role::kInk, Symbol::kDiamond, 3.5};
    std::vector<KeyEntry> key;
    if (scene.shows("modeW2")) key.push_back({"peak", peak});
    if (scene.shows("meanW2")) key.push_back({"mean", mean});
    if (scene.shows("draws")) key.push_back({"draws", drawn});
    Plot plot(scene, area,
              {.title = "= Posterior",
               .x = {.title = "w₁", .range = kFirstWeights, .measures = "modeW1 meanW1"},
               .y = {.title = "w₂", .range = kSecondWeights, .measures = "modeW2 meanW2"},
               .key = key,
               .equal_units = true});
    draw_density(
        plot,
        {[&](WeightPair weights) { return posterior_->prior_cost(weights) + posterior_->data_cost(weights); }, mode},
        role());
    for (const LinearModel& model : draws_) {
      const Point place = point_of(pair_of(model));
      if (scene.shows("draws")) plot.dots({&place, 1}, drawn);
    }
    if (scene.shows("modeW2")) plot.marker(point_of(mode), peak);
    if (scene.shows("meanW2")) plot.marker(point_of(posterior_->mean()), mean);
    plot.finish();
  }

  void draw_curves(Scene& scene, Rect area) const {
    std::vector<KeyEntry> key;
    if (scene.shows("draws")) key.push_back({"a random draw", {{role(), 0.4}, Symbol::kLine}});
    Plot plot(scene, area,
              {.title = "Curves drawn from it",
               .x = {"x", kInputs},
               .y = {"y", points.empty() ? kOutputs : range_holding(problem_.y(), kOutputs)},
               .key = key});
    for (const LinearModel& model : draws_) {
      Points curve;
      for (const double x : plot.frame().x.samples(25)) curve.push_back({x, model.predict_polynomial(x)});
      plot.curve(curve, {.color = {role(), 0.25}, .width = 1, .layer = "draws"});
    }
    const LinearModel peak = problem_.model(posterior_->mode());
    plot.function([&](double x) { return peak.predict_polynomial(x); },
                  {.color = role(), .width = 3, .label = "peak", .label_at = 0.95, .layer = "peak"});
    plot.draggable(points, {Role::kTrain, Symbol::kDot, 4.5}, "Training point");
    plot.clickable();
    plot.finish();
  }

  Inputs inputs_;
  BendProblem problem_;
  std::optional<Posterior> posterior_;
  std::vector<LinearModel> draws_;
};

const Listing kListing{[] {
  Parameter prior = choice_parameter("prior", "Prior", Place::kMain,
                                     {{"laplace", "Laplace", Role::kL1}, {"gaussian", "Gaussian", Role::kL2}});
  Parameter count = sample_size_parameter(10, {0, 60}, {"points"});
  count.place = Place::kMain;
  Parameter noise = noise_parameter(0.8, 1.2, 0.05, {"points"});
  noise.range.low = 0.1;
  return Definition{
      .name = "priors",
      .title = "A penalty is a prior",
      .hint = EditablePoints::hint(),
      .height = {.wide = 360, .narrow = 690},
      .parameters = {prior,
                     {.key = "width", .label = "Its width", .initial = 0.4, .range = {0.05, 2}, .step = 0.05},
                     count,
                     noise,
                     seed_parameter(12, {"points"}),
                     points_parameter(kInputs, {-20, 20}, EditablePoints::kMostPoints)},
      .layers = {{.key = "factors", .label = "The prior and the likelihood", .room = {.narrow = 160}},
                 {.key = "posterior", .label = "The posterior", .room = {.narrow = 300}},
                 {.key = "curves", .label = "The points and the curves", .includes = {"hint"}, .room = {.narrow = 250}},
                 {.key = "draws", .label = "Random draws from the posterior"},
                 {.key = "peak", .label = "The posterior’s peak", .includes = {"modeW1", "modeW2"}},
                 {.key = "mean", .label = "The posterior’s mean", .includes = {"meanW1", "meanW2"}}},
      .weight_layers = {"peak", "lambda"},
      .actions = EditablePoints::actions(Place::kFolded),
      .presets = {{"no-points", "Before any point is seen", "count=0"},
                  {"two-points", "Two points leave a stripe", "prior=gaussian&width=1&count=2&noise=0.3"},
                  {"ridge", "A Gaussian prior’s peak is the L2 fit", "prior=gaussian"},
                  {"many-points", "Many points outweigh the prior", "prior=gaussian&count=60"}},
      .make = make<Priors>};
}};

}  // namespace
}  // namespace reglab
