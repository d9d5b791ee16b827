#pragma once

#include <optional>

#include "core/base/job.h"
#include "model/figure.h"

namespace reglab {

/// A figure whose `update` starts one job, in place of any before it. The job should change what is drawn only as its
/// last act, so that the old drawing holds still until the new one is whole.
class WorkingFigure : public Figure {
 public:
  bool work() override {
    if (job_ && !job_->advance()) job_.reset();
    return job_.has_value();
  }

  [[nodiscard]] double progress() const override { return job_ ? job_->progress() : 1; }

 protected:
  void start(Job<Done> job) { job_.emplace(std::move(job)); }

 private:
  std::optional<Job<Done>> job_;
};

}  // namespace reglab
