#include "figures/linear/study_view.h"

#include <cmath>
#include <utility>

#include "core/base/wording.h"
#include "draw/bars.h"
#include "draw/numbers.h"
#include "draw/path_plot.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr std::size_t kMostTraces = 40;
constexpr std::size_t kMostLabels = 7;
constexpr double kLeastPitch = 19;
constexpr double kMostPitch = 39;
/// Errors that span this factor get a logarithmic axis.
constexpr double kLogarithmicFrom = 40;
/// The room for a name on a hover card.
constexpr double kCardName = 180;

/// With this share of it as room at each end; or `otherwise`, if it is all one value.
Range padded(Range range, double share, Range otherwise) {
  const double room = share * range.span();
  return room > 1e-9 * std::abs(range.high) ? Range{range.low - room, range.high + room} : otherwise;
}

/// The positions of the `count` largest sizes above 0, largest first.
std::vector<Index> largest(std::vector<double> sizes, std::size_t count) {
  std::vector<Index> found;
  while (found.size() < count) {
    const auto top = std::ranges::max_element(sizes);
    if (!(*top > 0)) break;
    found.push_back(top - sizes.begin());
    *top = 0;
  }
  return found;
}

std::vector<std::string> on_one_line(std::vector<std::string> names) {
  for (std::string& name : names) std::ranges::replace_if(name, [](unsigned char byte) { return byte < ' '; }, ' ');
  return names;
}

}  // namespace

StudyView::StudyView(Study given, PenaltyKind kind)
    : study(std::move(given)), role_(role_of(kind)), names_(on_one_line(study.split->plan.features)) {
  const Path& path = study.path;
  std::vector<double> sizes(study.split->x.cols());
  const double* const scales = study.split->solver->problem().scales().data();
  for (const LinearModel& model : path.models) {
    const double* weight = model.weights.data();
    for (std::size_t feature = 0; feature < sizes.size(); ++feature) {
      sizes[feature] += std::abs(weight[feature]) * scales[feature];
    }
  }
  Range reach{0, 0};
  for (const Index feature : largest(sizes, kMostTraces)) {
    Points points;
    for (std::size_t index = 0; index < path.lambdas.size(); ++index) {
      const double weight = standardized(path.models[index], feature);
      points.push_back({path.lambdas[index], weight});
      reach = {std::min(reach.low, weight), std::max(reach.high, weight)};
    }
    if (reaches_zero()) points.push_back({0, standardized(study.unpenalized.model, feature)});
    std::ranges::reverse(points);
    traces_.push_back({feature, std::move(points)});
  }
  weights_ = padded(reach, 0.14, {-1, 1});

  reach = {INFINITY, 0};
  for (const Point point : curve_.low) reach.low = std::min(reach.low, point.y);
  for (const Point point : curve_.high) reach.high = std::max(reach.high, point.y);
  // Overfitting can be worse than predicting the mean by any factor, which would flatten the part that matters.
  reach.high = std::min(reach.high, 2 * curve_.high.front().y);
  errors_.range = padded(reach, 0.06, {0, std::max(1.0, 2 * reach.high)});
  errors_.range.low = std::max(0.0, errors_.range.low);
  if (const double least = curve_.mean[curve_.best].y; reach.high > kLogarithmicFrom * least) {
    errors_ = {.range = {std::max(least / 2, reach.high * 1e-12), 1.5 * reach.high}, .scale = Scale::kLog};
  }
}

double StudyView::standardized(const LinearModel& model, Index feature) const {
  const Problem& problem = study.split->solver->problem();
  const double weight = model.weights[feature];
  const double unit = classifies() ? 1 : problem.target_deviation();
  return weight == 0 ? 0 : weight * problem.scales()[feature] / unit;
}

std::string StudyView::path_label(Index feature, Rect area) const {
  return names_.label(feature, kPathLabelFont, std::max(72.0, 0.22 * area.width));
}

std::string StudyView::validation_title(const Scene& scene) const {
  const CrossValidation& validation = study.validation;
  const char* pattern = "{}-fold cross-validation";
  if (!scene.shows("bestLambda")) return fill(pattern, {study.folds});
  if (study.no_penalty_does_as_well()) pattern = "{}-fold CV: as good with no penalty";
  if (validation.lambdas[validation.best] == 0) pattern = "{}-fold CV: best with no penalty";
  return fill(pattern, {study.folds});
}

Axis StudyView::axis() const {
  Axis across = lambda_axis(lambdas());
  if (!reaches_zero()) across.scale = Scale::kLog;
  return across;
}

double StudyView::margin(Rect area) const {
  double width = 28;
  for (std::size_t rank = 0; rank < std::min(kMostLabels, traces_.size()); ++rank) {
    width = std::max(width, text_width(path_label(traces_[rank].feature, area), kLabelFont));
  }
  for (const Tick& tick : errors_.ticks(6)) width = std::max(width, text_width(tick.text, kSmallFont));
  return std::ceil(width) + 12;
}

