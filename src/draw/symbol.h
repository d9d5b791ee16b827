#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"

namespace reglab {

/// Shapes, so that meaning never rests on colour alone.
enum class Symbol { kDot, kRing, kSquare, kDiamond, kCross, kOutline, kLine, kDashes };

struct SymbolStyle {
  Color color = Role::kTrain;
  Symbol symbol = Symbol::kDot;
  double radius = 4;
};

void draw_symbol(Scene& scene, Point centre, const SymbolStyle& style);

struct KeyEntry {
  std::string label;
  SymbolStyle style;
};

double key_width(const std::vector<KeyEntry>& entries);
/// A row of symbols and their meanings, starting at `left`.
void draw_key(Scene& scene, Point left, const std::vector<KeyEntry>& entries);

}  // namespace reglab
