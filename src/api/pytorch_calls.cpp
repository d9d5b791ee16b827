// The calls that export a figure's twin networks for PyTorch.
#include "api/jobs.h"
#include "api/open_figures.h"
#include "core/base/error.h"
#include "figures/networks/twins.h"
#include "formats/csv.h"

namespace reglab {
namespace {

const TwinFigure* twins_if_any(const Call& call) {
  return dynamic_cast<const TwinFigure*>(&figure_argument(call).session.figure());
}

const TwinFigure& twins_of(const Call& call) {
  const TwinFigure* const twins = twins_if_any(call);
  if (!twins) throw Error("This figure shows no twin networks");
  return *twins;
}

/// The sets of examples that its script reads beside the training data. A figure without a script has none.
const Registration kHeldOut("figure.heldOut", [](Call& call) -> Json {
  std::vector<std::string> sets;
  const TwinFigure* const twins = twins_if_any(call);
  if (twins) sets.emplace_back("test");
  if (twins && twins->validates()) sets.emplace_back("validation");
  return sets;
});

const Registration kScript("figure.pytorch", [](Call& call) -> Json {
  return twins_of(call).pytorch_script(figure_argument(call).session.definition().name);
});

/// A job that writes one of those sets as CSV.
const Registration kCsv("file.heldOut", [](Call& call) {
  const TwinFigure& twins = twins_of(call);
  const bool test = call.choice("set", {"test", "validation"}) == 0;
  if (!test && !twins.validates()) throw Error("Only early stopping has a validation set");
  const Sheet sheet = twins.examples(test ? Sample::kTest : Sample::kValidation);
  return start_job([&](std::string& text) { return write_csv(sheet, text); });
});

}  // namespace
}  // namespace reglab
