#include "figures/networks/digit_pad.h"

#include <cmath>

#include "core/data/digits.h"

namespace reglab {
namespace {

constexpr int kMostMoves = 400;
constexpr Range kSide{0, kPadSide};
/// A pointer's moves that are shorter than this, which is about a pixel of the digit, would only lengthen the link.
constexpr double kLeastMove = 3;
/// MNIST's digits were scaled to fit a box of this many pixels.
constexpr double kDigitBox = 20;

Changes changes_to(const std::vector<PenMove>& moves) {
  std::vector<double> numbers;
  for (const PenMove& move : moves) {
    numbers.insert(numbers.end(), {std::round(move.x), std::round(move.y), move.draws ? 1.0 : 0.0});
  }
  return {{"strokes", numbers}};
}

/// Whether `next` makes the last move needless, since both are in the air, or it draws straight on.
bool replaces_last(const std::vector<PenMove>& moves, const PenMove& next) {
  if (moves.empty() || moves.back().draws != next.draws) return false;
  if (!next.draws) return true;
  if (moves.size() < 2) return false;
  const PenMove& last = moves.back();
  const PenMove& before = moves[moves.size() - 2];
  const Point was{last.x - before.x, last.y - before.y};
  const Point now{std::round(next.x) - last.x, std::round(next.y) - last.y};
  return was.x * now.y == was.y * now.x && was.x * now.x + was.y * now.y >= 0;
}

}  // namespace

Parameter strokes_parameter() {
  return {.key = "strokes",
          .label = "The reader’s digit (x, y, and 1 if the pen draws on its way there)",
          .kind = Kind::kRows,
          .place = Place::kNowhere,
          .columns = {kSide, kSide, {0, 1}},
          .most_rows = kMostMoves};
}

void DigitPad::update(const State& state) {
  const std::vector<double>& numbers = state["strokes"].numbers;
  moves_.clear();
  for (std::size_t at = 0; at < numbers.size(); at += 3)
    moves_.push_back({numbers[at], numbers[at + 1], numbers[at + 2] != 0});
  pixels_ = ink_of(moves_);
}

void DigitPad::draw(Scene& scene, Rect square) const {
  const double margin = square.width * (1 - kDigitBox / kDigitSide) / 2;
  const Rect box = square.inset(margin, margin);
  scene.add(Box{square, Role::kWash, {Role::kAxis}, 4});
  scene.add(
      Line{{{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}, {box.x, box.y}},
           {{Role::kAxis, 0.6}, 1, 4}});
  scene.add(Field{.rect = square, .columns = kDigitSide, .values = pixels_, .positive = Role::kInk, .smooth = false});
  const PenMove at = pen();
  scene.handles.push_back({0,
                           at.draws ? "Pen, down" : "Pen, up",
                           {at.x, at.y},
                           static_cast<int>(scene.surfaces.size()),
                           Handle::Form::kPen,
                           at.draws});
  scene.surfaces.push_back({.frame = {square, {"Across", kSide}, {"Up", kSide}}, .pad = true});
}

bool DigitPad::blank() const { return std::ranges::none_of(moves_, &PenMove::draws); }

// A stroke begins with two moves.
bool DigitPad::full() const { return moves_.size() + 2 > kMostMoves; }

PenMove DigitPad::pen() const { return moves_.empty() ? PenMove{kPadSide / 2, kPadSide / 2, false} : moves_.back(); }

Changes DigitPad::with(const std::vector<PenMove>& more) const {
  if (full()) return {};
  std::vector<PenMove> moves = moves_;
  for (const PenMove& move : more) {
    if (replaces_last(moves, move)) moves.pop_back();
    moves.push_back(move);
  }
  return changes_to(moves);
}

Changes DigitPad::stroke(Point to, bool begins) const {
  if (begins) return with({{to.x, to.y, false}, {to.x, to.y, true}});
  return distance(to, {pen().x, pen().y}) < kLeastMove ? Changes{} : with({{to.x, to.y, true}});
}

Changes DigitPad::move_pen(Point to) const { return with({{to.x, to.y, pen().draws}}); }

Changes DigitPad::toggle_pen() const {
  const PenMove at = pen();
  return at.draws ? with({{at.x, at.y, false}}) : stroke({at.x, at.y}, /*begins=*/true);
}

Changes DigitPad::remove_last_stroke() const {
  std::vector<PenMove> moves = moves_;
  for (const bool draws : {false, true}) {
    while (!moves.empty() && moves.back().draws == draws) moves.pop_back();
  }
  return changes_to(moves);
}

Changes DigitPad::clear() { return changes_to({}); }

}  // namespace reglab
