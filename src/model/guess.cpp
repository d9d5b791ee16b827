#include "model/guess.h"

#include "draw/numbers.h"
#include "model/state.h"

namespace reglab {
namespace {

constexpr int kMostSketchedPoints = 100;

Parameter as_parameter(const Guess& guess) {
  return {.key = "guessed",
          .kind = guess.sketch ? Kind::kRows : Kind::kNumber,
          .range = kGuessable,
          .columns = {kGuessable, kGuessable},
          .most_rows = kMostSketchedPoints};
}

}  // namespace

std::string Guess::text(double number) const { return percent ? rounded(100 * number) + "%" : rounded(number, 4); }

std::string Guess::write() const { return as_parameter(*this).write(sketch ? rows_of(points) : value); }

void Guess::read(std::string_view written) {
  const Parameter parameter = as_parameter(*this);
  const State state = State({&parameter, 1}).with({{parameter.key, parameter.parse(written)}});
  value = state.number(parameter.key);
  points = state.points(parameter.key);
}

}  // namespace reglab
