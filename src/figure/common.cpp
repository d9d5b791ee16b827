#include "figure/common.h"

#include <cmath>
#include <utility>

#include "draw/numbers.h"

namespace reglab {
namespace {

Vector coordinates(const Points& points, double Point::* member) {
  Vector values(points.size());
  for (Index index = 0; index < values.size(); ++index) values[index] = points[index].*member;
  return values;
}

}  // namespace

Parameter penalty_parameter(const char* initial) {
  // In the order of PenaltyKind.
  return {.key = "penalty",
          .label = "Penalty",
          .kind = Kind::kChoice,
          .initial = initial,
          .choices = {{"l1", "L1", Role::kL1}, {"l2", "L2", Role::kL2}, {"elastic", "Elastic net", Role::kElastic}}};
}

Parameter lambda_parameter(double initial, Range range) {
  return {.key = "lambda",
          .label = "Strength λ",
          .initial = initial,
          .range = range,
          .scale = Scale::kLogWithZero,
          .limit = 1e6};
}

Parameter mix_parameter() {
  return {.key = "mix",
          .label = "L1 share of elastic net",
          .initial = 0.5,
          .place = Place::kFolded,
          .range = {0, 1},
          .step = 0.01};
}

Parameter rate_parameter(double initial, double most) {
  return {.key = "rate", .label = "Dropout rate", .initial = initial, .range = {0, most}, .step = 0.01};
}

Parameter seed_parameter(int initial, std::vector<std::string> resets) {
  return {.key = "seed",
          .label = "Seed",
          .kind = Kind::kInteger,
          .initial = initial,
          .place = Place::kNowhere,
          .range = {0, UINT32_MAX},
          .resets = std::move(resets)};
}

Parameter step_parameter(int most) {
  return {.key = "step", .label = "Step", .kind = Kind::kInteger, .place = Place::kNowhere, .range = {0, 1.0 * most}};
}

Parameter points_parameter(Range x, Range y, int most) {
  return {.key = "points",
          .label = "Training points (x, y), in place of the seeded ones",
          .kind = Kind::kRows,
          .place = Place::kNowhere,
          .columns = {x, y},
          .most_rows = most};
}

Penalty penalty_of(const State& state) {
  return {static_cast<PenaltyKind>(state.choice("penalty")), state.number("lambda"), state.number("mix")};
}

Role role_of(PenaltyKind kind) {
  return kind == PenaltyKind::kL1 ? Role::kL1 : kind == PenaltyKind::kL2 ? Role::kL2 : Role::kElastic;
}

std::string name_of(PenaltyKind kind) {
  return kind == PenaltyKind::kL1 ? "L1" : kind == PenaltyKind::kL2 ? "L2" : "Elastic net";
}

std::string describe(const Penalty& penalty) { return name_of(penalty.kind) + " with λ = " + rounded(penalty.lambda); }

Axis lambda_axis(Range range) { return {.title = "Strength λ", .range = range, .scale = Scale::kLogWithZero}; }

Point snapped(Point point) {
  return {std::round(point.x * 1000) / 1000 + 0.0, std::round(point.y * 1000) / 1000 + 0.0};
}

Sheet sheet_of(const Points& points) { return {.columns = {"x", "y"}, .values = rows_of(points).numbers}; }

Vector inputs_of(const Points& points) { return coordinates(points, &Point::x); }

Vector targets_of(const Points& points) { return coordinates(points, &Point::y); }

}  // namespace reglab
