#include "api/table_calls.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "api/handles.h"
#include "api/jobs.h"
#include "core/base/wording.h"
#include "core/study/remarks.h"
#include "core/study/table_data.h"
#include "core/table/builder.h"
#include "core/table/file_check.h"
#include "core/table/separator.h"

namespace reglab {
namespace {

struct OpenTable {
  TableBuilder builder;
  /// Null until the job of "finishTable" has ended.
  SharedTable table;
};

Handles<std::shared_ptr<OpenTable>> tables("table has been released");

/// A number is written out.
std::string cell_text(const Json& cell) { return cell.is_string() ? cell.get<std::string>() : cell.dump(); }

std::vector<std::string> missing_argument(const Call& call) {
  const Json& list = call.json("missing");
  const auto fits = [](const Json& item) { return item.is_string() || item.is_number(); };
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), fits))
    refuse("missing must be a list of numbers and words");
  std::vector<std::string> texts;
  for (const Json& item : list) texts.push_back(cell_text(item));
  return texts;
}

const Registration kOpen("openTable", [](Call& call) -> Json {
  check_table_file(call.bytes("head"), call.number("size"));
  return tables.add(std::make_shared<OpenTable>(OpenTable{TableBuilder(call.integer("size", 0, kMaxTableBytes))}));
});

/// Each of the `trials` holds the first `rows` as its `separator` splits them.
const Registration kSeparator("chooseSeparator", [](Call& call) -> Json {
  std::vector<TrialSplit> trials;
  for (const Call& trial : call.objects("trials")) trials.push_back({trial.text("separator")[0], trial.bytes("rows")});
  return std::string(1, choose_separator(trials));
});

const Registration kAppend("appendTable", [](Call& call) -> Json {
  tables.at(call, "table")->builder.append(std::string(call.bytes("rows")));
  return {};
});

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job owns what it reads.
Job<Done> build(std::shared_ptr<OpenTable> open, TableOptions options) {
  open->table = co_await open->builder.finish(std::move(options)).until(1);
  co_return {};
}

/// Returns a job.
Json finish(Call& call) {
  TableOptions options{.separator = call.text("separator")[0]};
  if (call.has("decimal")) options.decimal = call.choice("decimal", {".", ","}) == 0 ? '.' : ',';
  if (call.has("header")) options.header = call.flag("header", true);
  if (call.has("guessedEncoding")) options.encoding = call.text("guessedEncoding");
  return start_job([&](std::string& /*text*/) { return build(tables.at(call, "table"), options); });
}
const Registration kFinish("finishTable", finish);

const Registration kRelease("releaseTable", [](Call& call) { return tables.remove(call, "table"); });

Json select_columns(Call& call) {
  const SharedTable table = table_argument(call);
  TableSelection selection;
  if (call.has("target")) selection.target = find_column(*table, call.text("target"));
  if (call.has("missing")) selection.missing = missing_argument(call);
  if (call.has("gaps"))
    selection.gaps = static_cast<Gaps>(call.choice("gaps", {name_of(Gaps::kDrop), name_of(Gaps::kFill)}));
  if (call.has("columns")) {
    selection.columns.emplace();
    for (const std::string& name : call.names("columns")) {
      selection.columns->push_back(find_column(*table, name));
    }
  }
  if (call.has("positive")) selection.positive = cell_text(call.json("positive"));
  // A target of numbers comes back as it is, even if there are only two.
  const std::optional<std::size_t> target = selection.target ? selection.target : default_target(*table, selection);
  if (target && table->columns[*target].is_numeric() && selection.positive.empty()) selection.classify = false;
  const TableData data = select_data(*table, selection);
  const std::string& name = table->columns[data.target].name;
  if (data.classes && data.classes->count > 2 && selection.positive.empty()) {
    refuse("The target {q} is not a column of numbers, and has {} classes. Name one as positive, such as {q}.",
           {name, data.classes->count, data.classes->positive.name});
  }
  const RowMatrix& x = data.x;
  Json reply;
  reply["x"] = call.reply(std::span(x.data(), x.size()), x.rows(), x.cols());
  reply["y"] = call.reply(data.y);
  reply["features"] = data.features;
  reply["target"] = name;
  if (data.classes) reply["classes"] = std::vector<std::string>{data.classes->negative, data.classes->positive.name};
  reply["notes"] = remarks_on(*table, selection, data);
  return reply;
}
const Registration kSelect("selectTable", select_columns);

}  // namespace

SharedTable table_argument(const Call& call, const char* key) {
  SharedTable table = tables.at(call, key)->table;
  if (!table) refuse("table has not been read to its end");
  return table;
}

}  // namespace reglab
