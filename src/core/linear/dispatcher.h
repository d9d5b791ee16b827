#pragma once

// The one place that chooses a method for a penalty. docs/maths.md describes each method.

#include <optional>
#include <vector>

#include "core/linear/elastic.h"
#include "core/linear/homotopy.h"
#include "core/linear/problem.h"
#include "core/linear/ridge.h"

namespace reglab {

struct SingleFit {
  LinearModel model;
  /// The MSE on the samples.
  double error = 0;
  /// R(w), not multiplied by lambda.
  double penalty_value = 0;
  double degrees_of_freedom = 0;
};

/// What a Solver gives for one penalty, to rounding, without the work that only further penalties would repay. On many
/// columns that is most of it: sparse models never reduce the columns that they leave out, and a ridge takes one
/// Cholesky factor. Without its degrees of freedom, which are then 0, a well-conditioned ridge needs no factor at all.
/// It cannot be paused, and is for kGaussian only.
SingleFit single_fit(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom = true);

namespace linear {

/// A problem, and the factorisations that have been made of it. A Solver and `single_fit` both solve through this.
class Dispatcher {
 public:
  enum class Use {
    /// One of a path's falling lambdas.
    kPath,
    /// One penalty, of a problem that may be asked for others.
    kOneOfMany,
    /// The only penalty.
    kOnly,
    kOnlyWithoutDegreesOfFreedom,
  };

  explicit Dispatcher(Problem problem) : problem_(std::move(problem)) {}
  /// `single_fit` on every column, less its `error`.
  static SingleFit fit_once(Samples samples, ProblemOptions options, Penalty penalty, bool with_degrees_of_freedom);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// `search` starts empty. Pass the same one for each of a path's falling lambdas, and it goes on from the last.
  Job<LinearModel> solve(Penalty penalty, Use use, std::optional<ElasticNet>& search);
  /// Says how far down a path will go. If its end needs the homotopy, searching on the way would be wasted.
  void expect(const Penalty& weakest);
  [[nodiscard]] double degrees_of_freedom(const Penalty& penalty, const LinearModel& model);

  /// Each is made when it is first asked for, and then kept.
  Job<const Ridge*> ridge();
  Homotopy& lasso();

 private:
  [[nodiscard]] const System& system() const { return problem_.system(); }
  [[nodiscard]] bool is_weak(const Penalty& penalty) const;
  [[nodiscard]] bool takes_shortcuts(const Penalty& penalty, Use use) const;
  [[nodiscard]] bool searches_for_lasso(const Penalty& penalty) const;
  void reduce_rows();
  Job<Vector> share_weights(Penalty penalty, Vector weights, bool remembers);
  Job<std::optional<Vector>> solve_surely(Strength strength);

  Problem problem_;
  /// What `problem_` was made from, for as long as it keeps every row.
  std::optional<Samples> unreduced_;
  ProblemOptions options_;
  std::optional<Ridge> ridge_;
  std::optional<Homotopy> lasso_;
  /// Those of the last weights that `share_among_ties` left as they were.
  std::vector<int> unshared_signs_;
};

[[noreturn]] void refuse_uncertified(double lambda);

}  // namespace linear
}  // namespace reglab
