// The calls that export a figure's networks for PyTorch.
#include <algorithm>

#include "api/jobs.h"
#include "api/open_figures.h"
#include "core/base/wording.h"
#include "formats/csv.h"

namespace reglab {
namespace {

/// The sets of examples that its script reads beside the training data. A figure without a script has none.
const Registration kHeldOut("figure.heldOut", [](Call& call) -> Json {
  std::vector<std::string> keys;
  for (const HeldOutSet& set : figure_argument(call).session.figure().held_out()) keys.push_back(set.key);
  return keys;
});

const Registration kScript("figure.pytorch", [](Call& call) -> Json {
  const Session& session = figure_argument(call).session;
  std::string script = session.figure().pytorch_script(session.definition().name);
  if (script.empty()) refuse("This figure shows no twin networks");
  return script;
});

/// A job that writes one of those sets as CSV.
const Registration kCsv("file.heldOut", [](Call& call) {
  const std::vector<HeldOutSet> sets = figure_argument(call).session.figure().held_out();
  const auto set = std::ranges::find(sets, call.text("set"), &HeldOutSet::key);
  if (set == sets.end()) refuse("This figure holds out no set called {q}", {call.text("set")});
  return start_job([&](std::string& text) { return write_csv(set->examples, text); });
});

}  // namespace
}  // namespace reglab
