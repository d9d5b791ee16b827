#include "draw/bars.h"

#include <cmath>

#include "draw/numbers.h"
#include "draw/plot.h"

namespace reglab {
namespace {

constexpr double kMostPitch = 96;

void draw_bar(Scene& scene, const Rect& track, const Bar& bar, const Range& range) {
  const auto x_of = [&](double value) {
    return track.x + track.width * (range.clamp(value) - range.low) / range.span();
  };
  const double zero = x_of(0);
  const auto reach = [&](double value) {
    return Rect{std::min(zero, x_of(value)), track.y, std::max(1.0, std::abs(x_of(value) - zero)), track.height};
  };
  if (bar.reference) scene.add(Box{reach(*bar.reference).inset(0, 0.5), {}, {Role::kAxis}, 2});
  if (bar.value != 0) scene.add(Box{reach(bar.value), bar.color, {}, 2});
  scene.line({zero, track.y - 2}, {zero, track.bottom() + 2}, {Role::kAxis});
  if (bar.value == 0)
    draw_symbol(scene, {zero, track.centre().y}, {bar.color, Symbol::kRing, track.height > 11 ? 5.0 : 3.5});
}

}  // namespace

void weight_bars(Scene& scene, Rect area, const std::vector<Bar>& bars, const BarOptions& options) {
  if (!bars.empty() && bars[0].reference) {
    const std::vector<KeyEntry> key{{"no penalty", {Role::kAxis, Symbol::kOutline}}};
    draw_key(scene, {area.right() - key_width(key), area.y + 9}, key);
  }
  draw_title(scene, area, options.title);
  const double pitch = std::min(kMostPitch, std::floor(area.height / std::max<std::size_t>(1, bars.size())));
  area.take_top(std::floor((area.height - pitch * bars.size()) / 3));
  const bool roomy = pitch >= 40;
  double label_width = 0;
  for (const Bar& bar : bars) label_width = std::max(label_width, text_width(bar.label, kSmallFont));
  label_width = std::min(label_width, kBarLabelShare * area.width);

  for (const Bar& bar : bars) {
    Rect row = area.take_top(pitch);
    const bool shown = scene.shows(bar.readout);
    const bool zero = shown && bar.value == 0;
    const double thickness = std::max(14.0, std::floor(0.32 * pitch));
    if (roomy) row.take_top(std::max(0.0, (pitch - thickness - 34) / 2));
    const Rect words = roomy ? row.take_top(22) : row;
    const Font font = roomy ? kBodyFont : kSmallFont;
    scene.text(shortened(bar.label, font, roomy ? row.width - 70 : label_width), {words.x, words.centre().y},
               {font, zero && !roomy ? Role::kMuted : Role::kInk});
    const std::string value = !shown ? "?" : bar.text.empty() ? weight_text(bar.value, options.decimals) : bar.text;
    scene.text(zero ? "exactly 0" : value, {words.right(), words.centre().y},
               {{roomy ? 15.0 : 13, zero && !roomy ? Weight::kRegular : Weight::kBold},
                zero ? bar.color.role : Role::kInk,
                Align::kRight});
    if (!roomy) {
      row.take_left(label_width + 10);
      row.take_right(bar.text.empty() ? 64 : 84);
    }
    const Rect track =
        roomy ? Rect{row.x, row.y + 2, row.width, thickness} : row.inset(0, (pitch - std::min(14.0, pitch - 7)) / 2);
    scene.add(Box{track, Role::kWash, {}, 3});
    if (!shown) continue;
    draw_bar(scene, track, bar, options.range);
    if (scene.pointer && track.inset(0, -4).contains(*scene.pointer)) {
      std::vector<TooltipRow> rows{{bar.name.empty() ? bar.label : bar.name,
                                    zero               ? "exactly 0"
                                    : bar.text.empty() ? rounded(bar.value, 5)
                                                       : value,
                                    bar.color}};
      if (bar.reference) rows.push_back({"with no penalty", rounded(*bar.reference, 5), Role::kMuted});
      scene.tooltip(*scene.pointer, std::move(rows));
    }
  }
}

}  // namespace reglab
