#include "core/table/builder.h"

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <utility>

#include "core/table/bookkeeping.h"
#include "core/table/column_reader.h"
#include "core/table/layout.h"

namespace reglab {

using namespace tabular;

namespace {

constexpr std::size_t kCellsPerStep = 30'000;
/// Room for titles and names, until the layout tells how many cells are data.
constexpr std::size_t kSpareCells = 50'000;

/// Rows of one kind, for a note.
struct Tally {
  std::size_t count = 0;
  std::size_t first = 0;

  void add(std::size_t row) {
    if (count++ == 0) first = row;
  }
  void note(std::string_view pattern, std::vector<std::string>& notes) const {
    if (count > 0) notes.push_back(fill(pattern, {count, first}));
  }
};

}  // namespace

struct TableBuilder::Work {
  enum class Stage : std::uint8_t { kAppend, kSurvey, kStore, kFinish };

  void add_row(std::string_view text);
  void name_columns();
  void read_row(const Row& row);
  void decide();
  void finish_column(std::size_t index);
  void finish_table();

  std::forward_list<std::string> chunks;  // A list, so that views of them stay valid.
  std::vector<Row> rows;
  std::uint32_t rows_seen = 0;
  std::size_t cells_seen = 0;
  std::size_t widest = 0;

  TableOptions options;
  Layout layout;
  Stage stage = Stage::kAppend;
  std::size_t next = 0;  ///< The next row, or in the last stage the next column.
  std::vector<ColumnReader> readers;
  std::vector<std::string_view> cells;
  std::size_t last_row = 0;
  std::size_t empty_columns = 0;
  Tally blank_rows;
  Tally skipped_rows;
  Tally short_rows;
  Findings findings;
  Table table;
};

void TableBuilder::Work::add_row(std::string_view text) {
  ++rows_seen;
  const std::size_t width = used_width(text);
  if (width == 0) {
    // A bare line end loses nothing, but a spreadsheet shows a row of separators as a row.
    if (!trim(text).empty() || text.find(kCellBreak) != std::string_view::npos) {
      blank_rows.add(rows_seen);
    }
    return;
  }
  widest = std::max(widest, width);
  cells_seen += width;
  check_table_size(1, width);
  if (cells_seen > kMaxTableCells + kSpareCells) check_table_size(cells_seen, 1);
  rows.push_back({.text = text, .number = rows_seen});
}

void TableBuilder::Work::name_columns() {
  readers.resize(std::min(layout.names.size(), widest));
  empty_columns = layout.names.size() - readers.size();
  check_table_size(layout.data.size(), readers.size());
  UniqueNames unique;
  Listing renamed;
  for (std::size_t index = 0; index < readers.size(); ++index) {
    const std::string_view heading = trim(layout.names[index]);
    const std::string name = heading.empty() ? default_name(index) : on_one_line(heading);
    readers[index].name = unique.claim(name);
    if (readers[index].name != name) renamed.add(quote(readers[index].name));
  }
  if (renamed.size() > 0) {
    table.notes.push_back(fill("Numbered the names that repeat: {}.", {renamed.text()}));
  }
}

void TableBuilder::Work::read_row(const Row& row) {
  const bool surveying = stage == Stage::kSurvey;
  split(row, cells);
  const bool comment = cells.size() < readers.size() && cells.front().starts_with("# ");
  if (comment || (layout.header != nullptr && row.text == layout.header->text)) {
    if (surveying) skipped_rows.add(row.number);
    return;
  }
  if (surveying) {
    ++table.rows;
    last_row = row.number;
    if (cells.size() < readers.size()) short_rows.add(row.number);
    for (std::size_t index = readers.size(); index < cells.size(); ++index) {
      if (cells[index].empty()) continue;
      refuse(
          "Row {}, column {}: {q} lies beyond the table's {} columns. If a cell in that row "
          "holds the separator, put it in quotes; otherwise give the column a name.",
          {std::size_t{row.number}, index + 1, cells[index], readers.size()});
    }
  }
  cells.resize(readers.size());
  for (std::size_t index = 0; index < readers.size(); ++index) {
    const ColumnReader::Sighting at{.text = cells[index], .row = row.number};
    if (surveying) {
      readers[index].survey(at);
    } else {
      readers[index].store(at, findings);
    }
  }
}

void TableBuilder::Work::decide() {
  std::string marks;
  for (const ColumnReader& reader : readers) {
    const char mark = reader.evident_mark();
    if (mark != 0 && marks.find(mark) == std::string::npos) marks += mark;
  }
  for (ColumnReader& reader : readers) reader.decide(table.rows, options, marks, findings);
}

void TableBuilder::Work::finish_column(std::size_t index) {
  TableColumn column = readers[index].finish(findings, table.notes);
  if (column.kind == ColumnKind::kEmpty && layout.names[index].empty()) {
    ++empty_columns;
    return;
  }
  const ColumnPlace place{.heading = layout.names[index],
                          .has_header = layout.header != nullptr,
                          .first = table.columns.empty(),
                          .table_columns = readers.size()};
  if (numbers_the_rows(column, place)) column.kind = ColumnKind::kRowNumber;
  column.outlier = find_repeated_outlier(column);
  table.columns.push_back(std::move(column));
}

void TableBuilder::Work::finish_table() {
  std::vector<std::string>& notes = table.notes;
  if (std::ranges::none_of(table.columns, &TableColumn::is_numeric)) {
    refuse(
        "The table has no column of numbers to be the target; its data starts at row {}. "
        "Add one, or remove any words and units from its cells.",
        {cite(layout.data.front())});
  }
  if (ends_with_totals(table)) {
    --table.rows;
    for (TableColumn& column : table.columns) {
      if (column.has_values()) column.values.pop_back();
      if (!column.has_values() && column.labels.size() > table.rows) column.labels.pop_back();
      column.outlier = find_repeated_outlier(column);
    }
    notes.push_back(fill("Skipped row {}, which holds the columns' totals.", {last_row}));
  }
  blank_rows.note("Skipped {} empty {row:|rows, from} row {}.", notes);
  skipped_rows.note("Skipped {} {row|rows} of comments or repeated names{:|, from} row {}.", notes);
  short_rows.note("Read the absent last cells of {} short {row|rows} as missing{:|, from} row {}.", notes);
  if (empty_columns > 0) notes.push_back(fill("Dropped {} empty {column|columns}.", {empty_columns}));
  findings.write(notes);
}

TableBuilder::TableBuilder() : work_(std::make_unique<Work>()) {}
TableBuilder::TableBuilder(TableBuilder&&) noexcept = default;
TableBuilder& TableBuilder::operator=(TableBuilder&&) noexcept = default;
TableBuilder::~TableBuilder() = default;

TableBuilder::Work& TableBuilder::work(bool finished) {
  if (!work_ || (work_->stage != Work::Stage::kAppend) != finished) {
    refuse("A table is built by append, then finish, then step.");
  }
  return *work_;
}

void TableBuilder::append(std::string chunk) {
  Work& state = work(false);
  std::string_view rest = state.chunks.emplace_front(std::move(chunk));
  while (!rest.empty()) {
    const std::string_view row = rest.substr(0, rest.find(kRowEnd));
    state.add_row(row);
    rest.remove_prefix(std::min(rest.size(), row.size() + 1));
  }
}

void TableBuilder::finish(const TableOptions& options) {
  Work& state = work(false);
  state.options = options;
  if (!options.encoding.empty()) {
    state.table.notes.push_back(
        fill("Read the text as {}. If letters look wrong, set the encoding or save it as UTF-8.", {options.encoding}));
  }
  state.layout = find_layout(state.rows, options, state.table.notes);
  state.name_columns();
  state.stage = Work::Stage::kSurvey;
}

double TableBuilder::step() {
  using enum Work::Stage;
  if (table_) return 1;
  Work& state = work(true);
  const std::size_t rows = state.layout.data.size();
  const std::size_t columns = state.readers.size();
  for (std::size_t cells = 0; cells < kCellsPerStep;) {
    if (state.stage != kFinish && state.next < rows) {
      state.read_row(state.layout.data[state.next++]);
      cells += columns;
    } else if (state.stage != kFinish) {
      if (state.stage == kSurvey) state.decide();
      state.stage = state.stage == kSurvey ? kStore : kFinish;
      state.next = 0;
    } else if (state.next < columns) {
      state.finish_column(state.next++);
      cells += rows / 4;
    } else {
      state.finish_table();
      table_ = std::make_shared<Table>(std::move(state.table));
      work_.reset();
      return 1;
    }
  }
  const auto done = static_cast<double>(state.next);
  if (state.stage == kFinish) return 0.9 + (0.09 * done / static_cast<double>(columns));
  return (state.stage == kStore ? 0.45 : 0) + (0.45 * done / static_cast<double>(rows));
}

}  // namespace reglab
