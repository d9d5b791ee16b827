// Gradient descent on the plane of two weights, with each step split into the error's pull and the penalty's.
#include "core/study/descent.h"

#include "core/base/wording.h"
#include "draw/arrow.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/bend_figures.h"
#include "figures/linear/linear_figure.h"
#include "figures/networks/schedule.h"
#include "figures/networks/step_chart.h"

namespace reglab {
namespace {

/// Most x are positive, so x and x² are alike and the error has a long valley.
constexpr BendSource kSource{.least_x = -1, .most_x = 2, .truth = {2, -0.4}};
constexpr Range kFirstWeights{-0.2, 2.3};
constexpr Range kSecondWeights{-0.7, 0.8};
constexpr Range kLambdas{0.01, 10};
constexpr int kFinalStep = 80;
/// At its true length, a late step's arrow would be lost under the dot.
constexpr double kArrowScale = 2;

class DescentFigure : public LinearFigure {
 public:
  DescentFigure() : LinearFigure(kLambdas) {}

  void update(const State& state) override {
    penalty_ = l1_or_l2_of(state);
    if (inputs_.changed(state, {"seed", "count", "noise"})) {
      points_ = points_of(kSource.sample(sine_options(state)));
      problem_ = bend_problem(points_);
      trail_ = trail_of(problem_.solver(), PenaltyKind::kL2);
    }
    best_ = problem_.best(penalty_);
    run_ =
        descend(problem_,
                {penalty_, state.number("learningRate"), {state.number("start1"), state.number("start2")}, kFinalStep});
    step_ = state.integer("step");
    // A run that has flown off ends early.
    run_.resize(std::min<std::size_t>(run_.size(), step_ + 1));
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"map", 6, 290}, {"pulls", 5, 170}, {"weights", 5, 170, 0.54}});
    if (panels[0]) draw_map(scene, *panels[0]);
    if (panels[1]) draw_pulls(scene, *panels[1], !scene.narrow() && panels[2]);
    if (panels[2]) draw_weights(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const WeightPair now = run_.back().weights;
    const double off_trail = distance_from(trail_, now);
    return {{"w1", "w₁", now[0], exact_weight_text(now[0])},
            {"w2", "w₂", now[1], exact_weight_text(now[1])},
            {"gap", "From the solution", gap(), fixed(gap(), 3), fit_role()},
            {"trailGap", "From the L2 trail", off_trail, fixed(off_trail, 2), Role::kL2},
            {"step", "Step", 1.0 * step_},
            final_step_readout(kFinalStep)};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    const WeightPair now = run_.back().weights;
    return {{fill("Gradient descent under {} with λ = {}.", {name_of(penalty_.kind), rounded(penalty_.lambda)})},
            {fill("After {} {step|steps}, w₁ is {} and w₂ is {}.",
                  {step_, exact_weight_text(now[0]), exact_weight_text(now[1])}),
             {"w1", "w2", "step"}},
            {fill("That is {} from the exact solution.", {fixed(gap(), 3)}), {"gap"}}};
  }

