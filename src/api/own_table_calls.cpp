// The calls behind the table panel. Each takes a draft: the figure's state, with the `values` given and, if there is
// one, the newly read `table`.
#include "api/open_figures.h"
#include "api/table_calls.h"
#include "core/error.h"
#include "core/text.h"
#include "figure/own_table.h"
#include "figure/preset.h"

namespace reglab {
namespace {

constexpr std::size_t kRowsShown = 5;

Changes draft_argument(const Call& call) {
  Changes changes = changes_from_json(figure_argument(call).session.definition(), call.json("values"));
  if (call.has("table")) changes.push_back({"table", attached(table_argument(call))});
  return changes;
}

/// What a selection that cannot be fitted was asking for, so that the reader can mend it.
TablePlan attempted(const Table& table, const TableSelection& selection) {
  TablePlan plan;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (table.columns[index].kind == ColumnKind::kNumber) plan.target = index;
    if (reason_left_out(table.columns[index]).empty()) plan.columns.push_back(index);
  }
  plan.target = selection.target.value_or(plan.target);
  if (selection.columns) plan.columns = *selection.columns;
  return plan;
}

/// See Understanding in web/figure/table-view.ts.
Json describe_table(Call& call) {
  const State state = figure_argument(call).session.state().with(draft_argument(call));
  const SharedTable table = table_of(state);
  const TableSelection selection = selection_of(state);
  TablePlan plan;
  try {
    plan = plan_selection(*table, selection);
  } catch (const Error&) {
    plan = attempted(*table, selection);
  }
  Json json;
  std::vector<std::string> notes = table->notes;
  for (const std::string& note : plan.notes) notes.push_back(note);
  json["notes"] = notes;
  json["rows"] = plan.rows.size();
  json["features"] = plan.features.size();
  json["target"] = plan.target;
  json["missing"] = selection.missing;
  for (std::size_t index = 0; index < table->columns.size(); ++index) {
    const TableColumn& column = table->columns[index];
    std::vector<std::string> cells(std::min(kRowsShown, table->rows));
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = preview_cell(column, row);
    std::vector<std::string> suspects;
    suspects.reserve(column.strays.size() + 1);
    for (const StrayWord& stray : column.strays) suspects.push_back(stray.text);
    if (column.outlier) suspects.push_back(exact_text(column.outlier->value));
    Json& entry = json["columns"][index];
    entry["name"] = column.name;
    entry["kind"] = std::string(kind_name(column.kind));
    entry["numeric"] = column.is_numeric();
    entry["usable"] = column.has_values();
    entry["chosen"] = false;
    entry["cells"] = cells;
    entry["suspects"] = suspects;
  }
  for (const std::size_t index : plan.columns) json["columns"][index]["chosen"] = index != plan.target;
  return json;
}
const Registration kDescribe("figure.describeTable", describe_table);

const Registration kChoose("figure.chooseTable", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.session.set(draft_argument(call));
  return status_of(figure);
});

const Registration kCancel("figure.cancel", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.session.cancel();
  return status_of(figure);
});

}  // namespace
}  // namespace reglab
