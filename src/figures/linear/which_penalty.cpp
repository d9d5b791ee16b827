// L1 and L2, each at its cross-validated λ, beside true weights of which few or many matter.
#include <cmath>

#include "core/base/wording.h"
#include "core/study/penalty_contest.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "figures/linear/weight_map.h"
#include "figures/shared/common.h"
#include "figures/shared/working_figure.h"
#include "formats/regression_code.h"

namespace reglab {
namespace {

/// The keys of one side's layer and readouts.
struct SideKeys {
  const char* layer;
  const char* test_error;
  const char* lambda;
  const char* first_weight;
};

constexpr std::array<SideKeys, 2> kSides{SideKeys{"l1", "l1TestError", "l1Lambda", "l1FirstWeight"},
                                         SideKeys{"l2", "l2TestError", "l2Lambda", "l2FirstWeight"}};
constexpr std::array<PenaltyKind, 2> kKinds{PenaltyKind::kL1, PenaltyKind::kL2};
constexpr int kMostFeatures = 80;

const SymbolStyle kFalsePick{Role::kInk, Symbol::kCross, 2.6};

class WhichPenalty : public WorkingFigure {
 public:
  void update(const State& state) override {
    exported_ = state.choice("penalty");
    real_ = state.parameter("real");
    real_.range.high = state.number("features");
    if (!inputs_.changed(state, {"real", "count", "features", "noise", "units", "standardize", "seed"})) return;
    start(run({.rows = state.integer("count"),
               .features = state.integer("features"),
               .real = static_cast<int>(shown("real", state).number),
               .noise = state.number("noise"),
               .first_unit = state.text("units") == "metres" ? 1.0 : 1000,
               .standardize = state.flag("standardize"),
               .seed = state.seed()}));
  }

  void draw(Scene& scene, Rect area) const override {
    const auto panels =
        lay_out(scene, area, {{"truth", 2, 100}, {"l1", 2, 110, 0.32}, {"l2", 2, 110, 0.32}, {"validation", 1, 220}});
    if (!contest_) return;
    if (panels[0]) draw_truth(scene, *panels[0]);
    for (const int side : {0, 1}) {
      if (panels[side + 1]) draw_side(scene, *panels[side + 1], side);
    }
    if (panels[3]) draw_validation(scene, *panels[3]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    std::vector<Readout> all;
    for (const int index : {0, 1}) {
      const std::string name = name_of(kKinds[index]);
      const Contestant* side = contest_ ? &contest_->sides[index] : nullptr;
      const double error = side ? side->test_error : NAN;
      const double first = side ? side->weights[0] : NAN;
      all.push_back(
          {kSides[index].test_error, fill("{} test error", {name}), error, fixed(error, 2), role_of(kKinds[index])});
      all.push_back({kSides[index].lambda, fill("λ for {}", {name}), side ? side->penalty.lambda : NAN});
      all.push_back({.key = kSides[index].first_weight,
                     .label = fill("w₁ per metre under {}", {name}),
                     .value = first,
                     .drawn = exact_weight_text(first, 2)});
    }
    const double false_picks = contest_ ? contest_->sides[0].false_picks : NAN;
    all.push_back({"falsePicks", "L1’s false picks", false_picks, rounded(false_picks)});
    all.push_back({"selected", "Features that L1 keeps", contest_ ? contest_->sides[0].kept : NAN});
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    if (!contest_) return {{"Cross-validation is choosing λ."}};
    const ContestOptions& options = contest_->options;
    const Contestant& lasso = contest_->sides[0];
    std::vector<Statement> all{
        {fill("There are {} rows and {} features, of which {} {matters|matter}.",
              {options.rows, options.features, options.real})},
        {fill("L1 keeps {} {feature|features}, with {} false {pick|picks}.", {lasso.kept, lasso.false_picks}),
         {"selected", "falsePicks"}}};
    for (const int index : {0, 1}) {
      all.push_back({fill("The test error under {} is {}.",
                          {name_of(kKinds[index]), fixed(contest_->sides[index].test_error, 2)}),
                     {kSides[index].test_error}});
    }
    return all;
  }

  [[nodiscard]] Sheet data() const override { return contest_ ? samples_sheet(*regression()) : Sheet{}; }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Feature", "True weight", "Under L1", "Under L2"},
                .reveals = {{}, {"truth"}, {"l1", "l1FirstWeight"}, {"l2", "l2FirstWeight"}}};
    for (Index column = 0; contest_ && column < contest_->truth.size(); ++column) {
      sheet.add({column + 1.0, contest_->truth[column], contest_->sides[0].weights[column],
                 contest_->sides[1].weights[column]});
    }
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    if (!contest_) return nullptr;
    std::vector<std::string> features;
    for (Index column = 1; column <= contest_->truth.size(); ++column) features.push_back("x" + std::to_string(column));
    const Contestant& side = contest_->sides[exported_];
    return std::make_shared<Regression>(Regression{.samples = {contest_->x, contest_->y},
                                                   .features = std::move(features),
                                                   .penalty = side.penalty,
                                                   .standardize = contest_->options.standardize,
                                                   .model = side.model});
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    if (!contest_) return std::nullopt;
    std::vector<Formula> all = objective_of(*regression());
    for (Formula& formula : all) formula.reveals = {kSides[exported_].lambda};
    return all;
  }

