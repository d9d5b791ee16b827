#pragma once

#include <memory>
#include <string_view>

#include "figure/figure.h"
#include "figure/link.h"

namespace reglab {

/// One figure on a page: its state, its unfinished work and whether it is playing. Every route to a change, be it the
/// pointer, a key, a link or a script, ends in `set`.
class Session {
 public:
  explicit Session(const Definition& definition);

  /// All or nothing: throws Error and changes nothing if any change is bad.
  void set(const Changes& changes);
  /// Starts from the initial state, and applies as many of these as go together.
  void load(const Changes& changes, Notices& notices);

  /// A control was moved.
  void adjust(const Change& change) { set(figure_->adjust(change, state_)); }
  /// A button was pressed: "play", "advance", "restart", "reseed" or one of the figure's own.
  void press(std::string_view action);
  void pause() { playing_ = false; }
  /// Gives up unfinished work, and returns to the last state whose work ended.
  void cancel() { adopt(settled_); }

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
  [[nodiscard]] bool finished() const;
  /// From 0, just after a step, to 1.
  [[nodiscard]] double transition() const { return transition_; }

 private:
  void adopt(State next);
  void advance(int steps);
  void restart();
  void work();

  const Definition& definition_;
  State state_;
  /// The last state whose work ended well, to fall back on.
  State settled_;
  std::unique_ptr<Figure> figure_;
  int revision_ = 0;
  bool busy_ = false;
  bool playing_ = false;
  double steps_due_ = 0;
  double transition_ = 1;
};

}  // namespace reglab
