#include "api/homework/goal.h"

#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "draw/numbers.h"
#include "figures/linear/own_table.h"
#include "formats/link.h"

namespace reglab {
namespace {

constexpr std::size_t kMostComparisons = 10;
/// Two numbers that agree to this share of their size differ only by rounding.
constexpr double kRounding = 1e-9;
constexpr auto kNone = std::string_view::npos;

/// Half a unit in the last place of a number as it is written. A bare 0 is exact.
double tolerance_of(std::string_view number) {
  if (parse_number(number) == 0 && number.find_first_of(".eE") == kNone) return 0;
  const std::size_t end = std::min(number.find_first_of("eE"), number.size());
  const std::size_t point = number.find('.');
  const double decimals = point == kNone ? 0 : static_cast<double>(end - point - 1);
  const double exponent = end < number.size() ? *parse_number(number.substr(end + 1)) : 0;
  return 0.5 * std::pow(10, exponent - decimals) * (1 + kRounding);
}

bool is_key(std::string_view text) { return !text.empty() && (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z'; }

Comparison read_comparison(std::string_view text) {
  const std::size_t sign = text.find_first_of("<>=");
  if (sign == kNone && parse_number(text)) {
    refuse("{q} in goal compares nothing. Commas part the comparisons, so write numbers as 0.25 and 140000", {text});
  }
  if (sign == kNone) refuse("{q} in goal has no <, > or =", {text});
  if (text.find_last_of("<>=") != sign) {
    refuse("{q} in goal has more than one sign. Use one of <, > and =, and put a comma between comparisons", {text});
  }
  std::string_view left = text.substr(0, sign);
  std::string_view right = text.substr(sign + 1);
  char relation = text[sign];
  for (const std::string_view side : {left, right}) {
    if (side.empty()) refuse("{q} in goal needs something on each side of its sign", {text});
    if (!is_key(side) && !parse_number(side))
      refuse("{q} in goal is neither a readout nor a number such as 0.25", {side});
  }
  if (!is_key(left)) {
    std::swap(left, right);
    relation = relation == '<' ? '>' : relation == '>' ? '<' : '=';
  }
  if (!is_key(left)) refuse("{q} in goal names no readout", {text});
  return {.key = std::string(left),
          .relation = relation,
          .other = std::string(right),
          .number = parse_number(right).value_or(NAN),
          .tolerance = is_key(right) ? 0 : tolerance_of(right)};
}

/// Its readouts, those that it keeps a place for, and then its parameters that are numbers.
std::vector<Readout> quantities(const Session& session) {
  std::vector<Readout> all = session.figure().readouts();
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!all[index].stands_for.empty()) all.push_back({all[index].stands_for, all[index].label, NAN});
  }
  for (const Parameter& parameter : session.definition().parameters) {
    if (!is_numeric(parameter)) continue;
    all.push_back({parameter.key, parameter.label, session.figure().shown(parameter.key, session.state()).number});
  }
  return all;
}

bool has_quantity(const Session& session, const std::string& key) {
  const std::vector<Readout> all = quantities(session);
  return std::ranges::find(all, key, &Readout::key) != all.end();
}

void check_key(const std::string& key, const Session& session) {
  if (has_quantity(session, key)) return;
  // Some readouts belong to one view of a figure, and its presets show every view.
  Session other(session.definition());
  for (const Preset& preset : session.definition().presets) {
    Notices unread;
    other.load(read_settings(session.definition(), preset.settings, unread), unread);
    if (has_quantity(other, key)) return;
  }
  std::string keys;
  for (const Readout& readout : session.figure().readouts()) keys += (keys.empty() ? "" : ", ") + readout.key;
  refuse("{q} in goal is not a readout of this figure. Its readouts are {}", {key, keys});
}

double other_side(const Comparison& comparison, const Session& session) {
  return std::isnan(comparison.number) ? quantity(session, comparison.other).value : comparison.number;
}

bool holds(const Comparison& comparison, double left, double right) {
  if (comparison.relation == '<') return left < right;
  if (comparison.relation == '>') return left > right;
  return std::abs(left - right) <= (std::isnan(comparison.number) ? kRounding * std::abs(right) : comparison.tolerance);
}

std::string sentence_for(const Comparison& comparison, bool met, const Session& session, const Visibility& shown) {
  const bool two = std::isnan(comparison.number);
  const Readout left = quantity(session, comparison.key);
  const Readout right = two ? quantity(session, comparison.other) : Readout{.value = comparison.number};
  for (const Readout* side : {&left, &right}) {
    if (std::isnan(side->value)) return fill("{q} has no value in this state.", {side->label});
  }
  if (!shown.shows(left.key) || !shown.shows(right.key)) {
    return fill(met ? "{q} meets the goal." : "{q} does not meet the goal.", {left.label});
  }
  // Enough digits that a near miss does not read as a hit.
  int digits = 3;
  while (digits < 12 && left.value != right.value && rounded(left.value, digits) == rounded(right.value, digits))
    ++digits;
  if (met && comparison.relation == '=') digits = 4;
  const bool large = Range{1e4, 1e9}.contains(std::abs(left.value)) && std::abs(left.value - right.value) >= 1;
  const std::string value = large ? count_text(left.value) : rounded(left.value, digits);
  const std::string aim = two ? fill("{q} ({})", {right.label, rounded(right.value, digits)}) : comparison.other;
  const char* const pattern =
      comparison.relation == '<'   ? (met ? "{q} is {}, which is below {}." : "{q} is {}, and must be below {}.")
      : comparison.relation == '>' ? (met ? "{q} is {}, which is above {}." : "{q} is {}, and must be above {}.")
                                   : (met ? "{q} is {}, as asked." : "{q} is {}, and must be {}.");
  return fill(pattern, {left.label, value, aim});
}

}  // namespace

Goal read_goal(std::string_view text) {
  std::string packed(text);
  std::erase(packed, ' ');
  Goal goal;
  for (const std::string_view part : split(packed, ',')) {
    if (!part.empty()) goal.push_back(read_comparison(part));
    if (goal.size() > kMostComparisons) refuse("goal can hold at most {} comparisons", {kMostComparisons});
  }
  if (goal.empty()) refuse("goal is empty. Write a comparison, such as testError<0.2");
  return goal;
}

void check_goal(const Goal& goal, const Session& session) {
  const bool takes_file = std::ranges::count(session.state().parameters(), "data", &Parameter::key) > 0;
  if (session.busy() || (takes_file && awaits_file(session.state()))) return;
  for (const Comparison& comparison : goal) {
    check_key(comparison.key, session);
    if (std::isnan(comparison.number)) check_key(comparison.other, session);
  }
}

Readout quantity(const Session& session, const std::string& key) {
  const std::vector<Readout> all = quantities(session);
  const auto found = std::ranges::find(all, key, &Readout::key);
  return found == all.end() ? Readout{key, key, NAN} : *found;
}

double shortfall(const Goal& goal, const Session& session) {
  double total = 0;
  for (const Comparison& comparison : goal) {
    const double left = quantity(session, comparison.key).value;
    const double right = other_side(comparison, session);
    if (holds(comparison, left, right)) continue;
    // From 0 to 1, whatever the units. A number that is missing is further off than any other.
    const double gap = std::abs(left - right);
    total += std::isfinite(gap) ? kRounding + gap / (gap + (right == 0 ? 1 : std::abs(right))) : 2;
  }
  return total;
}

std::string explain(const Goal& goal, const Session& session, const Visibility& shown) {
  const bool all_met = shortfall(goal, session) == 0;
  std::string text;
  for (const Comparison& comparison : goal) {
    if (holds(comparison, quantity(session, comparison.key).value, other_side(comparison, session)) != all_met)
      continue;
    text += (text.empty() ? "" : " ") + sentence_for(comparison, all_met, session, shown);
  }
  return text;
}

}  // namespace reglab
