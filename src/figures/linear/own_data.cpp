// A reader's table: its paths, its cross-validation curve, and the error on rows that took part in neither.
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/wording.h"
#include "draw/panels.h"
#include "figures/linear/own_table.h"
#include "figures/linear/own_table_migration.h"
#include "figures/linear/study_report.h"
#include "figures/linear/study_view.h"
#include "figures/linear/table_file.h"
#include "figures/shared/common.h"
#include "model/regression.h"

namespace reglab {
namespace {

/// The share of a new table's work that goes on splitting and summarising it.
constexpr double kSplitShare = 0.25;

/// A target's values are at most 1e100, and no λ above twice that changes a fit.
constexpr double kMostLambda = 10 * Problem::kMaxValue;

/// Draws what no longer holds faintly, and says why. Clearing it would make a slider's drag flash.
void draw_outdated(Scene& scene, Rect area, const char* reason, const std::function<void()>& draw) {
  const std::optional<Point> pointer = std::exchange(scene.pointer, std::nullopt);
  draw();
  scene.pointer = pointer;
  scene.add(Box{area.inset(-4, -4), {Role::kPaper, 0.9}});
  scene.text(reason, area.centre(), {kBodyFont, Role::kMuted, Align::kCentre});
}

/// Knows which settings a result was made for, and runs the job that replaces it. The last result stays good until the
/// next is finished, so cancelling costs nothing.
template <typename Result>
struct Cache {
  using Key = std::vector<Value>;

  /// Whether a job must be started for this key. Drops one that is no longer wanted.
  bool needs(const Key& key) {
    if (wanted != key) job.reset();
    wanted = key;
    return !job && made != key;
  }
  /// Works on the job, and gives its result once it is finished.
  std::optional<Result> advance() {
    if (job->advance()) return std::nullopt;
    made = wanted;
    return std::exchange(job, std::nullopt)->finish();
  }

  Key wanted;
  Key made;
  std::optional<Job<Result>> job;
};

class OwnData : public Figure {
 public:
  void update(const State& state) override {
    if (!awaits_file(state)) plan_work(state);
    state_ = state;
    penalty_ = penalty_of(state);
    fitting_.reset();
    current_ = false;
  }

  bool work() override {
    if (waiting()) return false;
    if (splitting_.job) {
      if (auto split = splitting_.advance()) split_ = std::move(*split);
      return true;
    }
    if (studying_.made != studying_.wanted) {
      if (!studying_.job)
        studying_.job = start_study(split_, {penalty_, state_->seed(), state_->text("search") == "whole"});
      if (auto study = studying_.advance()) view_ = std::make_shared<StudyView>(std::move(*study), penalty_.kind);
      return true;
    }
    if (current_) return false;
    if (!fitting_) {
      if (state_->text("choice") != "manual") penalty_.lambda = chosen_lambda();
      fitting_ = start_assessed_fit(view_->study.split, penalty_);
    }
    if (fitting_->advance()) return true;
    shown_ = {.view = view_,
              .penalty = penalty_,
              .fit = std::exchange(fitting_, std::nullopt)->finish(),
              .built_in = !state_->has_attachment()};
    slider_ = state_->parameter("lambda");
    slider_.range = view_->lambdas();
    current_ = true;
    return false;
  }

  [[nodiscard]] double progress() const override {
    if (splitting_.job) return kSplitShare * splitting_.job->progress();
    if (fitting_) return fitting_->progress();
    return kSplitShare + (1 - kSplitShare) * (studying_.job ? studying_.job->progress() : 0);
  }

  void draw(Scene& scene, Rect area) const override {
    if (waiting()) return draw_waiting(scene, area, *state_);
    if (study_is_current()) return draw_panels(scene, area);
    draw_outdated(scene, area, "Fitting the table", [&] {
      if (shown_.view) draw_panels(scene, area);
    });
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    return study_readouts(current_ ? &shown_.view->study : nullptr, shown_.penalty, shown_.fit);
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    if (!current_) return {{waiting() ? waiting_sentence(*state_) : "The table is being fitted."}};
    return study_statements(shown_.view->study, shown_.penalty, shown_.fit);
  }

