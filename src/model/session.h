#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "model/figure.h"
#include "model/glide.h"
#include "model/notices.h"
#include "model/undo_history.h"

namespace reglab {

/// One figure on a page: its state, its past, its unfinished work and whether it is playing. Every route to a change,
/// be it the pointer, a key, a link or a script, ends in `set`.
class Session {
 public:
  explicit Session(const Definition& definition);

  /// All or nothing: throws Error and changes nothing if any change is bad.
  void set(const Changes& changes);
  /// As `set`, but as part of the last step for `undo`: for what completes a state, such as the file that it names.
  void amend(const Changes& changes) { adopt(state_.with(changes)); }
  /// Goes to `from` at once, and then to `to` as `run` lets time pass, all in one step for `undo`. Any other change
  /// ends it where it is.
  void glide(const State& from, const State& to);
  /// Starts from the initial state, and applies as many of these as go together.
  void load(const Changes& changes, Notices& notices);

  /// A control was moved. Moving `step` stops play.
  void adjust(const Change& change);
  /// A button was pressed: "play", "advance", "restart", "reseed" or one of the figure's own.
  void press(std::string_view action);
  void pause() { playing_ = false; }
  /// Gives up unfinished work, and returns to the last state whose work ended.
  void cancel();

  /// Each call of `set`, `load`, `adjust` or `press` is one step for `undo`, and play adds to the last step. But all
  /// the changes between these two calls, such as those of a drag or a held key, are one.
  void begin_gesture() { gesture_ = Gesture::kBegun; }
  void end_gesture() { gesture_ = Gesture::kNone; }
  /// These stop play. They do nothing where there is no step to take.
  void undo() { revisit(history_.undo(state_)); }
  void redo() { revisit(history_.redo(state_)); }
  [[nodiscard]] bool can_undo() const { return history_.can_undo(state_); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(state_); }
  /// Makes the present state the earliest.
  void clear_history() { history_ = {}; }

  /// Lets `elapsed` seconds of play pass, and works for about `budget` seconds.
  void run(double elapsed, double budget);
  /// Works until the readouts are current.
  void settle();

  [[nodiscard]] const Definition& definition() const { return definition_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Figure& figure() const { return *figure_; }
  /// Goes up at each change of state.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] bool busy() const { return busy_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] bool gliding() const { return glide_.has_value(); }
  [[nodiscard]] bool finished() const;
  /// From 0, just after a step, to 1.
  [[nodiscard]] double transition() const { return transition_; }

 private:
  enum class Gesture : std::uint8_t { kNone, kBegun, kChanging };

  void begin_step();
  void revisit(std::optional<State> state);
  void adopt(State next);
  void advance(int steps);
  void follow_glide();
  void restart();
  void work();

  const Definition& definition_;
  State state_;
  /// The last state whose work ended well, to fall back on.
  State settled_;
  std::unique_ptr<Figure> figure_;
  UndoHistory history_;
  std::optional<Glide> glide_;
  Gesture gesture_ = Gesture::kNone;
  int revision_ = 0;
  bool busy_ = false;
  bool playing_ = false;
  double steps_due_ = 0;
  double transition_ = 1;
};

}  // namespace reglab
