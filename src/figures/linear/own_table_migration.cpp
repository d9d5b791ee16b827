#include "figures/linear/own_table_migration.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/table/cell.h"
#include "figures/linear/own_table.h"

namespace reglab {
namespace {

bool names(const Changes& changes, std::string_view key) {
  return std::ranges::find(changes, key, &Change::key) != changes.end();
}

/// Format 1 matched a word in `missing` letter for letter. Quotes keep it so, where the table has another spelling.
std::string with_exact_words(const Table& table, std::string_view missing) {
  std::string words;
  for (const std::string_view part : split(missing, ';')) {
    const std::string word(tabular::trim(part));
    const std::string key = tabular::level_key(word);
    const auto respelt = [&](const std::string& label) { return label != word && tabular::level_key(label) == key; };
    const bool quoted = std::ranges::any_of(table.columns, [&](const TableColumn& column) {
      return column.has_values() && std::ranges::any_of(column.labels, respelt);
    });
    words.append(words.empty() ? "" : ";").append(quoted ? '"' + word + '"' : std::string(part));
  }
  return words;
}

/// Format 1 dropped every row with a gap. Its default target and columns need no step: they follow from the kinds of
/// the columns, which a packed table holds as they were first read.
void from_format_1(const Definition& definition, Changes& changes) {
  if (names(changes, "gaps")) return;
  const State state = State(definition.parameters).with(changes);
  changes.push_back({"gaps", "drop"});
  changes.push_back({"missing", with_exact_words(*table_of(state), state.text("missing"))});
}

/// What names no `family` may be from when every target had a linear fit, also one of two numbers, and every path was
/// followed to its end. A target of words was refused then, so what names one is new.
void from_linear_only(const Definition& definition, Changes& changes) {
  const State state = State(definition.parameters).with(changes);
  const SharedTable table = table_of(state);
  TablePlan plan;
  try {
    plan = plan_selection(*table, selection_of(state));
  } catch (const Error&) {
    return;  // It never opened, so it has no result to keep.
  }
  if (!table->columns[plan.target].is_numeric() || !(plan.classes || names(changes, "table"))) return;
  changes.push_back({"family", "gaussian"});
  if (state.has_attachment() && !names(changes, "search")) changes.push_back({"search", "whole"});
}

}  // namespace

void migrate_table_choices(const Definition& definition, Changes& changes, int version) {
  // What is written by hand follows today's defaults. But only Reglab writes a `table`, and its snippets for the
  // element had no version in format 1.
  if (version == 1 || (version == 0 && names(changes, "table"))) from_format_1(definition, changes);
  const bool chooses = names(changes, "table") || names(changes, "target") || names(changes, "columns");
  const bool recent = names(changes, "family") || names(changes, "positive") || names(changes, "data");
  if (chooses && !recent) from_linear_only(definition, changes);
}

}  // namespace reglab
