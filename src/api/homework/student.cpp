#include "api/homework/student.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/base/wording.h"

namespace reglab {
namespace {

constexpr std::size_t kLongestId = 100;

struct CodeRange {
  int first;
  int last;
  /// What is added to a character to fold it.
  int shift = 0;

  [[nodiscard]] bool holds(int code) const { return code >= first && code <= last; }
};

/// Spaces of every width, and the invisible marks that come along when an ID is copied.
constexpr auto kSpaces = std::to_array<CodeRange>(
    {{0, 0x20}, {0xA0, 0xA0}, {0x2000, 0x200F}, {0x2028, 0x202F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}});

/// In turn: the wide forms that East Asian keyboards type; then Latin, Greek and Cyrillic capitals.
constexpr auto kFolds = std::to_array<CodeRange>({{0xFF01, 0xFF5E, -0xFEE0},
                                                  {'A', 'Z', 32},
                                                  {0xC0, 0xD6, 32},
                                                  {0xD8, 0xDE, 32},
                                                  {0x391, 0x3A9, 32},
                                                  {0x400, 0x40F, 80},
                                                  {0x410, 0x42F, 32}});

std::string plain_form(std::string_view id) {
  std::string plain;
  for (std::size_t start = 0, end = 0; start < id.size(); start = end) {
    // One character of UTF-8. Those of four bytes are in no range above, so they need not be read.
    const int lead = static_cast<unsigned char>(id[end++]);
    int code = lead < 0xC0 ? lead : lead & (lead < 0xE0 ? 0x1F : 0x0F);
    for (; end < id.size() && end < start + 3 && (id[end] & 0xC0) == 0x80; ++end) code = code << 6 | (id[end] & 0x3F);
    if (lead >= 0xF0 || (lead >= 0x80 && lead < 0xC0)) code = -1;

    if (std::ranges::any_of(kSpaces, [&](const CodeRange& range) { return range.holds(code); })) continue;
    int folded = code;
    for (const CodeRange& range : kFolds) folded += range.holds(folded) ? range.shift : 0;
    if (folded == code) {
      plain += id.substr(start, end - start);
    } else if (folded < 0x80) {
      plain += static_cast<char>(folded);
    } else {
      plain += {static_cast<char>(0xC0 | folded >> 6), static_cast<char>(0x80 | (folded & 0x3F))};
    }
  }
  return plain;
}

}  // namespace

bool names_student(std::string_view id) { return !plain_form(id).empty(); }

std::uint32_t seed_of_student(std::string_view id) {
  const std::string plain = plain_form(id);
  if (plain.empty()) refuse("A student ID cannot be empty");
  if (plain.size() > kLongestId)
    refuse("A student ID can be at most {} bytes long, and {q} is longer", {kLongestId, id});
  std::uint32_t hash = 2166136261U;
  for (const char byte : plain) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  return hash;
}

}  // namespace reglab
