// A ridge factorisation and a homotopy can solve everything. Each other route is here because it is at least twice as
// fast on some ordinary input. The ratios below are of CPU time in wasm, on the data of tests/bench/linear.
#include "core/linear/dispatcher.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/linear/conjugate_gradients.h"
#include "core/linear/large.h"
#include "core/linear/screen.h"

namespace reglab {
namespace linear {
namespace {

/// With more columns than this, one penalty alone takes shortcuts. Screening is 2.8 times as fast on 5,000 x 1,000, and
/// the active-set search 4 times for a lasso on 400 x 400 and 4.6 for a ridge on 500 x 500. Conjugate gradients are 6.7
/// times as fast again on that ridge, and 1.7 on 100 x 100.
constexpr Index kFewColumns = 64;
/// With more than this, a few passes over the rows cost less than reducing them: 2 times less for a ridge on
/// 10,000 x 200 or a lasso on 3,000 x 300, and 4.8 for a ridge on 5,000 x 600.
constexpr Index kManyColumns = 192;
/// The shortcuts square the condition number. So they need a ridge of this share of the columns' summed squares, or a
/// lasso's lambda of this share of y's deviation.
constexpr double kWeakestForShortcuts = 1e-7;
/// On a large problem the active-set search finds a lasso many times sooner than the homotopy, which passes over all
/// the data at each knot. But it slows as the model fills up, so only down to this share of the first lambda.
constexpr double kLeastSearchedLasso = 1e-3;
/// A ridge below this share of the columns' summed squares is too weak to share a weight out to seven digits.
constexpr double kWeakestForTies = 1e-11;

Strength strength_of(const Penalty& penalty) {
  return {.threshold = penalty.lambda * penalty.l1_share() / 2, .ridge = penalty.lambda * (1 - penalty.l1_share())};
}

/// The fit on those columns alone that need a weight, unless there are too many of them.
std::optional<SingleFit> fit_screened(Samples samples, ProblemOptions options, Penalty penalty, bool counted) {
  Screen screen(samples, options, strength_of(penalty).threshold);
  SingleFit fit;
  while (true) {
    const Screen::Verdict verdict = screen.check(fit.model.weights);
    if (verdict == Screen::Verdict::kUseless) return std::nullopt;
    if (verdict == Screen::Verdict::kComplete) break;
    fit = Dispatcher::fit_once(screen.chosen(), options, penalty, counted);
  }
  fit.error = fit.model.mean_squared_error(screen.chosen());
  const Vector few = std::exchange(fit.model.weights, zeros(samples.columns()));
  for (Index i = 0; const Index feature : screen.features()) fit.model.weights[feature] = few[i++];
  return fit;
}

}  // namespace

bool Dispatcher::is_weak(const Penalty& penalty) const {
  if (penalty.l1_share() == 1) return penalty.lambda <= kWeakestForShortcuts * system().deviation;
  return strength_of(penalty).ridge <= kWeakestForShortcuts * system().trace();
}

bool Dispatcher::takes_shortcuts(const Penalty& penalty, Use use) const {
  const bool only = use == Use::kOnly || use == Use::kOnlyWithoutDegreesOfFreedom;
  return only && problem_.columns() > kFewColumns && !is_weak(penalty);
}

bool Dispatcher::searches_for_lasso(const Penalty& penalty) const {
  return penalty.l1_share() == 1 && !lasso_ && is_large(problem_.rows(), problem_.columns()) &&
         penalty.lambda > kLeastSearchedLasso * problem_.emptying_lambda();
}

void Dispatcher::expect(const Penalty& weakest) {
  if (weakest.l1_share() == 1 && !searches_for_lasso(weakest)) lasso();
}

Job<LinearModel> Dispatcher::solve(Penalty penalty, Use use, std::optional<ElasticNet>& search) {
  const Strength strength = strength_of(penalty);
  const bool elastic = strength.threshold > 0 && strength.ridge > 0;
  const bool shortcuts = takes_shortcuts(penalty, use);
  // Under a weak ridge, dependent columns can trade weight with no change in the objective that rounding would show.
  // Links hold the homotopy's choice for one penalty on few columns.
  const bool searches = shortcuts || searches_for_lasso(penalty) ||
                        (elastic && (use == Use::kPath || problem_.columns() > kFewColumns || !is_weak(penalty)));
  if (!shortcuts) reduce_rows();

  // From the quickest method to the surest. Each gives nothing unless it can certify its answer.
  std::optional<Vector> weights;
  if (shortcuts && strength.threshold == 0 && use == Use::kOnlyWithoutDegreesOfFreedom) {
    weights = iterate_ridge(system(), strength.ridge);
  }
  if (!weights && searches) {
    if (!search) search.emplace(system(), penalty.l1_share());
    weights = co_await search->descend_to(penalty.lambda);
  }
  if (!weights) {
    if (shortcuts) search.reset();
    reduce_rows();
    weights = co_await solve_surely(strength).until(1);
  }
  if (!weights) refuse_uncertified(penalty.lambda);

  if (elastic && strength.ridge < kWeakestForTies * system().trace()) {
    const Ridge* const factorized = co_await ridge();
    if (factorized->rank() < system().columns()) {
      const bool remembers = use == Use::kPath && is_large(problem_.rows(), problem_.columns());
      weights = co_await share_weights(penalty, std::move(*weights), remembers);
    }
  }
  co_yield {.work = 20.0 * system().columns()};
  co_return problem_.model(std::move(*weights));
}

// Each try costs a factorisation. The end of a path keeps the same signs from one lambda to the next, and so the same
// ties: not trying again where there was nothing to share is twice as fast on a path of 1,000 x 1,000.
Job<Vector> Dispatcher::share_weights(Penalty penalty, Vector weights, bool remembers) {
  std::vector<int> signs;
  for (const double weight : std::span(weights.data(), weights.size())) signs.push_back((weight > 0) - (weight < 0));
  if (remembers && signs == unshared_signs_) co_return weights;
  Vector shared = co_await share_among_ties(system(), penalty, weights);
  if (std::equal(shared.data(), shared.data() + shared.size(), weights.data())) unshared_signs_ = std::move(signs);
  co_return shared;
}

Job<std::optional<Vector>> Dispatcher::solve_surely(Strength strength) {
  if (strength.threshold == 0) {
    const Ridge* const factorized = ridge_ ? &*ridge_ : co_await ridge().until(1);
    co_yield {.work = 10.0 * system().matrix.size()};
    std::optional<Vector> weights = factorized->at(strength.ridge);
    // A very weak ridge on nearly dependent columns may be lost in that rounding, though not in the homotopy's.
    if (weights || strength.ridge == 0) co_return weights;
  }
  // A homotopy with a ridge holds for that ridge alone, so it is not kept.
  std::optional<Homotopy> damped;
  Homotopy& homotopy = strength.ridge == 0 ? lasso() : damped.emplace(system(), strength.ridge);
  co_await homotopy.extend_to(strength.threshold).until(1);
  co_return homotopy.at(strength.threshold);
}

void Dispatcher::reduce_rows() {
  if (unreduced_ && system().rows() > system().columns()) problem_ = start_problem(*unreduced_, options_).finish();
  unreduced_.reset();
}

Job<const Ridge*> Dispatcher::ridge() {
  if (ridge_) co_return &*ridge_;
  Ridge factorized = co_await Ridge::factorize(system()).until(1);
  // Another job may have finished one while this was paused.
  if (!ridge_) ridge_ = std::move(factorized);
  co_return &*ridge_;
}

Homotopy& Dispatcher::lasso() { return lasso_ ? *lasso_ : lasso_.emplace(system(), 0); }

double Dispatcher::degrees_of_freedom(const Penalty& penalty, const LinearModel& model) {
  if (penalty.lambda == 0 || penalty.l1_share() == 0) return ridge().finish()->degrees_of_freedom(penalty.lambda);
  std::vector<Index> active;
  for (Index j = 0; j < problem_.columns(); ++j) {
    if (model.weights[j] != 0) active.push_back(j);
  }
  if (penalty.l1_share() == 1) return std::ssize(active);
  return Ridge::factorize(system().only(active)).finish().degrees_of_freedom(strength_of(penalty).ridge);
}

SingleFit Dispatcher::fit_once(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom) {
  // A ridge's degrees of freedom need the products of every pair of columns, and reducing the rows finds those soonest.
  const bool keep_rows =
      samples.columns() > kManyColumns && penalty.lambda > 0 && (penalty.l1_share() > 0 || !with_degrees_of_freedom);
  Dispatcher dispatcher(start_problem(samples, options, keep_rows).finish());
  dispatcher.options_ = options;
  if (keep_rows) dispatcher.unreduced_ = samples;

  std::optional<ElasticNet> search;
  const Use use = with_degrees_of_freedom ? Use::kOnly : Use::kOnlyWithoutDegreesOfFreedom;
  SingleFit fit{.model = dispatcher.solve(penalty, use, search).finish()};
  fit.penalty_value = penalty.value(dispatcher.problem_.penalized_weights(fit.model));
  if (with_degrees_of_freedom) {
    const bool factored = search && dispatcher.takes_shortcuts(penalty, use);
    fit.degrees_of_freedom =
        factored ? search->degrees_of_freedom() : dispatcher.degrees_of_freedom(penalty, fit.model);
  }
  return fit;
}

void refuse_uncertified(double lambda) {
  refuse("No solution could be certified at lambda = {}: standardise the columns or raise lambda",
         {with_digits(lambda, 6)});
}

}  // namespace linear

SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom) {
  penalty.validate();
  if (linear::strength_of(penalty).threshold > 0 && samples.columns() > linear::kFewColumns) {
    if (auto fit = linear::fit_screened(samples, options, penalty, with_degrees_of_freedom)) return std::move(*fit);
  }
  SingleFit fit = linear::Dispatcher::fit_once(samples, options, penalty, with_degrees_of_freedom);
  fit.error = fit.model.mean_squared_error(samples);
  return fit;
}

}  // namespace reglab
