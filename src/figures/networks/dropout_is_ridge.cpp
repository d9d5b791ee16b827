// A linear model trained with inverted dropout on its inputs. Averaged over the masks, its loss on standardised columns
// is MSE + rate / (1 − rate) · Σw² (Srivastava et al., 2014, section 9.1).
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/data/diabetes.h"
#include "core/linear/solver.h"
#include "core/network/run.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/plot.h"
#include "figures/networks/schedule.h"
#include "figures/networks/sentences.h"
#include "figures/networks/step_chart.h"
#include "figures/shared/common.h"
#include "formats/regression_code.h"
#include "model/regression.h"

namespace reglab {
namespace {

/// The diabetes data's other columns all but repeat these, and gradient descent would need far longer to part them.
constexpr std::array kColumns{1, 2, 3, 6, 8};
constexpr int kCount = kColumns.size();
constexpr int kFinalStep = 2000;
constexpr Range kRates{0, 0.9};
constexpr Range kWeights{-0.25, 0.4};

/// To 14 digits, since a rate of 0.9 is not exact in binary and would give 9.000000000000002.
Penalty ridge_for(double rate) { return {PenaltyKind::kL2, *parse_number(with_digits(rate / (1 - rate), 14))}; }

std::string name_of_column(int column) { return std::string(Diabetes::kFeatures[kColumns[column]]); }

/// Mean 0 and variance 1.
Vector standardized(const Vector& values) {
  const Vector centred = values.array() - values.mean();
  return centred / std::sqrt(centred.squaredNorm() / centred.size());
}

RowMatrix standardized_columns() {
  RowMatrix x(diabetes().x.rows(), kCount);
  for (int column = 0; column < kCount; ++column) x.col(column) = standardized(diabetes().x.col(kColumns[column]));
  return x;
}

/// The step size falls to zero at the end of the run. It starts afresh at a change of rate, which moves the goal.
Plan plan_of(const std::vector<double>& rates) {
  Plan plan;
  for (int step = 0, since = 0; step < kFinalStep; ++step) {
    if (rates[step] != rates[since]) since = step;
    const double left = 1.0 * (kFinalStep - step) / (kFinalStep - since);
    plan.strengths.push_back({.learning_rate = 0.05 * (1 - rates[step]) * left * left, .input_dropout = rates[step]});
  }
  return plan;
}

class DropoutIsRidge : public ScheduledFigure {
 public:
  DropoutIsRidge() {
    for (const double rate : Axis{.range = kRates}.samples(46)) {
      const Vector weights = solver_.at(ridge_for(rate)).weights;
      for (int column = 0; column < kCount; ++column) paths_[column].push_back({rate, weights[column]});
    }
  }

  void update(const State& state) override {
    const std::vector<double> rates = strength_by_step(state, "rate");
    trace_goals(rates);
    step_ = state.integer("step");
    stretches_ = stretches_of(state, "rate", step_);
    rate_ = stretches_.back().value;
    ridge_ = solver_.at(ridge_for(rate_));
    if (inputs_.changed(state, {"seed"})) {
      const auto examples = std::make_shared<const Examples>(
          Examples{kCount, {x_.data(), x_.data() + x_.size()}, {y_.data(), y_.data() + y_.size()}});
      run_.emplace(Trial{.options = {.layers = {kCount, 1}, .batch_size = 64, .seed = state.seed()},
                         .training = examples,
                         .test = examples,
                         .start = {{std::vector<float>(kCount), {0}}}});
    }
    run_->set_target(plan_of(rates), step_);
    job_ = start_training();
    for (Points& trace : traces_) trace.resize(run_->records().size());
    if (!run_->records().empty()) read_weights();
  }

  bool work() override {
    const bool more = job_->advance();
    read_weights();
    return more;
  }

  [[nodiscard]] double progress() const override { return run_->step() / (step_ + 1.0); }

