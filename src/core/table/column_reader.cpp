#include "core/table/column_reader.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace reglab::tabular {
namespace {

constexpr std::size_t kFewStrays = 5;
constexpr std::size_t kFewLevels = 10;

bool is_absent(CellType type) { return type == CellType::kEmpty || type == CellType::kMissing; }

void note_columns(std::string_view pattern, const Listing& columns, std::vector<std::string>& notes) {
  if (columns.size() > 0) notes.push_back(fill(pattern, {columns.text()}));
}

}  // namespace

void Findings::write(std::vector<std::string>& notes) const {
  note_columns("Read the comma as the decimal mark in {}.", decimal_commas, notes);
  note_columns("Read the point as the decimal mark in {}, where it could also separate thousands.", assumed_points,
               notes);
  note_columns("Read thousands separators in {}.", thousands, notes);
  note_columns("Dropped the currency or per cent sign in {}, so 12% is read as 12.", units, notes);
  Listing markers;
  for (const auto& [marker, count] : missing_markers) {
    markers.add(fill("{q} ({} {cell|cells})", {marker, count}));
  }
  note_columns("Read as missing: {}.", markers, notes);
}

void ColumnReader::survey(const Sighting& at) {
  const Cell cell = read_cell(at.text);
  if (cell.type == CellType::kDate) ++dates_;
  if (cell.type == CellType::kText) {
    if (texts_++ == 0) first_text_ = at;
    one_word_ = one_word_ && at.text == first_text_.text;
    if (at.text.ends_with('+') || at.text.ends_with("more")) ++bands_;
  }
  if (cell.type != CellType::kNumber) return;

  ++numbers_;
  if (std::isnan(cell.with_comma)) {
    ++need_point_;
  } else if (std::isnan(cell.with_point)) {
    ++need_comma_;
  } else if (cell.with_point != cell.with_comma) {
    if (either_mark_++ == 0) first_either_ = at;
  } else if (cell.with_point >= 0 && cell.with_point <= 20) {
    ++small_counts_;
  }

  // A bare amount may stand among dollars, but 0.5 beside 50% could mean either.
  if (cell.with_point == 0 || (first_amount_.row > 0 && cell.unit == unit_)) return;
  const bool bare_and_currency = (unit_.empty() || cell.unit.empty()) && unit_ != "%" && cell.unit != "%";
  if (first_amount_.row == 0 || (bare_and_currency && unit_.empty())) {
    first_amount_ = at;
    unit_ = cell.unit;
  } else if (!bare_and_currency && other_unit_.row == 0) {
    other_unit_ = at;
  }
}

bool ColumnReader::is_numeric() const {
  const bool banded = bands_ >= 2 && bands_ == texts_ && small_counts_ == numbers_;  // 1, 2, 3+
  return !banded && (numbers_ > texts_ + dates_ || (numbers_ >= 2 && one_word_ && dates_ == 0));
}

char ColumnReader::evident_mark() const {
  if (!is_numeric() || need_point_ + need_comma_ == 0) return 0;
  return need_comma_ > need_point_ ? ',' : '.';
}

char ColumnReader::choose_mark(const TableOptions& options, std::string_view file_marks, Findings& findings) const {
  if (const char mark = evident_mark(); mark != 0) {
    return options.decimal != 0 && need_point_ > 0 && need_comma_ > 0 ? options.decimal : mark;
  }
  if (either_mark_ == 0) return '.';
  if (options.decimal != 0) return options.decimal;
  if (file_marks.size() == 1) return file_marks.front();
  if (file_marks.empty()) {
    // Semicolons separate cells where the comma is taken as the decimal mark.
    const bool comma = first_either_.text.find(',') != std::string_view::npos;
    if (options.separator == ',') return '.';
    if (options.separator == ';' && comma) return ',';
    if (options.separator != ';' && !comma && either_mark_ == numbers_) {
      findings.assumed_points.add(in_quotes(name));
      return '.';
    }
  }
  const Cell cell = read_cell(first_either_.text);
  refuse(
      "Row {}, column {q}: {q} could be {} or {}, and the rest of the file does not tell. "
      "Set the decimal mark, or save the table without thousands separators.",
      {first_either_.row, name, first_either_.text, exact_text(cell.with_point), exact_text(cell.with_comma)});
}

void ColumnReader::decide(std::size_t rows, const TableOptions& options, std::string_view file_marks,
                          Findings& findings) {
  if (is_numeric()) {
    if (other_unit_.row > 0) {
      refuse(
          "Row {}, column {q}: {q} is not in the same unit as {q} in row {}. "
          "Write the whole column in one unit.",
          {other_unit_.row, name, other_unit_.text, first_amount_.text, first_amount_.row});
    }
    column_.kind = ColumnKind::kNumber;
    mark_ = choose_mark(options, file_marks, findings);
  } else if (dates_ > texts_) {
    column_.kind = ColumnKind::kDate;
  } else if (numbers_ + texts_ > 0) {
    column_.kind = ColumnKind::kCategory;
  }
  if (column_.has_values()) column_.values.reserve(rows);
}

