#include "draw/plot.h"

#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "draw/numbers.h"
#include "draw/plot_axes.h"

namespace reglab {
namespace {

constexpr Font kCurveFont{13, Weight::kBold};

TextStyle label_style(Color color) { return {kCurveFont, color.role == Role::kAxis ? Role::kMuted : color.role}; }

/// Places spread evenly along a line, those nearest to the share `preferred` of its length first.
Points anchors_along(const std::vector<Points>& pieces, double preferred) {
  constexpr double kSpacing = 10;
  Points places;
  for (const Points& piece : pieces) {
    double next = 0;
    for (std::size_t index = 1; index < piece.size(); ++index) {
      const Point from = piece[index - 1];
      const double length = distance(from, piece[index]);
      while (next < length) {
        places.push_back(from + (piece[index] - from) * (next / length));
        next += kSpacing;
      }
      next -= length;
    }
  }
  const auto count = static_cast<int>(places.size());
  const auto start = static_cast<int>(preferred * (count - 1));
  Points anchors;
  for (int turn = 0; turn < std::min(2 * count, 80); ++turn) {
    const int index = start + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
    if (index >= 0 && index < count) anchors.push_back(places[index]);
  }
  return anchors;
}

/// The height of a curve's last point at `x`, or of a level stretch that passes it.
std::optional<double> height_at(const Points& points, double x) {
  std::optional<double> found;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Point from = points[index == 0 ? 0 : index - 1];
    const Point to = points[index];
    if (to.x == x || (from.y == to.y && (from.x < x) != (to.x < x))) found = to.y;
  }
  return found;
}

std::string reading_text(const Axis& axis, double value) {
  if (axis.percent) return percent(value);
  // Step 1,234 must not read as 1,230.
  return value == std::floor(value) && std::abs(value) < 1e5 ? count_text(value) : rounded(value);
}

}  // namespace

Plot::Plot(Scene& scene, Rect area, PlotOptions options)
    : scene_(scene), x_name_(options.x_name.empty() ? options.x.title : options.x_name) {
  const double gutter = options.gutter;
  const std::string_view sketch = options.sketch;
  frame_ = draw_axes(scene, area, std::move(options));
  using enum GuessPlace::Form;
  for (auto [keys, form] : {std::pair{frame_.x.measures, kAlongX}, {frame_.y.measures, kAlongY}, {sketch, kCurve}}) {
    while (!keys.empty()) {
      const std::string_view key = keys.substr(0, keys.find(' '));
      scene.guess_places.push_back({key, form, frame_});
      keys.remove_prefix(std::min(keys.size(), key.size() + 1));
    }
  }
  gutter_ = {frame_.area.right(), frame_.area.y - 6, gutter, frame_.area.height + 12};
  first_mark_ = scene.marks.size();
}

Points Plot::pixels(std::span<const Point> points) const {
  Points mapped(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) mapped[index] = frame_.pixel(points[index]);
  return mapped;
}

Point Plot::pixel_within(Point point) const {
  const Point pixel = frame_.pixel(point);
  const Rect& area = frame_.area;
  return {std::fmin(std::fmax(pixel.x, area.x), area.right()), std::fmin(std::fmax(pixel.y, area.y), area.bottom())};
}

void Plot::trace(const Points& line, const CurveStyle& style, bool in_gutter) {
  if (!scene_.shows(style.layer)) return;
  std::vector<Points> pieces = clip_line(line, frame_.area.inset(-0.01, -0.01));
  if (!style.label.empty() && !pieces.empty()) {
    if (in_gutter) {
      const Point end =
          std::max(pieces.front().front(), pieces.back().back(), [](Point a, Point b) { return a.x < b.x; });
      gutter_labels_.push_back({style.label, label_style(style.color), {end}});
    } else {
      labels_.push_back({style.label, label_style(style.color), anchors_along(pieces, style.label_at)});
    }
  }
  for (Points& piece : pieces) scene_.add(Line{std::move(piece), {style.color, style.width, style.dash}});
}

void Plot::curve(const Points& points, const CurveStyle& style, Function exact) {
  trace(pixels(points), style, gutter_.width > 0);
  const std::string& name = style.name.empty() ? style.label : style.name;
  if (name.empty() || points.empty() || !hovered() || !scene_.shows(style.layer) || !scene_.shows(style.readout))
    return;
  series_.push_back({name, label_style(style.color).color, points, std::move(exact)});
}

void Plot::function(const Function& function, const CurveStyle& style) {
  Points points;
  for (const double x : frame_.x.samples(std::clamp(static_cast<int>(frame_.area.width / 2), 2, 400))) {
    points.push_back({x, function(x)});
  }
  curve(points, style, function);
}

void Plot::vertical(double x, const CurveStyle& style) {
  const double pixel = pixel_within({x, 1}).x;
  trace({{pixel, frame_.area.bottom()}, {pixel, frame_.area.y}}, style, false);
}

void Plot::horizontal(double y, const CurveStyle& style) {
  const double pixel = pixel_within({1, y}).y;
  trace({{frame_.area.x, pixel}, {frame_.area.right(), pixel}}, style, gutter_.width > 0);
}

void Plot::polygon(const Points& corners, Color fill) {
  Points clipped = clip_polygon(pixels(corners), frame_.area);
  if (clipped.size() >= 3) scene_.add(Polygon{std::move(clipped), fill});
}

