#include "core/network/run.h"

#include <algorithm>

#include "core/require.h"

namespace reglab {

void Run::aim(const Plan& plan, int target) {
  require(target >= 0 && target <= std::ssize(plan.strengths), "step must be from 0 to %zu, not %d",
          plan.strengths.size(), target);
  // A step that diverged was not taken, but its strengths decided the outcome.
  const int tried = step() + (diverged() ? 1 : 0);
  if (target < tried || plan.stops_early != plan_.stops_early ||
      !std::equal(plan.strengths.begin(), plan.strengths.begin() + tried, plan_.strengths.begin())) {
    network_.reset();
    kept_.reset();
    history_.clear();
    kept_step_ = 0;
    tested_ = -1;
  }
  plan_ = plan;
  target_ = target;
}

void Run::work() {
  if (!network_) {
    network_.emplace(trial_.options, trial_.training);
    if (!trial_.start.empty()) network_->set_parameters(trial_.start);
    keep_if_best();
  } else if (!record_due() && steps_due()) {
    train();
  } else if (tested_ != step()) {
    test_ = model().evaluate(*trial_.test);
    tested_ = step();
  } else if (record_due()) {
    history_.push_back({step(), model().evaluate(*trial_.training), *test_});
  }
}

void Run::train() {
  for (int taken = 0; taken < trial_.slice && steps_due() && !record_due(); ++taken) {
    network_->set_strengths(plan_.strengths[step()]);
    network_->train(1);
  }
  if (record_due()) keep_if_best();
}

void Run::keep_if_best() {
  if (!plan_.stops_early) return;
  const double loss = network_->evaluate(*trial_.validation).loss;
  if (!kept_ || loss < kept_loss_) {
    kept_.emplace(static_cast<const Perceptron&>(*network_));
    kept_loss_ = loss;
    kept_step_ = step();
  }
}

}  // namespace reglab
