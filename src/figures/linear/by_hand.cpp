// The reader picks two weights, and sees their curve, their place on the map and their loss beside the solver's.
#include "core/base/wording.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/linear/bend_figures.h"
#include "figures/linear/linear_figure.h"

namespace reglab {
namespace {

constexpr BendSource kSource{.least_x = -1.5, .most_x = 1.5, .truth = {1.2, 0.35}};
constexpr std::array<Range, 2> kWeights{Range{-1, 2}, Range{-1.5, 1.5}};
constexpr std::array<const char*, 2> kKeys{"w1", "w2"};
constexpr Range kLambdas{0.01, 10};
constexpr int kSliceHandle = 1;

const SymbolStyle kYours{Role::kInk, Symbol::kDot, 5.5};

class ByHand : public LinearFigure {
 public:
  ByHand() : LinearFigure(kLambdas) {}

  void update(const State& state) override {
    penalty_ = l1_or_l2_of(state);
    yours_ = {state.number("w1"), state.number("w2")};
    along_ = state.choice("along");
    solved_ = state.flag("solution");
    if (inputs_.changed(state, {"seed", "count", "noise"})) {
      points_ = points_of(kSource.sample(sine_options(state)));
      problem_ = bend_problem(points_);
    }
    best_ = problem_.best(penalty_);
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels = lay_out(scene, area, {{"map", 1.1, 280}, {"fit", 1, 220}, {"slice", 1, 220}});
    if (panels[0]) draw_map(scene, *panels[0]);
    if (panels[1]) draw_fit(scene, *panels[1]);
    if (panels[2]) draw_slice(scene, *panels[2]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double error = problem_.error(yours_);
    const double cost = BendProblem::cost(yours_, penalty_);
    const double least = problem_.loss(best_, penalty_);
    const std::vector<std::string> sum = sum_texts({error, cost}, 3);
    return {{"error", "Training error", error, sum[0], Role::kTrain},
            {"penaltyTerm", "Penalty λ·R", cost, sum[1], role_of(penalty_.kind), "+"},
            {"loss", "Your loss", error + cost, sum[2], Role::kInk, "="},
            {"bestLoss", "The solver’s loss", least, fixed(least, 3), role_of(penalty_.kind)},
            {.key = "bestW1", .label = "The solver’s w₁", .value = best_[0], .drawn = exact_weight_text(best_[0], 2)},
            {.key = "bestW2", .label = "The solver’s w₂", .value = best_[1], .drawn = exact_weight_text(best_[1], 2)},
            {.key = "sliceMinimum",
             .label = "Weight at the slice’s lowest point",
             .value = lowest()[along_],
             .drawn = exact_weight_text(lowest()[along_], 2)}};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all{
        {fill("Your weights are {} and {}, under {} with λ = {}.",
              {rounded(yours_[0]), rounded(yours_[1]), name_of(penalty_.kind), rounded(penalty_.lambda)})},
        {fill("Your loss is {}.", {fixed(problem_.loss(yours_, penalty_), 3)}), {"loss"}},
        {fill("The solver’s loss is {}.", {fixed(problem_.loss(best_, penalty_), 3)}), {"bestLoss"}},
        {fill("If only w{} moves, the loss is least where it is {}.",
              {subscript(along_ + 1), exact_weight_text(lowest()[along_], 2)}),
         {"sliceMinimum"}}};
    if (solved_) {
      all.push_back({fill("The solver’s weights are {} and {}.",
                          {exact_weight_text(best_[0], 2), exact_weight_text(best_[1], 2)}),
                     {"bestW1", "bestW2"}});
    }
    return all;
  }

  [[nodiscard]] Sheet data() const override { return sheet_of(points_); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {weight_name(), "Training error", "Penalty λ·R", "Loss"},
                .reveals = {{}, {"slice", "error"}, {"slice", "penaltyTerm"}, {"total", "loss"}}};
    for (const double weight : Axis{.range = kWeights[along_]}.samples(13)) {
      const WeightPair pair = on_slice(weight);
      sheet.add({weight, problem_.error(pair), BendProblem::cost(pair, penalty_), problem_.loss(pair, penalty_)});
    }
    return sheet;
  }

