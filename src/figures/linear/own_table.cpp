#include "figures/linear/own_table.h"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/data/diabetes.h"
#include "core/table/cell.h"
#include "core/table/table_text.h"

namespace reglab {
namespace {

class AttachedTable : public Attachment {
 public:
  explicit AttachedTable(SharedTable given) : table(std::move(given)) {}
  Job<Done> write(std::string& out) const override { return write_table(table, out); }
  [[nodiscard]] std::size_t least_length() const override {
    return table->rows * std::ranges::count_if(table->columns, &TableColumn::has_values);
  }

  const SharedTable table;
};

SharedTable diabetes_table() {
  const Diabetes& data = diabetes();
  std::vector<std::string> names;
  Matrix values(data.x.rows(), data.x.cols() + 1);
  for (Index column = 0; column < values.cols(); ++column) {
    const bool target = column == data.x.cols();
    names.emplace_back(target ? "progression" : Diabetes::kFeatures[column]);
    for (Index row = 0; row < values.rows(); ++row) values(row, column) = target ? data.y[row] : data.x(row, column);
  }
  return make_table(values, names);
}

Job<Value> read_attached(std::string_view text) {
  if (text == kTableLeftOut) {
    refuse(
        "This address was copied from the address bar, which leaves out the table that was open. Open that file here, "
        "or ask for a link from “Share”.");
  }
  co_return attached(co_await table_from_text(text));
}

Parameter text_parameter(const char* key, const char* label) {
  return {.key = key, .label = label, .kind = Kind::kText, .place = Place::kNowhere};
}

/// Its first choice is `auto`.
Parameter one_of_two(const char* key, const char* label, const char* first, const char* second) {
  return {.key = key,
          .label = label,
          .kind = Kind::kChoice,
          .initial = "auto",
          .place = Place::kNowhere,
          .choices = {{"auto"}, {first}, {second}}};
}

Parameter target_parameter() {
  return text_parameter("target", "The name of the column to predict; by default the last amounts");
}

Parameter missing_parameter() {
  return text_parameter("missing", "More cells to treat as missing, between semicolons");
}

/// As the parameter `columns` holds them. A lone comma is none, since empty text is the default.
std::string columns_text(const std::vector<std::size_t>& indices) {
  std::string text;
  for (const std::size_t index : indices) text.append(text.empty() ? "" : ",").append(std::to_string(index + 1));
  return text.empty() ? "," : text;
}

State name_choices(const State& state) {
  const bool one_feature = takes_one_feature(state);
  if (awaits_file(state) || (one_feature && !state.has_attachment())) return state;
  const SharedTable table = table_of(state);
  const TableSelection selection = selection_of(state);
  const TablePlan plan = plan_selection(*table, selection);
  // Naming the target is no change of target.
  Changes changes = kept_through(state, "target");
  changes.push_back({"target", table->columns[plan.target].name});
  if (one_feature) {
    changes.push_back({"feature", plan.features[0]});
  } else {
    changes.push_back({"family", plan.classes ? "binomial" : "gaussian"});
    changes.push_back({"positive", plan.classes ? plan.classes->positive.name : ""});
    changes.push_back({"columns", columns_text(listed_columns(*table, selection, plan))});
    changes.push_back({"gaps", name_of(plan.gaps)});
  }
  return state.with(changes);
}

/// Adds the three parameters that say which table `choices` are made from.
std::vector<Parameter> with_table(std::vector<Parameter> choices, std::vector<std::string> resets) {
  for (const Parameter& choice : choices) resets.push_back(choice.key);
  resets.emplace_back("fingerprint");
  Parameter data = text_parameter("data", "The address of a CSV file on the page's own site");
  Parameter table = text_parameter("table", "Your table, in place of the figure's own data");
  data.resets = table.resets = resets;
  data.resets.push_back(table.key);
  table.resets.push_back(data.key);
  table.kind = Kind::kAttachment;
  table.read = read_attached;
  table.spell_out = name_choices;
  choices.push_back(std::move(data));
  choices.push_back(text_parameter("fingerprint", "In a link, what that file held when the link was made"));
  // The table comes last, so that a link which is cut short loses it whole.
  choices.push_back(std::move(table));
  return choices;
}

/// The one that is named, or else the first column of amounts that is not the target.
std::size_t feature_of(const Table& table, const std::string& name, std::optional<std::size_t> target) {
  if (!name.empty()) {
    const std::size_t index = find_column(table, name);
    if (!table.columns[index].is_numeric()) refuse("The feature {q} is not a column of numbers.", {name});
    return index;
  }
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const TableColumn& column = table.columns[index];
    if (index != target && column.is_numeric() && is_usual_feature(column)) return index;
  }
  // With no such column, planning says what is wrong.
  return target.value_or(0);
}

std::vector<std::size_t> columns_of(const Table& table, std::string_view text) {
  std::vector<std::size_t> columns;
  for (const std::string_view part : split(text, ',')) {
    if (part.empty()) continue;
    const double number = parse_number(tabular::trim(part)).value_or(0);
    if (number < 1 || number > static_cast<double>(table.columns.size()) || number != std::floor(number)) {
      refuse("columns must hold whole numbers from 1 to {}, not {q}", {std::to_string(table.columns.size()), part});
    }
    columns.push_back(static_cast<std::size_t>(number) - 1);
  }
  return columns;
}

/// All of a state's choices, for a table that is given in place of the file that it awaits; or none if they do not fit.
Changes awaited_choices(const State& state, const SharedTable& table) {
  Changes choices = kept_through(state, "table");
  std::erase_if(choices, [](const Change& change) { return change.key == "data" || change.key == "fingerprint"; });
  Changes trial = choices;
  trial.push_back({"table", attached(table)});
  try {
    std::ignore = state.with(trial).spelled_out();
  } catch (const Error&) {
    return {};
  }
  return choices;
}

}  // namespace

