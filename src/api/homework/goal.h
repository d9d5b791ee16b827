#pragma once

// What an exercise asks for: "selected=3,testError<0.2". docs/homework.md describes it.

#include <string>
#include <string_view>
#include <vector>

#include "model/session.h"

namespace reglab {

struct Comparison {
  /// Of a readout, or of a parameter that is a number.
  std::string key;
  /// '<', '>' or '='.
  char relation = '=';
  /// The other side as it was written: a number, or another key.
  std::string other;
  /// NaN if `other` is a key.
  double number = 0;
  /// How far from `number` still counts as equal.
  double tolerance = 0;
};

using Goal = std::vector<Comparison>;

/// Throws an Error that quotes the part at fault.
Goal read_goal(std::string_view text);
/// Throws an Error if the goal names something that this figure lacks. While it is working, or waiting for a file,
/// its readouts are not all known, and any goal is let through.
void check_goal(const Goal& goal, const Session& session);

/// What a goal can compare, as the figure stands. A readout that this state lacks is NaN.
Readout quantity(const Session& session, const std::string& key);

/// 0 if the goal is met. Otherwise it is above 0, and falls as the figure comes nearer, which guides a search.
double shortfall(const Goal& goal, const Session& session);

/// A sentence for each comparison that fails or, if none does, for each one. They quote no number that is not `shown`.
std::string explain(const Goal& goal, const Session& session, const Visibility& shown = {});

}  // namespace reglab
