#pragma once

// Looks for a readout's number in all that a reader can see or hear of a figure.

#include <string>
#include <vector>

#include "model/session.h"

namespace reglab {

/// Where the figure still gives a readout's number while that readout is veiled or hidden, as in
/// "testError, in a statement: The test error is #." The sessions are different states of one figure.
///
/// One number can equal another by chance. So it is a leak only if it has two significant digits, equals no parameter
/// and no other readout, and follows the readout through two different values in the same place.
std::vector<std::string> leaks_in(const std::vector<Session>& sessions);

}  // namespace reglab