  [[nodiscard]] Sheet data() const override { return sheet_of(points_); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Step", "w₁", "w₂", "The gradient’s pull on w₁", "The penalty’s pull on w₁"},
                .reveals = {{}, {"weights", "w1"}, {"weights", "w2"}, {"pulls"}, {"pulls"}}};
    for (std::size_t index = 0; index < run_.size(); index += index < 10 ? 1 : 5) {
      const DescentStep& step = run_[index];
      sheet.add({1.0 * index, step.weights[0], step.weights[1], step.downhill[0], step.shrink[0]});
    }
    return sheet;
  }

  /// The exact solution.
  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return bend_regression(problem_, penalty_);
  }

  [[nodiscard]] Changes drag(int /*handle*/, Point to) const override {
    return {{"start1", nearest_weight(to.x, kFirstWeights)}, {"start2", nearest_weight(to.y, kSecondWeights)}};
  }

 private:
  [[nodiscard]] double gap() const { return distance_between(run_.back().weights, best_); }
  [[nodiscard]] bool flew_off() const { return std::ssize(run_) <= step_; }

  /// One of the two numbers in a member of each step so far, against the step.
  [[nodiscard]] Points history(WeightPair DescentStep::* member, int which) const {
    Points line;
    for (const DescentStep& step : run_) line.push_back({1.0 * line.size(), (step.*member)[which]});
    return line;
  }

  void draw_map(Scene& scene, Rect area) const {
    const Role role = fit_role();
    std::vector<KeyEntry> key;
    if (scene.shows("arrows")) key.push_back({"the next step, twice as long", {Role::kInk, Symbol::kLine}});
    Plot plot(scene, area,
              {.title = flew_off() ? "The steps were too long: it flew off" : "Downhill, a step at a time",
               .x = {.title = "w₁", .range = kFirstWeights, .measures = "w1"},
               .y = {.title = "w₂", .range = kSecondWeights, .measures = "w2"},
               .key = key,
               .equal_units = true});
    const Bowl error = error_bowl(problem_);
    draw_error(plot, error);
    plot.curve(points_of(trail_), {.color = {Role::kL2, 0.45}, .width = 4, .layer = "trail"});
    if (penalty_.lambda > 0) plot.marker(point_of(error.bottom), {Role::kMuted, Symbol::kCross, 3.5});

    Points path;
    for (const DescentStep& step : run_) path.push_back(point_of(step.weights));
    const Point start = path[0];
    if (path.size() > 1) path.back() = path.end()[-2] + (path.back() - path.end()[-2]) * scene.transition;
    plot.curve(path, {.color = Role::kMuted, .width = 1.2});
    plot.dots(path, {Role::kInk, Symbol::kDot, 2.2});
    plot.draggable({&start, 1}, {Role::kMuted, Symbol::kSquare, 5}, "The start");
    if (scene.shows("solution")) plot.marker(point_of(best_), {role, Symbol::kRing, 6.5});
    const Point now = path.back();
    if (scene.shows("arrows")) {
      const DescentStep& next = run_.back();
      draw_arrow(plot, now, now + point_of(next.downhill) * kArrowScale, {.width = 2.4, .label = "gradient"});
      draw_arrow(plot, now, now + point_of(next.shrink) * kArrowScale,
                 {.color = role, .width = 2.4, .label = "penalty"});
    }
    plot.marker(now, {Role::kInk, Symbol::kDot, 4});
    if (scene.shows("solution")) plot.label(point_of(best_), "solution", role);
    if (penalty_.lambda > 0) plot.label(point_of(error.bottom), "least error");
    if (scene.shows("trail")) plot.label(point_of(trail_[2 * trail_.size() / 3]), "L2 trail", Role::kL2);
    show_error_under_pointer(scene, plot, error);
    plot.finish();
  }

  /// The chart beneath, if there is one, names the steps for both.
  void draw_pulls(Scene& scene, Rect area, bool shares_axis) const {
    Plot plot(scene, area,
              {.title = "The two pulls on w₁",
               .x = {.title = shares_axis ? "" : "Step", .range = {0, kFinalStep}, .bare = shares_axis},
               .y = {.range = {-0.25, 0.5}},
               .x_name = "Step"});
    add_step_cursor(scene, plot, step_);
    draw_history(plot, history(&DescentStep::downhill, 0), {.label = "gradient"});
    draw_history(plot, history(&DescentStep::shrink, 0), {.color = fit_role(), .label = "penalty"});
    plot.finish();
  }

  void draw_weights(Scene& scene, Rect area) const {
    Plot plot(scene, area, {.title = "The weights", .x = {"Step", {0, kFinalStep}}, .y = {.range = {-0.7, 2.3}}});
    add_step_cursor(scene, plot, step_);
    for (const double goal : best_) {
      plot.horizontal(goal, {.color = fit_role(), .width = 1.2, .dash = 4, .layer = "solution"});
    }
    draw_history(plot, history(&DescentStep::weights, 0), {.label = "w₁", .readout = "w1"});
    draw_history(plot, history(&DescentStep::weights, 1), {.color = Role::kMuted, .label = "w₂", .readout = "w2"});
    plot.finish();
  }

  /// A line that grows, with its name at its end.
  static void draw_history(Plot& plot, const Points& line, CurveStyle style) {
    style.name = std::exchange(style.label, {});
    plot.curve(line, style);
    plot.marker(line.back(), {style.color, Symbol::kDot, 3.5}, style.name);
  }

  Inputs inputs_;
  Points points_;
  BendProblem problem_;
  /// The L2 fit at every λ.
  std::vector<WeightPair> trail_;
  WeightPair best_{};
  int step_ = 0;
  /// Up to `step_`.
  std::vector<DescentStep> run_;
};

const Listing kListing{[] {
  return Definition{
      .name = "descent",
      .title = "Gradient descent with a penalty",
      .hint = "Drag the square to start somewhere else.",
      .height = {.wide = 340, .narrow = 670},
      .parameters =
          {l1_or_l2_parameter("l2"),
           lambda_parameter(0.4, kLambdas),
           {.key = "learningRate", .label = "Learning rate", .initial = 0.18, .range = {0.01, 0.7}, .step = 0.01},
           weight_parameter("start1", "Starting w₁", 0, kFirstWeights),
           weight_parameter("start2", "Starting w₂", 0, kSecondWeights),
           sample_size_parameter(20, {3, 60}),
           noise_parameter(0.3, 1, 0.05),
           step_parameter(kFinalStep),
           seed_parameter(2)},
      .layers = {{.key = "map", .label = "The map of weights", .includes = {"hint"}, .room = {.narrow = 310}},
                 {.key = "pulls", .label = "The two pulls at each step", .room = {.narrow = 190}},
                 {.key = "weights", .label = "The weights at each step", .room = {.narrow = 190}},
                 {.key = "arrows", .label = "The next step’s arrows"},
                 {.key = "trail", .label = "The trail of L2 fits", .includes = {"trailGap"}},
                 {.key = "solution", .label = "The exact solution", .includes = {"gap"}}},
      .weight_layers = {"solution"},
      .actions = {{"reseed", "New data", Place::kFolded}},
      .playback = Playback{.steps_per_second = 8, .step_first = true, .transition_seconds = 0.12},
      .presets = {{"balance", "Under L2 the two pulls cancel", "step=80"},
                  {"fixed-pull", "L1 pulls by a fixed amount", "penalty=l1&step=80"},
                  {"early-stop", "Stopping early is much like L2", "lambda=0&step=12"},
                  {"zigzag", "Long steps cross the valley and back", "lambda=0&learningRate=0.5&step=12"}},
      .make = make<DescentFigure>};
}};

}  // namespace
}  // namespace reglab