void ColumnReader::store(const Sighting& at, Findings& findings) {
  if (stored_++ < kTablePreviewRows) column_.labels.emplace_back(at.text);
  if (!column_.has_values()) return;
  const Cell cell = read_cell(at.text);
  const bool numeric = column_.is_numeric();
  double value = kNoValue;
  if (is_absent(cell.type) || (numeric && cell.type == CellType::kPlaceholder)) {
    if (!at.text.empty()) ++findings.missing_markers[at.text];
  } else if (numeric) {
    value = mark_ == '.' ? cell.with_point : cell.with_comma;
    if (std::isnan(value)) {
      if (words_.size() <= kMaxStrayWords) words_.try_emplace(at.text, at.row);
    } else if (!grouped_ && std::abs(value) >= 1000) {
      grouped_ = cell.grouped_by_spaces || at.text.find(mark_ == '.' ? ',' : '.') != std::string_view::npos;
    }
  } else if (words_.size() > kMaxTableColumns) {
    column_.kind = ColumnKind::kText;
  } else {
    value = static_cast<double>(words_.try_emplace(at.text, words_.size()).first->second);
  }
  column_.values.push_back(value);
}

void ColumnReader::finish_numbers(Findings& findings, std::vector<std::string>& notes) {
  const bool nearly_all_numbers = numbers_ >= 9 * (texts_ + dates_);
  if (words_.size() > (nearly_all_numbers ? kMaxStrayWords : kFewStrays)) {
    const auto& [word, row] = *words_.begin();
    notes.push_back(
        fill("{q} was read as text, because many of its cells are not numbers like the "
             "rest, such as {q} in row {}.",
             {name, word, row}));
    column_.kind = ColumnKind::kText;
    return;
  }
  column_.labels.clear();
  for (const auto& [word, row] : words_) {
    column_.strays.push_back({.text = std::string(word), .row = row});
  }
  if (mark_ == ',' && (need_comma_ > 0 || !grouped_)) findings.decimal_commas.add(in_quotes(name));
  if (grouped_) findings.thousands.add(in_quotes(name));
  if (!unit_.empty()) findings.units.add(in_quotes(name));
}

void ColumnReader::finish_categories(std::vector<std::string>& notes) {
  const std::size_t filled = numbers_ + texts_ + dates_;
  std::vector<std::size_t> uses(words_.size());
  for (const double code : column_.values) {
    if (!std::isnan(code)) ++uses[static_cast<std::size_t>(code)];
  }
  // Spellings of one level go by the commonest of them.
  std::vector<std::string_view> spellings(words_.size());
  std::map<std::string, std::size_t> commonest;
  for (const auto& [spelling, code] : words_) {
    spellings[code] = spelling;
    std::size_t& best = commonest.try_emplace(level_key(spelling), code).first->second;
    if (uses[code] > uses[best]) best = code;
  }
  const std::size_t levels = commonest.size();
  if (levels <= kFewLevels ? 4 * levels > 3 * filled : 2 * levels > filled) {
    column_.kind = ColumnKind::kText;
    return;
  }

  // Codes were given in order of appearance; sorted levels do not depend on the order of the rows.
  std::vector<double> level_of(words_.size());
  column_.labels.clear();
  for (const auto& [key, code] : commonest) {
    level_of[code] = static_cast<double>(column_.labels.size());
    column_.labels.emplace_back(spellings[code]);
  }
  Listing merged;
  for (const auto& [spelling, code] : words_) {
    const std::size_t usual = commonest[level_key(spelling)];
    level_of[code] = level_of[usual];
    if (usual != code) merged.add(fill("{q} as {q}", {spelling, spellings[usual]}));
  }
  if (merged.size() > 0) notes.push_back(fill("In {q}, read {}.", {name, merged.text()}));
  for (double& value : column_.values) {
    if (!std::isnan(value)) value = level_of[static_cast<std::size_t>(value)];
  }
}

TableColumn ColumnReader::finish(Findings& findings, std::vector<std::string>& notes) {
  if (column_.kind == ColumnKind::kNumber) {
    finish_numbers(findings, notes);
  } else if (column_.kind == ColumnKind::kCategory) {
    finish_categories(notes);
  }
  if (!column_.has_values()) column_.values = std::vector<double>();
  words_.clear();
  column_.name = name;
  return std::move(column_);
}

}  // namespace reglab::tabular
