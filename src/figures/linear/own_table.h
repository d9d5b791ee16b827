#pragma once

// A reader's table as parameters. A figure that has them gets the page's table panel
// (web/element/table/table-panel.ts).

#include <string>
#include <string_view>
#include <vector>

#include "core/study/selection.h"
#include "model/state.h"

namespace reglab {

/// For a model of many features: `target`, `family`, `positive`, `columns`, `missing` and `gaps`, and then `data`,
/// `fingerprint` and `table`. A new table, or a new thing to predict, also resets the keys in `resets`.
std::vector<Parameter> table_parameters(const std::vector<std::string>& resets);
/// For a curve through one feature: `target`, `feature` and `missing`, and then the same three. A new table also resets
/// the keys in `resets`.
std::vector<Parameter> one_feature_parameters(const std::vector<std::string>& resets);
bool takes_one_feature(const State& state);

/// The table and the choices from it, which together settle x and y.
std::vector<Value> table_values(const State& state);
/// The present values of what a change of this parameter resets. Add them to such a change to keep them.
Changes kept_through(const State& state, std::string_view key);

/// The value of `table` that holds this one.
Value attached(SharedTable table);
/// The reader's table, or else the diabetes study.
SharedTable table_of(const State& state);
/// Whether `data` names a file whose table has not been supplied. See table_file.h.
bool awaits_file(const State& state);
/// Throws Error for a column that the table lacks.
TableSelection selection_of(const State& state);

/// The choices of `state` that still apply to `next_table`, if that is another version of its table: one with the same
/// columns, or with some added or some removed. With `same_file`, as many columns are the same whatever their names.
Changes lasting_choices(const State& state, const SharedTable& next_table, bool same_file);

/// What an address holds as its `table` in place of a reader's own. Reading it gives a notice.
inline constexpr const char* kTableLeftOut = "left-out";

}  // namespace reglab
