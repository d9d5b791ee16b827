#include "controls/guess_look.h"

#include <algorithm>
#include <cmath>

#include "controls/guess_input.h"
#include "core/base/wording.h"
#include "draw/labels.h"

namespace reglab {
namespace {

constexpr double kHighlightWidth = 9;

/// In pixels. A guess beyond the axes lies along their edge.
Points line_of(const Guess& guess, const GuessPlace& place) {
  const Frame& frame = place.frame;
  const Rect& area = frame.area;
  const auto within = [&](Point value) { return frame.pixel(frame.value(frame.pixel(value))); };
  Points line;
  for (const Point point : guess.points) line.push_back(within(point));
  if (guess.sketch || std::isnan(guess.value)) return line;
  const Point at = within({guess.value, guess.value});
  if (place.form == GuessPlace::Form::kAlongX) return {{at.x, area.y}, {at.x, area.bottom()}};
  return {{area.x, at.y}, {area.right(), at.y}};
}

/// Places for its label, all along it.
Points anchors_of(const Points& line) {
  if (line.size() != 2) return {line.rbegin(), line.rend()};
  Points anchors;
  for (int tenth = 1; tenth < 10; ++tenth) anchors.push_back(line[0] + (line[1] - line[0]) * (tenth / 10.0));
  return anchors;
}

}  // namespace

void draw_guesses(Scene& scene, std::span<const Guess> guesses) {
  const GuessPlace* place = guesses.empty() ? nullptr : place_of(scene, guesses[0]);
  if (!place) return;
  const Guess& first = guesses[0];
  const Rect& area = place->frame.area;
  const bool alone = guesses.size() == 1;
  const auto add_behind = [&](Mark mark) { scene.marks.insert(scene.marks.begin(), std::move(mark)); };
  Points line;
  for (const Guess& guess : guesses) {
    line = line_of(guess, *place);
    if (line.size() == 1) add_behind(Circle{line[0], kHighlightWidth / 2, Role::kHighlight, {Role::kInk}});
    if (line.size() < 2) continue;
    add_behind(Line{line, {{Role::kHighlight, alone ? 1 : 0.4}, kHighlightWidth}});
    // The highlight alone is too pale to carry the meaning.
    scene.add(Line{line, {{Role::kInk, alone ? 0.8 : 0.25}, 1, alone ? 3.0 : 0}});
  }
  std::string label = !alone         ? fill("{} guesses", {guesses.size()})
                      : first.sketch ? "your sketch"
                                     : fill("your guess: {}", {first.text(first.value)});
  if (first.open) add_behind(Box{area, {Role::kHighlight, 0.16}});
  if (first.open && !std::isnan(first.cursor)) {
    const double x = place->frame.pixel({first.cursor, 1}).x;
    add_behind(Line{{{x, area.y}, {x, area.bottom()}}, {Role::kHighlight, 3}});
  }
  if (line.empty()) {
    if (!first.open) return;
    label = first.sketch ? "Draw your curve here" : "Press where you expect it";
    line = {area.centre(), {area.centre().x, area.y}};
  }
  place_labels(scene, area, 0, {{label, {{13, Weight::kBold}}, anchors_of(line)}});
}

}  // namespace reglab
