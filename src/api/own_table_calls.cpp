// The calls behind the table panel. Each takes a draft: the figure's state, with the `values` given and, if there is
// one, the newly read `table`.
#include "api/open_figures.h"
#include "api/table_calls.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/study/missing.h"
#include "core/study/remarks.h"
#include "figures/linear/own_table.h"
#include "figures/linear/table_file.h"
#include "formats/preset_file.h"

namespace reglab {
namespace {

constexpr std::size_t kRowsShown = 5;
constexpr std::size_t kColumnsInAPage = 50;
constexpr std::size_t kNotesShown = 60;
constexpr std::size_t kClassesOffered = 200;

Changes draft_argument(const Call& call) {
  Changes changes = changes_from_json(figure_argument(call).session.definition(), call.json("values"));
  if (call.has("table")) changes.push_back({"table", attached(table_argument(call))});
  return changes;
}

State draft_state(const Call& call) { return figure_argument(call).session.state().with(draft_argument(call)); }

/// What a selection that cannot be fitted was asking for, so that the reader can mend it.
TablePlan attempted(const Table& table, const TableSelection& selection) {
  TablePlan plan{.gaps = selection.gaps.value_or(Gaps::kDrop)};
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    if (!selection.columns && is_usual_feature(table.columns[index])) plan.columns.push_back({index});
  }
  for (const std::size_t index : selection.columns.value_or(std::vector<std::size_t>())) {
    plan.columns.push_back({index});
  }
  plan.target = selection.target.value_or(default_target(table, selection).value_or(table.columns.size() - 1));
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

/// What can be predicted of the target: its value, or one of its classes.
void describe_target(const TableColumn& target, tabular::MissingWords& missing, const TablePlan& plan, Json& json) {
  std::vector<std::string> names;
  const RowSet rows = target.has_values() ? missing.rows_with_values(target) : RowSet();
  for (const TargetClass& one : classes_in(target, rows, kMostNumberedClasses)) {
    if (names.size() < kClassesOffered) names.push_back(one.name);
  }
  json["classes"] = names;
  json["positive"] = plan.classes ? plan.classes->positive.name : "";
  json["numeric"] = target.is_numeric();
  json["targetName"] = target.name;
}

/// Only one `page` of columns is described. See Understanding in web/bridge/table-types.ts.
Json describe_table(Call& call) {
  const State state = draft_state(call);
  const SharedTable table = table_of(state);
  const TableSelection selection = selection_of(state);
  TablePlan plan;
  std::vector<std::string> notes = table->notes;
  try {
    plan = plan_selection(*table, selection);
    notes = remarks_on(*table, selection, plan);
  } catch (const Error&) {
    plan = attempted(*table, selection);
  }
  Json json;
  if (const std::size_t count = notes.size(); count > kNotesShown + 1) {
    notes.resize(kNotesShown);
    notes.push_back(fill("{} more notes are not shown.", {count - kNotesShown}));
  }
  json["notes"] = notes;
  json["rows"] = plan.rows.size();
  json["features"] = plan.features.size();
  json["gaps"] = name_of(plan.gaps);
  json["rowsWithTarget"] = plan.rows_with_target;
  json["completeRows"] = plan.complete_rows;
  json["target"] = plan.target;
  json["missing"] = selection.missing;
  tabular::MissingWords missing(selection.missing);
  const TableColumn& target = table->columns[plan.target];
  describe_target(target, missing, plan, json);
  const bool one_feature = takes_one_feature(state);
  if (one_feature) json["feature"] = table->columns[selection.columns->front()].name;

  const auto last_page = (table->columns.size() - 1) / kColumnsInAPage;
  const auto page = static_cast<std::size_t>(Range{0, static_cast<double>(last_page)}.clamp(call.number("page", 0)));
  json["page"] = page;
  json["pageSize"] = kColumnsInAPage;
  std::vector<std::string> targets;
  for (std::size_t index = 0; index < table->columns.size(); ++index) {
    const TableColumn& column = table->columns[index];
    if (one_feature ? column.is_numeric() : column.has_values()) targets.push_back(column.name);
    if (index / kColumnsInAPage == page) json["columns"].push_back(describe_column(column, table->rows));
  }
  json["targets"] = targets;

  std::string chosen(table->columns.size(), '0');
  for (const std::size_t index : listed_columns(*table, selection, plan)) chosen[index] = '1';
  std::vector<std::string> suspects;
  const auto look_at = [&](const TableColumn& column) {
    if (suspects.size() > kMaxTableColumns || !column.has_values()) return;
    for (const StrayWord& stray : column.strays) {
      if (!missing.has(stray.text)) suspects.push_back(stray.text);
    }
    if (column.outlier && !missing.has(column.outlier->value)) suspects.push_back(exact_text(column.outlier->value));
  };
  for (const ChosenColumn& column : plan.columns) look_at(table->columns[column.index]);
  look_at(target);
  json["chosen"] = chosen;
  json["suspects"] = suspects;
  return json;
}
const Registration kDescribe("figure.describeTable", describe_table);

/// The `values` for a newly read table, `next`: those of the draft that still apply.
const Registration kLasting("figure.lastingChoices", [](Call& call) {
  const SharedTable next = table_argument(call, "next");
  Json values = Json::object();
  const State state = draft_state(call);
  for (const Change& change : lasting_choices(state, next, call.flag("sameFile", false))) {
    values[change.key] = state.parameter(change.key).write(change.value);
  }
  return values;
});

const Registration kChoose("figure.chooseTable", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.session.set(draft_argument(call));
  return status_of(figure);
});

/// Gives a figure the `table` of the file that it awaits, which was found at `address`.
const Registration kSupply("figure.supplyTable", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  const Notices notices =
      supply_file(figure.session, table_argument(call), call.has("address") ? call.text("address") : "");
  return status_of(figure, notices);
});

const Registration kCancel("figure.cancel", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.session.cancel();
  return status_of(figure);
});

}  // namespace
}  // namespace reglab