  /// No more features can matter than there are.
  [[nodiscard]] Value shown(std::string_view key, const State& state) const override {
    return key == "real" ? std::min(state.number("real"), state.number("features")) : state[key];
  }

  [[nodiscard]] const Parameter& offered(std::string_view key, const State& state) const override {
    return key == "real" ? real_ : state.parameter(key);
  }

 private:
  Job<Done> run(ContestOptions options) {
    contest_ = co_await start_contest(options).until(1);
    co_return {};
  }

  /// One bar for each feature, on axes that depend on the truth alone. Features that matter have a tint behind them.
  Frame draw_weights(Scene& scene, Rect area, std::string title, const Vector& weights, Role role,
                     const std::vector<KeyEntry>& key) const {
    draw_key(scene, {area.right() - key_width(key) - 6, area.y + 9}, key);
    const ContestOptions& options = contest_->options;
    const Range range{-0.8, std::ceil(2 * contest_->truth[0] + 1.2) / 2};
    Plot plot(scene, area,
              {.title = std::move(title),
               .x = {.range = {0.5, options.features + 0.5}, .bare = true},
               .y = {.range = range, .least_step = 1}});
    const auto box = [&](double left, double right, Range heights, Color color) {
      plot.polygon({{left, heights.low}, {right, heights.low}, {right, heights.high}, {left, heights.high}}, color);
    };
    if (scene.shows("truth")) box(0.5, options.real + 0.5, range, {Role::kAxis, 0.12});
    const double pitch = plot.frame().area.width / options.features;
    for (int number = 1; number <= options.features; ++number) {
      const Point top{1.0 * number, weights[number - 1]};
      if (top.y == 0) {
        plot.dots({&top, 1}, {role, Symbol::kRing, std::min(2.4, 0.3 * pitch)});
        continue;
      }
      // A weight that is not 0 always shows, however small.
      const double least = 1.5 * range.span() / plot.frame().area.height;
      box(number - 0.36, number + 0.36, {0, std::copysign(std::max(std::abs(top.y), least), top.y)}, role);
    }
    if (const auto at = plot.hovered()) {
      const Index column = std::clamp<Index>(std::lround(at->x), 1, options.features) - 1;
      scene.tooltip(*scene.pointer,
                    {{"w" + subscript(static_cast<int>(column) + 1), exact_weight_text(weights[column]), role}});
    }
    plot.finish();
    return plot.frame();
  }

  static KeyEntry first_weight_key(const Vector& weights, Role role) {
    return {fill("w₁ = {}", {exact_weight_text(weights[0], 2)}), {role, Symbol::kSquare}};
  }

  void draw_truth(Scene& scene, Rect area) const {
    const ContestOptions& options = contest_->options;
    draw_weights(scene, area, fill("Truth: {} {matters|matter} out of {}", {options.real, options.features}),
                 contest_->truth, Role::kMuted, {first_weight_key(contest_->truth, Role::kMuted)});
  }

