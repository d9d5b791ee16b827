#include "core/linear/solver.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/wording.h"
#include "core/linear/dispatcher.h"
#include "core/linear/lambda_range.h"
#include "core/logistic/search.h"

namespace reglab {
namespace {

using Use = linear::Dispatcher::Use;

/// The lasso's knots must be certified down to this share of the first.
constexpr double kCertifiedKnots = 1e-12;

bool is_logistic(const Problem& problem) { return problem.family() == Family::kBinomial; }

}  // namespace

void PathOptions::validate(Index columns) const {
  Penalty{.mix = mix}.validate();
  const Index limit = std::min(kMaxLambdas, Samples::kMaxCells / columns);
  if (std::ssize(lambdas) > limit) {
    refuse("lambdas has {} values; the limit for {} columns is {}",
           {std::to_string(lambdas.size()), std::to_string(columns), std::to_string(limit)});
  }
  for (std::size_t i = 0; i < lambdas.size(); ++i) {
    if (std::isfinite(lambdas[i]) && lambdas[i] >= 0) continue;
    refuse("lambdas[{}] must be finite and at least 0, not {}", {std::to_string(i), lambdas[i]});
  }
}

Solver::Solver(Problem problem) : dispatcher_(std::make_shared<linear::Dispatcher>(std::move(problem))) {}

const Problem& Solver::problem() const { return dispatcher_->problem(); }

Job<LinearModel> Solver::start_fit(Penalty penalty) const {
  penalty.validate();
  if (is_logistic(problem())) {
    logistic::Search search(problem(), penalty.l1_share(), logistic::Search::kFitTolerance);
    co_return co_await search.descend_to(penalty.lambda).until(1);
  }
  std::optional<linear::ElasticNet> search;
  co_return co_await dispatcher_->solve(penalty, Use::kOneOfMany, search).until(1);
}

Job<Path> Solver::start_path(PathOptions options) const {
  options.validate(problem().columns());
  const Penalty penalty{.kind = options.kind, .mix = options.mix};
  Path path{.lambdas = std::move(options.lambdas)};
  const double start = path.lambdas.empty() ? 0.5 : 0;
  if (path.lambdas.empty()) path.lambdas = co_await start_default_lambdas(penalty).until(start);

  const Index count = std::ssize(path.lambdas);
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto larger = [&](Index a, Index b) { return path.lambdas[a] > path.lambdas[b]; };
  std::ranges::make_heap(order, larger);
  std::ranges::sort_heap(order, larger);

  path.models.resize(count);
  const auto weakest = std::ranges::find_if(order.rbegin(), order.rend(), [&](Index i) { return path.lambdas[i] > 0; });
  if (!is_logistic(problem()) && weakest != order.rend()) {
    dispatcher_->expect({penalty.kind, path.lambdas[*weakest], penalty.mix});
  }
  Descent descent(*this, penalty);
  for (Index i = 0; i < count; ++i) {
    path.models[order[i]] =
        co_await descent.start_next(path.lambdas[order[i]]).until(start + (1 - start) * (i + 1) / count);
  }
  co_return path;
}

Job<std::span<const Knot>> Solver::start_knots(double least) const {
  if (is_logistic(problem())) co_return {};
  linear::Homotopy& lasso = dispatcher_->lasso();
  co_await lasso.extend_to(least / 2).until(1);
  const double lowest = std::max(least / 2, kCertifiedKnots * problem().system().emptying_threshold());
  if (!lasso.at(lowest)) linear::refuse_uncertified(2 * lowest);
  const std::vector<Knot>& knots = lasso.knots();
  co_return {knots.begin(), std::ranges::find_if(knots, [&](const Knot& knot) { return knot.lambda <= least; })};
}

Job<LambdaRange> Solver::start_lambda_range(Penalty penalty) const {
  penalty.validate();
  const double mix = penalty.l1_share();
  if (is_logistic(problem())) co_return linear::logistic_lambda_range(problem(), mix);
  const linear::Ridge& ridge = *co_await dispatcher_->ridge().until(mix == 0 ? 1 : 0.4);
  std::span<const Knot> knots;
  if (mix == 1 || (mix > 0 && fits_anything(problem(), ridge))) knots = co_await start_knots().until(1);
  co_return lambda_range(problem(), mix, ridge, knots);
}

Job<std::vector<double>> Solver::start_default_lambdas(Penalty penalty) const {
  const LambdaRange range = co_await start_lambda_range(penalty).until(1);
  if (is_logistic(problem())) co_return geometric_grid(range.first, range.last, PathOptions::kDefaultLambdas);
  std::vector<double> lambdas = geometric_grid(range.first, range.last, PathOptions::kDefaultLambdas - 1);
  lambdas.push_back(0);
  co_return lambdas;
}

double Solver::degrees_of_freedom(const Penalty& penalty, const LinearModel& model) const {
  // The lasso's are a count of its weights, whatever the family.
  if (is_logistic(problem()) && (penalty.l1_share() < 1 || penalty.lambda == 0)) {
    return logistic::Search(problem(), penalty.l1_share(), 0).degrees_of_freedom(penalty.lambda, model);
  }
  return dispatcher_->degrees_of_freedom(penalty, model);
}

Job<bool> Solver::start_separable() const {
  if (!is_logistic(problem())) co_return false;
  logistic::Search search(problem(), 0, logistic::Search::kFitTolerance);
  co_return !co_await search.solve_unpenalized();
}

struct Descent::Searches {
  std::optional<linear::ElasticNet> elastic;
  std::optional<logistic::Search> logistic;
};

Descent::Descent(const Solver& solver, Penalty penalty)
    : dispatcher_(solver.dispatcher_), penalty_(penalty), searches_(std::make_shared<Searches>()) {
  if (!is_logistic(solver.problem())) return;
  searches_->logistic.emplace(solver.problem(), penalty.l1_share(), logistic::Search::kPathTolerance);
}

Job<LinearModel> Descent::start_next(double lambda) {
  if (searches_->logistic) return searches_->logistic->descend_to(lambda);
  penalty_.lambda = lambda;
  return dispatcher_->solve(penalty_, Use::kPath, searches_->elastic);
}

std::vector<double> geometric_grid(double first, double last, int count) {
  std::vector<double> grid(count, first);
  for (int i = 1; i < count; ++i) grid[i] = i + 1 == count ? last : first * std::pow(last / first, i / (count - 1.0));
  return grid;
}

}  // namespace reglab
