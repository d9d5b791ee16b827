// What every figure of twins says and exports.
#include "draw/numbers.h"
#include "figures/networks/sentences.h"
#include "figures/networks/twin_script.h"
#include "figures/networks/twins.h"

namespace reglab {

std::string TwinFigure::title(int twin) const {
  return twin == kPlain ? "Plain network" : fill("With {}", {method.word});
}

std::string TwinFigure::step_text() const { return fill("Step {} of {}", {step_shown(), run_length()}); }

std::string TwinFigure::error_text(double error) const { return classifies() ? percent(error) : fixed(error, 3); }

Readout TwinFigure::test_readout(int twin) const {
  return {kTestErrors[twin], fill("{}: test error", {name(twin)}), test_error(twin), error_text(test_error(twin)),
          role(twin)};
}

std::vector<Statement> TwinFigure::statements() const {
  std::vector<Statement> all{{as_sentence(step_text())}};
  if (!results_) {
    say(all, "The twins are still training.");
    return all;
  }
  const std::string plain = error_text(test_error(kPlain));
  const std::string regularized = error_text(test_error(kRegularized));
  say(all,
      method.strengths.size() == 1 && stretches(0).size() == 1
          ? fill("Test error is {} for the plain network, and {} with {} at {}.",
                 {plain, regularized, method.word, rounded(stretches(0)[0].value)})
          : fill("Test error is {} for the plain network, and {} with {}.", {plain, regularized, method.word}),
      {kTestErrors[kPlain], kTestErrors[kRegularized]});
  if (method.stops_early()) say(all, fill("It keeps the network of step {}.", {results_->kept_step}), {"keptStep"});
  for (std::size_t index = 0; index < method.strengths.size(); ++index) {
    say(all, changes_sentence(method.strengths[index].name, stretches(index)));
  }
  say(all, results_->failure);
  return all;
}

std::optional<std::vector<Formula>> TwinFigure::objective() const {
  std::array<double, 2> starts{};
  std::vector<Formula> formulas{{"Objective"}};
  for (std::size_t index = 0; index < method.strengths.size(); ++index) {
    starts[index] = stretches(index).front().value;
    if (stretches(index).size() == 1) continue;
    formulas[0].label = "Objective at the start";
    formulas.push_back(changes_formula(method.strengths[index].name, stretches(index)));
  }
  formulas[0].text = fill(method.objective, {classifies() ? "Mean cross-entropy" : "MSE", starts[0], starts[1]});
  return formulas;
}

Sheet TwinFigure::history_sheet(const std::array<const char*, 2>& training_keys) const {
  Sheet sheet{.columns = {"Step"}, .reveals = {{}}};
  for (const int twin : {kPlain, kRegularized}) {
    for (const char* heading : {"{}: training loss", "{}: test loss", "{}: training error", "{}: test error"}) {
      sheet.reveals.push_back({(sheet.columns.size() % 2 == 1 ? training_keys : kTestErrors)[twin]});
      sheet.columns.push_back(fill(heading, {name(twin)}));
    }
  }
  const std::array histories{runs[kPlain].history(step_shown()), runs[kRegularized].history(step_shown())};
  const std::size_t count = std::min(histories[kPlain].size(), histories[kRegularized].size());
  for (std::size_t index = 0; index < count; index += 1 + count / 30) {
    sheet.values.push_back(histories[kPlain][index].step);
    for (const auto& history : histories) {
      const Record& record = history[index];
      sheet.add({record.training.loss, record.test.loss, record.training.error, record.test.error});
    }
  }
  return sheet;
}

std::vector<HeldOutSet> TwinFigure::held_out() const {
  const Trial& trial = runs[kPlain].trial();
  std::vector<HeldOutSet> sets{{"test", sheet_of(trial.test)}};
  if (method.stops_early()) sets.push_back({"validation", sheet_of(trial.validation)});
  return sets;
}

std::string TwinFigure::pytorch_script(std::string_view figure) const {
  return reglab::pytorch_script(
      {.trial = runs[kPlain].trial(), .plan = plans_[kRegularized], .method = method, .columns = python_columns()},
      figure);
}

}  // namespace reglab
