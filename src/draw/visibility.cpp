#include "draw/visibility.h"

#include <algorithm>

namespace reglab {

bool Visibility::hides(std::string_view key) const { return std::ranges::find(hidden, key) != hidden.end(); }

bool Visibility::shows(std::string_view key) const {
  return !hides(key) && std::ranges::find(veiled, key) == veiled.end();
}

bool Visibility::shows_all(const Keys& keys) const {
  return std::ranges::all_of(keys, [this](const std::string& key) { return shows(key); });
}

}  // namespace reglab
