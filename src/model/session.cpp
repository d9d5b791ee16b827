#include "model/session.h"

#include <chrono>
#include <cmath>
#include <utility>

#include "core/base/error.h"

namespace reglab {

Session::Session(const Definition& definition)
    : definition_(definition), state_(definition.parameters), settled_(state_), figure_(definition.make()) {
  figure_->update(state_);
  work();
}

void Session::work() {
  try {
    busy_ = figure_->work();
  } catch (const std::exception&) {
    // The figure may be half-way between two states, so make it afresh.
    playing_ = false;
    glide_.reset();
    history_.reject(state_);
    state_ = settled_;
    ++revision_;
    figure_ = definition_.make();
    figure_->update(state_);
    busy_ = figure_->work();
    throw;
  }
  if (!busy_) settled_ = state_;
}

void Session::adopt(State next) {
  if (next == state_) return;
  try {
    figure_->update(next);
  } catch (const std::exception&) {
    figure_->update(state_);
    work();
    throw;
  }
  state_ = std::move(next);
  ++revision_;
  work();
}

void Session::begin_step() {
  glide_.reset();
  if (gesture_ == Gesture::kChanging) return;
  if (gesture_ == Gesture::kBegun) gesture_ = Gesture::kChanging;
  history_.keep(state_);
}

void Session::revisit(std::optional<State> state) {
  if (!state) return;
  glide_.reset();
  playing_ = false;
  transition_ = 1;
  // A drag that goes on must not pass for part of the step that it was in.
  if (gesture_ == Gesture::kChanging) begin_gesture();
  adopt(std::move(*state));
}

void Session::set(const Changes& changes) {
  State next = state_.with(changes);
  if (next == state_) return;
  begin_step();
  adopt(std::move(next));
}

void Session::cancel() {
  glide_.reset();
  adopt(settled_);
}

void Session::glide(const State& from, const State& to) {
  playing_ = false;
  end_gesture();
  begin_step();
  adopt(from);
  glide_.emplace(definition_, *figure_, from, to);
  follow_glide();
}

void Session::follow_glide() {
  State next = glide_->state();
  if (glide_->done()) glide_.reset();
  try {
    adopt(std::move(next));
  } catch (const Error&) {
    // The figure may refuse a state on the way, and still take the last.
    if (!glide_) throw;
  }
}

void Session::adjust(const Change& change) {
  if (change.key == "step") pause();
  set(figure_->adjust(change, state_));
}

void Session::load(const Changes& changes, Notices& notices) {
  const State initial(definition_.parameters);
  playing_ = false;
  end_gesture();
  begin_step();
  try {
    return adopt(initial.with(changes));
  } catch (const Error&) {
    adopt(initial);
  }
  // Some do not go together. A change may need a later one, so give each a second chance.
  Changes kept;
  Changes refused;
  // Each try costs an update, so a key that is given many times gets only its last value.
  for (const Change& change : changes) {
    std::erase_if(refused, [&](const Change& earlier) { return earlier.key == change.key; });
    refused.push_back(change);
  }
  for (const bool last_chance : {false, true}) {
    for (const Change& change : std::exchange(refused, {})) {
      kept.push_back(change);
      try {
        adopt(initial.with(kept));
      } catch (const Error& error) {
        kept.pop_back();
        refused.push_back(change);
        if (last_chance) notices.push_back(notice_of(error));
      }
    }
  }
}

bool Session::finished() const { return state_.integer("step") >= figure_->last_step(state_); }

void Session::advance(int steps) {
  if (finished()) return;
  adopt(state_.with({{"step", std::min(state_.integer("step") + steps, figure_->last_step(state_))}}));
  if (definition_.playback->transition_seconds > 0) transition_ = 0;
}

void Session::press(std::string_view action) {
  const auto& playback = definition_.playback;
  begin_step();
  if (playback && action == "play") {
    if (!playing_ && finished()) restart();
    playing_ = !playing_;
    steps_due_ = 1;
  } else if (playback && action == "advance") {
    playing_ = false;
    advance(playback->stride);
  } else if (playback && action == "restart") {
    playing_ = false;
    restart();
  } else if (action == "reseed") {
    set({{"seed", std::fmod(state_.number("seed") + 1, state_.parameter("seed").allowed().high + 1)}});
  } else {
    set(figure_->press(action, state_));
  }
}

void Session::restart() {
  Changes changes = figure_->press("restart", state_);
  changes.push_back({"step", 0});
  set(changes);
}

void Session::run(double elapsed, double budget) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(budget);
  const auto& playback = definition_.playback;
  if (transition_ < 1) transition_ = std::min(1.0, transition_ + elapsed / playback->transition_seconds);
  if (playing_) {
    // The pace holds down to four frames a second. Below that, play slows rather than falling ever further behind.
    steps_due_ = std::min(steps_due_ + elapsed * playback->steps_per_second, 1 + playback->steps_per_second / 4);
    if (!busy_ && steps_due_ >= 1) {
      advance(static_cast<int>(steps_due_));
      steps_due_ -= std::floor(steps_due_);
    }
  }
  if (glide_) {
    glide_->pass(elapsed);
    if (busy_) glide_->note_work();
    if (!busy_ || glide_->done()) follow_glide();
  }
  while (busy_) {
    work();
    if (Clock::now() >= deadline) break;
  }
  if (playing_ && !busy_ && finished()) playing_ = false;
}

void Session::settle() {
  while (busy_) work();
  transition_ = 1;
}

}  // namespace reglab
