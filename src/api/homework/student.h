#pragma once

#include <cstdint>
#include <string_view>

namespace reglab {

/// Whether this ID is more than spaces.
bool names_student(std::string_view id);

/// The seed of a student's own data. Handed-in links depend on it, so it never changes: the 32-bit FNV-1a hash of the
/// ID in UTF-8, without its spaces, and with its letters and digits in their plain lower-case forms.
/// Throws Error if the ID is empty or too long.
std::uint32_t seed_of_student(std::string_view id);

}  // namespace reglab
