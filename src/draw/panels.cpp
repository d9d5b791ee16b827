#include "draw/panels.h"

namespace reglab {
namespace {

using Places = std::vector<std::optional<Rect>>;

Places stack(const Visibility& visibility, Rect area, const std::vector<Panel>& panels) {
  std::vector<double> shares;
  for (const Panel& panel : panels) {
    if (!visibility.hides(panel.layer)) shares.push_back(panel.stacked);
  }
  const std::vector<Rect> parts = rows(area, shares);
  Places places;
  auto part = parts.begin();
  for (const Panel& panel : panels) places.push_back(visibility.hides(panel.layer) ? Places::value_type() : *part++);
  return places;
}

Places spread(const Visibility& visibility, Rect area, const std::vector<Panel>& panels) {
  // The panels of each column that has any, and the columns' widths.
  std::vector<std::vector<std::size_t>> members;
  std::vector<double> widths;
  double width = 1;
  bool begun = false;
  for (std::size_t index = 0; index < panels.size(); ++index) {
    if (panels[index].beneath == 0) {
      width = panels[index].across;
      begun = false;
    }
    if (visibility.hides(panels[index].layer)) continue;
    if (!begun) {
      members.emplace_back();
      widths.push_back(width);
    }
    begun = true;
    members.back().push_back(index);
  }
  Places places(panels.size());
  const std::vector<Rect> areas = columns(area, widths);
  for (std::size_t column = 0; column < areas.size(); ++column) {
    std::vector<double> heights{1};
    for (std::size_t row = 1; row < members[column].size(); ++row) {
      heights.push_back(panels[members[column][row]].beneath);
      heights[0] -= heights.back();
    }
    const std::vector<Rect> parts = rows(areas[column], heights, 10);
    for (std::size_t row = 0; row < parts.size(); ++row) places[members[column][row]] = parts[row];
  }
  return places;
}

void cover(Scene& scene, Rect area) {
  scene.add(Box{area, Role::kWash, {}, 8});
  scene.text("Make your guess to see this.", area.centre(), {kBodyFont, Role::kMuted, Align::kCentre});
}

}  // namespace

std::vector<std::optional<Rect>> lay_out(Scene& scene, Rect area, const std::vector<Panel>& panels) {
  Places places = (scene.narrow() ? stack : spread)(scene.visibility, area, panels);
  for (std::size_t index = 0; index < panels.size(); ++index) {
    std::optional<Rect>& place = places[index];
    if (!place || scene.shows(panels[index].layer)) continue;
    cover(scene, *place);
    place.reset();
  }
  return places;
}

}  // namespace reglab
