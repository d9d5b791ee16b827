#include "draw/geometry.h"

#include <array>
#include <cmath>
#include <utility>

namespace reglab {
namespace {

/// How far inside each of the four edges a point lies.
std::array<double, 4> depths(Point point, const Rect& bounds) {
  return {point.x - bounds.x, bounds.right() - point.x, point.y - bounds.y, bounds.bottom() - point.y};
}

Point between(Point a, Point b, double fraction) { return a + (b - a) * fraction; }

}  // namespace

double Rect::overlap(const Rect& other) const {
  return std::max(0.0, std::min(right(), other.right()) - std::max(x, other.x)) *
         std::max(0.0, std::min(bottom(), other.bottom()) - std::max(y, other.y));
}

Rect Rect::take_top(double amount) {
  y += amount;
  height -= amount;
  return {x, y - amount, width, amount};
}

Rect Rect::take_bottom(double amount) {
  height -= amount;
  return {x, bottom(), width, amount};
}

Rect Rect::take_left(double amount) {
  x += amount;
  width -= amount;
  return {x - amount, y, amount, height};
}

Rect Rect::take_right(double amount) {
  width -= amount;
  return {right(), y, amount, height};
}

Rect square_around(Point centre, double side) { return {centre.x - side / 2, centre.y - side / 2, side, side}; }

double distance(Point a, Point b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

// Liang and Barsky (1984), one segment at a time.
std::vector<Points> clip_line(std::span<const Point> line, const Rect& bounds) {
  std::vector<Points> pieces;
  bool joined = false;
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Point a = line[index - 1];
    const Point b = line[index];
    const auto from = depths(a, bounds);
    const auto to = depths(b, bounds);
    double enter = 0;
    double leave = std::isfinite(a.x + a.y + b.x + b.y) ? 1 : -1;
    for (int edge = 0; edge < 4; ++edge) {
      if (from[edge] < 0 && to[edge] < 0) {
        leave = -1;
      } else if (from[edge] < 0) {
        enter = std::max(enter, from[edge] / (from[edge] - to[edge]));
      } else if (to[edge] < 0) {
        leave = std::min(leave, from[edge] / (from[edge] - to[edge]));
      }
    }
    if (enter > leave) {
      joined = false;
      continue;
    }
    // With an end point far away, rounding can leave a crossing outside.
    const auto inside = [&](Point point) {
      return Point{Range{bounds.x, bounds.right()}.clamp(point.x), Range{bounds.y, bounds.bottom()}.clamp(point.y)};
    };
    if (!joined) pieces.push_back({inside(between(a, b, enter))});
    pieces.back().push_back(inside(leave == 1 ? b : between(a, b, leave)));
    joined = leave == 1;
  }
  return pieces;
}

// Sutherland and Hodgman (1974).
Points clip_polygon(Points polygon, const Rect& bounds) {
  for (int edge = 0; edge < 4; ++edge) {
    Points kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      const Point a = polygon[index];
      const Point b = polygon[(index + 1) % polygon.size()];
      const double from = depths(a, bounds)[edge];
      const double to = depths(b, bounds)[edge];
      if (from >= 0) kept.push_back(a);
      if ((from < 0) != (to < 0)) kept.push_back(between(a, b, from / (from - to)));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

}  // namespace reglab
