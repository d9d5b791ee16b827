#include "figures/shared/common.h"

#include <utility>

namespace reglab {

Parameter choice_parameter(const char* key, const char* label, Place place, const std::vector<Choice>& choices) {
  return {
      .key = key, .label = label, .kind = Kind::kChoice, .initial = choices[0].key, .place = place, .choices = choices};
}

Parameter count_parameter(const char* key, const char* label, int initial, Range range,
                          std::vector<std::string> resets) {
  return {.key = key,
          .label = label,
          .kind = Kind::kInteger,
          .initial = initial,
          .place = Place::kFolded,
          .range = range,
          .resets = std::move(resets)};
}

Parameter sample_size_parameter(int initial, Range range, std::vector<std::string> resets) {
  return count_parameter("count", "Training points", initial, range, std::move(resets));
}

Parameter noise_parameter(double initial, double most, double step, std::vector<std::string> resets) {
  return {.key = "noise",
          .label = "Noise",
          .initial = initial,
          .place = Place::kFolded,
          .range = {0, most},
          .step = step,
          .resets = std::move(resets)};
}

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

bool enabled_under(PenaltyKind kind, std::string_view key) { return key != "mix" || kind == PenaltyKind::kElastic; }

Role tint_under(PenaltyKind kind, std::string_view key) {
  return key == "lambda" || key == "mix" ? role_of(kind) : Role::kInk;
}

std::string name_of(PenaltyKind kind) {
  return kind == PenaltyKind::kL1 ? "L1" : kind == PenaltyKind::kL2 ? "L2" : "Elastic net";
}

Axis lambda_axis(Range range) {
  return {.title = "Strength λ", .range = range, .scale = Scale::kLogWithZero, .measures = "lambda"};
}

}  // namespace reglab
