#include "draw/png.h"

#include <cmath>

namespace reglab {
namespace {

std::string big_endian(std::uint32_t value, int bytes = 4) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  std::uint32_t crc = ~0U;
  for (const char byte : body) {
    crc ^= static_cast<std::uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0xedb88320 * (crc & 1));
  }
  return big_endian(data.size()) + body + big_endian(~crc);
}

/// A zlib stream of stored blocks (RFC 1950 and 1951).
std::string stored(const std::string& data) {
  constexpr std::size_t kBlock = 0xffff;
  std::string stream = "\x78\x01";
  for (std::size_t start = 0; start < data.size(); start += kBlock) {
    const std::size_t length = std::min(kBlock, data.size() - start);
    stream += static_cast<char>(start + length == data.size());
    for (const std::size_t byte : {length, length >> 8, ~length, ~length >> 8}) stream += static_cast<char>(byte);
    stream.append(data, start, length);
  }
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const char byte : data) {
    low = (low + static_cast<std::uint8_t>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  return stream + big_endian(high << 16 | low);
}

}  // namespace

std::string to_png(const Field& field, const Theme& theme) {
  constexpr int kLevels = 127;
  std::string palette;
  std::string opacities;
  for (int level = -kLevels; level <= kLevels; ++level) {
    const Color color = level < 0 ? field.negative : field.positive;
    palette += big_endian(theme[color.role], 3);
    opacities += static_cast<char>(color.visible() ? std::lround(255.0 * color.alpha * std::abs(level) / kLevels) : 0);
  }
  std::string pixels;
  for (std::size_t index = 0; index < field.values.size(); ++index) {
    if (index % field.columns == 0) pixels += '\0';  // Each row starts with its filter: none.
    pixels += static_cast<char>(kLevels + std::lround(kLevels * std::fmin(std::fmax(field.values[index], -1), 1)));
  }
  const std::string header = big_endian(field.columns) + big_endian(field.rows()) + std::string("\x08\x03\0\0\0", 5);
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunk("PLTE", palette) + chunk("tRNS", opacities) +
         chunk("IDAT", stored(pixels)) + chunk("IEND", "");
}

}  // namespace reglab
