#pragma once

#include <span>

#include "draw/scene.h"
#include "model/guess.h"

namespace reglab {

/// Draws a reader's guess, or a whole class's guesses of the same thing, on their plot. The highlight goes behind all
/// that the scene holds so far.
void draw_guesses(Scene& scene, std::span<const Guess> guesses);

}  // namespace reglab
