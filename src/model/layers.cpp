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
  return height;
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

}  // namespace reglab
