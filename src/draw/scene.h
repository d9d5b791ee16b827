#pragma once

// A drawing as plain data, in CSS pixels. Dear ImGui (ui/painter.h) and the SVG writer (draw/svg.h) both paint it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "draw/axis.h"
#include "draw/font.h"
#include "draw/geometry.h"
#include "draw/theme.h"
#include "draw/visibility.h"

namespace reglab {

struct Stroke {
  Color color;
  double width = 1;
  /// The length of a dash, and three quarters of it between dashes. 0 is solid.
  double dash = 0;
};

struct Line {
  Points points;
  Stroke stroke;
};

/// A filled shape that does not cross itself.
struct Polygon {
  Points points;
  Color fill;
};

struct Circle {
  Point centre;
  double radius;
  Color fill;
  Stroke stroke;
};

struct Box {
  Rect rect;
  Color fill;
  Stroke stroke;
  double radius = 0;
};

enum class Align { kLeft, kCentre, kRight };

struct TextStyle {
  Font font = kBodyFont;
  Color color = Role::kInk;
  Align align = Align::kLeft;
};

/// One line. `anchor` is level with the middle of its capitals.
struct Text {
  std::string text;
  Point anchor;
  TextStyle style;

  [[nodiscard]] Rect bounds() const;
  [[nodiscard]] double baseline() const { return anchor.y + 0.33 * style.font.size; }
};

/// A grid of values in [−1, 1], row by row from the top. A shader tints each by its size, in its sign's colour.
struct Field {
  Rect rect;
  int columns = 0;
  std::vector<float> values;
  Color negative;
  Color positive;
  /// Blend between cells, or show them as pixels.
  bool smooth = true;

  [[nodiscard]] int rows() const { return static_cast<int>(values.size()) / columns; }
};

using Mark = std::variant<Line, Polygon, Circle, Box, Text, Field>;

/// A point that the reader can drag, or move with the arrow keys. See Figure::drag.
struct Handle {
  enum class Form : std::uint8_t {
    kPoint,
    /// It stays where it is. A click or the space bar turns it on or off: see Figure::toggle.
    kSwitch,
    /// The keyboard's way to draw on a pad. The arrow keys move it, and the space bar lowers or lifts it.
    kPen,
  };

  int id;
  std::string label;
  Point value;
  /// Which of the scene's surfaces it lies on.
  int surface;
  Form form = Form::kPoint;
  /// Whether a switch is on, or a pen is down.
  bool on = false;
};

/// A plot that takes input. See Figure::click.
struct Surface {
  Frame frame;
  bool clickable = false;
  /// The pointer draws on it. See Figure::stroke.
  bool pad = false;
};

/// A plot on which a reader's guess can be placed, and shown beside the truth. See Axis::measures.
struct GuessPlace {
  enum class Form : std::uint8_t { kAlongX, kAlongY, kCurve };

  /// Of a parameter or a readout; for a curve, of its layer.
  std::string_view key;
  Form form;
  Frame frame;
};

struct TooltipRow {
  std::string label;
  std::string value;
  Color color = Role::kInk;
};

class Scene {
 public:
  /// Below this width, panels stack. The page imports the same file.
  static constexpr double kWideFrom =
#include "draw/wide_from.json"
      ;

  explicit Scene(double across = 0) : width(across) {}
  [[nodiscard]] bool narrow() const { return width < kWideFrom; }
  /// Ask this before drawing a layer, or a readout's number, or naming either in a key or a tooltip.
  [[nodiscard]] bool shows(std::string_view key) const { return visibility.shows(key); }

  void add(Mark mark);
  void line(Point from, Point to, Stroke stroke);
  void text(std::string text, Point anchor, TextStyle style = {});
  /// Wraps text within `area`, from its top.
  void paragraph(std::string_view text, Rect area, TextStyle style = {kSmallFont, Role::kMuted});
  /// A card beside `anchor`, above everything else. The last one asked for is shown.
  void tooltip(Point anchor, std::vector<TooltipRow> rows);
  /// Sets the height and adds the tooltip.
  void finish(double final_height);

  double width;
  double height = 0;
  /// Where the mouse is, when it hovers over the drawing.
  std::optional<Point> pointer;
  /// Eases from 0 to 1 after the figure's step changes. Always 1 in a still, and under reduced motion.
  double transition = 1;
  Visibility visibility;

  std::vector<Mark> marks;
  std::vector<Surface> surfaces;
  std::vector<Handle> handles;
  /// Plots whose x axis is the step of a run. Dragging across one moves the figure's timeline.
  std::vector<Frame> step_charts;
  std::vector<GuessPlace> guess_places;

 private:
  Point tooltip_anchor_;
  std::vector<TooltipRow> tooltip_;
};

std::vector<Rect> columns(Rect area, const std::vector<double>& shares, double gap = 32);
std::vector<Rect> rows(Rect area, const std::vector<double>& shares, double gap = 20);

}  // namespace reglab
