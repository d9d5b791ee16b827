#include "figure/twins.h"

#include <cmath>
#include <utility>

#include "draw/numbers.h"
#include "draw/plot.h"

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
}

void TwinFigure::aim(const State& state, const Method& regularizer) {
  // Read first, so that a bad schedule is refused whatever the method.
  const std::vector<double> values = strength_by_step(state, regularizer.key ? regularizer.key : "rate");
  method = regularizer;
  strength = method.key ? shown(method.key, state).number : 0;
  step = state.integer("step");
  const Plan plain{std::vector<Strengths>(values.size(), {.learning_rate = state.number("learningRate")})};
  plan_ = plain;
  plan_.stops_early = !method.key;
  for (std::size_t index = 0; method.key && index < values.size(); ++index) {
    plan_.strengths[index].*method.strength = values[index];
  }
  for (std::size_t index = 0; index < runs.size(); ++index) runs[index].aim(index % 2 == kPlain ? plain : plan_, step);
  slice_ = 0;
  just_aimed_ = true;
}

bool TwinFigure::work() {
  // The first slice runs with the reader's input, and even a short one would keep the change from the screen.
  if (std::exchange(just_aimed_, false)) return true;
  // The run that is furthest behind goes next, so that a half-finished drawing compares like with like.
  Run* behind = nullptr;
  for (Run& run : runs) {
    if (!run.done() && (!behind || run.step() < behind->step())) behind = &run;
  }
  if (!behind) return portray(slice_++);
  behind->work();
  return true;
}

double TwinFigure::progress() const {
  double total = 0;
  for (const Run& run : runs) total += run.done() ? 1 : run.step() / (step + 1.0);
  return total / runs.size();
}

std::string TwinFigure::divergence() const {
  for (const Run& run : runs) {
    if (std::string message = run.divergence(); !message.empty()) return message;
  }
  return "";
}

int TwinFigure::last_step(const State& state) const { return divergence().empty() ? final_step(state) : step; }

Role TwinFigure::tint(std::string_view key) const {
  return key == "play" || (method.key && key == method.key) ? method.role : Role::kInk;
}

std::string TwinFigure::step_text() const {
  return "Step " + count_text(step) + " of " + count_text(plan_.strengths.size());
}

Readout TwinFigure::test_readout(int twin) const {
  return {twin == kPlain ? "plainTestError" : "regularizedTestError", name(twin) + ": test error", test_error(twin),
          percent(test_error(twin)), twin == kPlain ? Role::kTest : method.role};
}

std::string TwinFigure::sentence() const {
  if (std::string message = divergence(); !message.empty()) return message;
  return step_text() + ". Test error is " + percent(test_error(kPlain)) + " for the plain network, and " +
         percent(test_error(kRegularized)) + " with " + method.word +
         (method.key ? " at " + rounded(strength)
                     : ", which keeps the network of step " + count_text(runs[kRegularized].kept_step())) +
         ".";
}

Sheet TwinFigure::table() const {
  Sheet sheet{{"Step"}};
  for (const int twin : {kPlain, kRegularized}) {
    for (const char* measure : {": training loss", ": test loss", ": training error", ": test error"}) {
      sheet.columns.push_back(name(twin) + measure);
    }
  }
  const std::size_t count = std::min(runs[kPlain].history().size(), runs[kRegularized].history().size());
  for (std::size_t index = 0; index < count; index += 1 + count / 30) {
    sheet.values.push_back(runs[kPlain].history()[index].step);
    for (const int twin : {kPlain, kRegularized}) {
      const Record& record = runs[twin].history()[index];
      sheet.add({record.training.loss, record.test.loss, record.training.error, record.test.error});
    }
  }
  return sheet;
}

void TwinFigure::draw_curves(Scene& scene, Rect area, const Curves& curves) const {
  const std::vector<Strengths>& strengths = plan_.strengths;
  Plot plot(scene, area,
            {.title = curves.title,
             .x = {curves.test ? "Training step" : "", {0, 1.0 * strengths.size()}},
             .y = curves.y,
             .x_name = "Step"});
  for (int index = 1; index <= step && index < std::ssize(strengths); ++index) {
    if (strengths[index] == strengths[index - 1]) continue;
    plot.curve({{1.0 * index, 0}, {1.0 * index, curves.y.range.at(0.06)}}, {.color = method.role, .width = 1});
  }
  if (plan_.stops_early && step > 0) {
    plot.vertical(runs[kRegularized].kept_step(), {.color = Role::kAxis, .width = 1, .label = "kept", .label_at = 1});
  }
  for (const int twin : {kPlain, kRegularized}) {
    const Run& run = runs[twin];
    Points points;
    for (const Record& record : run.history()) {
      points.push_back({1.0 * record.step, (curves.test ? record.test : record.training).*curves.measure});
    }
    if (points.empty()) continue;
    if (curves.test && run.done() && run.step() > points.back().x) {
      points.push_back({1.0 * run.step(), *run.test().*curves.measure});
    }
    const bool plain = twin == kPlain;
    const Role color = !plain ? method.role : curves.test ? Role::kTest : Role::kTrain;
    const char* const label = plain ? "plain" : method.word;
    // An end beyond the axis is drawn at its edge, so it must say where it really is. That names the curve too.
    const double end = points.back().y;
    const bool beyond = end > curves.y.range.high && std::isfinite(end);
    plot.curve(points, {color, plain ? 1.6 : 2.4, 0, beyond ? "" : label, 0.9, label});
    const std::string value = curves.y.percent ? percent(end) : fixed(end, 2);
    std::string note = beyond ? label + (": " + value) : "";
    if (step == 0) note = plain ? "" : "both start at " + value;
    plot.marker(points.back(), {color, plain ? Symbol::kRing : Symbol::kDot, plain ? 4.5 : 3.2}, note);
  }
  plot.finish();
}

}  // namespace reglab
