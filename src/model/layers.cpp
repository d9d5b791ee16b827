#include "model/layers.h"

#include <algorithm>

#include "draw/numbers.h"

namespace reglab {
namespace {

Keys with_included(const Definition& definition, Keys keys) {
  // The list grows as it is read, so that a layer may include one that includes others.
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const auto layer = std::ranges::find(definition.layers, keys[index], &FigureLayer::key);
    if (layer == definition.layers.end()) continue;
    for (const std::string& key : layer->includes) {
      if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace

Visibility visibility_of(const Definition& definition, const Keys& hidden, const Keys& veiled) {
  return {.hidden = with_included(definition, hidden), .veiled = with_included(definition, veiled)};
}

double drawing_height(const Definition& definition, const Visibility& visibility, bool narrow) {
  const auto side = narrow ? &Height::narrow : &Height::wide;
  double height = definition.height.*side;
  for (const FigureLayer& layer : definition.layers) {
    if (visibility.hides(layer.key)) height -= layer.room.*side;
  }
  return std::max(0.0, height);
}

bool shows(const Visibility& visibility, const Readout& readout) {
  return visibility.shows(readout.key) && visibility.shows(readout.part());
}

std::string printed(const Readout& readout) {
  if (!readout.text.empty()) return readout.text;
  return readout.drawn.empty() ? rounded(readout.value) : readout.drawn;
}

std::string description_of(const Figure& figure, const Visibility& visibility) {
  std::string description;
  for (const Statement& statement : figure.statements()) {
    if (visibility.shows_all(statement.reveals)) description += (description.empty() ? "" : " ") + statement.text;
  }
  return description;
}

Sheet plotted_of(const Figure& figure, const Visibility& visibility) {
  Sheet whole = figure.plotted();
  const auto shown = [&](std::size_t column) {
    return column >= whole.reveals.size() || visibility.shows_all(whole.reveals[column]);
  };
  Sheet sheet;
  for (std::size_t column = 0; column < whole.columns.size(); ++column) {
    if (shown(column)) sheet.columns.push_back(whole.columns[column]);
  }
  if (sheet.columns.size() == whole.columns.size()) return whole;
  if (sheet.columns.size() < 2 || !shown(0)) return {};
  sheet.labels = whole.labels;
  for (std::size_t row = 0; row < whole.rows(); ++row) {
    std::size_t column = whole.columns.size() - whole.width();
    for (const double value : whole.row(row)) {
      if (shown(column++)) sheet.values.push_back(value);
    }
  }
  return sheet;
}

bool shows_weights(const Definition& definition, const Visibility& visibility) {
  return visibility.shows_all(with_included(definition, definition.weight_layers));
}

}  // namespace reglab
