#pragma once

// For tests that run on each figure of the catalogue.

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "support/figures.h"

namespace reglab {

class EveryFigure : public testing::TestWithParam<std::string> {
 public:
  /// These two are for INSTANTIATE_TEST_SUITE_P.
  static std::vector<std::string> names() {
    std::vector<std::string> all;
    for (const Definition& definition : catalogue()) all.push_back(definition.name);
    return all;
  }

  static std::string test_name(const testing::TestParamInfo<std::string>& figure) {
    std::string name = figure.param;
    std::ranges::replace(name, '-', '_');
    return name;
  }

 protected:
  /// Where `open` cuts a run short.
  static constexpr int kMostSteps = 6;

  static const Definition& definition() { return definition_of(GetParam()); }

  static bool is_long_run(const std::string& settings) {
    Notices notices;
    return std::ranges::any_of(read_settings(definition(), settings, notices), [](const Change& change) {
      return change.key == "step" && change.value.number > kMostSteps;
    });
  }

  static Session open(const std::string& settings = "") {
    return open_figure(GetParam(), settings + (is_long_run(settings) ? "&step=" + std::to_string(kMostSteps) : ""));
  }
};

}  // namespace reglab