std::vector<Parameter> table_parameters(const std::vector<std::string>& resets) {
  Parameter target = target_parameter();
  Parameter family = one_of_two("family", "Linear regression on the target's value, or logistic on its classes",
                                "gaussian", "binomial");
  Parameter positive = text_parameter("positive", "The class to predict; by default the later of two");
  target.resets = family.resets = positive.resets = resets;
  target.resets.insert(target.resets.end(), {family.key, positive.key});
  return with_table(
      {target, family, positive, text_parameter("columns", "The features' columns, counted from 1, between commas"),
       missing_parameter(),
       one_of_two("gaps", "What to do with a gap in a feature: drop its row, or fill it", name_of(Gaps::kDrop),
                  name_of(Gaps::kFill))},
      resets);
}

std::vector<Parameter> one_feature_parameters(const std::vector<std::string>& resets) {
  return with_table(
      {target_parameter(),
       text_parameter("feature", "The name of the column to predict it from; by default the first amounts"),
       missing_parameter()},
      resets);
}

bool takes_one_feature(const State& state) {
  return std::ranges::count(state.parameters(), "feature", &Parameter::key) > 0;
}

std::vector<Value> table_values(const State& state) {
  std::vector<Value> values{state["table"], state["target"], state["missing"]};
  for (const Parameter& parameter : state.parameters()) {
    for (const char* key : {"feature", "family", "positive", "columns", "gaps"}) {
      if (parameter.key == key) values.push_back(state[key]);
    }
  }
  return values;
}

Changes kept_through(const State& state, std::string_view key) {
  Changes kept;
  for (const std::string& other : state.parameter(key).resets) kept.push_back({other, state[other]});
  return kept;
}

Value attached(SharedTable table) {
  return std::shared_ptr<const Attachment>(std::make_shared<AttachedTable>(std::move(table)));
}

SharedTable table_of(const State& state) {
  static const SharedTable built_in = diabetes_table();
  const Attachment* attachment = state["table"].attachment.get();
  return attachment ? static_cast<const AttachedTable*>(attachment)->table : built_in;
}

bool awaits_file(const State& state) { return !state.has_attachment() && !state.text("data").empty(); }

TableSelection selection_of(const State& state) {
  const SharedTable table = table_of(state);
  TableSelection selection;
  if (const std::string& name = state.text("target"); !name.empty()) selection.target = find_column(*table, name);
  for (const std::string_view part : split(state.text("missing"), ';')) {
    if (tabular::trim(part).empty()) continue;
    // Its quotes, if it has any, are part of its meaning.
    selection.missing.emplace_back(part.substr(part.find_first_not_of(' ')));
  }
  if (takes_one_feature(state)) {
    selection.classify = false;
    selection.gaps = Gaps::kDrop;
    const std::optional<std::size_t> target = selection.target ? selection.target : default_target(*table, selection);
    selection.columns = std::vector{feature_of(*table, state.text("feature"), target)};
    return selection;
  }
  if (!state.text("columns").empty()) selection.columns = columns_of(*table, state.text("columns"));
  if (const int gaps = state.choice("gaps"); gaps > 0) selection.gaps = static_cast<Gaps>(gaps - 1);
  if (state.text("family") != "auto") selection.classify = state.text("family") == "binomial";
  selection.positive = state.text("positive");
  return selection;
}

Changes lasting_choices(const State& state, const SharedTable& next_table, bool same_file) {
  if (awaits_file(state)) return awaited_choices(state, next_table);
  const Table& next = *next_table;
  const SharedTable table = table_of(state);
  const TableSelection selection = selection_of(state);
  std::map<std::string_view, std::size_t> named;
  for (std::size_t index = 0; index < table->columns.size(); ++index) named[table->columns[index].name] = index;
  std::vector<bool> ticked(table->columns.size());
  for (const std::size_t index : selection.columns.value_or(std::vector<std::size_t>())) ticked[index] = true;

  const bool by_place = same_file && next.columns.size() == table->columns.size();
  std::size_t shared = 0;
  std::string target;
  std::string feature;
  std::vector<std::size_t> columns;
  for (std::size_t index = 0; index < next.columns.size(); ++index) {
    const TableColumn& column = next.columns[index];
    bool wanted = is_usual_feature(column);
    if (const auto found = named.find(column.name); by_place || found != named.end()) {
      const std::size_t before = by_place ? index : found->second;
      ++shared;
      const bool alike = column.has_values() && column.is_numeric() == table->columns[before].is_numeric();
      if (alike && before == selection.target) target = column.name;
      if (alike && ticked[before]) feature = column.name;
      if (table->columns[before].has_values()) wanted = ticked[before] && column.has_values();
    }
    if (wanted) columns.push_back(index);
  }
  if (shared < std::min(next.columns.size(), table->columns.size())) return {};

  Changes changes = selection.target && target.empty() ? Changes{} : kept_through(state, "target");
  changes.push_back({"target", target});
  changes.push_back({"missing", state["missing"]});
  if (takes_one_feature(state)) {
    changes.push_back({"feature", feature});
  } else {
    changes.push_back({"columns", selection.columns ? columns_text(columns) : ""});
    changes.push_back({"gaps", state["gaps"]});
  }
  return changes;
}

}  // namespace reglab
