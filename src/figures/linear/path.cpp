// The ten standardised weights of the diabetes data, at every λ.
#include <array>
#include <cmath>

#include "core/base/wording.h"
#include "core/data/diabetes.h"
#include "core/linear/solver.h"
#include "draw/bars.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/path_plot.h"
#include "figures/linear/linear_figure.h"
#include "figures/shared/common.h"
#include "model/regression.h"

namespace reglab {
namespace {

constexpr Range kLambdas{0.01, 1000};
constexpr Range kWeights{-40, 40};
constexpr int kDecimals = 2;
constexpr int kFeatures = Diabetes::kFeatures.size();

std::string feature_name(int feature) { return std::string(Diabetes::kFeatures[feature]); }
Keys feature_names() { return {Diabetes::kFeatures.begin(), Diabetes::kFeatures.end()}; }

class PathFigure : public LinearFigure {
 public:
  PathFigure() : LinearFigure(kLambdas) { slider_.cover(solver_, {PenaltyKind::kL1, PenaltyKind::kL2}); }

  void update(const State& state) override {
    penalty_ = penalty_of(state);
    if (path_inputs_.changed(state, {"penalty", "mix"})) trace_paths();
    model_ = solver_.at(penalty_);
    weights_ = solver_.problem().penalized_weights(model_);
    error_ = model_.mean_squared_error(diabetes().x, diabetes().y);
    freedom_ = solver_.degrees_of_freedom(penalty_, model_);
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"paths", 7, 330}, {"weights", 4, 210}});
    if (panels[0]) draw_paths(scene, *panels[0]);
    if (panels[1]) draw_weights(scene, *panels[1]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const Role role = role_of(penalty_.kind);
    std::vector<Readout> all{
        {"selected", "Features kept", 1.0 * selected(), fill("{} of {}", {selected(), kFeatures}), role},
        {"degreesOfFreedom", "Effective weights", freedom_, fixed(freedom_, 1), role},
        {"error", "Training error", error_, count_text(std::round(error_)), Role::kTrain}};
    for (int feature = 0; feature < kFeatures; ++feature) {
      all.push_back({.key = feature_name(feature),
                     .label = fill("Standardised weight of {}", {feature_name(feature)}),
                     .value = weights_[feature],
                     .drawn = weight_text(weights_[feature], kDecimals)});
    }
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::string kept;
    for (int feature = 0; feature < kFeatures; ++feature) {
      if (weights_[feature] != 0) kept += (kept.empty() ? "" : ", ") + feature_name(feature);
    }
    Keys all = feature_names();
    all.emplace_back("selected");
    return {
        {fill("{} with λ = {} is fitted to the diabetes data.", {name_of(penalty_.kind), rounded(penalty_.lambda)})},
        {fill("It keeps {} of the {} features.", {selected(), kFeatures}), {"selected"}},
        {kept.empty() ? "Every weight is exactly zero." : fill("These have a weight: {}.", {kept}), all},
        {fill("The training error is {}.", {count_text(std::round(error_))}), {"error"}}};
  }

