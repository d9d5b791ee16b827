#include "draw/scene.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace reglab {
namespace {

std::vector<Rect> divide(Rect area, double length, Rect (Rect::*take)(double), const std::vector<double>& shares,
                         double gap) {
  const double unit = (length - gap * (shares.size() - 1.0)) / std::accumulate(shares.begin(), shares.end(), 0.0);
  std::vector<Rect> parts;
  for (const double share : shares) {
    parts.push_back((area.*take)(std::floor(share * unit)));
    (area.*take)(gap);
  }
  return parts;
}

}  // namespace

Rect Text::bounds() const {
  const double width = text_width(text, style.font);
  const double left = anchor.x - width * static_cast<int>(style.align) / 2;
  return {left, anchor.y - 0.45 * style.font.size, width, style.font.size};
}

void Scene::add(Mark mark) { marks.push_back(std::move(mark)); }

void Scene::line(Point from, Point to, Stroke stroke) { add(Line{{from, to}, stroke}); }

void Scene::text(std::string text, Point anchor, TextStyle style) {
  if (!text.empty()) add(Text{std::move(text), anchor, style});
}

void Scene::paragraph(std::string_view words, Rect area, TextStyle style) {
  const double x = area.x + area.width * static_cast<int>(style.align) / 2;
  for (std::string& row : wrapped(words, style.font, area.width)) {
    text(std::move(row), {x, area.take_top(std::round(1.3 * style.font.size)).centre().y}, style);
  }
}

void Scene::tooltip(Point anchor, std::vector<TooltipRow> rows) {
  tooltip_anchor_ = anchor;
  tooltip_ = std::move(rows);
}

void Scene::finish(double final_height) {
  height = final_height;
  if (tooltip_.empty()) return;
  constexpr double kRow = 18;
  constexpr Font kValueFont{13, Weight::kBold};
  Rect card{.height = kRow * tooltip_.size() + 12};
  for (TooltipRow& row : tooltip_) {
    row.label = shortened(row.label, kSmallFont, 160);
    card.width = std::max(card.width, text_width(row.label, kSmallFont) + text_width(row.value, kValueFont) + 34);
  }
  const bool fits_right = tooltip_anchor_.x + 14 + card.width < width - 4;
  card.x = std::max(4.0, fits_right ? tooltip_anchor_.x + 14 : tooltip_anchor_.x - 14 - card.width);
  card.y = std::max(4.0, std::min(tooltip_anchor_.y + 10, height - card.height - 4));
  add(Box{card, {Role::kPaper, 0.96}, {{Role::kAxis, 0.6}}, 6});
  card = card.inset(10, 6);
  for (TooltipRow& row : tooltip_) {
    const double y = card.take_top(kRow).centre().y;
    text(std::move(row.label), {card.x, y}, {kSmallFont, row.color.role});
    text(std::move(row.value), {card.right(), y}, {kValueFont, Role::kInk, Align::kRight});
  }
}

std::vector<Rect> columns(Rect area, const std::vector<double>& shares, double gap) {
  return divide(area, area.width, &Rect::take_left, shares, gap);
}

std::vector<Rect> rows(Rect area, const std::vector<double>& shares, double gap) {
  return divide(area, area.height, &Rect::take_top, shares, gap);
}

}  // namespace reglab