  /// The solver's fit.
  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return bend_regression(problem_, penalty_);
  }

  [[nodiscard]] Changes drag(int handle, Point to) const override {
    if (handle == kSliceHandle) return {{kKeys[along_], nearest_weight(to.x, kWeights[along_])}};
    return click(to);
  }

  [[nodiscard]] Changes click(Point at) const override {
    return {{"w1", nearest_weight(at.x, kWeights[0])}, {"w2", nearest_weight(at.y, kWeights[1])}};
  }

 private:
  [[nodiscard]] std::string weight_name() const { return "w" + subscript(along_ + 1); }
  [[nodiscard]] WeightPair lowest() const { return problem_.best_along(along_, yours_, penalty_); }

  [[nodiscard]] bool shows_solver(const Scene& scene) const {
    return solved_ && scene.visibility.shows_all({"bestW1", "bestW2"});
  }

  [[nodiscard]] WeightPair on_slice(double weight) const {
    WeightPair pair = yours_;
    pair[along_] = weight;
    return pair;
  }

  void draw_map(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "Every pair of weights",
               .x = {.title = "w₁", .range = kWeights[0], .measures = "w1 bestW1"},
               .y = {.title = "w₂", .range = kWeights[1], .measures = "w2 bestW2"},
               .key = {{"error", {Role::kInk, Symbol::kLine}}, {"penalty", {role_of(penalty_.kind), Symbol::kLine}}},
               .equal_units = true});
    const Bowl error = error_bowl(problem_);
    draw_error(plot, error);
    draw_touch(plot, error, penalty_.kind, yours_);
    plot.curve({point_of(on_slice(kWeights[along_].low)), point_of(on_slice(kWeights[along_].high))},
               {.color = Role::kAxis, .width = 1.2, .dash = 3, .label = "slice", .label_at = 0.03, .layer = "slice"});
    plot.marker(point_of(error.bottom), {Role::kMuted, Symbol::kCross, 3.5});
    const Point yours = point_of(yours_);
    plot.draggable({&yours, 1}, kYours, "Your weights");
    if (shows_solver(scene)) plot.marker(point_of(best_), solution_style(role_of(penalty_.kind), best_), "solver");
    plot.label(yours, "you", Role::kInk);
    plot.label(point_of(error.bottom), "least error");
    plot.clickable();
    if (scene.shows("error")) show_error_under_pointer(scene, plot, error);
    plot.finish();
  }

  void draw_fit(Scene& scene, Rect area) const {
    std::vector<KeyEntry> key;
    if (shows_solver(scene)) {
      key.push_back({fill("solver: {}, {}", {exact_weight_text(best_[0], 2), exact_weight_text(best_[1], 2)}),
                     {role_of(penalty_.kind), Symbol::kLine}});
    }
    Plot plot(scene, area,
              {.title = "Your curve: b + w₁x + w₂x²",
               .x = {"x", {kSource.least_x, kSource.most_x}},
               .y = {"y", range_holding(problem_.y(), {-3, 4})},
               .key = key});
    const LinearModel yours = problem_.model(yours_);
    const LinearModel best = problem_.model(best_);
    for (const Point point : points_) {
      plot.curve({point, {point.x, yours.predict_polynomial(point.x)}}, {.color = {Role::kAxis, 0.7}, .width = 1});
    }
    if (shows_solver(scene)) {
      plot.function([&](double x) { return best.predict_polynomial(x); },
                    {.color = role_of(penalty_.kind), .name = "solver"});
    }
    plot.function([&](double x) { return yours.predict_polynomial(x); },
                  {.width = 3, .label = "you", .label_at = 0.95});
    plot.dots(points_, {Role::kTrain, Symbol::kDot, 4}, "Training point");
    plot.finish();
  }

  void draw_slice(Scene& scene, Rect area) const {
    const double least = lowest()[along_];
    const SymbolStyle least_style{role_of(penalty_.kind), least == 0 ? Symbol::kRing : Symbol::kDot, 4.5};
    std::vector<KeyEntry> key;
    if (scene.shows("sliceMinimum")) key.push_back({fill("lowest at {}", {exact_weight_text(least, 2)}), least_style});
    Plot plot(scene, area,
              {.title = fill("A slice: only {} moves", {weight_name()}),
               .x = {.title = weight_name(), .range = kWeights[along_], .measures = "sliceMinimum"},
               .y = {"Loss", {0, 4}},
               .key = key});
    const auto loss = [&](double weight) { return problem_.loss(on_slice(weight), penalty_); };
    const auto cost = [&](double weight) { return BendProblem::cost(on_slice(weight), penalty_); };
    // Both ranges put one of these points on 0, so the kink is sharp.
    const auto trace = [&](const Plot::Function& function, const CurveStyle& style) {
      Points line;
      for (const double weight : plot.frame().x.samples(61)) line.push_back({weight, function(weight)});
      plot.curve(line, style, function);
    };
    trace([&](double weight) { return problem_.error(on_slice(weight)); },
          {.color = Role::kTrain, .width = 1.5, .dash = 5, .label = "error", .label_at = 0.3, .readout = "error"});
    trace(cost, {.color = role_of(penalty_.kind), .label = "penalty", .label_at = 0.7, .readout = "penaltyTerm"});
    trace(loss, {.width = 3, .label = "loss", .label_at = 0.9, .layer = "total", .readout = "loss"});
    if (scene.shows("total")) {
      const Point yours{yours_[along_], loss(yours_[along_])};
      plot.draggable({&yours, 1}, kYours, "Your place on the slice");
      scene.handles.back().id = kSliceHandle;
    }
    if (scene.shows("sliceMinimum")) plot.marker({least, loss(least)}, least_style);
    plot.finish();
  }

  Inputs inputs_;
  Points points_;
  BendProblem problem_;
  WeightPair yours_{};
  WeightPair best_{};
  /// Which weight the slice runs along.
  int along_ = 1;
  bool solved_ = false;
};

