#include "model/glide.h"

#include <cmath>

#include "model/slider.h"

namespace reglab {
namespace {

/// Time for the page to scroll to the drawing, and for the eye to follow.
constexpr double kWaitSeconds = 0.4;
constexpr double kSlideSeconds = 1.4;
constexpr double kLongestRunSeconds = 4;

}  // namespace

Glide::Glide(const Definition& definition, const Figure& figure, const State& from, const State& to)
    : to_(to),
      runs_(definition.playback && to["step"] != from["step"]),
      reruns_(definition.playback && !runs_ && to.number("step") > 0),
      seconds_(kSlideSeconds) {
  if (runs_) {
    tracks_.push_back({to.parameter("step"), from.number("step")});
    const double steps = std::abs(to.number("step") - from.number("step"));
    seconds_ = std::min(steps / definition.playback->steps_per_second, kLongestRunSeconds);
    return;
  }
  for (const Parameter& parameter : to.parameters()) {
    const std::string& key = parameter.key;
    if (!is_numeric(parameter) || key == "seed" || from[key] == to[key]) continue;
    const double shown = figure.shown(key, from).number;
    tracks_.push_back({figure.offered(key, from), std::isnan(shown) ? from.number(key) : shown});
  }
}

bool Glide::done() const { return tracks_.empty() || elapsed_ >= kWaitSeconds + seconds_; }

State Glide::state() const {
  if (done()) return to_;
  const double time = std::max(0.0, elapsed_ - kWaitSeconds) / seconds_;
  const double along = runs_ ? time : time * time * (3 - 2 * time);
  // Every parameter is named, so that one that moves resets no other.
  Changes changes = values_of(to_);
  for (const auto& [parameter, from] : tracks_) {
    const Slider slider(parameter);
    const Range travel{slider.position(from), slider.position(to_.number(parameter.key))};
    changes.push_back({parameter.key, along == 0 ? from : slider.value(travel.at(along))});
  }
  return to_.with(changes);
}

Changes values_of(const State& state) {
  Changes changes;
  for (const Parameter& parameter : state.parameters()) changes.push_back({parameter.key, state[parameter.key]});
  return changes;
}

}  // namespace reglab
