#include "controls/guess_input.h"

#include <algorithm>
#include <cmath>

#include "controls/control_input.h"
#include "core/base/error.h"
#include "core/base/wording.h"
#include "model/layers.h"
#include "model/slider.h"

namespace reglab {
namespace {

/// Enough for a sharp peak, and few enough for the keyboard and for a link.
constexpr int kSketchColumns = 25;
/// A linear axis gets between this many stops and ten times as many.
constexpr double kLeastStops = 25;

/// A slider along an axis, with round stops.
Parameter along(const Axis& axis) {
  const bool whole = axis.least_step >= 1;
  Parameter parameter{
      .label = axis.title, .kind = whole ? Kind::kInteger : Kind::kNumber, .range = axis.range, .scale = axis.scale};
  if (axis.scale != Scale::kLinear) return parameter;
  const double step = std::max(whole ? 1.0 : 0, std::pow(10, std::floor(std::log10(axis.range.span() / kLeastStops))));
  parameter.step = round_to(step, 9);
  parameter.range = {round_to(std::ceil(axis.range.low / step - 1e-9) * step, 9),
                     round_to(std::floor(axis.range.high / step + 1e-9) * step, 9)};
  return parameter;
}

double nearest_stop(const Parameter& parameter, double value) {
  const Slider slider(parameter);
  return slider.value(slider.position(slider.logarithmic() && value < parameter.range.low / 2 ? 0 : value));
}

/// The values of x at which a sketch has a height.
std::vector<double> columns_of(const Axis& axis) {
  const Parameter parameter = along(axis);
  std::vector<double> columns;
  for (const double x : axis.samples(kSketchColumns)) {
    const double stop = nearest_stop(parameter, x);
    if (columns.empty() || stop > columns.back()) columns.push_back(stop);
  }
  return columns;
}

void set_height(Guess& guess, Point point) {
  const auto at = std::ranges::find_if(guess.points, [&](Point other) { return other.x >= point.x; });
  if (at != guess.points.end() && at->x == point.x) {
    *at = point;
  } else {
    guess.points.insert(at, point);
  }
}

const Parameter* parameter_of(const Guess& guess, const Session& session) {
  const auto& parameters = session.definition().parameters;
  const auto found = std::ranges::find(parameters, guess.key, &Parameter::key);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<GuessSlider> sketch_sliders(const Guess& guess, const Frame& frame) {
  const std::vector<double> columns = columns_of(frame.x);
  int column = 0;
  while (column + 1 < std::ssize(columns) && columns[column] < guess.cursor) ++column;
  const double x = columns[column];
  // A column with no height yet starts from the one before it.
  Point last{NAN, NAN};
  for (const Point point : guess.points) last = point.x <= x ? point : last;
  const auto text = [](const Axis& axis, double value) { return Guess{.percent = axis.percent}.text(value); };
  return {{{.label = frame.x.title, .range = {0, columns.size() - 1.0}}, 1.0 * column, text(frame.x, x)},
          {along(frame.y), last.y, last.x == x ? text(frame.y, last.y) : ""}};
}

}  // namespace

const GuessPlace* place_of(const Scene& scene, const Guess& guess) {
  for (const GuessPlace& place : scene.guess_places) {
    if (place.key == guess.key && (place.form == GuessPlace::Form::kCurve) == guess.sketch) return &place;
  }
  return nullptr;
}

std::vector<GuessSlider> sliders_for(const Guess& guess, const Session& session, const Scene& scene) {
  const GuessPlace* place = place_of(scene, guess);
  if (guess.sketch) return place ? sketch_sliders(guess, place->frame) : std::vector<GuessSlider>();
  // If its plot is hidden or veiled, that plot's axis still gives a readout a fair range.
  Scene whole(Scene::kWideFrom);
  if (!place && !parameter_of(guess, session)) {
    whole.visibility = visibility_of(session.definition(), {}, {guess.key});
    session.figure().draw(whole, {0, 0, whole.width, session.definition().height.wide});
    place = place_of(whole, guess);
    if (!place) return {};
  }
  Parameter parameter = place ? along(place->form == GuessPlace::Form::kAlongX ? place->frame.x : place->frame.y)
                              : session.figure().offered(guess.key, session.state());
  parameter.label = guess.label;
  return {{parameter, guess.value, guess.made() ? guess.text(guess.value) : ""}};
}

void slide_guess(Guess& guess, const Session& session, const Scene& scene, int slider, double position) {
  const std::vector<GuessSlider> sliders = sliders_for(guess, session, scene);
  if (slider >= std::ssize(sliders)) refuse("This guess has no such slider");
  const double value = Slider(sliders[slider].parameter).value(position);
  if (!guess.sketch) {
    guess.value = value;
    return;
  }
  const double column = slider == 0 ? value : sliders[0].value;
  guess.cursor = columns_of(place_of(scene, guess)->frame.x)[static_cast<int>(column)];
  if (slider == 1) set_height(guess, {guess.cursor, value});
}

void type_guess(Guess& guess, const Session& session, std::string text) {
  if (const Parameter* parameter = parameter_of(guess, session)) {
    guess.value = typed_value(*parameter, text).number;
    return;
  }
  if (guess.percent) std::erase(text, '%');
  try {
    const double typed = typed_value({.range = kGuessable}, text).number;
    guess.value = guess.percent ? round_to(typed / 100, 9) : typed;
  } catch (const Error&) {
    refuse("Your guess must be a number such as 0.25 or 1200, not {q}", {text});
  }
}

void stroke_guess(Guess& guess, const Session& session, const Scene& scene, Point from, Point to) {
  const GuessPlace& place = *place_of(scene, guess);
  const Frame& frame = place.frame;
  const Parameter scale = sliders_for(guess, session, scene).back().parameter;
  if (!guess.sketch) {
    guess.value = nearest_stop(scale, place.form == GuessPlace::Form::kAlongX ? frame.value(to).x : frame.value(to).y);
    return;
  }
  // Each column that the pointer crossed takes the height at which it did so, and the nearest takes its height now.
  const std::vector<double> columns = columns_of(frame.x);
  const auto set = [&](int column, double y) {
    set_height(guess, {columns[column], nearest_stop(scale, frame.value({0, y}).y)});
  };
  double least = INFINITY;
  int nearest = 0;
  for (int column = 0; column < std::ssize(columns); ++column) {
    const double x = frame.pixel({columns[column], 1}).x;
    if ((from.x < x) != (to.x < x)) set(column, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x));
    if (std::abs(x - to.x) >= least) continue;
    least = std::abs(x - to.x);
    nearest = column;
  }
  // A column that has just been crossed keeps that height, or the sketch would lag behind the pointer.
  if ((frame.pixel({columns[nearest], 1}).x - to.x) * (to.x - from.x) >= 0) set(nearest, to.y);
  guess.cursor = NAN;
}

}  // namespace reglab
