#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace reglab {

/// A place in a plot's own units, or in CSS pixels from the figure's top left corner.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
};

using Points = std::vector<Point>;

struct Range {
  double low = 0;
  double high = 1;
  [[nodiscard]] double span() const { return high - low; }
  [[nodiscard]] double clamp(double value) const { return std::clamp(value, low, high); }
  [[nodiscard]] double at(double fraction) const { return low + fraction * span(); }
  [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Rect inset(double across, double down) const {
    return {x + across, y + down, width - 2 * across, height - 2 * down};
  }
  [[nodiscard]] bool contains(Point point) const {
    return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
  }
  /// The area that the two share.
  [[nodiscard]] double overlap(const Rect& other) const;

  /// Each removes a strip from this rectangle and returns it.
  Rect take_top(double amount);
  Rect take_bottom(double amount);
  Rect take_left(double amount);
  Rect take_right(double amount);
};

Rect square_around(Point centre, double side);
double distance(Point a, Point b);

/// The pieces of a line that lie within `bounds`. A point that is not finite breaks the line.
std::vector<Points> clip_line(std::span<const Point> line, const Rect& bounds);
Points clip_polygon(Points polygon, const Rect& bounds);

}  // namespace reglab
