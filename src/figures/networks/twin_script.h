#pragma once

#include <string>
#include <string_view>

#include "core/network/run.h"
#include "figures/networks/twin_method.h"

namespace reglab {

/// All that PyTorch needs to train a figure's twins again.
struct TwinScript {
  const Trial& trial;
  /// Of the second twin.
  const Plan& plan;
  const Method& method;
  /// Python for the inputs and the targets, from `table`, which holds the numbers of one of the figure's CSV files.
  std::string_view columns;
};

/// The script reads `figure`.csv, `figure`-test.csv and, for early stopping, `figure`-validation.csv.
std::string pytorch_script(const TwinScript& twins, std::string_view figure);

}  // namespace reglab
