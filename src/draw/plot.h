#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "draw/labels.h"
#include "draw/scene.h"
#include "draw/symbol.h"

namespace reglab {

struct PlotOptions {
  std::string title;
  Axis x;
  Axis y;
  /// Explains symbols, at the top right. Lines are labelled directly instead.
  std::vector<KeyEntry> key;
  /// If set, the labels of curves stack in a margin this wide at the right, rather than lying along them.
  double gutter = 0;
  /// The least room for the y axis's ticks, to line a plot up with its neighbour.
  double margin = 0;
  /// Widens one range about its middle, so that a unit is as long across as it is up.
  bool equal_units = false;
  /// What the hover card calls x, if not the axis's title.
  std::string x_name;
  /// The layers, with spaces between, of curves that a reader may be asked to sketch. The axes must not depend on them.
  std::string_view sketch;
};

struct CurveStyle {
  Color color = Role::kInk;
  double width = 2.2;
  double dash = 0;
  std::string label;
  /// Where along its visible length the label would best stand, from 0 to 1.
  double label_at = 0.85;
  /// What the hover card calls it, if not `label`. A curve with neither is left off the card.
  std::string name;
  /// It is left out unless this layer is on show.
  std::string_view layer;
  /// It is left off the hover card unless this readout, which is one of its heights, is on show.
  std::string_view readout;
};

/// Axes, and marks in their units. Marks are clipped to the axes and painted in the order given. Call `finish` last.
class Plot {
 public:
  Plot(Scene& scene, Rect area, PlotOptions options);

  using Function = std::function<double(double)>;

  /// Hovering reads only its points, since what lies between them was never computed; or, at any x, `exact`.
  void curve(const Points& points, const CurveStyle& style, Function exact = {});
  /// `function` of x, across the whole axis. It must last until `finish`.
  void function(const Function& function, const CurveStyle& style);
  /// A line across the whole plot. One beyond the axes is drawn at their edge.
  void vertical(double x, const CurveStyle& style);
  void horizontal(double y, const CurveStyle& style);
  /// The thin line that shows where a control stands.
  void cursor(double x) { vertical(x, {.color = Role::kAxis, .width = 1}); }

  void polygon(const Points& corners, Color fill);
  /// The region between two curves that run the same way.
  void band(const Points& low, const Points& high, Color fill);
  /// Covers the plot. `field.rect` is ignored.
  void field(Field field);

  /// Hovering over one shows its values under `name`, if that is given.
  void dots(std::span<const Point> points, const SymbolStyle& style, const std::string& name = {});
  /// One symbol. Beyond the axes it is an arrowhead at their edge, so that it is not read as the value there.
  void marker(Point point, const SymbolStyle& style, const std::string& label = {});
  /// A marker with its number, `text`, beside it. Neither is drawn unless `readout` is on show.
  void reading(std::string_view readout, Point point, const SymbolStyle& style, const std::string& text);
  void label(Point point, std::string text, Color color = Role::kMuted);

  /// Dots that the reader can move: Figure::drag gets ids from 0, in order. `name` is spoken, with a number.
  void draggable(std::span<const Point> points, const SymbolStyle& style, const std::string& name);
  /// Sends clicks on this plot to Figure::click.
  void clickable();

  /// Places the labels, and shows values under the pointer.
  void finish();

  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The pointer, in the plot's units, if it is over the plot.
  [[nodiscard]] std::optional<Point> hovered() const;

 private:
  /// A curve on the hover card.
  struct Series {
    std::string name;
    Color color;
    Points points;
    Function exact;
  };

  [[nodiscard]] Points pixels(std::span<const Point> points) const;
  [[nodiscard]] Point pixel_within(Point point) const;
  void trace(const Points& line, const CurveStyle& style, bool in_gutter);
  int surface();
  [[nodiscard]] double x_to_read() const;
  void show_readings();

  Scene& scene_;
  Frame frame_;
  std::string x_name_;
  Rect gutter_;
  std::size_t first_mark_ = 0;
  std::optional<int> surface_;
  std::vector<Label> labels_;
  std::vector<Label> gutter_labels_;
  std::vector<Series> series_;
  std::vector<TooltipRow> hovered_dot_;
};

/// Takes a panel's title from the top of `area`, and draws it.
void draw_title(Scene& scene, Rect& area, const std::string& title);

}  // namespace reglab
