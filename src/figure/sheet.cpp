#include "figure/sheet.h"

#include <cmath>
#include <string_view>
#include <utility>

#include "core/text.h"

namespace reglab {
namespace {

std::string cell(std::string text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos) {
    text.insert(0, "'");
  }
  // Semicolons and tabs too: some spreadsheets split at them, and what followed could then start a formula.
  if (text.find_first_of("\",;\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

void Sheet::add(std::string label, std::initializer_list<double> row) {
  labels.push_back(std::move(label));
  add(row);
}

std::string to_csv(const Sheet& sheet) {
  std::string csv;
  for (const std::string& column : sheet.columns) csv += cell(column) + ',';
  if (!csv.empty()) csv.back() = '\n';
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (!sheet.labels.empty()) csv += cell(sheet.labels[row]) + ',';
    for (std::size_t column = 0; column < sheet.width(); ++column) {
      const double value = sheet.values[row * sheet.width() + column];
      if (!std::isnan(value)) csv += exact_text(value);
      csv += ',';
    }
    csv.back() = '\n';
  }
  return csv;
}

}  // namespace reglab
