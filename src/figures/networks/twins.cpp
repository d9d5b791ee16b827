#include "figures/networks/twins.h"

#include <cmath>
#include <utility>

#include "figures/networks/twin_failure.h"

namespace reglab {

Parameter learning_rate_parameter(double initial) {
  return {.key = "learningRate",
          .label = "Learning rate",
          .initial = initial,
          .place = Place::kFolded,
          .range = {0.001, 10},
          .scale = Scale::kLog};
}

Parameter flipped_parameter(double initial) {
  return {.key = "flipped",
          .label = "Wrong labels",
          .initial = initial,
          .place = Place::kFolded,
          .range = {0, 0.4},
          .step = 0.01};
}

void TwinFigure::add_twins(const Trial& trial) {
  runs.emplace_back(trial);
  runs.emplace_back(trial);
  forget_results();
}

void TwinFigure::forget_results() {
  results_.reset();
  clear_drawing();
}

void TwinFigure::set_targets(const State& state, Regularizer regularizer) {
  // Early stopping never reads the schedule, but refuses a bad one as the other methods do.
  check_schedule(state);
  method = kMethods[static_cast<int>(regularizer)];
  stretches_ = {};
  for (std::size_t index = 0; index < method.strengths.size(); ++index) {
    stretches_[index] = stretches_of(state, method.strengths[index].key, final_step(state));
  }
  wanted_step_ = state.integer("step");

  // A drag of the timeline can outpace the work. Finishing each short job first keeps the drawing moving.
  const State settings = state.with({{"step", 0}});
  if (std::exchange(settings_, settings) == settings && job_ && results_) return;

  Plan plan{std::vector<Strengths>(final_step(state), {.learning_rate = state.number("learningRate")})};
  plans_[kPlain] = plan;
  plan.stops_early = method.stops_early();
  for (const Strength& strength : method.strengths) {
    const std::vector<double> values = strength_by_step(state, strength.key);
    for (std::size_t step = 0; step < values.size(); ++step) plan.strengths[step].*strength.member = values[step];
  }
  if (results_ &&
      (results_->step > last_shared_step(plan, plans_[kRegularized]) || results_->tests.size() != runs.size())) {
    forget_results();
  }
  plans_[kRegularized] = std::move(plan);
  start();
  just_started_ = true;
}

void TwinFigure::start() {
  target_ = wanted_step_;
  for (std::size_t index = 0; index < runs.size(); ++index) runs[index].set_target(plan_of(index), target_);
  const int end = end_step();
  // Winding back is never far, and nor is play on a slow machine, which takes a twentieth of the run at a time.
  const auto far = [&](const Run& run) { return 2 * (end - run.step()) > 3 * run.checkpoint_interval(); };
  if (std::ranges::any_of(runs, far)) forget_results();
  job_ = start_work();
}

int TwinFigure::end_step() const {
  int end = target_;
  for (const Run& run : runs) {
    if (run.diverged()) end = std::min(end, run.step());
  }
  return end;
}

Run* TwinFigure::furthest_behind() {
  // Each run tries the step at which another diverged, so that which of them diverged does not depend on the order.
  const int end = end_step();
  Run* behind = nullptr;
  for (Run& run : runs) {
    if (!run.done() && run.step() <= end && (!behind || run.step() < behind->step())) behind = &run;
  }
  return behind;
}

Job<Done> TwinFigure::start_training() {
  // The runs take turns, so that a half-finished drawing compares like with like.
  while (Run* const run = furthest_behind()) co_await run->start_leg();
  // Those that passed a step at which another diverged go back to it.
  const int end = end_step();
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (runs[index].step() > end) runs[index].set_target(plan_of(index), end);
    while (!runs[index].done()) co_await runs[index].start_leg();
  }
  co_return {};
}

bool TwinFigure::work() {
  if (!job_) return false;
  // The first slice runs with the reader's input, and even a short one would keep the change from the screen.
  if (std::exchange(just_started_, false) || job_->advance()) return true;
  job_.reset();
  results_ = gather_results();
  if (target_ != wanted_step_) start();
  return job_.has_value();
}

TwinFigure::Results TwinFigure::gather_results() const {
  Results results{.step = end_step(),
                  .kept_step = runs[kRegularized].kept_step(),
                  .failure = training_failure(runs, method, final_step(*settings_))};
  for (const Run& run : runs) results.tests.push_back(*run.test());
  return results;
}

double TwinFigure::progress() const {
  double total = 0;
  for (const Run& run : runs) total += run.done() ? 1 : run.step() / (target_ + 1.0);
  return total / runs.size();
}

int TwinFigure::step_shown() const {
  return results_ ? results_->step : std::ranges::min_element(runs, {}, &Run::step)->step();
}

Value TwinFigure::shown(std::string_view key, const State& state) const {
  if (key == "step" && end_step() < target_) return std::min(end_step(), wanted_step_);
  return ScheduledFigure::shown(key, state);
}

int TwinFigure::last_step(const State& state) const {
  return shown("step", state).number < wanted_step_ ? wanted_step_ : final_step(state);
}

Timeline TwinFigure::timeline(const State& state) const {
  Timeline timeline = ScheduledFigure::timeline(state);
  timeline.reached = step_shown();
  return timeline;
}

Role TwinFigure::tint(std::string_view key) const {
  return key == "play" || key == "step" || is_strength(key) ? method.role : Role::kInk;
}

bool TwinFigure::is_strength(std::string_view key) const {
  return std::ranges::any_of(method.strengths, [&](const Strength& strength) { return key == strength.key; });
}

std::span<const Stretch> TwinFigure::stretches(std::size_t strength) const {
  const std::vector<Stretch>& all = stretches_[strength];
  return {all.begin(), std::ranges::upper_bound(all, step_shown(), {}, &Stretch::from)};
}

const Strengths& TwinFigure::next_strengths() const {
  const std::vector<Strengths>& all = plans_[kRegularized].strengths;
  return all[std::min<std::size_t>(runs[kRegularized].step(), all.size() - 1)];
}

}  // namespace reglab