  [[nodiscard]] std::string credit() const override { return shown_.built_in && !waiting() ? kDiabetesCredit : ""; }

  [[nodiscard]] Sheet data() const override {
    if (study_is_current()) return samples_sheet(regression_on(view_->study.split));
    return splitting_.job || waiting() ? Sheet{} : samples_sheet(regression_on(split_));
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet = current_ ? weights_sheet(*regression()) : Sheet{};
    sheet.reveals.assign(sheet.columns.size(), {"weights", "intercept"});
    return sheet;
  }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    return current_ ? std::nullopt : std::optional(std::vector<Formula>{});
  }

  [[nodiscard]] std::shared_ptr<const Regression> regression() const override {
    return shown_.view && !waiting() ? std::make_shared<Regression>(regression_on(shown_.view->study.split)) : nullptr;
  }

  [[nodiscard]] Changes adjust(const Change& change, const State& state) const override {
    if (change.key != "choice" || change.value.text != "manual") return {change};
    const double lambda = shown("lambda", state).number;
    return std::isnan(lambda) ? Changes{change} : Changes{{"lambda", lambda}};
  }

  [[nodiscard]] Value shown(std::string_view key, const State& state) const override {
    if (key != "lambda" || state.text("choice") == "manual") return state[key];
    return study_is_current() ? chosen_lambda() : NAN;
  }

  [[nodiscard]] const Parameter& offered(std::string_view key, const State& state) const override {
    return key == slider_.key ? slider_ : state.parameter(key);
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    return enabled_under(penalty_.kind, key);
  }

  [[nodiscard]] Role tint(std::string_view key) const override { return tint_under(penalty_.kind, key); }

 private:
  /// The last finished fit, which stays on show while the next is made.
  struct Shown {
    std::shared_ptr<const StudyView> view;
    Penalty penalty;
    Assessment fit;
    bool built_in = false;
  };

  [[nodiscard]] bool waiting() const { return awaits_file(*state_); }

  /// Starts to split the table, unless that is done, and notes which study is wanted.
  void plan_work(const State& state) {
    std::vector<Value> key = table_values(state);
    for (const char* name : {"heldOut", "seed"}) key.push_back(state[name]);
    std::vector<Value> study_key = key;
    study_key.insert(study_key.end(), {state["penalty"], penalty_of(state).l1_share(), state["search"]});
    if (studying_.made == study_key) {
      splitting_.job.reset();
    } else if (splitting_.needs(key)) {
      const SharedTable table = table_of(state);
      TablePlan plan = plan_selection(*table, selection_of(state));
      const HeldOut held_out = held_out_counts(plan, state.number("heldOut"));
      splitting_.job = start_split(table, std::move(plan), held_out, state.seed());
    }
    studying_.needs(study_key);
  }

  /// Whether the paths and the curve on show are those of this state. The fit at its λ may not be yet.
  [[nodiscard]] bool study_is_current() const {
    return !waiting() && studying_.made == studying_.wanted && shown_.view == view_;
  }

  [[nodiscard]] Regression regression_on(const SharedSplit& split) const {
    std::vector<std::string> notes = split->gap_notes;
    if (const auto& classes = split->plan.classes) {
      notes.push_back(fill("y is 1 where {q} is {q}, and 0 elsewhere.", {split->target, classes->positive.name}));
    }
    return {.samples = {split->x, split->y},
            .features = split->plan.features,
            .target = split->target,
            .penalty = shown_.penalty,
            .model = shown_.fit.model,
            .owner = split,
            .notes = std::move(notes),
            .family = split->family()};
  }

  /// By cross-validation, once the study is made.
  [[nodiscard]] double chosen_lambda() const {
    const CrossValidation& validation = view_->study.validation;
    return validation.lambdas[state_->text("choice") == "min" ? validation.best : validation.one_standard_error];
  }

