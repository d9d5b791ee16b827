#include "draw/theme.h"

#include <algorithm>
#include <cmath>

namespace reglab {
namespace {

struct Swatch {
  const char* name;
  std::uint32_t light;
  std::uint32_t dark;
};

// Roles that share a plot differ along the blue-yellow axis or in lightness, which red-green colour blindness spares.
// The signs are a dull red and blue, so that a network's many edges neither shout nor pass for L1 and L2.
constexpr std::array<Swatch, kRoleCount> kSwatches{{
    {"none", 0, 0},
    {"paper", 0xffffff, 0x1b1e24},
    {"wash", 0xf5f4f0, 0x252931},
    {"grid", 0xe7e5e0, 0x31363f},
    {"highlight", 0xffe566, 0x6b5d12},
    {"axis", 0x868a91, 0x7b828e},
    {"muted", 0x5f646d, 0xa6adb8},
    {"ink", 0x1e2229, 0xe9ebef},
    {"l1", 0xc2480a, 0xff9a57},
    {"l2", 0x1c64cf, 0x6fb0ff},
    {"elastic", 0x7b2d7f, 0xe6bdf2},
    {"dropout", 0xc0267a, 0xff86bf},
    {"augmentation", 0x4a7500, 0xa5d94a},
    {"train", 0x353c49, 0xdfe3ea},
    {"test", 0x087a6b, 0x3cc7b0},
    {"bias", 0xcb1d3a, 0xff6f75},
    {"variance", 0x9b2fc9, 0xd685ff},
    {"class-zero", 0x4b34a8, 0x9a8cff},
    {"class-one", 0x936800, 0xf0cf4b},
    {"positive", 0x8c2b2b, 0xf2b4aa},
    {"negative", 0x00739e, 0x8fd6ee},
}};

std::array<std::uint32_t, kRoleCount> column(std::uint32_t Swatch::* shade) {
  std::array<std::uint32_t, kRoleCount> colors{};
  for (int role = 0; role < kRoleCount; ++role) colors[role] = kSwatches[role].*shade;
  return colors;
}

double luminance(std::uint32_t color) {
  const auto linear = [color](int shift) {
    const double value = ((color >> shift) & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

}  // namespace

Theme Theme::light() { return Theme(column(&Swatch::light)); }

Theme Theme::dark() { return Theme(column(&Swatch::dark)); }

Theme Theme::forced(std::uint32_t paper, std::uint32_t ink) {
  Theme theme = luminance(paper) > luminance(ink) ? light() : dark();
  for (int index = 1; index < kRoleCount; ++index) {
    const auto role = static_cast<Role>(index);
    std::uint32_t& color = theme.colors_[index];
    if (role <= Role::kWash) color = paper;
    if (role >= Role::kAxis && (role <= Role::kInk || contrast(color, paper) < 4.5)) color = ink;
  }
  return theme;
}

const char* name_of(Role role) { return kSwatches[static_cast<int>(role)].name; }

double contrast(std::uint32_t a, std::uint32_t b) {
  return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

}  // namespace reglab
