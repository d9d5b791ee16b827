#include "draw/labels.h"

#include <cmath>
#include <utility>

namespace reglab {
namespace {

/// How much is drawn in each small cell of an area.
class Clutter {
 public:
  explicit Clutter(const Rect& area) : area_(area), columns_(column(area.right()) + 1) {
    cells_.resize(static_cast<std::size_t>(columns_) * (row(area.bottom()) + 1));
  }

  void add(const Mark& mark) {
    if (const auto* line = std::get_if<Line>(&mark); line && line->stroke.color.alpha > 0.3) {
      for (std::size_t index = 1; index < line->points.size(); ++index) {
        const Point from = line->points[index - 1];
        const Point step = line->points[index] - from;
        const int count = static_cast<int>(distance(step, {}) / kCell) + 1;
        for (int part = 0; part < count; ++part) mark_cell(from + step * (1.0 * part / count), 2);
      }
    } else if (const auto* circle = std::get_if<Circle>(&mark)) {
      const double reach = 0.7 * std::min(circle->radius, 8.0);
      const auto weight = static_cast<float>(circle->radius > 3 ? 4 : 0.4);
      for (const Point corner : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}}) {
        mark_cell(circle->centre + corner * reach, weight);
      }
    }
  }

  [[nodiscard]] double under(const Rect& rect) const {
    double total = 0;
    for (int y = row(rect.y); y <= row(rect.bottom()); ++y) {
      for (int x = column(rect.x); x <= column(rect.right()); ++x) total += cells_[y * columns_ + x];
    }
    return total;
  }

 private:
  static constexpr double kCell = 4;

  static int cell(double offset, double length) {
    return static_cast<int>(std::clamp(offset, 0.0, std::abs(length)) / kCell);
  }
  [[nodiscard]] int column(double x) const { return cell(x - area_.x, area_.width); }
  [[nodiscard]] int row(double y) const { return cell(y - area_.y, area_.height); }

  void mark_cell(Point point, float weight) {
    if (!area_.contains(point)) return;
    float& cell = cells_[row(point.y) * columns_ + column(point.x)];
    cell = std::max(cell, weight);
  }

  Rect area_;
  int columns_;
  std::vector<float> cells_;
};

}  // namespace

void place_labels(Scene& scene, const Rect& area, std::size_t first_mark, std::vector<Label> labels) {
  if (labels.empty()) return;
  Clutter clutter(area);
  std::vector<Rect> taken;
  for (std::size_t index = first_mark; index < scene.marks.size(); ++index) {
    clutter.add(scene.marks[index]);
    if (const auto* text = std::get_if<Text>(&scene.marks[index])) taken.push_back(text->bounds().inset(-3, -1));
  }
  for (Label& label : labels) {
    label.text = shortened(label.text, label.style.font, area.width - 8);
    const double width = text_width(label.text, label.style.font);
    const double height = label.style.font.size;
    std::optional<Rect> best;
    double least = INFINITY;
    double penalty = 0;
    for (const Point anchor : label.anchors) {
      // Above, below, the four corners, then level.
      for (const Point side : {Point{0, -1}, {0, 1}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}}) {
        const double gap = side.x * side.y == 0 ? 7 : 4;
        const Point wanted = anchor + Point{side.x * (width / 2 + gap), side.y * (height / 2 + gap)};
        const Rect rect{std::max(area.x + 3, std::min(wanted.x - width / 2, area.right() - width - 3)),
                        std::max(area.y + 1, std::min(wanted.y - height / 2, area.bottom() - height - 2)), width,
                        height};
        penalty += 0.03;
        const double cost = penalty + clutter.under(rect) + 0.2 * distance(rect.centre(), wanted);
        if (cost < least && std::ranges::none_of(taken, [&](const Rect& other) { return rect.overlap(other) > 0; })) {
          least = cost;
          best = rect;
        }
      }
    }
    if (!best) continue;
    if (clutter.under(*best) > 0) scene.add(Box{best->inset(-2, -1), {Role::kPaper, 0.8}, {}, 3});
    scene.text(std::move(label.text), {best->x, best->y + 0.45 * height}, {label.style.font, label.style.color});
    taken.push_back(best->inset(-4, -2));
  }
}

void stack_labels(Scene& scene, const Rect& gutter, std::vector<Label> labels) {
  constexpr double kPitch = 15;
  constexpr double kLeader = 12;
  labels.resize(std::min(labels.size(), static_cast<std::size_t>(std::max(0.0, gutter.height) / kPitch)));
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(labels.size());
  for (std::size_t index = 0; index < labels.size(); ++index) order.emplace_back(labels[index].anchors[0].y, index);
  std::ranges::sort(order);

  // With the pitch taken out, the least-squares heights are an isotonic regression: pool adjacent violators.
  struct Pool {
    double sum;
    int count;
  };
  std::vector<Pool> pools;
  for (std::size_t place = 0; place < order.size(); ++place) {
    Pool pool{order[place].first - kPitch * place, 1};
    for (; !pools.empty() && pools.back().sum / pools.back().count > pool.sum / pool.count; pools.pop_back()) {
      pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
    }
    pools.push_back(pool);
  }
  const Range tops{gutter.y + kPitch / 2, gutter.bottom() + kPitch / 2 - kPitch * labels.size()};
  std::size_t place = 0;
  for (const Pool& pool : pools) {
    for (int member = 0; member < pool.count; ++member, ++place) {
      const Label& label = labels[order[place].second];
      const Point anchor = label.anchors[0];
      const double y = tops.clamp(pool.sum / pool.count) + kPitch * place;
      const bool left = anchor.x > gutter.centre().x;
      const double edge = left ? gutter.right() : gutter.x;
      const double outward = left ? -1 : 1;
      scene.line({edge + 2 * outward, anchor.y}, {edge + (kLeader - 3) * outward, y}, {{label.style.color.role, 0.5}});
      scene.text(shortened(label.text, label.style.font, gutter.width - kLeader), {edge + kLeader * outward, y},
                 {label.style.font, label.style.color, left ? Align::kRight : Align::kLeft});
    }
  }
}

}  // namespace reglab