  void draw_panels(Scene& scene, Rect area) const {
    const auto panels = lay_out(scene, area,
                                {{.layer = "paths", .across = 7, .stacked = 220},
                                 {.layer = "validation", .stacked = 190, .beneath = 0.46},
                                 {.layer = "weights", .across = 5, .stacked = 240},
                                 {.layer = "test", .stacked = 96, .beneath = 0.27}});
    const StudyView& view = *shown_.view;
    if (panels[0]) view.draw_paths(scene, *panels[0], shown_.penalty.lambda, shown_.fit.model);
    if (panels[1]) view.draw_validation(scene, *panels[1], shown_.penalty.lambda);
    const auto draw_of_fit = [&](Rect panel, const std::function<void()>& draw) {
      if (current_ || !study_is_current()) return draw();
      draw_outdated(scene, panel, "Fitting at this λ", draw);
    };
    if (panels[2]) draw_of_fit(*panels[2], [&] { view.draw_weights(scene, *panels[2], shown_.fit.model); });
    if (panels[3])
      draw_of_fit(*panels[3], [&] { draw_test_errors(scene, *panels[3], view.study, shown_.penalty, shown_.fit); });
  }

  std::optional<State> state_;
  Penalty penalty_;
  Cache<SharedSplit> splitting_;
  Cache<Study> studying_;
  std::optional<Job<Assessment>> fitting_;
  SharedSplit split_;
  std::shared_ptr<const StudyView> view_;
  bool current_ = false;
  Shown shown_;
  Parameter slider_;
};

std::vector<Parameter> parameters() {
  // The data sets the slider's range. Giving a λ, by any route, takes the choice from cross-validation.
  Parameter lambda = lambda_parameter(1, {0.01, 100});
  lambda.limit = kMostLambda;
  lambda.implies = {{"choice", "manual"}};
  std::vector<Parameter> all{
      penalty_parameter("l1"),
      choice_parameter("choice", "Choose λ", Place::kMain, {{"min", "Minimum"}, {"1se", "1 SE"}, {"manual", "Manual"}}),
      lambda,
      mix_parameter(),
      {.key = "heldOut",
       .label = "Fraction held out",
       .initial = 0.2,
       .place = Place::kFolded,
       .range = {0, 0.9},
       .step = 0.01,
       .limit = 0.97},
      seed_parameter(1),
      choice_parameter("search", "For a large table: five folds and an early stop, or ten and the whole path",
                       Place::kNowhere, {{"auto"}, {"whole"}})};
  for (Parameter& parameter : table_parameters({"choice"})) all.push_back(std::move(parameter));
  all.back().resets.emplace_back("search");
  return all;
}

std::vector<FigureLayer> layers() {
  return {{.key = "paths", .label = "The weights' paths", .room = {.wide = 120, .narrow = 240}},
          {.key = "validation",
           .label = "The cross-validation curve",
           .includes = {"bestLambda", "oneStandardErrorLambda", "validationError", "curveError"},
           .room = {.narrow = 210}},
          {.key = "weights", .label = "The weights at this λ", .includes = {"intercept"}, .room = {.narrow = 260}},
          {.key = "test",
           .label = "The errors on the test rows",
           .includes = {"testError", "unpenalizedTestError", "baselineTestError", "testErrorRate",
                        "unpenalizedErrorRate", "baselineErrorRate"},
           .room = {.narrow = 116}}};
}

const Listing kListing{[] {
  return Definition{
      .name = "own-data",
      .title = "Your own data",
      .height = {.wide = 460, .narrow = 806},
      .parameters = parameters(),
      .layers = layers(),
      .actions = {{"reseed", "New split", Place::kFolded}},
      .presets = {{"simpler", "The simplest model within one standard error", "choice=1se"},
                  {"ridge", "L2 keeps every feature", "penalty=l2"},
                  {"another-target", "Predict one blood measurement from the rest", "target=s1"},
                  {"few-rows", "With 14 rows to learn from, the penalty gains a lot", "penalty=l2&heldOut=0.97"},
                  {"classify", "Predict a class, by logistic regression", "target=sex&family=binomial"}},
      .migrate = migrate_table_choices,
      .make = make<OwnData>};
}};

}  // namespace
}  // namespace reglab
