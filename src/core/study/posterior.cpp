#include "core/study/posterior.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/random.h"

namespace reglab {
namespace {

/// A density is cut off where it has fallen to this fraction of its peak.
constexpr double kNegligible = 1e-11;
/// An integral needs one rule for each smooth stretch. Drawing interpolates between the nodes, and so needs more.
constexpr int kRulesForDrawing = 4;

/// Quadrature for a density with one hump near `peak` and perhaps a kink at 0: each node's weight is its mass. The
/// nodes are in rising order.
std::vector<Node> masses_of(const std::function<double(double)>& density, double peak, int rules) {
  const double least = kNegligible * density(peak);
  const auto end = [&](double reach) {
    while (density(peak + reach) > least) reach *= 1.5;
    return peak + reach;
  };
  const double low = end(-0.05);
  const double high = end(0.05);
  const double kink = std::clamp(0.0, low, high);
  std::vector<Node> masses;
  double from = low;
  for (const double to : {std::min(kink, peak), std::max(kink, peak), high}) {
    if (to == from) continue;
    const double width = (to - from) / rules;
    for (int rule = 1; rule <= rules; ++rule) {
      for (const Node node : quadrature()) {
        const double x = from + width * (rule - node.x);
        masses.push_back({x, width * node.weight * density(x)});
      }
    }
    from = to;
  }
  return masses;
}

double total_of(const std::vector<Node>& masses) {
  double total = 0;
  for (const Node node : masses) total += node.weight;
  return total;
}

double moment_of(const std::vector<Node>& masses) {
  double moment = 0;
  for (const Node node : masses) moment += node.weight * node.x;
  return moment;
}

/// The x below which this fraction of the mass lies, taking half of each node's to be on either side of it.
double quantile_of(const std::vector<Node>& masses, double fraction) {
  double left = std::max(0.0, fraction * total_of(masses) - masses[0].weight / 2);
  for (std::size_t index = 1; index < masses.size(); ++index) {
    const double between = (masses[index - 1].weight + masses[index].weight) / 2;
    if (left < between) return std::lerp(masses[index - 1].x, masses[index].x, left / between);
    left -= between;
  }
  return masses.back().x;
}

}  // namespace

Posterior::Posterior(const BendProblem& problem, const Prior& prior)
    : problem_(problem),
      noise_(prior.noise),
      scale_(std::max<Index>(1, problem.rows()) / (2 * noise_ * noise_)),
      penalty_{prior.kind, 1 / (scale_ * prior.width * (prior.kind == PenaltyKind::kL1 ? 1 : 2 * prior.width))},
      mode_(problem.best(penalty_)),
      second_masses_(masses_of([&](double w2) { return total_of(masses_given(w2, 1)); }, mode_[1], kRulesForDrawing)) {
  const double total = total_of(second_masses_);
  mean_[1] = moment_of(second_masses_) / total;
  for (const auto [w2, mass] : second_masses_) {
    if (mass == 0) continue;
    const std::vector<Node> firsts = masses_given(w2, 1);
    mean_[0] += mass / total * moment_of(firsts) / total_of(firsts);
  }
}

std::vector<Node> Posterior::masses_given(double w2, int rules) const {
  const double least = problem_.loss(mode_, penalty_);
  return masses_of([&](double w1) { return std::exp(scale_ * (least - problem_.loss({w1, w2}, penalty_))); },
                   problem_.best_along(0, {0, w2}, penalty_)[0], rules);
}

LinearModel Posterior::draw(std::uint32_t seed, int index) const {
  Random random(seed, Stream::kWeights, index);
  const double w2 = quantile_of(second_masses_, random.uniform());
  LinearModel model = problem_.model({quantile_of(masses_given(w2, kRulesForDrawing), random.uniform()), w2});
  if (problem_.rows() > 0) model.intercept += random.normal() * noise_ / std::sqrt(problem_.rows());
  return model;
}

}  // namespace reglab
