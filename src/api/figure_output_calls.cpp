// The calls that read a figure: its numbers, its words and its files.
#include "api/open_figures.h"
#include "core/base/error.h"
#include "draw/numbers.h"
#include "draw/svg.h"
#include "formats/csv.h"
#include "formats/preset_file.h"
#include "formats/regression_code.h"
#include "formats/scripts.h"
#include "model/layers.h"

namespace reglab {
namespace {

constexpr std::size_t kMostPlottedRows = 120;

const Figure& figure_of(const Call& call) { return figure_argument(call).session.figure(); }

Visibility visibility_argument(const Call& call) {
  const ViewOptions options = view_argument(call);
  return visibility_of(figure_argument(call).session.definition(), options.hidden, options.veiled);
}

bool shows_weights(const Call& call) {
  return shows_weights(figure_argument(call).session.definition(), visibility_argument(call));
}

std::string spelt(double value) {
  return value == std::floor(value) && std::abs(value) < 1e9 ? count_text(value) : rounded(value, 5);
}

/// A readout that the strip shows as "–" or "hidden" has no number, whatever its value holds.
std::string spelt(const Readout& readout) {
  const bool withheld = !readout.text.empty() && readout.text.find_first_of("0123456789") == std::string::npos;
  return withheld ? readout.text : spelt(readout.value);
}

Json cells_of(const Sheet& sheet) {
  std::vector<std::vector<std::string>> rows{sheet.columns};
  for (std::size_t row = 0; row < std::min(sheet.rows(), kMostPlottedRows); ++row) {
    std::vector<std::string>& cells = rows.emplace_back();
    if (!sheet.labels.empty()) cells.push_back(sheet.labels[row]);
    for (const double value : sheet.row(row)) cells.push_back(spelt(value));
  }
  return rows;
}

/// Unless `withTable`, a reader's table is left empty.
const Registration kState("figure.state", [](Call& call) {
  return to_json(figure_argument(call).session.state(), call.flag("withTable", true));
});

/// For programs, so it has what is hidden and veiled too.
const Registration kReadouts("figure.readouts", [](Call& call) {
  Json values = Json::object();
  for (const Readout& readout : figure_of(call).readouts()) {
    if (!std::isnan(readout.value)) values[readout.key] = readout.value;
  }
  return values;
});

const Registration kSentence("figure.sentence", [](Call& call) -> Json {
  return description_of(figure_of(call), visibility_argument(call));
});

/// All that the "Numbers" panel shows, as text.
const Registration kNumbers("figure.numbers", [](Call& call) {
  const Figure& figure = figure_of(call);
  const Visibility visibility = visibility_argument(call);
  std::vector<std::vector<std::string>> formulas;
  for (const Formula& formula : objective_of(figure)) {
    if (visibility.shows_all(formula.reveals)) formulas.push_back({formula.label, formula.text});
  }
  std::vector<std::vector<std::string>> readouts;
  for (const Readout& readout : figure.readouts()) {
    if (shows(visibility, readout)) readouts.push_back({readout.label, spelt(readout)});
  }
  const Sheet plotted = plotted_of(figure, visibility);
  Json numbers;
  numbers["formulas"] = formulas;
  numbers["readouts"] = readouts;
  numbers["plotted"] = cells_of(plotted);
  numbers["rowsLeftOut"] = plotted.rows() - std::min(plotted.rows(), kMostPlottedRows);
  return numbers;
});

/// What `hide` can name: [key, label] for each control, each readout that the figure prints, and each layer.
const Registration kParts("figure.parts", [](Call& call) {
  const Session& session = figure_argument(call).session;
  std::vector<std::vector<std::string>> controls;
  for (const Control& control : controls_of(session)) controls.push_back({control.key, control.label});
  std::vector<std::vector<std::string>> readouts;
  for (const Readout& readout : session.figure().readouts()) {
    if (!readout.text.empty() || !readout.drawn.empty()) readouts.push_back({readout.part(), readout.label});
  }
  std::vector<std::vector<std::string>> layers;
  for (const FigureLayer& layer : session.definition().layers) layers.push_back({layer.key, layer.label});
  Json parts;
  parts["controls"] = controls;
  parts["readouts"] = readouts;
  parts["layers"] = layers;
  return parts;
});

/// With `controls`, the figure as the page shows it; without, the picture for slides and print.
const Registration kSvg("figure.svg", [](Call& call) -> Json {
  const Session& session = figure_argument(call).session;
  const ViewOptions options = view_argument(call);
  const Scene scene =
      call.flag("controls", false) ? compose(session, options).scene : compose_picture(session, options);
  return to_svg(scene, {theme_argument(call), session.definition().title,
                        description_of(session.figure(), scene.visibility), call.flag("font", true)});
});

const Registration kCsv("figure.csv", [](Call& call) -> Json { return to_csv(figure_of(call).data()); });

/// Where the scripts of its linear fit find their data: "inside" or "beside" them; "none" if it has no such fit, or if
/// its weights are not on show, since the scripts hold them.
const Registration kScripts("figure.scripts", [](Call& call) -> Json {
  const auto fit = figure_of(call).regression();
  return !fit || !shows_weights(call) ? "none" : script_holds_data(*fit) ? "inside" : "beside";
});

/// Its linear fit, in the `form` "weights", "python" or "r".
const Registration kFit("figure.fit", [](Call& call) -> Json {
  const auto fit = figure_of(call).regression();
  if (!fit) throw Error("This figure shows no linear fit");
  if (!shows_weights(call)) throw Error("This file would give away weights that the figure is not showing");
  const int form = call.choice("form", {"weights", "python", "r"});
  const std::string csv = figure_argument(call).session.definition().name + ".csv";
  return form == 0 ? to_csv(weights_sheet(*fit)) : form == 1 ? python_script(*fit, csv) : r_script(*fit, csv);
});

const Registration kPreset("figure.preset", [](Call& call) -> Json {
  const Session& session = figure_argument(call).session;
  return to_preset_file(session.definition(), session.state());
});

}  // namespace
}  // namespace reglab
