#include "draw/symbol.h"

namespace reglab {
namespace {

constexpr double kEntryGap = 12;

double symbol_width(const KeyEntry& entry) { return entry.style.symbol >= Symbol::kOutline ? 16 : 9; }

double entry_width(const KeyEntry& entry) { return symbol_width(entry) + 5 + text_width(entry.label, kSmallFont); }

}  // namespace

void draw_symbol(Scene& scene, Point centre, const SymbolStyle& style) {
  const double radius = style.radius;
  const Point across{radius, 0};
  const Point down{0, radius};
  switch (style.symbol) {
    case Symbol::kDot:
      // A rim of paper keeps a large dot apart from what it covers.
      if (radius > 3) return scene.add(Circle{centre, radius + 0.5, style.color, {{Role::kPaper, style.color.alpha}}});
      return scene.add(Circle{centre, radius, style.color});
    case Symbol::kRing:
      return scene.add(
          Circle{centre, radius, radius > 3 ? Role::kPaper : Role::kNone, {style.color, radius > 3 ? 1.6 : 1}});
    case Symbol::kSquare:
      return scene.add(Box{square_around(centre, 1.7 * radius), style.color, {}, 1});
    case Symbol::kDiamond:
      return scene.add(Polygon{{centre - down * 1.3, centre + across * 1.3, centre + down * 1.3, centre - across * 1.3},
                               style.color});
    case Symbol::kCross:
      scene.line(centre - across - down, centre + across + down, {style.color, 1.6});
      return scene.line(centre - across + down, centre + across - down, {style.color, 1.6});
    case Symbol::kOutline:
      return scene.add(Box{{centre.x - 7.5, centre.y - 4, 15, 8}, {}, {style.color}, 2});
    case Symbol::kLine:
    case Symbol::kDashes:
      return scene.line(centre - Point{8, 0}, centre + Point{8, 0},
                        {style.color, 2, style.symbol == Symbol::kDashes ? 4.0 : 0});
  }
}

double key_width(const std::vector<KeyEntry>& entries) {
  double width = -kEntryGap;
  for (const KeyEntry& entry : entries) width += entry_width(entry) + kEntryGap;
  return width;
}

void draw_key(Scene& scene, Point left, const std::vector<KeyEntry>& entries) {
  for (const KeyEntry& entry : entries) {
    draw_symbol(scene, left + Point{symbol_width(entry) / 2, 0}, entry.style);
    scene.text(entry.label, left + Point{symbol_width(entry) + 5, 0}, {kSmallFont, Role::kMuted});
    left.x += entry_width(entry) + kEntryGap;
  }
}

}  // namespace reglab