const Listing kListing{[] {
  Parameter along = choice_parameter("along", "Slice along", Place::kFolded, {{"w1", "w₁"}, {"w2", "w₂"}});
  along.initial = "w2";
  return Definition{
      .name = "by-hand",
      .title = "Beat the solver",
      .hint = "Drag your point on the map, or click or tap where it should go.",
      .height = {.wide = 360, .narrow = 760},
      .parameters = {l1_or_l2_parameter("l1"),
                     lambda_parameter(0.7, kLambdas),
                     {.key = "solution", .label = "Show the solver", .kind = Kind::kFlag},
                     weight_parameter("w1", "Your w₁", 0.3, kWeights[0]),
                     weight_parameter("w2", "Your w₂", -0.7, kWeights[1]),
                     along,
                     sample_size_parameter(12, {3, 60}),
                     noise_parameter(0.4, 1, 0.05),
                     seed_parameter(4)},
      .layers = {{.key = "map", .label = "The map of weights", .includes = {"hint"}, .room = {.narrow = 300}},
                 {.key = "fit", .label = "The curve and the points", .room = {.narrow = 240}},
                 {.key = "slice", .label = "The slice", .includes = {"total"}, .room = {.narrow = 240}},
                 {.key = "total", .label = "The loss along the slice", .includes = {"sliceMinimum"}},
                 {.key = "best", .label = "The solver’s weights and curve", .includes = {"bestW1", "bestW2"}}},
      .weight_layers = {"best"},
      .actions = {{"reseed", "New data", Place::kFolded}},
      .presets = {{"kink", "L1 catches the minimum in its kink", "w1=0.8&w2=0.6&solution=true"},
                  {"smooth", "L2 has no kink", "penalty=l2&w1=0.66&w2=0.6&solution=true"},
                  {"weak", "A weak L1 lets it go", "lambda=0.1&w1=1.1&w2=0.6&solution=true"}},
      .make = make<ByHand>};
}};

}  // namespace
}  // namespace reglab