  void draw(Scene& scene, Rect area) const override {
    const auto places = lay_out(scene, area, {{"run", 6}, {"paths", 5}});
    if (places[0]) draw_run(scene, *places[0]);
    if (places[1]) draw_paths(scene, *places[1]);
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const double lambda = ridge_for(rate_).lambda;
    return {{"step", "Step", 1.0 * run_->step(), count_text(run_->step()), Role::kDropout},
            {"lambda", "Ridge’s λ", lambda, fixed(lambda, 3), Role::kL2},
            {"gap", "Largest gap", gap(), fixed(gap(), 3)},
            {"size", "Ridge’s Σw²", size()},
            final_step_readout(kFinalStep)};
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all{
        {fill("The run has taken {} {step|steps}, and its dropout rate is {}.", {run_->step(), rounded(rate_)})},
        {fill("No weight is more than {} from its value under L2 with λ = {}.",
              {rounded(gap(), 2), rounded(ridge_for(rate_).lambda)}),
         {"gap", "lambda"}}};
    say(all, changes_sentence("The rate", stretches_));
    return all;
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    std::vector<Formula> formulas = objective_of(*regression());
    for (Formula& formula : formulas) formula.reveals.emplace_back("lambda");
    if (stretches_.size() > 1) formulas.push_back(changes_formula("The rate", stretches_));
    return formulas;
  }

  [[nodiscard]] Timeline timeline(const State& state) const override {
    Timeline timeline = ScheduledFigure::timeline(state);
    timeline.reached = run_->step();
    return timeline;
  }

  [[nodiscard]] std::string credit() const override { return kDiabetesCredit; }
  [[nodiscard]] Sheet data() const override { return samples_sheet(*regression()); }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Feature", "Weight with dropout", "Ridge weight"}, .reveals = {{}, {}, {"ridge"}}};
    for (int column = 0; column < kCount; ++column)
      sheet.add(name_of_column(column), {weights_[column], ridge_.weights[column]});
    return sheet;
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return std::make_shared<Regression>(Regression{.samples = {x_, y_},
                                                   .features = features(),
                                                   .penalty = ridge_for(rate_),
                                                   .standardize = false,
                                                   .model = ridge_});
  }

  [[nodiscard]] Role tint(std::string_view /*key*/) const override { return Role::kDropout; }

 private:
  static std::vector<std::string> features() {
    std::vector<std::string> names(kCount);
    for (int column = 0; column < kCount; ++column) names[column] = name_of_column(column);
    return names;
  }

  Job<Done> start_training() {
    while (!run_->done()) {
      co_await run_->start_leg();
      read_weights();
    }
    co_return {};
  }

  void read_weights() {
    for (int column = 0; column < kCount; ++column) {
      weights_[column] = run_->model().weights(0, column)[0];
      Points& trace = traces_[column];
      if (trace.size() < run_->records().size()) trace.push_back({1.0 * run_->step(), weights_[column]});
    }
  }

  /// A drag in mid-run changes the rate at most steps, so only every tenth is looked at.
  void trace_goals(const std::vector<double>& rates) {
    goals_ = {};
    for (int from = 0, to = 0; from < kFinalStep; from = to) {
      while (to < kFinalStep && rates[to] == rates[from]) to += 10;
      const Vector weights = solver_.at(ridge_for(rates[from])).weights;
      for (int column = 0; column < kCount; ++column) {
        for (const int step : {from, to}) goals_[column].push_back({1.0 * step, weights[column]});
      }
    }
  }

  [[nodiscard]] double size() const { return ridge_for(rate_).value(ridge_.weights); }

  [[nodiscard]] double gap() const {
    double largest = 0;
    for (int column = 0; column < kCount; ++column)
      largest = std::max(largest, std::abs(weights_[column] - ridge_.weights[column]));
    return largest;
  }

  static std::vector<KeyEntry> key_of(const Scene& scene, const SymbolStyle& trained) {
    std::vector<KeyEntry> key{{"dropout", trained}};
    if (scene.shows("ridge")) key.push_back({"ridge", {Role::kL2, Symbol::kDashes}});
    return key;
  }