void StudyView::draw_paths(Scene& scene, Rect area, double lambda, const LinearModel& model) const {
  const bool all = traces_.size() < kMostTraces || std::cmp_equal(model.weights.size(), kMostTraces);
  Axis across = axis();
  if (!scene.visibility.hides("validation")) across.title.clear();
  const std::size_t labelled = scene.narrow() ? kMostLabels - 2 : kMostLabels;
  std::vector<NamedPath> paths;
  for (const auto& [feature, points] : traces_) {
    const bool kept = model.weights[feature] != 0;
    const bool named = paths.size() < labelled;
    paths.push_back({points,
                     {.color = kept ? Color{role_, named ? 1 : 0.5} : Color{Role::kAxis, named ? 1 : 0.6},
                      .width = named && kept ? 2 : 1.2,
                      .label = named ? path_label(feature, area) : "",
                      .name = scene.pointer ? names_.label(feature, kLabelFont, kCardName) : ""}});
  }
  Plot plot = path_plot(
      scene, area,
      {.title = all ? "The weights as λ grows" : fill("The {} largest weights as λ grows", {kMostTraces}),
       .x = across,
       .y = {classifies() ? "Log-odds for one SD of the feature" : "Standardised weight, in SDs of the target",
             weights_},
       .gutter = margin(area),
       .x_name = "λ"},
      paths);
  plot.cursor(lambda);
  for (const Trace& trace : traces_) {
    const double weight = standardized(model, trace.feature);
    if (weight != 0) plot.marker({lambda, weight}, {role_, Symbol::kDot, traces_.size() > 12 ? 2.2 : 3});
  }
  plot.finish();
}

void StudyView::draw_validation(Scene& scene, Rect area, double lambda) const {
  Axis across = axis();
  across.measures = "lambda bestLambda oneStandardErrorLambda";
  const bool marked = scene.visibility.shows_all({"bestLambda", "oneStandardErrorLambda"});
  Plot plot(scene, area,
            {.title = validation_title(scene),
             .x = across,
             .y = {classifies() ? "Log-loss ± 1 SE" : "Error ± 1 SE", errors_.range, errors_.scale},
             .key = marked ? ValidationCurve::key() : std::vector<KeyEntry>(),
             .gutter = kPathTickMargin,
             .margin = margin(area),
             .x_name = "λ"});
  plot.cursor(lambda);
  curve_.draw(plot, {.color = Role::kTest, .name = "Cross-validation error", .readout = "validationError"});
  if (marked) curve_.mark_choices(plot);
  plot.finish();
}

void StudyView::draw_weights(Scene& scene, Rect area, const LinearModel& model) const {
  const Index count = model.weights.size();
  std::vector<double> sizes(count);
  for (Index feature = 0; feature < count; ++feature) sizes[feature] = std::abs(standardized(model, feature));
  const Index zeros = std::ranges::count(sizes, 0.0);
  const auto& classes = study.split->plan.classes;
  const auto aim = on_one_line({study.split->target, classes ? classes->positive.name : ""});
  draw_title(scene, area,
             classes ? shortened(fill("Weights towards {} = {}", {aim[0], aim[1]}), kTitleFont, area.width)
                     : "The features at this λ");
  scene.text("Bars standardised; numbers in the table’s units", {area.x, area.take_top(22).y + 7},
             {kSmallFont, Role::kMuted});

  // While all of them fit they keep the table's order, so that nothing jumps as λ moves.
  const auto room = static_cast<Index>(area.height / kLeastPitch);
  std::vector<Index> shown;
  if (count > room) shown = largest(sizes, room - 1);
  for (Index feature = 0; count <= room && feature < count; ++feature) shown.push_back(feature);
  std::vector<Bar> bars;
  bars.reserve(shown.size());
  for (const Index feature : shown) {
    const double weight = model.weights[feature];
    const bool plain = std::abs(weight) >= 1e-4 && std::abs(weight) < 1e5;
    bars.push_back({.label = names_.label(feature, kSmallFont, kBarLabelShare * area.width),
                    .value = standardized(model, feature),
                    .color = role_,
                    .text = rounded(weight, plain ? 4 : 3),
                    .name = names_.label(feature, kLabelFont, kCardName)});
  }
  const double pitch = std::min(kMostPitch, std::floor(area.height / static_cast<double>(std::min(count, room))));
  weight_bars(scene, area.take_top(pitch * static_cast<double>(bars.size())), bars, {.range = weights_});
  if (count <= room || !scene.shows("selected")) return;
  const Index smaller = count - std::ssize(bars) - zeros;
  const std::string rest = zeros == 0     ? fill("Not shown: {} smaller", {smaller})
                           : smaller == 0 ? fill("Not shown: {} at exactly 0", {zeros})
                                          : fill("Not shown: {} smaller, and {} at exactly 0", {smaller, zeros});
  scene.text(rest, {area.x, area.y + pitch / 2}, {kSmallFont, Role::kMuted});
}

}  // namespace reglab
