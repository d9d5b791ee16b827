#pragma once

#include <string>

#include "draw/scene.h"

namespace reglab {

/// A field as a palette PNG, one pixel for each value, tinted as shaders/field.frag tints it. The pixels are stored
/// rather than deflated: fields are small, and zlib would add more to the module than it saved.
std::string to_png(const Field& field, const Theme& theme);

}  // namespace reglab