void Plot::band(const Points& low, const Points& high, Color fill) {
  Points outline;
  for (const Point point : low) outline.push_back(pixel_within(point));
  for (std::size_t left = high.size(); left > 0; --left) outline.push_back(pixel_within(high[left - 1]));
  if (outline.size() >= 3) scene_.add(Polygon{std::move(outline), fill});
}

void Plot::field(Field field) {
  field.rect = frame_.area;
  scene_.add(std::move(field));
}

void Plot::dots(std::span<const Point> points, const SymbolStyle& style, const std::string& name) {
  for (const Point point : points) {
    const Point pixel = frame_.pixel(point);
    if (!frame_.area.inset(-0.01, -0.01).contains(pixel)) continue;
    draw_symbol(scene_, pixel, style);
    if (!name.empty() && scene_.pointer && distance(pixel, *scene_.pointer) < style.radius + 3) {
      hovered_dot_ = {{name, "", style.color},
                      {x_name_, reading_text(frame_.x, point.x)},
                      {frame_.y.title, reading_text(frame_.y, point.y)}};
    }
  }
}

void Plot::marker(Point point, const SymbolStyle& style, const std::string& label) {
  const Point place = pixel_within(point);
  const Point beyond = frame_.pixel(point) - place;
  if (std::abs(beyond.y) > 1 || std::abs(beyond.x) > 1) {
    const double size = 1.25 * style.radius;
    const Point out =
        std::abs(beyond.y) > 1 ? Point{0, std::copysign(size, beyond.y)} : Point{std::copysign(size, beyond.x), 0};
    const Point side{-out.y, out.x};
    scene_.add(Polygon{{place + out, place - out * 0.7 + side, place - out * 0.7 - side}, style.color});
  } else {
    draw_symbol(scene_, place, style);
  }
  if (!label.empty()) this->label(point, label, style.color);
}

void Plot::reading(std::string_view readout, Point point, const SymbolStyle& style, const std::string& text) {
  if (!scene_.shows(readout)) return;
  marker(point, style);
  if (text.empty()) return;
  // First in the queue, since a number has few places to stand and a curve's name has many.
  const Point place = pixel_within(point);
  labels_.insert(labels_.begin(), {text, label_style(style.color), {place, place - Point{0, 8}, place + Point{0, 8}}});
}

void Plot::label(Point point, std::string text, Color color) {
  labels_.push_back({std::move(text), label_style(color), {pixel_within(point)}});
}

int Plot::surface() {
  if (!surface_) {
    surface_ = static_cast<int>(scene_.surfaces.size());
    scene_.surfaces.push_back({frame_});
  }
  return *surface_;
}

void Plot::draggable(std::span<const Point> points, const SymbolStyle& style, const std::string& name) {
  for (int id = 0; id < static_cast<int>(points.size()); ++id) {
    const Point shown{frame_.x.range.clamp(points[id].x), frame_.y.range.clamp(points[id].y)};
    dots({&shown, 1}, style, name);
    scene_.handles.push_back(
        {id, points.size() > 1 ? fill("{} {} of {}", {name, id + 1, points.size()}) : name, shown, surface()});
  }
}

void Plot::clickable() {
  const int index = surface();
  scene_.surfaces[index].clickable = true;
}

std::optional<Point> Plot::hovered() const {
  if (!scene_.pointer || !frame_.area.contains(*scene_.pointer)) return std::nullopt;
  return frame_.value(*scene_.pointer);
}

// The nearest x at which a curve has a point. If every curve is exact, the pointer's, as the card will print it.
double Plot::x_to_read() const {
  double x = parse_number(with_digits(frame_.value(*scene_.pointer).x, 3)).value_or(0);
  double least = INFINITY;
  for (const Series& series : series_) {
    if (series.exact) continue;
    for (const Point point : series.points) {
      const Point pixel{frame_.pixel(point).x, scene_.pointer->y};
      const double away = distance(pixel, *scene_.pointer);
      if (away >= least || !frame_.area.inset(-0.01, -0.01).contains(pixel)) continue;
      least = away;
      x = point.x;
    }
  }
  return x;
}

void Plot::show_readings() {
  const double x = x_to_read();
  vertical(x, {.color = {Role::kAxis, 0.5}, .width = 1});
  std::vector<TooltipRow> rows{{x_name_, reading_text(frame_.x, x), Role::kMuted}};
  for (const Series& series : series_) {
    const std::optional<double> y = series.exact ? series.exact(x) : height_at(series.points, x);
    if (!y) continue;
    const Point pixel = frame_.pixel({x, *y});
    if (frame_.area.inset(-0.01, -0.01).contains(pixel)) scene_.add(Circle{pixel, 3, series.color});
    if (rows.size() <= 12) rows.push_back({series.name, reading_text(frame_.y, *y), series.color});
  }
  scene_.tooltip(*scene_.pointer, std::move(rows));
}

void Plot::finish() {
  place_labels(scene_, frame_.area, first_mark_, std::move(labels_));
  stack_labels(scene_, gutter_, std::move(gutter_labels_));
  if (!hovered_dot_.empty()) return scene_.tooltip(*scene_.pointer, std::move(hovered_dot_));
  if (!series_.empty()) show_readings();
}

}  // namespace reglab
