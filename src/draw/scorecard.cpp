#include "draw/scorecard.h"

#include <utility>

namespace reglab {

void draw_scorecard(Scene& scene, const Rect& area, std::vector<ScorecardRow> scores) {
  constexpr double kRow = 19;
  constexpr double kGap = 8;
  constexpr double kLeastValueWidth = 44;
  constexpr Point kPadding{7, 3};
  std::erase_if(scores, [&](const ScorecardRow& score) { return scene.visibility.hides(score.readout); });
  if (scores.empty()) return;
  double labels = 0;
  double values = kLeastValueWidth;
  for (ScorecardRow& score : scores) {
    if (!scene.shows(score.readout)) score.value = "?";
    labels = std::max(labels, text_width(score.label, kSmallFont));
    values = std::max(values, text_width(score.value, kTitleFont));
  }
  const Point size = Point{labels + kGap + values, kRow * scores.size()} + kPadding * 2;
  Rect card{area.right() - size.x - 3, area.bottom() - size.y - 4, size.x, size.y};
  scene.add(Box{card, {Role::kPaper, 0.85}, {}, 6});
  card = card.inset(kPadding.x, kPadding.y);
  for (ScorecardRow& score : scores) {
    const double y = card.take_top(kRow).centre().y;
    scene.text(std::move(score.label), {card.x, y}, {kSmallFont, Role::kMuted});
    scene.text(std::move(score.value), {card.x + labels + kGap, y}, {kTitleFont, score.role});
  }
}

}  // namespace reglab
