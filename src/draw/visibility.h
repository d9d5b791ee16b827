#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reglab {

/// Keys of a figure's layers and readouts.
using Keys = std::vector<std::string>;

/// What of a figure its reader may not see. `visibility_of` in model/layers.h makes one.
struct Visibility {
  /// These take no room.
  Keys hidden;
  /// These keep their room, so that nothing moves when the reader has guessed and they appear.
  Keys veiled;

  [[nodiscard]] bool hides(std::string_view key) const;
  [[nodiscard]] bool shows(std::string_view key) const;
  [[nodiscard]] bool shows_all(const Keys& keys) const;
};

}  // namespace reglab
