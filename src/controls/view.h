#pragma once

// Puts a whole figure together: its drawing, its readouts and its controls.

#include <string>
#include <string_view>
#include <vector>

#include "controls/controls.h"

namespace reglab {

struct ViewOptions {
  double width = 1000;
  /// Keys of controls, readouts and layers to leave out; or "controls" or "readouts" for all of a kind.
  Keys hidden;
  /// Keys of readouts and layers that wait for the reader's guess.
  Keys veiled;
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
};

View compose(const Session& session, const ViewOptions& options, const Interaction& interaction = {});

/// The drawing and readouts, with the main settings as a caption in place of the controls: for slides and print.
Scene compose_picture(const Session& session, const ViewOptions& options);

/// Those of these keys that this figure can hide. Each of the others gets a notice.
std::vector<std::string> hideable(const Session& session, const std::vector<std::string>& keys, Notices& notices);

}  // namespace reglab