  void draw_side(Scene& scene, Rect area, int index) const {
    const Contestant& side = contest_->sides[index];
    const Role role = role_of(kKinds[index]);
    const bool lasso = kKinds[index] == PenaltyKind::kL1;
    const std::string name = name_of(kKinds[index]);
    const bool marked = lasso && side.false_picks > 0 && scene.shows("falsePicks");
    std::vector<KeyEntry> key;
    if (marked) key.push_back({"false pick", kFalsePick});
    if (scene.shows(kSides[index].first_weight)) key.push_back(first_weight_key(side.weights, role));
    const std::string title = !lasso || scene.shows("selected") ? fill("{} keeps {}", {name, side.kept}) : name;
    const Frame frame = draw_weights(scene, area, title, side.weights, role, key);
    for (Index column = contest_->options.real; marked && column < side.weights.size(); ++column) {
      const double weight = side.weights[column];
      const Point top = frame.pixel({column + 1.0, frame.y.range.clamp(std::max(weight, 0.0))});
      if (weight != 0) draw_symbol(scene, top - Point{0, 9}, kFalsePick);
    }
  }

  void draw_validation(Scene& scene, Rect area) const {
    const double noise = contest_->options.noise;
    Plot plot(scene, area,
              {.title = "Each gets its best λ",
               .x = {.title = "Strength λ",
                     .range = {Contest::kWeakest, Contest::kStrongest},
                     .scale = Scale::kLog,
                     .measures = "l1Lambda l2Lambda"},
               .y = {"Cross-validation error", round_range(0, 15 + 2 * noise * noise)},
               .x_name = "λ"});
    for (const int index : {0, 1}) {
      const CrossValidation& validation = contest_->sides[index].validation;
      const Role role = role_of(kKinds[index]);
      Points curve;
      for (const double lambda : validation.lambdas)
        curve.push_back({lambda, validation.mean_error[std::ssize(curve)]});
      plot.curve(curve, {.color = role, .label = name_of(kKinds[index]), .label_at = 0.25 + 0.1 * index});
      const Point best = curve[validation.best];
      plot.reading(kSides[index].lambda, best, {role, Symbol::kDot, 5}, fill("λ = {}", {rounded(best.x)}));
    }
    plot.finish();
  }

  Inputs inputs_;
  /// As its slider offers it.
  Parameter real_;
  int exported_ = 0;
  /// The last one that was finished.
  std::optional<Contest> contest_;
};

const Listing kListing{[] {
  Parameter real = count_parameter("real", "Features that matter", 2, {1, kMostFeatures});
  Parameter count = count_parameter("count", "Rows", 50, {10, 100});
  real.place = count.place = Place::kMain;
  return Definition{
      .name = "which-penalty",
      .title = "Which penalty wins?",
      .height = {.wide = 370, .narrow = 600},
      .parameters =
          {real,
           count,
           count_parameter("features", "Features", 45, {2, kMostFeatures}),
           noise_parameter(1.5, 3, 0.1),
           choice_parameter("units", "Feature 1 is in", Place::kFolded,
                            {{"metres", "Metres"}, {"millimetres", "Millimetres"}}),
           {.key = "standardize", .label = "Standardise", .kind = Kind::kFlag, .initial = 1, .place = Place::kFolded},
           choice_parameter("penalty", "Fit to export", Place::kFolded,
                            {{"l1", "L1", Role::kL1}, {"l2", "L2", Role::kL2}}),
           seed_parameter(1)},
      .layers = {{.key = "truth", .label = "The true weights", .room = {.narrow = 120}},
                 {.key = "l1",
                  .label = "L1’s weights",
                  .includes = {"l1FirstWeight", "selected", "falsePicks"},
                  .room = {.narrow = 130}},
                 {.key = "l2", .label = "L2’s weights", .includes = {"l2FirstWeight"}, .room = {.narrow = 130}},
                 {.key = "validation",
                  .label = "How λ is chosen",
                  .includes = {"l1Lambda", "l2Lambda"},
                  .room = {.narrow = 240}}},
      .weight_layers = {"l1", "l2"},
      .actions = {{"reseed", "New data"}},
      .presets = {{"all-real", "Every feature matters a little", "real=45"},
                  {"few-rows", "Fewer rows than features", "count=25"},
                  {"millimetres", "A feature in millimetres escapes the penalty",
                   "units=millimetres&standardize=false"}},
      .make = make<WhichPenalty>};
}};

}  // namespace
}  // namespace reglab