  void draw_run(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "Training with dropout on the inputs",
               .x = {"Training step", {0, kFinalStep}},
               .y = {"Weight", kWeights},
               .key = key_of(scene, {Role::kDropout, Symbol::kLine}),
               .gutter = 38});
    add_step_cursor(scene, plot, run_->step());
    for (int column = 0; column < kCount; ++column) {
      Points trace = traces_[column];
      trace.resize(run_->history(run_->step()).size());
      // A feature's name goes on its ridge line, which is there from the start, if that is on show.
      const std::string name = name_of_column(column);
      plot.curve(
          trace,
          {.color = {Role::kDropout, 0.85}, .width = 1.3, .label = scene.shows("ridge") ? "" : name, .name = name});
      plot.curve(goals_[column], {.color = Role::kL2, .width = 1.5, .dash = 5, .label = name, .layer = "ridge"});
      plot.marker({1.0 * run_->step(), weights_[column]}, {Role::kDropout, Symbol::kDot, 3.5});
    }
    if (step_ == 0) plot.label({0.02 * kFinalStep, 0}, "all five start at 0", Role::kDropout);
    plot.finish();
  }

  void draw_paths(Scene& scene, Rect area) const {
    const SymbolStyle trained{Role::kDropout, Symbol::kDot, 4.5};
    Plot plot(scene, area,
              {.title = scene.shows("lambda") ? "Ridge at λ = rate / (1 − rate)" : "Ridge at the matching λ",
               .x = {.title = "Dropout rate", .range = kRates, .measures = "rate"},
               .y = {"Weight", kWeights},
               .key = key_of(scene, trained)});
    plot.cursor(rate_);
    for (int column = 0; column < kCount; ++column) {
      plot.curve(paths_[column],
                 {.color = Role::kL2, .width = 1.5, .dash = 5, .name = name_of_column(column), .layer = "ridge"});
    }
    for (const double weight : weights_) plot.marker({rate_, weight}, trained);
    plot.finish();
  }

  RowMatrix x_ = standardized_columns();
  Vector y_ = standardized(diabetes().y);
  Solver solver_{Problem(x_, y_, {.standardize = false})};
  std::array<Points, kCount> paths_;

  Inputs inputs_;
  std::vector<Stretch> stretches_;
  double rate_ = 0;
  int step_ = 0;
  LinearModel ridge_;
  std::optional<Run> run_;
  std::optional<Job<Done>> job_;
  std::array<double, kCount> weights_{};
  /// The weights at each of the run's records.
  std::array<Points, kCount> traces_;
  /// Ridge's weights for the rate at each step.
  std::array<Points, kCount> goals_;
};

const Listing kListing{[] {
  return Definition{.name = "dropout-is-ridge",
                    .title = "Dropout on a linear model is ridge",
                    .hint = "Five columns of the diabetes data (Efron et al., 2004), standardised, as is the target.",
                    .height = {.wide = 330, .narrow = 560},
                    .parameters = with_schedule(
                        {scheduled(rate_parameter(0.3, kRates.high)), step_parameter(kFinalStep), seed_parameter(1)}),
                    .layers = {{.key = "run", .label = "The weights during training", .room = {.narrow = 290}},
                               {.key = "paths", .label = "The weights against the rate", .room = {.narrow = 290}},
                               {.key = "ridge", .label = "Ridge’s weights", .includes = {"gap", "size"}}},
                    .weight_layers = {"ridge"},
                    .actions = {{"reseed", "New masks", Place::kFolded}},
                    .playback = training_playback(kFinalStep, 20),
                    .presets = {{"half", "A rate of 0.5 is λ = 1", "rate=0.5&step=2000"},
                                {"heavy", "A rate of 0.9 is λ = 9", "rate=0.9&step=2000"},
                                {"change", "Changing the rate half-way", "rate=0.7&schedule=1000,0.2&step=2000"}},
                    .make = make<DropoutIsRidge>};
}};

}  // namespace
}  // namespace reglab
