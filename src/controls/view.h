#pragma once

// Puts a whole figure together: its drawing, its readouts and its controls.

#include <string>
#include <string_view>
#include <vector>

#include "controls/controls.h"
#include "controls/guess_input.h"

namespace reglab {

struct ViewOptions {
  double width = 1000;
  /// Keys of controls, readouts and layers to leave out; "controls" or "readouts" for all of a kind; or "hint".
  Keys hidden;
  /// Keys of readouts and layers that wait for the reader's guess.
  Keys veiled;
  /// An exercise's data is not the student's to change: these buttons are left out, and its points may not be edited.
  Keys withheld;
  bool fixed_points = false;
  /// The reader's guess, or those of a whole class.
  std::vector<Guess> guesses;
  /// Whether the folded controls are out.
  bool unfolded = false;
  bool reduced_motion = false;

  [[nodiscard]] bool hides(std::string_view key) const;
};

struct View {
  Scene scene{0};
  std::vector<Control> controls;
  /// Whether there are folded controls to offer.
  bool foldable = false;
  /// The figure's own panels, without its readouts and controls.
  Rect drawing;
  /// For the page to offer beside the question, while the guess is open.
  std::vector<GuessSlider> guess_sliders;
};

View compose(const Session& session, const ViewOptions& options, const Interaction& interaction = {});

/// The drawing and readouts, with the main settings as a caption in place of the controls: for slides and print.
Scene compose_picture(const Session& session, const ViewOptions& options);

/// Those of these keys that this figure can hide. Each of the others gets a notice.
std::vector<std::string> hideable(const Session& session, const std::vector<std::string>& keys, Notices& notices);

/// The value of a control that is not a button, in words: "on", "0.25" or "L1".
std::string setting_text(const Control& control);

}  // namespace reglab
