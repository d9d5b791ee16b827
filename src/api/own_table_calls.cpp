// The calls behind the table panel. Each takes a draft: the figure's state, with the `values` given and, if there is
// one, the newly read `table`.
#include "api/open_figures.h"
#include "api/table_calls.h"
#include "core/error.h"
#include "core/table/wording.h"
#include "core/text.h"
#include "figure/own_table.h"
#include "figure/preset.h"

namespace reglab {
namespace {

constexpr std::size_t kRowsShown = 5;
constexpr std::size_t kColumnsInAPage = 50;
constexpr std::size_t kNotesShown = 60;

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

Json describe_column(const TableColumn& column, std::size_t rows) {
  std::vector<std::string> cells(std::min(kRowsShown, rows));
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = preview_cell(column, row);
  Json entry;
  entry["name"] = column.name;
  entry["kind"] = std::string(kind_name(column.kind));
  entry["usable"] = column.has_values();
  entry["cells"] = cells;
  return entry;
}

/// Only one `page` of columns is described. See Understanding in web/figure/table-view.ts.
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
  if (const std::size_t count = notes.size(); count > kNotesShown + 1) {
    notes.resize(kNotesShown);
    notes.push_back(tabular::fill("{} more notes are not shown.", {count - kNotesShown}));
  }
  json["notes"] = notes;
  json["rows"] = plan.rows.size();
  json["features"] = plan.features.size();
  json["target"] = plan.target;
  json["missing"] = selection.missing;
  json["targetName"] = table->columns[plan.target].name;

  const auto last_page = (table->columns.size() - 1) / kColumnsInAPage;
  const auto page = std::min(static_cast<std::size_t>(call.number("page", 0)), last_page);
  json["page"] = page;
  json["pageSize"] = kColumnsInAPage;
  std::vector<std::string> targets;
  for (std::size_t index = 0; index < table->columns.size(); ++index) {
    const TableColumn& column = table->columns[index];
    if (column.is_numeric()) targets.push_back(column.name);
    if (index / kColumnsInAPage == page) json["columns"].push_back(describe_column(column, table->rows));
  }
  json["targets"] = targets;

  std::string chosen(table->columns.size(), '0');
  std::vector<std::string> suspects;
  plan.columns.push_back(plan.target);
  for (const std::size_t index : plan.columns) {
    const TableColumn& column = table->columns[index];
    if (index != plan.target) chosen[index] = '1';
    if (suspects.size() > kMaxTableColumns) continue;
    for (const StrayWord& stray : column.strays) suspects.push_back(stray.text);
    if (column.outlier) suspects.push_back(exact_text(column.outlier->value));
  }
  json["chosen"] = chosen;
  json["suspects"] = suspects;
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
