#include "support/leaks.h"

#include <cmath>
#include <map>
#include <set>

#include "controls/view.h"
#include "core/base/text.h"
#include "formats/regression_code.h"
#include "model/layers.h"

namespace reglab {
namespace {

constexpr double kWidth = 1000;
/// Pointer positions. Drawing is ten times slower under the native build's sanitizers.
#ifdef __EMSCRIPTEN__
constexpr int kColumns = 12;
#else
constexpr int kColumns = 3;
#endif
constexpr int kRows = 4;
constexpr std::size_t kMostMarkers = 2 * kColumns;

/// A number that a reader is given.
struct Mention {
  /// The words round it, with # for every number.
  std::string place;
  double value;
  /// Half of its last digit.
  double precision;

  [[nodiscard]] bool gives(double truth) const { return std::abs(value - truth) <= precision * (1 + 1e-9); }
};

using Mentions = std::vector<Mention>;

bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Adds the numbers in `text` that have at least two significant digits.
void read(Mentions& mentions, const std::string& where, const std::string& text) {
  const std::size_t first = mentions.size();
  std::string words;
  for (std::size_t at = 0; at < text.size();) {
    if (!is_digit(text[at])) {
      words += text[at++];
      continue;
    }
    std::string digits;
    for (; is_digit(text[at]) || ((text[at] == '.' || text[at] == ',') && is_digit(text[at + 1])); ++at) {
      if (text[at] != ',') digits += text[at];
    }
    const bool negative = words.ends_with("−");
    if (negative) words.resize(words.size() - std::string_view("−").size());
    words += '#';
    const std::size_t point = digits.find('.');
    const double unit = (text[at] == '%' ? 0.01 : 1) * (negative ? -1 : 1);
    const double last_digit = point == std::string::npos ? 1 : std::pow(10, 1.0 + point - digits.size());
    const double size = parse_number(digits).value_or(0);
    if (size > 9.5 * last_digit) mentions.push_back({"", size * unit, std::abs(last_digit * unit) / 2});
  }
  const std::string place = where + ": " + words;
  for (std::size_t index = first; index < mentions.size(); ++index) mentions[index].place = place;
}

std::vector<Text> texts_of(const Scene& scene) {
  std::vector<Text> texts;
  for (const Mark& mark : scene.marks) {
    if (const auto* text = std::get_if<Text>(&mark)) texts.push_back(*text);
  }
  return texts;
}

/// As an axis's tick is, and the label of the tooltip's row that says where the pointer is on that axis.
bool is_on_an_axis(const Text& text) {
  return text.style.color.role == Role::kMuted && text.style.font.weight == Weight::kRegular;
}

/// All but the tooltips.
Mentions mentions_in(const Session& session, const ViewOptions& options) {
  const Figure& figure = session.figure();
  const Scene scene = compose_picture(session, options);
  Mentions mentions;
  for (const Text& text : texts_of(scene)) {
    const bool tick = is_on_an_axis(text) && text.text.find(' ') == std::string::npos;
    if (!tick) read(mentions, "in the drawing", text.text);
  }
  for (const Statement& statement : figure.statements()) {
    if (scene.visibility.shows_all(statement.reveals)) read(mentions, "in a statement", statement.text);
  }
  for (const Formula& formula : objective_of(figure)) {
    if (scene.visibility.shows_all(formula.reveals)) read(mentions, "in a formula", formula.text);
  }
  const Sheet sheet = plotted_of(figure, scene.visibility);
  for (std::size_t row = 0; row < std::min<std::size_t>(sheet.rows(), 120); ++row) {
    std::size_t column = sheet.columns.size() - sheet.width();
    for (const double value : sheet.row(row)) {
      // The first column only says which row this is.
      if (column > 0 && value != 0) {
        mentions.push_back({"in the column " + sheet.columns[column], value, 1e-6 * std::abs(value)});
      }
      ++column;
    }
  }
  return mentions;
}

/// A tooltip's texts come after the scene's usual ones: a label, and then a value, for each row.
Mentions mentions_under(const Session& session, const ViewOptions& options, Point pointer, std::size_t usual_texts) {
  const Scene scene = compose(session, options, {.pointer = pointer}).scene;
  const std::vector<Text> texts = texts_of(scene);
  Mentions mentions;
  const bool says_where = texts.size() > usual_texts && is_on_an_axis(texts[usual_texts]);
  for (std::size_t index = usual_texts + (says_where ? 2 : 0); index < texts.size(); ++index) {
    read(mentions, "in a tooltip, after " + texts[index - 1].text, texts[index].text);
  }
  // A map may say where the pointer is, whatever lies there.
  for (const Surface& surface : scene.surfaces) {
    const Point at = surface.frame.value(pointer);
    std::erase_if(mentions, [&](const Mention& mention) { return mention.gives(at.x) || mention.gives(at.y); });
  }
  return mentions;
}

/// A grid over the drawing, and the last markers drawn, which stand on the present values.
Points pointers_over(const Scene& scene, double height) {
  Points pointers;
  for (const Mark& mark : scene.marks) {
    const auto* circle = std::get_if<Circle>(&mark);
    if (circle && circle->radius > 3 && circle->centre.y < height) pointers.push_back(circle->centre);
  }
  if (pointers.size() > kMostMarkers) pointers.erase(pointers.begin(), pointers.end() - kMostMarkers);
  for (int column = 0; column < kColumns; ++column) {
    // Each column's rows are a little lower than the last's, so that a thin bar is not missed by them all.
    for (int row = 0; row < kRows; ++row) {
      pointers.push_back({kWidth * (column + 0.5) / kColumns, height * (row + (column % 4 + 0.5) / 4) / kRows});
    }
  }
  return pointers;
}

bool is_something_else(const Mention& mention, const Session& session, const std::vector<Readout>& readouts,
                       const std::string& key) {
  return std::ranges::any_of(readouts,
                             [&](const Readout& other) { return other.key != key && mention.gives(other.value); }) ||
         std::ranges::any_of(session.definition().parameters, [&](const Parameter& parameter) {
           return mention.gives(session.state()[parameter.key].number);
         });
}

}  // namespace

std::vector<std::string> leaks_in(const std::vector<Session>& sessions) {
  std::map<std::string, std::set<double>> values_by_place;
  for (const Session& session : sessions) {
    const std::vector<Readout> readouts = session.figure().readouts();
    // Hovering everywhere is slow, so it is done once, and again only where a readout's number came up.
    const Scene whole = compose(session, {.width = kWidth}).scene;
    const std::size_t whole_texts = texts_of(whole).size();
    std::vector<std::pair<Point, Mentions>> tooltips;
    for (const Point pointer : pointers_over(whole, session.definition().height.wide + 20)) {
      tooltips.emplace_back(pointer, mentions_under(session, {.width = kWidth}, pointer, whole_texts));
    }
    for (const Readout& readout : readouts) {
      const auto gives_it = [&](const Mention& mention) { return mention.gives(readout.value); };
      const ViewOptions veiled{.width = kWidth, .veiled = {readout.key}};
      Mentions mentions = mentions_in(session, veiled);
      for (Mention& mention : mentions_in(session, {.width = kWidth, .hidden = {readout.key}})) {
        mentions.push_back(std::move(mention));
      }
      for (const auto& [pointer, usual] : tooltips) {
        if (std::ranges::none_of(usual, gives_it)) continue;
        const std::size_t texts = texts_of(compose(session, veiled).scene).size();
        for (Mention& mention : mentions_under(session, veiled, pointer, texts)) mentions.push_back(std::move(mention));
      }
      for (const Mention& mention : mentions) {
        if (!gives_it(mention) || is_something_else(mention, session, readouts, readout.key)) continue;
        values_by_place[readout.key + ", " + mention.place].insert(readout.value);
      }
    }
  }
  std::vector<std::string> leaks;
  for (const auto& [place, values] : values_by_place) {
    if (values.size() > 1) leaks.push_back(place);
  }
  return leaks;
}

}  // namespace reglab
