#pragma once

#include <array>
#include <cstdint>

namespace reglab {

/// What a mark means. The theme turns it into a colour, so each idea keeps one colour in every figure and in the prose.
enum class Role : std::uint8_t {
  kNone,
  // Surfaces and faint rules. Nothing that carries meaning is drawn in these alone.
  kPaper,
  kWash,
  kGrid,
  /// Behind a reader's guess, like a highlighter pen.
  kHighlight,
  // At least 3:1 against the paper: axes, outlines of controls, reference lines.
  kAxis,
  // At least 4.5:1, so all of these can be text.
  kMuted,
  kInk,
  kL1,
  kL2,
  kElastic,
  kDropout,
  kAugmentation,
  kTrain,
  kTest,
  /// The two parts of a test error that a model can change.
  kBias,
  kVariance,
  kClassZero,
  kClassOne,
  /// The two signs of a weight.
  kPositive,
  kNegative,
};

inline constexpr int kRoleCount = static_cast<int>(Role::kNegative) + 1;

struct Color {
  Color(Role meaning = Role::kNone, double opacity = 1) : role(meaning), alpha(static_cast<float>(opacity)) {}
  [[nodiscard]] bool visible() const { return role != Role::kNone && alpha > 0; }
  Role role;
  float alpha;
};

/// 0xRRGGBB for each role.
class Theme {
 public:
  static Theme light();
  static Theme dark();
  /// For forced colours: the reader's own paper and ink, with the hues that suit that paper.
  static Theme forced(std::uint32_t paper, std::uint32_t ink);

  [[nodiscard]] std::uint32_t operator[](Role role) const { return colors_[static_cast<int>(role)]; }

 private:
  explicit Theme(const std::array<std::uint32_t, kRoleCount>& colors) : colors_(colors) {}
  std::array<std::uint32_t, kRoleCount> colors_;
};

/// The role's name in CSS, where it is the custom property --reglab-NAME.
const char* name_of(Role role);

/// The WCAG contrast ratio, from 1 to 21.
double contrast(std::uint32_t a, std::uint32_t b);

}  // namespace reglab
