#include "core/table/row_pattern.h"

#include <algorithm>

namespace reglab::tabular {
namespace {

constexpr std::size_t kSampleRows = 48;
constexpr std::size_t kWideRowBytes = 10'000;

/// The commonest value, and of those the greatest; 0 if there is none.
std::size_t mode(const std::vector<std::size_t>& values) {
  std::size_t best = 0;
  std::ptrdiff_t best_count = 0;
  for (const std::size_t value : values) {
    const std::ptrdiff_t count = std::ranges::count(values, value);
    if (count > best_count || (count == best_count && value > best)) {
      best = value;
      best_count = count;
    }
  }
  return best;
}

bool holds_value(CellType type) { return type >= CellType::kNumber; }
bool is_number(std::string_view cell) { return read_cell(cell).type == CellType::kNumber; }

}  // namespace

RowPattern::RowPattern(std::span<const Row> rows) {
  std::vector<std::size_t> lengths;
  std::vector<std::size_t> fills;
  const bool wide = rows[rows.size() / 2].text.size() > kWideRowBytes;
  const std::size_t size = std::min(rows.size(), wide ? kSampleRows / 4 : kSampleRows);
  // Data has numbers in it, so remarks get no say, even where they outnumber its rows.
  std::vector<Row> voters;
  for (std::size_t index = 0; index < size; ++index) {
    sample.push_back(rows[index * rows.size() / size]);
    const RowMatch shape = match(sample.back());
    if (shape.filled >= 2 && std::ranges::any_of(shape.cells, is_number)) voters.push_back(sample.back());
  }
  if (voters.size() < 2) voters = sample;
  for (const Row& row : voters) {
    const RowMatch shape = match(row);
    if (shape.filled < 2 || (shape.cells[0].starts_with("# ") && size > 2)) continue;
    lengths.push_back(shape.cells.size());
    fills.push_back(shape.filled);
  }
  cells = mode(lengths);
  filled = mode(fills);

  // Votes for number, date and text, in each column.
  std::vector<std::size_t> votes(3 * cells);
  for (const Row& row : voters) {
    const RowMatch shape = match(row);
    if (shape.sparse || shape.cells.size() != cells) continue;
    for (std::size_t column = 0; column < cells; ++column) {
      const CellType type = read_cell(shape.cells[column]).type;
      if (!holds_value(type)) continue;
      ++votes[(3 * column) + static_cast<std::size_t>(type) - static_cast<std::size_t>(CellType::kNumber)];
    }
  }
  types.resize(cells, CellType::kText);
  for (std::size_t column = 0; column < cells; ++column) {
    const std::size_t numbers = votes[3 * column];
    const std::size_t dates = votes[(3 * column) + 1];
    if (std::max(numbers, dates) < std::max<std::size_t>(votes[(3 * column) + 2], 1)) continue;
    types[column] = numbers >= dates ? CellType::kNumber : CellType::kDate;
  }
}

RowMatch RowPattern::match(const Row& row) const {
  RowMatch result;
  split(row, result.cells);
  for (std::size_t column = 0; column < result.cells.size(); ++column) {
    if (result.cells[column].empty()) continue;
    ++result.filled;
    if (column >= types.size() || types[column] == CellType::kText) continue;
    const CellType type = read_cell(result.cells[column]).type;
    if (type == types[column]) {
      ++result.fits;
    } else if (holds_value(type)) {
      ++result.misfits;
    }
  }
  result.sparse = 2 * result.filled <= filled;
  return result;
}

}  // namespace reglab::tabular
