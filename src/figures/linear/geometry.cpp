// The plane of two weights: where the error's contours touch L1's diamond and L2's circle.
#include <algorithm>
#include <array>

#include "core/base/wording.h"
#include "core/linear/solver.h"
#include "core/study/two_weights.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "draw/scorecard.h"
#include "figures/linear/lambda_slider.h"
#include "figures/linear/weight_map.h"
#include "figures/shared/common.h"
#include "figures/shared/points.h"
#include "formats/regression_code.h"

namespace reglab {
namespace {

constexpr Range kFirstWeights{-1.5, 3};
constexpr Range kSecondWeights{-1.5, 1.5};
constexpr Range kLambdas{0.01, 100};

class Geometry : public Figure {
 public:
  void update(const State& state) override {
    lambda_ = state.number("lambda");
    shaded_ = state.flag("zeros");
    if (inputs_.changed(state, {"optimum1", "optimum2", "correlation"})) {
      surface_ = {{state.number("optimum1"), state.number("optimum2")}, state.number("correlation")};
      x_ = surface_.x();
      y_ = surface_.y();
      solver_ = std::make_unique<Solver>(Problem(x_, y_));
      slider_.cover(*solver_, {PenaltyKind::kL1, PenaltyKind::kL2});
      for (Side& side : sides_) side.trail = points_of(trail_of(*solver_, side.kind));
    }
    for (Side& side : sides_) side.model = solver_->at({side.kind, lambda_});
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"l1"}, {"l2"}});
    for (const int index : {0, 1}) {
      if (panels[index]) draw_side(scene, *panels[index], sides_[index]);
    }
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    std::vector<Readout> all;
    for (const Side& side : sides_) {
      for (const int which : {0, 1}) {
        all.push_back({.key = side.keys[which],
                       .label = fill("w{} under {}", {subscript(which + 1), name_of(side.kind)}),
                       .value = side.model.weights[which],
                       .drawn = side.text(which)});
      }
    }
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all{{fill("With no penalty the weights are {} and {}.",
                                     {weight_text(surface_.optimum[0]), weight_text(surface_.optimum[1])})}};
    for (const Side& side : sides_) {
      all.push_back(
          {fill("At λ = {}, {} gives {} and {}.", {rounded(lambda_), name_of(side.kind), side.text(0), side.text(1)}),
           {side.keys[0], side.keys[1]}});
    }
    return all;
  }

  [[nodiscard]] Sheet data() const override { return samples_sheet(*regression()); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet = l1_and_l2_sheet(*solver_, {0, 0.1, 0.2, 0.5, 1, 2, 5, 10});
    sheet.reveals = {{}};
    for (const Side& side : sides_) {
      for (const char* key : side.keys) sheet.reveals.push_back({"trails", key});
    }
    return sheet;
  }

  /// The L1 fit. `objective` gives both.
  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return std::make_shared<Regression>(regression_of(sides_[0]));
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    std::vector<Formula> all;
    for (const Side& side : sides_) {
      for (const Formula& formula : objective_of(regression_of(side))) {
        all.push_back({fill("{}, {}", {formula.label, name_of(side.kind)}), formula.text, {side.layer}});
      }
    }
    return all;
  }

  [[nodiscard]] const Parameter& offered(std::string_view key, const State& state) const override {
    return slider_.offered(key, state);
  }

  [[nodiscard]] Changes drag(int /*handle*/, Point to) const override {
    const Point optimum = snapped({kFirstWeights.clamp(to.x), kSecondWeights.clamp(to.y)});
    return {{"optimum1", optimum.x}, {"optimum2", optimum.y}};
  }

  [[nodiscard]] Changes click(Point at) const override { return drag(0, at); }

 private:
  struct Side {
    PenaltyKind kind;
    const char* layer;
    /// Of the two weights' readouts.
    std::array<const char*, 2> keys;
    LinearModel model;
    /// The solution at every λ.
    Points trail;

    [[nodiscard]] std::string text(Index which) const { return exact_weight_text(model.weights[which]); }
  };

  [[nodiscard]] Regression regression_of(const Side& side) const {
    // The columns are standardised already.
    return {.samples = {x_, y_},
            .features = {"x1", "x2"},
            .penalty = {side.kind, lambda_},
            .standardize = false,
            .model = side.model};
  }

  /// A cross, whose four arms meet at the corners of the parallelogram in which both weights are zero.
  void draw_zero_region(Plot& plot) const {
    Points outline;
    for (const Point signs : {Point{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
      const Point corner = point_of(surface_.zero_corner(lambda_, {signs.x, signs.y}));
      Points edge{corner + Point{signs.x * kFar, 0}, corner, corner + Point{0, signs.y * kFar}};
      if (signs.x != signs.y) std::swap(edge.front(), edge.back());
      plot.curve(edge, {.color = {Role::kL1, 0.7}, .width = 1.4, .dash = 4});
      outline.insert(outline.end(), edge.begin(), edge.end());
    }
    // Arm by arm and then the middle, since each of those is convex.
    for (std::size_t arm = 0; arm < 12; arm += 3) {
      plot.polygon({outline[arm + 1], outline[arm + 2], outline[(arm + 3) % 12], outline[(arm + 4) % 12]}, kZeroTint);
    }
    plot.polygon({outline[1], outline[4], outline[7], outline[10]}, kZeroTint);
  }

  void draw_side(Scene& scene, Rect area, const Side& side) const {
    const bool lasso = side.kind == PenaltyKind::kL1;
    const bool shaded = lasso && shaded_ && scene.shows("zeroRegion");
    const bool solved = scene.shows("solutions");
    const Role role = role_of(side.kind);
    const WeightPair solution = pair_of(side.model);
    const Point optimum = point_of(surface_.optimum);
    std::vector<KeyEntry> key;
    if (solved) key.push_back({"solution", {role}});
    if (scene.shows("trails")) key.push_back({"trail", {role, Symbol::kLine}});
    if (shaded) key.push_back({"zero region", {{role, 0.7}, Symbol::kDashes}});
    Plot plot(scene, area,
              {.title = lasso ? "L1: a diamond" : "L2: a circle",
               .x = {.title = "w₁", .range = kFirstWeights, .measures = side.keys[0]},
               .y = {.title = "w₂", .range = kSecondWeights, .measures = side.keys[1]},
               .key = key,
               .equal_units = true});
    const Bowl error{[&](WeightPair weights) { return TwoWeights::kLeastError + surface_.excess(weights); },
                     surface_.optimum};
    draw_error(plot, error);
    if (shaded && lambda_ > 0) draw_zero_region(plot);
    if (solved) draw_touch(plot, error, side.kind, solution);
    plot.curve(side.trail, {.color = role, .width = 2.8, .layer = "trails"});
    draw_scorecard(scene, plot.frame().area,
                   {{side.keys[0], "w₁", side.text(0), role}, {side.keys[1], "w₂", side.text(1), role}});
    plot.draggable({&optimum, 1}, {Role::kInk, Symbol::kDot, 6}, fill("Optimum, {} panel", {name_of(side.kind)}));
    plot.label(optimum, "optimum", Role::kInk);
    if (solved) plot.marker(point_of(solution), solution_style(role, solution));
    plot.clickable();
    show_error_under_pointer(scene, plot, error);
    plot.finish();
  }

  inline static const Color kZeroTint{Role::kL1, 0.08};

  Inputs inputs_;
  LambdaSlider slider_{kLambdas};
  double lambda_ = 0;
  bool shaded_ = true;
  TwoWeights surface_;
  RowMatrix x_;
  Vector y_;
  std::unique_ptr<Solver> solver_;
  std::array<Side, 2> sides_{Side{PenaltyKind::kL1, "l1", {"l1w1", "l1w2"}},
                             Side{PenaltyKind::kL2, "l2", {"l2w1", "l2w2"}}};
};

const Listing kListing{[] {
  return Definition{
      .name = "geometry",
      .title = "The diamond and the circle",
      .hint = "The optimum is the fit with no penalty. Drag it, or click or tap where it should go.",
      .height = {.wide = 380, .narrow = 580},
      .parameters = {lambda_parameter(1.4, kLambdas),
                     {.key = "correlation",
                      .label = "Correlation of the features",
                      .initial = 0.25,
                      .range = {-0.95, 0.95},
                      .step = 0.05},
                     {.key = "optimum1",
                      .label = "Optimum w₁",
                      .initial = 1.8,
                      .place = Place::kFolded,
                      .range = kFirstWeights,
                      .step = 0.05},
                     {.key = "optimum2",
                      .label = "Optimum w₂",
                      .initial = 0.5,
                      .place = Place::kFolded,
                      .range = kSecondWeights,
                      .step = 0.05},
                     {.key = "zeros",
                      .label = "Shade L1’s zero region",
                      .kind = Kind::kFlag,
                      .initial = 1,
                      .place = Place::kFolded}},
      .layers = {{"l1", "The L1 panel", {"l1w1", "l1w2"}, {.narrow = 300}},
                 {"l2", "The L2 panel", {"l2w1", "l2w2"}, {.narrow = 300}},
                 {"solutions", "The solutions", {"trails", "l1w1", "l1w2", "l2w1", "l2w2"}},
                 {"trails", "The solutions’ trails"},
                 {"zeroRegion", "L1’s zero region"}},
      .weight_layers = {"l1"},
      .presets = {{"edge", "A weak penalty touches an edge", "lambda=0.5"},
                  {"diagonal", "Two features that matter equally", "optimum1=1.2&optimum2=1.2"},
                  {"correlated", "Two features that are nearly the same", "correlation=0.9&optimum1=1.5&lambda=2"}},
      .make = make<Geometry>};
}};

}  // namespace
}  // namespace reglab
