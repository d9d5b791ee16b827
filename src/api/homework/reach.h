#pragma once

#include <string>

#include "api/homework/task.h"

namespace reglab {

/// What a search found on a sample of seeds: the task's own, or, if it is personal, some such as students get.
struct Reach {
  int seeds = 0;
  /// On how many the goal is met with nothing done.
  int met_at_start = 0;
  /// On how many no way to it was found. A search can miss one, so this is a warning and no proof.
  int missed = 0;
};

/// Searches the controls that the task leaves. The result depends on nothing but the task.
Job<Reach> search_for_goal(const Definition& definition, Task task);

/// What to tell the teacher.
std::string report_on(const Reach& reach);

}  // namespace reglab