  [[nodiscard]] std::string credit() const override { return kDiabetesCredit; }
  [[nodiscard]] Sheet data() const override { return samples_sheet(*regression()); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"λ"}, .reveals = {{}}};
    for (const std::string& name : feature_names()) {
      sheet.columns.push_back(name);
      sheet.reveals.push_back({"pathCurves", name});
    }
    for (const double lambda : {100.0, 50.0, 20.0, 10.0, 5.0, 2.0, 1.0, 0.5, 0.2, 0.1, 0.0}) {
      sheet.add({lambda});
      const LinearModel model = solver_.at({penalty_.kind, lambda, penalty_.mix});
      for (const double weight : solver_.problem().penalized_weights(model)) sheet.add({weight});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return std::make_shared<Regression>(
        Regression{.samples = {diabetes().x, diabetes().y},
                   .features = feature_names(),
                   .target = "progression",
                   .penalty = penalty_,
                   .model = model_,
                   .standardized = LinearModel{solver_.problem().target_mean(), weights_}});
  }

 private:
  [[nodiscard]] int selected() const {
    int count = 0;
    for (const double weight : weights_) count += weight != 0 ? 1 : 0;
    return count;
  }

  void trace_paths() {
    const std::span<const Knot> knots = penalty_.l1_share() == 1 ? solver_.knots() : std::span<const Knot>();
    const std::vector<double> lambdas = lambdas_across(slider_.range(), 20, knots);
    const Path path = solver_.path({penalty_.kind, penalty_.mix, lambdas});
    paths_ = {};
    for (std::size_t index = 0; index < lambdas.size(); ++index) {
      const Vector weights = solver_.problem().penalized_weights(path.models[index]);
      for (int feature = 0; feature < kFeatures; ++feature)
        paths_[feature].push_back({lambdas[index], weights[feature]});
    }
  }

  void draw_paths(Scene& scene, Rect area) const {
    const Role role = role_of(penalty_.kind);
    std::vector<NamedPath> paths;
    // Those that are kept come last, to be drawn on top.
    for (const bool kept : {false, true}) {
      for (int feature = 0; feature < kFeatures; ++feature) {
        if ((weights_[feature] != 0) != kept) continue;
        paths.push_back({paths_[feature],
                         {.color = kept ? role : Role::kAxis,
                          .width = kept ? 2.0 : 1,
                          .label = feature_name(feature),
                          .layer = "pathCurves",
                          .readout = Diabetes::kFeatures[feature]}});
      }
    }
    Plot plot = path_plot(scene, area,
                          {.title = "Ten weights, as λ grows",
                           .x = lambda_axis(slider_.range()),
                           .y = {"Standardised weight", kWeights},
                           .gutter = 38,
                           .x_name = "λ"},
                          paths);
    plot.cursor(penalty_.lambda);
    if (scene.shows("pathCurves")) {
      if (selected() < kFeatures) plot.marker({penalty_.lambda, 0}, {role, Symbol::kRing, 4.5});
      for (const double weight : weights_) {
        if (weight != 0) plot.marker({penalty_.lambda, weight}, {role, Symbol::kDot, 4});
      }
    }
    plot.finish();
  }

  void draw_weights(Scene& scene, Rect area) const {
    std::vector<Bar> bars;
    bars.reserve(kFeatures);
    for (int feature = 0; feature < kFeatures; ++feature) {
      bars.push_back({.label = feature_name(feature),
                      .value = weights_[feature],
                      .color = penalty_.lambda == 0 ? Role::kMuted : fit_role(),
                      .reference = paths_[feature].front().y,
                      .readout = Diabetes::kFeatures[feature]});
    }
    weight_bars(scene, area, bars, {.title = "The weights at this λ", .range = kWeights, .decimals = kDecimals});
  }

  Inputs path_inputs_;
  Solver solver_{Problem(diabetes().x, diabetes().y)};
  LinearModel model_;
  /// Standardised.
  Vector weights_;
  double error_ = 0;
  double freedom_ = 0;
  std::array<Points, kFeatures> paths_;
};

const Listing kListing{[] {
  return Definition{.name = "path",
                    .title = "The regularisation path of the diabetes data",
                    .height = {.wide = 370, .narrow = 560},
                    .parameters = {penalty_parameter("l1"), lambda_parameter(10, kLambdas), mix_parameter()},
                    .layers = {{"paths", "Weights against λ", {"pathCurves"}, {.narrow = 350}},
                               {"weights", "The weights at this λ", feature_names(), {.narrow = 230}},
                               {"pathCurves", "The weights’ paths"}},
                    .presets = {{"empty", "Too strong for any feature", "lambda=100"},
                                {"leaving", "A feature leaves again", "lambda=0.16"},
                                {"ridge", "L2 keeps all ten", "penalty=l2&lambda=1"}},
                    .make = make<PathFigure>};
}};

}  // namespace
}  // namespace reglab
