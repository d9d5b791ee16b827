#pragma once

#include <functional>
#include <string>

namespace reglab {

/// On how many of ten seeds a claim holds. It is given each as settings, "seed=2001". No default was tuned on them.
inline int fresh_seeds_where(const std::function<bool(const std::string&)>& holds) {
  int count = 0;
  for (int seed = 2001; seed <= 2010; ++seed) count += holds("seed=" + std::to_string(seed)) ? 1 : 0;
  return count;
}

}  // namespace reglab
